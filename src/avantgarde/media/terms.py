"""What can be said of each work in words: a picture's qualities, or a text's phrases."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

PHRASE = "phrase"
JUST_HAS = 32
"""The strength of a phrase, and of a quality that a picture only just has. A lower one is a trace of it."""


@dataclass(frozen=True, eq=False)
class Terms:
    """A sparse table of works by terms. Work w has the cells from starts[w] to starts[w + 1]."""

    vocabulary: pd.DataFrame
    """Each term's `name`, and its `kind`: PHRASE, or for a quality such as "light" or "subject"."""
    starts: np.ndarray
    numbers: np.ndarray
    """Each cell's row of the vocabulary."""
    strengths: np.ndarray

    @classmethod
    def from_cells(cls, vocabulary: pd.DataFrame, cells: pd.DataFrame, works: int) -> "Terms":
        """The reverse of `cells`."""
        starts = cells.work.to_numpy().searchsorted(np.arange(works + 1, dtype=np.int32))
        # Read from a file, Arrow's strings come in chunks, which it would join anew for every look-up.
        joined = pd.DataFrame({name: each.array.take(np.arange(len(each))) for name, each in vocabulary.items()})
        return cls(joined, starts, cells.term.to_numpy(np.int32), cells.strength.to_numpy(np.uint8))

    def cells(self) -> pd.DataFrame:
        return pd.DataFrame({"work": self.owners(), "term": self.numbers, "strength": self.strengths}, copy=False)

    @property
    def works(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def are_phrases(self) -> bool:
        return bool((self.vocabulary.kind == PHRASE).all())

    def owners(self) -> np.ndarray:
        """Each cell's work."""
        return np.repeat(np.arange(self.works, dtype=np.int32), np.diff(self.starts))

    def take(self, rows: np.ndarray) -> "Terms":
        counts = self.starts[rows + 1] - self.starts[rows]
        starts = np.concatenate([[0], np.cumsum(counts)])
        cells = np.repeat(self.starts[rows] - starts[:-1], counts) + np.arange(starts[-1])
        return Terms(self.vocabulary, starts, self.numbers[cells], self.strengths[cells])

    @cached_property
    def held(self) -> "Terms":
        """Without the traces."""
        if self.are_phrases:
            return self
        kept = np.flatnonzero(self.strengths >= JUST_HAS)
        return Terms(self.vocabulary, kept.searchsorted(self.starts), self.numbers[kept], self.strengths[kept])

    def dense(self) -> np.ndarray:
        """Works by terms, for a small vocabulary."""
        strengths = np.zeros((self.works, len(self.vocabulary)), np.uint8)
        strengths[self.owners(), self.numbers] = self.strengths
        return strengths

    @cached_property
    def totals(self) -> np.ndarray:
        """Each term's strengths added up, in units of JUST_HAS. For a phrase, the texts that use it."""
        return np.bincount(self.numbers, self.strengths, len(self.vocabulary)) / JUST_HAS

    def followed_by(self, other: "Terms") -> "Terms":
        """Both sets of works, under this vocabulary. Phrases that only the others use are left behind."""
        numbers = pd.Index(self.vocabulary.name).get_indexer(pd.Index(other.vocabulary.name))[other.numbers]
        kept = np.flatnonzero(numbers >= 0)
        return Terms(
            self.vocabulary,
            np.concatenate([self.starts, kept.searchsorted(other.starts[1:]) + self.starts[-1]]),
            np.concatenate([self.numbers, numbers[kept]], dtype=np.int32),
            np.concatenate([self.strengths, other.strengths[kept]]),
        )


TermFinder = Callable[[Iterable[str]], Terms]
"""Gives the terms of a collection's works. It is told those of a reference, which count however few works have them."""
