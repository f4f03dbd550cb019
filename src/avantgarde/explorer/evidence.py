"""Every work's chief forerunners and followers at once, by the links of the headline measure."""

from typing import Any

import numpy as np
import pandas as pd

from avantgarde.analyses.kin import Kin, closest_kin
from avantgarde.analyses.novelty import STEPS_OF_DESCENT, steps_of_descent
from avantgarde.catalog.overview import order_is_uncertain, periods
from avantgarde.store.folder import RunFolder

SHOWN = 6
_PERIODS = 10


def chief_evidence(run: RunFolder, aspect: str) -> Kin:
    return closest_kin(run.mapped_scores(aspect), np.arange(run.corpus_size), SHOWN, reach=None)


def cited_rows(run: RunFolder, aspect: str) -> np.ndarray:
    """The user's works, and all others that their pages show; -1 may be among them."""
    own = np.arange(len(run.works))
    cited = [own, *(table[own].ravel() for table in chief_evidence(run, aspect))]
    for steps in steps_of_descent(run, aspect):
        rows = own
        for _ in range(STEPS_OF_DESCENT):
            cited.append(rows := steps[rows[rows >= 0]])
    return np.hstack(cited)


def uncertain_bits(works: pd.DataFrame, others: np.ndarray) -> np.ndarray:
    """For each work, a bit for each of its `others` that may lie on either side of it in time."""
    earliest, latest = works.earliest.to_numpy(), works.latest.to_numpy()
    uncertain = order_is_uncertain((earliest[:, None], latest[:, None]), (earliest[others], latest[others]))
    return np.packbits(uncertain, axis=1, bitorder="little")[:, 0]


def reference_in_evidence(works: pd.DataFrame, evidence: Kin, places: np.ndarray) -> dict[str, Any]:
    """How the reference covers the years, and which of its works the collection's own are likened to."""
    is_theirs = works.in_reference.to_numpy()
    others = np.hstack(evidence)[~is_theirs]
    times = np.bincount(others[others >= 0], minlength=len(works))
    share = (times * is_theirs).sum() / max(1, times.sum())
    cited = np.argsort(-times * is_theirs, kind="stable")[: np.count_nonzero(times * is_theirs)]
    coverage = works.in_reference.groupby(periods(works.year, _PERIODS)).agg(["size", "sum"])
    return {
        "summary": (
            f"The {(~is_theirs).sum():,} works of this collection were judged amid {is_theirs.sum():,} others, which "
            f"are in no list or ranking here. They are {share:.0%} of its chief forerunners and followers, and the "
            "faint dots on the timeline. Where the reference is thin, the ranks rest on little."
        ),
        "coverage": [
            {"period": period, "own": size - theirs, "reference": theirs}
            for period, size, theirs in coverage.itertuples(name=None)
        ],
        "cited": places[cited],
        "times": times[cited],
    }
