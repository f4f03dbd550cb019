"""The arrays and tables from which a run answers questions. Nothing is pickled, and no path is kept."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from avantgarde.network.corpus import Corpus, Frame, Points
from avantgarde.network.graph import Network
from avantgarde.network.scores import MEASURES, Scores
from avantgarde.network.search import Neighbours
from avantgarde.network.settings import Settings


def save_scores(folder: Path, scores: Scores) -> None:
    """One aspect's network and scores."""
    network, corpus = scores.network, scores.network.corpus
    arrays = corpus.points._asdict() | network.neighbours._asdict()
    arrays |= {"order": corpus.order, "centre": corpus.frame.centre, "balance": network.balance}
    arrays |= {"scale": np.array([corpus.frame.scale]), "sigma_squared": np.array([network.sigma_squared])}
    arrays |= {measure: getattr(scores, measure) for measure in MEASURES}
    folder.mkdir(parents=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def load_scores(folder: Path, settings: dict[str, Any]) -> Scores:
    """The arrays are mapped, not read, so opening a large run costs only the parts that are used."""

    def load(name: str) -> np.ndarray:
        return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c", allow_pickle=False))

    corpus = Corpus(Points(*map(load, Points._fields)), Frame(load("centre"), load("scale").item()), load("order"))
    neighbours = Neighbours(*map(load, Neighbours._fields))
    network = Network(corpus, Settings(**settings), neighbours, load("sigma_squared").item(), load("balance"))
    measures = {measure: np.array(load(measure)) for measure in MEASURES}
    return Scores(years=corpus.in_input_order(corpus.points.years), network=network, **measures)


def save_thumbnails(folder: Path, thumbnails: Iterable[bytes]) -> None:
    """JPEGs end to end in one file, since a folder of 60,000 small ones is slow to copy."""
    with (folder / "thumbnails.bin").open("wb") as file:
        np.save(folder / "thumbnail_offsets.npy", np.cumsum([0, *map(file.write, thumbnails)]))


class Thumbnails:
    """A JPEG for each scored work; empty for one that has no picture."""

    def __init__(self, folder: Path) -> None:
        self._path, self._offsets = folder / "thumbnails.bin", np.load(folder / "thumbnail_offsets.npy")

    def __bool__(self) -> bool:
        return bool(self._offsets[-1])

    def __call__(self, work: int) -> bytes:
        with self._path.open("rb") as file:
            file.seek(self._offsets[work])
            return file.read(self._offsets[work + 1] - self._offsets[work])
