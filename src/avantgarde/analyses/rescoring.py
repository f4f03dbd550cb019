"""Runs many rescorings side by side, as far as memory allows."""

from collections.abc import Callable, Sequence
from contextlib import closing

from avantgarde._base.memory import recycling
from avantgarde._base.progress import Progress
from avantgarde._base.resources import memory_bytes
from avantgarde._base.threads import Result, Task, thread_count, threaded_map
from avantgarde.network.search.neighbours import Neighbours

_BYTES_AN_EDGE, _SHARE_OF_MEMORY = 16, 0.25


def rescorings(
    function: Callable[[Task], Result], tasks: Sequence[Task], table: Neighbours, stage: str, progress: Progress
) -> list[Result]:
    threads = min(thread_count(), int(_SHARE_OF_MEMORY * memory_bytes() / (_BYTES_AN_EDGE * table.cost.size)))
    function, results = recycling(function), []
    with closing(
        threaded_map(function, tasks, threads=threads) if threads > 1 else (function(task) for task in tasks)
    ) as each:
        for result in each:
            results.append(result)
            progress(stage, len(results), len(tasks))
    return results
