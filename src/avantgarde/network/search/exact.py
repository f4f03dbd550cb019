"""The one search: the exact k nearest works in a direction of time, a block of queries at a time.

A block meets the corpus in tiles. Tile t of T holds every T-th work from the t-th on, so each is a fair sample of all
periods, and the first already tells about how near the k-th neighbour will be. Only works under that bar are kept.
A query whose bar proves too strict is searched again without a guess, so guessing costs time and never exactness.
Long searches rule most pairs out in 8 bits first; see screen.py.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from avantgarde._base.memory import empty_table
from avantgarde._base.progress import Progress, silent
from avantgarde._base.threads import blocks, threaded_map
from avantgarde.network.corpus import Points
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.screen import Coarse, Screen, coarsen, is_quick
from avantgarde.network.search.shortlist import NO_KEY, Hits, Shortlist, Tile, admit, sift, unpack

Direction = Literal["earlier", "later", "any"]

# Fixed, so that rounding cannot depend on the number of threads.
BLOCK_ROWS = 512
# Threads take turns at the Python between two tiles, so a long search has larger ones.
TILE_WORKS, MOST_TILE_WORKS, _TILES_WANTED = 512, 2048, 128
# One query whose bar is too strict costs its block a whole further pass over the corpus.
GUESS_DEVIATIONS = 4.0
# Below this many multiplications, loading ONNX Runtime costs more than the 8-bit screen saves,
SCREEN_FROM = 5e10
# and so does screening, where more than this share of the pairs get through it.
_MOST_MEASURED_SHARE = 0.2
_FEWEST_SCREENED_QUERIES = 256


@dataclass(frozen=True)
class Search:
    """A picklable search of `corpus`, which is in date order. Its arrays may be memory-mapped."""

    queries: Points
    corpus: Points
    k: int
    direction: Direction = "earlier"
    window: int | None = None
    """Of the earlier works, only this many just before the query."""
    time_weight: float = 0.0
    """Cost added per squared year between the two works."""
    coarse: Coarse | None = None
    """The corpus in 8 bits, where that saves time; see `prepared`."""

    def prepared(self) -> "Search":
        """With k no larger than any query can use, and with the screen if the search is long enough to repay it."""
        start, stop = self.spans()
        width = self.corpus.vectors.shape[1]
        long = (stop - start).sum() * width >= SCREEN_FROM and len(start) >= _FEWEST_SCREENED_QUERIES
        coarse = coarsen(self.corpus.vectors) if long and is_quick(width) else None
        return replace(self, k=min(self.k, int((stop - start).max(initial=1))), coarse=coarse)

    def block(self, rows: slice | np.ndarray) -> "Search":
        return replace(self, queries=self.queries.take(rows))

    def spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each query's candidates start and stop in the corpus."""
        years, count = self.corpus.years, len(self.corpus.years)
        start, stop = np.zeros(len(self.queries.years), np.intp), np.full(len(self.queries.years), count)
        if self.direction == "earlier":
            window = min(self.window or count, count)
            stop = np.searchsorted(years, self.queries.years, "left")
            start = np.searchsorted(years, years[np.maximum(stop - window, 0)], "left")
        elif self.direction == "later":
            start = np.searchsorted(years, self.queries.years, "right")
        return start, stop


Searcher = Callable[[Search, Progress], Neighbours]


def find_neighbours(search: Search, progress: Progress = silent) -> Neighbours:
    """Run a search on all cores. The table is narrower than k where no query has k candidates."""
    search = search.prepared()
    table = Neighbours.empty(len(search.queries.years), search.k)

    def fill(rows: slice) -> None:
        table.position[rows], table.cost[rows] = search_block(search.block(rows))

    tasks, report = blocks(len(table.cost), BLOCK_ROWS), search_progress(search, progress)
    for rows, _ in zip(tasks, threaded_map(fill, tasks), strict=True):
        report(rows)
    return table


def search_progress(search: Search, progress: Progress) -> Callable[[slice], None]:
    """Reports that all rows up to these are done. It counts pairs, since late works have more predecessors."""
    start, stop = search.spans()
    pairs = np.cumsum(stop - start)
    return lambda rows: progress("Comparing works", int(pairs[rows.stop - 1]), int(pairs[-1]))


def search_block(search: Search) -> Neighbours:
    """One task: all the neighbours of a few queries, on one thread."""
    keys, unsure = _nearest_keys(search, guess=True)
    if len(unsure):
        keys[unsure], _ = _nearest_keys(search.block(unsure), guess=False)
    return Neighbours(*unpack(keys))


def _nearest_keys(search: Search, *, guess: bool) -> tuple[np.ndarray, np.ndarray]:
    """The k best keys of each query in order, and the queries whose bar left them short."""
    queries, corpus, k, spans = search.queries, search.corpus, search.k, search.spans()
    count, first, last = len(queries.years), int(spans[0].min()), int(spans[1].max())
    size = min(max((last - first) // _TILES_WANTED, TILE_WORKS), MOST_TILE_WORKS)
    tiles, crowded = math.ceil((last - first) / size), 2 * k + 64
    shortlist = Shortlist.empty(count, crowded + size)
    scratch, hits = empty_table((size, count), np.float32), Hits.empty(size, count)
    screen = None
    # Asked again, since on a cluster this may be another CPU than the one that prepared the search.
    if (
        search.coarse is not None
        and is_quick(corpus.vectors.shape[1])
        and guess
        and k < _MOST_MEASURED_SHARE / 2 * (last - first)
    ):
        screen = Screen(search.coarse, queries.vectors)
    for number in range(tiles):
        works = slice(first + number, last, tiles)
        # The first tile has no bar to be screened against.
        if screen and number:
            products, tile = screen.products(works)
        else:
            vectors = corpus.vectors[works]
            products = np.matmul(vectors, queries.vectors.T, out=scratch[: len(vectors)])
            tile = Tile.exact(works, products)
        sift(products, tile, queries, corpus, search.time_weight, shortlist.bars, hits)
        measured, longest = admit(products, tile, hits, queries, corpus, spans, search.time_weight, shortlist)
        if number and measured > _MOST_MEASURED_SHARE * products.size:
            screen = None
        if number + 1 < tiles:
            keep = _likely_rank(k, (number + 1) / tiles) if guess else k
            if longest > (over := keep if number in (0, tiles // 6) else crowded):
                shortlist.tighten(keep, over=over)
    unsure = np.flatnonzero((shortlist.sizes < k) & (shortlist.bars != NO_KEY))
    return shortlist.best(k), unsure


def _likely_rank(k: int, share_seen: float) -> int:
    """How many of the final k could plausibly lie in this share of the corpus: a binomial's upper tail."""
    expected = k * share_seen
    return min(k, math.ceil(expected + GUESS_DEVIATIONS * math.sqrt(expected * (1 - share_seen))) + 2)
