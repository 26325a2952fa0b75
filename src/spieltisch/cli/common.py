"""Options and error handling that the subcommands share."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.options import Value
from spieltisch.core.registry import find_title
from spieltisch.core.title import Title
from spieltisch.text.detail import Detail
from spieltisch.text.words import Words, chosen_language, printable, system_language

BAD_INPUT = 2

Language = Annotated[
    str | None, typer.Option("--lang", metavar="en|de|fr", help="The default follows the locale.")
]
Plain = Annotated[bool, typer.Option("--plain", help="Only append text: no colours, no pictures.")]
Braille = Annotated[bool, typer.Option("--braille", help="As --plain, in lines of 40 braille cells.")]
Level = Annotated[Detail, typer.Option("--detail", help="How much is told of each event.")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="SPIELTISCH_DATABASE",
        help="sqlite:///FILE or postgresql://USER@HOST/NAME. By default SQLite, in the user's data folder.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Replace = Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="A game option; `spieltisch games` lists them."),
]


@contextlib.contextmanager
def reporting_errors(language: str | None) -> Iterator[Words]:
    """Ends the command with one message in this language if its input is bad."""
    words = Words(system_language())
    try:
        words = Words(chosen_language(language))
        yield words
    except InputError as error:
        print(printable(words.phrase(error.phrase)), file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None


def title_named(game: str) -> Title:
    return find_title("-".join(game.lower().replace("_", " ").split()))


def parsed_options(title: Title, settings: Sequence[str] | None) -> dict[str, Value]:
    options = {}
    for setting in settings or ():
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError(Phrase("Write an option as KEY=VALUE, not {text}.", text=quoted(setting)))
        option = title.option(name.strip().lower().replace("-", "_"))
        options[option.name] = option.parsed(text)
    return options


def listed(text: str | None) -> list[str]:
    return [] if text is None else [entry.strip() for entry in text.split(",")]
