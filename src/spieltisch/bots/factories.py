"""Makes bots from code that we do not control, and explains what goes wrong there."""

import inspect
import json
import pkgutil
import re
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from spieltisch.core.errors import InputError, Phrase, describe_error, quoted
from spieltisch.core.registry import installed

SETTINGS = ("seed", "effort", "seconds")
# A colon needs no quotes in a shell, and leaves the comma to lists of bots.
PARAMETER = re.compile(r":(?=\w+=)")
WEIGHTS_FILE = re.compile(r"(?P<path>.*\.npz)(@(?P<effort>[^@/\\]*))?", re.IGNORECASE | re.DOTALL)
LEARNED_BOT = "spieltisch.bots.learned.bot"
LITERAL = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def bare_name(name: str) -> str:
    """Without the :KEY=VALUE after it."""
    return PARAMETER.split(name)[0]


def is_weights_file(name: str) -> bool:
    """Such a name reads the file that it names, so take it only from whoever runs the program."""
    return WEIGHTS_FILE.fullmatch(bare_name(name)) is not None


def is_import_path(name: str) -> bool:
    """Such a name runs the code that it names, so take it only from whoever runs the program."""
    return ":" in bare_name(name) and not is_weights_file(name)


def split_effort(text: str) -> tuple[str, str | None]:
    """NAME, and what follows @ if anything does. A file's path may have an @ of its own."""
    if file := WEIGHTS_FILE.fullmatch(text) if is_weights_file(text) else None:
        return file["path"], file["effort"]
    name, at, effort = text.partition("@")
    return name, effort if at else None


def parsed_effort(text: str) -> tuple[str, int | None]:
    name, effort = split_effort(text)
    if effort is not None and not (effort.strip().isdecimal() and len(effort) < 20):
        raise InputError(Phrase("Write a bot as NAME or NAME@EFFORT, not {text}.", text=quoted(text)))
    return name, None if effort is None else int(effort)


def parameters_of(name: str) -> dict[str, object]:
    """A value that JSON would read as a number, true, false or null is that, and any other is text."""
    parameters: dict[str, object] = {}
    for key, _, text in (parameter.partition("=") for parameter in PARAMETER.split(name)[1:]):
        if key in SETTINGS:
            raise InputError(Phrase("{key} is no parameter of a bot: it has a setting of its own.", key=key))
        if key in parameters:
            raise InputError(Phrase("The parameter {key} is given twice.", key=quoted(key)))
        parameters[key] = json.loads(text) if LITERAL.fullmatch(text) else text
    return parameters


@cache
def _factory(name: str) -> tuple[Callable[..., Any], tuple[str, ...]]:
    """The factory, and those of the settings that it takes."""
    if is_weights_file(name):
        factory = partial(pkgutil.resolve_name(f"{LEARNED_BOT}:LearnedBot"), Path(name).expanduser())
    elif is_import_path(name):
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
    if is_weights_file(name):
        return LEARNED_BOT
    first = name.partition(":")[0]
    return first if is_import_path(name) else installed("spieltisch.bots")[first].module


def create_bot(name: str, **settings: object) -> Any:
    try:
        factory, taken = _factory(bare_name(name))
        player = factory(**{setting: settings[setting] for setting in taken}, **parameters_of(name))
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(
            Phrase("The bot {name} cannot be made: {cause}.", name=quoted(name), cause=describe_error(error))
        ) from error
    if not callable(getattr(player, "choose", None)):
        raise InputError(Phrase("{name} makes no bot: a bot has a method choose(view).", name=quoted(name)))
    return player
