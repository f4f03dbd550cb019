import pickle

import numpy as np
import pytest
from helpers.collections import drifting
from numpy.testing import assert_allclose, assert_array_equal

from avantgarde.network.corpus import build_corpus
from avantgarde.network.search import exact as search
from avantgarde.network.search import screen
from avantgarde.network.search.exact import Search, find_neighbours, search_block


def brute_force(points, k, allowed):
    vectors = points.vectors.astype(float)
    square = np.stack([((vectors - vector) ** 2).sum(axis=1) for vector in vectors])
    return np.sort(np.where(allowed, square, np.inf), axis=1)[:, :k]


@pytest.mark.parametrize("direction", ["earlier", "later", "any"])
def test_directions_and_groups(direction):
    points = build_corpus(*drifting(2500)).points
    points = points._replace(groups=np.arange(2500, dtype=np.int32) % 7 - 1)
    gap = points.years[None] - points.years[:, None]
    allowed = {"earlier": gap < 0, "later": gap > 0, "any": np.isfinite(gap)}[direction]
    allowed &= (points.groups[:, None] != points.groups) | (points.groups == -1)
    found = find_neighbours(Search(points, points, 30, direction))
    assert_allclose(found.cost, brute_force(points, 30, allowed), rtol=1e-4)
    assert np.take_along_axis(allowed, found.position, 1)[found.position >= 0].all()


def test_a_bar_guessed_too_strictly_costs_no_exactness(monkeypatch):
    points = build_corpus(*drifting(4000)).points
    expected = find_neighbours(Search(points, points, 200))
    monkeypatch.setattr(search, "GUESS_DEVIATIONS", -3.0)
    assert_array_equal(find_neighbours(Search(points, points, 200)).position, expected.position)


def test_tight_clusters_far_apart_and_identical_vectors():
    chance = np.random.default_rng(0)
    vectors = chance.normal(size=(3, 64))[chance.integers(0, 3, 2400)] + chance.normal(0, 1e-4, (2400, 64))
    vectors[-1] = vectors[0]
    points = build_corpus(vectors, np.arange(2400)).points
    found = find_neighbours(Search(points, points, 5))
    assert_allclose(found.cost, brute_force(points, 5, np.tri(2400, k=-1, dtype=bool)), rtol=1e-4)
    assert (found.position[-1, 0], found.cost[-1, 0]) == (0, 0)


def test_a_block_survives_pickling_over_a_memory_map(tmp_path):
    points = build_corpus(*drifting(300)).points
    np.save(tmp_path / "vectors.npy", points.vectors)
    mapped = points._replace(vectors=np.load(tmp_path / "vectors.npy", mmap_mode="c"))
    task = pickle.loads(pickle.dumps(Search(mapped, mapped, 9).block(slice(100, 200))))
    assert_array_equal(search_block(task).position, find_neighbours(Search(points, points, 9)).position[100:200])


@pytest.mark.parametrize("shape", ["round", "spiky", "sparse", "clustered"])
@pytest.mark.parametrize("width", [24, 128])
def test_the_8_bit_screen_changes_no_neighbour(monkeypatch, shape, width):
    chance = np.random.default_rng(0)
    vectors = chance.normal(size=(6000, width))
    vectors = {
        "round": vectors,
        "spiky": vectors * chance.lognormal(0, 1, width) * chance.lognormal(0, 1, (6000, 1)),
        "sparse": vectors * (chance.random(vectors.shape) < 0.05),
        "clustered": 1e-3 * vectors + chance.normal(size=(40, width))[chance.integers(0, 40, 6000)],
    }[shape]
    points = build_corpus(vectors, chance.integers(0, 300, 6000)).points
    asked = Search(points, points, 40, time_weight=1e-7)
    expected = find_neighbours(asked)
    monkeypatch.setattr(search, "SCREEN_FROM", 0)
    if asked.prepared().coarse is None:
        pytest.skip("this CPU has no quick 8-bit products")
    assert_allclose(find_neighbours(asked).cost, expected.cost, rtol=2e-4)

    products, tile = screen.Screen(screen.coarsen(points.vectors), points.vectors[:200]).products(slice(0, 6000, 1))
    (steps, offsets, lengths), (own_steps, own_offsets, own_lengths) = tile.works.T[:, :, None], tile.queries.T
    errors = steps * own_steps * (products - offsets - own_offsets) - points.vectors @ points.vectors[:200].T
    assert 0.1 < np.abs(errors / (tile.doubt * (steps * own_lengths + lengths * own_steps))).max() < 0.7
