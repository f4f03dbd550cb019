"""Threads for work that releases the GIL: matrix products, Numba kernels, decoding, ONNX Runtime."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Task = TypeVar("Task")
Result = TypeVar("Result")


def thread_count() -> int:
    """The cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def native_pools() -> ThreadpoolController:
    """The BLAS thread pools. Finding them takes milliseconds, too long to repeat for every small job."""
    return ThreadpoolController()


def threaded_map(
    function: Callable[[Task], Result], tasks: Iterable[Task], *, threads: int | None = None
) -> Generator[Result]:
    """Yield results in task order, with few tasks in flight, so that memory is bounded and Ctrl-C is prompt.

    BLAS is held to one thread meanwhile: its own threads would fight ours and make rounding depend on their number.
    """
    threads = threads or thread_count()
    in_flight: deque[Future[Result]] = deque()
    with native_pools().limit(limits=1, user_api="blas"):
        pool = ThreadPoolExecutor(threads)
        try:
            for task in tasks:
                in_flight.append(pool.submit(function, task))
                if len(in_flight) >= 4 * threads:
                    yield in_flight.popleft().result()
            while in_flight:
                yield in_flight.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


def threaded_each(function: Callable[[Task], object], tasks: Iterable[Task]) -> None:
    """Run tasks that write their results in place."""
    deque(threaded_map(function, tasks), maxlen=0)


def blocks(count: int, size: int) -> list[slice]:
    """Cut `range(count)` into runs of `size`."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
