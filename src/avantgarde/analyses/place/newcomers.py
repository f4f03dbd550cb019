"""Scores new works against a finished collection, each as though it alone were added."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.threads import blocks, threaded_map
from avantgarde.measures.protocol import Newcomer, Placed
from avantgarde.measures.scores import Scores
from avantgarde.measures.scoring import reach, score_corpus
from avantgarde.network.corpus import Points, build_corpus, checked_arrays
from avantgarde.network.groups import NO_GROUP, Teams
from avantgarde.network.search.exact import Search, find_neighbours
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.update import joined

RERUN_BELOW = 1200
"""In a collection smaller than this one work moves the others' ranks by points, and a rerun is quick."""
_CELLS_PER_TASK = 1 << 20


def place(scores: Scores, vectors: ArrayLike, years: ArrayLike, *, nearest: int = 5) -> pd.DataFrame:
    """A row for each new work: its measures, its `flags`, and its nearest `predecessors` as (row, distance)."""
    vectors, years = checked_arrays(vectors, years)
    corpus = scores.corpus
    points, works = corpus.points, len(corpus.order)
    if vectors.shape[1] != points.vectors.shape[1]:
        raise AvantgardeError(
            f"The new vectors have {vectors.shape[1]} numbers each and the run's have {points.vectors.shape[1]}. "
            "Make them with the same model."
        )
    new = corpus.frame.points(vectors, years, np.arange(len(years)))
    width = max(nearest, reach(scores.requested_settings, works + 1, scores.measures))

    # The run's own table will not do: k may grow with the collection, and a temporal prior may have chosen it.
    known = find_neighbours(Search(points, points, width)) if works < RERUN_BELOW else None

    def place_some(rows: slice) -> list[dict[str, object]]:
        some = new.take(rows)
        earlier, later = (
            find_neighbours(Search(some, points, width)),
            find_neighbours(Search(some, points, works, "later")),
        )
        newcomers = (Newcomer(some.take(slice(n, n + 1)), earlier.row(n), later.row(n)) for n in range(len(some.years)))
        return [_row(scores, newcomer, known, nearest) for newcomer in newcomers]

    tasks = blocks(len(years), max(1, min(16, _CELLS_PER_TASK // works)))
    rows = [row for some in threaded_map(place_some, tasks) for row in some]
    return pd.DataFrame(rows, columns=["year", *(column.name for column in scores.columns), "flags", "predecessors"])


def _row(scores: Scores, newcomer: Newcomer, known: Neighbours | None, nearest: int) -> dict[str, object]:
    corpus, closest = scores.corpus, newcomer.earlier.take(slice(nearest))
    values, cautions = _held_still(scores, newcomer) if known is None else _scored_again(scores, newcomer.point, known)
    distances = np.sqrt(closest.cost) * corpus.frame.scale
    predecessors = list(zip(corpus.order[closest.position].tolist(), distances.tolist(), strict=True))
    return {"year": newcomer.year, **values, "flags": "; ".join(cautions), "predecessors": predecessors}


def _held_still(scores: Scores, newcomer: Newcomer) -> Placed:
    each = [measure.place(scores.measured[measure.name], newcomer) for measure in scores.measures]
    values = {name: value for placed in each for name, value in placed.values.items()}
    return Placed(values, tuple(caution for placed in each for caution in placed.cautions))


def _scored_again(scores: Scores, newcomer: Points, known: Neighbours) -> Placed:
    """A full rerun, but for the search: `known` has the nearest predecessors of all other works."""
    held, settings = scores.corpus, scores.requested_settings
    corpus = build_corpus(
        np.concatenate([held.points.vectors, newcomer.vectors]),
        np.concatenate([held.points.years, newcomer.years]),
        Teams(np.append(held.teams, np.int32(NO_GROUP)), held.points.member_starts, held.points.members),
        np.append(held.within, np.int32(NO_GROUP)),
    )
    known = Neighbours(known.position, known.cost / np.float32(corpus.frame.scale**2))
    # Those vectors were framed once already, and distances are wanted in the units of the user's.
    corpus = replace(corpus, frame=replace(corpus.frame, scale=corpus.frame.scale * held.frame.scale))
    corpus = corpus.by_makers() if settings.exclude_same_artist else corpus
    nearest = joined(corpus, known, reach(settings, len(corpus.order), scores.measures))
    again = score_corpus(corpus, settings, scores.measures, nearest)
    values = {column.name: float(again[column.name][-1]) for column in again.columns}
    return Placed(values, tuple(caution for caution, holds in again.cautions.items() if holds[-1]))
