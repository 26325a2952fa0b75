"""Options and error handling that the subcommands share."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from spieltisch.cli.names import language_named
from spieltisch.cli.streams import OutputError
from spieltisch.core import registry
from spieltisch.core.errors import InputError, Phrase, trace_of
from spieltisch.text.detail import Detail
from spieltisch.text.words import Words, printable, system_language

BAD_INPUT = 2

Language = Annotated[
    str | None, typer.Option("--lang", metavar="en|de|fr", help="The default follows the locale.")
]
Plain = Annotated[bool, typer.Option("--plain", help="Only append text: no colours, no pictures.")]
Braille = Annotated[bool, typer.Option("--braille", help="As --plain, in lines of 40 braille cells.")]
Level = Annotated[
    Detail, typer.Option("--detail", case_sensitive=False, help="How much is told of each event.")
]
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
Traceback = Annotated[bool, typer.Option("--traceback", help="If a bot raises, show its full traceback.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="A game option; `spieltisch games` lists them."),
]
VariantSource = Annotated[
    str | None,
    typer.Option(
        "--variant", metavar="FILE", help="A TOML file of options, or a house variant. -o overrides it."
    ),
]


@contextlib.contextmanager
def reporting_errors(language: str | None, traceback: bool = False) -> Iterator[Words]:
    """Ends the command with one message in this language if its input is bad or its output fails."""
    words = Words(system_language())

    def translate(warning: logging.LogRecord) -> bool:
        if isinstance(warning.msg, Phrase):
            warning.msg = printable(words.phrase(warning.msg))
        return True

    # Ahead of that of an enclosing block, whose language is only the locale's.
    registry.log.filters.insert(0, translate)
    try:
        words = Words(language_named(language))
        yield words
        sys.stdout.flush()
    except (InputError, OutputError) as error:
        for line in trace_of(error).splitlines() if traceback else ():
            print(printable(line), file=sys.stderr)
        print(printable(words.phrase(error.phrase)), file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None
    finally:
        registry.log.removeFilter(translate)


def listed(text: str | None) -> list[str]:
    return [] if text is None else [entry.strip() for entry in text.split(",")]
