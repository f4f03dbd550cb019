"""Elgammal and Saleh's score: C = (1 - alpha) / N + alpha W C, over the creativity implication network."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from avantgarde.measures.protocol import Account, Column, Contributors, Measure, Measured, Newcomer, Placed, by_amount
from avantgarde.network.graph import Network
from avantgarde.network.search.neighbours import Neighbours, cells_holding
from avantgarde.network.settings import Settings
from avantgarde.network.weights import Debts, edge_surplus

if TYPE_CHECKING:
    from avantgarde.measures.comparison import Comparison

_PARTS = ("creativity", "originality", "influence")


class Creativity(Measure):
    name, label, version = "creativity", "Creativity", 1
    columns = (
        *(Column(part, part.capitalize(), "share") for part in _PARTS),
        Column("period_percentile", "Creativity's percentile", "percentile"),
    )
    standing = "period_percentile"

    def reach(self, settings: Settings, works: int) -> int:
        # A window takes a search of its own.
        return 1 if settings.window else settings.k_for(works)

    def compute(self, comparison: "Comparison") -> Measured:
        from avantgarde.network.build import build_network
        from avantgarde.network.centrality import solve
        from avantgarde.network.implication import Implications

        corpus, settings = comparison.corpus, comparison.settings
        network = build_network(corpus, settings, comparison.nearest, comparison.progress, comparison.searcher)
        implications = Implications(network)
        parts = solve(implications, settings.alpha, comparison.tolerance)
        values = dict(zip(_PARTS, corpus.shared_by_twins(*parts), strict=True))
        values["period_percentile"] = comparison.percentile(values["creativity"])
        evidence = network.neighbours._asdict() | vars(implications.debts)
        evidence |= {"sigma_squared": network.sigma_squared, "balance": network.balance}
        return Measured(corpus, settings, values, evidence | {"k": network.settings.k, "sigma": network.settings.sigma})

    def account(self, measured: Measured, position: int) -> Account:
        network, (for_influence, for_originality) = network_of(measured), payment_rates(measured)
        creativity, originality, influence = (float(measured.values[part][position]) for part in _PARTS)
        later, columns = cells_holding(network.neighbours.position, position)
        received = _surplus(network, network.neighbours.cost[later, columns], network.balance[later])
        earlier = network.neighbours.row(position)
        own = _surplus(network, earlier.cost, np.full(len(earlier.cost), network.balance[position]))
        nearest = np.argsort(measured.corpus.distances(position, earlier.position), kind="stable")
        lists = {
            "followers": by_amount(
                "Later works that resemble it, and pay it influence", later, received * for_influence[later], influence
            ),
            "broke_from": by_amount(
                "Earlier works that it is unlike, and that pay it originality",
                earlier.position,
                -own * for_originality[earlier.position],
                originality,
            ),
            "predecessors": Contributors(
                "Earlier works that it resembles most, and what it pays them",
                earlier.position[nearest],
                (own.clip(min=0) * for_influence[position])[nearest],
            ),
        }
        works, base = len(for_influence), baseline(measured)
        sentence = (
            f"Creativity {creativity * works:.3f} = baseline {base * works:.3f} + originality "
            f"{originality * works:.3f} + influence {influence * works:.3f}, with the average work at 1. That is "
            f"percentile {measured.values['period_percentile'][position]:.0f} among its contemporaries."
        )
        return Account(sentence, {"baseline": base, "originality": originality, "influence": influence}, lists)

    def place(self, measured: Measured, newcomer: Newcomer) -> Placed:
        """What the new edges would bring in, with sigma, m and every other score held as they are."""
        network, settings, year = network_of(measured), measured.settings, newcomer.year
        years, creativity = measured.corpus.points.years, measured.values["creativity"]

        def received(edges: Neighbours, balance: np.ndarray, *, influence: bool) -> float:
            surplus, payers = _surplus(network, edges.cost, balance), edges.position
            amount = (surplus if influence else -surplus).clip(min=0)
            back, forward = (measured.evidence[side][payers] for side in ("back", "forward"))
            debts = Debts(back + amount, forward) if influence else Debts(back, forward + amount)
            return settings.alpha * float(creativity[payers] * amount @ debts.rates(settings.beta)[not influence])

        earlier, later = _edges_in(network, settings, newcomer), _edges_out(network, newcomer)
        own_balance = np.full(len(earlier.cost), network.balance[np.abs(years - year).argmin()])
        originality = received(earlier, own_balance, influence=False)
        influence = received(later, network.balance[later.position], influence=True)
        total = baseline(measured) + originality + influence
        values = dict(zip(_PARTS, (total, originality, influence), strict=True))
        return Placed(values | {"period_percentile": measured.rank(total, year, creativity)})

    def describe(self, measured: Measured) -> str:
        settings = resolved_settings(measured)
        others = " by other artists" * settings.exclude_same_artist
        window = f" among the {settings.window:,} works just before it" if settings.window else ""
        fading = f", times a Gaussian in the gap of years (s = {settings.time_sigma:g})" if settings.time_sigma else ""
        local = f"the edges of each period (±{settings.balance_years:g} years)"
        beta = f" and beta = {settings.beta:g}" if settings.beta is not None else ""
        return (
            f"For creativity, the score of Elgammal and Saleh (2015), each work was linked to its {settings.k:,} "
            f"nearest earlier works{others}{window}, by Euclidean distance, with Gaussian weights (sigma = "
            f"{settings.sigma:.4g}){fading}. Weights were balanced at percentile {settings.percentile:g} of "
            f"{local if settings.balance == 'local' else 'all edges'}, and scores solved with alpha = "
            f"{settings.alpha:g}{beta}."
        )


MEASURE = Creativity()


def resolved_settings(measured: Measured) -> Settings:
    return replace(measured.settings, k=measured.evidence["k"], sigma=measured.evidence["sigma"])


def network_of(measured: Measured) -> Network:
    held = measured.evidence
    neighbours = Neighbours(held["position"], held["cost"])
    return Network(measured.corpus, resolved_settings(measured), neighbours, held["sigma_squared"], held["balance"])


def baseline(measured: Measured) -> float:
    """What every work has before originality and influence."""
    creativity, originality, influence = (measured.values[part][0] for part in _PARTS)
    return float(creativity - originality - influence)


def payment_rates(measured: Measured) -> tuple[np.ndarray, np.ndarray]:
    """What each work pays for a unit of |w - m|: as influence, and as originality."""
    paid = measured.settings.alpha * measured.values["creativity"]
    debts = Debts(measured.evidence["back"], measured.evidence["forward"])
    for_influence, for_originality = debts.rates(measured.settings.beta)
    return paid * for_influence, paid * for_originality


def _surplus(network: Network, cost: np.ndarray, balance: np.ndarray) -> np.ndarray:
    edges = Neighbours(np.zeros((len(cost), 1), np.int32), cost[:, None])
    return edge_surplus(edges, network.sigma_squared, balance)[:, 0]


def _edges_in(network: Network, requested: Settings, newcomer: Newcomer) -> Neighbours:
    """From the earlier works that a newcomer would be compared with."""
    from avantgarde.network.search.exact import Search, find_neighbours

    points = network.corpus.points
    k = requested.k_for(len(points.years) + 1)
    if not (requested.window or network.time_weight):
        return newcomer.earlier.take(slice(k))
    return find_neighbours(Search(newcomer.point, points, k, "earlier", requested.window, network.time_weight)).row(0)


def _edges_out(network: Network, newcomer: Newcomer) -> Neighbours:
    """To the later works that would count a newcomer among their k."""
    years, later, settings = network.corpus.points.years, newcomer.later, network.settings
    cost = later.cost + (network.time_weight * (years[later.position] - newcomer.year) ** 2).astype(np.float32)
    chosen = cost < network.neighbours.admission_cost(settings.k or 0)[later.position]
    if settings.window:
        between = np.searchsorted(years, years[later.position]) - np.searchsorted(years, newcomer.year, "right")
        chosen &= between < settings.window
    return Neighbours(later.position[chosen], cost[chosen])
