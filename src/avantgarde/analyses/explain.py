"""`explain`: the answer about one work, read from the stored evidence without a search."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.words import file_name
from avantgarde.analyses.cards import work_cards
from avantgarde.analyses.lookup import find_work
from avantgarde.analyses.novelty import line_of_descent, maps, novelties
from avantgarde.analyses.protocol import Result, save_drawing
from avantgarde.analyses.verdicts import verdicts
from avantgarde.catalog.overview import order_is_uncertain
from avantgarde.draw.drawings import write_drawing
from avantgarde.draw.reports import WORK_HEADINGS, Listing, Paragraph, Report, print_report, work_cells
from avantgarde.draw.sheets import Card, Strip, evidence_sheet, with_map
from avantgarde.measures import HEADLINE
from avantgarde.measures.protocol import Account, Contributors, Measure
from avantgarde.network.corpus import Corpus
from avantgarde.store import layout
from avantgarde.store.folder import REFERENCE_MARKS, RunFolder
from avantgarde.store.writing import adding

_IDENTITY = ["id", "title", "artist", "date", "year", "earliest", "latest"]
_PICTURED, _BRIEF_HEADLINE, _BRIEF_OTHERS = 7, 5, 3
_LEAST_SHOWN = 5e-5
_NOTHING_NEW = "  Nothing that can be put into words stands out."
_MAP_CAPTION = ("Where", "The clear parts are more like", "its followers than its", "forerunners.")
_DESCENT = "Line of descent: each step goes to the closest forerunner or follower"


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Result):
    """One work: what was new in it, and the works behind its scores.

    Its table has all the lists, one after another. Each list is also an attribute: `forerunners` and `echoes` for
    breakthrough, and `followers`, `broke_from` and `predecessors` for creativity, which is `baseline` + the amounts of
    `followers` and `broke_from` + `remainder`.
    """

    work: pd.Series
    verdict: str
    accounts: dict[str, Account]
    """By measure, the headline first."""
    lists: dict[str, pd.DataFrame]
    standings: dict[str, dict[str, float]]
    """For each aspect, each measure's standing among contemporaries."""
    novelties: pd.DataFrame
    """Each `term` of `what_was_new`, and how many of the work's closest followers and predecessors have it."""
    descent: pd.DataFrame
    """A chain of closest predecessors and followers through the work, the earliest first."""

    @property
    def what_was_new(self) -> list[str]:
        """The qualities or phrases that it has more than its predecessors and that its followers took up."""
        return self.novelties.term.tolist()

    @cached_property
    def where(self) -> np.ndarray | None:
        """Rows over a picture from top to bottom, higher where it is more like its followers than its predecessors."""
        # A result outlives a new scoring of its run, but the pictures do not.
        return maps(self.run, np.array([self.work.name]), self.aspect)[0] if self.run.is_current else None

    @property
    def baseline(self) -> float:
        """What every work has of creativity."""
        return self.accounts["creativity"].terms["baseline"]

    @property
    def remainders(self) -> dict[str, float]:
        """What the works that are not listed pay, as influence and as originality."""
        lists = self.accounts["creativity"].lists
        return {name: _rest(lists[name], self.lists[name]) for name in ("followers", "broke_from")}

    @property
    def remainder(self) -> float:
        """The sum of `remainders`."""
        return sum(self.remainders.values())

    def keep_picture(self) -> Path:
        """Save the picture in the run's `explanations` folder, and say where."""
        name, sheet = f"{layout.EXPLANATIONS}/{file_name(self.work.id)}-{self.aspect}.png", self.draw()
        with adding(self.run.path, "analysis") as draft:
            write_drawing(sheet, draft.file(name))
        return self.run.path / name

    def __getattr__(self, name: str) -> Any:
        return self.lists[name] if name in vars(self).get("lists", ()) else super().__getattr__(name)

    def to_dict(self) -> dict[str, Any]:
        """What `explain --json` prints."""
        columns = [*_IDENTITY, *(column.name for column in self.run.score_columns), "flags"]
        (work,) = self.work.to_frame().T.infer_objects()[columns].to_dict("records")
        return (
            {str(name): value for name, value in work.items()}
            | {"aspect": self.aspect, "verdict": self.verdict, "standings": self.standings}
            | {"what_was_new": self.what_was_new, "novelties": self.novelties.to_dict("records")}
            | ({} if self.where is None else {"where": self.where.round(4).tolist()})
            | {"descent": self.descent.to_dict("records")}
            | {"baseline": self.baseline, "remainder": self.remainder, "remainders": self.remainders}
            | {name: others.to_dict("records") for name, others in self.lists.items()}
            | {f"{name.replace('-', '_')}_terms": account.terms for name, account in self.accounts.items()}
        )

    def picture(self, path: str | PathLike[str] | None = None) -> Image.Image:
        """The work and its evidence side by side.

        Parameters
        ----------
        path
            A .png or .jpg file to save it in.
        """
        sheet = self.draw()
        if path is not None:
            save_drawing(self.run, sheet, path)
        return sheet

    def draw(self) -> Image.Image:
        strips = [Strip("The work", self._own_cards(), self._summary())]
        for measure in self.run.leading_measures:
            for name, contributors in self._lists_of(measure, brief=True).items():
                shown = self._shown(name, measure, contributors).head(_PICTURED)
                amounts = [
                    " · ".join(filter(None, [_amount(amount), "order uncertain" * uncertain]))
                    for amount, uncertain in zip(shown.amount, shown.uncertain_order, strict=True)
                ]
                strips.append(Strip(contributors.heading, work_cards(self.run, shown.index, amounts)))
            if measure.name == HEADLINE and len(self.descent) > 1:
                strips.append(Strip(_DESCENT, work_cards(self.run, self.descent.index, self._descent_marks())))
        return evidence_sheet(self.work.title or self.work.id, self.verdict, strips)

    def show(self, *, brief: bool = False) -> None:
        """Print it.

        Parameters
        ----------
        brief
            Print only the first few works of the chief lists, as the command does without `--top`.
        """
        print_report(self.report(brief=brief))

    def report(self, *, brief: bool = False) -> Report:
        date, artist, title, _ = work_cells(self.work)
        report: Report = [
            Paragraph(" · ".join(filter(None, [title, artist, date, self.work.id, self.work["flags"]])), "bold"),
            Paragraph(self.verdict),
            Paragraph(),
            *self._summary(),
        ]
        for measure in self.run.leading_measures:
            most = (_BRIEF_HEADLINE if measure.name == HEADLINE else _BRIEF_OTHERS) if brief else None
            report += [Paragraph(), Paragraph(measure.label, "bold"), Paragraph(self.accounts[measure.name].sentence)]
            report += [self._listing(measure, *each, most) for each in self._lists_of(measure, brief=brief).items()]
            if measure.name == HEADLINE and len(self.descent) > 1:
                steps = zip(self.descent.itertuples(), self._descent_marks(), strict=True)
                report.append(Listing(_DESCENT, [*WORK_HEADINGS, ""], [(*work_cells(at), mark) for at, mark in steps]))
        return [*report, Paragraph(), Paragraph("All this measures likeness, not who saw what.", "dim")]

    def _summary(self) -> list[Paragraph]:
        """What was new, if the run has words for it, and how the work stands."""
        standings = [Paragraph(self._standing(aspect)) for aspect in self.standings]
        if self.run.terms is None:
            return standings
        lines = [
            f"  {new.term}: in {new.followers_with} of its {new.followers} closest followers, and "
            f"{new.predecessors_with} of {new.predecessors} forerunners"
            for new in self.novelties.itertuples()
        ]
        return [Paragraph("What was new", "bold"), *map(Paragraph, lines or [_NOTHING_NEW]), Paragraph(), *standings]

    def _own_cards(self) -> list[Card]:
        (card,) = work_cards(self.run, [self.work.name], [self.work["flags"]])
        if not card.jpeg or self.where is None or self.where.max() <= 0:
            return [card]
        return [card, Card(with_map(card.jpeg, self.where), "", _MAP_CAPTION)]

    def _descent_marks(self) -> list[str]:
        return ["this work" * (row == self.work.name) for row in self.descent.index]

    def _lists_of(self, measure: Measure, *, brief: bool) -> dict[str, Contributors]:
        """A list that is no part of the score mostly repeats the headline's."""
        lists = self.accounts[measure.name].lists
        return {name: each for name, each in lists.items() if not brief or each.total is not None}

    def _standing(self, aspect: str) -> str:
        each = ", ".join(f"{name} {value:.0f}" for name, value in self.standings[aspect].items())
        by = f", by {aspect}" * (self.run.record["kind"] == "images")
        return f"From 0 to 100 among its contemporaries{by}: {each}."

    def _shown(self, name: str, measure: Measure, contributors: Contributors) -> pd.DataFrame:
        """On the scale of the screen, and without the parts of a whole that would read 0.0000."""
        others = self.lists[name].assign(amount=self.lists[name].amount * _scale(self.run, measure))
        return others if contributors.total is None else others[others.amount >= _LEAST_SHOWN]

    def _listing(self, measure: Measure, name: str, contributors: Contributors, most: int | None) -> Listing:
        shown = self._shown(name, measure, contributors)[:most]
        rows: list[tuple[str, ...]] = [
            (_amount(other.amount), *work_cells(other), "order uncertain" * other.uncertain_order)
            for _, other in shown.iterrows()
        ]
        rest = _amount(_rest(contributors, self.lists[name].loc[shown.index]) * _scale(self.run, measure))
        if contributors.total is not None and rest:
            rows.append((rest, "", "", "all the others"))
        nothing = "none that counts" if len(contributors.positions) else "none"
        return Listing(contributors.heading, [">amount", *WORK_HEADINGS, ""], rows or [("", "", "", nothing)])


def _scale(run: RunFolder, measure: Measure) -> int:
    return run.corpus_size if measure.columns[0].scale == "share" else 1


def _amount(amount: float) -> str:
    return f"{amount:.4f}" if amount >= _LEAST_SHOWN else ""


def _rest(contributors: Contributors, listed: pd.DataFrame) -> float:
    return max(0.0, float(contributors.amounts.sum(dtype=float)) - float(listed.amount.to_numpy().sum()))


def explain(run: RunFolder, wanted: str, aspect: str | None, top: int | None) -> Explanation:
    if top is not None and top < 1:
        raise AvantgardeError(f"top is {top}, but must be 1 or more.")
    aspect, row = run.aspect(aspect), find_work(run, wanted)
    scores, works = run.mapped_scores(aspect), run.scored_works(aspect)
    position = scores.corpus.position_of(row)
    accounts = {each.name: each.account(scores.measured[each.name], position) for each in run.leading_measures}
    lists = {
        name: _named(run, scores.corpus, row, contributors, _listed(contributors, _scale(run, measure), top))
        for measure in run.leading_measures
        for name, contributors in accounts[measure.name].lists.items()
    }
    ranked = {measure.name: measure.standing for measure in run.measures if measure.standing}
    standings = {
        other: {name: float(run.scored_works(other)[ranked[name]].iloc[row]) for name in accounts if name in ranked}
        for other in dict.fromkeys([aspect, *run.aspects])
    }
    table = pd.concat(lists, names=["list"]).reset_index("list")
    verdict = verdicts(works.iloc[[row]]).iloc[0]
    new = novelties(run, np.array([row]), aspect).drop(columns="row")
    descent = _identities(run, np.array(line_of_descent(run, row, aspect)))
    return Explanation(run, aspect, table, works.iloc[row], verdict, accounts, lists, standings, new, descent)


def _listed(contributors: Contributors, scale: int, top: int | None) -> np.ndarray:
    """Unless all are asked for, the parts of a whole that would read 0.0000 are left to its remainder."""
    least = -np.inf if top is None or contributors.total is None else _LEAST_SHOWN / scale
    return np.flatnonzero(contributors.amounts >= least)[:top]


def _identities(run: RunFolder, rows: np.ndarray) -> pd.DataFrame:
    return run.all_works.loc[rows, [*_IDENTITY, *(REFERENCE_MARKS if run.record["reference"] else [])]]


def _named(run: RunFolder, corpus: Corpus, row: int, contributors: Contributors, listed: np.ndarray) -> pd.DataFrame:
    work, positions = run.works.iloc[row], contributors.positions[listed]
    others = _identities(run, corpus.order[positions])
    return others.assign(
        amount=contributors.amounts[listed].astype(float),
        distance=corpus.distances(corpus.position_of(row), positions),
        uncertain_order=order_is_uncertain((work.earliest, work.latest), (others.earliest, others.latest)),
    )
