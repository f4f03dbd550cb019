"""Ranks every work among its contemporaries at once."""

import numpy as np
from numba import njit

from avantgarde.network.contemporaries import contemporary_spans
from avantgarde.network.groups import members_of


def period_percentile(values: np.ndarray, sorted_years: np.ndarray, within: np.ndarray | None = None) -> np.ndarray:
    """The mid-rank of each value among its contemporaries', itself included, from 0 to 100. A work that has a group
    in `within` is ranked among the contemporaries of that group."""
    start, stop = contemporary_spans(sorted_years, sorted_years)
    ranks: np.ndarray = 50 * doubled_mid_ranks(values, start, stop) / (stop - start)
    for members in () if within is None else members_of(within):
        ranks[members] = period_percentile(values[members], sorted_years[members])
    return ranks


def doubled_mid_ranks(values: np.ndarray, start: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """For each value, those below it plus those at or below it, within a span that only ever moves forward."""
    return _count_in_spans(np.unique(values, return_inverse=True)[1], start, stop)


@njit(nogil=True, cache=True)
def _count_in_spans(levels: np.ndarray, start: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """A Fenwick tree keeps this to N log N."""
    tree = np.zeros(len(levels) + 1, np.int64)
    doubled = np.zeros(len(levels), np.int64)
    entered = left = 0
    for work in range(len(levels)):
        while entered < stop[work] or left < start[work]:
            if entered < stop[work]:
                node, change = levels[entered] + 1, 1
                entered += 1
            else:
                node, change = levels[left] + 1, -1
                left += 1
            while node < len(tree):
                tree[node] += change
                node += node & -node
        for node in (levels[work], levels[work] + 1):
            while node > 0:
                doubled[work] += tree[node]
                node -= node & -node
    return doubled
