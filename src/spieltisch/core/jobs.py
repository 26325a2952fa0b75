"""Numbered jobs, run here, on other cores or on a cluster, and handed back in order."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol, TypeVar

from spieltisch.core.errors import InputError, Phrase

Result = TypeVar("Result")

# Long enough to hide the cost of sending a batch, short enough that little is lost or left to wait for.
BATCH_SECONDS = 0.2
BATCH_LIMIT = 100
# Batches in flight for each worker, so that one long game does not leave the other workers idle.
BACKLOG = 8

_busy = threading.Event()


class Batch(NamedTuple):
    results: list[Any]
    seconds: float
    failure: Phrase | None


class Workers(Protocol):
    def count(self) -> int: ...

    def submit(self, work: Callable[[], Batch]) -> Callable[[], Batch]:
        """Returns what waits for the batch."""


def run_batch(job: Callable[[int], object], numbers: range) -> Batch:
    results, failure, began = [], None, time.perf_counter()
    _busy.set()
    try:
        for number in numbers:
            results.append(job(number))
    except InputError as error:
        failure = error.phrase
    finally:
        _busy.clear()
    return Batch(results, time.perf_counter() - began, failure)


def in_order(job: Callable[[int], Result], numbers: range, workers: Workers) -> Iterator[Result]:
    """The order makes sums and stopping rules the same for any workers. The backlog bounds the memory."""
    waiting: deque[Callable[[], Batch]] = deque()
    size = 1
    while numbers or waiting:
        backlog = BACKLOG * workers.count()
        while numbers and len(waiting) < backlog:
            size = max(1, min(size, len(numbers) // backlog))
            waiting.append(workers.submit(partial(run_batch, job, numbers[:size])))
            numbers = numbers[size:]
        batch = waiting.popleft()()
        yield from batch.results
        if batch.failure:
            raise InputError(batch.failure)
        size = min(BATCH_LIMIT, int(BATCH_SECONDS * len(batch.results) / max(batch.seconds, 1e-6)))


class ThisProcess:
    def count(self) -> int:
        return 1

    def submit(self, work: Callable[[], Batch]) -> Callable[[], Batch]:
        return work


class Processes:
    def __init__(self, pool: ProcessPoolExecutor, jobs: int) -> None:
        self.pool = pool
        self.jobs = jobs

    def count(self) -> int:
        return self.jobs

    def submit(self, work: Callable[[], Batch]) -> Callable[[], Batch]:
        return self.pool.submit(work).result


def _serve(lifeline: Connection) -> None:
    """Sets up a worker, which ends when its parent closes the lifeline or dies."""

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        # Not while it sends a result: the pool would wait for the rest for ever.
        _busy.wait(2)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    try:
        with theirs, ProcessPoolExecutor(jobs, context, _serve, (theirs,)) as pool, ours:
            yield Processes(pool, jobs)
    except BrokenExecutor:
        raise InputError(Phrase("A worker process died: it was killed, or a bot crashed it.")) from None


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Windows cannot wait for more processes than this.
    return min(usable, 61) if os.name == "nt" else usable


def local(jobs: int | None) -> contextlib.AbstractContextManager[Workers]:
    """So many processes on this machine, or one for each core."""
    jobs = jobs or cores()
    return contextlib.nullcontext(ThisProcess()) if jobs == 1 else _processes(jobs)
