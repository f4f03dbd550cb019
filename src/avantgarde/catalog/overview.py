"""A catalogue at a glance: its periods, its pile-ups and its reasons for skipping."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from avantgarde._base.words import date_label

_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000, 50_000, 100_000)
_PILE_UP_FEWEST, _PILE_UP_FACTOR, _PILE_UP_SHARE = 10, 5, 0.01


class PileUp(NamedTuple):
    year: int
    works: int
    usual: float


def periods(years: pd.Series, most: int) -> pd.Series:
    """Each year's period, as ordered labels. Periods are round and of one length, except at the two ends."""
    start, end = np.floor(years.quantile([0.02, 0.98]))
    step = next((step for step in _STEPS if end // step - start // step < most), _STEPS[-1])
    bounds = np.arange(start // step, end // step + 2) * step
    bounds[0], bounds[-1] = np.floor(years.min()), np.floor(years.max()) + 1
    labels = [date_label(first, after - 1) for first, after in pairwise(bounds)]
    return pd.Series(pd.cut(years, list(map(float, bounds)), right=False, labels=labels))


def order_is_uncertain(one: tuple[Any, Any], other: tuple[Any, Any]) -> Any:
    """Of two dates, each as its earliest and latest years, or arrays of them. Two texts of one year are in order if
    their days are known; two ranges that touch are not."""
    return ((one[1] > one[0]) | (other[1] > other[0])) & (one[0] <= other[1]) & (other[0] <= one[1])


def pile_ups(years: pd.Series) -> list[PileUp]:
    """Years with far more works than the ten around them: often a default, or a century given as one year."""
    counts = np.floor(years).astype(int).value_counts()
    found, first, last = [], years.min(), years.max()
    for year, works in counts[counts >= max(_PILE_UP_FEWEST, _PILE_UP_SHARE * len(years))].items():
        around = [near for near in range(year - 5, year + 6) if near != year and first <= near <= last]
        usual = float(counts.reindex(around, fill_value=0).mean()) if around else 0.0
        if works >= _PILE_UP_FACTOR * max(usual, 1):
            found.append(PileUp(year, works, usual))
    return found


def causes_of(reasons: pd.Series) -> pd.Series:
    """Each reason without its particulars."""
    return reasons.str.replace(r'(?s)(?:: | \(| ").*', "", regex=True)


def flag_counts(works: pd.DataFrame) -> list[tuple[str, int]]:
    """The commonest first."""
    counts = works["flags"][works["flags"] != ""].str.split("; ").explode().value_counts()
    return list(zip(counts.index.tolist(), counts.tolist(), strict=True))


def reason_counts(rows: pd.DataFrame) -> list[tuple[str, int, str]]:
    """Each cause of skipping, commonest first, with its number of rows and one of them as an example."""
    skipped = rows[rows.reason != ""]
    causes = causes_of(skipped.reason)
    first, counts = skipped.groupby(causes).first(), causes.value_counts()
    return [
        (cause, int(counts[cause]), first.id[cause] + first.reason[cause].removeprefix(cause)) for cause in counts.index
    ]
