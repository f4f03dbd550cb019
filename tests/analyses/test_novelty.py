import json
import shutil

import numpy as np
import pytest
from helpers.collections import drifting, picture_rows, vector_source, write_rows
from helpers.planted import FOUNDER, peaks_within, planted_motif, planted_phrase, takes_it_up

import avantgarde
from avantgarde import AvantgardeError, AvantgardeWarning
from avantgarde.analyses import kin
from avantgarde.analyses.novelty import line_of_descent, steps_of_descent, strong_qualities, what_was_new
from avantgarde.analyses.qualities import distinctive, holders, surprise
from avantgarde.media.images import patches

LIBRARY = planted_phrase()
SCHOOL = np.array(list(map(takes_it_up, range(len(LIBRARY.texts)))))


def scored(folder, rows, **options):
    folder.mkdir(exist_ok=True)
    texts = [LIBRARY.texts[row] for row in rows]
    catalogue, npy = vector_source(folder, LIBRARY.vectors[rows], LIBRARY.years[rows], text=texts)
    return avantgarde.score_collection(catalogue, folder / "run", vectors=npy, text_column="text", **options)


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    return scored(tmp_path_factory.mktemp("texts"), np.arange(len(SCHOOL)))


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    """The run, and where its motif is. The originals are gone."""
    originals = tmp_path_factory.mktemp("originals")
    catalogue, box = planted_motif(originals)
    run = avantgarde.score_collection(catalogue, tmp_path_factory.mktemp("pictures") / "run")
    shutil.rmtree(originals)
    return run, box


def test_a_planted_phrase_is_its_founders_alone_and_an_old_one_is_not_new(texts):
    new = what_was_new(texts)
    assert [row for row, said in enumerate(new) if "camera of shadows" in said] == [FOUNDER]
    assert sum(map(bool, new)) < 5
    told = texts.explain(f"w{FOUNDER}")
    assert told.what_was_new == ["camera of shadows"]
    assert "camera of shadows: in 15 of its 15 closest followers, and 0 of 15 forerunners" in repr(told.report())
    assert told.where is None
    assert "where" not in told.to_dict()
    assert not any(strong_qualities(texts))


def test_sets_of_works_in_words(texts):
    school, others = np.flatnonzero(SCHOOL), np.flatnonzero(~SCHOOL)
    assert distinctive(texts, school, others, 2) == ["camera of shadows", "linseed oil"]
    assert distinctive(texts, school, others, 1) == ["camera of shadows"]
    assert distinctive(texts, school[::2], school[1::2], 5) == distinctive(texts, [], others, 5) == []
    assert (holders(texts, "camera of shadows") == SCHOOL).all()
    assert not holders(texts, "1999").any()


def test_surprise_is_the_root_of_the_likelihood_ratio():
    # 2 (8 ln(8 / 2.5) + 2 ln(2 / 7.5)) = 13.32, and 2 (3 ln(3 / 2.25)) = 1.726.
    assert surprise(np.array([8, 0]), 10, np.array([2, 3]), 30) == pytest.approx([13.32**0.5, -(1.726**0.5)], 1e-3)


def test_a_single_text_finds_its_followers_phrase_in_a_reference(tmp_path):
    reference = scored(tmp_path / "theirs", np.delete(np.arange(len(SCHOOL)), FOUNDER))
    run = scored(tmp_path / "mine", [FOUNDER], against=reference.path)
    shutil.rmtree(tmp_path / "theirs")
    assert run.explain("w0").what_was_new == ["camera of shadows"]
    assert holders(run, "camera of shadows").sum() == SCHOOL.sum()
    assert all(phrase in LIBRARY.texts[FOUNDER].lower() for phrase in run.terms.vocabulary.name)


def test_texts_that_share_no_phrase_get_an_answer(tmp_path):
    catalogue, npy = vector_source(tmp_path, *drifting(6), text=["one", "deux", "drei", "四", "12", ""])
    run = avantgarde.score_collection(catalogue, tmp_path / "run", vectors=npy, text_column="text")
    assert run.explain("w2").what_was_new == distinctive(run, [0, 1], [2, 3], 3) == []
    assert not holders(run, "deux").any()


def test_a_copy_that_lost_the_terms_says_so(texts, tmp_path):
    (shutil.copytree(texts.path, tmp_path / "run") / "store/terms.parquet").unlink()
    with pytest.raises(AvantgardeError, match="incomplete"):
        avantgarde.Run(tmp_path / "run").explain("w1")


def test_the_map_finds_a_planted_motif(command, pictures, tmp_path):
    run, box = pictures
    told = json.loads(command("explain", run.path, f"w{FOUNDER}", "--json", "-o", tmp_path / "sheet.png"))
    assert peaks_within(told["where"], box)
    assert not run.explain("w0").where.any()


def test_without_the_model_all_but_the_map_is_told(pictures, monkeypatch):
    def offline(*arguments):
        raise AvantgardeError("Could not download the model.")

    monkeypatch.setattr(patches, "loaded", offline)
    with pytest.warns(AvantgardeWarning, match="map"):
        told = pictures[0].explain(f"w{FOUNDER}").to_dict()
    assert told["echoes"]
    assert "where" not in told


def test_a_run_of_colours_has_a_map_without_the_model(tmp_path, monkeypatch):
    monkeypatch.delattr(patches, "loaded")
    catalogue, box = planted_motif(tmp_path, seed=1, reach=60)
    run = avantgarde.score_collection(catalogue, tmp_path / "run", aspect="color")
    told = run.explain(f"w{FOUNDER}")
    assert peaks_within(told.where, box)
    assert told.what_was_new == distinctive(run, [1, 2], [3, 4], 3) == []


def test_pictures_are_named_alike_one_by_one_and_all_at_once(demo_run):
    new, strong = what_was_new(demo_run), strong_qualities(demo_run, 150)
    founders = np.flatnonzero(demo_run.columns.role == "founder")
    assert [demo_run.explain(work).what_was_new for work in demo_run.works.id[founders]] == [
        new[row] for row in founders
    ]
    assert np.mean([bool(new[row]) for row in founders]) > 0.7 > 0.5 > np.mean(list(map(bool, new)))
    assert all(set(said) <= set(own) for said, own in zip(new, strong, strict=True))


def test_the_qualities_of_a_reference_come_along(pictures, tmp_path):
    catalogue = write_rows(tmp_path / "works.csv", picture_rows(tmp_path, 2))
    run = avantgarde.score_collection(catalogue, tmp_path / "run", against=pictures[0].path)
    assert strong_qualities(run)[2:] == strong_qualities(pictures[0])
    assert all(strong_qualities(run)[:2])


def test_the_line_of_descent_steps_to_the_nearest_works(tmp_path):
    vectors, years = (
        np.array([[5, 0, 9, 1, 3, 2, 7, 4, 6, 8, 10]]).T ** 1.1,
        1800 + np.array([5, 0, 9, 1, 3, 2, 7, 4, 6, 8, 10]),
    )
    catalogue, npy = vector_source(tmp_path, vectors, years)
    run = avantgarde.score_collection(catalogue, tmp_path / "run", vectors=npy)
    assert run.explain("w0").descent.year.tolist() == list(range(1802, 1809))
    assert years[line_of_descent(run, 3)].tolist() == list(range(1800, 1805))
    back, forward = steps_of_descent(run)
    assert (back[0], forward[0], back[1], forward[10]) == (7, 8, -1, -1)


@pytest.mark.parametrize("reach", [5, None])
def test_followers_are_the_same_however_many_works_are_asked_about(monkeypatch, reach):
    chance = np.random.default_rng(3)
    # Few distinct vectors, so that many links are equally strong.
    scores = avantgarde.score(chance.integers(0, 3, (400, 4)), chance.integers(1800, 1850, 400))
    rows = chance.permutation(400)
    by_sorting = kin.closest_kin(scores, rows, 6, reach)
    monkeypatch.setattr(kin, "_MOST_SORTED", 0)
    assert np.array_equal(kin.closest_kin(scores, rows, 6, reach), by_sorting)
    assert (by_sorting.followers >= 0).mean() > 0.3


@pytest.mark.parametrize("kind", ["vectors", "pictures", "texts"])
def test_three_works_get_an_answer(command, tmp_path, kind):
    if kind == "texts":
        run = scored(tmp_path, [0, 1, 2])
    elif kind == "pictures":
        run = avantgarde.score_collection(write_rows(tmp_path / "a.csv", picture_rows(tmp_path, 3)), tmp_path / "run")
    else:
        catalogue, npy = vector_source(tmp_path, *drifting(3))
        run = avantgarde.score_collection(catalogue, tmp_path / "run", vectors=npy)
    assert what_was_new(run) == [[]] * 3
    assert ("What was new" in command("explain", run.path, "w1")) == (kind != "vectors")
    assert json.loads(command("explain", run.path, "w1", "--json"))["what_was_new"] == []
