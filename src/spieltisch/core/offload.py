"""Keeps work that grows with a game's length from holding up the event loop."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# Up to here, work on the whole game is short, and a thread would only add to it.
SHORT_STEPS = 1000
# Each one takes turns with the event loop at the interpreter.
_threads = ThreadPoolExecutor(2, "long-game")


async def offload(steps: int, work: Callable[[], Result]) -> Result:
    """In a thread if the game has many steps."""
    if steps <= SHORT_STEPS:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_threads, contextvars.copy_context().run, work)
