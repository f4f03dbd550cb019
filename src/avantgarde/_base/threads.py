"""Threads for work that releases the GIL: matrix products, Numba kernels, decoding, ONNX Runtime."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Task = TypeVar("Task")
Result = TypeVar("Result")


def thread_count() -> int:
    """The cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_this_thread = threading.local()


@cache
def _blas(scipy_is_loaded: bool) -> ThreadpoolController:
    """Finding the BLAS libraries takes milliseconds, too long to repeat. SciPy brings one of its own."""
    return ThreadpoolController().select(user_api="blas")


class _BlasLimit:
    """The limit is the whole process's, so calls that overlap share it: the first in sets it, the last out lifts it."""

    def __init__(self) -> None:
        self._lock, self._holders, self._lifts = threading.RLock(), 0, ExitStack()
        self._limited: set[bool] = set()

    def __enter__(self) -> None:
        with self._lock:
            self._holders += 1
            if (scipy_is_loaded := "scipy.linalg" in sys.modules) not in self._limited:
                self._limited.add(scipy_is_loaded)
                self._lifts.enter_context(_blas(scipy_is_loaded).limit(limits=1))

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._limited.clear()
                self._lifts.close()


single_threaded_blas = _BlasLimit()
"""BLAS's own threads would fight ours, and would make rounding depend on their number."""


@contextmanager
def as_worker() -> Iterator[None]:
    """Make one of a cluster's threads like one of ours."""
    _mark_worker()
    with single_threaded_blas:
        yield


def _mark_worker() -> None:
    _this_thread.is_worker = True


def _in_worker() -> bool:
    return getattr(_this_thread, "is_worker", False)


def threaded_map(
    function: Callable[[Task], Result], tasks: Iterable[Task], *, threads: int | None = None
) -> Generator[Result]:
    """Yield results in task order, with few tasks in flight, so that memory is bounded and Ctrl-C is prompt.

    Within one of its own tasks it uses no further threads, since the cores are already busy.
    """
    if _in_worker():
        yield from map(function, tasks)
        return
    threads = threads or thread_count()
    with single_threaded_blas, ThreadPoolExecutor(threads, initializer=_mark_worker) as pool:
        yield from in_order(pool, function, tasks, 4 * threads)


def in_order(
    executor: Executor, function: Callable[[Task], Result], tasks: Iterable[Task], most_in_flight: int
) -> Generator[Result]:
    """Like `executor.map`, but submits tasks only as results are taken."""
    in_flight: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            in_flight.append(executor.submit(function, task))
            if len(in_flight) >= most_in_flight:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        for future in in_flight:
            future.cancel()


def threaded_each(function: Callable[[Task], object], tasks: Iterable[Task]) -> None:
    """Run tasks that write their results in place."""
    deque(threaded_map(function, tasks), maxlen=0)


def blocks(stop: int, size: int, first: int = 0) -> list[slice]:
    """Cut `range(first, stop)` into runs of `size`."""
    return [slice(start, min(start + size, stop)) for start in range(first, stop, size)]
