"""`stability`: how far ranks hold when the dates, the collection and the settings are all a little different."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.progress import Progress, silent
from avantgarde._base.threads import blocks, threaded_each
from avantgarde.analyses.options import Resampling
from avantgarde.analyses.protocol import Finding
from avantgarde.analyses.rescoring import rescorings
from avantgarde.draw.drawings import Drawing
from avantgarde.draw.reports import WORK_HEADINGS, Listing, Paragraph, Report, work_cells
from avantgarde.measures import HEADLINE
from avantgarde.measures.protocol import Measure
from avantgarde.measures.scores import Scores
from avantgarde.measures.scoring import reach, score_corpus
from avantgarde.network.centrality import RESCORING_TOLERANCE
from avantgarde.network.corpus import Points
from avantgarde.network.search.exact import BLOCK_ROWS, Search, find_neighbours
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.update import redated
from avantgarde.network.settings import Settings
from avantgarde.store.folder import RunFolder

KEPT_SHARE = 0.8
_K_FACTOR, _ALPHA_ODDS_FACTOR, _PERCENTILE_ODDS_FACTOR = 1.5, 2.0, 1.5
_SPARE = 1.15
_TOP, _LISTED, _DRAWN = 100, 15, 30
_INTERVAL = (5, 95)


@dataclass(frozen=True, eq=False, repr=False)
class Stability(Finding):
    """Every work, by its rank in creativity, with 90% intervals for that rank and for each measure's standing."""

    stem = view = "stability"

    @property
    def _leading(self) -> str:
        return HEADLINE if HEADLINE in self.table else "period_percentile"

    @property
    def _survival(self) -> str:
        top, survives, draws = (self.table.attrs[name] for name in ("top", "survives", "draws"))
        return f"Over {draws} draws, {survives:.0%} of the top {top} by creativity stay in the top {top}."

    def _highest(self, count: int) -> pd.DataFrame:
        works = self.run.scored_works(self.aspect)
        return self.table.assign(date=works.date).loc[works.headline].nlargest(count, self._leading)

    def report(self) -> Report:
        name = self._leading
        rows = [
            (
                f"{work[name]:.0f}",
                f"{work[f'{name}_low']:.0f}–{work[f'{name}_high']:.0f}",
                f"{work['rank']:,.0f}",
                f"{work.rank_low:,.0f}–{work.rank_high:,.0f}",
                *work_cells(work),
            )
            for _, work in self._highest(_LISTED).iterrows()
        ]
        headings = [f">{name}", ">interval", ">rank by creativity", ">interval", *WORK_HEADINGS]
        report: Report = [
            Paragraph(self._survival, "bold"),
            Listing("The highest, with 90% intervals", headings, rows),
            Paragraph(
                "A score outside its own interval owes something to this very collection and these settings.", "dim"
            ),
        ]
        return report + [
            Paragraph(f"This run's {measure.name} is from an earlier version. Score again to get its intervals.")
            for measure in self.run.outdated_measures
        ]

    def draw(self) -> Drawing:
        from avantgarde.draw.intervals import interval_plot

        top, name = self._highest(_DRAWN), self._leading
        names = [" · ".join(filter(None, [work.title or work.id, work.artist])) for _, work in top.iterrows()]
        scale = f"{name.replace('_', ' ').capitalize()}, with its 90% interval"
        low, high = top[f"{name}_low"], top[f"{name}_high"]
        return interval_plot("How far the highest scores hold", names, top[name], low, high, scale=scale, neutral=50)

    def page_data(self, places: np.ndarray) -> dict[str, Any]:
        name, works = self._leading, self.run.scored_works(self.aspect)
        table = self.table.loc[np.argsort(places[: len(self)])]

        def ends(of: str) -> dict[str, np.ndarray]:
            return {end: table[f"{of}_{end}"].fillna(table[of]).round().to_numpy(int) for end in ("low", "high")}

        return {
            "summary": "The collection was scored again and again, with dates redrawn within their ranges, a fifth of "
            f"the works left out and the settings varied. {self._survival} Under each figure is its 90% interval. "
            "Works that cannot be judged are not listed.",
            "order": places[works[name][works.headline].sort_values(ascending=False, kind="stable").index],
            "column": name,
            "standing": ends(name),
            "rankLabel": "Rank by creativity",
            "rank": ends("rank") | {"at": table["rank"].round().to_numpy(int)},
            "topLabel": f"In its top {self.table.attrs['top']}",
            "topPercent": (100 * table.top_share).round().to_numpy(int),
        }


def run_stability(run: RunFolder, options: Resampling, aspect: str | None, progress: Progress) -> Stability:
    works, scores = run.all_scored_works(aspect), replace(run.mapped_scores(aspect), rows=slice(len(run.works)))
    measures = [measure for measure in run.measures if measure not in run.outdated_measures]
    intervals = rank_intervals(scores, measures, works.earliest.to_numpy(), works.latest.to_numpy(), options, progress)
    table = run.works[["id", "title", "artist", "year"]].join(intervals).sort_values("rank", kind="stable")
    table.attrs = intervals.attrs
    return Stability(run, run.aspect(aspect), table)


def rank_intervals(
    scores: Scores,
    measures: Sequence[Measure],
    earliest: np.ndarray,
    latest: np.ndarray,
    options: Resampling,
    progress: Progress = silent,
) -> pd.DataFrame:
    """For each work that the scores answer for, in input order, and ranked among those. `top_share` is the share of
    draws in which it is in the top 100 by creativity, and `attrs` says how much of that top survives."""
    corpus, k = scores.corpus, scores.settings.k or 1
    works, own, years = len(corpus.order), len(scores.years), corpus.points.years
    # A work dated to one year keeps its own date, which may be finer than that.
    first, last = (
        np.where((latest > earliest)[corpus.order], ends[corpus.order], years) for ends in (earliest, latest)
    )
    most = reach(replace(scores.requested_settings, k=round(k * KEPT_SHARE * _K_FACTOR) + 1), works, measures)
    wide = _possible_predecessors(corpus.points, first, last, round(most / KEPT_SHARE * _SPARE) + 10, progress)

    def standings(scored: Scores) -> list[np.ndarray]:
        rank = 1 + (_ranks(scored.creativity) - 1) * (own - 1) / max(1, len(scored.creativity) - 1)
        return [rank, *(scored.standing(measure.name) for measure in measures)]

    def draw(number: int) -> np.ndarray:
        chance = np.random.default_rng([options.seed, number])
        kept = np.sort(chance.choice(works, max(min(works, 10), round(KEPT_SHARE * works)), replace=False))
        drawn = first + np.floor(chance.random(works) * (last - first + 1))
        settings = _varied(scores.requested_settings, k * len(kept) / works, chance)
        sample, nearest = redated(corpus, wide, drawn, reach(settings, len(kept), measures), kept=kept)
        results = np.full((1 + len(measures), own), np.nan, np.float32)
        # A draw of a tiny collection may have nothing to rank. It then holds no work, and is not counted.
        with suppress(AvantgardeError):
            # The sample's own order is the one wanted here; its `order` points into the whole corpus.
            by_date = replace(sample, order=np.arange(len(kept)))
            again = score_corpus(by_date, settings, measures, nearest, tolerance=RESCORING_TOLERANCE)
            rows = corpus.order[sample.order]
            results[:, rows[rows < own]] = standings(replace(again, rows=rows < own))
        return results

    draws = np.stack(rescorings(draw, range(options.draws), wide, "Redrawing the collection", progress), axis=2)
    if np.isnan(draws).all():
        raise AvantgardeError("No draw of this collection leaves anything to rank. Add more, and more varied, works.")
    names = ["rank", *(measure.standing or f"{measure.columns[0].name}_percentile" for measure in measures)]
    columns: dict[str, np.ndarray] = {}
    for name, value, drawn in zip(names, standings(scores), draws, strict=True):
        low, high = (end.astype(float).round(0 if name == "rank" else 1) for end in _interval(drawn))
        columns |= {name: value.round(1), f"{name}_low": low, f"{name}_high": high}
    top = min(_TOP, max(1, own // 2))
    present, in_top = ~np.isnan(draws[0]), draws[0] <= top + 0.5
    table = pd.DataFrame(columns | {"top_share": in_top.sum(axis=1) / np.maximum(present.sum(axis=1), 1)})
    leaders = np.argsort(columns["rank"], kind="stable")[:top]
    table.attrs = {
        "top": top,
        "survives": float(in_top[leaders].sum() / max(1, present[leaders].sum())),
        "draws": int(present.any(axis=0).sum()),
    }
    return table


def _possible_predecessors(
    points: Points, first: np.ndarray, last: np.ndarray, width: int, progress: Progress
) -> Neighbours:
    """Each work's nearest among all others that some draw of the dates could put before it."""
    points = points.each_apart()
    by_first, by_last = np.argsort(first, kind="stable"), np.argsort(last, kind="stable")
    found = find_neighbours(
        Search(points._replace(years=last).take(by_last), points._replace(years=first).take(by_first), width), progress
    )
    table, positions = Neighbours.empty(*found.cost.shape), np.append(by_first, -1).astype(np.int32)

    def put_back(rows: slice) -> None:
        table.position[by_last[rows]], table.cost[by_last[rows]] = (
            positions.take(found.position[rows]),
            found.cost[rows],
        )

    threaded_each(put_back, blocks(len(by_last), BLOCK_ROWS))
    return table


def _varied(settings: Settings, k: float, chance: np.random.Generator) -> Settings:
    def shifted(share: float, factor: float) -> float:
        odds: float = factor ** chance.uniform(-1, 1)
        return share * odds / (share * odds + 1 - share)

    return replace(
        settings,
        k=max(1, round(k * _K_FACTOR ** chance.uniform(-1, 1))),
        alpha=min(1, shifted(settings.alpha, _ALPHA_ODDS_FACTOR)),
        percentile=100 * shifted(settings.percentile / 100, _PERCENTILE_ODDS_FACTOR),
        window=settings.window and max(1, round(settings.window * KEPT_SHARE)),
    )


def _ranks(values: np.ndarray) -> np.ndarray:
    """1 is the highest."""
    return pd.Series(values).rank(ascending=False).to_numpy()


def _interval(drawn: np.ndarray) -> list[np.ndarray]:
    """Percentiles over the draws that hold each work. The run's own value need not lie between them."""
    ordered, counts = np.sort(drawn, axis=1), np.count_nonzero(~np.isnan(drawn), axis=1)
    return [ordered[np.arange(len(drawn)), np.round((counts - 1) * share / 100).astype(int)] for share in _INTERVAL]
