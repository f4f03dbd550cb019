"""The method from end to end, and its result."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from avantgarde.network.centrality import solve
from avantgarde.network.contemporaries import period_percentile
from avantgarde.network.corpus import build_corpus
from avantgarde.network.graph import Network, build_network
from avantgarde.network.settings import Settings
from avantgarde.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd

MEASURES = ("creativity", "originality", "influence", "period_percentile")


@dataclass(frozen=True, eq=False)
class Scores:
    """One value for each work, in input order, with the network they came from."""

    years: np.ndarray
    creativity: np.ndarray
    originality: np.ndarray
    influence: np.ndarray
    period_percentile: np.ndarray
    network: Network = field(repr=False)

    @property
    def settings(self) -> Settings:
        """The settings as resolved."""
        return self.network.settings

    @property
    def baseline(self) -> float:
        """What every work has before originality and influence."""
        return float(self.creativity[0] - self.originality[0] - self.influence[0])

    def to_frame(self) -> "pd.DataFrame":
        # Scoring arrays should not have to wait for pandas to load.
        import pandas as pd

        return pd.DataFrame({"year": self.years} | {measure: getattr(self, measure) for measure in MEASURES})


def score(vectors: ArrayLike, years: ArrayLike, *, progress: Progress = silent, **settings: Any) -> Scores:
    """Score works by Elgammal and Saleh's method, from one vector and one year each, in any order.

    The keywords are the fields of `Settings`: k, alpha, beta, percentile, sigma, balance, balance_years, window
    and time_sigma. Input that has no meaningful ranking raises `AvantgardeError`.
    """
    chosen = Settings(**settings)
    return score_network(build_network(build_corpus(vectors, years), chosen, progress))


def score_network(network: Network) -> Scores:
    """Steps 5 to 8 of docs/method.md."""
    corpus = network.corpus
    # Only row order could decide which of two twins takes a k-th place, so they share what they earn.
    twins = corpus.twin_labels()
    creativity, originality, influence = (
        (np.bincount(twins, part) / np.bincount(twins))[twins]
        for part in solve(network.implications(), network.settings.alpha)
    )
    standing = period_percentile(creativity, corpus.points.years)
    years, creativity, originality, influence, standing = map(
        corpus.in_input_order, (corpus.points.years, creativity, originality, influence, standing)
    )
    return Scores(years, creativity, originality, influence, standing, network)
