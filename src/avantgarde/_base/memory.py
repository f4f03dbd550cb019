"""Room for large tables: where it starts, using it again, and giving it back."""

import mmap
import threading
import weakref
from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike

from avantgarde._base.threads import Result, Task

CACHE_LINE = 64
_LEAST_RECYCLED_BYTES = 1 << 23

_this_thread = threading.local()


def empty_table(shape: tuple[int, int], dtype: DTypeLike) -> np.ndarray:
    """It starts on a cache line. NumPy's own may not, and then every wide read of it costs two."""
    size = shape[0] * shape[1] * np.dtype(dtype).itemsize
    memory = _memory(size + CACHE_LINE)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size].view(dtype).reshape(shape)


def recycling(function: Callable[[Task], Result]) -> Callable[[Task], Result]:
    """The same function, but its tables take the memory of those that earlier calls on that thread have finished with.

    The system clears fresh memory a page at a time, which can cost more than filling the table.
    """
    kept = threading.local()

    def recycled(task: Task) -> Result:
        _this_thread.spare = vars(kept).setdefault("spare", [])
        try:
            return function(task)
        finally:
            _this_thread.spare = None

    return recycled


def page_out(*arrays: object) -> None:
    """Give back the memory of those that are mapped files, which must hold no private changes. They stay readable."""
    for owner in arrays:
        while not isinstance(owner, mmap.mmap | None):
            owner = getattr(owner, "base", None)
        if owner is not None and hasattr(mmap, "MADV_DONTNEED"):
            owner.madvise(mmap.MADV_DONTNEED)


def _memory(size: int) -> np.ndarray:
    spare: list[np.ndarray] | None = getattr(_this_thread, "spare", None)
    if spare is None or size < _LEAST_RECYCLED_BYTES:
        return np.empty(size, np.uint8)
    # The smallest that fits. If none does, the largest makes way, so that spare ones cannot pile up.
    choice = min(range(len(spare)), key=lambda at: (len(spare[at]) < size, abs(len(spare[at]) - size)), default=None)
    memory = None if choice is None else spare.pop(choice)
    if memory is None or len(memory) < size:
        memory = np.empty(size + size // 2, np.uint8)
    # Through a memoryview, so that every view of the table keeps `lent` alive, and not just the memory.
    lent = np.frombuffer(memory.data, np.uint8)
    weakref.finalize(lent, spare.append, memory)
    return lent
