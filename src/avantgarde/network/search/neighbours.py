"""The table that a search gives. It is the graph: no sparse matrix is ever built from it."""

from typing import NamedTuple

import numpy as np

from avantgarde._base.memory import empty_table
from avantgarde._base.threads import blocks, threaded_map

_SCAN_ROWS = 4096


class Neighbours(NamedTuple):
    """Each query's neighbours, nearest first; ties go to the earlier position. Short rows end in -1 and infinity."""

    position: np.ndarray
    cost: np.ndarray
    """Squared distance in the corpus's frame, plus the time term if there is one."""

    @classmethod
    def empty(cls, queries: int, width: int) -> "Neighbours":
        """Room for a table, not yet filled in."""
        return cls(empty_table((queries, width), np.int32), empty_table((queries, width), np.float32))

    def take(self, rows: slice | np.ndarray) -> "Neighbours":
        return Neighbours(self.position[rows], self.cost[rows])

    def nearest(self, count: int) -> "Neighbours":
        """A view of the first columns."""
        return Neighbours(self.position[:, :count], self.cost[:, :count])

    def row(self, query: int) -> "Neighbours":
        """One query's neighbours, as flat arrays without the empty cells."""
        real = self.position[query] >= 0
        return Neighbours(self.position[query][real], self.cost[query][real])

    def admission_cost(self, k: int) -> np.ndarray:
        """What one more work must cost less than, to be among each query's k nearest."""
        return self.cost[:, k - 1] if self.cost.shape[1] >= k else np.full(len(self.cost), np.inf, np.float32)

    def contiguous(self) -> "Neighbours":
        """As the kernels want it, so that Numba compiles each only once."""
        return Neighbours(*map(np.ascontiguousarray, self))


def cells_holding(positions: np.ndarray, position: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of a table at which one work is a neighbour."""

    def scan(rows: slice) -> np.ndarray:
        return np.asarray(np.flatnonzero(positions[rows] == position) + rows.start * positions.shape[1])

    cells = np.concatenate(list(threaded_map(scan, blocks(len(positions), _SCAN_ROWS))))
    return np.divmod(cells, positions.shape[1])
