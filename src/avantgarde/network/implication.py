"""The Creativity Implication Network, kept as the N x k neighbour table itself.

An edge's surplus is w - m. Where it is positive the later work pays the earlier one: influence. Where it is negative
the edge is reversed and the earlier work pays the later one: originality.
"""

import numpy as np
from numba import njit

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.threads import blocks, threaded_map
from avantgarde.network.graph import Network
from avantgarde.network.weights import Debts

# Shards depend on the table alone, so that sums round the same way on any number of threads.
_SHARD_EDGES = 1 << 20
_MOST_SHARDS = 16
MOST_HELD_EDGES = 100_000_000
"""Beyond this, surpluses are worked out anew in each pass, which doubles its time and saves 4 bytes an edge."""


class Implications:
    """Who pays whom."""

    def __init__(self, network: Network) -> None:
        self._network, self._earlier, self.works = network, network.neighbours.position, len(network.balance)
        self._held_surplus = network.surplus() if self._earlier.size <= MOST_HELD_EDGES else None
        ones = np.ones(self.works)
        # What a work owes in all is what it would receive if every edge ran the other way.
        self.debts = Debts(*self._flow(-1.0, ones, ones))
        if not (self.debts.back.any() or self.debts.forward.any()):
            raise AvantgardeError(
                "Every work is equally like its predecessors, so no edge carries anything and there is nothing to "
                "rank. Add more varied works, or, if you set sigma, lower it."
            )
        self._influence_rate, self._originality_rate = self.debts.rates(network.settings.beta)

    def pay(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The two sums of W C: what each work receives for originality, and for influence."""
        return self._flow(1.0, scores * self._influence_rate, scores * self._originality_rate)

    def _flow(self, sign: float, paid_back: np.ndarray, paid_forward: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What reaches each work from earlier works, and from later ones."""
        from_earlier, block_rows = np.empty(self.works), 1 + _SHARD_EDGES // self._earlier.shape[1]

        def pay_shard(shard: slice) -> np.ndarray:
            from_later = np.zeros(self.works)
            for rows in blocks(shard.stop, block_rows, shard.start):
                surplus = self._network.surplus(rows) if self._held_surplus is None else self._held_surplus[rows]
                _pay_rows(
                    self._earlier[rows], surplus, sign, paid_back[rows], paid_forward, from_earlier[rows], from_later
                )
            return from_later

        shards = blocks(self.works, max(block_rows, 1 + self.works // _MOST_SHARDS))
        paid = map(pay_shard, shards) if len(shards) == 1 else threaded_map(pay_shard, shards)
        return from_earlier, sum(paid, np.zeros(self.works))


@njit(nogil=True, cache=True)
def _pay_rows(
    earlier: np.ndarray,
    surplus: np.ndarray,
    sign: float,
    paid_back: np.ndarray,
    paid_forward: np.ndarray,
    from_earlier: np.ndarray,
    from_later: np.ndarray,
) -> None:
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
