"""Processes in which bots think, so that no bot can hold up or bring down the server."""

import asyncio
import contextlib
import multiprocessing
import queue
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from spieltisch.bots.base import bot

Result = TypeVar("Result")

STARTING_SECONDS = 60.0


class WorkerError(Exception):
    """The work raised, its process died, or it ran out of time."""


def _serve(line: Connection, bots: Sequence[str]) -> None:
    # Ctrl-C is the server's business. When the server is gone the line closes, and that ends this loop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A bot that is slow to import would otherwise miss its first deadline, in every new worker.
    for name in bots:
        bot(name)
    with contextlib.suppress(EOFError, OSError):
        line.send(None)
        while True:
            function, arguments = line.recv()
            try:
                line.send((function(*arguments), None))
            except Exception as error:
                line.send((None, repr(error)))


class Worker:
    def __init__(self, bots: Sequence[str]) -> None:
        context = multiprocessing.get_context("spawn")
        self.line, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, bots), daemon=True)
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


class Workers:
    def __init__(self, count: int, bots: Sequence[str]) -> None:
        self.bots = bots
        self.all = [Worker(bots) for _ in range(count)]
        self._idle: queue.SimpleQueue[int] = queue.SimpleQueue()
        for index in range(count):
            self._idle.put(index)
        self._threads = ThreadPoolExecutor(count, "worker")
        self._closed = False

    async def run(self, function: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
        """The function's result from another process, where it may take so many seconds."""
        loop = asyncio.get_running_loop()
        result: Result = await loop.run_in_executor(self._threads, self._run, function, arguments, seconds)
        return result

    def _run(self, function: Callable[..., Any], arguments: tuple[Any, ...], seconds: float) -> Any:
        index = self._idle.get()
        try:
            result, failure = self.all[index].run(function, arguments, seconds)
        except (EOFError, OSError) as error:
            if not self._closed:
                self.all[index].stop()
                self.all[index] = Worker(self.bots)
            raise WorkerError(f"its worker was replaced ({error!r})") from error
        finally:
            self._idle.put(index)
        if failure:
            raise WorkerError(failure)
        return result

    def close(self) -> None:
        self._closed = True
        for worker in self.all:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
