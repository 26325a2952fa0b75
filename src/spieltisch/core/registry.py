"""Finds the installed games."""

import contextlib
import logging
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points

from spieltisch.core.errors import InputError, Phrase, describe_error, quoted
from spieltisch.core.game import Game
from spieltisch.core.title import Title

GAMES = "spieltisch.games"
log = logging.getLogger(__name__)


@cache
def installed(group: str) -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group=group), key=lambda point: point.name)}


def game_ids() -> list[str]:
    """The ids that `load` takes. An installed game that is broken is left out, with a warning."""
    return [game for game in installed(GAMES) if is_sound(game, find_title)]


@cache
def is_sound(game: str, load_part: Callable[[str], object]) -> bool:
    """Whether this part of an installed game can be loaded. If not, it warns once."""
    try:
        load_part(game)
    except InputError as error:
        log.warning(Phrase("{reason} It is left out.", reason=error.phrase))
        return False
    return True


def find_title(game: str) -> Title:
    if game not in list(installed(GAMES)):
        raise InputError(
            Phrase(
                "There is no game {name}. The games: {known}.", name=quoted(game), known=", ".join(game_ids())
            )
        )
    with loading(game):
        title: Title = installed(GAMES)[game].load()()
        Game(title, {})
    return title


@contextlib.contextmanager
def loading(game: str) -> Iterator[None]:
    """Goes around the import of a game's code, which may come from anyone."""
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = describe_error(error)
        raise InputError(
            Phrase("The game {name} cannot be loaded: {cause}.", name=quoted(game), cause=cause)
        ) from error


def load(game: str, /, **options: object) -> Game:
    """A game by its id, with options. An unknown game, option or value raises a `ValueError`."""
    return Game(find_title(game), options)


def shared(game: Game) -> Game:
    """An equal game that other tables have too. Its notation is larger than a state."""
    return _first_of(type(game.title), game)


@lru_cache(maxsize=64)
def _first_of(title: type[Title], game: Game) -> Game:
    return game


def seated(title: Title, options: Mapping[str, object], seats: int) -> Game:
    """The game for this many seats, whose number sets `players`."""
    variable = any(option.name == "players" for option in title.options)
    game = Game(title, {"players": seats, **options} if variable else options)
    if game.players != seats:
        raise InputError(
            Phrase("The number of seats must be {players}, not {seats}.", players=game.players, seats=seats)
        )
    return game
