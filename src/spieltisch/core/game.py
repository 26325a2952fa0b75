"""A game with its options settled."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from spieltisch.core.bits import listed
from spieltisch.core.errors import IllegalStepError, InputError, InvalidStepError, Phrase, quoted
from spieltisch.core.options import Options
from spieltisch.core.position import OVER, Position
from spieltisch.core.title import Title

if TYPE_CHECKING:
    from spieltisch.core.state import State


class Outcome(NamedTuple):
    """The winning seats, ascending; why the game ended; and a score for each seat, if the game has any."""

    winners: tuple[int, ...]
    reason: str
    scores: tuple[int, ...] = ()


def outcome_of(position: Position) -> Outcome | None:
    if position.actor != OVER:
        return None
    return Outcome(tuple(listed(position.winners)), position.reason, position.scores())


def tidy(step: str) -> str:
    return " ".join(step.lower().split())


class Game:
    """Made by `spieltisch.load`."""

    def __init__(self, title: Title, options: Mapping[str, object]) -> None:
        chosen = {name: title.option(name).checked(value) for name, value in options.items()}
        self.title = title
        self.id: str = title.id
        self.options: Options = MappingProxyType(
            {option.name: chosen.get(option.name, option.default) for option in title.options}
        )
        if conflict := title.conflict(self.options):
            raise InputError(conflict.of(title.package))
        self.players: int = title.start(self.options).seats

    def new_state(self) -> State:
        """The state before the first step."""
        from spieltisch.core.state import State

        return State(self)

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.title.sides(self.options) or tuple((seat,) for seat in range(self.players))

    @cached_property
    def notation(self) -> Mapping[int, str]:
        return self.title.notation(self.options)

    @cached_property
    def actions(self) -> Mapping[str, int]:
        return {step: action for action, step in self.notation.items()}

    def legal_action(self, position: Position, step: str) -> int:
        """The action for a step, or an error that says why it cannot be taken."""
        action = self.actions.get(tidy(step)) if isinstance(step, str) else None
        if action is None:
            raise InvalidStepError(Phrase("{step} is no step of {game}.", step=quoted(step), game=self.id))
        if position.actor == OVER:
            reason = Phrase("The game is over.")
        elif action in position.legal():
            return action
        else:
            reason = self.title.refusal(position, action).of(self.title.package)
        raise IllegalStepError(
            Phrase("{step} is not allowed. {reason}", step=quoted(self.notation[action]), reason=reason)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.id, self.options) == (other.id, other.options)

    def __hash__(self) -> int:
        return hash((self.id, *self.options.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.title, dict(self.options))

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"spieltisch.load({self.id!r}{options})"
