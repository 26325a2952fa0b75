"""The worker processes in which bots, reviews and the lab's games run."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

import pebble

from spieltisch import _build

Result = TypeVar("Result")

# The whole pool waits while a worker is asked to end, and compiled code does not hear the request.
pebble.CONSTS.term_timeout = 0.2


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Windows cannot wait for more processes than this.
    return min(usable, 61) if os.name == "nt" else usable


class _CountingContext(SpawnContext):
    started = 0

    def Process(self, **arguments: Any) -> SpawnProcess:  # type: ignore[override]
        self.started += 1
        return SpawnProcess(**arguments)


def _set_up_worker(preload: Callable[[], None] | None, niceness: int) -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    # What a bot prints must not get into a command's result.
    sys.stdout = sys.stderr
    if preload:
        preload()
    if sys.platform != "win32":
        os.nice(niceness)


class ProcessPool:
    """Workers ignore Ctrl-C and SIGHUP, and end with their parent. One that dies or is late is replaced."""

    def __init__(self, size: int, preload: Callable[[], None] | None = None, niceness: int = 0) -> None:
        self.size = size
        self._setup = preload, niceness
        self._context = _CountingContext()
        self._pool: pebble.ProcessPool | None = None
        self._from_source = False

    @property
    def has_lost_a_worker(self) -> bool:
        return self._context.started > self.size

    def start(self) -> pebble.ProcessPool:
        """Pebble starts a pool when asked if it is active, and gives it up when an idle worker dies."""
        if self._pool is None or not self._pool.active:
            self.stop(wait=False)
            self._from_source = not _build.is_compiled_by_now()
            self._pool = pebble.ProcessPool(self.size, 0, _set_up_worker, self._setup, self._context)
            if not self._pool.active:
                raise OSError("No worker process could be started.")
        return self._pool

    def submit(self, work: Callable[[], Result], seconds: float | None = None) -> Future[Result]:
        """The seconds count from when a worker takes it up. Cancelling it then kills that worker."""
        return self.start().schedule(work, timeout=seconds)

    def take_up_engine(self) -> None:
        """Workers that run from source finish their work and give way, once the engine is compiled."""
        if (pool := self._pool) and self._from_source and _build.is_compiled_by_now():
            self._pool = None
            pool.close()  # type: ignore[no-untyped-call]
            threading.Thread(target=pool.join, daemon=True).start()
            self.start()

    def stop(self, wait: bool = True) -> None:
        """Unfinished work is dropped. The next work starts new processes."""
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            if wait:
                pool.join()
            else:
                threading.Thread(target=pool.join).start()
