"""Each query's best candidates so far, and the kernels that pick them from a tile of products.

A candidate is one 64-bit key: the bits of its float32 cost, then its position. Non-negative floats order as their
bits do, so NumPy's integer sort ranks by cost and breaks ties by position.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from avantgarde._base.memory import CACHE_LINE, empty_table
from avantgarde.network.corpus import Points
from avantgarde.network.groups import NO_GROUP
from avantgarde.network.instructions import bit_count, lowest_bit, prefetch

NO_KEY = np.uint64(0x7F800000_FFFFFFFF)
"""Infinite cost at position -1."""

# |x|² + |y|² - 2xy loses the digits that the two norms share. The screen allows this share of the norms for that,
_SCREEN_SLACK = 1e-5
# and a pair nearer than this share is measured directly, which also puts identical vectors at exactly 0.
_CANCELLATION = 1e-2
# A vector is asked for this many rows before it is needed.
_AHEAD = 2


class Tile(NamedTuple):
    """Row r of a tile's products is for the work at `first + r * stride`."""

    first: int
    stride: int
    works: np.ndarray
    queries: np.ndarray
    """Both have a step, an offset and a length for each vector: x·y = step_x step_y (product - offset_x - offset_y)."""
    doubt: np.float32
    """x·y may be off by this times (step_x |y| + step_y |x|). Unless it is 0, whatever passes is measured directly."""

    @classmethod
    def exact(cls, works: slice, products: np.ndarray) -> "Tile":
        unscaled = np.zeros((max(products.shape), 3), np.float32)
        unscaled[:, 0] = 1
        return cls(works.start, works.step, unscaled, unscaled, np.float32(0))


class Hits(NamedTuple):
    """Room for the pairs of one tile that are worth a closer look. Row r has marks[bounds[r] : bounds[r + 1]]."""

    marks: np.ndarray
    """Each is a query's number with its last two groups of three bits swapped, as it is quickest found."""
    bounds: np.ndarray
    terms: np.ndarray
    floors: np.ndarray
    passes: np.ndarray
    words: np.ndarray
    """These four are the workspace of `sift`. `words` is `passes`, eight queries at a time."""

    @classmethod
    def empty(cls, works: int, queries: int) -> "Hits":
        passes = np.zeros(-(-queries // 64) * 64, np.uint8)
        return cls(
            np.empty(works * queries + 4, np.uint16),
            np.zeros(works + 1, np.intp),
            empty_table((4, len(passes)), np.float32),
            np.empty(works, np.float32),
            passes,
            passes.view(np.uint64),
        )


class Shortlist(NamedTuple):
    """Row q starts with every key seen so far that is at most `bars[q]`, unordered. Its other cells are over that."""

    keys: np.ndarray
    sizes: np.ndarray
    bars: np.ndarray

    @classmethod
    def empty(cls, queries: int, capacity: int) -> "Shortlist":
        return cls(np.full((queries, capacity), NO_KEY), np.zeros(queries, np.intp), np.full(queries, NO_KEY))

    def tighten(self, keep: int, *, over: int) -> None:
        """Cut the rows longer than `over`, of which there is one at least, down to their best `keep`."""
        long, width = self.sizes > over, self.sizes.max()
        rows = slice(None) if long.all() else np.flatnonzero(long)
        keys = self.keys[rows, :width]
        keys.partition(keep - 1, axis=1)
        self.keys[rows, :width], self.sizes[rows], self.bars[rows] = keys, keep, keys[:, keep - 1]

    def best(self, k: int) -> np.ndarray:
        keys = self.keys[:, : max(k, self.sizes.max())]
        keys.partition(k - 1, axis=1)
        keys[:, :k].sort(axis=1)
        return keys[:, :k]


def unpack(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions and the costs in keys."""
    return keys.astype(np.uint32).view(np.int32), (keys >> np.uint64(32)).astype(np.uint32).view(np.float32)


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})
def _square_distance(first: np.ndarray, row: Any, second: np.ndarray, position: Any) -> np.float32:
    total = np.float32(0)
    for axis in range(first.shape[1]):
        difference = first[row, axis] - second[position, axis]
        total += difference * difference
    return total


@njit(inline="always")
def kept_apart(one: int, other: int, member_starts: np.ndarray, members: np.ndarray) -> bool:
    """Whether works of these two groups may not be neighbours. Members are sorted, so one merge finds a shared one."""
    if min(one, other) == NO_GROUP or one == other or max(one, other) + 1 >= len(member_starts):
        return one == other and one != NO_GROUP
    first, second = member_starts[one], member_starts[other]
    while first < member_starts[one + 1] and second < member_starts[other + 1]:
        if members[first] == members[second]:
            return True
        if members[first] < members[second]:
            first += 1
        else:
            second += 1
    return False


@njit(nogil=True, cache=True, fastmath={"contract"})
def sift(
    products: np.ndarray, tile: Tile, queries: Points, corpus: Points, time_weight: float, bars: np.ndarray, hits: Hits
) -> None:
    """List the pairs of one tile that might pass their query's bar.

    `products` has a row for each work of the tile and a column for each query.
    """
    works, count = products.shape
    lenient, two, found = np.float32(1 - _SCREEN_SLACK), np.float32(2), np.uint64(0)
    floors, passes, words = hits.floors, hits.passes, hits.words
    steps, offsets, lengths, room = hits.terms[0], hits.terms[1], hits.terms[2], hits.terms[3]
    for query in range(count):
        steps[query], offsets[query] = tile.queries[query, 0], tile.queries[query, 1]
        lengths[query] = tile.queries[query, 2]
        bar = np.uint32(bars[query] >> np.uint64(32)).view(np.float32)
        room[query] = bar * np.float32(1 + _SCREEN_SLACK) - lenient * queries.square_norms[query]
    # In a loop of its own, so that these scattered reads wait for memory together.
    for row in range(works):
        floors[row] = lenient * corpus.square_norms[tile.first + row * tile.stride]
    for row in range(works):
        step, offset, length = tile.works[row, 0], tile.works[row, 1], tile.works[row, 2]
        floor, double_step, doubt = floors[row], two * step, two * tile.doubt
        year = corpus.years[tile.first + row * tile.stride] if time_weight != 0 else 0.0
        # Marking first and listing after keeps the loop over every pair free of branches, so it vectorises.
        for query in range(count):
            most = double_step * steps[query] * (np.float32(products[row, query]) - offset - offsets[query])
            least = floor - most - doubt * step * lengths[query] - doubt * length * steps[query]
            if time_weight != 0:
                least += np.float32(time_weight * (queries.years[query] - year) ** 2)
            passes[query] = least <= room[query]
        for chunk in range(len(words) // 8):
            marks = np.uint64(0)
            for word in range(8):
                marks |= words[8 * chunk + word] << np.uint64(word)
            at, found = found, found + bit_count(marks)
            # Four at a time, needed or not: the spare ones are overwritten, and cost less than a mispredicted branch.
            while True:
                for _ in range(4):
                    hits.marks[at] = np.uint64(64 * chunk) + lowest_bit(marks)
                    marks, at = marks & marks - np.uint64(1), at + np.uint64(1)
                if not marks:
                    break
        hits.bounds[row + 1] = found


@njit(nogil=True, cache=True, fastmath={"contract"})
def admit(
    products: np.ndarray,
    tile: Tile,
    hits: Hits,
    queries: Points,
    corpus: Points,
    spans: tuple[np.ndarray, np.ndarray],
    time_weight: float,
    shortlist: Shortlist,
) -> tuple[int, int]:
    """Shortlist the hits that pass their bar. Returns how many were measured directly, and the longest row."""
    (start, stop), (keys, sizes, bars), bounds, measured = spans, shortlist, hits.bounds, 0
    vectors, rough, three, seven = corpus.vectors, tile.doubt > 0, np.uint64(3), np.uint64(7)
    for row in range(len(products)):
        position = tile.first + row * tile.stride
        if rough and row + _AHEAD < len(products) and bounds[row + _AHEAD + 1] > bounds[row + _AHEAD]:
            coming = position + _AHEAD * tile.stride
            prefetch(corpus.groups.ctypes.data + np.uintp(coming * corpus.groups.strides[0]))
            for byte in range(0, vectors.strides[0], CACHE_LINE):
                prefetch(vectors.ctypes.data + np.uintp(coming * vectors.strides[0] + byte))
        for index in range(bounds[row], bounds[row + 1]):
            mark = np.uint64(hits.marks[np.uint64(index)])
            hit = mark & ~np.uint64(63) | (mark & seven) << three | mark >> three & seven
            if not start[hit] <= position < stop[hit]:
                continue
            group = corpus.groups[np.uint64(position)]
            if group != NO_GROUP and kept_apart(group, queries.groups[hit], corpus.member_starts, corpus.members):
                continue
            norms = square = np.float32(0)
            if not rough:
                norms = corpus.square_norms[np.uint64(position)] + queries.square_norms[hit]
                square = norms - np.float32(2) * np.float32(products[row, hit])
            if square <= _CANCELLATION * norms:
                square = _square_distance(queries.vectors, hit, vectors, np.uint64(position))
                measured += 1
            if time_weight != 0:
                square = np.float32(square + time_weight * (queries.years[hit] - corpus.years[position]) ** 2)
            key = np.uint64(np.float32(square).view(np.uint32)) << np.uint64(32) | np.uint64(position)
            keys[hit, np.uint64(sizes[hit])] = key
            sizes[hit] += key <= bars[hit]
    longest = 0
    for size in sizes:
        longest = max(longest, size)
    return measured, longest
