"""Requests that arrive while the database is busy go to it together."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Generic, TypeVar

Request = TypeVar("Request")
Result = TypeVar("Result")


class Batcher(Generic[Request, Result]):
    """Calls a blocking function, which has a result for each request, in up to `concurrency` threads."""

    def __init__(
        self,
        function: Callable[[list[Request]], Sequence[Result]],
        threads: ThreadPoolExecutor,
        concurrency: int,
        size: int,
    ) -> None:
        self.function = function
        self.threads = threads
        self.free = concurrency
        self.size = size
        self.waiting: deque[tuple[Request, asyncio.Future[Result]]] = deque()

    def submit(self, request: Request) -> "asyncio.Future[Result]":
        """Cancelling withdraws a request that is still waiting."""
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self.waiting.append((request, result))
        self._send()
        return result

    def _send(self) -> None:
        while self.waiting and self.waiting[0][1].cancelled():
            self.waiting.popleft()
        if not self.waiting or not self.free:
            return
        taken = [self.waiting.popleft() for _ in range(min(self.size, len(self.waiting)))]
        batch = [(request, result) for request, result in taken if not result.cancelled()]
        self.free -= 1
        call = asyncio.get_running_loop().run_in_executor(
            self.threads, self.function, [request for request, _ in batch]
        )
        call.add_done_callback(partial(self._resolve, [result for _, result in batch]))

    def _resolve(
        self, results: list["asyncio.Future[Result]"], call: "asyncio.Future[Sequence[Result]]"
    ) -> None:
        self.free += 1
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
