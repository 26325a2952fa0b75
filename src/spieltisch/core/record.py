"""A game written down: its options, its players and every step."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.files import MEGABYTE, parsed_json, read_limited, write_whole
from spieltisch.core.game import Game, State, check_seat, tidy
from spieltisch.core.outcome import Outcome
from spieltisch.core.registry import find_title

FORMAT = 1
RESIGNED, AWAY, RETURNED, FAILED = "resigned", "away", "returned", "failed"
SIZE_LIMIT = 32 * MEGABYTE
KEYS = ("format", "game", "options", "players", "seats", "ended", "practice", "stand_ins", "steps")


class Ending(NamedTuple):
    """Why a game stopped before the rules ended it, and which seat stopped it."""

    reason: str
    seat: int

    def outcome(self, game: Game) -> Outcome:
        """Of two sides the other one wins; of more, nobody does."""
        others = [side for side in game.sides if self.seat not in side]
        return Outcome(others[0] if len(others) == 1 else (), self.reason)


class Takeover(NamedTuple):
    """A bot stood in.

    To the end for a person who RESIGNED or was AWAY, for a while for one who RETURNED, or for a bot whenever
    that FAILED.
    """

    seat: int
    bot: str
    reason: str
    # The number of steps before it did.
    after: int


@dataclass(frozen=True)
class Record:
    game: Game
    steps: tuple[str, ...]
    players: tuple[str, ...] = ()
    # Who sat in each seat, "human" or a bot's name, so that the game can be resumed.
    seats: tuple[str, ...] = ()
    ended: Ending | None = None
    practice: bool = False
    stand_ins: tuple[Takeover, ...] = ()
    # What else the file held, such as a comment. It is written back and never read.
    unknown_keys: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, state: State, players: tuple[str, ...] = ()) -> Record:
        """The record of a state so far."""
        if state.sampled:
            raise InputError(Phrase("A sampled state has no record."))
        return cls(state.game, tuple(state.steps), tuple(players))

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Record:
        return cls.from_json(read_limited(Path(path), SIZE_LIMIT))

    @classmethod
    def from_json(cls, source: str | bytes) -> Record:
        """Checks the form. `replay` checks the steps."""
        if len(source) > SIZE_LIMIT:
            raise InputError(Phrase("A record may have at most {size} MB.", size=SIZE_LIMIT // MEGABYTE))
        data = parsed_json(source)
        if not isinstance(data, dict):
            raise InputError(Phrase('A record is a JSON object with "format", "game" and "steps".'))
        _check_format(_field(data, "format", int))
        game = Game(find_title(tidy(_field(data, "game", str))), _field(data, "options", dict, {}))
        return cls(
            game,
            tuple(tidy(step) for step in _texts(data, "steps")),
            _one_a_seat(data, "players", game),
            _one_a_seat(data, "seats", game),
            _ending(data, game),
            _field(data, "practice", bool, False),
            _stand_ins(data, game),
            {key: value for key, value in data.items() if key not in KEYS},
        )

    def replay(self) -> State:
        """The state after the last step. An illegal step raises a `ValueError` with its number, from 1."""
        *_, state = self.states()
        return state

    def states(self) -> Iterator[State]:
        """One state, as it stands before each step and after the last. Copy it to keep a moment."""
        state = self.game.new_state()
        yield state
        for number, step in enumerate(self.steps, 1):
            try:
                state.play(step)
            except InputError as error:
                raise type(error)(
                    Phrase("Step {number}: {reason}", number=number, reason=error.phrase)
                ) from None
            yield state

    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, by the rules or otherwise, given the replayed state."""
        return state.outcome or (self.ended.outcome(self.game) if self.ended else None)

    def to_json(self) -> str:
        data: dict[str, object] = {
            "format": FORMAT,
            "game": self.game.id,
            "options": self.game.written_options(),
        }
        extras = {
            "players": self.players,
            "seats": self.seats,
            "ended": self.ended and self.ended._asdict(),
            "practice": self.practice,
            "stand_ins": [takeover._asdict() for takeover in self.stand_ins],
        }
        data |= {key: value for key, value in extras.items() if value}
        entries = [json.dumps(data, indent=1, ensure_ascii=False)[2:-2]]
        # With `indent`, json is slow on a long game, and cannot nest as deeply as it reads.
        entries += [
            f" {json.dumps(dict([item]), ensure_ascii=False)[1:-1]}" for item in self.unknown_keys.items()
        ]
        steps = json.dumps(self.steps, separators=(",\n  ", ""), ensure_ascii=False)[1:-1]
        entries.append(f' "steps": [\n  {steps}\n ]' if steps else ' "steps": []')
        return "{\n" + ",\n".join(entries) + "\n}\n"

    def save(self, path: str | os.PathLike[str], *, replace: bool = True) -> None:
        """Write the file whole or not at all. With `replace=False`, one that exists raises a `ValueError`."""
        write_whole(Path(path), self.to_json(), replace=replace)


KINDS = {
    int: Phrase("a whole number"),
    str: Phrase("a text"),
    bool: Phrase("true or false"),
    list: Phrase("a list"),
    dict: Phrase("an object"),
}


def _field(data: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = default if data.get(key) is None else data[key]
    if value is None:
        raise InputError(Phrase('The record has no "{key}".', key=key))
    if type(value) is not kind:
        raise InputError(
            Phrase('"{key}" must be {kind}, not {value}.', key=key, kind=KINDS[kind], value=quoted(value))
        )
    return value


def _check_format(number: int) -> None:
    if number > FORMAT:
        raise InputError(
            Phrase(
                "Record format {format} needs a newer Spieltisch. This one reads format {known}.",
                format=quoted(number),
                known=FORMAT,
            )
        )
    if number < 1:
        raise InputError(Phrase("There is no record format {format}.", format=quoted(number)))


def _texts(data: dict[str, Any], key: str, default: object = None) -> tuple[str, ...]:
    entries = _field(data, key, list, default)
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, str):
            raise InputError(
                Phrase(
                    'Entry {number} of "{key}" must be a text, not {value}.',
                    number=number,
                    key=key,
                    value=quoted(entry),
                )
            )
    return tuple(entries)


def _one_a_seat(data: dict[str, Any], key: str, game: Game) -> tuple[str, ...]:
    entries = _texts(data, key, [])
    if entries and len(entries) != game.players:
        raise InputError(
            Phrase(
                '"{key}" must have one entry for each seat: {seats}, not {count}.',
                key=key,
                seats=game.players,
                count=len(entries),
            )
        )
    return entries


def _ending(data: dict[str, Any], game: Game) -> Ending | None:
    ended = _field(data, "ended", dict, {})
    if not ended:
        return None
    seat = _field(ended, "seat", int)
    check_seat(game, seat)
    return Ending(_field(ended, "reason", str), seat)


def _stand_ins(data: dict[str, Any], game: Game) -> tuple[Takeover, ...]:
    found = []
    for entry in _field(data, "stand_ins", list, []):
        if not isinstance(entry, dict):
            raise InputError(Phrase('Each entry of "{key}" must be an object.', key="stand_ins"))
        check_seat(game, seat := _field(entry, "seat", int))
        bot, reason = _field(entry, "bot", str), _field(entry, "reason", str)
        found.append(Takeover(seat, bot, reason, _field(entry, "after", int, 0)))
    return tuple(found)
