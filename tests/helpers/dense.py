"""The method written out plainly: N x N matrices in float64, and Eq. 3 solved directly."""

import math

import numpy as np


def dense_scores(
    vectors, years, *, k=None, alpha=0.15, beta=None, percentile=50, sigma=None, balance="global", balance_years=25,
    window=None, time_sigma=None, groups=None,
):  # fmt: skip
    vectors, years = np.asarray(vectors, float), np.asarray(years, float)
    n = len(years)
    k = k or min(500, math.ceil(round(0.3 * n, 9)))
    square = ((vectors[:, None] - vectors[None]) ** 2).sum(axis=2)

    def edges_by(cost):
        edges = []
        for j in range(n):
            before = np.flatnonzero(years < years[j])
            if window and len(before) > window:
                before = before[years[before] >= np.sort(years[before])[-window]]
            if groups is not None and groups[j]:
                before = before[np.asarray(groups)[before] != groups[j]]
            edges += [(i, j) for i in before[np.argsort(cost[before, j])[:k]]]
        return tuple(np.array(edges).T)

    earlier, later = edges_by(square)
    lengths = square[earlier, later]
    exponent = square / (2 * (sigma**2 if sigma else np.median(lengths[lengths > 0])))
    if time_sigma:
        exponent = exponent + (years[:, None] - years[None]) ** 2 / time_sigma**2
        earlier, later = edges_by(exponent)
    weight = np.exp(-exponent[earlier, later])

    reach = balance_years if balance == "local" else np.inf
    by_work = {j: np.percentile(weight[abs(years[later] - years[j]) <= reach], percentile) for j in set(later)}
    m = np.array([by_work[j] for j in later])
    surplus = np.where(abs(weight - m) <= 1e-5 * m, 0, weight - m)
    influence, originality = np.zeros((n, n)), np.zeros((n, n))
    influence[earlier, later], originality[later, earlier] = surplus.clip(min=0), (-surplus).clip(min=0)

    def shares(part, whole):
        owed = whole.sum(axis=0)
        return part / np.where(owed > 0, owed, 1)

    if beta is None:
        originality, influence = (shares(part, originality + influence) for part in (originality, influence))
    else:
        originality, influence = beta * shares(originality, originality), (1 - beta) * shares(influence, influence)
    flow = originality + influence
    if alpha < 1:
        scores = np.linalg.solve(np.eye(n) - alpha * flow, np.full(n, (1 - alpha) / n))
    else:
        step = (np.eye(n) + flow + (1 - flow.sum(axis=0)) / n) / 2
        for _ in range(40):
            step = step @ step
            step /= step.sum(axis=0)
        scores = step.sum(axis=1)
    scores /= scores.sum()
    return scores, alpha * originality @ scores, alpha * influence @ scores
