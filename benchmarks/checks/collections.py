"""The real collections, embedded when first needed."""

from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

import avantgarde


class Collections:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.paintings = pd.read_csv(data / "paintings/works.csv")
        self.papers = pd.read_csv(data / "papers/papers.csv")

    def see(self, aspect: str = "overall", precision: str = "fast") -> np.ndarray:
        return avantgarde.embed_images(
            [self.data / "paintings" / name for name in self.paintings.image], aspect, precision
        )

    @cached_property
    def painting_vectors(self) -> np.ndarray:
        return self.see()

    @cached_property
    def paper_vectors(self) -> np.ndarray:
        return avantgarde.embed_texts((self.papers.title + "\n\n" + self.papers.abstract.fillna("")).str.strip())


def square_distances(vectors: np.ndarray) -> np.ndarray:
    """Of unit vectors, with infinity from a work to itself."""
    squares = 2 - 2 * vectors @ vectors.T
    np.fill_diagonal(squares, np.inf)
    return squares


def show(headings: list[str], rows: list[list[object]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
