"""A collection's neighbours after works are redated, left out, added or kept apart, without a whole new search.

A row keeps those of its old neighbours that still precede it, and takes in any work that has moved before it. Only
a row that runs out of old neighbours is searched again, so the result is that of a full search.
"""

import numpy as np
from numba import njit

from avantgarde._base.threads import blocks, threaded_each
from avantgarde.network.corpus import Corpus, Points
from avantgarde.network.search.exact import Search, find_neighbours
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.shortlist import kept_apart

_BLOCK_ROWS = 8192
_NO_WORKS = np.empty(0, np.intp)


def redated(
    corpus: Corpus,
    wide: Neighbours,
    years: np.ndarray,
    k: int,
    *,
    kept: np.ndarray | None = None,
    moved: np.ndarray = _NO_WORKS,
) -> tuple[Corpus, Neighbours]:
    """The corpus under new `years`, with each work's k nearest predecessors; its `order` leads back to old positions.

    `wide` lists each work's nearest among all that could now precede it, apart from the works at `moved`.
    """
    kept = np.arange(len(years)) if kept is None else kept
    order = kept[np.argsort(years[kept], kind="stable")]
    sample = corpus.take(order, years[order])
    return sample, _updated(sample, wide, k, moved)


def joined(corpus: Corpus, wide: Neighbours, k: int) -> Neighbours:
    """Each work's k nearest predecessors, where the last input row is new and `wide` is the table of the others."""
    return _updated(corpus, wide, k, np.array([len(wide.cost)]))


def _updated(corpus: Corpus, wide: Neighbours, k: int, arriving: np.ndarray) -> Neighbours:
    """The corpus's `order` leads to the rows of `wide`, which says nothing of use about the `arriving` ones."""
    points, nowhere = corpus.points, len(wide.cost) + 1
    places = np.full(nowhere, nowhere, np.int32)
    places[corpus.order] = np.arange(len(corpus.order))
    arrivals = places[arriving]
    places[arriving] = nowhere
    # An arrival is searched for anew, so any row will do for it.
    rows = np.minimum(corpus.order, len(wide.cost) - 1)

    stop = np.searchsorted(points.years, points.years, "left")
    table = Neighbours.empty(len(rows), min(k, max(1, int(stop[-1]))))
    ran_out = _keep_predecessors(wide, rows, np.insert(places, 0, nowhere), stop, table)
    if len(arrivals):
        _admit(arrivals, find_neighbours(Search(points.take(arrivals), points, len(rows), "later")), table)
        # No work that `wide` left out is nearer than its last, so a row that arrivals filled up to there is whole.
        ran_out &= table.cost[:, -1] > wide.cost[rows, -1]
        ran_out[arrivals] = True
    _search_again(points, np.flatnonzero(ran_out), table)
    return table


def regrouped(points: Points, wide: Neighbours, k: int) -> Neighbours:
    """Each work's k nearest predecessors under the groups of `points`. `wide` was found without those groups."""
    works = len(points.years)
    shape = works, min(k, max(1, int(np.searchsorted(points.years, points.years[-1]))))
    table, bits = Neighbours.empty(*shape), _maker_bits(points)
    threaded_each(
        lambda rows: _keep_others(points, bits, rows.start, wide.take(rows), table.take(rows)),
        blocks(works, _BLOCK_ROWS),
    )
    # A row that is not full in `wide` already holds every predecessor.
    was_full = (wide.position[:, -1] >= 0) & (np.searchsorted(points.years, points.years) > wide.position.shape[1])
    _search_again(points, np.flatnonzero(was_full & (table.position[:, -1] < 0)), table)
    return table


def _search_again(points: Points, rows: np.ndarray, table: Neighbours) -> None:
    if len(rows):
        found = find_neighbours(Search(points.take(rows), points, table.cost.shape[1]))
        table.position[rows], table.cost[rows] = -1, np.inf
        table.position[rows, : found.cost.shape[1]], table.cost[rows, : found.cost.shape[1]] = found


def _maker_bits(points: Points) -> np.ndarray:
    """One of 64 bits for each maker of each work. Works that share no bit share no maker, which spares most checks."""
    bits = np.uint64(1) << (points.members % 64).astype(np.uint64)
    # A work whose group lists no members gets every bit, from the end of this table.
    teams = np.bitwise_or.reduceat(np.append(bits, ~np.uint64(0)), points.member_starts)
    return np.asarray(teams[np.minimum(points.groups, len(teams) - 1)])


@njit(nogil=True, cache=True)
def _keep_others(points: Points, maker_bits: np.ndarray, first: int, wide: Neighbours, table: Neighbours) -> None:
    width = table.cost.shape[1]
    for row in range(len(wide.cost)):
        group, bits, filled = points.groups[first + row], maker_bits[first + row], 0
        for column in range(wide.cost.shape[1]):
            other = wide.position[row, column]
            if other < 0 or filled == width:
                break
            if bits & maker_bits[other] and kept_apart(
                group, points.groups[other], points.member_starts, points.members
            ):
                continue
            table.position[row, filled], table.cost[row, filled] = other, wide.cost[row, column]
            filled += 1
        for column in range(filled, width):
            table.position[row, column], table.cost[row, column] = -1, np.inf


@njit(nogil=True, cache=True)
def _keep_predecessors(
    wide: Neighbours, order: np.ndarray, places: np.ndarray, stop: np.ndarray, table: Neighbours
) -> np.ndarray:
    """Fill the table, and return which rows came to the end of a full old row before they had enough.

    `places` has the new position of each old one, after that of the empty cell.
    """
    width, ran_out = table.cost.shape[1], np.zeros(len(order), np.bool_)
    for row in range(len(order)):
        old, limit, filled, read = order[row], stop[row], 0, 0
        # As many cells at a time as cannot overfill the row, so that the inner loop tests nothing.
        while filled < width and read < wide.cost.shape[1]:
            end = min(read + width - filled, wide.cost.shape[1])
            for column in range(read, end):
                source, target = np.uint64(column), np.uint64(filled)
                place = places[np.uint32(wide.position[old, source] + 1)]
                table.position[row, target], table.cost[row, target] = place, wide.cost[old, source]
                filled += place < limit
            read = end
        ran_out[row] = filled < min(width, limit) and wide.position[old, -1] >= 0
        for column in range(filled, width):
            table.position[row, column], table.cost[row, column] = -1, np.inf
    return ran_out


@njit(nogil=True, cache=True)
def _admit(arrivals: np.ndarray, later: Neighbours, table: Neighbours) -> None:
    """Put each arrival in its place in the row of every later work for which it is near enough."""
    for arrival in range(len(arrivals)):
        for entry in range(later.cost.shape[1]):
            row, cost, column = later.position[arrival, entry], later.cost[arrival, entry], table.cost.shape[1] - 1
            if row < 0 or cost >= table.cost[row, column]:
                continue
            while column > 0 and table.cost[row, column - 1] > cost:
                table.position[row, column], table.cost[row, column] = (
                    table.position[row, column - 1],
                    table.cost[row, column - 1],
                )
                column -= 1
            table.position[row, column], table.cost[row, column] = arrivals[arrival], cost
