"""After Griebel, Cohen, Li, Liu, Park, Perkins and Underwood, "Locating the Leading Edge of Cultural Change" (2024).

precocity = novelty - transience

Novelty is the mean of d² / 2, which for unit vectors is the cosine distance, to a work's 10 nearest earlier works by
other makers. Transience is the same for later works. A work with nothing on one side has 0.
"""

from typing import TYPE_CHECKING

import numpy as np

from avantgarde.measures.protocol import Account, Column, Contributors, Measure, Measured, Newcomer, Placed
from avantgarde.network.corpus import Corpus
from avantgarde.network.settings import Settings

if TYPE_CHECKING:
    from avantgarde.measures.comparison import Comparison

_NEAREST = 10
_SIDES = {"novelty": "earlier", "transience": "later"}


class Precocity(Measure):
    name, label, version = "precocity", "Precocity", 1
    columns = (Column("precocity", "Precocity", "plain"),)
    standing = None

    def reach(self, settings: Settings, works: int) -> int:
        return _NEAREST

    def compute(self, comparison: "Comparison") -> Measured:
        from avantgarde.network.search.reverse import nearest_later

        corpus, points = comparison.corpus, comparison.others.points
        earlier = comparison.predecessors_by_others(_NEAREST)
        later = nearest_later(points, comparison.nearest, _NEAREST, comparison.progress)
        novelty, transience = (_mean_distance(corpus, table.cost) for table in (earlier, later))
        evidence = {"novelty": np.nan_to_num(novelty), "transience": np.nan_to_num(transience)}
        evidence |= {"earlier": earlier.position.copy(), "later": later.position}
        return Measured(corpus, comparison.settings, {self.name: np.nan_to_num(novelty - transience)}, evidence)

    def account(self, measured: Measured, position: int) -> Account:
        terms, lists = {term: float(measured.evidence[term][position]) for term in _SIDES}, {}
        for term, side in _SIDES.items():
            others = measured.evidence[side][position]
            others = others[others >= 0]
            amounts = measured.corpus.distances(position, others) ** 2 / 2 / max(1, len(others))
            lists[f"nearest_{side}"] = Contributors(f"The {side} works behind its {term}", others, amounts, terms[term])
        sentence = (
            f"Its novelty, the mean distance to its {_NEAREST} nearest earlier works, is {terms['novelty']:.3f}, and "
            f"its transience, the same for later works, {terms['transience']:.3f}."
        )
        return Account(sentence, terms, lists)

    def place(self, measured: Measured, newcomer: Newcomer) -> Placed:
        novelty, transience = (
            _mean_distance(measured.corpus, edges.cost[None, :_NEAREST]) for edges in (newcomer.earlier, newcomer.later)
        )
        return Placed({self.name: float(np.nan_to_num(novelty - transience)[0])})

    def describe(self, measured: Measured) -> str:
        return (
            f"Precocity, after Griebel et al. (2024), is a work's mean distance to its {_NEAREST} nearest earlier "
            f"works less that to its {_NEAREST} nearest later ones."
        )


MEASURE = Precocity()


def _mean_distance(corpus: Corpus, costs: np.ndarray) -> np.ndarray:
    """For each row of a table; NaN for an empty one."""
    counts = np.isfinite(costs).sum(axis=1)
    sums = np.nan_to_num(costs, posinf=0).sum(axis=1, dtype=float)
    return np.asarray(sums * corpus.frame.scale**2 / 2 / np.where(counts > 0, counts, np.nan))
