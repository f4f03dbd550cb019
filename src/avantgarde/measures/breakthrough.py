"""Original and followed at once. It reads each work's 100 nearest predecessors by other makers, whatever the settings.

likeness = exp(-11 d² / U - (gap / 0.3)³)   U: the usual d² between unrelated works
                                            gap: the share of the collection dated between the two
trend    = exp(11 lean / U), from 1/3 to 3  lean: how much nearer it is to the next period's mean than to the last's
lead     = trend x followed / (preceded + 0.25)     sums of likeness, with the median `preceded` as 1
distinct = min(1, d² to the nearest predecessor / R)     R = min(U / 7, 2.5 x the median of that d²)

breakthrough = distinct x the percentile of lead in the work's era

Each link's amount and each work's terms are stored, so that `account` can explain a run of any version without its
formula.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from avantgarde._base.memory import empty_table
from avantgarde._base.threads import blocks, threaded_map
from avantgarde.measures.protocol import Account, Column, Contributors, Measure, Measured, Newcomer, Placed, by_amount
from avantgarde.network.contemporaries import date_shares
from avantgarde.network.corpus import Points
from avantgarde.network.groups import members_of
from avantgarde.network.search.neighbours import Neighbours, cells_holding
from avantgarde.network.settings import Settings

if TYPE_CHECKING:
    from avantgarde.measures.comparison import Comparison

CLOSEST = 100
TOO_EARLY, TOO_LATE, ISOLATED = "too early to judge", "too late to judge", "resembles nothing"

_SHARPNESS, _MEMORY = 11, 0.3
# Without it, a work that is like nothing before it would lead by any faint echo.
_FLOOR = 0.25
# The trend must not outweigh a work's own links: a founder may set out against it.
_MOST_TREND = 3
_REPEAT_SHARE_OF_UNRELATED, _REPEAT_TIMES_USUAL = 1 / 7, 2.5
_ISOLATED_SHARE_OF_UNRELATED, _ISOLATED_DEVIATIONS = 1 / 3, 2.5
_FEWEST_YEARS_TO_WAIT, _MOST_YEARS_TO_WAIT = 3, 10
_BLOCK_ROWS, _CACHED_ROWS = 4096, 2048
_TERMS = ("followed", "preceded", "trend", "lead", "distinct")


class Breakthrough(Measure):
    name, label, version = "breakthrough", "Breakthrough", 2
    columns = (Column("breakthrough", "Breakthrough", "percentile"),)
    standing = "breakthrough"

    def reach(self, settings: Settings, works: int) -> int:
        return CLOSEST

    def compute(self, comparison: "Comparison") -> Measured:
        from avantgarde.network.drift import leans, period_sums
        from avantgarde.network.eras import era_percentile

        points, closest = comparison.others.points, comparison.predecessors_by_others(CLOSEST)
        evidence = _trace(points, closest)
        unrelated = evidence["unrelated"]
        evidence["period_starts"], evidence["period_sums"] = periods = period_sums(points, unrelated)
        evidence["trend"] = _trend(leans(points, *periods, unrelated), unrelated)
        for members in members_of(comparison.corpus.within):
            nearest = closest.cost[members, 0]
            evidence["distinct"][members] = _distinct(nearest, _repeat(nearest, unrelated))
        evidence["ignores_own_works"] = comparison.ignores_own_works
        lead = _lead(evidence["followed"], evidence["preceded"], evidence["trend"])
        (evidence["lead"],) = comparison.others.shared_by_twins(lead)
        standing = era_percentile(evidence["lead"], points, comparison.corpus.within)
        values = standing * evidence["distinct"] * (evidence["lead"] > 0)
        cautions = _cautions(evidence, points.years, points.years, evidence["nearest"])
        return Measured(comparison.corpus, comparison.settings, {self.name: values}, evidence, cautions)

    def account(self, measured: Measured, position: int) -> Account:
        links, amounts = measured.evidence["position"], measured.evidence["amount"]
        terms = {name: float(measured.evidence[name][position]) for name in _TERMS if name in measured.evidence}
        later, columns = cells_holding(links, position)
        real = links[position] >= 0
        lists = {
            "forerunners": Contributors(
                "Forerunners: the earlier works that it resembles most",
                links[position][real],
                amounts[position][real].astype(float),
                terms["preceded"],
            ),
            "echoes": by_amount(
                "Followers: the later works that count most towards its breakthrough",
                later,
                amounts[later, columns],
                terms["followed"],
            ),
        }
        trend = f" The trend of its time weighs {terms['trend']:.2f} (neutral is 1)." if "trend" in terms else ""
        sentence = (
            f"Its likeness to later works is {terms['followed']:.2f} and to earlier ones {terms['preceded']:.2f} "
            f"(usually 1).{trend} That gives a lead of {terms['lead']:.2f}. Breakthrough is that lead's percentile "
            f"in its era, times {terms['distinct']:.2f} for how far it is from repeating its nearest predecessor."
        )
        return Account(sentence, terms, lists)

    def place(self, measured: Measured, newcomer: Newcomer) -> Placed:
        from avantgarde.network.drift import newcomer_lean
        from avantgarde.network.eras import newcomer_era_percentile

        held, years, year = measured.evidence, measured.corpus.points.years, np.array([newcomer.year])
        earlier, later = newcomer.earlier.take(slice(CLOSEST)), newcomer.later
        holders, share = later.take(later.cost < held["admission"][later.position]), date_shares(years, year)
        to_later, to_earlier = (
            _likeness(edges.cost, date_shares(years, years[edges.position]) - share, held["unrelated"]) / held["unit"]
            for edges in (holders, earlier)
        )
        followed, preceded = to_later.sum(), to_earlier.sum()
        # Its links count for the works at their other ends too, among which it is ranked.
        others = held["lead"].copy()
        floor = held["preceded"][holders.position] + _FLOOR
        others[holders.position] *= floor / (floor + to_later)
        others[earlier.position] += _lead(to_earlier, *(held[term][earlier.position] for term in ("preceded", "trend")))
        nearest_earlier = earlier.cost.min(initial=np.inf)
        lean = newcomer_lean(newcomer.point, years, held["period_starts"], held["period_sums"])
        lead = _lead(followed, preceded, _trend(np.array(lean), held["unrelated"]))
        standing = newcomer_era_percentile(float(lead), newcomer.year, others, years)
        cautions = _cautions(held, years, year, np.array([holders.cost.min(initial=nearest_earlier)]))
        return Placed(
            {self.name: standing * float(_distinct(nearest_earlier, held["repeat"])) * bool(followed > 0)},
            tuple(name for name, holds in cautions.items() if holds[0]),
        )

    def describe(self, measured: Measured) -> str:
        others = " Links between works that share a maker were ignored." * measured.evidence["ignores_own_works"]
        trend = ", weighted by how far it leans from the last period to the next" * ("trend" in measured.evidence)
        return (
            "Breakthrough is avantgarde's own: the percentile, among the works dated nearest, of a work's likeness "
            f"to later works over its likeness to earlier ones{trend}, and reduced if it nearly repeats a "
            f"predecessor.{others}"
        )


MEASURE = Breakthrough()


def _likeness(cost: np.ndarray, gap: np.ndarray, unrelated: float) -> np.ndarray:
    """0 for an empty cell, whose cost is infinite."""
    # The cube leaves near links almost whole and ends far ones, by which noise would anticipate abstract art.
    far = np.abs(gap, dtype=np.float32) / _MEMORY
    likeness: np.ndarray = cost * np.float32(-_SHARPNESS / unrelated) - far * far * far
    np.exp(likeness, out=likeness)
    return likeness


def _trend(lean: np.ndarray, unrelated: float) -> np.ndarray:
    trend: np.ndarray = np.exp(np.clip(_SHARPNESS * lean / unrelated, -np.log(_MOST_TREND), np.log(_MOST_TREND)))
    return trend


def _lead(followed: np.ndarray, preceded: np.ndarray, trend: np.ndarray) -> np.ndarray:
    lead: np.ndarray = trend * followed / (preceded + _FLOOR)
    return lead


def _repeat(nearest_earlier: np.ndarray, unrelated: float) -> float:
    """The d² under which one of these works starts to repeat its nearest predecessor."""
    return min(unrelated * _REPEAT_SHARE_OF_UNRELATED, _REPEAT_TIMES_USUAL * _median_of_positive(nearest_earlier))


def _distinct(nearest_earlier: np.ndarray, repeat: float) -> np.ndarray:
    distinct: np.ndarray = np.minimum(1, nearest_earlier / repeat)
    return distinct


def _trace(points: Points, closest: Neighbours) -> dict[str, Any]:
    works, shares = len(points.years), date_shares(points.years, points.years)
    # Norms are about the median vector. If most works are that vector, only the mean shows the spread of the rest.
    unrelated = 2 * float(np.median(points.square_norms) or points.square_norms.mean())
    amounts = empty_table(closest.cost.shape, np.float32)

    def sums(rows: slice) -> tuple[np.ndarray, np.ndarray]:
        # An empty cell, at -1, comes to the spare place at the end.
        given, nearest = np.zeros(works + 1), np.full(works + 1, np.inf, np.float32)
        for some in blocks(rows.stop, _CACHED_ROWS, rows.start):
            earlier, cost = closest.position[some].astype(np.intp), closest.cost[some]
            amounts[some] = _likeness(cost, shares[some, None] - shares.take(earlier), unrelated)
            np.minimum.at(nearest, earlier.ravel(), cost.ravel())
            np.add.at(given, earlier.ravel(), amounts[some].ravel().astype(float))
        return given[:-1], nearest[:-1]

    followed, nearest = np.zeros(works), closest.cost[:, 0].copy()
    for given, nearest_later in threaded_map(sums, blocks(works, max(_BLOCK_ROWS, works // 64))):
        followed += given
        np.minimum(nearest, nearest_later, out=nearest)
    preceded = amounts.sum(axis=1, dtype=np.float64)
    unit = _median_of_positive(preceded)
    amounts /= unit
    repeat = _repeat(closest.cost[:, 0], unrelated)
    return {
        "position": closest.position,
        "amount": amounts,
        "admission": closest.admission_cost(CLOSEST).copy(),
        "followed": followed / unit,
        "preceded": preceded / unit,
        "distinct": _distinct(closest.cost[:, 0], repeat),
        "nearest": nearest,
        "unrelated": unrelated,
        "unit": unit,
        "repeat": repeat,
    }


def _cautions(
    held: Mapping[str, Any], sorted_years: np.ndarray, years: np.ndarray, nearest: np.ndarray
) -> dict[str, np.ndarray]:
    """Which works cannot be judged, given their years and the d² to their nearest linked work."""
    works, usual = len(sorted_years), held["nearest"][np.isfinite(held["nearest"])]
    margin = max(1, min(max(10, works // 50), works // 10))
    low, middle, high = np.percentile(usual, [25, 50, 75]) if len(usual) else np.zeros(3)
    far = max(middle + _ISOLATED_DEVIATIONS * (high - low) / 1.35, held["unrelated"] * _ISOLATED_SHARE_OF_UNRELATED)
    # The collection's ends are taken `margin` works in, so that a stray date lends no time to the others.
    end = sorted_years[-margin]
    span = end - sorted_years[margin - 1]
    wait = min(np.clip(span / 10, _FEWEST_YEARS_TO_WAIT, _MOST_YEARS_TO_WAIT), span / 3)
    return {
        TOO_EARLY: np.searchsorted(sorted_years, years, "left") < margin,
        TOO_LATE: (years >= end) | (years + wait > end),
        ISOLATED: nearest > far,
    }


def _median_of_positive(values: np.ndarray) -> float:
    positive = values[(values > 0) & np.isfinite(values)]
    return float(np.median(positive)) if len(positive) else 1.0
