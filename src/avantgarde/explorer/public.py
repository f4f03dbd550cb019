"""All of a run that may be published. The page is written from this alone, and `shards` then cleans its addresses."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.web.secrets import without_secrets
from avantgarde._base.words import listing, shortened
from avantgarde.analyses.protocol import Finding
from avantgarde.catalog.descriptive import PublicColumns, public_ids
from avantgarde.catalog.overview import causes_of
from avantgarde.explorer.evidence import cited_rows
from avantgarde.explorer.wording import capitalised
from avantgarde.media.choices import THUMBNAIL_SIDE
from avantgarde.store.folder import MAKERS, RunFolder

_OF_A_WORK = ["id", "title", "makers", "date", "year", "excerpt", "credit", "link"]
_MOST_SKIPPED_IDS, _TITLE_FROM_EXCERPT, _CREDITS = 5000, 80, 5
_REPEATS = r"^copy: the same (?P<thing>\w+) as (?P<original>(?s:.*))"
# What publishers leave in abstracts. The last may have been cut short with the excerpt.
_TYPESETTING = re.compile(
    r"</?(?:jats:|mml:)?(?:sup|sub|inf|i|b|u|em|strong|italic|bold|sc|p|br|span)\b[^<>]*>|[<&]\S*(?=…$)"
)


@dataclass(frozen=True, eq=False)
class Publication:
    run: RunFolder
    all_findings: Sequence[Finding]
    """The latest first."""
    more_columns: Sequence[str] = ()
    confidential: bool = True
    """Whether it has such findings. The run's own page has, since that folder holds all the user's columns too."""
    is_packed: bool = False
    """Whether it is to leave the run."""

    @cached_property
    def works(self) -> pd.DataFrame:
        """Row for row with `all_works`. Every one has a title."""
        works, own = self.run.all_works[_OF_A_WORK].rename(columns={"credit": "rights"}), self.run.works.index
        works["id"] = pd.concat([public_ids(self.run.works.id), works.id[len(own) :]])
        works.loc[own, "rights"], works.loc[own, "link"] = self.columns.rights, self.columns.link
        if (works.excerpt != "").any():
            works["title"], works["excerpt"] = _without_typesetting(works.title), _without_typesetting(works.excerpt)
        works["title"] = works.title.where(works.title != "", works.excerpt.str[:_TITLE_FROM_EXCERPT])
        return works.assign(title=works.title.where(works.title != "", works.id))

    @cached_property
    def columns(self) -> PublicColumns:
        return self.run.public_columns(self.more_columns)

    @cached_property
    def groups(self) -> dict[str, pd.Series]:
        """What the user's works can be found by, with the makers first."""
        makers = {MAKERS: self.run.works.makers} if (self.run.works.makers != "").any() else {}
        return makers | {heading: cells for heading, cells in self.columns.descriptive.items() if heading not in makers}

    @cached_property
    def pictured(self) -> np.ndarray:
        """Whether it has each work's thumbnail. Of a reference's, only those leave that are evidence for the user's."""
        run, has_one = self.run, self.run.thumbnails.held
        if not (self.is_packed and run.record["reference"] and has_one.any()):
            return has_one
        is_cited = np.zeros(len(has_one) + 1, bool)
        for aspect in run.aspects:
            is_cited[cited_rows(run, aspect)] = True
        return np.asarray(has_one & is_cited[:-1])

    @cached_property
    def findings(self) -> list[Finding]:
        """Of each kind, the plain one first."""
        shown = filter(lambda finding: not self._what_would_show(finding), self.all_findings)
        return sorted(shown, key=lambda finding: finding.file_stem != finding.stem)

    def _what_would_show(self, finding: Finding) -> str:
        """The option without which a finding is left out, or "". Scores by a column would give away its values."""
        is_public = finding.grouped_by in {None, "period", *self.groups}
        if not (is_public or not (self.is_packed or finding.names_values)):
            return f'--show-column "{finding.grouped_by}"'
        return "--show-suspects" * (finding.confidential and not self.confidential)

    def skipped(self, places: np.ndarray) -> list[dict[str, Any]]:
        """Causes alone, since the full reasons quote cells and file names. A record that repeats a scored work has
        that work's place on the page."""
        rows, repeats = self.run.skipped, self.run.skipped.reason.str.extract(_REPEATS)
        causes = ("the same " + repeats.thing + " as another work, which was scored").fillna(causes_of(rows.reason))
        originals = pd.Index(self.run.works.id).get_indexer(pd.Index(repeats.original.fillna("")))
        records = pd.DataFrame({"id": rows.id, "same_as": places[originals]})
        # A filter may have left the original out since.
        causes = causes.mask(
            repeats.thing.notna() & (originals < 0), "the same " + repeats.thing + " as another record"
        )
        groups, public = [], set(self.run.public_skipped_ids)
        for cause, some in records.groupby(causes):
            named = some[some.id.isin(public)].head(_MOST_SKIPPED_IDS)
            same_as = {"sameAs": named.same_as.tolist()} if (some.same_as >= 0).all() else {}
            groups.append({"cause": capitalised(str(cause)), "count": len(some), "ids": named.id.tolist()} | same_as)
        return groups

    def contents(self, enlarged: int, picture_size: int) -> list[str]:
        """What it holds, and what it does not, in sentences. `enlarged` works have pictures of `picture_size`."""
        run, columns = self.run, self.columns
        parts = {
            "id, title, maker, date, scores and flags": True,
            "the start of each text": (self.works.excerpt != "").any(),
            "a few words on what it has, and what was new in it": run.terms is not None,
            "rights and credit lines": (columns.rights != "").any(),
            "links, without any tokens": (columns.link != "").any(),
        }
        lines = [f"For each of {len(run.works):,} works: {'; '.join(name for name in parts if parts[name])}."]
        if reference := run.record["reference"]:
            lines.append(f'The same for {reference["works"]:,} works of the reference "{reference["name"]}".')
        lines += self._whose_pictures(enlarged, picture_size)
        if columns.descriptive:
            lines.append(f"Your columns {listing(columns.descriptive, 100)}.")
        if skipped := self.skipped(np.arange(run.corpus_size + 1)):
            count, named = sum(row["count"] for row in skipped), sum(len(row["ids"]) for row in skipped)
            lines.append(f"Why {count:,} rows were skipped, with the ids of {named:,} of them.")
        if self.findings:
            lines.append(f"The results in {', '.join(f'{finding.file_stem}.csv' for finding in self.findings)}.")
        return lines + [
            f"Not the results in {finding.file_stem}.csv, unless you add {option}."
            for finding in self.all_findings
            if (option := self._what_would_show(finding))
        ]

    def _whose_pictures(self, enlarged: int, picture_size: int) -> list[str]:
        lines, credits = [], self.works.rights[self.pictured]
        for theirs, some in credits.groupby(self.run.all_works.in_reference):
            whose = "the reference's works" if theirs else "your works"
            larger = f"; for {enlarged:,} of them, {picture_size}" * bool(enlarged and not theirs)
            named, unnamed = some[some != ""].map(without_secrets).value_counts().index, int((some == "").sum())
            lines.append(
                f"Pictures of {len(some):,} of {whose}, at most {THUMBNAIL_SIDE} pixels on a side{larger}."
                + f" Their credit lines: {listing((shortened(line, 80) for line in named), _CREDITS)}."
                * bool(len(named))
                + f" {unnamed:,} have no credit line, so check that you may publish them." * bool(unnamed)
            )
        return lines


def _without_typesetting(texts: pd.Series) -> pd.Series:
    marked = texts[texts.str.contains("[<&]")]
    return texts.mask(
        texts.index.isin(marked.index), marked.map(lambda text: _TYPESETTING.sub("", html.unescape(text)))
    )
