"""Reads a run folder, each part when it is first needed."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from avantgarde.errors import AvantgardeError
from avantgarde.network.scores import MEASURES, Scores
from avantgarde.report.tables import with_own_columns
from avantgarde.run import layout
from avantgarde.run.replace import locked, was_interrupted
from avantgarde.run.store import Thumbnails, load_scores
from avantgarde.words import listing

_NOT_FOR_HEADLINES = "wide date"


class RunFolder:
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        if was_interrupted(self.path.resolve()):
            with locked(self.path.resolve()):
                pass
        record = layout.read_record(self.path)
        if record is None:
            raise AvantgardeError(f"{path} is not a run folder. Make one with `avantgarde score SOURCE -o {path}`.")
        if record["format_version"] > layout.FORMAT_VERSION:
            raise AvantgardeError(f"{path} was written by avantgarde {record['avantgarde']}. Upgrade to open it.")
        self.record: dict[str, Any] = record
        self._store = self.path / layout.STORE
        self._scores: dict[str, Scores] = {}

    @property
    def aspects(self) -> list[str]:
        return list(self.record["aspects"])

    def aspect(self, name: str | None) -> str:
        """The aspect asked for, or the run's first."""
        if name is not None and name not in self.aspects:
            raise AvantgardeError(
                f'{self.path} has no aspect "{name}", only {listing(self.aspects)}. Score again with --aspect {name}.'
            )
        return name or self.aspects[0]

    def scores(self, aspect: str | None = None) -> Scores:
        """One aspect's scores and network, row for row with `works`."""
        name = self.aspect(aspect)
        if name not in self._scores:
            self._scores[name] = load_scores(self._store / name, self.record["aspects"][name])
        return self._scores[name]

    @cached_property
    def works(self) -> pd.DataFrame:
        """Our reading of each scored work: id, title, artist, earliest, latest, year, flags."""
        return pd.read_parquet(self._store / "works.parquet")

    @cached_property
    def columns(self) -> pd.DataFrame:
        """The user's own columns, row for row with `works`."""
        return pd.read_parquet(self._store / "columns.parquet")

    @cached_property
    def skipped(self) -> pd.DataFrame:
        """Every input row that was not scored, with its reason."""
        return pd.read_parquet(self._store / "skipped.parquet")

    @cached_property
    def thumbnails(self) -> Thumbnails:
        return Thumbnails(self._store)

    def scored_works(self, aspect: str | None = None) -> pd.DataFrame:
        """`works` with one aspect's measures, and `headline`: whether a work may be singled out."""
        scores = self.scores(aspect)
        works = self.works.assign(**{measure: getattr(scores, measure) for measure in MEASURES})
        return works.assign(headline=~works["flags"].str.contains(_NOT_FOR_HEADLINES))

    def to_frame(self) -> pd.DataFrame:
        """The table in scores.csv."""
        works = self.scored_works()
        ours = works[["id", "year", *MEASURES, "flags", "earliest", "latest"]].assign(
            **{
                f"{measure}_{aspect}": getattr(self.scores(aspect), measure)
                for aspect in self.aspects[1:]
                for measure in MEASURES
            }
        )
        return with_own_columns(ours, self.columns)
