import json
import shutil
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from helpers.collections import contents, drifting, painting, picture_rows, vector_source, write_rows
from numpy.testing import assert_allclose

import avantgarde
from avantgarde import AvantgardeError

VECTORS, YEARS = drifting(440, width=12)
YEARS[-1] = 1500
THEIR_MAKERS, MY_MAKERS = ["Alder, Jo", "Birch"] * 200, ["Jo Alder", "Cedar"] * 20


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Her 40 works have ids that the reference has too, and her first is also the reference's last."""
    home = tmp_path_factory.mktemp("against")
    (home / "theirs").mkdir()
    theirs = {
        "artist": [*THEIR_MAKERS, "Birch"],
        "price": ["SECRET"] * 401,
        "Credit line": ["Gift of the town"] * 401,
        "url": [f"https://example.org/{row}?key=SECRET" for row in range(401)],
        "genre": ["a", "a", "b"] * 133 + ["b"] * 2,
    }
    catalogue, npy = vector_source(home / "theirs", VECTORS[:401], YEARS[:401], **theirs)
    avantgarde.score_collection(catalogue, home / "reference", vectors=npy)
    vector_source(home, VECTORS[400:], YEARS[400:], artist=MY_MAKERS, Genre=["a", "b"] * 20, room=["x"] * 40)
    return home


def judged(home, output, reference="reference", **options):
    options = {"vectors": home / "vectors.npy", "against": home / reference} | options
    return avantgarde.score_collection(home / "works.csv", output, **options)


@pytest.fixture(scope="module")
def run(home):
    copy = shutil.copytree(home / "reference", home / "soon gone")
    before, run = contents(copy), judged(home, home / "run", "soon gone")
    assert contents(copy) == before
    shutil.rmtree(copy)
    return run


def test_her_works_get_the_scores_that_they_have_in_the_whole(run):
    whole = avantgarde.score(VECTORS, YEARS, artists=["Jo Alder", "Birch"] * 200 + MY_MAKERS)
    table = pd.read_csv(run.path / "scores.csv")
    assert table.id.tolist() == [f"w{row}" for row in range(40)]
    assert_allclose(table.creativity, whole.creativity[400:], rtol=1e-4)
    assert_allclose(run.scores().breakthrough, whole.breakthrough[400:], atol=0.01)
    assert table.id[table["flags"].str.contains("outside the reference", na=False)].tolist() == ["w39"]
    assert "reference of 400 other works" in run.methods()


def test_evidence_from_the_reference_is_marked_and_credited(command, run):
    echoes = json.loads(command("explain", run.path, "w2", "--json", "--top", "100"))["echoes"]
    theirs = [work for work in echoes if work["in_reference"]]
    assert {(work["artist"], work["credit"]) for work in theirs} == {("Birch", "Gift of the town")}
    assert theirs[0]["link"] == "https://example.org/" + theirs[0]["id"].removeprefix("ref:w")


def test_every_command_answers_for_her_works_alone(command, run, tmp_path):
    assert set(run.artists().artist) == {"Jo Alder", "Cedar"}
    assert len(run.check_dates()) == 40
    assert sorted(run.stability(draws=10)["rank"]) == list(range(1, 41))
    assert run.time_machine("genre", runs=1).works.tolist()[0] == 20
    assert run.place(VECTORS[5] + 0.01, 1899).predecessors[0][0]["id"] == "ref:w5"
    for name in ("table.xlsx", "site.zip", "network.graphml"):
        command("export", run.path, tmp_path / name)
    command("timeline", run.path, "-o", tmp_path / "figure.svg")
    graph = ElementTree.parse(tmp_path / "network.graphml").getroot()[-1]
    nodes = {node.get("id") for node in graph if node.tag.endswith("node")}
    edges = [{edge.get("source"), edge.get("target")} for edge in graph if edge.tag.endswith("edge")]
    assert set().union(*edges) <= nodes
    assert not any(all(end.startswith("ref:") for end in edge) for edge in edges)


def test_nothing_private_is_taken(run):
    tables = "".join(pd.read_parquet(path).to_csv() for path in run.path.rglob("*.parquet"))
    assert "SECRET" not in tables
    assert not [name for name, held in contents(run.path).items() if b"SECRET" in held]


def test_within_takes_in_the_references_groups(home, tmp_path):
    genres = ["a", "a", "b"] * 133 + ["b"] + ["a", "b"] * 20
    expected = avantgarde.score(VECTORS, YEARS, within=genres).period_percentile[400:]
    assert_allclose(judged(home, tmp_path / "run", within="genre").scores().period_percentile, expected)
    with pytest.raises(AvantgardeError, match=r'reference.*"room"'):
        judged(home, tmp_path / "run", within="room")


def test_a_single_work_can_be_judged(home, tmp_path):
    assert len(judged(home, tmp_path / "run", where="id=w5").to_frame()) == 1


def test_a_reference_that_cannot_serve_is_refused(home, tmp_path, demo_run):
    with pytest.raises(AvantgardeError, match=r"3 numbers.*same model"):
        judged(home, tmp_path / "run", vectors=np.ones((40, 3)))
    with pytest.raises(AvantgardeError, match="made from images"):
        judged(home, tmp_path / "run", against=demo_run.path)
    with pytest.raises(AvantgardeError, match="reference itself"):
        judged(home, home / "theirs/../reference")
    catalogue = write_rows(tmp_path / "works.csv", picture_rows(tmp_path, 3))
    with pytest.raises(AvantgardeError, match=r"precision fast.*again"):
        avantgarde.score_collection(catalogue, tmp_path / "run", against=demo_run.path, precision="full")


def test_a_picture_in_both_counts_once_and_hers_is_kept(command, tmp_path):
    theirs = write_rows(tmp_path / "theirs.csv", picture_rows(tmp_path, 30))
    assert "--against" in command("score", theirs, "--aspect", "color", "-o", tmp_path / "reference")
    painting(4, (200, 200)).save(tmp_path / "squashed.webp", quality=70)
    painting(99).save(tmp_path / "new.jpg")
    mine = write_rows(tmp_path / "mine.csv", [["date", "image"], ["1900", "squashed.webp"], ["1850", "new.jpg"]])
    assert "amid 29 works" in command("score", mine, "--against", tmp_path / "reference", "-o", tmp_path / "run")
    run = avantgarde.Run(tmp_path / "run")
    assert "ref:w4" not in run.all_works.id.tolist()
    assert run.thumbnails(2) == avantgarde.Run(tmp_path / "reference").thumbnails(0)
