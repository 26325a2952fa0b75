"""Requests that arrive while the database is busy go to it together."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Generic, TypeVar

Request = TypeVar("Request")
Result = TypeVar("Result")


class Batcher(Generic[Request, Result]):
    """Calls a blocking function, which has a result for each request, in up to `concurrency` threads.

    While requests overlap, the calls begin `interval` seconds apart. One that comes alone does not wait.
    """

    def __init__(
        self,
        function: Callable[[list[Request]], Sequence[Result]],
        threads: ThreadPoolExecutor,
        concurrency: int,
        size: int,
        interval: float = 0.0,
    ) -> None:
        self.function = function
        self.threads = threads
        self.concurrency = concurrency
        self.size = size
        self.interval = interval
        self._running = 0
        self._crowded = False
        self._began = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self.waiting: deque[tuple[Request, asyncio.Future[Result]]] = deque()

    def submit(self, request: Request) -> "asyncio.Future[Result]":
        """Cancelling withdraws a request that is still waiting."""
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self.waiting.append((request, result))
        self._crowded |= self._running > 0
        self._send()
        return result

    def _send(self) -> None:
        while self.waiting and self.waiting[0][1].cancelled():
            self.waiting.popleft()
        if not self.waiting or self._running == self.concurrency or self._timer:
            return
        early = self._began + self.interval - time.monotonic()
        if self._crowded and early > 0 and len(self.waiting) < self.size:
            self._timer = asyncio.get_running_loop().call_later(early, self._send_now)
            return
        taken = [self.waiting.popleft() for _ in range(min(self.size, len(self.waiting)))]
        batch = [(request, result) for request, result in taken if not result.cancelled()]
        self._running += 1
        self._crowded, self._began = len(batch) > 1, time.monotonic()
        call = asyncio.get_running_loop().run_in_executor(
            self.threads, self.function, [request for request, _ in batch]
        )
        call.add_done_callback(partial(self._resolve, [result for _, result in batch]))

    def _send_now(self) -> None:
        self._timer, self._began = None, 0.0
        self._send()

    def _resolve(
        self, results: list["asyncio.Future[Result]"], call: "asyncio.Future[Sequence[Result]]"
    ) -> None:
        self._running -= 1
        if call.cancelled():
            return
        error = call.exception()
        for number, result in enumerate(results):
            if result.cancelled():
                continue
            if error:
                result.set_exception(error)
            else:
                result.set_result(call.result()[number])
        self._send()
