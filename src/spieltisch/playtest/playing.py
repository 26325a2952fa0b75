"""One game between bots, which its seeds decide alone."""

import random
import time
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.bots.base import Bot, bot, step_of
from spieltisch.bots.expert import EXPERT
from spieltisch.bots.factories import parsed_effort
from spieltisch.bots.simple import RandomBot
from spieltisch.core.dice import Dice
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game, State, View
from spieltisch.core.position import CHANCE
from spieltisch.text.seats import LEVELS

DEFAULT_EFFORT = 1000
# The expert, shown every card. Only the lab knows this name, so it can never sit at a table.
PEEKING = "peeking-expert"


class BotSpec(NamedTuple):
    """A bot's name, and how long it may think."""

    name: str
    effort: int | None
    seconds: float | None

    @classmethod
    def parsed(cls, text: str, effort: int | None, seconds: float | None) -> "BotSpec":
        """From NAME, or NAME@EFFORT for an effort of its own. The bot is made once, to fail early."""
        name, own_effort = parsed_effort(text)
        if own_effort is not None:
            effort, seconds = own_effort, None
        elif effort is None and seconds is None:
            effort = DEFAULT_EFFORT
        # Someone's own factory may not check the two.
        RandomBot(0, effort, seconds)
        bot_spec = cls(name, effort, seconds)
        bot_spec.bot(0)
        return bot_spec

    def bot(self, seed: int) -> Bot:
        return bot(self.factory, seed=seed, effort=self.effort, seconds=self.seconds)

    @property
    def factory(self) -> str:
        return EXPERT if self.name == PEEKING else self.name

    def __str__(self) -> str:
        if self.name in LEVELS:
            return self.name
        return f"{self.name} ({f'effort {self.effort}' if self.effort else f'{self.seconds:g} s'})"


class Clock(NamedTuple):
    """The moves in which a bot had a choice, and its time for them."""

    moves: int = 0
    seconds: float = 0.0

    def plus(self, other: "Clock") -> "Clock":
        return Clock(self.moves + other.moves, self.seconds + other.seconds)


def play_game(
    game: Game,
    seating: Sequence[BotSpec],
    seed: int,
    deal: int,
    rotation: int = 0,
    most_decisions: int | None = None,
) -> tuple[State, list[Clock]]:
    """The deck's stream depends on the seed and the deal only, so every rotation gets the same cards."""
    deck = random.Random(f"deck {seed} {deal}")
    bot_seeds = Dice(("bots", seed, deal, rotation))
    bots = [bot_spec.bot(bot_seeds.below(2**31 - 1)) for bot_spec in seating]
    state, clocks = game.new_state(), [Clock()] * game.players
    decisions = 0
    while (seat := state.actor) is not None and decisions != most_decisions:
        if seat == CHANCE:
            state.play_chance(deck)
            continue
        decisions += 1
        try:
            clocks[seat] = clocks[seat].plus(_take_step(state, bots[seat], seating[seat].name == PEEKING))
        except InputError as error:
            raise InputError(
                Phrase(
                    "The bot {name} failed in seat {seat} (counting from 0) at step {step} of deal {deal}:"
                    " {cause}",
                    name=seating[seat].name,
                    seat=seat,
                    step=len(state.steps) + 1,
                    deal=deal,
                    cause=error.phrase,
                )
            ) from error
    return state, clocks


def _take_step(state: State, player: Bot, peeking: bool) -> Clock:
    view = state.view(state.actor)
    if peeking:
        view = View(view.game, view.seat, view.actor, None, state.open_view().memory)
    began = time.perf_counter()
    step = step_of(player, view)
    seconds = time.perf_counter() - began
    state.play(step)
    return Clock(1, seconds) if len(view.legal_steps()) > 1 else Clock()
