"""`check-dates`: the verdicts in words, with their evidence."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from avantgarde._base.progress import Progress
from avantgarde._base.words import date_label, year_label
from avantgarde.analyses.cards import work_cards
from avantgarde.analyses.protocol import Finding
from avantgarde.catalog.artists import split_makers
from avantgarde.draw.drawings import Drawing
from avantgarde.draw.reports import Paragraph, Report, work_cells
from avantgarde.draw.sheets import Strip, evidence_sheet
from avantgarde.network.groups import credits_of
from avantgarde.store.folder import RunFolder

WORTH_A_LOOK, CONFIDENT = 0.05, 0.5
"""The suspicions from which a date is listed, and is more likely wrong than right."""
_WITNESSES = {"look-alikes": "a look-alike", "period": "a look-alike", "artist": "by the same maker"}
"""In the order of `Dating.objections`, with what a work is that is shown for each."""
_ADVICE = "A true forerunner, a revival or a late work looks misdated too: check the record before changing it."
_LOOK_ALIKES, _LISTED, _DRAWN = 5, 15, 8


@dataclass(frozen=True, eq=False, repr=False)
class DateCheck(Finding):
    """Every work, most suspect first, indexed by its row in the run."""

    look_alike_rows: np.ndarray
    """Row for row with the table: the works that are shown as evidence, and -1 where there are fewer."""

    stem, view = "date-suspects", "suspects"
    keeps_figure = confidential = True

    @property
    def suspects(self) -> pd.DataFrame:
        """The rows that are worth a look."""
        return self.table[self.table.suspicion >= WORTH_A_LOOK]

    def stored_tables(self) -> dict[str, pd.DataFrame]:
        return {self.stem: self.table.assign(look_alike_rows=pd.Series(list(self.look_alike_rows), self.table.index))}

    @classmethod
    def restore(cls, run: RunFolder, stem: str) -> Self:
        table = run.analysis(stem)
        rows = np.concatenate(table.pop("look_alike_rows").tolist()).reshape(len(table), -1)
        return cls(run, table.attrs["aspect"], table, rows[:, :_LOOK_ALIKES])

    @property
    def _confident(self) -> int:
        return int((self.table.suspicion >= CONFIDENT).sum())

    @property
    def _counts(self) -> str:
        wrong, doubtful = self._confident, len(self.suspects) - self._confident
        return (
            f"Of {len(self):,} dates, {wrong:,} look{'s' * (wrong == 1)} more likely wrong than right, and "
            f"{doubtful:,} more {'is' if doubtful == 1 else 'are'} worth a look."
        )

    def report(self) -> Report:
        report: Report = [Paragraph(self._counts, "bold")]
        for _, verdict in self.suspects.head(_LISTED).join(self.run.works.date).iterrows():
            date, artist, title, work_id = work_cells(verdict)
            report += [
                Paragraph(),
                Paragraph(f"{verdict.suspicion:.2f}  " + " · ".join(filter(None, [title, artist, work_id])), "bold"),
                Paragraph(f"      Dated {date}; suggested {_suggestion(verdict)}. {verdict.reason}"),
            ]
        return [*report, Paragraph(), Paragraph(_ADVICE, "dim")]

    def draw(self) -> Drawing:
        strips = [
            Strip(
                verdict.reason,
                work_cards(
                    self.run,
                    [row, *alike[alike >= 0]],
                    [f"{_suggestion(verdict).partition(' (')[0]}? suspicion {verdict.suspicion:.2f}"],
                ),
            )
            for (row, verdict), alike in zip(self.suspects.head(_DRAWN).iterrows(), self.look_alike_rows, strict=False)
        ]
        subtitle = "Each suspect, then the works that speak for another date." if strips else "No date is suspect."
        return evidence_sheet("Dates to check", subtitle, strips)

    def page_data(self, places: np.ndarray) -> dict[str, Any]:
        rows = [
            {
                "work": int(places[verdict.Index]),
                "heading": f"Perhaps {_suggestion(verdict)}",
                # Never rounded up to a half or to certainty.
                "suspicion": f"{min(verdict.suspicion, 0.99 if verdict.suspicion >= CONFIDENT else 0.49):.0%}",
                "reason": verdict.reason,
                "witnesses": places[shown[shown >= 0]].tolist(),
                "witnessLabel": _WITNESSES[getattr(verdict, "witness", "look-alikes")],
            }
            for verdict, shown in zip(list[Any](self.suspects.itertuples()), self.look_alike_rows, strict=False)
        ]
        return {"summary": f"{self._counts} {_ADVICE}", "confident": self._confident, "rows": rows}


def check_run_dates(run: RunFolder, aspect: str | None, progress: Progress) -> DateCheck:
    from avantgarde.analyses.dates.dating import date_corpus

    works = run.all_works
    makers = credits_of(split_makers(works.makers)).first_of(len(works))
    scores = run.mapped_scores(aspect)
    is_plain = not (scores.settings.window or scores.settings.time_sigma or scores.settings.exclude_same_artist)
    known = scores.network.neighbours if is_plain else None
    dating = date_corpus(scores.corpus, makers, works.earliest, works.latest, progress, known)
    table = run.works[["id", "title", "artist", "year", "earliest", "latest"]].join(dating.verdicts)
    ids = works.id.to_numpy()[dating.look_alikes[: len(table), :_LOOK_ALIKES]]
    table = table.assign(reason="The date fits the evidence.", look_alikes=pd.Series(map(" | ".join, ids)), witness="")
    years, oeuvres = works.year.to_numpy(), pd.Series(makers).groupby(makers).indices
    shown, suspects = dating.look_alikes[:, :_LOOK_ALIKES].copy(), table[table.suspicion >= WORTH_A_LOOK]
    witnesses, reasons = [list(_WITNESSES)[loudest] for loudest in dating.objections[suspects.index].argmax(axis=1)], []
    for work, witness in zip(list[Any](suspects.itertuples()), witnesses, strict=True):
        row = work.Index
        others = dating.look_alikes[row]
        if witness == "artist":
            oeuvre = np.setdiff1d(oeuvres[makers[row]], [row])
            others = oeuvre[np.argsort(np.abs(years[oeuvre] - work.suggested_year), kind="stable")]
        agreeing = _speak_against(work, years[others])
        reasons.append(_reason(work, witness, years[others], int(agreeing.sum())))
        shown[row] = np.append(others[np.argsort(~agreeing, kind="stable")], [-1] * _LOOK_ALIKES)[: shown.shape[1]]
    table.loc[suspects.index, "reason"], table.loc[suspects.index, "witness"] = reasons, witnesses
    table = table.sort_values("suspicion", ascending=False, kind="stable")
    return DateCheck(run, run.aspect(aspect), table, shown[table.index])


def _direction(work: Any) -> int:
    """1 if the suggested year is later than the date, -1 if earlier, and 0 if the evidence lies on both sides."""
    return int(work.suggested_year > np.ceil(work.latest)) - int(work.suggested_year < np.floor(work.earliest))


def _suggestion(work: Any) -> str:
    span = date_label(work.suggested_earliest, work.suggested_latest)
    is_range = work.suggested_earliest < work.suggested_latest
    return f"{year_label(work.suggested_year)} ({span})" if _direction(work) and is_range else span


def _speak_against(work: Any, years: np.ndarray) -> np.ndarray:
    later, earlier = years > work.latest, years < work.earliest
    against: np.ndarray = {1: later, -1: earlier, 0: later | earlier}[_direction(work)]
    return against


def _reason(work: Any, witness: str, years: np.ndarray, agreeing: int) -> str:
    """`years` are those of the works that the witness heard."""
    verdict, side = {
        1: ("May be dated too early.", "later"),
        -1: ("May be dated too late.", "earlier"),
        0: ("May be misdated, though the evidence points both ways.", "earlier or later"),
    }[_direction(work)]
    if witness == "period":
        return f"{verdict} What decides is its look as a whole, which is more typical of {side} years than of its own."
    span = date_label(*np.floor([years.min(), years.max()]))
    if witness == "artist" and len(years) == 1:
        return f"{verdict} What decides is the maker's one other work, of about {span}."
    if witness == "artist":
        others = f"{len(years):,} other works, of about {span}"
        return f"{verdict} What decides is the maker's {others}: {agreeing:,} are {side}."
    against = years[_speak_against(work, years)]
    if len(against) == 0:
        return f"{verdict} What decides is the dates of its many look-alikes, though not those of the very closest."
    return (
        f"{verdict} What decides is its look-alikes: {agreeing} of the {len(years)} closest are {side}, from about "
        f"{date_label(*np.floor([against.min(), against.max()]))}."
    )
