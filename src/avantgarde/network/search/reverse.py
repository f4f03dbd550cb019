"""Works' nearest successors, or their nearest of any date, from the table of their nearest predecessors.

That table, read backwards, holds most of the answer. A later work that does not list an earlier one is at least as far
from it as from the last that it lists. So a work is searched for only among the few later works whose lists end nearer
than its own k-th neighbour so far, and the result is that of a full search.
"""

from itertools import pairwise

import numpy as np
from numba import njit

from avantgarde._base.progress import Progress, silent
from avantgarde._base.threads import threaded_each
from avantgarde.network.corpus import Points
from avantgarde.network.search.exact import BLOCK_ROWS, Search, find_neighbours
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.shortlist import kept_apart


def nearest_later(points: Points, earlier: Neighbours, k: int, progress: Progress = silent) -> Neighbours:
    """Under the groups of `points`. `earlier` was found under the same groups or none, and under no temporal prior."""
    table = _unfilled(len(points.years), k)
    _add_later(points, earlier, table, progress)
    return table


def nearest_of_any_date(points: Points, earlier: Neighbours, k: int, progress: Progress = silent) -> Neighbours:
    """No work is its own neighbour. `earlier` was found under no groups and no temporal prior, and is k wide."""
    works, apart = len(points.years), points.each_apart()
    table, first = _unfilled(works, k), earlier.nearest(k)
    table.position[:, : first.cost.shape[1]], table.cost[:, : first.cost.shape[1]] = first

    def add_same_year(bounds: tuple[int, int]) -> None:
        rows = np.arange(*bounds)
        some = apart.take(slice(*bounds))
        _merge(find_neighbours(Search(some, some, k, "any")), rows, rows, table)

    # Whole years, of about a block of works together. Works of one year are in no list of predecessors.
    starts = np.union1d(points.years.searchsorted(points.years[::BLOCK_ROWS]), [works])
    threaded_each(add_same_year, pairwise(starts.tolist()))
    _add_later(points, earlier, table, progress)
    return table


def _unfilled(works: int, k: int) -> Neighbours:
    return Neighbours(np.full((works, k), -1, np.int32), np.full((works, k), np.inf, np.float32))


def _add_later(points: Points, earlier: Neighbours, table: Neighbours, progress: Progress) -> None:
    _read_backwards(points, earlier.contiguous(), table)
    lists_all = points.years.searchsorted(points.years) <= earlier.cost.shape[1]
    ends = np.where(lists_all, np.inf, earlier.cost[:, -1])
    by_end = np.argsort(ends, kind="stable")[: np.count_nonzero(np.isfinite(ends))]
    doubtful = ends[by_end].searchsorted(table.cost[:, -1], "right")
    # Works that must meet about as many others are searched for together.
    tiers = np.ceil(np.log2(np.maximum(doubtful, BLOCK_ROWS))) * (doubtful > 0)
    searches = [np.flatnonzero(tiers == tier) for tier in np.unique(tiers[tiers > 0])]
    for done, rows in enumerate(searches, 1):
        others = np.sort(by_end[: doubtful[rows].max()])
        found = find_neighbours(Search(points.take(rows), points.take(others), table.cost.shape[1], "later"))
        _merge(found, rows, others, table)
        progress("Comparing works", done, len(searches))


@njit(nogil=True, cache=True)
def _read_backwards(points: Points, earlier: Neighbours, table: Neighbours) -> None:
    # A copy of the last column is small enough for the processor's cache.
    bars, groups = table.cost[:, -1].copy(), points.groups
    for later in range(len(earlier.cost)):
        for column in range(earlier.cost.shape[1]):
            row, cost = earlier.position[later, column], earlier.cost[later, column]
            if row < 0 or cost > bars[row]:
                continue
            if not kept_apart(groups[row], groups[later], points.member_starts, points.members):
                _offer(table.position[row], table.cost[row], later, cost)
                bars[row] = table.cost[row, -1]


@njit(nogil=True, cache=True)
def _merge(found: Neighbours, rows: np.ndarray, others: np.ndarray, table: Neighbours) -> None:
    """`found` is of a search for these `rows` among these `others`."""
    for query in range(len(rows)):
        positions, costs = table.position[rows[query]], table.cost[rows[query]]
        for column in range(found.cost.shape[1]):
            if found.position[query, column] >= 0:
                _offer(positions, costs, others[found.position[query, column]], found.cost[query, column])


@njit(inline="always")
def _offer(positions: np.ndarray, costs: np.ndarray, position: int, cost: float) -> None:
    """Put a work in its place in a row, if it has one and is not there yet. Ties go to the earlier position."""
    place = len(costs) - 1
    if (cost, position) > (costs[place], positions[place]):
        return
    is_there = False
    for column in range(len(positions)):
        is_there |= positions[column] == position
    if is_there:
        return
    while place > 0 and (cost, position) < (costs[place - 1], positions[place - 1]):
        positions[place], costs[place] = positions[place - 1], costs[place - 1]
        place -= 1
    positions[place], costs[place] = position, cost
