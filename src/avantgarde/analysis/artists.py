"""Scores for makers, or any other groups of works, and who is followed by whom."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from avantgarde.errors import AvantgardeError
from avantgarde.names import is_nobody, listed_names, name_key
from avantgarde.network.corpus import NO_GROUP
from avantgarde.network.groups import group_numbers
from avantgarde.network.scores import Scores
from avantgarde.parallel import blocks, threaded_map

# However much groups differ, one work is never most of the evidence; however little, many works still count.
_LEAST_PRIOR_WORKS, _MOST_PRIOR_WORKS = 3, 30
_DEVIATIONS_FOR_95 = 1.96
LEADERS_PER_FOLLOWER = 10
_BLOCK_ROWS = 4096


def group_scores(standing: np.ndarray, labels: Sequence[str]) -> pd.DataFrame:
    """Each group's mean `standing`, drawn towards the mean of all by as much as its few works leave in doubt.

    A standing is a percentile among contemporaries, so the period is already out of it, and no one work can be
    worth more than 100. This is the normal random-effects model, with its two variances estimated by moments.
    """
    credits = pd.DataFrame({"name": listed_names(labels), "standing": standing}).explode("name")
    keys = {name: name_key(name) for name in credits.name.unique() if not is_nobody(name)}
    credits = credits.assign(key=credits.name.map(keys), row=credits.index).dropna(subset="key")
    credits = credits.drop_duplicates(["row", "key"]).reset_index(drop=True)
    if credits.empty:
        raise AvantgardeError("No work has a known value in that column. Choose another with --by.")
    groups = credits.groupby("key")
    count, mean = groups.size(), groups.standing.mean()
    overall, spread = credits.standing.mean(), float(np.var(standing))
    deviations = credits.standing - groups.standing.transform("mean")
    # One work's worth of the total variance keeps this sane when nearly every group has a single work.
    within = ((deviations**2).sum() + spread) / (len(credits) - len(count) + 1)
    between = max(spread - within, 1e-9)
    prior = np.clip(within / between, _LEAST_PRIOR_WORKS, _MOST_PRIOR_WORKS)
    score = (count * mean + prior * overall) / (count + prior)
    margin = _DEVIATIONS_FOR_95 * np.sqrt(
        max(within, prior * between if prior == _LEAST_PRIOR_WORKS else 0) / (count + prior)
    )
    table = pd.DataFrame(
        {
            "name": groups.name.first(),
            "score": score,
            "low": (score - margin).clip(lower=0),
            "high": (score + margin).clip(upper=100),
            "works": count,
            "mean": mean,
            "best_row": credits.row[groups.standing.idxmax()].to_numpy(),
            "rows": groups.row.agg(list),
        }
    )
    return table.sort_values("score", ascending=False, kind="stable").reset_index(drop=True)


def group_flow(scores: Scores, labels: Sequence[str]) -> pd.DataFrame:
    """The influence that each group's works pay to those of its leading other groups.

    `share` is of all that the follower pays to others. `lift` divides that by the leader's share of everyone's
    payments, so it is high for a particular likeness and not for a large output.
    """
    from scipy import sparse

    network, order = scores.network, scores.network.corpus.order
    numbers = group_numbers(labels, len(labels))
    names = (
        pd.Series([first for first, *_ in listed_names(labels)])
        .groupby(numbers)
        .first()
        .drop(NO_GROUP, errors="ignore")
    )
    group, count = numbers[order], len(names)
    paying, _ = scores.payment_rates()

    def sums(rows: slice) -> sparse.csr_array:
        surplus, leader, follower = network.surplus(rows), group[network.neighbours.position[rows]], group[rows, None]
        row, column = np.nonzero((surplus > 0) & (leader != follower) & (leader != NO_GROUP) & (follower != NO_GROUP))
        amounts = surplus[row, column] * paying[rows][row]
        return sparse.csr_array((amounts, (follower[row, 0], leader[row, column])), (count, count))

    totals = sum(threaded_map(sums, blocks(len(order), _BLOCK_ROWS)), sparse.csr_array((count, count))).tocoo()
    flow = pd.DataFrame({"leader": totals.col, "follower": totals.row, "amount": totals.data}).query("amount > 0")
    flow["share"] = flow.amount / flow.groupby("follower").amount.transform("sum")
    flow["lift"] = flow.share / flow.groupby("leader").amount.transform("sum") * flow.amount.sum()
    flow = flow.sort_values("amount", ascending=False, kind="stable").groupby("follower").head(LEADERS_PER_FOLLOWER)
    return flow.assign(leader=flow.leader.map(names), follower=flow.follower.map(names)).reset_index(drop=True)
