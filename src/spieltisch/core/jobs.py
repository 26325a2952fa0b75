"""Numbered jobs, run here, on other cores or on a cluster, and handed back in order."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from pebble import ProcessExpired

from spieltisch.core.errors import InputError, Phrase, trace_of
from spieltisch.core.pool import ProcessPool, cores

Result = TypeVar("Result")

# Long enough to hide the cost of sending a batch, short enough that little is lost or left to wait for.
BATCH_SECONDS = 0.2
BATCH_LIMIT = 100
# Batches in flight for each worker, so that one long game does not leave the other workers idle.
BACKLOG = 8
CHECK_SECONDS = 1.0
WORKER_DIED = Phrase("A worker process died: it was killed, or a bot crashed it.")


class Batch(NamedTuple):
    results: list[Any]
    seconds: float
    failure: InputError | None


class Executor(Protocol):
    def count(self) -> int: ...

    def submit(self, work: Callable[[], Batch]) -> Callable[[], Batch]:
        """Returns what waits for the batch."""


def run_batch(job: Callable[[int], object], numbers: range) -> Batch:
    results, failure, began = [], None, time.perf_counter()
    try:
        for number in numbers:
            results.append(job(number))
    except InputError as error:
        failure = InputError(error.phrase)
        failure.add_note(trace_of(error))
    return Batch(results, time.perf_counter() - began, failure)


def in_order(job: Callable[[int], Result], numbers: range, executor: Executor) -> Iterator[Result]:
    """The order makes sums and stopping rules the same for any workers. The backlog bounds the memory."""
    waiting: deque[Callable[[], Batch]] = deque()
    size = 1
    while numbers or waiting:
        backlog = BACKLOG * executor.count()
        while numbers and len(waiting) < backlog:
            size = max(1, min(size, len(numbers) // backlog))
            waiting.append(executor.submit(partial(run_batch, job, numbers[:size])))
            numbers = numbers[size:]
        batch = waiting.popleft()()
        yield from batch.results
        if batch.failure:
            raise batch.failure
        size = min(BATCH_LIMIT, int(BATCH_SECONDS * len(batch.results) / max(batch.seconds, 1e-6)))


class ThisProcess:
    def count(self) -> int:
        return 1

    def submit(self, work: Callable[[], Batch]) -> Callable[[], Batch]:
        return work


class Processes:
    def __init__(self, pool: ProcessPool) -> None:
        self.pool = pool

    def count(self) -> int:
        return self.pool.size

    def submit(self, work: Callable[[], Batch]) -> Callable[[], Batch]:
        return partial(self._result, self.pool.submit(work))

    def _result(self, future: Future[Batch]) -> Batch:
        """Pebble does not fail the batch of a worker that exits with status 0, so it would never come."""
        while not wait([future], CHECK_SECONDS).done:
            if self.pool.has_lost_a_worker:
                raise InputError(WORKER_DIED)
        if isinstance(future.exception(), BrokenExecutor | ProcessExpired):
            raise InputError(WORKER_DIED)
        return future.result()


@contextlib.contextmanager
def local_executor(processes: int | None, jobs: int) -> Iterator[Executor]:
    """So many processes on this machine, or one for each core, but no more than there are jobs."""
    processes = processes or cores()
    pool = ProcessPool(max(1, min(processes, jobs)))
    try:
        yield ThisProcess() if processes == 1 else Processes(pool)
    finally:
        pool.stop()
