"""Each query's best candidates so far, and the kernel that picks them from a tile of products.

A candidate is one 64-bit key: the bits of its float32 cost, then its position. Non-negative floats order as their
bits do, so NumPy's integer sort ranks by cost and breaks ties by position.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

from avantgarde.network.corpus import NO_GROUP, Points

NO_KEY = np.uint64(0x7F800000_FFFFFFFF)
"""Infinite cost at position -1."""

# |x|² + |y|² - 2xy loses the digits that the two norms share. The screen allows this share of the norms for that,
_SCREEN_SLACK = 1e-5
# and a pair nearer than this share is measured directly, which also puts identical vectors at exactly 0.
_CANCELLATION = 1e-2


class Shortlist(NamedTuple):
    """Row q holds, unordered, every key seen so far that is at most `bars[q]`."""

    keys: np.ndarray
    sizes: np.ndarray
    bars: np.ndarray

    @classmethod
    def empty(cls, queries: int, capacity: int) -> "Shortlist":
        return cls(np.empty((queries, capacity), np.uint64), np.zeros(queries, np.intp), np.full(queries, NO_KEY))

    def tighten(self, keep: int, *, over: int) -> None:
        """Cut the rows longer than `over` down to their best `keep`."""
        rows = np.flatnonzero(self.sizes > over)
        if len(rows):
            keys = self._padded(rows, keep)
            keys.partition(keep - 1, axis=1)
            self.keys[rows, :keep], self.sizes[rows], self.bars[rows] = keys[:, :keep], keep, keys[:, keep - 1]

    def best(self, k: int) -> np.ndarray:
        keys = self._padded(np.arange(len(self.sizes)), k)
        keys.partition(k - 1, axis=1)
        return np.sort(keys[:, :k], axis=1)

    def _padded(self, rows: np.ndarray, least_width: int) -> np.ndarray:
        sizes = self.sizes[rows]
        keys = self.keys[rows, : max(least_width, sizes.max())]
        np.copyto(keys, NO_KEY, where=np.arange(keys.shape[1]) >= sizes[:, None])
        return keys


def unpack(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions and the costs in keys."""
    return keys.astype(np.uint32).view(np.int32), (keys >> np.uint64(32)).astype(np.uint32).view(np.float32)


@intrinsic
def _lowest_bit(typing_context: Any, word: Any) -> Any:
    """The place of the lowest set bit: one instruction, which Numba has no public name for."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, True))

    return types.int64(types.uint64), generate


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})
def _square_distance(first: np.ndarray, row: int, second: np.ndarray, position: int) -> np.float32:
    total = np.float32(0)
    for axis in range(first.shape[1]):
        difference = first[row, axis] - second[position, axis]
        total += difference * difference
    return total


@njit(nogil=True, cache=True)
def collect(
    products: np.ndarray,
    first: int,
    step: int,
    start: np.ndarray,
    stop: np.ndarray,
    queries: Points,
    corpus: Points,
    time_weight: float,
    shortlist: Shortlist,
) -> None:
    """Add the candidates of one tile that pass their query's bar. Column c is the work at `first + c * step`."""
    width = products.shape[1]
    norms, years = np.empty(width, np.float32), np.empty(width, np.float64)
    for column in range(width):
        norms[column] = corpus.square_norms[first + column * step]
        years[column] = corpus.years[first + column * step]
    passes = np.zeros(width + 64, np.uint8)
    words = passes[: (width + 63) // 64 * 64].view(np.uint64)
    lenient, two = np.float32(1 - _SCREEN_SLACK), np.float32(2)
    keys, sizes, bars = shortlist
    for row in range(len(products)):
        norm, year, group = queries.square_norms[row], queries.years[row], queries.groups[row]
        bar, size = bars[row], sizes[row]
        room = np.uint32(bar >> np.uint64(32)).view(np.float32) * np.float32(1 + _SCREEN_SLACK) - lenient * norm
        # Marking first and collecting after keeps the loop over every pair free of branches, so it vectorises.
        if time_weight == 0:
            for column in range(width):
                passes[column] = lenient * norms[column] - two * products[row, column] <= room
        else:
            for column in range(width):
                fading = np.float32(time_weight * (years[column] - year) ** 2)
                passes[column] = lenient * norms[column] - two * products[row, column] + fading <= room
        for chunk in range(len(words) // 8):
            marks = np.uint64(0)
            for word in range(8):
                marks |= words[8 * chunk + word] << np.uint64(word)
            while marks:
                bit: int = _lowest_bit(marks)  # type: ignore[call-arg]
                marks &= marks - np.uint64(1)
                column = 64 * chunk + 8 * (bit & 7) + (bit >> 3)
                position = first + column * step
                if not start[row] <= position < stop[row] or (group != NO_GROUP and group == corpus.groups[position]):
                    continue
                square = norm + norms[column] - two * products[row, column]
                if square <= _CANCELLATION * (norm + norms[column]):
                    square = _square_distance(queries.vectors, row, corpus.vectors, position)
                cost = np.float32(square + time_weight * (years[column] - year) ** 2)
                key = np.uint64(cost.view(np.uint32)) << np.uint64(32) | np.uint64(position)
                keys[row, size] = key
                size += key <= bar
        sizes[row] = size
