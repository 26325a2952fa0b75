import json
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import Json, Settings, listed
from spieltisch.cli.experiments import (
    Effort,
    Jobs,
    Scheduler,
    Seconds,
    Seed,
    contestant_named,
    experiment_errors,
)
from spieltisch.cli.names import parsed_options, title_named
from spieltisch.core.game import Game


def arena(
    game: str,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="Each a name or module:factory, perhaps with @EFFORT after it.")
    ],
    games: Annotated[int, typer.Option(help="Rounded up to whole rotations.")] = 100,
    settings: Settings = None,
    effort: Effort = None,
    seconds: Seconds = None,
    seed: Seed = 0,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="LOW,HIGH", help="Stop once it is clear which of two scores A has: 0.5,0.55."),
    ] = None,
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write every game's record.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the records of an earlier run of this contest.")
    ] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume an interrupted run.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play bot A against bot B, and give A's score with its 95% interval."""
    from spieltisch.lab.arena import Contest, parse_bots
    from spieltisch.lab.checkpoint import Checkpoint
    from spieltisch.lab.estimates import Sprt
    from spieltisch.lab.running import run_arena

    with experiment_errors(games, jobs):
        title = title_named(game)
        contest = Contest(
            Game(title, parsed_options(title, settings)),
            *parse_bots([contestant_named(bot) for bot in listed(bots)], effort, seconds),
            games,
            seed,
            None if sprt is None else Sprt.parsed(sprt),
            records is not None,
        )
        checkpoint = Checkpoint(contest, records, replace)
        standing = run_arena(checkpoint, jobs, scheduler, fresh)
    print(json.dumps(contest.result(standing)) if as_json else contest.summary(standing), flush=True)
    checkpoint.delete()
