"""What `arena`, `tournament` and `study` share."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.bots.factories import split_effort
from spieltisch.cli.common import reporting_errors
from spieltisch.cli.names import bot_named
from spieltisch.text.words import printable

INTERRUPTED = 130
MOST_GAMES = 10**12
MOST_JOBS = 1024
BOTS_HELP = "Each a name or module:factory, perhaps with @EFFORT after it."

Effort = Annotated[int | None, typer.Option(help="Simulations for each choice of a bot.  [default: 1000]")]
Seconds = Annotated[float | None, typer.Option(help="Time for each choice instead; not repeatable.")]
Seed = Annotated[int, typer.Option(help="Decides the cards and the bots' dice.")]
Jobs = Annotated[int | None, typer.Option(help="Processes to play in.  [default: one a core]")]
Records = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write every game's record.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Do not resume an interrupted run.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
]


@contextlib.contextmanager
def experiment_errors(
    games: int, jobs: int | None, traceback: bool, language: str | None = None
) -> Iterator[None]:
    """Whatever a bot prints goes to standard error, so that standard output holds the result alone."""
    from spieltisch.lab.running import InterruptedRunError, check_count

    with reporting_errors(language, traceback) as words, contextlib.redirect_stdout(sys.stderr):
        check_count("--games", games, MOST_GAMES)
        if jobs is not None:
            check_count("--jobs", jobs, MOST_JOBS)
        try:
            yield
        except InterruptedRunError as error:
            print(printable(words.phrase(error.phrase)), file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None


def contestant_named(text: str) -> str:
    """From a bot's name as typed, perhaps with @EFFORT after it."""
    from spieltisch.playtest.playing import PEEKING

    name, effort = split_effort(text)
    return bot_named(name, PEEKING) + ("" if effort is None else f"@{effort.strip()}")
