"""Processes in which bots think, so that no bot can hold up or bring down the server."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeVar

from spieltisch.bots.base import bot
from spieltisch.tables.errors import too_busy
from spieltisch.tables.limits import USUAL

Result = TypeVar("Result")

STARTING_SECONDS = 60.0
RETIRING_SECONDS = 60.0
# Where cores are short the event loop goes first, then the bots, then the background.
LIVE_NICENESS, BACKGROUND_NICENESS = 5, 10


class WorkerError(Exception):
    """The work raised, its process died, or it ran out of time."""


class Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    seconds: float
    result: "asyncio.Future[Any]"


def _serve(line: Connection, bots: Sequence[str], niceness: int) -> None:
    # Ctrl-C is the server's business. When the server is gone the line closes, and that ends this loop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A bot that is slow to import would otherwise miss its first deadline, in every new worker.
    for name in bots:
        bot(name)
    if sys.platform != "win32":
        os.nice(niceness)
    with contextlib.suppress(EOFError, OSError):
        line.send(None)
        while True:
            function, arguments = line.recv()
            try:
                line.send((function(*arguments), None))
            except Exception as error:
                line.send((None, repr(error)))


class Worker:
    def __init__(self, bots: Sequence[str], niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.line, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, bots, niceness), daemon=True)
        self.process.start()
        theirs.close()
        self.ready = False

    def run(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], seconds: float
    ) -> tuple[Any, str | None]:
        if not self.ready:
            self._receive(STARTING_SECONDS)
            self.ready = True
        self.line.send((function, arguments))
        result, failure = self._receive(seconds)
        return result, failure

    def _receive(self, seconds: float) -> Any:
        if not self.line.poll(seconds):
            raise TimeoutError("no answer in time")
        return self.line.recv()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


class Crew:
    """Workers for one kind of work, and those who wait for them. One is started when none is idle."""

    def __init__(self, bots: Sequence[str], niceness: int) -> None:
        self.hire = partial(Worker, bots, niceness)
        self.idle: list[Worker] = []
        self.busy: set[Worker] = set()
        self.waiting: deque[Job] = deque()
        self.last_used = time.monotonic()


class Workers:
    """Bots and hints go first. Background work has processes of its own, so that no bot waits for it."""

    def __init__(self, count: int, bots: Sequence[str], most_waiting: int = USUAL.waiting_work) -> None:
        self.count = count
        self.most_waiting = most_waiting
        self.live, self.background = Crew(bots, LIVE_NICENESS), Crew((), BACKGROUND_NICENESS)
        self._threads = ThreadPoolExecutor(2 * count, "worker")
        self._closed = False

    def start(self) -> None:
        """Ahead of the first bot's deadline."""
        self.live.idle = [self.live.hire() for _ in range(self.count)]

    def share(self, seconds: float) -> float:
        """So much of the time wanted as leaves the same to all who are waiting."""
        return seconds * min(1.0, self.count / (1 + len(self.live.busy) + len(self.live.waiting)))

    async def run(
        self, function: Callable[..., Result], *arguments: Any, seconds: float, refusable: bool = True
    ) -> Result:
        """The function's result from another process, where it may take so many seconds."""
        result: Result = await self._queued(self.live, function, arguments, seconds, refusable)
        return result

    async def run_behind(self, function: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
        """The same on the cores that bots leave free, or on one if they leave none."""
        result: Result = await self._queued(self.background, function, arguments, seconds, True)
        return result

    async def _queued(
        self,
        crew: Crew,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        seconds: float,
        refusable: bool,
    ) -> Any:
        if refusable and len(crew.waiting) >= self.most_waiting:
            raise too_busy()
        job = Job(function, arguments, seconds, asyncio.get_running_loop().create_future())
        crew.waiting.append(job)
        self._dispatch()
        return await job.result

    def _dispatch(self) -> None:
        spare = max(1, self.count - len(self.live.busy) - len(self.live.waiting))
        for crew, most in ((self.live, self.count), (self.background, spare)):
            while crew.waiting and len(crew.busy) < most and not self._closed:
                if not (job := crew.waiting.popleft()).result.cancelled():
                    self._start(crew, job)

    def _start(self, crew: Crew, job: Job) -> None:
        try:
            worker = crew.idle.pop() if crew.idle else crew.hire()
        except OSError as error:
            job.result.set_exception(WorkerError(f"no worker could be started ({error!r})"))
            return
        crew.busy.add(worker)
        running = asyncio.get_running_loop().run_in_executor(
            self._threads, worker.run, job.function, job.arguments, job.seconds
        )
        running.add_done_callback(partial(self._finish, crew, worker, job))

    def _finish(self, crew: Crew, worker: Worker, job: Job, running: "asyncio.Future[Any]") -> None:
        crew.busy.remove(worker)
        crew.last_used = time.monotonic()
        if error := running.exception():
            worker.stop()
            result, failure = None, f"its worker was replaced ({error!r})"
        else:
            crew.idle.append(worker)
            result, failure = running.result()
        if job.result.cancelled():
            pass
        elif failure:
            job.result.set_exception(WorkerError(failure))
        else:
            job.result.set_result(result)
        self._dispatch()

    def retire_idle(self) -> None:
        """Background work is rare, and its processes take memory."""
        if time.monotonic() > self.background.last_used + RETIRING_SECONDS:
            while self.background.idle:
                self.background.idle.pop().stop()

    def close(self) -> None:
        self._closed = True
        for crew in (self.live, self.background):
            for job in crew.waiting:
                job.result.cancel()
            for worker in (*crew.idle, *crew.busy):
                worker.stop()
        self._threads.shutdown()
