"""A process that does one task after another, so that a task can be stopped and cannot take the server down with it.

Lines of JSON go both ways. A request starts a task; an empty one, or the end of the input, cancels it.
"""

import gc
import json
import os
import queue
import signal
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, TextIO

from avantgarde._base.errors import AvantgardeError, AvantgardeWarning

GRACE_SECONDS = 4
"""How long a cancelled task has to reach its next report of progress, and so to tidy up after itself."""
_SECONDS_BETWEEN_REPORTS = 0.2
_FOR_SCORING = ("avantgarde.media.vectors", "avantgarde.analyses.timeline", "avantgarde.pipeline")
"""Loaded while there is nothing to do, in steps, so that a task that arrives meanwhile waits little."""

Say = Callable[..., None]


class _Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes every handler of errors."""


class _Task:
    def __init__(self, request: dict[str, Any]) -> None:
        self._request, self._cancelled, self._ended = request, threading.Event(), threading.Event()
        self._stage, self._reported = "", 0.0

    def cancel(self) -> None:
        """A task that does not stop is killed, which runs and the cache are made to survive."""
        self._cancelled.set()
        if not self._ended.wait(GRACE_SECONDS):
            os._exit(1)

    def run(self, perform: Callable[..., Any], say: Say) -> dict[str, Any]:
        def progress(stage: str, done: int, total: int) -> None:
            if self._cancelled.is_set():
                raise _Cancelled
            if stage != self._stage or done == total or time.monotonic() > self._reported + _SECONDS_BETWEEN_REPORTS:
                self._stage, self._reported = stage, time.monotonic()
                say(progress=[stage, int(done), int(total)])

        def note(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if issubclass(category, AvantgardeWarning):
                say(note=str(message))

        try:
            with warnings.catch_warnings(action="always", category=AvantgardeWarning):
                warnings.showwarning = note
                if self._cancelled.is_set():
                    raise _Cancelled
                return {"state": "done", "result": perform(progress, **self._request)}
        except _Cancelled:
            return {"state": "cancelled"}
        except Exception as error:
            return {"state": "failed", "error": _explained(error)}
        finally:
            self._ended.set()


def _explained(error: Exception) -> str:
    if isinstance(error, AvantgardeError):
        return str(error)
    if isinstance(error, OSError):
        return (
            f"{error.filename or 'Writing or reading failed'}: {error.strerror or error}. Close any program that has "
            "the file open, check that there is room on the disk, and try again."
        )
    traceback.print_exception(error)
    return f"This failed in a way that avantgarde did not foresee ({type(error).__name__}: {error}). Please report it."


def _listen(requests: TextIO, tasks: "queue.SimpleQueue[_Task | None]") -> None:
    task = None
    for line in requests:
        if request := json.loads(line):
            tasks.put(task := _Task(request))
        elif task:
            task.cancel()
    if task:
        task.cancel()
    tasks.put(None)


def main() -> None:
    # Ctrl-C and a closing terminal reach every process. The server hears them too, and stops its workers in good order.
    for name in {"SIGINT", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, name), signal.SIG_IGN)
    # Out of the libraries' reach: they may print, and on Windows they hang as they load if the input is being read.
    requests, replies = os.fdopen(os.dup(0), encoding="ascii"), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    tasks: queue.SimpleQueue[_Task | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, tasks), daemon=True).start()
    speaking = threading.Lock()

    def say(**message: Any) -> None:
        # If the server has gone, the input has ended too, and that cancels the task.
        with speaking, suppress(OSError), open(replies, "w", encoding="ascii", closefd=False) as file:
            file.write(json.dumps(message) + "\n")

    # It takes seconds, which pass while she is choosing. The server imports this module, and does without.
    gc.set_threshold(200_000)
    from avantgarde.app.tasks import perform

    unloaded = list(_FOR_SCORING)
    while True:
        while unloaded and tasks.empty():
            import_module(unloaded.pop(0))
        if (task := tasks.get()) is None:
            return
        say(**task.run(perform, say))
        # The collector runs seldom, and an idle worker should not hold a run's tables.
        gc.collect()


if __name__ == "__main__":
    main()
