"""A run at a glance: the leading works of each period."""

from typing import Any

import numpy as np
import pandas as pd

from avantgarde.analyses.verdicts import AHEAD
from avantgarde.catalog.overview import periods
from avantgarde.draw.reports import WORK_HEADINGS, Listing, Paragraph, Report, work_cells
from avantgarde.measures import HEADLINE
from avantgarde.measures.protocol import Column
from avantgarde.store.folder import RunFolder

SCALES = (
    "Breakthrough, from 0 to 100 among contemporaries, needs both a break with the past and followers. Creativity is "
    "the paper's score, shown with the average work at 1, and then as a percentile among contemporaries."
)
_PERIODS, _WORKS_PER_PERIOD, _LOOKED_AT = 8, 2, 20
_ENOUGH_WORKS = 1000


def leaders_by_period(works: pd.DataFrame, most: int) -> list[tuple[str, pd.Series, pd.DataFrame]]:
    """Each period that has works: its label, their years, and the highest of those that can be judged."""
    return [
        (str(label), some.year, _highest(some[some.headline], most))
        for label, some in works.groupby(periods(works.year, _PERIODS))
    ]


def _highest(works: pd.DataFrame, most: int) -> pd.DataFrame:
    """A maker's works do not compete, so a series would fill the list. Its repeats yield to others who are ahead."""
    top = works.iloc[np.lexsort((-works.creativity.to_numpy(), -works[HEADLINE].to_numpy()))[: _LOOKED_AT * most]]
    is_repeat = (top.artist != "") & (top.groupby("artist").cumcount() >= max(1, most // 3))
    turn = np.where(top[HEADLINE].round() < AHEAD, 2, is_repeat)
    return top.iloc[np.sort(np.argsort(turn, kind="stable")[:most])]


def leading_works(run: RunFolder) -> Report:
    rows = [
        (period, *score_cells(run, work), *work_cells(work))
        for period, _, leaders in leaders_by_period(run.scored_works(), _WORKS_PER_PERIOD)
        for _, work in leaders.iterrows()
    ]
    return [
        Listing("Top works of each period", ["period", *score_headings(run), *WORK_HEADINGS], rows),
        Paragraph(SCALES, "dim"),
    ]


def smallness(run: RunFolder) -> str:
    """A caution for a collection whose ranks will not hold, or ""."""
    return (
        f"Among only {run.corpus_size:,} works, ranks depend much on which works happen to be there. To judge these "
        "against the history of art, gather more with `avantgarde collect`, score those, and score these `--against` "
        "that run."
    ) * (run.corpus_size < _ENOUGH_WORKS)


def score_headings(run: RunFolder) -> list[str]:
    return [f">{column.name.removeprefix('period_')}" for column in _shown(run)]


def score_cells(run: RunFolder, work: Any) -> list[str]:
    formats = {"share": (run.corpus_size, ".2f"), "percentile": (1, ".0f"), "plain": (1, ".3g")}
    return [format(work[column.name] * formats[column.scale][0], formats[column.scale][1]) for column in _shown(run)]


def _shown(run: RunFolder) -> list[Column]:
    """Each measure and its standing, the headline first."""
    return [
        column
        for measure in run.leading_measures
        for column in measure.columns
        if column is measure.columns[0] or column.name == measure.standing
    ]
