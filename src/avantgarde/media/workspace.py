"""Computes what the cache lacks, on this machine's threads or on a cluster, by the same function."""

import secrets
import threading
from collections.abc import Callable, Generator, Hashable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

import numpy as np

from avantgarde._base.progress import Progress, silent
from avantgarde._base.threads import Task, blocks, thread_count, threaded_map
from avantgarde._base.workers import Arrays, Workers
from avantgarde.media.cache import open_cache
from avantgarde.media.cache.entries import Cache

Encoder = TypeVar("Encoder")
Values = dict[str, bytes]
"""For each recipe's key its value, or under FAILURE the reason why there are none."""
FAILURE = "failure"
Compute = Callable[[list[Task]], list[Values]]
_WORKS_PER_SHARD = 32
# A model's weights push all else out of the processor's caches, so the small steps around it take half the time when
# each is done for several works in a row. A short job goes one by one, to keep every core busy.
_MOST_TOGETHER, _BATCHES_PER_CORE = 8, 16

_loading = threading.Lock()


@lru_cache(maxsize=3)
def _kept(make: Callable[..., Any], arguments: tuple[Hashable, ...]) -> Any:
    return make(*arguments)


def loaded(make: Callable[..., Encoder], *arguments: Hashable) -> Encoder:
    """An encoder, made once in each process however many threads ask."""
    with _loading:
        encoder: Encoder = _kept(make, arguments)
    return encoder


@dataclass(frozen=True)
class Workspace:
    """Where results are kept, who hears of the progress, and the cluster if there is one."""

    cache: Cache
    progress: Progress
    cluster: Workers | None = None

    def prepare(self, load: Callable[[], object]) -> None:
        """Load a model here, unless it is to run elsewhere."""
        if not self.cluster:
            self.progress("Preparing the model", 0, 1)
            load()
            self.progress("Preparing the model", 1, 1)

    def fill_cache(
        self, compute: Compute[Task], lacking: dict[bytes, Task], stage: str
    ) -> Generator[tuple[bytes, str]]:
        """Yield each digest once its values are kept, with why it has none or "". `compute` must be picklable."""
        digests, tasks, cluster = list(lacking), list(lacking.values()), self.cluster
        share = len(tasks) // (_BATCHES_PER_CORE * thread_count())
        together = _WORKS_PER_SHARD if cluster else min(max(1, share), _MOST_TOGETHER)
        parts = blocks(len(tasks), together)
        batches = [tasks[part] for part in parts]
        with closing(_on_cluster(compute, batches, cluster) if cluster else threaded_map(compute, batches)) as results:
            for part, batch in zip(parts, results, strict=True):
                found = dict(zip(digests[part], batch, strict=True))
                if sound := {digest: values for digest, values in found.items() if FAILURE not in values}:
                    self.cache.put_all(sound)
                for digest, values in found.items():
                    yield digest, values.get(FAILURE, b"").decode()
                self.progress(stage, part.stop, len(tasks))


@contextmanager
def open_workspace(progress: Progress = silent, workers: Workers | None = None) -> Iterator[Workspace]:
    with open_cache() as cache:
        yield Workspace(cache, progress, workers if workers and workers.cluster else None)


@dataclass(frozen=True)
class _Batch(Generic[Task]):
    compute: Compute[Task]

    def __call__(self, tasks: list[Task]) -> Arrays:
        results = enumerate(self.compute(tasks))
        return {
            f"{at} {name}": np.frombuffer(value, np.uint8) for at, values in results for name, value in values.items()
        }


def _on_cluster(compute: Compute[Task], batches: list[list[Task]], workers: Workers) -> Generator[list[Values]]:
    # A new name each time: the cache remembers what was finished, and a failure must not be remembered at all.
    job = f"features-{secrets.token_hex(8)}"
    with closing(workers.shards(_Batch(compute), batches, job)) as shards:
        for batch, shard in zip(batches, shards, strict=True):
            results: list[Values] = [{} for _ in batch]
            for key, value in shard.items():
                at, _, name = key.partition(" ")
                results[int(at)][name] = value.tobytes()
            yield results
