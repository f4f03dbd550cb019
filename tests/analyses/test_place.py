import json

import numpy as np
import pandas as pd
import pytest
from helpers.collections import drifting, vector_source

import avantgarde
from avantgarde.analyses.place.newcomers import place


@pytest.mark.parametrize(
    ("count", "settings"),
    [
        (200, {"sigma": 3.0}),
        (1200, {}),
        (2000, {}),
        (2000, {"beta": 0.7, "k": 100}),
        (2000, {"window": 600, "time_sigma": 60, "balance": "local"}),
    ],
)
def test_agrees_with_a_full_rerun(count, settings):
    vectors, years = drifting(count + 40, width=24)
    scores = avantgarde.score(vectors[:count], years[:count], **settings)
    placed = place(scores, vectors[count:], years[count:])
    rows = [[*range(count), new] for new in range(count, count + 40)]
    reruns = pd.concat(
        [avantgarde.score(vectors[row], years[row], **settings).to_frame().tail(1) for row in rows], ignore_index=True
    )
    for measure in ("period_percentile", "breakthrough"):
        assert np.mean((placed[measure] - reruns[measure]).abs() <= 2) >= 0.95
    assert placed.creativity.tolist() == pytest.approx(reruns.creativity.tolist(), rel=0.02)


@pytest.mark.parametrize("settings", [{}, {"exclude_same_artist": True}, {"window": 90, "time_sigma": 60}])
def test_a_small_collection_gives_just_what_a_full_rerun_does(settings):
    vectors, years = drifting(312, width=24)
    vectors[-1], years[-1], years[-2], years[-3] = vectors[5], years[5], years.max() + 1, years.min() - 1
    artists = [f"maker {number % 40}" for number in range(300)]
    options = settings | {"measure": "precocity"}
    placed = place(avantgarde.score(vectors[:300], years[:300], artists=artists, **options), vectors[300:], years[300:])
    for new in range(12):
        rows = [*range(300), 300 + new]
        rerun = avantgarde.score(vectors[rows], years[rows], artists=[*artists, None], **options).to_frame().iloc[-1]
        assert placed.loc[new, rerun.index].tolist() == pytest.approx(rerun.tolist(), rel=1e-3, abs=1e-6)


def test_candidates_do_not_affect_one_another_or_the_run(command, tmp_path):
    vectors, years = drifting(1600)
    catalogue, npy = vector_source(tmp_path, vectors, years)
    run = avantgarde.score_collection(catalogue, tmp_path / "run", vectors=npy)
    before = {path: path.stat().st_mtime_ns for path in run.path.rglob("*")}
    np.save(tmp_path / "many.npy", vectors[:20] + 0.01)
    np.save(tmp_path / "one.npy", vectors[7] + 0.01)
    many, (one,) = (
        json.loads(command("place", run.path, tmp_path / name, "--year", "c. 1900", "--json"))
        for name in ("many.npy", "one.npy")
    )
    assert many[7]["creativity"] == pytest.approx(one["creativity"], rel=1e-6)
    assert one["predecessors"][0]["id"] == "w7"
    assert "too late" in one["flags"]
    assert {path: path.stat().st_mtime_ns for path in run.path.rglob("*")} == before
    assert "too early" in command("place", run.path, tmp_path / "one.npy", "--year", "1200")
    np.save(tmp_path / "one.npy", np.ones(3))
    assert "3 numbers" in command("place", run.path, tmp_path / "one.npy", "--year", "1800", status=2)
    assert "Give .npy" in command("place", run.path, catalogue, "--year", "1800", status=2)


def test_each_file_has_a_date_of_its_own(command, tmp_path):
    vectors, years = drifting(60)
    catalogue, npy = vector_source(tmp_path, vectors, years)
    run = avantgarde.score_collection(catalogue, tmp_path / "run", vectors=npy)
    files = [tmp_path / name for name in ("mill-1750.npy", "barn-1810-1814.npy", "field.npy")]
    for file, vector in zip(files, vectors, strict=False):
        np.save(file, vector)
    named = run.place(files[:2])
    assert named[["earliest", "year", "latest"]].to_numpy().tolist() == [[1750, 1750, 1750], [1810, 1812, 1814]]
    assert named.creativity[1] == run.place(files[1], 1812).creativity[0]
    given = json.loads(command("place", run.path, *files[1:], "--year", "1790", "--year", "18th century", "--json"))
    assert [(work["year"], "wide date" in work["flags"]) for work in given] == [(1790, False), (1749.5, True)]
    assert "field.npy has no clear year" in command("place", run.path, *files, status=2)
    assert "3 works to place and 2 dates" in command("place", run.path, *files, "--year", "1", "--year", "2", status=2)
