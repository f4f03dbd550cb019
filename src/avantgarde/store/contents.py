"""The works that a scoring compares, and what it leaves of them for later commands to read."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avantgarde.catalog.catalogue import LEFT_OUT
from avantgarde.catalog.flags import THIN_REFERENCE, add_flag
from avantgarde.catalog.formats.tables import as_text
from avantgarde.catalog.groupings import property_groups
from avantgarde.measures.scores import Scores
from avantgarde.media.protocol import Fitted, Gathered, usable
from avantgarde.media.terms import Terms
from avantgarde.store import layout
from avantgarde.store.arrays import parts_of, save_parts, save_thumbnails
from avantgarde.store.reference import Reference
from avantgarde.store.tables import with_own_columns

_KEPT_READING = ["id", "title", "artist", "makers", "date", "earliest", "latest", "year", "flags"]


@dataclass(frozen=True, eq=False)
class Collection:
    """The works that are compared, row for row in all that it gives."""

    gathered: Gathered
    table: pd.DataFrame
    """The user's own columns, for every input row."""

    @cached_property
    def kept(self) -> pd.Index:
        """The input rows that are scored."""
        return usable(self.gathered.works)

    def cells(self, name: str) -> pd.Series:
        """One part of our reading, such as the year."""
        return self.gathered.works[name].loc[self.kept]

    def vectors(self) -> dict[str, np.ndarray]:
        return self.gathered.vectors

    def groups(self, heading: str) -> list[str]:
        """By one of the user's columns, or else by a property."""
        return self._column(heading) if heading in self.table else property_groups(self.properties[heading]).tolist()

    def _column(self, heading: str) -> list[str]:
        return as_text(self.table[heading].loc[self.kept]).tolist()

    @cached_property
    def properties(self) -> pd.DataFrame:
        return self.gathered.properties.reset_index(drop=True)

    def terms(self) -> Terms | None:
        return self.gathered.terms(()) if self.gathered.terms else None

    def thumbnails(self) -> Iterable[bytes]:
        return map(self.gathered.previews.thumbnail, self.kept)

    def tables(self) -> dict[str, pd.DataFrame]:
        works, skipped = self.gathered.works, self.gathered.works.drop(self.kept)
        return {
            "works": works.loc[self.kept, _KEPT_READING].assign(excerpt=self.gathered.previews.excerpts),
            "columns": self.table.loc[self.kept],
            "properties": self.properties,
            "skipped": with_own_columns(skipped[["id", "reason"]], self.table.drop(self.kept)),
            # Rows that the user filtered out may be the very ones that are not for the public.
            "public_skipped": skipped.loc[skipped.id_is_public & (skipped.reason != LEFT_OUT), ["id"]],
        }

    def reference_record(self) -> dict[str, Any] | None:
        return None


@dataclass(frozen=True, eq=False)
class JoinedCollection(Collection):
    """The user's works, and after them a reference's."""

    reference: Reference

    def cells(self, name: str) -> pd.Series:
        both: pd.Series = pd.concat([super().cells(name), self.reference.run.all_works[name].iloc[self.reference.rows]])
        return both

    def vectors(self) -> dict[str, np.ndarray]:
        return {
            aspect: np.concatenate([own, self.reference.vectors(aspect)], dtype=np.float32)
            for aspect, own in super().vectors().items()
        }

    def _column(self, heading: str) -> list[str]:
        return super()._column(heading) + self.reference.groups(heading)

    @cached_property
    def properties(self) -> pd.DataFrame:
        theirs = self.reference.run.properties
        parts = [self.gathered.properties, *([theirs.iloc[self.reference.rows]] if theirs.size else [])]
        return pd.concat(parts, ignore_index=True)

    def terms(self) -> Terms | None:
        find, theirs = self.gathered.terms, self.reference.run.terms
        # Beside a reference that has no terms, every term would seem new.
        return find(theirs.vocabulary.name).followed_by(theirs.take(self.reference.rows)) if find and theirs else None

    def thumbnails(self) -> Iterable[bytes]:
        return chain(super().thumbnails(), map(self.reference.run.thumbnails, self.reference.rows))

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = super().tables()
        add_flag(tables["works"], self.reference.is_thin_at(tables["works"].year), THIN_REFERENCE)
        return tables | {"reference": self.reference.works(self.gathered.works.id)}

    def reference_record(self) -> dict[str, Any] | None:
        return self.reference.record()


def collection_of(gathered: Gathered, table: pd.DataFrame, reference: Reference | None) -> Collection:
    if reference is None:
        return Collection(gathered, table)
    return JoinedCollection(gathered, table, reference.without_copies_of(gathered))


def save_aspect(run: Path, aspect: str, scores: Scores, fitted: Fitted, chance: Mapping[str, Any]) -> None:
    save_parts(run / layout.STORE / aspect, parts_of(scores) | {"fitted": fitted, "chance": chance})


def save_works(run: Path, collection: Collection) -> None:
    (run / layout.STORE).mkdir(exist_ok=True)
    tables = collection.tables()
    if (terms := collection.terms()) is not None:
        tables |= {"vocabulary": terms.vocabulary, "terms": terms.cells()}
    for name, held in tables.items():
        held.to_parquet(run / layout.STORE / f"{name}.parquet", index=False)
    save_thumbnails(run / layout.STORE, collection.thumbnails())


def save_record(run: Path, record: Mapping[str, Any]) -> str:
    """Written last, with a fingerprint that changes with anything that an analysis reads."""
    store, digest = run / layout.STORE, hashlib.sha256(json.dumps(record["requested_settings"]).encode())
    for path in sorted([*store.glob("*.parquet"), *store.glob("*/*.values.*.npy")]):
        digest.update(path.relative_to(store).as_posix().encode() + path.read_bytes())
    fingerprint = digest.hexdigest()[:32]
    whole = {"format": layout.FORMAT, "format_version": layout.FORMAT_VERSION, **record, "fingerprint": fingerprint}
    (run / layout.RECORD).write_text(json.dumps(whole, indent=2, ensure_ascii=False) + "\n", "utf-8")
    return fingerprint
