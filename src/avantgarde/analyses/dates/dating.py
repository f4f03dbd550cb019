"""Estimates when each work was made from everything but its own date, and asks how well that date fits.

Three witnesses each give a density over the years: the dates of the work's look-alikes, its likeness to the average
look of each period, and the dates of its artist's other works. Their product is f. If a date is right it is a draw from
f; if it is wrong it is such a draw moved by an error of any size. Bayes' rule gives the suspicion.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.options import public
from avantgarde._base.progress import Progress, silent
from avantgarde._base.threads import blocks, threaded_map
from avantgarde.analyses.dates.witnesses import Calendar, artist_witness, look_alike_witness, period_witness
from avantgarde.network.corpus import Corpus, build_corpus
from avantgarde.network.groups import NO_GROUP, credits_of, makers_of
from avantgarde.network.search.exact import Search, find_neighbours
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.reverse import nearest_of_any_date

ERROR_RATE = 0.01
"""The share of dates taken to be wrong before the evidence is seen."""
LOOK_ALIKES, SHOWN_LOOK_ALIKES = 60, 10
# Errors are mostly slips of some decades, with a heavy tail, and otherwise could be any year at all.
_SLIP_BANDWIDTHS, _ANY_YEAR_SHARE = 8, 0.6
_BLOCK_ROWS = 256


@dataclass(frozen=True)
class Dating:
    """In input order."""

    verdicts: pd.DataFrame
    look_alikes: np.ndarray
    """The rows of each work's closest works of any date."""
    objections: np.ndarray
    """For each work, how strongly its look-alikes, its period's look and its artist speak for another date."""


@public()
def check_dates(
    vectors: ArrayLike,
    years: ArrayLike,
    artists: Iterable[object] | None = None,
    *,
    earliest: ArrayLike | None = None,
    latest: ArrayLike | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Find the dates that are likeliest to be wrong.

    Gives, for each work in input order, `suspicion`, the chance from 0 to 1 that its date is wrong, and the
    `suggested_year` if so, with an 80% range.

    Parameters
    ----------
    vectors
        One row of numbers for each work.
    years
        One year for each work.
    artists
        For each work a name, a list of names, or None. The first maker's other works are evidence of its date.
    earliest
        The first year of each work's stated range. A wide range excuses more.
    latest
        The last year of that range.
    """
    corpus = build_corpus(vectors, years)
    works = len(corpus.order)
    makers = np.full(works, NO_GROUP) if artists is None else credits_of(makers_of(artists, works)).first_of(works)
    return date_corpus(corpus, makers, earliest, latest, progress).verdicts


def date_corpus(
    corpus: Corpus,
    makers: np.ndarray,
    earliest: ArrayLike | None,
    latest: ArrayLike | None,
    progress: Progress,
    predecessors: Neighbours | None = None,
) -> Dating:
    """`predecessors` spare most of the search. They were found under no groups and no temporal prior."""
    order, years = corpus.order, corpus.points.years
    first, last = (years if ends is None else _range_ends(ends, order) for ends in (earliest, latest))
    points, k = corpus.points._replace(groups=np.full(len(years), NO_GROUP, np.int32)), min(LOOK_ALIKES, len(years) - 1)
    if predecessors is not None and predecessors.cost.shape[1] >= k:
        alike = nearest_of_any_date(points, predecessors, k, progress)
    else:
        alike = find_neighbours(Search(apart := points.each_apart(), apart, k, "any"), progress)
    calendar = Calendar.of(years, first, last, alike)
    groups = makers[order]
    witnesses = look_alike_witness(calendar, alike), period_witness(calendar, points), artist_witness(calendar, groups)
    any_year = calendar.step / max(np.ptp(years), calendar.step)
    errors = (1 - _ANY_YEAR_SHARE) * calendar.kernel(
        _SLIP_BANDWIDTHS * calendar.bandwidth, 1
    ) + _ANY_YEAR_SHARE * any_year

    def judge(rows: slice) -> np.ndarray:
        heard = [witness(rows) for witness in witnesses]
        belief = reduce(np.multiply, heard)
        belief /= belief.sum(axis=1, keepdims=True)
        stated = calendar.stated(rows)
        if_right = (belief * stated).sum(axis=1) / np.maximum(stated.sum(axis=1), (last - first)[rows] / calendar.step)
        if_wrong = belief * errors[calendar.cells[rows]]
        odds = ERROR_RATE / (1 - ERROR_RATE) * if_wrong.sum(axis=1) / np.maximum(if_right, 1e-300)
        cumulative = if_wrong.cumsum(axis=1) / if_wrong.sum(axis=1, keepdims=True)
        cells = [np.argmax(cumulative >= share, axis=1) for share in (0.5, 0.1, 0.9)]
        suggested, each = [calendar.years[cell] for cell in cells], np.arange(len(odds))
        # With evidence on both sides, the median can fall on the stated date itself.
        instead = np.where(stated[each, cells[0]], np.argmax(if_wrong * ~stated, axis=1), cells[0])
        objections = [
            np.log(said[each, instead] + 1e-300) - np.log((said * stated).sum(axis=1) / stated.sum(axis=1) + 1e-300)
            for said in heard
        ]
        return np.column_stack([odds / (1 + odds), *np.round(suggested, 0 if calendar.step >= 0.5 else 2), *objections])

    found = corpus.in_input_order(np.concatenate(list(threaded_map(judge, blocks(len(years), _BLOCK_ROWS)))))
    columns = ["suspicion", "suggested_year", "suggested_earliest", "suggested_latest"]
    look_alikes = corpus.in_input_order(order[alike.position[:, :SHOWN_LOOK_ALIKES]])
    return Dating(pd.DataFrame(found[:, : len(columns)], columns=columns), look_alikes, found[:, len(columns) :])


def _range_ends(ends: ArrayLike, order: np.ndarray) -> np.ndarray:
    years = np.asarray(ends, float)
    if years.shape != order.shape or not np.isfinite(years).all():
        raise AvantgardeError(
            f"earliest and latest must each hold one finite year for each of the {len(order):,} works."
        )
    return np.asarray(years[order])
