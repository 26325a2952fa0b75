"""A variant as a TOML file of options."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spieltisch.core.errors import InputError, Phrase, quoted, with_nearest
from spieltisch.core.files import MEGABYTE, decoded, read_limited
from spieltisch.core.game import Game
from spieltisch.core.options import CardCounts, Option, OptionError, Options, TextOption, Value
from spieltisch.core.title import HouseVariant, Title

# What editors put in place of what was typed. No option's value holds any of them.
TYPOGRAPHY = str.maketrans("“”„‘’–\u00a0\u202f\r", '"""\'\'-  \n', "\ufeff\u200b")


def as_toml(game: Game, comments: Iterable[str] = ()) -> str:
    """The options that differ from their defaults, under a line for each comment."""
    lines = [f"# {' '.join(comment.split())}" for comment in (f"A variant of {game.id}", *comments)]
    lines += [
        f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in game.changed_options().items()
    ]
    return "\n".join(lines) + "\n"


def house_variant(title: Title, name: str) -> HouseVariant:
    known = {house.name: house for house in title.house_variants}
    if found := known.get(name.strip().lower()):
        return found
    reason = Phrase("{game} has no house variant {name}.", game=title.id, name=quoted(name))
    raise InputError(with_nearest(reason, name, known))


def variant_options(title: Title, source: str, overrides: Options) -> dict[str, Value]:
    """From a file, or else from the house variant of that name."""
    if title.house_variants and re.fullmatch(r"[\w-]{1,60}", source) and not Path(source).is_file():
        return {**house_variant(title, source).options, **overrides}
    return from_toml(title, read_limited(Path(source), MEGABYTE), source, overrides)


def from_toml(title: Title, data: bytes, name: str, overrides: Options) -> dict[str, Value]:
    """Conflicts are left to `Game`, since the seats may yet set `players`. Errors call the file `name`."""
    try:
        text = decoded(data).replace("\r\n", "\n").translate(TYPOGRAPHY) if data else ""
    except InputError as error:
        raise InputError(_at(name, None, error.phrase)) from None
    options: dict[str, Value] = {}
    try:
        for key, value in _settings(title, _parsed(text, name)):
            if key in options:
                raise OptionError(Phrase("This is set twice."), (key,))
            options[key] = _value(title.option(key), value)
    except OptionError as error:
        raise _located(error, title, text, name) from None
    try:
        title.completed({**options, **overrides})
    except OptionError as error:
        if overrides.keys() & error.options:
            raise
        raise _located(error, title, text, name) from None
    return {**options, **overrides}


def _parsed(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)|at end of document", str(error))
        line = int(found[1] or text.rstrip().count("\n") + 1) if found else None
        reason = (
            Phrase("This is set twice.")
            if re.match("Cannot (overwrite|declare)|Duplicate", str(error))
            else Phrase('This is not TOML. Write each line like hand = 7 or cards = "all=1".')
        )
        raise InputError(_at(name, line, reason)) from None


def _key(text: str) -> str:
    return re.sub("[ -]", "_", text.strip().lower())


def _settings(title: Title, table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    options = {option.name: option for option in title.options}
    for key, value in ((_key(key), value) for key, value in table.items()):
        option = options.get(key)
        if key == "game" and not option:
            if _key(str(value)) != _key(title.id):
                reason = Phrase("This file is for {other}, not {game}.", other=quoted(value), game=title.id)
                raise OptionError(reason, (key,))
        elif isinstance(value, dict) and not option and key in ("options", "variant", _key(title.id)):
            yield from _settings(title, value)
        elif isinstance(value, dict) and isinstance(option, CardCounts):
            # To TOML, every line after [cards] belongs to that table, also one that sets another option.
            cards = {card.name for card in option.settable(title.completed({}))}
            strays = {
                name: entry
                for name, entry in value.items()
                if _key(name) in options and not (_key(name) in cards and isinstance(entry, int))
            }
            yield key, [f"{name}={entry}" for name, entry in value.items() if name not in strays]
            yield from _settings(title, strays)
        else:
            yield key, value


def _value(option: Option, value: Any) -> Value:
    if isinstance(option, TextOption) and isinstance(value, list) and all(type(one) is str for one in value):
        value = " ".join(value)
    return option.parsed(value) if isinstance(value, str) else option.checked(value)


def _located(error: OptionError, title: Title, text: str, name: str) -> OptionError:
    """The line of the option, or of the faulty entry from there on. TOML's parser keeps no lines."""
    code = re.sub("#.*", "", text.lower())
    key = re.escape(error.options[0] if error.options else "").replace("_", "[-_ ]")
    found = re.search(rf"""^[ \t\["']*{key}["' \t]*[=.\]]""", code, re.MULTILINE)
    if found and error.entry:
        entry = re.escape(error.entry)
        places = (rf"""(?<![\w=-]){entry}["' \t]*=""", rf"""(?<![\w=-])(?<!= ){entry}(?![\w-])""")
        start = found.end()
        found = next(filter(None, (re.compile(place).search(code, start) for place in places)), found)
    line = code.count("\n", 0, found.start()) + 1 if found else None
    return OptionError(_at(name, line, error.phrase.of(title.package)), error.options, error.entry)


def _at(name: str, line: int | None, reason: Phrase) -> Phrase:
    if line is None:
        return Phrase("{path}: {reason}", path=name, reason=reason)
    return Phrase("{path}, line {line}: {reason}", path=name, line=line, reason=reason)
