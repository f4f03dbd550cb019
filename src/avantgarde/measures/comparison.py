"""A corpus with the one search that all measures share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from avantgarde._base.memory import page_out
from avantgarde._base.progress import Progress
from avantgarde.network.corpus import Corpus
from avantgarde.network.groups import NO_GROUP
from avantgarde.network.percentile import period_percentile
from avantgarde.network.search.exact import Searcher
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.update import regrouped
from avantgarde.network.settings import Settings

_ONE_OEUVRE = 0.9


@dataclass(frozen=True, eq=False)
class Comparison:
    corpus: Corpus
    settings: Settings
    nearest: Neighbours
    """Each work's nearest predecessors under no temporal prior."""
    progress: Progress
    searcher: Searcher
    tolerance: float
    """How exactly a measure that iterates must be solved."""

    @cached_property
    def others(self) -> Corpus:
        """The corpus in which works that share a maker are not linked. It is the corpus itself where no maker is
        known, and where it is nearly all one maker's work, which would then have nothing to be compared with."""
        teams = self.corpus.teams
        oeuvres = np.bincount(teams[teams != NO_GROUP], minlength=1)
        if self.settings.exclude_same_artist or not 0 < oeuvres.max() <= _ONE_OEUVRE * len(teams):
            return self.corpus
        return self.corpus.by_makers()

    @property
    def ignores_own_works(self) -> bool:
        return bool((self.others.points.groups != NO_GROUP).any())

    def predecessors_by_others(self, k: int) -> Neighbours:
        if self.others is self.corpus:
            return self.nearest.nearest(k)
        table = regrouped(self.others.points, self.nearest, k)
        # The measure reads only the narrow table from here on, and needs room for its own.
        page_out(*self.nearest)
        return table

    def percentile(self, values: np.ndarray) -> np.ndarray:
        """Among contemporaries, and within the user's groups if there are any."""
        return period_percentile(values, self.corpus.points.years, self.corpus.within)
