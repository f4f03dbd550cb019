"""Ranks among the tenth of a collection that is dated nearest.

An era is wider than `contemporaries`, because a movement starts in many works at once. Ranked within a few years, its
pioneers would compete only with one another.
"""

import numpy as np
from numba import njit

from avantgarde.network.contemporaries import newcomer_percentile
from avantgarde.network.corpus import Points
from avantgarde.network.groups import NO_GROUP, members_of
from avantgarde.network.kin import Kinship, count_below, kin_of, kinship_of
from avantgarde.network.percentile import doubled_mid_ranks

_FEWEST_EITHER_SIDE, _SIDES_IN_COLLECTION = 15, 20
_MOST_ERAS = 400


def era_percentile(values: np.ndarray, points: Points, within: np.ndarray) -> np.ndarray:
    """The mid-rank of each value, from 0 to 100, among itself and those works of its era that are not kept apart from
    it. A work that has a group in `within` is ranked in the era of that group."""
    ranks = _ranks(values, points.years, kinship_of(points))
    for members in members_of(within):
        ranks[members] = _ranks(values[members], points.years[members], kinship_of(points, members))
    return ranks


def newcomer_era_percentile(value: float, year: float, values: np.ndarray, sorted_years: np.ndarray) -> float:
    """The mid-rank that one more work would have."""
    return newcomer_percentile(value, year, values, sorted_years, _spans)


def _ranks(values: np.ndarray, sorted_years: np.ndarray, kinship: Kinship) -> np.ndarray:
    start, stop = _spans(sorted_years, sorted_years)
    doubled = doubled_mid_ranks(values, start, stop)
    kin_doubled, kin_count = _among_kin(values, kinship, start, stop)
    ranks: np.ndarray = 50 * (doubled - kin_doubled) / (stop - start - kin_count)
    return ranks


def _spans(sorted_years: np.ndarray, years: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A twentieth of the works on either side of the middle of each year, with the boundary years whole."""
    works = len(sorted_years)
    reach, step = max(_FEWEST_EITHER_SIDE, works // _SIDES_IN_COLLECTION), max(1, works // _MOST_ERAS)
    # Close dates share an era.
    doubled = sorted_years.searchsorted(years, "left") + sorted_years.searchsorted(years, "right")
    middle = (doubled - 1) // (2 * step) * step + step // 2
    first, last = (sorted_years[(middle + side).clip(0, works - 1)] for side in (-reach, reach))
    return sorted_years.searchsorted(first, "left"), sorted_years.searchsorted(last, "right")


@njit(nogil=True, cache=True)
def _among_kin(
    values: np.ndarray, kinship: Kinship, start: np.ndarray, stop: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What its makers' other works add to each work's doubled mid-rank, and how many they are."""
    doubled, counts = np.zeros(len(values), np.int64), np.zeros(len(values), np.int64)
    group, kin, theirs = NO_GROUP, kinship.oeuvres[:0], values[:0]
    for work in kinship.by_group:
        if kinship.groups[work] == NO_GROUP:
            continue
        if kinship.groups[work] != group:
            group = kinship.groups[work]
            kin = kin_of(kinship, group)
            theirs = values[kin]
        first, end = count_below(kin, start[work]), count_below(kin, stop[work])
        total, value = 0, values[work]
        for index in range(first, end):
            total += (theirs[index] < value) + (theirs[index] <= value)
        doubled[work], counts[work] = total - 1, end - first - 1
    return doubled, counts
