import json

import numpy as np
import pytest
from helpers.collections import write_rows
from numpy.testing import assert_allclose

import avantgarde

SEA = "The fishing boats lay at anchor in the grey harbour, waiting for the tide. "
LAW = "The tenant shall pay the rent monthly, and the landlord shall keep the roof in repair. "
STARS = "A telescope gathers the light of distant galaxies onto a curved mirror. "


def test_full_precision_is_the_published_model():
    """The expected numbers are the start of sentence-transformers' vector for this text."""
    full = avantgarde.embed_texts([SEA], precision="full")[0]
    assert_allclose(full[:4], [-0.024439, 0.027237, -0.002493, -0.007347], atol=2e-5)
    assert full @ avantgarde.embed_texts([SEA])[0] > 0.99


def test_the_end_of_a_long_text_is_read():
    sea_then_law, sea_then_stars, law = avantgarde.embed_texts([SEA * 40 + LAW * 40, SEA * 40 + STARS * 40, LAW])
    assert sea_then_law @ law > sea_then_stars @ law + 0.2


def test_repeated_words_keep_their_weight_in_8_bits():
    texts = [SEA * 12 + LAW, SEA + LAW * 12, "rose " * 30 + STARS, "Sunset", "\u200b"]
    cosines = (avantgarde.embed_texts(texts) * avantgarde.embed_texts(texts, precision="full")).sum(axis=1)
    assert cosines.min() > 0.99


def test_the_multilingual_model_joins_languages():
    german = "Die Fischerboote lagen im grauen Hafen vor Anker und warteten auf die Flut."
    sea, law, translated = avantgarde.embed_texts([SEA, LAW, german], "multilingual")
    assert sea @ translated > 0.8 > 0.3 > law @ translated


def test_an_empty_text_is_refused():
    with pytest.raises(avantgarde.AvantgardeError, match=r"texts\[1\]: no text"):
        avantgarde.embed_texts([SEA, float("nan")])


def test_a_column_of_texts_keeps_its_order_within_a_year(command, tmp_path):
    texts = [SEA, LAW, SEA + "Gulls cried.", STARS, LAW + "So agreed.", "", SEA.upper()]
    rows = [["id", "published", "body"], *([n, f"2020-0{n + 1}-14", text] for n, text in enumerate(texts))]
    command("score", write_rows(tmp_path / "works.csv", rows), "--text-column", "Body", "-o", tmp_path / "run")
    run = avantgarde.Run(tmp_path / "run")
    assert (np.diff(run.works.year) > 0).all()
    assert run.skipped.reason.tolist() == ["no text", "copy: the same text as 0"]
    assert run.explain("0").followers.id.iloc[0] == "2"
    (tmp_path / "new.txt").write_text("Mirrors and lenses bring the stars near.")
    (placed,) = json.loads(command("place", run.path, tmp_path / "new.txt", "--year", "2020-12-01", "--json"))
    assert placed["predecessors"][0]["id"] == "3"


def test_a_folder_of_texts(tmp_path):
    (tmp_path / "poems").mkdir()
    for year, text in enumerate([SEA, LAW, "Café à l’aube. " + SEA, STARS], 1900):
        (tmp_path / f"poems/poem-{year}.txt").write_text(text, "cp1252")
    run = avantgarde.score_collection(tmp_path / "poems", tmp_path / "run")
    assert run.works.excerpt[2].startswith("Café à l’aube.")
