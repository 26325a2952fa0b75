"""Lets the bots of a game that began from source use an engine that has been compiled since."""

from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial

from spieltisch import _build
from spieltisch.bots.base import Bot, step_of
from spieltisch.core.game import View
from spieltisch.core.pool import ProcessPool


class Thinker:
    def __init__(self) -> None:
        self._pool = ProcessPool(1)

    def choose(self, player: Bot, view: View) -> str:
        # Only a bot that thinks against the clock gains, and other people's bots may remember things.
        gains = type(player).__module__.startswith("spieltisch.bots.") and player.effort is None
        if gains and _build.WHY_INTERPRETED and _build.is_compiled_by_now():
            with suppress(OSError, BrokenExecutor):
                return self._pool.submit(partial(player.choose, view)).result()
        return step_of(player, view)

    def close(self) -> None:
        self._pool.stop()
