"""`artists`: every group's standing and career, and the flow between groups."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from avantgarde._base.words import date_label, file_name, shortened
from avantgarde.analyses.artists.careers import career_curves, distinctive_qualities
from avantgarde.analyses.artists.standing import group_scores
from avantgarde.analyses.artists.weights import judged_weights, series_weights
from avantgarde.analyses.protocol import Finding
from avantgarde.draw.drawings import Drawing
from avantgarde.draw.reports import Listing, Report
from avantgarde.measures import measure_named
from avantgarde.network.groups import credits_of
from avantgarde.store.folder import MAKERS, RunFolder

_FLOW, _CAREERS = "artist-flow", "artist-careers"
_LISTED, _LISTED_FLOWS, _COMPANY = 15, 8, 3
_CAREER_STEP = ("year", "standing", "works")
_TELLING_LIFT = 1.5


@dataclass(frozen=True, eq=False, repr=False)
class GroupScores(Finding):
    """A row for each maker or other group, highest first."""

    flow: pd.DataFrame
    """Who is followed by whom."""
    careers: pd.DataFrame
    """Each group's standing, year by year."""

    stem, view = "artists", "artists"
    keeps_figure = True

    @property
    def file_stem(self) -> str:
        return self.stem + self._ending

    @property
    def _ending(self) -> str:
        return "" if self.table.attrs["by"] == MAKERS else f"-by-{file_name(self.table.attrs['by'])}"

    def tables(self) -> dict[str, pd.DataFrame]:
        return {self.file_stem: self.table, _FLOW + self._ending: self.flow, _CAREERS + self._ending: self.careers}

    @classmethod
    def restore(cls, run: RunFolder, stem: str) -> Self:
        table, ending = run.analysis(stem), stem.removeprefix(cls.stem)
        # Version 0.1 stored no careers.
        careers = run.analysis(_CAREERS + ending) if "peak_from" in table else pd.DataFrame(columns=["", *_CAREER_STEP])
        return cls(run, table.attrs["aspect"], table, run.analysis(_FLOW + ending), careers)

    def report(self) -> Report:
        by, measure = self.table.attrs["by"], self.table.attrs["measure"]
        top = self.table.head(_LISTED)
        beside = [other.name for other in self.run.measures if other.name in self.table.columns[1:]]
        groups = [
            (
                shortened(row.iloc[0], 40),
                f"{row.score:.0f}",
                f"{row.low:.0f}–{row.high:.0f}",
                *(f"{row[other]:.0f}" for other in beside),
                f"{row.works:,}",
                date_label(row.first_year // 1, row.last_year // 1),
                date_label(row.peak_from, row.peak_to),
            )
            for _, row in top.iterrows()
        ]
        told = [name for name in ("qualities", "sources", "followers") if (top[name] != "").any()]
        company = [(shortened(row.iloc[0], 40), *row[told]) for _, row in top.iterrows() if told]
        flows = [
            (shortened(leader, 40), shortened(follower, 40), f"{share:.0%}", f"{lift:.1f}")
            for leader, follower, _, share, lift in self.flow.head(_LISTED_FLOWS).to_numpy()
        ]
        listings = [
            Listing(
                f"Highest of {len(self):,} by {by}: standing among contemporaries, adjusted for the number of works",
                [by, f">{measure}", ">95% interval", *(f">{other}" for other in beside), ">works", "dates", "peak"],
                groups,
            ),
            Listing("What sets them apart, whom they resemble, and who resembles them", [by, *told], company),
            Listing(
                "Strongest flows of influence",
                ["earlier", "resembled by", ">share of what it pays", ">times the usual share"],
                flows,
            ),
        ]
        return [listing for listing in listings if listing.rows]

    def draw(self) -> Drawing:
        from avantgarde.analyses.artists.figure import careers_figure

        attrs = self.table.attrs
        title = f"Highest of {len(self):,}, by {attrs['by']}"
        return careers_figure(self.table.head(_LISTED), self.careers, title, attrs["measure"])

    def page_data(self, places: np.ndarray) -> dict[str, Any]:
        table, names = self.table, self.table.iloc[:, 0].tolist()
        place_of, (sources, followers) = {name: at for at, name in enumerate(names)}, _chief_company(self.flow)
        beside = [other for other in self.run.measures if other.name in table.columns[1:]]
        steps = self.careers.assign(place=self.careers.iloc[:, 0].map(place_of)).sort_values("place", kind="stable")
        # Version 0.1 stored no peaks or qualities.
        peaks = list(map(date_label, table.get("peak_from", ()), table.get("peak_to", ())))
        return {name: _whole(table[name]) for name in ("score", "low", "high", "works")} | {
            "measure": measure_named(table.attrs["measure"]).label,
            "names": names,
            "dates": list(map(date_label, (table.first_year // 1).tolist(), (table.last_year // 1).tolist())),
            "beside": [(other.label, _whole(table[other.name])) for other in beside],
            "best": places[pd.Index(self.run.works.id).get_indexer(pd.Index(table.best_work))].tolist(),
            "sources": [sources[name] for name in names],
            "followers": [followers[name] for name in names],
            "peaks": peaks,
            "qualities": [cell.split("; ") if cell else [] for cell in table.get("qualities", ())],
            "careers": {
                "starts": np.searchsorted(steps.place.to_numpy(int), np.arange(len(names) + 1)),
                "years": steps.year.to_numpy(float),
                "values": steps.standing.to_numpy(float),
            },
        }


def _whole(values: pd.Series) -> list[int]:
    return values.round().astype(int).tolist()


def score_groups(run: RunFolder, by: str, measure: str, aspect: str | None) -> GroupScores:
    from avantgarde.analyses.artists.flow import run_flow

    scores, (heading, groups), measure = run.mapped_scores(aspect), run.groups(by), measure_named(measure).name
    credits, scores = credits_of(groups), replace(scores, rows=slice(len(groups)))
    in_series = series_weights(scores, credits)
    standing, weights = scores.standing(measure), judged_weights(scores, measure, credits, in_series)
    table = group_scores(standing, credits, scores.years, weights)
    table["best_work"] = run.works.id[table.pop("best_row")].tolist()
    for other in (name for name in scores.measured if name != measure):
        judged = judged_weights(scores, other, credits, in_series)
        table[other] = group_scores(scores.standing(other), credits, scores.years, judged).score

    careers, flow = career_curves(standing, credits, scores.years, weights), run_flow(run, by, aspect)
    peaks = careers[careers.peak].groupby("number").year
    table["peak_from"], table["peak_to"] = peaks.min(), peaks.max()
    for column, company in zip(("sources", "followers"), _chief_company(flow), strict=True):
        table[column] = ["; ".join(company[name]) for name in credits.names]
    table["qualities"] = distinctive_qualities(run, credits)
    careers.insert(0, "name", table.name.array.take(careers.pop("number").to_numpy()))

    table = table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    first = "name" if heading in {*table.columns, *careers.columns} else heading
    table, careers = (each.round(2).rename(columns={"name": first}) for each in (table, careers))
    table.attrs = {"by": heading, "measure": measure}
    return GroupScores(run, run.aspect(aspect), table, flow, careers)


def _chief_company(flow: pd.DataFrame) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Each group's chief sources, and its chief followers. A particular likeness goes before a large output."""
    ordered = flow.sort_values("lift", key=lambda lift: lift <= _TELLING_LIFT, kind="stable")
    leaders, followers = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for company, own, other in ((leaders, "follower", "leader"), (followers, "leader", "follower")):
        chief = ordered.groupby(own, sort=False).head(_COMPANY)
        for name, companion in zip(chief[own].tolist(), chief[other].tolist(), strict=True):
            company[name].append(companion)
    return leaders, followers
