"""The `spieltisch` command: one small module a subcommand."""

import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from spieltisch import _build
from spieltisch.cli import (
    arena,
    backup,
    bench,
    check,
    delete,
    games,
    join,
    learn,
    play,
    printing,
    replay,
    reset_link,
    restore,
    review,
    rules,
    serve,
    study,
    tournament,
    train,
)
from spieltisch.cli.common import reporting_errors
from spieltisch.cli.streams import guard_streams
from spieltisch.core.signals import stopping_cleanly

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve.serve,
    "play": play.play,
    "join": join.join,
    "learn": learn.learn,
    "games": games.games,
    "rules": rules.rules,
    "print": printing.print_game,
    "replay": replay.replay,
    "review": review.review,
    "arena": arena.arena,
    "tournament": tournament.tournament,
    "study": study.study,
    "train": train.train,
    "bench": bench.bench,
    "check": check.check,
    "backup": backup.backup,
    "restore": restore.restore,
    "delete": delete.delete,
    "reset-link": reset_link.reset_link,
}
for name, command in COMMANDS.items():
    app.command(name)(command)


@app.callback(invoke_without_command=True)
def spieltisch(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version and the build.")] = False,
) -> None:
    """Four hard-to-find table games, with exact rules and bots that never peek."""
    if show_version:
        why = _build.WHY_INTERPRETED
        print(
            f"Spieltisch {version('spieltisch')}, "
            + (f"interpreted engine: {why}" if why else "compiled engine")
        )
        raise typer.Exit
    if context.invoked_subcommand is None:
        # By way of the command line, so that the environment's settings count.
        app(["serve"], prog_name="spieltisch")


def main() -> None:
    guard_streams()
    try:
        with stopping_cleanly(), reporting_errors(None):
            try:
                app(prog_name="spieltisch")
            finally:
                sys.stdout.flush()
    except typer.Exit as end:
        sys.exit(end.exit_code)
