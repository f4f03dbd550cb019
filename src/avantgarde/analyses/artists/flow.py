"""Who is followed by whom: the influence that one group's works pay to another's."""

from itertools import pairwise

import numpy as np
import pandas as pd
from numba import njit

from avantgarde._base.threads import threaded_map
from avantgarde.analyses.largest import keep_if_large
from avantgarde.catalog.artists import split_makers
from avantgarde.measures.creativity import payment_rates
from avantgarde.measures.scores import Scores
from avantgarde.network.groups import Credits, credits_of
from avantgarde.network.search.shortlist import kept_apart
from avantgarde.store.folder import MAKERS, RunFolder

LEADERS_PER_FOLLOWER = 10
_BLOCK_WORKS = 2048

_Lists = tuple[np.ndarray, np.ndarray]
"""List n is items[starts[n] : starts[n + 1]], as (starts, items)."""


def run_flow(run: RunFolder, by: str, aspect: str | None) -> pd.DataFrame:
    """A reference's makers count too, where they lead or follow one of the user's."""
    scores, (heading, groups) = run.mapped_scores(aspect), run.groups(by)
    if heading != MAKERS or not run.record["reference"]:
        return group_flow(scores, credits_of(groups))
    flow, own = group_flow(scores, credits_of(split_makers(run.all_works.makers))), credits_of(groups).names
    return flow[flow.leader.isin(own) | flow.follower.isin(own)].reset_index(drop=True)


def group_flow(scores: Scores, credits: Credits) -> pd.DataFrame:
    """Each group's leaders, largest amounts first. A work's makers share what it pays and is paid, and what passes
    between works that have a maker in common does not count.

    `share` is of all that the follower pays to others. `lift` divides that by the leader's share of everyone's
    payments, so it is high for a particular likeness and not for a large output.
    """
    network, names = scores.network, pd.array(credits.names, "str")
    positions = np.argsort(network.corpus.order)[credits.rows].astype(np.int32)
    makers = _lists(positions, credits.numbers, len(network.corpus.order))
    starts, works = _lists(credits.numbers, positions, len(names))
    paying = payment_rates(scores.measured["creativity"])[0]

    def flows(followers: tuple[int, int]) -> tuple[np.ndarray, ...]:
        bounds = starts[followers[0] : followers[1] + 1]
        rows = works[bounds[0] : bounds[-1]]
        oeuvres = bounds - bounds[0], rows
        return _sum_flows(network.neighbours.position, network.surplus(rows), paying, makers, oeuvres, len(names))

    # Whole oeuvres, of about a block of works in all.
    ends = np.union1d(starts.searchsorted(np.arange(0, len(works), _BLOCK_WORKS)), [0, len(names)])
    parts, received = [], np.zeros(len(names))
    for *part, given in threaded_map(flows, list(pairwise(ends.tolist())) or [(0, 0)]):
        parts.append(part)
        received += given
    leaders, amounts, paid = map(np.concatenate, zip(*parts, strict=True))
    follower, place = np.nonzero(amounts)
    leader, amount = leaders[follower, place], amounts[follower, place]
    share = amount / paid[follower]
    flow = pd.DataFrame(
        {
            "leader": names[leader],
            "follower": names[follower],
            "amount": amount,
            "share": share,
            "lift": share * received.sum() / received[leader],
        }
    )
    return flow.sort_values("amount", ascending=False, kind="stable", ignore_index=True)


def _lists(owners: np.ndarray, items: np.ndarray, count: int) -> _Lists:
    order = np.lexsort((items, owners))
    return np.searchsorted(owners[order], np.arange(count + 1)).astype(np.int32), items[order]


@njit(nogil=True, cache=True)
def _sum_flows(
    earlier: np.ndarray, surplus: np.ndarray, paying: np.ndarray, makers: _Lists, oeuvres: _Lists, names: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """One follower at a time, since a table of all pairs of groups could be as large as the network. `surplus` has a
    row for each work of the `oeuvres`."""
    (starts, groups), count = makers, len(oeuvres[0]) - 1
    leaders, amounts = np.zeros((count, LEADERS_PER_FOLLOWER), np.int32), np.zeros((count, LEADERS_PER_FOLLOWER))
    paid, received, owed, touched = np.zeros(count), np.zeros(names), np.zeros(names), np.empty(names, np.int32)
    for follower in range(count):
        seen = 0
        for work in range(oeuvres[0][follower], oeuvres[0][follower + 1]):
            row = oeuvres[1][work]
            rate = paying[row] / (starts[row + 1] - starts[row])
            for column in range(surplus.shape[1]):
                other, amount = earlier[row, column], surplus[work, column] * rate
                if amount <= 0 or kept_apart(row, other, starts, groups):
                    continue
                for credit in range(starts[other], starts[other + 1]):
                    if owed[groups[credit]] == 0:
                        touched[seen] = groups[credit]
                        seen += 1
                    owed[groups[credit]] += amount / (starts[other + 1] - starts[other])
        for leader in touched[:seen]:
            paid[follower] += owed[leader]
            received[leader] += owed[leader]
            keep_if_large(leaders, amounts, follower, leader, owed[leader])
            owed[leader] = 0
    return leaders, amounts, paid, received
