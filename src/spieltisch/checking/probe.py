"""Every call of a game's code goes through here, so that whatever goes wrong has a method and a record."""

import contextlib
import dataclasses
import math
import random
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from spieltisch.checking.faults import (
    Fault,
    FaultError,
    Place,
    definition_of,
    method_name,
    own_line,
    place_at,
)
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.options import written
from spieltisch.core.position import Knowledge, Position
from spieltisch.core.record import Record
from spieltisch.text.presenter import CardNote
from spieltisch.text.words import Words


def _all(kinds: Any, entries: Any) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kinds) and all(isinstance(entry, entries) for entry in value)


# What a method must return, by the annotation that a message shows.
TYPES: dict[str, Callable[[Any], bool]] = {
    "str": lambda value: isinstance(value, str),
    "str | None": lambda value: isinstance(value, str | None),
    "int >= 0": lambda value: isinstance(value, int) and value >= 0,
    "0 <= float <= 1": lambda value: isinstance(value, int | float) and 0 <= value <= 1,
    "dict": lambda value: isinstance(value, dict),
    "list[int]": _all(list, int),
    "list[str]": _all(list | tuple, str),
    "list[CardNote]": _all(list | tuple, CardNote),
    "tuple[int, ...]": lambda value: isinstance(value, tuple),
    "tuple[str, ...]": _all(tuple, str),
    "Phrase": lambda value: isinstance(value, Phrase),
    "Position": lambda value: isinstance(value, Position),
    "Knowledge": lambda value: isinstance(value, Knowledge),
}


class OutOfTimeError(Exception):
    """Raised in place of a call once the deadline has passed."""


class Probe:
    """Its time is counted in calls, so that every run does the same work, however busy the machine is."""

    def __init__(self, words: Words, announce: Callable[[str], None] = lambda method: None) -> None:
        """`announce` gets each method before it runs, and an empty text after it."""
        self.words = words
        self.announce = announce
        self.deadline = math.inf
        # The top package of the game's code.
        self.package = ""
        self.calls = 0
        self.sample_cost = 1
        # Another thread sets the time forward with this, if the game is too slow for all its calls.
        self.hurried = 0.0
        self.latest: tuple[object, str] = ("", "")
        # A fault for which a shorter record is being sought.
        self.found: Fault | None = None
        self.enter(None)

    @property
    def now(self) -> float:
        return max(self.calls, self.hurried)

    def enter(self, game: Game | None, steps: Sequence[str] = ()) -> None:
        """A fault's record is the first `at` of these steps."""
        self.game, self.steps, self.at = game, steps, 0
        self.viewer: Phrase | None = None

    def look_as(self, seat: int | None) -> None:
        if seat is None:
            self.viewer = Phrase("It was a spectator's view.")
        else:
            self.viewer = Phrase("It was the view of seat {seat}.", seat=seat)

    def run(self, owner: object, name: str, work: Callable[[], Any]) -> Any:
        """Whatever the work raises is a fault of that method."""
        if self.now > self.deadline:
            raise OutOfTimeError
        self.calls += self.sample_cost if name in ("sample", "next") else 1
        self.latest = owner, name
        self.announce(method_name(owner, name))
        try:
            return work()
        except (Exception, SystemExit) as error:
            raise self.crash(error) from error
        finally:
            self.announce("")

    def call(self, owner: object, name: str, *arguments: object) -> Any:
        return self.run(owner, name, lambda: getattr(owner, name)(*arguments))

    def typed(self, wanted: str, owner: object, name: str, *arguments: object) -> Any:
        value = self.call(owner, name, *arguments)
        if not TYPES[wanted](value):
            raise self.wrong_type(owner, name, value, wanted)
        return value

    @contextlib.contextmanager
    def without_random(self, owner: object, name: str) -> Iterator[None]:
        before = random.getstate()
        yield
        if random.getstate() != before:
            raise self.fault(
                owner,
                name,
                Phrase(
                    "It uses the module random, so a record would replay differently. Make each random "
                    "event a step of chance: set actor to CHANCE, and let legal list what may happen."
                ),
            )

    @contextlib.contextmanager
    def blaming(self, owner: object, name: str, problem: Phrase) -> Iterator[None]:
        """For work on what this method made. Other methods have passed on real games, so it is at fault."""
        try:
            yield
        except FaultError as error:
            inner = error.fault
            if inner.method == method_name(owner, name):
                raise
            if not inner.symptom:
                raise self.fault(owner, name, problem) from error
            problem = Phrase(
                "{problem} As it is, {method} fails with {cause}.",
                problem=problem,
                method=inner.method,
                cause=inner.symptom,
            )
            raise self.fault(owner, name, problem, inner.place) from error

    def fault(self, owner: object, name: str, problem: Phrase, place: Place | None = None) -> FaultError:
        game, steps = self.game, tuple(self.steps[: self.at])
        options = game.written_options().items() if game else ()
        return FaultError(
            Fault(
                method_name(owner, name),
                problem,
                place or definition_of(owner, name),
                self.viewer,
                ", ".join(f"{key}={written(value)}" for key, value in options),
                steps,
                Record(game, steps).to_json() if game and steps else "",
            )
        )

    def wrong_type(self, owner: object, name: str, value: object, wanted: str) -> FaultError:
        problem = Phrase("It gives {value}. Make it give: {wanted}.", value=quoted(value), wanted=wanted)
        return self.fault(owner, name, problem)

    def crash(self, error: BaseException) -> FaultError:
        """A fault of the method that was called last."""
        cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":.")[:300]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            place: Place | None = place_at(error.filename, error.lineno)
        else:
            place = own_line(traceback.extract_tb(error.__traceback__), self.package)
        problem = Phrase("It fails with {cause}. Mend the code so that it copes with this case.", cause=cause)
        return FaultError(dataclasses.replace(self.fault(*self.latest, problem, place).fault, symptom=cause))
