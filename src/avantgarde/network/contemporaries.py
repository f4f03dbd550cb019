"""Works are compared with those of their own time, because raw scores drift with the date even for shuffled vectors."""

from collections.abc import Callable

import numpy as np

Spans = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


def contemporary_reach(works: int) -> int:
    return max(15, works // 50)


def contemporary_spans(sorted_years: np.ndarray, years: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of `years`: the works of that year and `contemporary_reach` either side, with boundary years whole."""
    works = len(sorted_years)
    reach = contemporary_reach(works)
    first = np.maximum(np.searchsorted(sorted_years, years, "left") - reach, 0)
    last = np.minimum(np.searchsorted(sorted_years, years, "right") + reach, works) - 1
    return (
        np.searchsorted(sorted_years, sorted_years[first], "left"),
        np.searchsorted(sorted_years, sorted_years[last], "right"),
    )


def newcomer_percentile(
    value: float, year: float, values: np.ndarray, sorted_years: np.ndarray, spans: Spans = contemporary_spans
) -> float:
    """The mid-rank, from 0 to 100, that one more work would have among its contemporaries."""
    # Its own date counts towards the reach, and lies within the span.
    (start,), (stop,) = spans(np.insert(sorted_years, sorted_years.searchsorted(year), year), np.array([year]))
    others = values[start : stop - 1]
    return float(50 * (np.sum(others < value) + np.sum(others <= value) + 1) / (len(others) + 1))


def date_shares(sorted_years: np.ndarray, years: np.ndarray) -> np.ndarray:
    """How far through the collection each year lies, from 0 to 1. Time is measured so for art and for text alike."""
    before, up_to = sorted_years.searchsorted(years, "left"), sorted_years.searchsorted(years, "right")
    shares: np.ndarray = (before + up_to) / (2 * len(sorted_years))
    return shares
