"""The server's work in other processes, so that no bot can hold it up or bring it down."""

import asyncio
import math
import pickle
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from spieltisch.bots.base import bot
from spieltisch.core.offload import SHORT_STEPS
from spieltisch.core.pool import ProcessPool
from spieltisch.tables.errors import too_busy
from spieltisch.tables.limits import Limits

Result = TypeVar("Result")

STARTING_SECONDS = 60.0
# Our own bots and hints keep to their time, but a worker's first one loads the network. On a slow machine
# a tighter limit would kill each new worker before it has done so.
LOADING_SECONDS = 30.0
IDLE_SECONDS = 60.0
# Where cores are short the event loop goes first, then the bots, then the background.
LIVE_NICENESS, BACKGROUND_NICENESS = 7, 10


class WorkerError(Exception):
    """The work raised, its process died, or it ran out of time."""


class Job(NamedTuple):
    work: Callable[[], Any]
    seconds: float
    # Of the game in it, if that is known. A view is pickled with all its events.
    steps: float
    result: "asyncio.Future[Any]"


def _preload(bots: Sequence[str]) -> None:
    """A bot that is slow to import would otherwise miss its first deadline, in every new worker."""
    for name in bots:
        bot(name)


def _call(work: bytes) -> Any:
    """Unpickled here, since Pebble would do it under a lock that all workers share."""
    try:
        return pickle.loads(work)()
    except BaseException as error:
        # A bot's own exception may not survive pickling, and its SystemExit would end the server.
        raise WorkerError(repr(error)) from None


class JobQueue:
    """A job gets to the pool only when a worker is free, so one that is cancelled first costs nothing."""

    def __init__(self, pool: ProcessPool) -> None:
        self.pool = pool
        self.waiting: deque[Job] = deque()
        self.running: set[asyncio.Task[Any]] = set()
        self.last_used = time.monotonic()

    def __len__(self) -> int:
        return len(self.waiting) + len(self.running)

    async def execute(self, job: Job) -> Any:
        try:
            async with asyncio.timeout(STARTING_SECONDS + job.seconds):
                short = job.steps <= SHORT_STEPS
                work = pickle.dumps(job.work) if short else await asyncio.to_thread(pickle.dumps, job.work)
                future = self.pool.submit(partial(_call, work), job.seconds)
                return await asyncio.wrap_future(future)
        except (OSError, BrokenExecutor) as error:
            raise WorkerError(f"its worker was lost ({error!r})") from None


class Workers:
    """Bots and hints go first. Background work has processes of its own, so that no bot waits for it."""

    def __init__(self, count: int, bots: Sequence[str], most_waiting: int = Limits.waiting_work) -> None:
        self.count = count
        self.most_waiting = most_waiting
        self.live = JobQueue(ProcessPool(count, partial(_preload, bots), LIVE_NICENESS))
        self.background = JobQueue(ProcessPool(count, niceness=BACKGROUND_NICENESS))
        self._closed = False

    def start(self) -> None:
        """Ahead of the first bot's deadline."""
        self.live.pool.start()

    def share(self, seconds: float) -> float:
        """So much of the time wanted as leaves the same to all who are waiting."""
        return seconds * min(1.0, self.count / (1 + len(self.live)))

    async def run(
        self,
        function: Callable[..., Result],
        *arguments: Any,
        seconds: float,
        refusable: bool = True,
        steps: float = math.inf,
    ) -> Result:
        """The function's result from another process, where it may take so many seconds."""
        return await self._enqueue(self.live, partial(function, *arguments), seconds, refusable, steps)

    async def run_in_background(
        self, function: Callable[..., Result], *arguments: Any, seconds: float
    ) -> Result:
        """The same on the cores that bots leave free, or on one if they leave none."""
        return await self._enqueue(self.background, partial(function, *arguments), seconds, True, math.inf)

    def _enqueue(
        self, queue: JobQueue, work: Callable[[], Result], seconds: float, refusable: bool, steps: float
    ) -> "asyncio.Future[Result]":
        if refusable and len(queue.waiting) >= self.most_waiting:
            raise too_busy()
        job = Job(work, seconds, steps, asyncio.get_running_loop().create_future())
        queue.waiting.append(job)
        self._dispatch()
        return job.result

    def _dispatch(self) -> None:
        spare = max(1, self.count - len(self.live))
        for queue, most in ((self.live, self.count), (self.background, spare)):
            while queue.waiting and len(queue.running) < most and not self._closed:
                if not (job := queue.waiting.popleft()).result.cancelled():
                    task = asyncio.create_task(queue.execute(job))
                    queue.running.add(task)
                    task.add_done_callback(partial(self._finish, queue, job.result))

    def _finish(self, queue: JobQueue, result: "asyncio.Future[Any]", task: "asyncio.Task[Any]") -> None:
        queue.running.remove(task)
        queue.last_used = time.monotonic()
        if task.cancelled():
            result.cancel()
        elif error := task.exception():
            if not result.cancelled():
                result.set_exception(error)
        elif not result.cancelled():
            result.set_result(task.result())
        self._dispatch()

    def maintain(self) -> None:
        # Background work is rare, and its processes take memory.
        if not self.background and time.monotonic() > self.background.last_used + IDLE_SECONDS:
            self.background.pool.stop(wait=False)
        for queue in (self.live, self.background):
            queue.pool.take_up_engine()

    def close(self) -> None:
        self._closed = True
        for queue in (self.live, self.background):
            for future in (*queue.running, *(job.result for job in queue.waiting)):
                future.cancel()
            queue.pool.stop()
