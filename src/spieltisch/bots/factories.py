"""Makes bots from code that we do not control, and explains what goes wrong there."""

import inspect
import pkgutil
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from spieltisch.core.errors import InputError, Phrase, describe_error, quoted
from spieltisch.core.registry import installed

SETTINGS = ("seed", "effort", "seconds")


def is_import_path(name: str) -> bool:
    """Such a name runs the code that it names, so take it only from whoever runs the program."""
    return ":" in name


@cache
def _factory(name: str) -> tuple[Callable[..., Any], tuple[str, ...]]:
    """The factory, and those of the settings that it takes."""
    if is_import_path(name):
        # Last, so that a file in the working folder never hides an installed module.
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        factory = pkgutil.resolve_name(name)
    else:
        factory = installed("spieltisch.bots")[name].load()
    parameters = inspect.signature(factory).parameters
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return factory, tuple(setting for setting in SETTINGS if takes_all or setting in parameters)


def module_of(name: str) -> str:
    """Where a bot's factory is."""
    return name.partition(":")[0] if is_import_path(name) else installed("spieltisch.bots")[name].module


def create_bot(name: str, **settings: object) -> Any:
    try:
        factory, taken = _factory(name)
        player = factory(**{setting: settings[setting] for setting in taken})
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(
            Phrase("The bot {name} cannot be made: {cause}.", name=quoted(name), cause=describe_error(error))
        ) from error
    if not callable(getattr(player, "choose", None)):
        raise InputError(Phrase("{name} makes no bot: a bot has a method choose(view).", name=quoted(name)))
    return player
