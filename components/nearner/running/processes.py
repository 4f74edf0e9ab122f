"""A pool of local worker processes that end with their parent, and hold its shared data."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing.connection import Connection, wait
from multiprocessing.context import BaseContext, SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

import srsly
from threadpoolctl import threadpool_limits

from nearner.collector import collector_frozen
from nearner.files.errors import NearnerError

#: Forked workers start at once and share their parent's memory. Only on Linux is that safe.
FORKS = sys.platform == "linux"

#: In a worker: gives the data that all its tasks share.
_get_shared: Callable[[], Any]


class _ProcessWithoutScript(SpawnProcess):
    """A spawned process would first run the user's script again, and so start workers itself,
    unless that has an `if __name__ == "__main__"` guard. This one is not told of the script."""

    def start(self) -> None:
        script = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = script


class _ContextWithoutScript(SpawnContext):
    Process = _ProcessWithoutScript


def _start_worker(stop: Connection, load_shared: Callable[[], Any]) -> None:
    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([parent.sentinel, stop])
        os._exit(1)

    global _get_shared
    _get_shared = cache(load_shared)  # The first task loads it, and so reports any fault in that.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and stops us.
    threading.Thread(target=leave_with_parent, daemon=True).start()
    threadpool_limits(1)
    for library in ("OMP", "OPENBLAS", "MKL"):  # For those that are not loaded yet.
        os.environ[f"{library}_NUM_THREADS"] = "1"


def call_in_worker(call: Callable[[Any], Any]) -> Any:
    """Submit this to the pool, to have `call` called with the shared data."""
    return call(_get_shared())


@contextmanager
def process_pool(count: int, shared: Any) -> Iterator[ProcessPoolExecutor]:
    """Forked workers inherit `shared`. Spawned ones each get a copy as they start."""
    context: BaseContext
    load_shared: Callable[[], Any]
    if FORKS:
        context, load_shared = multiprocessing.get_context("fork"), lambda: shared
    else:  # srsly pickles what a script or a notebook defines by value.
        context = _ContextWithoutScript()
        load_shared = partial(srsly.pickle_loads, srsly.pickle_dumps(shared))
    stop_signal, stop = context.Pipe(duplex=False)
    with (
        collector_frozen(),  # The collector's bookkeeping would copy the shared pages.
        stop_signal,
        stop,
        ProcessPoolExecutor(count, context, _start_worker, (stop_signal, load_shared)) as pool,
    ):
        try:
            pool.submit(int).result()  # Fork now, before any thread runs or any output is open.
            yield pool
        except BrokenProcessPool as error:
            raise NearnerError(
                "a worker was killed, perhaps for lack of memory; run again, with fewer jobs (-j)"
            ) from error
        except BaseException:
            stop.send(None)
            raise
