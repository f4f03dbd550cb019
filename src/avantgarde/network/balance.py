"""The two numbers that turn distances into implications: the width sigma and the balance point m."""

from functools import cache, partial

import numpy as np

from avantgarde._base.errors import AvantgardeError
from avantgarde.network.quantiles import SortedCosts, costs_around
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.settings import Settings
from avantgarde.network.weights import weight

SMALLEST_BALANCE = 1e-30
_MOST_EXACT_DATES = 500


class EdgeStatistics:
    """Percentiles over the edges of one neighbour table, whose rows have the given years."""

    def __init__(self, neighbours: Neighbours, years: np.ndarray, settings: Settings) -> None:
        self._neighbours, self._years, self._settings = neighbours, years, settings
        position, cost = neighbours
        # Rows are in order, so only those that end empty or start at 0 need counting.
        self._edges = position.size - int(np.count_nonzero(position[position[:, -1] < 0] < 0))
        # Under the default settings sigma and m come from the same rank.
        self._costs_around = cache(partial(costs_around, cost))

    def median_square_distance(self) -> float:
        """The default sigma²: the median over the edges whose two works differ."""
        cost = self._neighbours.cost
        zeros = int(np.count_nonzero(cost[cost[:, 0] == 0] == 0))
        if self._edges == zeros:
            raise AvantgardeError(
                "Every work is identical to all the predecessors it is compared with, so there is nothing to rank. "
                "Remove the copies, or raise k or window."
            )
        return sum(self._costs_around((zeros + self._edges - 1) / 2)) / 2

    def balance_points(self, sigma_squared: float) -> np.ndarray:
        """m for the edges into each work: a percentile of the weights of all edges, or of those of its period."""
        # Weights fall as costs rise, so the percentile counts from the costly end.
        share = 1 - self._settings.percentile / 100
        if self._settings.balance == "global":
            bounds, edges = np.array([0, len(self._years)]), np.array([self._edges])
            rank = (edges - 1) * share
            around = np.array(self._costs_around(float(rank[0])))[:, None]
        else:
            bounds, first, last = self._periods()
            costs = SortedCosts.of(self._neighbours, bounds)
            edges = costs.edges_before[last] - costs.edges_before[first]
            rank = np.maximum(edges - 1, 0) * share
            around = np.array(costs.around(first, last, rank))
        heavier, lighter = weight(around, sigma_squared)
        balance = np.repeat(np.where(edges > 0, heavier + (lighter - heavier) * (rank % 1), 1.0), np.diff(bounds))
        self._refuse_underflow(balance)
        return balance

    def _periods(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows that bound each date, and the span of dates that sets each date's m."""
        years, reach = self._years, self._settings.balance_years
        if reach > 0 and (years % 1).any() and len(np.unique(years)) > _MOST_EXACT_DATES:
            years, reach = np.round(years / (reach / 25)), 25
        dates, starts = np.unique(years, return_index=True)
        first, last = np.searchsorted(dates, dates - reach, "left"), np.searchsorted(dates, dates + reach, "right")
        return np.append(starts, len(years)), first, last

    def _refuse_underflow(self, balance: np.ndarray) -> None:
        vanished = (balance < SMALLEST_BALANCE) & (self._neighbours.position[:, 0] >= 0)
        if vanished.any():
            where = (
                f" around the year {self._years[np.argmax(vanished)]:g}" if self._settings.balance == "local" else ""
            )
            cure = "sigma or time_sigma" if self._settings.time_sigma else "sigma"
            raise AvantgardeError(
                f"The edge weights{where} are too small to compare (their balance point is below "
                f"{SMALLEST_BALANCE:g}). Raise {cure}."
            )
