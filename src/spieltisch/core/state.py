"""A game in progress, hidden cards and all."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

from spieltisch.core.dice import Dice
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.events import OWN_CARDS, Event, Sight, seen_by
from spieltisch.core.game import Game, Outcome, outcome_of
from spieltisch.core.position import CHANCE, OVER, Position
from spieltisch.core.trail import Trail
from spieltisch.core.view import Memory, View


class Origin(NamedTuple):
    """Where a sampled state begins."""

    view: View
    seed: int

    def position(self) -> Position:
        return self.view.memory.knowledge.sample(Dice(self.seed))

    def memory(self, seat: int | None) -> Memory:
        """The view's own seat keeps its events. The others get the public ones and their own cards."""
        if seat == self.view.seat:
            return self.view.memory
        sights = [seen_by(None, sight) for sight in self.view.memory.sights if sight[0].kind != OWN_CARDS]
        if seat is not None:
            sights.append((Event(OWN_CARDS, (seat,), self.position().own_cards(seat), 1 << seat),))
        return Memory.empty(self.view.game).after(sights)


class State:
    """Made by `Game.new_state` or `View.sample`."""

    def __init__(self, game: Game, origin: Origin | None = None) -> None:
        self.game = game
        self._origin = origin
        self._position = origin.position() if origin else game.title.start(game.options)
        self._past: Trail[tuple[str, Sight]] = Trail()
        # For each seat that was asked about: how many steps it has caught up with, and its memory then.
        self._memories: dict[int | None, tuple[int, Memory]] = {}

    @property
    def actor(self) -> int | None:
        """A seat, `CHANCE`, or None when the game is over."""
        actor = self._position.actor
        return None if actor == OVER else actor

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self._position)

    @property
    def steps(self) -> list[str]:
        """The steps so far; in a sampled state, those since it was sampled."""
        return self.steps_since(0)

    @property
    def step_count(self) -> int:
        return len(self._past)

    def steps_since(self, count: int) -> list[str]:
        return [step for step, _ in self._past.since(count)]

    @property
    def sampled(self) -> bool:
        return self._origin is not None

    def legal_steps(self) -> list[str]:
        """The actor's steps, chance's too."""
        if self.actor is None:
            return []
        notation = self.game.notation
        return [notation[action] for action in self._position.legal()]

    def odds(self) -> dict[str, int]:
        """The number of cards behind each step of chance. Empty unless chance is to act."""
        if self.actor != CHANCE:
            return {}
        return {self.game.notation[action]: self._position.odds(action) for action in self._position.legal()}

    def play(self, step: str) -> None:
        """Take a step. An illegal one raises a `ValueError` that says why, and changes nothing."""
        action = self.game.legal_action(self._position, step)
        events: list[Event] = []
        self._position.log = events
        self._position.apply(action)
        self._past = self._past.then((self.game.notation[action], tuple(events)))

    def play_chance(self, rng: random.Random | None = None) -> list[str]:
        """Take chance's steps by their odds until a seat is to act or the game ends, and return them.

        Without `rng` the cards come from the system's randomness.
        """
        rng = rng or random.SystemRandom()
        taken: list[str] = []
        while odds := self.odds():
            taken += rng.choices(list(odds), list(odds.values()))
            self.play(taken[-1])
        return taken

    def view(self, seat: int | None) -> View:
        """All that a seat has seen, and nothing else. None stands for a spectator."""
        if seat is not None and (isinstance(seat, bool) or seat not in range(self.game.players)):
            raise InputError(
                Phrase(
                    "There is no seat {seat}. The seats are 0 to {last}.",
                    seat=quoted(seat),
                    last=self.game.players - 1,
                )
            )
        seat = None if seat is None else int(seat)
        known, memory = self._memories.get(seat) or (0, self._first_memory(seat))
        if known < len(self._past):
            memory = memory.after(seen_by(seat, sight) for _, sight in self._past.since(known))
        self._memories[seat] = (len(self._past), memory)
        return View(self.game, seat, self.actor, self.outcome, memory)

    def open_view(self) -> View:
        """A spectator's view with every secret in it, for a game that is over or a record."""
        memory = self._first_memory(None).after(sight for _, sight in self._past)
        return View(self.game, None, self.actor, self.outcome, memory)

    def copy(self) -> State:
        twin = State.__new__(State)
        twin.__dict__.update(self.__dict__, _position=self._position.copy(), _memories=dict(self._memories))
        return twin

    def _first_memory(self, seat: int | None) -> Memory:
        return self._origin.memory(seat) if self._origin else Memory.empty(self.game)

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.game, self._origin, self.steps)

    def __repr__(self) -> str:
        return f"<State of {self.game.id} after {len(self._past)} steps>"


def _replayed(game: Game, origin: Origin | None, steps: list[str]) -> State:
    state = State(game, origin)
    for step in steps:
        state.play(step)
    return state
