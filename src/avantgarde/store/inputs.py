"""Knows the files that a run was made from when it meets them again, though the run keeps no path.

A file is marked three ways: by where it is, by where it is from the run, and by its name and size. So it is known
however its path is spelt, and after it, the run, or both have been moved.
"""

import hashlib
import os
import stat
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PureWindowsPath

import numpy as np


@dataclass(frozen=True)
class Inputs:
    run: Path
    marks: np.ndarray
    """Sorted."""

    @classmethod
    def of(cls, run: Path, files: Iterable[str | Path]) -> "Inputs":
        marker = _Marker(run)
        return cls(run, _digests(mark for file in dict.fromkeys(map(str, files)) for mark in marker.marks(file)))

    @classmethod
    def named(cls, run: Path, names: Iterable[str]) -> "Inputs":
        """Where only the files' names are known, after any folders with either kind of slash."""
        return cls(run, _digests(f"name {PureWindowsPath(name).name}" for name in set(names)))

    def __or__(self, other: "Inputs") -> "Inputs":
        return Inputs(self.run, np.union1d(self.marks, other.marks))

    def __contains__(self, path: Path) -> bool:
        marks = _Marker(self.run).marks(str(path))
        if not marks:
            return False
        digests = _digests([*marks, f"name {path.resolve().name}"])
        return bool((self.marks.searchsorted(digests, "right") > self.marks.searchsorted(digests)).any())


class _Marker:
    """Resolves each folder once, since a collection's files lie in few."""

    def __init__(self, run: Path) -> None:
        self._run, self._folder_marks = run.resolve(), cache(self._places)

    def marks(self, file: str) -> list[str]:
        try:
            status = os.lstat(file)
            if stat.S_ISLNK(status.st_mode):
                file = os.path.realpath(file)
                status = os.lstat(file)
        except (OSError, ValueError):
            return []
        folder, name = os.path.split(file)
        return [*(f"{place}/{name}" for place in self._folder_marks(folder)), f"size {status.st_size} {name}"]

    def _places(self, folder: str) -> list[str]:
        real = Path(folder).resolve()
        places = [f"at {real.as_posix()}"]
        # Windows has no path from one drive to another.
        with suppress(ValueError):
            places.append(f"from the run {Path(os.path.relpath(real, self._run)).as_posix()}")
        return places


def _digests(marks: Iterable[str]) -> np.ndarray:
    # Windows and macOS ignore letter case, and macOS the way in which an accent is composed.
    plain = (unicodedata.normalize("NFC", mark).casefold().encode(errors="replace") for mark in marks)
    return np.unique(np.frombuffer(b"".join(hashlib.sha256(mark).digest()[:8] for mark in plain), "<u8"))
