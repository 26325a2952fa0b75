# mypyc: compiled
"""The public classes: a `Game` makes states, a `State` gives views, and a `View` samples states.

They refer to one another, so they share a module. A user's seat, step or seed is typed `Any`, because
compiled code would refuse a NumPy integer, and answer other wrong types with a bare `TypeError`.
"""

from __future__ import annotations

import json
import random
import secrets
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final, Generic, cast, final

from mypy_extensions import i64, mypyc_attr

from spieltisch.core.dice import Dice
from spieltisch.core.errors import IllegalStepError, InputError, InvalidStepError, Phrase, quoted
from spieltisch.core.events import OWN_CARDS, Event, StepEvents, seen_by
from spieltisch.core.memory import GameKnowledge, Memory
from spieltisch.core.observation import observation_of
from spieltisch.core.options import Options, Value
from spieltisch.core.outcome import Outcome, outcome_of
from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.position import CHANCE, OVER, GamePosition, Knowledge, Position, play_out
from spieltisch.core.scalars import plain, plain_int
from spieltisch.core.step_list import StepList, no_steps
from spieltisch.core.title import Title

SYSTEM_RANDOM: Final = random.SystemRandom()
# For guesses that cannot change the result, so that no new dice need be seeded.
SPARE_DICE: Final = Dice(0)
NO_EVENTS: Final[PersistentList[StepEvents]] = PersistentList()
# Actions below this find their step in a list, which is quicker than a dict.
LISTED_ACTIONS: Final = 4096


def tidy(step: str) -> str:
    return " ".join(step.lower().split())


def seed_or_random(seed: Any) -> Any:
    if seed is None:
        return secrets.randbits(64)
    return seed if type(seed) is int else plain_int(seed)


@final
class Notation:
    """A game's steps and its actions, each by the other."""

    def __init__(self, steps: Mapping[int, str]) -> None:
        self.steps: Final = dict(steps)
        self.actions: Final = {step: action for action, step in self.steps.items()}
        self._listed: Final = [
            self.steps.get(action, "") for action in range(min(max(steps) + 1, LISTED_ACTIONS))
        ]

    def step(self, action: int) -> str:
        return self._listed[action] if 0 <= action < len(self._listed) else self.steps[action]

    def steps_of(self, actions: list[int]) -> list[str]:
        return [self.step(action) for action in actions]


@final
@mypyc_attr(weakrefs=True)
class Game:
    """Made by `spieltisch.load`."""

    def __init__(self, title: Title, options: Mapping[str, object]) -> None:
        complete = title.completed(options)
        title.check_conflicts(complete)
        self.title = title
        self.id: str = title.id
        self.options: Options = MappingProxyType(complete)
        self._start = title.start(self.options)
        self.players: int = self._start.seats
        self.sides: tuple[tuple[int, ...], ...] = title.sides(self.options) or tuple(
            (seat,) for seat in range(self.players)
        )
        self._hash = hash((self.id, *complete.values()))
        self._notation: Notation | None = None
        self._empty_memory: Memory | None = None

    def changed_options(self) -> dict[str, Value]:
        """Those that differ from their defaults."""
        return {
            option.name: self.options[option.name]
            for option in self.title.options
            if self.options[option.name] != option.default
        }

    def changed_material(self) -> list[str]:
        """The names of the material options among them. With none, this is the printed game."""
        return [name for name in self.changed_options() if self.title.option(name).material]

    def written_options(self) -> dict[str, Value]:
        """For records, databases and JSON: all but the material that is as printed."""
        return {
            option.name: self.options[option.name]
            for option in self.title.options
            if not option.material or self.options[option.name] != option.default
        }

    def new_state(self) -> State:
        """The state before the first step."""
        return State(self, None, self.new_position(), no_steps(), EventLog(NO_EVENTS, self._start), None)

    def new_position(self) -> Position:
        return self._start.copy()

    def empty_memory(self) -> Memory:
        memory = self._empty_memory
        if memory is None:
            memory = self._empty_memory = Memory(NO_EVENTS, self.title.knowledge(self.options))
        return memory

    def lookup(self) -> Notation:
        notation = self._notation
        if notation is None:
            notation = self._notation = Notation(self.title.notation(self.options))
        return notation

    @property
    def notation(self) -> Mapping[int, str]:
        return self.lookup().steps

    @property
    def actions(self) -> Mapping[str, int]:
        return self.lookup().actions

    def legal_action(self, position: Position, step: Any) -> int:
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
        return isinstance(other, Game) and self.id == other.id and self.options == other.options

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.title, self.written_options())

    def __repr__(self) -> str:
        options = "".join([f", {name}={value!r}" for name, value in self.written_options().items()])
        return f"spieltisch.load({self.id!r}{options})"


def check_seat(game: Game, seat: Any) -> None:
    if type(seat) is not int:
        seat = plain(seat)
    if isinstance(seat, bool) or seat not in range(game.players):
        raise InputError(
            Phrase(
                "There is no seat {seat}. Counting from 0, the seats are 0 to {last}.",
                seat=quoted(seat),
                last=game.players - 1,
            )
        )


@final
@mypyc_attr(weakrefs=True)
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
        self._imagined: Position | None = None
        self._legal: list[int] | None = None

    @property
    def imagined(self: View[Knowledge[GamePosition]]) -> GamePosition:
        """One position: right about all that the seat sees, a guess about the rest."""
        if self._imagined is None:
            self._imagined = self.knowledge.guess(Dice(0))
        return cast(GamePosition, self._imagined)

    def legal_steps(self) -> list[str]:
        """Empty unless this seat is to act."""
        if self.seat is None or self.actor != self.seat:
            return []
        legal = self._legal
        if legal is None:
            legal = self._legal = self.knowledge.legal(SPARE_DICE)
        return self.game.lookup().steps_of(legal)

    @property
    def is_response(self) -> bool:
        """Whether this seat is asked to let another's action pass. Anyone at the table can tell."""
        responses = self.game.title.responses
        return responses is not None and responses.pass_step in self.legal_steps()

    def sample(self, seed: Any = None) -> State:
        """A state that fits all this seat has seen, with the unseen cards dealt at random."""
        return Origin(self, seed_or_random(seed)).new_state()

    def observation(self) -> dict[str, Any]:
        """What the seat knows now, by names and in the notation. It is new each time, and fit for JSON."""
        return observation_of(self)

    def to_json(self) -> str:
        """Equal for two games exactly when this seat cannot tell them apart. Its shape may change."""
        return json.dumps(
            {
                "game": self.game.id,
                "options": self.game.written_options(),
                "seat": self.seat,
                "actor": self.actor,
                "outcome": None if self.outcome is None else self.outcome._asdict(),
                "events": [
                    [(event.kind, event.facts, event.secret) for event in events] for events in self.history
                ],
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


@final
class Origin:
    """Where a sampled state begins."""

    def __init__(self, view: View, seed: Any) -> None:
        self.view: Final = view
        self.seed: Final = seed
        self.position: Final = view.knowledge.sample(Dice(seed))

    def new_state(self) -> State:
        log = EventLog(NO_EVENTS, self.position)
        return State(self.view.game, self, self.position.copy(), no_steps(), log, None)

    def memory(self, seat: int | None) -> Memory:
        """The view's own seat keeps its events. The others get the public ones and their own cards."""
        if seat == self.view.seat:
            return self.view.memory
        history = [seen_by(None, events) for events in self.view.history if events[0].kind != OWN_CARDS]
        if seat is not None:
            history.append((Event(OWN_CARDS, (seat,), self.position.own_cards(seat), 1 << seat),))
        return self.view.game.empty_memory().after(history)

    def __reduce__(self) -> tuple[Any, ...]:
        return Origin, (self.view, self.seed)


@final
class EventLog:
    """The events of a state's first steps, and the position after them. It never changes."""

    def __init__(self, events: PersistentList[StepEvents], position: Position) -> None:
        self.events: Final = events
        self.position: Final = position

    def after(self, steps: list[str], notation: Notation) -> EventLog:
        events, position = self.events, self.position.copy()
        for step in steps:
            told: list[Event] = []
            position.log = told
            position.apply(notation.actions[step])
            events = events.then(tuple(told))
        return EventLog(events, position)


@final
@mypyc_attr(weakrefs=True)
class State:
    """Made by `Game.new_state` or `View.sample`."""

    def __init__(
        self,
        game: Game,
        origin: Origin | None,
        position: Position,
        steps: StepList,
        log: EventLog,
        memories: dict[int | None, tuple[int, Memory]] | None,
    ) -> None:
        self.game: Final = game
        self._origin: Final = origin
        self._position = position
        self._steps: Final = steps
        self._legal: list[int] | None = None
        # Steps make no events. The log catches up with them when a view is asked for.
        self._log = log
        # For each seat that was asked about: how many steps it has caught up with, and its memory then.
        self._memories = memories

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
        return self._steps.since(0)

    @property
    def step_count(self) -> int:
        return len(self._steps)

    def steps_since(self, count: int) -> list[str]:
        return self._steps.since(count)

    @property
    def sampled(self) -> bool:
        return self._origin is not None

    def legal_steps(self) -> list[str]:
        """The actor's steps, chance's too."""
        return self.game.lookup().steps_of(self._legal_actions())

    def odds(self) -> dict[str, int]:
        """The number of cards behind each step of chance. Empty unless chance is to act."""
        position, notation = self._position, self.game.lookup()
        if position.actor != CHANCE:
            return {}
        return {notation.step(action): position.odds(action) for action in self._legal_actions()}

    def play(self, step: Any) -> None:
        """Take a step. An illegal one raises a `ValueError` that says why, and changes nothing."""
        action = self.game.lookup().actions.get(step) if isinstance(step, str) else None
        if action is None or not self._allows(action):
            action = self.game.legal_action(self._position, step)
        self._take(action)

    def play_chance(self, rng: random.Random | None = None) -> list[str]:
        """Take chance's steps by their odds until a seat is to act or the game ends, and return them.

        Without `rng` the cards come from the system's randomness.
        """
        if rng is not None and not hasattr(rng, "random"):
            raise InputError(Phrase("play_chance takes a random.Random, not {value}.", value=quoted(rng)))
        taken: list[str] = []
        while self._position.actor == CHANCE:
            taken.append(self._take(self._drawn((rng or SYSTEM_RANDOM).random())))
        return taken

    def playout(self, seed: Any = None) -> Outcome:
        """How a copy ends if chance deals by its odds and the seats take any legal step."""
        position = self._position.copy()
        play_out(position, Dice(seed_or_random(seed)))
        return cast(Outcome, outcome_of(position))

    def view(self, seat: Any) -> View:
        """All that a seat has seen, and nothing else. None stands for a spectator."""
        if seat is not None and not (type(seat) is int and 0 <= seat < self.game.players):
            check_seat(self.game, seat)
            seat = int(seat)
        return View(self.game, seat, self.actor, self.outcome, self._memory(seat))

    def open_view(self) -> View:
        """A spectator's view with every secret in it, for a game that is over or a record."""
        memory = self._first_memory(None).after(self._events().since(0))
        return View(self.game, None, self.actor, self.outcome, memory)

    def copy(self) -> State:
        memories = None if self._memories is None else self._memories.copy()
        twin = State(self.game, self._origin, self._position.copy(), self._steps.copy(), self._log, memories)
        twin._legal = self._legal
        return twin

    def _legal_actions(self) -> list[int]:
        legal = self._legal
        if legal is None:
            legal = self._legal = [] if self._position.actor == OVER else self._position.legal()
        return legal

    def _allows(self, action: int) -> bool:
        """Compiled, this is quicker than `in`."""
        return any(legal == action for legal in self._legal_actions())

    def _drawn(self, fraction: float) -> int:
        """The action of chance that `random.choices` picks for this random number."""
        position, legal = self._position, self._legal_actions()
        cards: i64 = 0
        for action in legal:
            cards += position.odds(action)
        mark = fraction * float(cards)
        cards = 0
        for action in legal:
            cards += position.odds(action)
            if mark < float(cards):
                return action
        return legal[-1]

    def _take(self, action: int) -> str:
        step = self.game.lookup().step(action)
        self._legal = None
        self._position.apply(action)
        self._steps.append(step)
        return step

    def _events(self) -> PersistentList[StepEvents]:
        log = self._log
        if len(log.events) < len(self._steps):
            log = self._log = log.after(self._steps.since(len(log.events)), self.game.lookup())
        return log.events

    def _memory(self, seat: int | None) -> Memory:
        memories = self._memories
        if memories is None:
            memories = self._memories = {}
        known, memory = memories.get(seat) or (0, self._first_memory(seat))
        if known < len(self._steps):
            memory = memory.after([seen_by(seat, events) for events in self._events().since(known)])
        memories[seat] = (len(self._steps), memory)
        return memory

    def _first_memory(self, seat: int | None) -> Memory:
        return self.game.empty_memory() if self._origin is None else self._origin.memory(seat)

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.game, self._origin, self.steps)

    def __repr__(self) -> str:
        return f"<State of {self.game.id} after {len(self._steps)} steps>"


def _replayed(game: Game, origin: Origin | None, steps: list[str]) -> State:
    state = game.new_state() if origin is None else origin.new_state()
    for step in steps:
        state.play(step)
    return state
