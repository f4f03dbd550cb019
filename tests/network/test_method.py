import numpy as np
import pytest
from helpers.collections import drifting
from helpers.dense import dense_scores
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import avantgarde
from avantgarde import AvantgardeError
from avantgarde._base import threads as parallel

VECTORS = [(0, 0), (1, 0), (5, 4), (1.5, 0.5), (5, 5.2), (4.3, 4.4)]
YEARS = [1500, 1520, 1600, 1600, 1650, 1700]

SETTINGS = st.fixed_dictionaries(
    {},
    optional={
        "k": st.integers(2, 90),
        "alpha": st.sampled_from([0, 0.15, 0.5, 0.85, 0.999, 1]),
        "beta": st.sampled_from([0, 0.3, 0.8, 1]),
        "percentile": st.sampled_from([10, 37.5, 90]),
        "sigma": st.sampled_from([2.0, 10.0]),
        "balance": st.just("local"),
        "balance_years": st.sampled_from([0, 10, 60]),
        "window": st.integers(3, 40),
        "time_sigma": st.sampled_from([30, 300]),
    },
)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [0.154518, 0.157709, 0.205864, 0.156623, 0.174120, 0.151166]),
        ({"beta": 0.8}, [0.159519, 0.159511, 0.191924, 0.159240, 0.175072, 0.154734]),
        ({"balance": "local", "balance_years": 50}, [0.150999, 0.157881, 0.236041, 0.147568, 0.159943, 0.147568]),
        ({"time_sigma": 100}, [0.159836, 0.154502, 0.200570, 0.154390, 0.184020, 0.146681]),
    ],
)
def test_worked_example(settings, expected):
    assert_allclose(avantgarde.score(VECTORS, YEARS, k=2, **settings).creativity, expected, atol=1e-6)


def test_worked_example_parts():
    scores = avantgarde.score(VECTORS, YEARS, k=2)
    assert_allclose(scores.originality, [0, 0, 0.038026, 0.005457, 0.016951, 0], atol=1e-6)
    assert_allclose(scores.influence, [0.003352, 0.006542, 0.016672, 0, 0.006003, 0], atol=1e-6)
    assert_allclose(scores.creativity - scores.originality - scores.influence, scores.baseline)
    assert scores.settings.sigma == pytest.approx(1.2)
    assert_allclose(scores.network.balance, 0.606531, atol=1e-6)
    assert scores.to_frame().year.tolist() == YEARS


@given(st.integers(0, 10**6), st.integers(20, 80), SETTINGS)
def test_agrees_with_a_dense_solve(seed, count, settings):
    vectors, years = drifting(count, seed=seed, span=60)
    scores = avantgarde.score(vectors, years, **settings)
    found = scores.creativity, scores.originality, scores.influence
    assert_allclose(np.array(found) * count, np.array(dense_scores(vectors, years, **settings)) * count, atol=2e-3)
    assert scores.creativity.sum() == pytest.approx(1)


@pytest.mark.parametrize("settings", [{}, {"k": 20, "time_sigma": 40}, {"k": 40, "balance": "local", "window": 1200}])
def test_agrees_with_a_dense_solve_across_blocks_and_tiles(settings):
    vectors, years = drifting(2300, width=4)
    found = avantgarde.score(vectors, years, **settings).creativity
    assert_allclose(found, dense_scores(vectors, years, **settings)[0], rtol=2e-3)


def test_local_balance_with_many_fractional_years_stays_close():
    vectors, years = drifting(900)
    years += np.random.default_rng(0).random(900)
    found = avantgarde.score(vectors, years, balance="local").creativity
    assert np.corrcoef(found, dense_scores(vectors, years, balance="local")[0])[0, 1] > 0.995


@given(st.integers(0, 10**6), SETTINGS)
def test_row_order_changes_nothing_even_with_ties_and_twins(seed, settings):
    chance = np.random.default_rng(seed)
    vectors, years, order = chance.integers(0, 3, (70, 3)), chance.integers(0, 8, 70), chance.permutation(70)
    shuffled = avantgarde.score(vectors[order], years[order], **settings).to_frame()
    assert_array_equal(shuffled, avantgarde.score(vectors, years, **settings).to_frame().iloc[order])


def test_thread_count_changes_nothing(monkeypatch):
    vectors, years = drifting(9000)
    results = []
    for threads in (1, 5):
        monkeypatch.setattr(parallel, "thread_count", lambda threads=threads: threads)
        results.append(avantgarde.score(vectors, years).creativity)
    assert_array_equal(*results)


@pytest.mark.parametrize(("scale", "shift"), [(1, 1e7), (1e-30, 0), (1e30, 0), (3.7, -12)])
def test_shifting_and_scaling_change_nothing(scale, shift):
    vectors, years = drifting(200)
    moved = avantgarde.score(vectors * scale + shift, years)
    assert_allclose(moved.creativity, avantgarde.score(vectors, years).creativity, rtol=1e-5)


def test_alpha_one_is_the_limit_where_plain_iteration_would_cycle():
    vectors, years = drifting(40, seed=3)
    nearly = avantgarde.score(vectors, years, k=2, alpha=1 - 1e-9).creativity
    assert_allclose(avantgarde.score(vectors, years, k=2, alpha=1).creativity, nearly, atol=1e-6)


def test_default_k():
    assert [avantgarde.Settings().k_for(works) for works in (10, 11, 1710, 62_254)] == [3, 4, 500, 500]


def test_period_percentile_is_the_mid_rank_among_contemporaries():
    vectors, years = drifting(150, span=40)
    scores, dates = avantgarde.score(vectors, years), np.sort(years)
    for work, year in enumerate(years):
        first, last = dates[dates < year][-15:].min(initial=year), dates[dates > year][:15].max(initial=year)
        others = scores.creativity[(years >= first) & (years <= last)]
        expected = 50 * (np.mean(others < scores.creativity[work]) + np.mean(others <= scores.creativity[work]))
        assert scores.period_percentile[work] == pytest.approx(expected)


def test_period_percentile_has_no_trend_for_shuffled_vectors():
    vectors, years = drifting(4000)
    scores = avantgarde.score(np.random.default_rng(0).permutation(vectors), years)
    assert abs(np.corrcoef(years, scores.creativity)[0, 1]) > 0.3
    assert abs(np.corrcoef(years, scores.period_percentile)[0, 1]) < 0.05


@pytest.mark.parametrize(
    ("vectors", "years", "settings", "message"),
    [
        (VECTORS, [1500] * 6, {}, "dated 1500"),
        ([(1, 1)] * 6, YEARS, {}, "identical vectors"),
        (np.eye(6), YEARS, {}, "no edge carries anything"),
        ([*VECTORS[:5], (np.nan, 0)], YEARS, {}, "vectors has NaN.*row 5"),
        (VECTORS, [np.inf, *YEARS[1:]], {}, "years has NaN.*row 0"),
        (VECTORS, YEARS[1:], {}, "one year for each"),
        (VECTORS, ["c. 1500"] * 6, {}, "real numbers"),
        (VECTORS[:2], YEARS[:2], {}, "At least 3"),
        (np.empty((0, 4)), [], {}, "At least 3"),
        (VECTORS, YEARS, {"sigma": 1e-3}, "Raise sigma"),
        (VECTORS, YEARS, {"sigma": 1e-200}, "Raise sigma"),
        (VECTORS, YEARS, {"sigma": 1e200}, "no edge carries anything"),
        (VECTORS, YEARS, {"time_sigma": 1e-200}, "time_sigma"),
        (VECTORS, YEARS, {"alpha": 1.5}, "alpha is 1.5"),
        (VECTORS, YEARS, {"percentile": 100}, "strictly between"),
        (VECTORS, YEARS, {"k": 2.5}, "whole number"),
        (VECTORS, YEARS, {"beta": float("nan")}, "beta is nan"),
    ],
)
def test_degenerate_input_is_a_clear_error(vectors, years, settings, message):
    with pytest.raises(AvantgardeError, match=message):
        avantgarde.score(vectors, years, **settings)


def test_surpluses_worked_out_in_each_pass_give_the_same_scores(monkeypatch):
    vectors, years = drifting(3000)
    held = avantgarde.score(vectors, years).creativity
    monkeypatch.setattr("avantgarde.network.implication.MOST_HELD_EDGES", 0)
    assert (avantgarde.score(vectors, years).creativity == held).all()


@pytest.mark.parametrize("alpha", [0.05, 0.3])
def test_iterating_agrees_with_the_krylov_solver(monkeypatch, alpha):
    vectors, years = drifting(400)
    iterated = avantgarde.score(vectors, years, alpha=alpha).creativity
    monkeypatch.setattr("avantgarde.network.centrality._MOST_ITERATED_ALPHA", 0)
    assert np.abs(avantgarde.score(vectors, years, alpha=alpha).creativity - iterated).sum() < 2e-7
