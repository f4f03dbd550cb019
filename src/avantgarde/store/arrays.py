"""The arrays from which a run answers questions, each in a file that names it. Nothing is pickled."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from avantgarde._base.memory import page_out
from avantgarde.measures.protocol import Measured
from avantgarde.measures.scores import Scores
from avantgarde.network.corpus import Corpus, Frame, Points
from avantgarde.network.settings import Settings

Parts = dict[str, dict[str, Any]]
"""PART.NAME.npy is parts[PART][NAME]."""

_MAPPED_FROM_BYTES = 8 << 20
_OF_A_MEASURE = ("values", "evidence", "cautions")


def save_parts(folder: Path, parts: Mapping[str, Mapping[str, Any]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for part, values in parts.items():
        for name, value in values.items():
            np.save(folder / f"{part}.{name}.npy", value, allow_pickle=False)
            page_out(value)


def load_parts(folder: Path, *, mapped: bool = False, only: str = "*") -> Parts:
    """Large arrays that are `mapped` cost only what is read of them, but their files stay open while they live, and
    Windows replaces no open file. They are copy-on-write, since Numba compiles anew for read-only arrays."""
    parts: Parts = {}
    for path in sorted(folder.glob(f"{only}.*.npy")):
        part, _, name = path.stem.rpartition(".")
        array = np.load(path, mmap_mode="c" if mapped and path.stat().st_size >= _MAPPED_FROM_BYTES else None)
        parts.setdefault(part, {})[name] = np.asarray(array) if array.ndim else array.item()
    return parts


def parts_of(scores: Scores) -> dict[str, Mapping[str, Any]]:
    corpus = scores.corpus
    return {
        "points": corpus.points._asdict(),
        "frame": vars(corpus.frame),
        "corpus": {"order": corpus.order, "teams": corpus.teams, "within": corpus.within},
    } | {f"{name}.{part}": getattr(each, part) for name, each in scores.measured.items() for part in _OF_A_MEASURE}


def scores_of(parts: Parts, measures: Iterable[str], settings: Settings) -> Scores:
    corpus = Corpus(Points(**parts["points"]), Frame(**parts["frame"]), **parts["corpus"])
    measured = {
        name: Measured(
            corpus,
            settings,
            parts[f"{name}.values"],
            parts.get(f"{name}.evidence", {}),
            parts.get(f"{name}.cautions", {}),
        )
        for name in measures
    }
    return Scores(measured)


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

    @property
    def held(self) -> np.ndarray:
        return np.asarray(np.diff(self._offsets) > 0)

    def __call__(self, work: int) -> bytes:
        with self._path.open("rb") as file:
            file.seek(self._offsets[work])
            return file.read(self._offsets[work + 1] - self._offsets[work])
