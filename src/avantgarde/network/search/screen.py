"""8-bit products, four times as fast as float32, to rule out the pairs that cannot be neighbours.

Whatever is not ruled out is measured in float32, so no distance is ever an 8-bit one. Each side is rounded with a
fixed random dither that is taken off again, which makes the rounding errors independent and uniform whatever the data
(Schuchman's condition). Their sum is then sub-Gaussian, with variance (step_x² |y|² + step_y² |x|²) / 12. The screen
allows at least 8 such deviations, and 11 for vectors of like size: a chance of 1e-14 to 1e-27 that a pair lying right
at the bar is missed.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from avantgarde._base.threads import blocks, threaded_each
from avantgarde.network.search.shortlist import Tile

DEVIATIONS = 8.0
# Narrow vectors gain nothing, and wider ones could overflow a 32-bit sum.
_WIDTHS = range(24, 60_000)
_BLOCK_NUMBERS = 1 << 17


class Coarse(NamedTuple):
    """vector ≈ step (levels - 128 - dither)."""

    levels: np.ndarray
    scaling: np.ndarray
    """As in `Tile`. One row holds all three, so that one read of memory finds them."""


def is_quick(width: int) -> bool:
    """Whether 8-bit products help here: they do not on a CPU where the quick kind would saturate."""
    from avantgarde._base.inference.runtime import signed_products_saturate

    return width in _WIDTHS and not signed_products_saturate()


def coarsen(vectors: np.ndarray) -> Coarse:
    coarse = Coarse(np.empty(vectors.shape, np.uint8), np.empty((len(vectors), 3), np.float32))
    own, other = _dithers(vectors.shape[1])

    def convert(rows: slice) -> None:
        levels, steps, lengths = _rounded(vectors[rows], own)
        coarse.scaling[rows] = np.column_stack([steps, (levels - own) @ other, lengths])
        coarse.levels[rows] = levels + 128

    threaded_each(convert, blocks(len(vectors), max(1, _BLOCK_NUMBERS // vectors.shape[1])))
    return coarse


class Screen:
    """The 8-bit products of one block of queries."""

    def __init__(self, corpus: Coarse, queries: np.ndarray) -> None:
        other, own = _dithers(queries.shape[1])
        levels, steps, lengths = _rounded(queries, own)
        self._corpus, self._levels = corpus, np.ascontiguousarray(levels.T.astype(np.int8))
        self._scaling = np.column_stack([steps, levels @ (other + np.float64(128)), lengths]).astype(np.float32)

    def products(self, works: slice) -> tuple[np.ndarray, Tile]:
        rows = np.arange(works.start, works.stop, works.step)
        levels, scaling = (table.take(rows, axis=0) for table in self._corpus)
        (products,) = _session().run(None, {"works": levels, "queries": self._levels})
        return products, Tile(works.start, works.step, scaling, self._scaling, np.float32(DEVIATIONS / 12**0.5))


def _rounded(vectors: np.ndarray, dither: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Levels within 127 of 0, each vector's step, and a bound on the length of what they stand for."""
    steps = np.maximum(np.abs(vectors).max(axis=1), 1e-18) / np.float32(126.4)
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + steps * np.float32(vectors.shape[1] ** 0.5 / 2)
    return np.rint(vectors / steps[:, None] + dither), steps, lengths


@cache
def _dithers(width: int) -> np.ndarray:
    """For the corpus, and for the queries."""
    return np.random.default_rng(2015).random((2, width), np.float32) - np.float32(0.5)


@cache
def _session() -> Any:
    from avantgarde._base.inference.graph import Graph
    from avantgarde._base.inference.runtime import open_session

    graph = Graph("signed")
    works, queries = (
        graph.input("works", np.uint8, ["works", "width"]),
        graph.input("queries", np.int8, ["width", "queries"]),
    )
    graph.output("products", graph.op("MatMulInteger", works, queries))
    return open_session(graph.serialized())
