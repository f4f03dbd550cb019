"""From an edge's cost to what is paid along it."""

from dataclasses import dataclass

import numpy as np

from avantgarde._base.memory import empty_table
from avantgarde._base.threads import blocks, threaded_each
from avantgarde.network.search.neighbours import Neighbours

DEAD_ZONE = 1e-5
"""An edge within this share of m carries nothing; rounding could otherwise hand it a payer's whole score."""

_SURPLUS_BLOCK_EDGES = 1 << 19


def weight(cost: np.ndarray, sigma_squared: float, out: np.ndarray | None = None) -> np.ndarray:
    """w = exp(-d² / 2 sigma²)."""
    # A tiny sigma overflows the exponent, and 0 is then the right weight.
    with np.errstate(over="ignore", under="ignore"):
        exponent = np.multiply(cost, cost.dtype.type(max(-0.5 / sigma_squared, -1e38)), out=out)
        return np.asarray(np.exp(exponent, out=out))


def edge_surplus(neighbours: Neighbours, sigma_squared: float, balance: np.ndarray) -> np.ndarray:
    """w - m for each cell of the table, and 0 where the cell is empty or its edge carries nothing."""
    surplus = empty_table(neighbours.cost.shape, neighbours.cost.dtype)

    def fill(rows: slice) -> None:
        m, part = balance[rows, None].astype(np.float32), surplus[rows]
        np.subtract(weight(neighbours.cost[rows], sigma_squared, part), m, out=part)
        np.copyto(part, 0, where=(part <= DEAD_ZONE * m) & (part >= -DEAD_ZONE * m))
        if (neighbours.position[rows, -1] < 0).any():
            part[neighbours.position[rows] < 0] = 0

    threaded_each(fill, blocks(len(surplus), max(1, _SURPLUS_BLOCK_EDGES // surplus.shape[1])))
    return surplus


@dataclass(frozen=True)
class Debts:
    """The sum of |surplus| over the edges along which each work pays: back in time for influence, and forward for
    originality. A payer splits its score by weight (Eq. 1), or, given beta, splits beta over its originality edges
    and 1 - beta over its influence edges (Eq. 4)."""

    back: np.ndarray
    forward: np.ndarray

    def rates(self, beta: float | None) -> tuple[np.ndarray, np.ndarray]:
        """The share of its score that a work pays for each unit of |surplus|: for influence, and for originality."""
        if beta is None:
            rate = _rate(1.0, self.back + self.forward)
            return rate, rate
        return _rate(1 - beta, self.back), _rate(beta, self.forward)


def _rate(share: float, owed: np.ndarray) -> np.ndarray:
    return np.asarray(np.divide(share, owed, out=np.zeros_like(owed), where=owed > 0))
