"""Finds the installed games."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.title import Title


@cache
def installed(group: str) -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group=group), key=lambda point: point.name)}


def game_ids() -> list[str]:
    """The ids that `load` takes."""
    return list(installed("spieltisch.games"))


def find_title(game: str) -> Title:
    if game not in game_ids():
        raise InputError(
            Phrase(
                "There is no game {name}. The games: {known}.", name=quoted(game), known=", ".join(game_ids())
            )
        )
    title: Title = installed("spieltisch.games")[game].load()()
    return title


def load(game: str, /, **options: object) -> Game:
    """A game by its id, with options. An unknown game, option or value raises a `ValueError`."""
    return Game(find_title(game), options)


def seated(title: Title, options: Mapping[str, object], seats: int) -> Game:
    """The game for this many seats, whose number sets `players`."""
    variable = any(option.name == "players" for option in title.options)
    game = Game(title, {"players": seats, **options} if variable else options)
    if game.players != seats:
        raise InputError(
            Phrase("The number of seats must be {players}, not {seats}.", players=game.players, seats=seats)
        )
    return game
