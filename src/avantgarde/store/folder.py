"""Reads a run folder, each part when it is first needed. No file stays open."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.files import users_path
from avantgarde._base.names import value_lists
from avantgarde._base.words import fold, listing
from avantgarde.catalog.artists import split_makers
from avantgarde.catalog.columns.choice import find_heading
from avantgarde.catalog.descriptive import PublicColumns, public_columns
from avantgarde.catalog.flags import WIDE_DATE, add_flag
from avantgarde.catalog.formats.tables import as_text
from avantgarde.measures import HEADLINE, measure_named
from avantgarde.measures.protocol import Column, Measure
from avantgarde.measures.scores import Scores
from avantgarde.media.terms import Terms
from avantgarde.network.settings import Settings
from avantgarde.store import layout
from avantgarde.store.arrays import Thumbnails, load_parts, scores_of
from avantgarde.store.ledger import read_ledger
from avantgarde.store.migrations import upgraded_parts, upgraded_record, upgraded_works
from avantgarde.store.tables import with_own_columns
from avantgarde.store.writing import settle

MAKERS = "artist"
REFERENCE_MARKS = ["in_reference", "credit", "link"]


class RunFolder:
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = users_path(path)
        record = self._read_record()
        if record is None:
            raise AvantgardeError(f"{path} is not a run folder. Make one with `avantgarde score SOURCE -o {path}`.")
        with self._reading(layout.RECORD):
            if record["format_version"] > layout.FORMAT_VERSION:
                raise AvantgardeError(f"{path} was written by avantgarde {record['avantgarde']}. Upgrade to open it.")
            self.record: dict[str, Any] = upgraded_record(record)
        self._scored: dict[str, pd.DataFrame] = {}

    def _read_record(self) -> dict[str, Any] | None:
        settle(self.path)
        return layout.read_record(self.path)

    @property
    def is_current(self) -> bool:
        return bool((self._read_record() or {}).get("fingerprint") == self.record["fingerprint"])

    @property
    def _store(self) -> Path:
        # Parts are read late, and must not come from another scoring than the one that was opened.
        if not self.is_current:
            raise AvantgardeError(f"{self.path} has been scored again or moved since it was opened. Open it anew.")
        return self.path / layout.STORE

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        try:
            yield
        except (AvantgardeError, PermissionError):
            raise
        except (TypeError, KeyError, ValueError, EOFError, OSError) as error:
            raise AvantgardeError(
                f"{self.path / part} is incomplete or damaged. Copy the whole run again, or score again."
            ) from error

    def _table(self, name: str) -> pd.DataFrame:
        with self._reading(f"{layout.STORE}/{name}.parquet"):
            return pd.read_parquet(self._store / f"{name}.parquet")

    @property
    def aspects(self) -> list[str]:
        """The ways in which the works were seen. The first is the default."""
        return list(self.record["aspects"])

    def aspect(self, name: str | None) -> str:
        if name is not None and name not in self.aspects:
            raise AvantgardeError(
                f'{self.path} has no aspect "{name}", only {listing(self.aspects)}. Score again with --aspect {name}.'
            )
        return name or self.aspects[0]

    @property
    def measures(self) -> list[Measure]:
        return list(map(measure_named, self.record["measures"]))

    @property
    def leading_measures(self) -> list[Measure]:
        # In the order in which they are shown.
        return sorted(self.measures, key=lambda measure: measure.name != HEADLINE)

    @property
    def outdated_measures(self) -> list[Measure]:
        # Those whose stored values an earlier formula made. They can be read and explained, but not added to.
        return [measure for measure in self.measures if measure.version != self.record["measures"][measure.name]]

    @property
    def score_columns(self) -> list[Column]:
        return [column for measure in self.measures for column in measure.columns]

    def scores(self, aspect: str | None = None) -> Scores:
        """One aspect's scores and network, row for row with `works`.

        Parameters
        ----------
        aspect
            One of the run's aspects. Default: its first.
        """
        return replace(self._load(aspect, mapped=False), rows=slice(len(self.works)))

    def mapped_scores(self, aspect: str | None = None) -> Scores:
        # Row for row with `all_works`, and for the length of one call: see `load_parts`.
        return self._load(aspect, mapped=True)

    def _load(self, aspect: str | None, *, mapped: bool) -> Scores:
        name, store = self.aspect(aspect), self._store
        with self._reading(f"{layout.STORE}/{name}"):
            for listed in self._listed:
                if listed.startswith(f"{layout.STORE}/{name}/"):
                    (self.path / listed).stat()
            parts = upgraded_parts(load_parts(store / name, mapped=mapped), self.record["aspects"][name])
            return scores_of(parts, self.record["measures"], Settings(**self.record["requested_settings"]))

    @cached_property
    def _listed(self) -> list[str]:
        """So that a file which a copy left behind is missed at once, and not in the middle of an analysis."""
        return list(read_ledger(self.path) or ())

    def fitted(self, aspect: str) -> dict[str, Any]:
        return self.stored_part(aspect, "fitted")

    def stored_part(self, aspect: str, name: str) -> dict[str, Any]:
        # Empty if the run has none of that name.
        with self._reading(f"{layout.STORE}/{aspect}"):
            return load_parts(self._store / aspect, only=name).get(name, {})

    @cached_property
    def works(self) -> pd.DataFrame:
        """Our reading of each scored work: id, title, artist, makers, date, earliest, latest, year, flags, excerpt."""
        return upgraded_works(self._table("works"))

    @cached_property
    def all_works(self) -> pd.DataFrame:
        """`works`, and after them any reference's: `in_reference` marks those, which have a `credit` and a `link`."""
        own = self.works.assign(credit="", link="", in_reference=False)
        if not self.record["reference"]:
            return own
        return pd.concat([own, self._table("reference").assign(in_reference=True)], ignore_index=True)

    @property
    def corpus_size(self) -> int:
        # The works that were compared, the reference's included. Creativity's average is 1 over this.
        return int(self.record["rows"]["scored"] + (self.record["reference"] or {"works": 0})["works"])

    def public_columns(self, more: Sequence[str] = ()) -> PublicColumns:
        asked = [find_heading(self.columns, name, str(self.path), "--show-column") for name in more]
        images = [source["columns"]["image"] for source in self.record["sources"]]
        return public_columns(self.columns, [*self.record["shown_columns"], *asked], images)

    @cached_property
    def columns(self) -> pd.DataFrame:
        """Your own columns, row for row with `works`."""
        return self._table("columns")

    @cached_property
    def skipped(self) -> pd.DataFrame:
        """Every input row that was not scored, with its reason."""
        return self._table("skipped")

    @property
    def public_skipped_ids(self) -> list[str]:
        return self._table("public_skipped").id.tolist() if self.record["format_version"] > 1 else []

    @property
    def properties(self) -> pd.DataFrame:
        # Row for row with `all_works`.
        return self._table("properties") if self.record["format_version"] > 1 else self.all_works[[]]

    @cached_property
    def terms(self) -> Terms | None:
        # The qualities or phrases of `all_works`. A file that the ledger lists and a copy left behind is missed.
        if not (self._store / "terms.parquet").exists() and f"{layout.STORE}/terms.parquet" not in self._listed:
            return None
        return Terms.from_cells(self._table("vocabulary"), self._table("terms"), self.corpus_size)

    @property
    def thumbnails(self) -> Thumbnails:
        with self._reading(f"{layout.STORE}/thumbnail_offsets.npy"):
            return Thumbnails(self._store)

    def scored_works(self, aspect: str | None = None) -> pd.DataFrame:
        # `works` with one aspect's measures, and `headline`: whether a work may be singled out.
        return self.all_scored_works(aspect).iloc[: len(self.works)]

    def all_scored_works(self, aspect: str | None = None) -> pd.DataFrame:
        if (name := self.aspect(aspect)) not in self._scored:
            scores = self.mapped_scores(name)
            works = self.all_works.assign(**{column.name: scores[column.name] for column in scores.columns})
            works["headline"] = ~works["flags"].str.contains(WIDE_DATE)
            for caution, rows in scores.cautions.items():
                add_flag(works, rows, caution)
                works["headline"] &= ~rows
            self._scored[name] = works
        return self._scored[name].copy(deep=False)

    @cached_property
    def makers(self) -> list[list[str]]:
        return split_makers(self.works.makers)

    def groups(self, column: str) -> tuple[str, list[list[str]]]:
        # A column's true heading, and each work's values in it. The makers are as we read them.
        heading = None if fold(column) == MAKERS else find_heading(self.columns, column, str(self.path), "--by")
        of_makers = heading is None or all(heading == source["columns"]["artist"] for source in self.record["sources"])
        if of_makers and any(self.makers):
            return MAKERS, self.makers
        heading = heading or find_heading(self.columns, column, str(self.path), "--by")
        return heading, value_lists(as_text(self.columns[heading]).tolist())

    def analysis(self, name: str) -> pd.DataFrame:
        return self._table(f"analyses/{name}")

    def analysis_names(self, start: str) -> list[str]:
        # The latest first.
        paths = (self._store / "analyses").glob(f"{start}*.parquet")
        return [path.stem for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns)]

    def to_frame(self, aspect: str | None = None) -> pd.DataFrame:
        """The table in scores.csv.

        Parameters
        ----------
        aspect
            The aspect whose scores have the plain headings. The others' end in their names.
        """
        names = [column.name for column in self.score_columns]
        ours = self.scored_works(aspect)[["id", "year", *names, "flags", "earliest", "latest"]]
        others = {other: self.scored_works(other) for other in self.aspects if other != self.aspect(aspect)}
        more = {f"{name}_{other}": works[name] for other, works in others.items() for name in names}
        return with_own_columns(ours.assign(**more), self.columns)
