import numpy as np
import pytest

from avantgarde.network.corpus import build_corpus
from avantgarde.network.groups import teams_of
from avantgarde.network.search.exact import Search, find_neighbours
from avantgarde.network.search.reverse import nearest_later, nearest_of_any_date


def corpus_of(works, dates, seed=0):
    """Some works lie far out, so that no later work lists them, and some are copies."""
    chance = np.random.default_rng(seed)
    vectors = chance.standard_normal((works, 6)) * chance.choice([1, 1, 1, 4], (works, 1))
    vectors[::7] = vectors[chance.integers(0, works, len(vectors[::7]))]
    makers = [[f"Painter {chr(97 + number)}x" for number in chance.choice(9, 2)][: work % 3] for work in range(works)]
    return build_corpus(vectors, 1800 + chance.permutation(works) % dates, teams_of(makers))


def assert_nearest(points, table, allowed):
    vectors = points.vectors.astype(float)
    costs = np.where(allowed, np.square(vectors[:, None] - vectors).sum(axis=2), np.inf)
    costs = np.pad(costs, [(0, 0), (0, table.cost.shape[1])], constant_values=np.inf)
    assert np.allclose(table.cost, np.sort(costs)[:, : table.cost.shape[1]], atol=1e-5)
    assert np.allclose(table.cost, np.take_along_axis(costs, table.position, 1), atol=1e-5)
    assert all(len(set(row[row >= 0])) == (row >= 0).sum() for row in table.position)


CASES = pytest.mark.parametrize(
    ("works", "dates", "width"), [(1500, 90, 12), (1500, 1500, 200), (1300, 2, 40), (9, 3, 12)]
)


@CASES
def test_the_nearest_of_any_date_are_those_of_a_full_search(works, dates, width):
    points = corpus_of(works, dates).points
    table = nearest_of_any_date(points, find_neighbours(Search(points, points, width)), 12)
    assert_nearest(points, table, ~np.eye(works, dtype=bool))


@CASES
def test_the_nearest_later_works_by_others_are_those_of_a_full_search(works, dates, width):
    corpus = corpus_of(works, dates)
    points = corpus.by_makers().points
    makers = np.zeros((len(points.member_starts), 9), int)
    makers[np.repeat(np.arange(len(makers) - 1), np.diff(points.member_starts)), points.members] = 1
    allowed = (points.years > points.years[:, None]) & (makers[points.groups] @ makers[points.groups].T == 0)
    for searched in (corpus.points, points):
        assert_nearest(points, nearest_later(points, find_neighbours(Search(searched, searched, width)), 10), allowed)
