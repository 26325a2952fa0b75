"""The public classes: a `Game` makes states, a `State` gives views, and a `View` samples states.

They refer to one another, so they share a module.
"""

from __future__ import annotations

import json
import random
import secrets
from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple

from spieltisch.core.dice import Dice
from spieltisch.core.errors import IllegalStepError, InputError, InvalidStepError, Phrase, quoted
from spieltisch.core.events import OWN_CARDS, Event, StepEvents, seen_by
from spieltisch.core.memory import GameKnowledge, Memory
from spieltisch.core.observation import observation_of
from spieltisch.core.options import Options
from spieltisch.core.outcome import Outcome, outcome_of
from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.position import CHANCE, OVER, GamePosition, Knowledge, Position
from spieltisch.core.scalars import plain, plain_int
from spieltisch.core.title import Title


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
        return State(self)

    def empty_memory(self) -> Memory:
        return Memory(PersistentList(), self.title.knowledge(self.options))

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


def check_seat(game: Game, seat: int) -> None:
    seat = plain(seat)
    if isinstance(seat, bool) or seat not in range(game.players):
        raise InputError(
            Phrase(
                "There is no seat {seat}. Counting from 0, the seats are 0 to {last}.",
                seat=quoted(seat),
                last=game.players - 1,
            )
        )


class View(Generic[GameKnowledge]):
    """Made by `State.view`. It stays as it is when the game goes on."""

    def __init__(
        self,
        game: Game,
        seat: int | None,
        actor: int | None,
        outcome: Outcome | None,
        memory: Memory[GameKnowledge],
    ) -> None:
        self.game = game
        self.seat = seat
        self.actor = actor
        self.outcome = outcome
        self.memory = memory
        self.knowledge = memory.knowledge
        self.history = memory.history

    @cached_property
    def imagined(self: View[Knowledge[GamePosition]]) -> GamePosition:
        """One position: right about all that the seat sees, a guess about the rest."""
        return self.knowledge.guess(Dice(0))

    def legal_steps(self) -> list[str]:
        """Empty unless this seat is to act."""
        return list(self._legal_steps)

    @cached_property
    def _legal_steps(self) -> list[str]:
        if self.seat is None or self.actor != self.seat:
            return []
        return [self.game.notation[action] for action in self.knowledge.legal(Dice(0))]

    @property
    def is_response(self) -> bool:
        """Whether this seat is asked to let another's action pass. Anyone at the table can tell."""
        return any(map(self.game.title.is_pass, self.legal_steps()))

    def sample(self, seed: int | None = None) -> State:
        """A state that fits all this seat has seen, with the unseen cards dealt at random."""
        return State(self.game, Origin(self, secrets.randbits(64) if seed is None else plain_int(seed)))

    def observation(self) -> dict[str, Any]:
        """What the seat knows now, by names and in the notation. It is new each time, and fit for JSON."""
        return observation_of(self)

    def to_json(self) -> str:
        """Equal for two games exactly when this seat cannot tell them apart. Its shape may change."""
        return json.dumps(
            {
                "game": self.game.id,
                "options": dict(self.game.options),
                "seat": self.seat,
                "actor": self.actor,
                "outcome": self.outcome and self.outcome._asdict(),
                "events": [[event[:3] for event in sight] for sight in self.history],
            },
            separators=(",", ":"),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _recalled, (self.game, self.seat, self.actor, self.outcome, list(self.history))

    def __repr__(self) -> str:
        return f"<View of {self.game.id} for seat {self.seat}, after {len(self.history)} steps>"


def _recalled(
    game: Game, seat: int | None, actor: int | None, outcome: Outcome | None, history: list[StepEvents]
) -> View:
    return View(game, seat, actor, outcome, game.empty_memory().after(history))


class Origin(NamedTuple):
    """Where a sampled state begins."""

    view: View
    seed: int

    def position(self) -> Position:
        return self.view.knowledge.sample(Dice(self.seed))

    def memory(self, seat: int | None) -> Memory:
        """The view's own seat keeps its events. The others get the public ones and their own cards."""
        if seat == self.view.seat:
            return self.view.memory
        history = [seen_by(None, sight) for sight in self.view.history if sight[0].kind != OWN_CARDS]
        if seat is not None:
            history.append((Event(OWN_CARDS, (seat,), self.position().own_cards(seat), 1 << seat),))
        return self.view.game.empty_memory().after(history)


class State:
    """Made by `Game.new_state` or `View.sample`."""

    def __init__(self, game: Game, origin: Origin | None = None) -> None:
        self.game = game
        self._origin = origin
        self._position = origin.position() if origin else game.title.start(game.options)
        self._past: PersistentList[tuple[str, StepEvents]] = PersistentList()
        # For each seat that was asked about: how many steps it has caught up with, and its memory then.
        self._memories: dict[int | Literal["open"] | None, tuple[int, Memory]] = {}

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
        if seat is not None:
            check_seat(self.game, seat)
            seat = int(seat)
        known, memory = self._memories.get(seat) or (0, self._first_memory(seat))
        if known < len(self._past):
            memory = memory.after(seen_by(seat, sight) for _, sight in self._past.since(known))
        self._memories[seat] = (len(self._past), memory)
        return View(self.game, seat, self.actor, self.outcome, memory)

    def open_view(self) -> View:
        """A spectator's view with every secret in it, for a game that is over or a record."""
        known, memory = self._memories.get("open") or (0, self._first_memory(None))
        if known < len(self._past):
            memory = memory.after(sight for _, sight in self._past.since(known))
        self._memories["open"] = (len(self._past), memory)
        return View(self.game, None, self.actor, self.outcome, memory)

    def copy(self) -> State:
        twin = State.__new__(State)
        twin.__dict__.update(self.__dict__, _position=self._position.copy(), _memories=dict(self._memories))
        return twin

    def _first_memory(self, seat: int | None) -> Memory:
        return self._origin.memory(seat) if self._origin else self.game.empty_memory()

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
