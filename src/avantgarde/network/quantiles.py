"""Exact order statistics of edge costs, for the whole collection or for every period at once."""

import math
from dataclasses import dataclass

import numpy as np
from numba import njit

from avantgarde._base.threads import blocks, threaded_each, threaded_map
from avantgarde.network.search.neighbours import Neighbours

SAMPLE_DEVIATIONS = 4.0
_MOST_SAMPLED, _BLOCK_EDGES = 1 << 16, 1 << 19
_INFINITY_BITS = 0x7F800000
_TASKS = 32


def costs_around(costs: np.ndarray, rank: float) -> tuple[float, float]:
    """The costs just below and just above a fractional `rank` in a whole table, without a copy of it.

    A sample gives two bounds that very likely hold that rank, and only the costs between them are ordered (Floyd and
    Rivest). Bounds that miss are widened, so the sample decides the time and never the result.
    """
    ranks = np.array([math.floor(rank), math.ceil(rank)])
    size = min(_MOST_SAMPLED, 1 + costs.size // 16)
    sample = np.sort(costs.ravel()[np.random.default_rng(0).integers(0, costs.size, size)])
    middle, margin = int(rank / costs.size * size), math.ceil(SAMPLE_DEVIATIONS * math.sqrt(size) / 2) + 1
    while True:
        low = sample[middle - margin] if middle >= margin else np.float32(0)
        high = sample[middle + margin] if middle + margin < size else np.float32(np.inf)
        below, between = _split(costs, low, high)
        if below <= ranks[0] and ranks[1] < below + len(between):
            between.partition(ranks - below)
            return float(between[ranks[0] - below]), float(between[ranks[1] - below])
        margin *= 4


def _split(costs: np.ndarray, low: np.float32, high: np.float32) -> tuple[int, np.ndarray]:
    """How many costs are under `low`, and those from there up to `high`."""

    def split(rows: slice) -> tuple[int, np.ndarray]:
        some = costs[rows]
        reaches = some >= low
        return some.size - int(np.count_nonzero(reaches)), some[reaches & (some <= high)]

    counts, parts = zip(*threaded_map(split, blocks(len(costs), 1 + _BLOCK_EDGES // costs.shape[1])), strict=True)
    return sum(counts), np.concatenate(parts)


@dataclass(frozen=True)
class SortedCosts:
    """The costs of a neighbour table, sorted within runs of rows. A span of runs is then ranked without merging."""

    bits: np.ndarray
    """Non-negative float32 costs as integers, which order the same way."""
    offsets: np.ndarray
    edges_before: np.ndarray

    @classmethod
    def of(cls, neighbours: Neighbours, row_bounds: np.ndarray) -> "SortedCosts":
        bits = np.empty(neighbours.cost.size, np.int32)
        offsets = row_bounds * neighbours.cost.shape[1]
        edges = np.zeros(len(row_bounds), np.intp)

        def sort_runs(some: range) -> None:
            for run in some:
                rows, costs = slice(row_bounds[run], row_bounds[run + 1]), bits[offsets[run] : offsets[run + 1]]
                costs[:] = neighbours.cost[rows].view(np.int32).ravel()
                costs.sort()
                edges[run + 1] = np.count_nonzero(neighbours.position[rows] >= 0)

        # A task for each run would cost more than the sorting, where runs are single works.
        runs = range(len(row_bounds) - 1)
        threaded_each(sort_runs, (runs[some] for some in blocks(len(runs), 1 + len(runs) // _TASKS)))
        return cls(bits, offsets, np.cumsum(edges))

    def around(self, first: np.ndarray, last: np.ndarray, rank: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The costs just below and just above a fractional `rank` among the runs from `first` to before `last`."""

        def costs_at(whole: np.ndarray) -> np.ndarray:
            return (
                _select(self.bits, self.offsets, first, last, whole.astype(np.intp)).view(np.float32).astype(np.float64)
            )

        below, above = threaded_map(costs_at, (np.floor(rank), np.ceil(rank)))
        return below, above


@njit(nogil=True, cache=True)
def _count_up_to(bits: np.ndarray, offsets: np.ndarray, first: int, last: int, limit: int) -> int:
    count = 0
    for run in range(first, last):
        low, high = offsets[run], offsets[run + 1]
        while low < high:
            middle = (low + high) >> 1
            if bits[middle] <= limit:
                low = middle + 1
            else:
                high = middle
        count += low - offsets[run]
    return count


@njit(nogil=True, cache=True)
def _select(bits: np.ndarray, offsets: np.ndarray, first: np.ndarray, last: np.ndarray, rank: np.ndarray) -> np.ndarray:
    found = np.empty(len(rank), np.int32)
    for span in range(len(rank)):
        low, high = 0, _INFINITY_BITS
        while low < high:
            middle = (low + high) >> 1
            if _count_up_to(bits, offsets, first[span], last[span], middle) > rank[span]:
                high = middle
            else:
                low = middle + 1
        found[span] = low
    return found
