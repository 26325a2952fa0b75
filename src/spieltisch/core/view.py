"""All that one seat has seen, and nothing else."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spieltisch.core.dice import Dice
from spieltisch.core.events import OWN_CARDS, Sight
from spieltisch.core.game import Game, Outcome
from spieltisch.core.position import Knowledge, Position
from spieltisch.core.trail import Trail

if TYPE_CHECKING:
    from spieltisch.core.state import State


class Memory:
    """A run of events, a step at a time, and what follows from them. It never changes."""

    def __init__(self, sights: Trail[Sight], knowledge: Knowledge) -> None:
        self.sights = sights
        self.knowledge = knowledge

    @classmethod
    def empty(cls, game: Game) -> Memory:
        return cls(Trail(), game.title.knowledge(game.options))

    def after(self, sights: Iterable[Sight]) -> Memory:
        trail, knowledge = self.sights, self.knowledge.copy()
        for sight in sights:
            trail = trail.then(sight)
            if sight[0].kind == OWN_CARDS:
                knowledge.learn(sight[0].facts[0], sight[0].secret)
            else:
                knowledge.observe(sight)
        return Memory(trail, knowledge)


class View:
    """Made by `State.view`. It stays as it is when the game goes on."""

    def __init__(
        self, game: Game, seat: int | None, actor: int | None, outcome: Outcome | None, memory: Memory
    ) -> None:
        self.game = game
        self.seat = seat
        self.actor = actor
        self.outcome = outcome
        self.memory = memory

    @cached_property
    def imagined(self) -> Position:
        """One position that fits: right about all that the seat sees, a guess about the rest."""
        return self.memory.knowledge.sample(Dice(0))

    def legal_steps(self) -> list[str]:
        """Empty unless this seat is to act."""
        return list(self._legal_steps)

    @cached_property
    def _legal_steps(self) -> list[str]:
        if self.seat is None or self.actor != self.seat:
            return []
        return [self.game.notation[action] for action in self.memory.knowledge.legal(Dice(0))]

    @property
    def is_answer(self) -> bool:
        """Whether this seat is asked to let another's action pass. Anyone at the table can tell."""
        return self.game.title.passing in self.legal_steps()

    def sample(self, seed: int | None = None) -> State:
        """A state that fits all this seat has seen, with the unseen cards dealt at random."""
        from spieltisch.core.state import Origin, State

        return State(self.game, Origin(self, secrets.randbits(64) if seed is None else seed))

    def to_json(self) -> str:
        """Equal for two games exactly when this seat cannot tell them apart. Its shape may change."""
        return json.dumps(
            {
                "game": self.game.id,
                "options": dict(self.game.options),
                "seat": self.seat,
                "actor": self.actor,
                "outcome": self.outcome and self.outcome._asdict(),
                "events": [[event[:3] for event in sight] for sight in self.memory.sights],
            },
            separators=(",", ":"),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _recalled, (self.game, self.seat, self.actor, self.outcome, list(self.memory.sights))

    def __repr__(self) -> str:
        return f"<View of {self.game.id} for seat {self.seat}, after {len(self.memory.sights)} steps>"


def _recalled(
    game: Game, seat: int | None, actor: int | None, outcome: Outcome | None, sights: list[Sight]
) -> View:
    return View(game, seat, actor, outcome, Memory.empty(game).after(sights))
