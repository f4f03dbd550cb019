"""The main job: sources in, run folder out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.files import users_path
from avantgarde._base.options import as_list, public, take
from avantgarde._base.progress import Progress, silent
from avantgarde._base.workers import Workers, workers_at
from avantgarde.analyses import stored_findings
from avantgarde.analyses.periods.curve import chance_band
from avantgarde.analyses.timeline import run_timeline
from avantgarde.catalog.artists import split_makers
from avantgarde.catalog.catalogue import Catalogue, Places, read_catalogue
from avantgarde.catalog.columns.choice import find_heading
from avantgarde.catalog.groupings import find_grouping
from avantgarde.catalog.options import Reading
from avantgarde.catalog.overview import reason_counts
from avantgarde.draw.drawings import pixels_of, write_drawing
from avantgarde.explorer.publish import write_explorer
from avantgarde.measures import chosen_measures
from avantgarde.measures.options import Ranking
from avantgarde.measures.protocol import Measure
from avantgarde.measures.scoring import corpus_for, score_corpus
from avantgarde.media import medium_for
from avantgarde.media.choices import Precision
from avantgarde.media.options import Embedding, Presentation, Vectors
from avantgarde.media.protocol import Fitted, Gathered, usable
from avantgarde.media.workspace import Workspace, open_workspace
from avantgarde.network.corpus import check_years
from avantgarde.network.groups import Teams, ranking_groups, teams_of
from avantgarde.network.search.exact import Searcher, find_neighbours
from avantgarde.network.search.on_disk import LongSearch
from avantgarde.network.settings import Settings
from avantgarde.run import Run
from avantgarde.store import layout
from avantgarde.store.budget import check_budget, is_long
from avantgarde.store.contents import collection_of, save_aspect, save_record, save_works
from avantgarde.store.reference import Reference
from avantgarde.store.tables import write_csv
from avantgarde.store.writing import Draft, scoring, side_jobs


@public(Embedding, Reading, Ranking, Settings, Presentation)
def score_collection(
    sources: Places,
    output: str | PathLike[str],
    *,
    progress: Progress = silent,
    aspect: str | Sequence[str] | None = None,
    precision: Precision = "fast",
    vectors: "Vectors | None" = None,
    model: str | None = None,
    device: str = "cpu",
    scheduler: str | None = None,
    keep_copies: bool = False,
    keep_going: bool = False,
    id_column: str | None = None,
    date_column: str | None = None,
    image_column: str | None = None,
    text_column: str | None = None,
    artist_column: str | None = None,
    title_column: str | None = None,
    where: str | Sequence[str] | None = None,
    images: str | PathLike[str] | None = None,
    each_canvas: bool = False,
    contact: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    against: str | PathLike[str] | None = None,
    within: str | None = None,
    measure: str | Sequence[str] | None = None,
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
    name: str | None = None,
    show_column: str | Sequence[str] | None = None,
) -> Run:
    """Score a collection into a run folder, as `avantgarde score` does.

    Parameters
    ----------
    sources
        A catalogue file, a folder or a IIIF address, or a list of them to pool.
    output
        The run folder: new, empty, or a run to replace.
    """
    options, output = dict(locals()), users_path(output)
    settings, measures, scratch = take(Settings, options), chosen_measures(measure), layout.scratch_of(output)
    reference = None if against is None else Reference.open(against, output)
    with (
        scoring(output) as draft,
        workers_at(scheduler, scratch) as workers,
        open_workspace(progress, workers) as workspace,
    ):
        works = _gather_works(sources, options, reference, draft, workspace)
        # The tables are in the draft now, and the search can use the memory that Arrow would keep.
        pa.default_memory_pool().release_unused()
        resolved = _score_aspects(draft.folder, works, settings, measures, workers, progress)

        progress("Writing the run", 0, 1)
        record = works.record | {
            "measures": {each.name: each.version for each in measures},
            "settings": next(iter(resolved.values())),
            "requested_settings": asdict(settings),
            "aspects": resolved,
        }
        _write_reports(draft, works, workspace, save_record(draft.folder, record))
        progress("Writing the run", 1, 1)
    return Run(output)


class _Works(NamedTuple):
    """All that is still needed of the works once their tables are saved."""

    vectors: dict[str, np.ndarray]
    fitted: Mapping[str, Fitted]
    years: np.ndarray
    teams: Teams
    groups: np.ndarray | None
    large_pictures: Callable[[np.ndarray], Iterable[bytes]]
    record: dict[str, Any]


def _gather_works(
    sources: Places, options: dict[str, Any], reference: Reference | None, draft: Draft, workspace: Workspace
) -> _Works:
    """Whatever can be refused from the catalogue alone is refused before any work is opened."""
    reading, embedding, presentation = take(Reading, options), take(Embedding, options), take(Presentation, options)
    catalogue = read_catalogue(sources, reading, workspace.progress)
    draft.read_from(file for source in catalogue.sources for file in source.files)
    _check_enough(catalogue.works, reference)
    medium, table = medium_for(catalogue, embedding), catalogue.table
    shown = [find_heading(table, each, "The catalogue", "--show-column") for each in as_list(presentation.show_column)]
    within = find_grouping(asked, table, medium.properties) if (asked := take(Ranking, options).within) else None
    others, fitted = 0, None
    if reference:
        embedding, others = reference.with_its_aspects(embedding, medium), reference.run.corpus_size
        fitted = reference.fitted
    demand = medium.demand(catalogue, embedding)
    check_budget(demand, others, take(Settings, options), draft.folder, layout.scratch_of(draft.run))

    gathered = medium.gather(catalogue, reading, embedding, workspace, fitted)
    draft.read_from(gathered.inputs, gathered.works.image[gathered.works.reason != ""].tolist())
    _check_enough(gathered.works, reference)

    collection = collection_of(gathered, table, reference)
    years, kept, large = collection.cells("year").to_numpy(copy=True), collection.kept, gathered.previews.large
    groups = ranking_groups(collection.groups(within), len(years)) if within else None
    save_works(draft.folder, collection)
    record = _record(catalogue, gathered, presentation.name) | {
        "kind": medium.name,
        "where": as_list(reading.where) or None,
        "keep_copies": embedding.keep_copies,
        "shown_columns": shown,
        "reference": collection.reference_record(),
        "within": within,
    }
    teams = teams_of(split_makers(collection.cells("makers")))
    return _Works(
        collection.vectors(), gathered.fitted, years, teams, groups, lambda rows: large(kept[rows].tolist()), record
    )


def _check_enough(works: pd.DataFrame, reference: Reference | None) -> None:
    years, least = works.year[usable(works)], 1 if reference else 3
    if len(years) < least:
        causes = "; ".join(f"{count:,} {cause}" for cause, count, _ in reason_counts(works)) or "there are no others"
        raise AvantgardeError(
            f"Only {len(years)} of the {len(works):,} rows can be scored, which is too few ({causes}). "
            "`avantgarde inspect` shows how the catalogue is read."
        )
    if not reference:
        check_years(years.to_numpy())


def _score_aspects(
    folder: Path,
    works: _Works,
    settings: Settings,
    measures: Sequence[Measure],
    workers: Workers,
    progress: Progress,
) -> dict[str, Any]:
    """Score and save one aspect at a time, so that only one network is in memory; return their resolved settings."""
    resolved = {}
    for aspect in list(works.vectors):
        # Taken out, so that the vectors as given are freed once they are framed.
        corpus = corpus_for(works.vectors.pop(aspect), works.years, works.teams, works.groups, settings)
        searcher: Searcher = find_neighbours
        if workers.cluster or is_long(len(works.years), corpus.points.vectors.shape[1], settings):
            searcher = on_disk = LongSearch(corpus, workers)
            corpus = on_disk.corpus
        scores = score_corpus(corpus, settings, measures, progress=progress, searcher=searcher)
        save_aspect(folder, aspect, scores, works.fitted.get(aspect, {}), chance_band(scores))
        resolved[aspect] = asdict(scores.settings)
        del scores
    return resolved


def _record(catalogue: Catalogue, gathered: Gathered, name: str | None) -> dict[str, Any]:
    scored = len(usable(gathered.works))
    return {
        "avantgarde": version("avantgarde"),
        "name": name or ", ".join(source.name for source in catalogue.sources),
        "models": gathered.recipes,
        "rows": {"input": len(gathered.works), "scored": scored, "skipped": len(gathered.works) - scored},
        "sources": [{"name": source.name, "columns": asdict(source.columns)} for source in catalogue.sources],
    }


def _write_reports(draft: Draft, works: _Works, workspace: Workspace, fingerprint: str) -> None:
    run, findings = Run(draft.folder), []
    # What later commands found stays true through a scoring that changes nothing.
    if (layout.read_record(draft.run) or {}).get("fingerprint") == fingerprint:
        draft.outdated, findings = ("scoring",), stored_findings(Run(draft.run))
    with side_jobs() as meanwhile:
        meanwhile(draft.flush, f"{layout.STORE}/")
        meanwhile(write_csv, run.to_frame(), draft.file(layout.SCORES))
        meanwhile(write_csv, run.skipped, draft.file(layout.SKIPPED))
        meanwhile(write_drawing, pixels_of(run_timeline(run)), draft.file(layout.TIMELINE))
        write_explorer(run, findings, draft.folder, works.large_pictures, workspace.cache)
