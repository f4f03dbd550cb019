import shutil

import numpy as np
import pandas as pd
import pytest
from helpers.collections import drifting
from helpers.histories import history
from numpy.testing import assert_allclose

import avantgarde
from avantgarde import Settings
from avantgarde.analyses.options import Moves
from avantgarde.analyses.time_machine.moves import Redating, move_groups, plan_moves
from avantgarde.network.corpus import build_corpus
from avantgarde.network.search.exact import Search, find_neighbours


@pytest.mark.parametrize("destination", [1650, 1790, 1950])
@pytest.mark.parametrize(
    "settings", [{}, {"k": 7, "beta": 0.3}, {"k": 900, "balance": "local"}, {"window": 50, "time_sigma": 80}]
)
@pytest.mark.parametrize("spare", [0, 10])
def test_updating_equals_a_full_rerun(settings, destination, spare):
    vectors, years = drifting(700)
    corpus, chance = build_corpus(vectors, years), np.random.default_rng(destination)
    works, dates = chance.choice(700, 10, replace=False), chance.normal(destination, 30, 10).round()
    wide = find_neighbours(Search(corpus.points, corpus.points, Settings(**settings).k_for(700) + spare))
    updated = corpus.in_input_order(Redating(corpus, Settings(**settings), wide).after(works, dates))
    years[corpus.order[works]] = dates
    assert_allclose(updated, avantgarde.score(vectors, years, **settings).creativity, rtol=1e-4)


def test_the_control_gains_too_but_only_the_works_outrank_the_natives():
    told = history(0)
    labels = [[f"school {school}"] for school in told.schools]
    arguments = avantgarde.score(told.vectors, told.years), labels
    table = move_groups(*arguments, Moves(runs=4))
    moves = table.set_index(["group", "move"])
    late, early = moves.loc["school 7", "back"], moves.loc["school 1", "forward"]
    assert min(late.gain, late.control_gain) > 5
    assert late.percentile > 80 > 65 > late.control_percentile > 35
    assert early.gain < 0
    assert table.attrs["too_small"] == ["school -1"]
    alone = move_groups(*arguments, Moves(runs=4, group=["SCHOOL 7"]))
    assert alone.gain.item() == pytest.approx(late.gain, abs=1e-3)


@pytest.mark.parametrize(
    ("span", "options", "expected"),
    [((1400, 2000), {}, {1600, 1900}), ((1990, 2023), {}, {2001, 2018}), ((1400, 2000), {"back": 1500}, {1500, 1900})],
)
def test_destinations(span, options, expected):
    years = np.linspace(*span, 600).round()
    plan = plan_moves(build_corpus(drifting(600)[0], years), [["old"]] * 300 + [["new"]] * 300, Moves(**options))
    assert {move.destination for move in plan.moves} == expected
    assert {move[:2] for move in plan.moves} == {("old", "wander"), ("old", "forward"), ("new", "back")}


def test_the_command(command, demo_run, tmp_path):
    run = shutil.copytree(demo_run.path, tmp_path / "run")
    assert "control" in command("time-machine", run, "--runs", "2")
    assert pd.read_csv(run / "time-machine.csv").query("group == 'Drip'").gain.item() > 0
    assert (run / "time-machine.png").stat().st_size > 10_000
    assert "Lower --works" in command("time-machine", run, "--by", "artist", status=2)
