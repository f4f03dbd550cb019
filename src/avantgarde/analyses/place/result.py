"""`place`: new works, seen as the run's own were, each with its date."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.files import users_path
from avantgarde._base.progress import Progress
from avantgarde._base.words import date_label, shortened
from avantgarde.analyses.cards import work_cards
from avantgarde.analyses.place.newcomers import place
from avantgarde.analyses.protocol import Result
from avantgarde.analyses.summary import SCALES, score_cells, score_headings
from avantgarde.catalog.dates.parse import Conventions, parse_date, year_to_score
from avantgarde.catalog.flags import WIDE_DATE, WIDE_YEARS, add_flag
from avantgarde.catalog.formats.file_names import read_names
from avantgarde.catalog.formats.folders import files_under
from avantgarde.draw.drawings import Drawing
from avantgarde.draw.reports import Listing, Paragraph, Report
from avantgarde.draw.sheets import Strip, evidence_sheet
from avantgarde.media import medium_named
from avantgarde.media.protocol import Medium
from avantgarde.media.workspace import open_workspace
from avantgarde.store.folder import REFERENCE_MARKS, RunFolder

NewFiles = str | PathLike[str] | Sequence[str | PathLike[str]]
Dates = float | str | Sequence[float | str] | np.ndarray | None

_DRAWN = 8


@dataclass(frozen=True, eq=False, repr=False)
class Placement(Result):
    """A row for each new work: its date, its scores, its flags and its nearest `predecessors`."""

    def report(self) -> Report:
        def nearest(works: list[dict[str, Any]]) -> str:
            return "; ".join(f"{shortened(work['title'] or work['id'], 30)} ({work['date']})" for work in works[:3])

        rows = [
            (
                work.file,
                date_label(work.earliest, work.latest),
                *score_cells(self.run, work),
                nearest(work.predecessors),
                work["flags"],
            )
            for _, work in self.table.iterrows()
        ]
        headings = ["file", "date", *score_headings(self.run), "resembles most, among earlier works", "flags"]
        return [Listing("Each placed on its own", headings, rows), Paragraph(SCALES, "dim")]

    def draw(self) -> Drawing:
        ids = pd.Index(self.run.all_works.id)
        strips = [
            Strip(
                f"{Path(work.file).name}, {date_label(work.earliest, work.latest)}: "
                f"breakthrough {work.breakthrough:.0f}",
                work_cards(self.run, [ids.get_loc(other["id"]) for other in work.predecessors]),
            )
            for _, work in self.table.head(_DRAWN).iterrows()
        ]
        return evidence_sheet("New works", "The earlier works that each resembles most.", strips)


def place_works(
    run: RunFolder, new: NewFiles | np.ndarray, year: Dates, aspect: str | None, progress: Progress
) -> Placement:
    aspect, medium = run.aspect(aspect), medium_named(run.record["kind"])
    for measure in run.outdated_measures:
        raise AvantgardeError(
            f"{run.path} holds {measure.name} as an earlier version worked it out, and new works cannot be compared "
            "with that. Score again, and then repeat this command."
        )
    given = None if year is None else np.atleast_1d(np.array(year, object)).tolist()
    if isinstance(new, np.ndarray):
        vectors = np.atleast_2d(new)
        names = list(map(str, range(len(vectors))))
        dates = _dates(_one_each(given, names), medium)
    else:
        files = _files(run, medium, new)
        # Before any embedding, so that a mistake costs no waiting.
        _dates(given or _dates_in_names(files), medium)
        with open_workspace(progress) as workspace:
            names, files, vectors = medium.embed_new(
                files, aspect, run.record["models"][aspect], run.fitted(aspect), workspace
            )
        dates = _dates(_one_each(given, names) if given else _dates_in_names(files), medium)
    placed = place(run.mapped_scores(aspect), vectors, dates.year).assign(earliest=dates.earliest, latest=dates.latest)
    add_flag(placed, dates.latest - dates.earliest > WIDE_YEARS, WIDE_DATE)
    placed["flags"] = placed["flags"].astype("str")
    known = run.all_works[["id", "title", "artist", "date", "year", *REFERENCE_MARKS * bool(run.record["reference"])]]
    placed["predecessors"] = pd.Series(
        [
            [known.iloc[row].to_dict() | {"distance": distance} for row, distance in nearest]
            for nearest in placed.predecessors
        ]
    )
    placed.insert(0, "file", names)
    return Placement(run, aspect, placed)


def _one_each(dates: list[Any] | None, names: list[str]) -> list[Any]:
    if dates is None or len(dates) not in (1, len(names)):
        raise AvantgardeError(
            f"There are {len(names):,} works to place and {len(dates or ()):,} dates. Give --year once for all of "
            "them, or once for each."
        )
    return dates * len(names) if len(dates) == 1 else dates


def _dates_in_names(files: Sequence[Path]) -> list[str]:
    rows, _ = read_names([f"{file.absolute().parent.name or '.'}/{file.name}" for file in files])
    for file, row in zip(files, rows, strict=True):
        if not row["date"]:
            raise AvantgardeError(
                f'{file} has no clear year in its name, as "harbour-1905{file.suffix}" has. Give one with --year.'
            )
    return [row["date"] for row in rows]


def _dates(dates: Sequence[Any], medium: Medium) -> pd.DataFrame:
    def read(date: Any) -> tuple[float, float, float]:
        if isinstance(date, int | float | np.number) and np.isfinite(date):
            return float(date), float(date), float(date)
        if (found := parse_date(str(date), Conventions(small_years=True))) is None:
            raise AvantgardeError(f'--year is "{date}", which is not a date. Give one such as 1905 or "c. 1900-10".')
        return found.earliest, found.latest, year_to_score(found, str(date), fine=medium.fine_dates)

    return pd.DataFrame(map(read, dates), columns=["earliest", "latest", "year"], dtype=float)


def _files(run: RunFolder, medium: Medium, new: NewFiles) -> list[Path]:
    suffixes, files = medium.suffixes, []
    for path in map(users_path, [new] if isinstance(new, str | PathLike) else new):
        files += [path / name for name in files_under(path, suffixes)] if path.is_dir() else [path]
    if not files:
        raise AvantgardeError(f"There is nothing to place. Give files ending in {', '.join(suffixes[:4])}.")
    for path in files:
        if not medium.takes(path):
            raise AvantgardeError(
                f"{path} cannot be placed in {run.path}, a run of {medium.name}. Give {suffixes[0]} files."
            )
    return files
