"""Waiting for a room's next change."""

import asyncio
import time

from spieltisch.live.listener import Listener


def test_the_timer_of_an_earlier_wait_does_not_end_a_later_one():
    async def waits():
        listener, loop = Listener(), asyncio.get_running_loop()
        loop.call_soon(listener.tell)
        first = await listener.hears_by(time.monotonic() + 0.02)
        listener.heard, due = False, time.monotonic() + 0.06
        return first, await listener.hears_by(due), time.monotonic() >= due

    assert asyncio.run(waits()) == (True, False, True)


def test_a_change_before_the_wait_is_not_missed():
    listener = Listener()
    listener.tell()
    assert asyncio.run(listener.hears_by(time.monotonic() + 60))
