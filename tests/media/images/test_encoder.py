import functools
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from helpers.collections import painting
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import avantgarde
from avantgarde import AvantgardeError
from avantgarde._base.inference import runtime
from avantgarde.media import workspace
from avantgarde.media.cache import entries
from avantgarde.media.images import dinov2
from avantgarde.media.images.decode import load_picture
from avantgarde.media.images.embed import extract_features
from avantgarde.media.images.recipes import ImageEncoder


@pytest.fixture
def paths(tmp_path):
    for seed in range(8):
        painting(seed).save(tmp_path / f"{seed}.png")
    return sorted(tmp_path.iterdir())


@pytest.fixture
def passes(monkeypatch):
    """One entry for each picture that goes through the model."""
    seen, encode = [], dinov2.Encoder.__call__
    monkeypatch.setattr(dinov2.Encoder, "__call__", lambda self, some: seen.extend(some) or encode(self, some))
    return seen


def test_full_precision_is_the_published_model(tmp_path):
    """The expected numbers are the start of transformers' pooler_output for these pixels, at unit length."""
    Image.fromarray((np.indices((224, 224, 3)).prod(axis=0) % 251).astype(np.uint8)).save(tmp_path / "pattern.png")
    (vector,) = avantgarde.embed_images([tmp_path / "pattern.png"], "subject", "full")
    assert_allclose(vector[:5], [-0.084718, 0.01428, -0.027387, 0.000149, -0.014074], atol=2e-5)


def test_fast_is_close_to_full(paths):
    cosines = (avantgarde.embed_images(paths) * avantgarde.embed_images(paths, precision="full")).sum(axis=1)
    assert 0.99 < np.median(cosines) < 0.99999


def test_cpus_that_saturate_get_the_same_vectors_alone_or_in_company(paths, empty_cache, monkeypatch):
    together = avantgarde.embed_images(paths)
    (empty_cache / "features.sqlite").unlink()
    monkeypatch.setattr(workspace, "_kept", functools.cache(workspace._kept.__wrapped__))
    monkeypatch.setattr(runtime, "signed_products_saturate", lambda: True)
    assert_array_equal(avantgarde.embed_images(paths[3:4])[0], together[3])
    assert list((empty_cache / "encoders").glob("*-unsigned.onnx"))


def test_nothing_is_embedded_twice(paths, empty_cache, passes, tmp_path):
    def interrupt(stage, done, total):
        if (stage, done) == ("Looking at images", 5):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        avantgarde.embed_images(paths, progress=interrupt)
    passes.clear()
    first = avantgarde.embed_images(paths)
    renamed = shutil.copy(paths[0], tmp_path / "renamed.jpg")
    avantgarde.embed_images(paths, "color")
    assert_array_equal(avantgarde.embed_images([renamed])[0], first[0])
    assert len(passes) == 3


def test_pictures_taken_together_get_what_each_gets_alone(paths, tmp_path, monkeypatch):
    def features(cache, first):
        monkeypatch.setenv("AVANTGARDE_CACHE", str(tmp_path / cache))
        avantgarde.embed_images(first)
        with workspace.open_workspace() as opened:
            return extract_features(files, names, ImageEncoder(), opened, lambda *outcome: None).values

    (tmp_path / "bad.png").write_text("no picture")
    files, names = [*paths[:4], tmp_path / "bad.png", *paths[4:], paths[0]], ["overall", "qualities", "fingerprint"]
    alone = features("alone", [])
    monkeypatch.setattr(workspace, "_BATCHES_PER_CORE", 2)
    monkeypatch.setattr(workspace, "thread_count", lambda: 1)
    together = features("together", paths[2:5])
    assert alone["overall"].any(axis=1).tolist() == [row != 4 for row in range(10)]
    for name in names:
        assert_array_equal(together[name], alone[name])


def test_subject_and_brushwork_share_a_pass(paths, empty_cache, passes):
    for aspect in ("subject", "brushwork"):
        avantgarde.embed_images(paths[:2], aspect)
    assert len(passes) == 2


def test_the_summary_and_the_patch_tokens_can_be_read(paths):
    picture = load_picture(paths[0])
    summary, coarse = dinov2.Encoder(dinov2.OVERALL, "fast").outputs(picture, "summary", "patches")
    (fine,) = dinov2.Encoder(dinov2.DETAIL, "fast").outputs(picture, "patches")
    assert (coarse.shape, fine.shape) == ((10, 10, 384), (16, 16, 384))
    # Seven class tokens come first, and then the means after blocks 3, 5, 7, 9 and 11.
    assert_allclose(summary.reshape(17, 384)[10], coarse.mean(axis=(0, 1)), atol=1e-4)


def test_a_changed_file_is_embedded_again(paths, monkeypatch):
    monkeypatch.setattr(entries, "_SETTLED_SECONDS", -1)
    before = avantgarde.embed_images(paths, "color")
    shutil.copy(paths[1], paths[0])
    assert_array_equal(avantgarde.embed_images(paths, "color")[0], before[1])


def test_without_the_hub_color_works_and_the_model_says_what_to_do(paths, empty_cache):
    script = (
        "import sys, avantgarde as a; print(a.embed_images(sys.argv[1:], 'color').shape); a.embed_images(sys.argv[1:])"
    )
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(empty_cache / "hub")}
    ended = subprocess.run([sys.executable, "-c", script, *paths], env=offline, capture_output=True, text=True)
    assert "(8, 343)" in ended.stdout
    assert "AvantgardeError: Could not download" in ended.stderr
    assert "hf download facebook/dinov2-small" in ended.stderr


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    with pytest.raises(AvantgardeError, match=r"notes\.jpg: not an image"):
        avantgarde.embed_images([tmp_path / "notes.jpg"], "color")
