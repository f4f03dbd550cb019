"""From vectors and years to every measure, through one search."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.options import public, take
from avantgarde._base.progress import Progress, silent
from avantgarde._base.resources import require_memory
from avantgarde.measures import chosen_measures
from avantgarde.measures.comparison import Comparison
from avantgarde.measures.protocol import Measure
from avantgarde.measures.scores import Scores
from avantgarde.network.centrality import TOLERANCE
from avantgarde.network.corpus import Corpus, build_corpus
from avantgarde.network.groups import NO_GROUP, Teams, makers_of, ranking_groups, teams_of
from avantgarde.network.search.exact import Search, Searcher, find_neighbours
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.settings import Settings


@public(Settings)
def score(
    vectors: ArrayLike,
    years: ArrayLike,
    *,
    artists: Iterable[object] | None = None,
    within: Iterable[object] | None = None,
    measure: str | Iterable[str] | None = None,
    k: int | None = None,
    alpha: float = 0.15,
    beta: float | None = None,
    percentile: float = 50.0,
    sigma: float | None = None,
    balance: Literal["global", "local"] = "global",
    balance_years: float = 25.0,
    window: int | None = None,
    time_sigma: float | None = None,
    exclude_same_artist: bool = False,
    progress: Progress = silent,
) -> Scores:
    """Score works from one vector and one year each, in any order.

    Input that has no meaningful ranking raises `AvantgardeError`.

    Parameters
    ----------
    vectors
        One row of numbers for each work. They are used as given, with Euclidean distance.
    years
        One year for each work. It may have a fraction.
    artists
        For each work a name, a list of names, or None. Breakthrough then ignores a maker's own works.
    within
        For each work a group, such as its genre. Works are then ranked among the contemporaries of their group.
    measure
        Further measures: "forward-backward", "precocity", or a list of them.
    """
    settings, measures = take(Settings, locals()), chosen_measures(measure)
    teams = None if artists is None else teams_of(makers_of(artists, np.size(years)))
    groups = None if within is None else ranking_groups(within, np.size(years))
    corpus = corpus_for(vectors, years, teams, groups, settings)
    works, width = corpus.points.vectors.shape
    job = f"Scoring {works:,} works in memory with k = {settings.k_for(works):,}"
    require_memory(memory_needed(works, width, settings), job)
    return score_corpus(corpus, settings, measures, progress=progress)


def memory_needed(works: int, width: int, settings: Settings) -> int:
    """Bytes: the vectors as given, framed and in 8 bits; and for each edge a position, a cost and a surplus."""
    edge_bytes = 12 + 8 * bool(settings.time_sigma)
    return works * (9 * width + edge_bytes * min(max(settings.k_for(works), reach(settings, works)), works))


def corpus_for(
    vectors: ArrayLike, years: ArrayLike, teams: Teams | None, within: np.ndarray | None, settings: Settings
) -> Corpus:
    if settings.exclude_same_artist and (teams is None or (teams.numbers == NO_GROUP).all()):
        raise AvantgardeError("exclude_same_artist is set, but no work has an artist. Give them (--artist-column).")
    corpus = build_corpus(vectors, years, teams, within)
    return corpus.by_makers() if settings.exclude_same_artist else corpus


def reach(settings: Settings, works: int, measures: Sequence[Measure] = ()) -> int:
    """How many of each work's nearest predecessors these measures read."""
    return max(measure.reach(settings, works) for measure in measures or chosen_measures())


def score_corpus(
    corpus: Corpus,
    settings: Settings,
    measures: Sequence[Measure],
    nearest: Neighbours | None = None,
    progress: Progress = silent,
    searcher: Searcher = find_neighbours,
    tolerance: float = TOLERANCE,
) -> Scores:
    """`nearest` spares the search, where each work's predecessors are known as far as the measures' `reach`."""
    points = corpus.points
    if nearest is None:
        nearest = searcher(Search(points, points, reach(settings, len(points.years), measures)), progress)
    comparison = Comparison(corpus, settings, nearest, progress, searcher, tolerance)
    return Scores({measure.name: measure.compute(comparison) for measure in measures})
