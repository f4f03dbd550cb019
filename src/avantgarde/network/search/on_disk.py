"""A search too long to lose or too large for memory: its vectors, shards and table all live in the scratch folder."""

import hashlib
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from avantgarde._base.files import replacing
from avantgarde._base.memory import page_out
from avantgarde._base.progress import Progress
from avantgarde._base.threads import blocks
from avantgarde._base.workers import Arrays, Workers
from avantgarde.network.corpus import Corpus, Points
from avantgarde.network.search.exact import BLOCK_ROWS, Search, search_block, search_progress
from avantgarde.network.search.neighbours import Neighbours
from avantgarde.network.search.screen import Coarse

SHARD_ROWS = 4 * BLOCK_ROWS

_mappings: WeakValueDictionary[Path, np.ndarray] = WeakValueDictionary()


@dataclass(frozen=True)
class _StoredSearch:
    """A corpus's search of itself, small enough to send with every task."""

    folder: Path
    k: int
    window: int | None
    time_weight: float
    screened: bool

    def __call__(self, rows: slice) -> Arrays:
        points = Points(*_mapped(self.folder, Points._fields))
        coarse = Coarse(*_mapped(self.folder, Coarse._fields)) if self.screened else None
        search = Search(points.take(rows), points, self.k, "earlier", self.window, self.time_weight, coarse)
        found = [search_block(search.block(block)) for block in blocks(rows.stop - rows.start, BLOCK_ROWS)]
        return {name: np.concatenate(parts) for name, *parts in zip(Neighbours._fields, *found, strict=True)}


class LongSearch:
    """Moves a corpus to disk, as `corpus`, and stands in for `find_neighbours` on it, with the same results."""

    def __init__(self, corpus: Corpus, workers: Workers) -> None:
        digest = hashlib.sha256()
        for array in corpus.points:
            digest.update(array.data)
        self._workers, self._folder = workers, workers.scratch / digest.hexdigest()[:24]
        self.corpus = replace(corpus, points=Points(*self._moved_to_disk(corpus.points._asdict())))

    def __call__(self, search: Search, progress: Progress) -> Neighbours:
        search = search.prepared()
        stored = _StoredSearch(self._folder, search.k, search.window, search.time_weight, search.coarse is not None)
        held = [*self.corpus.points, *(self._moved_to_disk(search.coarse._asdict()) if search.coarse else ())]
        job = f"{self._folder.name}/{search.k}-{search.window}-{search.time_weight!r}-{SHARD_ROWS}"
        shape, report = (len(self.corpus.order), search.k), search_progress(search, progress)
        del search
        tasks = blocks(shape[0], SHARD_ROWS)
        paths = [self._workers.scratch / f"{job}-{name}" for name in Neighbours._fields]
        with (
            closing(self._workers.shards(stored, tasks, job)) as shards,
            paths[0].open("wb") as positions,
            paths[1].open("wb") as costs,
        ):
            for rows, shard in zip(tasks, shards, strict=True):
                positions.write(shard["position"].data)
                costs.write(shard["cost"].data)
                report(rows)
        # Nothing after the search reads many vectors, and the edges need their room.
        page_out(*held)
        mapped = (np.memmap(path, dtype, "r+", shape=shape) for path, dtype in zip(paths, ("i4", "f4"), strict=True))
        return Neighbours(*map(np.asarray, mapped))

    def _moved_to_disk(self, arrays: Arrays) -> tuple[np.ndarray, ...]:
        self._folder.mkdir(parents=True, exist_ok=True)
        for name, array in arrays.items():
            if not (path := self._folder / f"{name}.npy").exists():
                with replacing(path) as draft:
                    np.save(draft, array)
        return _mapped(self._folder, tuple(arrays))


def _mapped(folder: Path, names: tuple[str, ...]) -> tuple[np.ndarray, ...]:
    """One mapping for all of a process's threads, closed with its last user, since Windows deletes no mapped file.
    Copy-on-write, since Numba compiles anew for read-only arrays."""

    def shared(path: Path) -> np.ndarray:
        if (array := _mappings.get(path)) is None:
            _mappings[path] = array = np.load(path, mmap_mode="c")
        return np.asarray(array)

    return tuple(shared(folder / f"{name}.npy") for name in names)
