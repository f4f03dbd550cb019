"""Solves C = (1 - alpha)/N + alpha W C (Eq. 2 and 5), with whatever a work cannot pay spread evenly.

For a small alpha, plain iteration settles in a few passes over the edges. Otherwise a Krylov method corrects equal
scores, in far fewer passes as alpha nears 1. At alpha = 1 the system is singular, but every correction lies in the
range of I - W, so the solution found is the one that the averaged step (C + W C) / 2 tends to from equal scores: the
limit as alpha goes to 1.
"""

from typing import NamedTuple

import numpy as np

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.threads import single_threaded_blas
from avantgarde.network.implication import Implications

TOLERANCE = 1e-7
"""The most error left in a score on average, with the average score as 1. The float32 weights are no more exact."""
RESCORING_TOLERANCE = 1e-4
"""Enough for one of many random rescorings, which differ from each other by far more."""
_MOST_ITERATED_ALPHA = 0.3
_VANISHED, _SMALLEST_RESIDUAL = 1e-9, 1e-13
_MOST_RESTARTS = 200


class Parts(NamedTuple):
    """creativity = baseline + originality + influence, with one baseline for all works."""

    creativity: np.ndarray
    originality: np.ndarray
    influence: np.ndarray


def solve(
    implications: Implications, alpha: float, tolerance: float = TOLERANCE, guess: np.ndarray | None = None
) -> Parts:
    """Scores that sum to 1, with their parts. A `guess` at them may save time."""
    if alpha > _MOST_ITERATED_ALPHA:
        return _paid(implications, _corrected(implications, alpha, tolerance), alpha)
    scores = np.full(implications.works, 1 / implications.works) if guess is None else guess
    while True:
        parts = _paid(implications, scores, alpha)
        # Each pass leaves at most alpha times the error before it, which bounds what all further ones would change.
        if alpha * np.abs(parts.creativity - scores).sum() <= tolerance * (1 - alpha):
            return parts
        scores = parts.creativity


def _corrected(implications: Implications, alpha: float, tolerance: float) -> np.ndarray:
    """Scores with a mean of 1."""
    from scipy.sparse.linalg import LinearOperator, gcrotmk

    works = implications.works

    def imbalance(scores: np.ndarray) -> np.ndarray:
        received = alpha * np.add(*implications.pay(scores))
        return np.asarray(scores - scores.mean() - (received - received.mean()))

    equal = np.ones(works)
    residual = max(tolerance * (1 - alpha), _SMALLEST_RESIDUAL) * np.sqrt(works)
    operator = LinearOperator((works, works), imbalance, dtype=np.float64)
    with single_threaded_blas:
        correction, unfinished = gcrotmk(operator, -imbalance(equal), rtol=0, atol=residual, maxiter=_MOST_RESTARTS)
    if unfinished:
        raise AvantgardeError(f"The scores do not settle at alpha = {alpha:g}. Lower alpha, or raise k.")
    # At alpha = 1 many works tend to exactly 0, and the solver's rounding must not rank them.
    scores = equal + correction
    return np.where(scores > _VANISHED, scores, 0)


def _paid(implications: Implications, scores: np.ndarray, alpha: float) -> Parts:
    """The right-hand side of the equation."""
    originality, influence = (alpha * part for part in implications.pay(scores / scores.sum()))
    unpaid = 1 - originality.sum() - influence.sum()
    baseline = unpaid / len(scores) if unpaid > _SMALLEST_RESIDUAL else 0.0
    return Parts(baseline + originality + influence, originality, influence)
