"""The one search: the exact k nearest works in a direction of time, a block of queries at a time.

A block meets the corpus in tiles. Tile t of T holds every T-th work from the t-th on, so each is a fair sample of all
periods, and the first already tells about how near the k-th neighbour will be. Only works under that bar are kept.
A query whose bar proves too strict is searched again without a guess, so guessing costs time and never exactness.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from avantgarde.network.corpus import Points
from avantgarde.network.neighbours import Neighbours
from avantgarde.network.shortlist import NO_KEY, Shortlist, collect, unpack
from avantgarde.parallel import blocks, threaded_map
from avantgarde.progress import Progress, silent

Direction = Literal["earlier", "later", "any"]

# Fixed, so that rounding cannot depend on the number of threads.
BLOCK_ROWS = 512
TILE_COLUMNS = 1024
GUESS_DEVIATIONS = 3.0


@dataclass(frozen=True)
class Search:
    """A picklable search of `corpus`, which is in date order. Its arrays may be memory-mapped."""

    queries: Points
    corpus: Points
    k: int
    direction: Direction = "earlier"
    window: int | None = None
    time_weight: float = 0.0
    """Cost added per squared year between the two works."""

    def block(self, rows: slice | np.ndarray) -> "Search":
        return replace(self, queries=self.queries.take(rows))

    def spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each query's candidates start and stop in the corpus."""
        years, count = self.corpus.years, len(self.corpus.years)
        start, stop = np.zeros(len(self.queries.years), np.intp), np.full(len(self.queries.years), count)
        window = min(self.window or count, count)
        if self.direction == "earlier":
            stop = np.searchsorted(years, self.queries.years, "left")
            start = np.searchsorted(years, years[np.maximum(stop - window, 0)], "left")
        elif self.direction == "later":
            start = np.searchsorted(years, self.queries.years, "right")
            stop = np.searchsorted(years, years[np.minimum(start + window, count) - 1], "right")
        return start, stop


def find_neighbours(search: Search, progress: Progress = silent) -> Neighbours:
    """Run a search on all cores. The table is narrower than k where no query has k candidates."""
    start, stop = search.spans()
    candidates = stop - start
    search = replace(search, k=min(search.k, int(candidates.max(initial=1))))
    shape = (len(candidates), search.k)
    table = Neighbours(np.empty(shape, np.int32), np.empty(shape, np.float32))
    tasks = blocks(len(candidates), BLOCK_ROWS)
    # Counted in pairs, since late works have more predecessors and the time left would otherwise be understated.
    pairs = np.cumsum(candidates)
    for rows, found in zip(tasks, threaded_map(search_block, map(search.block, tasks)), strict=True):
        table.position[rows], table.cost[rows] = found
        progress("Comparing works", int(pairs[rows.stop - 1]), int(pairs[-1]))
    return table


def search_block(search: Search) -> Neighbours:
    """One task: all the neighbours of a few queries, on one thread."""
    keys, unsure = _nearest_keys(search, guess=True)
    if len(unsure):
        keys[unsure], _ = _nearest_keys(search.block(unsure), guess=False)
    return Neighbours(*unpack(keys))


def _nearest_keys(search: Search, *, guess: bool) -> tuple[np.ndarray, np.ndarray]:
    """The k best keys of each query in order, and the queries whose bar left them short."""
    queries, corpus, k = search.queries, search.corpus, search.k
    start, stop = search.spans()
    first, last = int(start.min()), int(stop.max())
    tiles = math.ceil((last - first) / TILE_COLUMNS)
    crowded = 2 * k + 64
    shortlist = Shortlist.empty(len(start), crowded + TILE_COLUMNS)
    scratch = np.empty(len(start) * TILE_COLUMNS, np.float32)
    for tile in range(tiles):
        columns = corpus.vectors[first + tile : last : tiles]
        products = scratch[: len(start) * len(columns)].reshape(len(start), -1)
        np.matmul(queries.vectors, columns.T, out=products)
        collect(products, first + tile, tiles, start, stop, queries, corpus, search.time_weight, shortlist)
        if tile + 1 < tiles:
            keep = _likely_rank(k, (tile + 1) / tiles) if guess else k
            shortlist.tighten(keep, over=keep if tile in (0, tiles // 6) else crowded)
    unsure = np.flatnonzero((shortlist.sizes < k) & (shortlist.bars != NO_KEY))
    return shortlist.best(k), unsure


def _likely_rank(k: int, share_seen: float) -> int:
    """How many of the final k could plausibly lie in this share of the corpus: a binomial's upper tail."""
    expected = k * share_seen
    return min(k, math.ceil(expected + GUESS_DEVIATIONS * math.sqrt(expected * (1 - share_seen))) + 2)
