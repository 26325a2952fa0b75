"""The steps that nobody at a table has to choose: those of bots, and those on a standing order."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from spieltisch.bots.base import DEFAULT_SECONDS, bot
from spieltisch.bots.levels import LevelBot
from spieltisch.core.game import View
from spieltisch.live.workers import LOADING_SECONDS, WorkerError, Workers
from spieltisch.storage.counters import Counters
from spieltisch.tables.table import HURRIED, PACES, Table
from spieltisch.text.seats import BOT_LEVELS, FALLBACK

log = logging.getLogger(__name__)

# Thinking takes this share of the pace, so that it is over in time whatever there was to think about.
THINKING_SHARE = 0.7
LEAST_SECONDS = 0.005
GRACE_SECONDS = 3.0
# A level has a fixed effort at any pace. Only an interpreted engine or an overloaded machine takes so long.
LEVEL_SECONDS = 1.0


class AutomaticStep(NamedTuple):
    step: str
    # The seat's bot crashed, was late or broke the rules, so the fallback chose.
    failed: bool = False


def think(name: str, view: View, share: float, deadline: float) -> str:
    """Runs in a worker. A bot that had to queue for one thinks shorter."""
    seconds = max(LEAST_SECONDS, min(share, deadline - time.time()))
    player = bot(name, seconds=seconds)
    if isinstance(player, LevelBot):
        # A response that came late would show that there was a card to think about.
        return player.choose_within(view, seconds if view.is_response else LEVEL_SECONDS)
    return player.choose(view)


async def automatic_step(
    table: Table, workers: Workers, counters: Counters, rest: Callable[[float], Awaitable[object]]
) -> AutomaticStep:
    """The actor's step, always after the same time, so that the wait says nothing about the hand.

    A hurry may cut the `rest` short, but never the time for thinking, whether or not the bot needs it.
    """
    assert table.actor is not None
    start, pace = time.monotonic(), table.step_seconds(PACES[table.current_pace])
    if name := table.bot_at(table.actor):
        thinking = min(DEFAULT_SECONDS, pace * THINKING_SHARE)
        step = await _bots_step(name, table.actors_view, thinking, workers, counters)
        await asyncio.sleep(start + min(pace, thinking + PACES[HURRIED]) - time.monotonic())
    else:
        assert table.unasked_step
        step = AutomaticStep(table.unasked_step)
    await rest(start + pace - time.monotonic())
    return step


async def _bots_step(
    name: str, view: View, seconds: float, workers: Workers, counters: Counters
) -> AutomaticStep:
    """Even a forced step goes to a worker: skipping the queue would show that there was no choice."""
    try:
        step = await workers.run(
            think,
            name,
            view,
            workers.share(seconds),
            time.time() + seconds,
            seconds=seconds + (LOADING_SECONDS if name in BOT_LEVELS else GRACE_SECONDS),
            refusable=False,
            steps=len(view.history),
        )
        if step in view.legal_steps():
            return AutomaticStep(step)
        log.warning("The bot %s chose an illegal step; the easy bot chooses instead.", name)
    except WorkerError as error:
        log.warning("The bot %s failed, and the easy bot chooses instead: %s", name, error)
    counters.bot_failures += 1
    return AutomaticStep(bot(FALLBACK).choose(view), failed=True)
