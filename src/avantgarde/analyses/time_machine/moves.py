"""The paper's time machine (Table 1): redate a few works, score again, and see what they gain.

Merely sitting early earns a gain, so every move is also made in a control whose vectors are shuffled among the works.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.names import name_key
from avantgarde._base.options import as_list
from avantgarde._base.progress import Progress, silent
from avantgarde._base.words import listing
from avantgarde.analyses.options import Moves
from avantgarde.analyses.rescoring import rescorings
from avantgarde.measures.scores import Scores
from avantgarde.network.build import build_network
from avantgarde.network.centrality import solve
from avantgarde.network.contemporaries import newcomer_percentile
from avantgarde.network.corpus import Corpus
from avantgarde.network.groups import credits_of, members_of
from avantgarde.network.implication import Implications
from avantgarde.network.search.exact import Search, find_neighbours
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.update import redated
from avantgarde.network.settings import Settings

_PAPER_BACK, _PAPER_FORWARD, _PAPER_SPREAD = 1600, 1900, 50
_PAPER_SPAN = (1412, 1996)


class Move(NamedTuple):
    """One run: some works of a group, by position, and the years that they go to."""

    group: str
    direction: str
    destination: float
    works: np.ndarray
    years: np.ndarray


@dataclass(frozen=True)
class Plan:
    moves: list[Move]
    sizes: dict[str, int]
    too_small: list[str]
    spread: float


class Redating:
    """Scores one collection again and again with a few works redated, after a single search."""

    def __init__(self, corpus: Corpus, settings: Settings, wide: Neighbours) -> None:
        """`wide` has each work's k nearest predecessors. Any more spare a search where a moved work leaves a gap."""
        self._corpus, self._settings, self._k, self.wide = corpus, settings, settings.k_for(len(corpus.order)), wide
        self.before = self._creativity(corpus, self.wide)

    def after(self, works: np.ndarray, new_years: np.ndarray) -> np.ndarray:
        """Every work's creativity, by its old position."""
        years = self._corpus.points.years.copy()
        years[works] = new_years
        corpus, table = redated(self._corpus, self.wide, years, self._k, moved=works)
        return corpus.in_input_order(self._creativity(corpus, table, self.before[corpus.order]))

    def outcome(self, move: Move) -> tuple[float, float, float]:
        """In per cent: the mean gain, the share that rose, and the mean rank among the natives of the new dates."""
        after, before = self.after(move.works, move.years), self.before[move.works]
        natives, native_years = np.delete(after, move.works), np.delete(self._corpus.points.years, move.works)
        moved = after[move.works]
        ranks = [
            newcomer_percentile(score, year, natives, native_years)
            for score, year in zip(moved, move.years, strict=True)
        ]
        # At alpha = 1 a score can be 0, from which no gain can be stated.
        gains = moved[before > 0] / before[before > 0] - 1
        return 100 * gains.mean() if len(gains) else np.nan, 100 * np.mean(moved > before), float(np.mean(ranks))

    def _creativity(self, corpus: Corpus, plain: Neighbours, guess: np.ndarray | None = None) -> np.ndarray:
        implications = Implications(build_network(corpus, self._settings, plain))
        return solve(implications, self._settings.alpha, guess=guess).creativity


def plan_moves(corpus: Corpus, labels: Sequence[Sequence[str]], options: Moves) -> Plan:
    """Groups whose median date is nearer the later destination go back; the others wander, and go forward."""
    years = corpus.points.years
    back, forward, spread = _destinations(years, options)
    credits = credits_of(labels)
    groups = credits.first_of(len(years))[corpus.order]
    members = {credits.names[groups[rows[0]]]: rows for rows in members_of(groups)}
    if options.group:
        wanted = as_list(options.group)
        if unknown := [name for name in wanted if name_key(name) not in map(name_key, members)]:
            raise AvantgardeError(f"There is no group {listing(unknown)}. The groups are {listing(members, 30)}.")
        members = {name: rows for name, rows in members.items() if name_key(name) in map(name_key, wanted)}
    large = {name: rows for name, rows in members.items() if options.works <= len(rows) and options.works < len(years)}
    if not large:
        raise AvantgardeError(
            f"No group has the {options.works} works that a run moves. Lower --works, or change --by."
        )
    moves = []
    for name, rows in sorted(large.items(), key=lambda group: np.median(years[group[1]])):
        late = np.median(years[rows]) > (back + forward) / 2
        for direction, destination in [("back", back)] if late else [("wander", back), ("forward", forward)]:
            # Seeded by name, so that a group's figures do not depend on which others are run.
            chance = np.random.default_rng([options.seed, zlib.crc32(f"{name_key(name)} {direction}".encode())])
            for _ in range(options.runs):
                dates = chance.normal(destination, spread, options.works)
                dates = dates.round() if (years * 2 % 1 == 0).all() else dates
                moves.append(
                    Move(name, direction, destination, chance.choice(rows, options.works, replace=False), dates)
                )
    return Plan(moves, {name: len(rows) for name, rows in large.items()}, sorted(set(members) - set(large)), spread)


def _destinations(years: np.ndarray, options: Moves) -> tuple[float, float, float]:
    """The paper's, or else those that lie in this collection's span as the paper's lie in theirs."""
    back, forward, spread = float(_PAPER_BACK), float(_PAPER_FORWARD), float(_PAPER_SPREAD)
    if not (np.quantile(years, 0.01) <= back and years[-1] >= forward):
        first, last = np.quantile(years, [0.01, 0.99]) if np.ptp(np.quantile(years, [0.01, 0.99])) else years[[0, -1]]
        ratio = (last - first) / (_PAPER_SPAN[1] - _PAPER_SPAN[0])
        digits = 0 if last - first > 20 else 2
        back, forward = (round(first + (year - _PAPER_SPAN[0]) * ratio, digits) for year in (back, forward))
        spread = round(spread * ratio, digits)
    chosen = (options.back, back), (options.forward, forward), (options.spread, spread)
    back, forward, spread = (default if given is None else given for given, default in chosen)
    if not -np.inf < back < forward < np.inf:
        raise AvantgardeError(f"back is {back:g} and forward is {forward:g}, but back must be the earlier. Give both.")
    return back, forward, spread


def move_groups(
    scores: Scores, labels: Sequence[Sequence[str]], options: Moves, progress: Progress = silent
) -> pd.DataFrame:
    """A row for each group and move: means over the runs, with their deviations. `attrs` has the skipped groups."""
    corpus, settings = scores.corpus, scores.requested_settings
    plan = plan_moves(corpus, labels, options)
    shuffle = np.random.default_rng(options.seed).permutation(len(corpus.order))
    shuffled = replace(
        corpus, points=corpus.points.take(shuffle)._replace(years=corpus.points.years, groups=corpus.points.groups)
    )
    runs = pd.DataFrame([move[:3] for move in plan.moves], columns=["group", "move", "destination"])
    # A work that moves back still precedes all that it did, so it leaves no gap among their neighbours.
    stored_will_do = (runs.move == "back").all() and not (settings.window or settings.time_sigma)

    def searched(collection: Corpus) -> Neighbours:
        width = settings.k_for(len(corpus.order)) + options.works
        return find_neighbours(Search(collection.points, collection.points, width), progress)

    real = Redating(corpus, settings, scores.network.neighbours if stored_will_do else searched(corpus))
    control = Redating(shuffled, settings, searched(shuffled))
    names = [prefix + name for prefix in ("", "control_") for name in ("gain", "increased", "percentile")]
    runs[names] = rescorings(
        lambda move: real.outcome(move) + control.outcome(move), plan.moves, control.wide, "Moving works", progress
    )
    table = runs.groupby(["group", "move", "destination"], sort=False).agg(["mean", "std"])
    table.columns = [name + ending for name in runs.columns[3:] for ending in ("", "_sd")]
    table = table.reset_index().sort_values(
        "move", key=lambda moves: moves.map(["back", "wander", "forward"].index), kind="stable"
    )
    table.insert(3, "works", table.group.map(plan.sizes))
    table.attrs = {
        "too_small": plan.too_small,
        "spread": plan.spread,
        "moved": options.works,
        "runs": options.runs,
    }
    return table.reset_index(drop=True)
