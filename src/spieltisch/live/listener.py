"""Waiting for a room's next change."""

import asyncio
import time


class Listener:
    """A page waits after every frame, so its timer is not set anew each time, but only when it runs out."""

    def __init__(self) -> None:
        # Cleared before the table is read, it lets no change slip by.
        self.heard = False
        self._woken: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def tell(self) -> None:
        self.heard = True
        self._wake()

    async def hears_by(self, due: float) -> bool:
        """On the monotonic clock. No call may name an earlier time than the one before."""
        while not self.heard and (seconds := due - time.monotonic()) > 0:
            loop = asyncio.get_running_loop()
            self._timer = self._timer or loop.call_later(seconds, self._ring)
            self._woken = loop.create_future()
            await self._woken
        return self.heard

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _ring(self) -> None:
        self._timer = None
        self._wake()

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)
