"""Works are compared with those of their own time, because raw scores drift with the date even for shuffled vectors."""

import numpy as np


def contemporary_spans(sorted_years: np.ndarray, years: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of `years`: the works of that year and max(15, N // 50) either side, with the boundary years whole."""
    works = len(sorted_years)
    reach = max(15, works // 50)
    first = np.maximum(np.searchsorted(sorted_years, years, "left") - reach, 0)
    last = np.minimum(np.searchsorted(sorted_years, years, "right") + reach, works) - 1
    return (
        np.searchsorted(sorted_years, sorted_years[first], "left"),
        np.searchsorted(sorted_years, sorted_years[last], "right"),
    )


def newcomer_percentile(value: float, year: float, values: np.ndarray, sorted_years: np.ndarray) -> float:
    """The mid-rank, from 0 to 100, that one more work would have among its contemporaries."""
    (start,), (stop,) = contemporary_spans(sorted_years, np.array([year]))
    others = values[start:stop]
    return float(50 * (np.sum(others < value) + np.sum(others <= value) + 1) / (len(others) + 1))
