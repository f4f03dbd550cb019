"""The Creativity Implication Network, kept as the N x k neighbour table itself.

An edge's surplus is w - m. Where it is positive the later work pays the earlier one: influence. Where it is negative
the edge is reversed and the earlier work pays the later one: originality. A payer splits its score by weight (Eq. 1),
or, given beta, splits beta over its originality edges and 1 - beta over its influence edges (Eq. 4).
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from avantgarde.errors import AvantgardeError
from avantgarde.network.balance import weight
from avantgarde.network.search import Neighbours
from avantgarde.parallel import blocks, threaded_each, threaded_map

DEAD_ZONE = 1e-5
"""An edge within this share of m carries nothing; rounding could otherwise hand it a payer's whole score."""

_SURPLUS_BLOCK_EDGES = 1 << 18
# Shards depend on the table alone, so that sums round the same way on any number of threads.
_SHARD_EDGES = 1 << 21
_MOST_SHARDS = 16


def edge_surplus(neighbours: Neighbours, sigma_squared: float, balance: np.ndarray) -> np.ndarray:
    """w - m for each cell of the table, and 0 where the cell is empty or its edge carries nothing."""
    surplus = np.empty_like(neighbours.cost)

    def fill(rows: slice) -> None:
        m, part = balance[rows, None].astype(np.float32), surplus[rows]
        np.subtract(weight(neighbours.cost[rows], sigma_squared), m, out=part)
        part[(np.abs(part) <= DEAD_ZONE * m) | (neighbours.position[rows] < 0)] = 0

    threaded_each(fill, blocks(len(surplus), max(1, _SURPLUS_BLOCK_EDGES // surplus.shape[1])))
    return surplus


@dataclass(frozen=True)
class Implications:
    """Who pays whom. A work pays `score * rate * |surplus|` along each of its edges."""

    earlier: np.ndarray
    surplus: np.ndarray
    influence_rate: np.ndarray
    originality_rate: np.ndarray

    @classmethod
    def of(cls, earlier: np.ndarray, surplus: np.ndarray, beta: float | None) -> "Implications":
        ones = np.ones(len(surplus))
        # What a work owes in all is what it would receive if every edge ran the other way.
        owed_back, owed_forward = _flow(earlier, surplus, -1.0, ones, ones)
        if not (owed_back.any() or owed_forward.any()):
            raise AvantgardeError(
                "Every work is equally like its predecessors, so no edge carries anything and there is nothing to "
                "rank. Add more varied works, or, if you set sigma, lower it."
            )
        if beta is None:
            rate = _rate(1.0, owed_back + owed_forward)
            return cls(earlier, surplus, rate, rate)
        return cls(earlier, surplus, _rate(1 - beta, owed_back), _rate(beta, owed_forward))

    def pay(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The two sums of W C: what each work receives for originality, and for influence."""
        return _flow(self.earlier, self.surplus, 1.0, scores * self.influence_rate, scores * self.originality_rate)


def _rate(share: float, owed: np.ndarray) -> np.ndarray:
    return np.divide(share, owed, out=np.zeros_like(owed), where=owed > 0)


def _flow(
    earlier: np.ndarray, surplus: np.ndarray, sign: float, paid_back: np.ndarray, paid_forward: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What reaches each work from earlier works, and from later ones."""
    works = len(surplus)
    from_earlier = np.empty(works)

    def pay_shard(rows: slice) -> np.ndarray:
        return _pay_rows(earlier[rows], surplus[rows], sign, paid_back[rows], paid_forward, from_earlier[rows])

    shards = blocks(works, max(1 + _SHARD_EDGES // surplus.shape[1], 1 + works // _MOST_SHARDS))
    from_later = pay_shard(shards[0]) if len(shards) == 1 else sum(threaded_map(pay_shard, shards), np.zeros(works))
    return from_earlier, from_later


@njit(nogil=True, cache=True)
def _pay_rows(
    earlier: np.ndarray,
    surplus: np.ndarray,
    sign: float,
    paid_back: np.ndarray,
    paid_forward: np.ndarray,
    from_earlier: np.ndarray,
) -> np.ndarray:
    from_later = np.zeros(len(paid_forward))
    for row in range(len(surplus)):
        paid, received = paid_back[row], 0.0
        for column in range(surplus.shape[1]):
            # An unsigned index spares the check for negative ones; empty cells have no surplus and are never read.
            amount, other = sign * surplus[row, column], np.uint32(earlier[row, column])
            if amount > 0:
                from_later[other] += amount * paid
            elif amount < 0:
                received -= amount * paid_forward[other]
        from_earlier[row] = received
    return from_later
