"""The network of a collection: each work's nearest predecessors, with the sigma and m that weigh them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from avantgarde.network.balance import EdgeStatistics
from avantgarde.network.corpus import Corpus
from avantgarde.network.implication import Implications, edge_surplus
from avantgarde.network.search import Neighbours, Search, find_neighbours
from avantgarde.network.settings import Settings
from avantgarde.progress import Progress, silent


@dataclass(frozen=True)
class Network:
    """Everything is by position in `corpus`. The settings have k and sigma filled in."""

    corpus: Corpus
    settings: Settings
    neighbours: Neighbours
    sigma_squared: float
    """In the corpus's frame, like the costs."""
    balance: np.ndarray
    """m for the edges into each work."""

    def implications(self) -> Implications:
        surplus = edge_surplus(self.neighbours, self.sigma_squared, self.balance)
        return Implications.of(self.neighbours.position, surplus, self.settings.beta)


def build_network(corpus: Corpus, settings: Settings, progress: Progress = silent) -> Network:
    """Steps 1 to 4 of docs/method.md."""
    points, scale = corpus.points, corpus.frame.scale
    search = Search(points, points, settings.k_for(len(points.years)), window=settings.window)
    if settings.sigma is None or settings.time_sigma is None:
        neighbours = find_neighbours(search, progress)
        edges = EdgeStatistics(neighbours, points.years, settings)
    sigma_squared = edges.median_square_distance() if settings.sigma is None else _square(settings.sigma / scale)
    if settings.time_sigma is not None:
        # exp(-d² / 2 sigma²) exp(-gap² / s²) is the plain weight of the cost d² + 2 sigma² gap² / s².
        search = replace(search, time_weight=2 * sigma_squared / _square(settings.time_sigma))
        neighbours = find_neighbours(search, progress)
        edges = EdgeStatistics(neighbours, points.years, settings)
    resolved = replace(settings, k=search.k, sigma=settings.sigma or math.sqrt(sigma_squared) * scale)
    return Network(corpus, resolved, neighbours, sigma_squared, edges.balance_points(sigma_squared))


def _square(width: float) -> float:
    """Kept off 0 and infinity, so that an absurd width ends in the error that explains it."""
    return min(max(width * width, 1e-36), 1e36)
