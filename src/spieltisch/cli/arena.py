import json
from typing import Annotated

import typer

from spieltisch.cli.common import Json, Settings, Traceback, VariantSource, listed
from spieltisch.cli.experiments import (
    BOTS_HELP,
    Effort,
    Fresh,
    Jobs,
    Records,
    Scheduler,
    Seconds,
    Seed,
    contestant_named,
    experiment_errors,
)
from spieltisch.cli.names import game_named


def arena(
    game: str,
    bots: Annotated[str, typer.Option(metavar="A,B", help=BOTS_HELP)],
    games: Annotated[int, typer.Option(help="Rounded up to whole rotations.")] = 100,
    settings: Settings = None,
    variant: VariantSource = None,
    effort: Effort = None,
    seconds: Seconds = None,
    seed: Seed = 0,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="LOW,HIGH", help="Stop once it is clear which of two scores A has: 0.5,0.55."),
    ] = None,
    records: Records = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the records of an earlier run of this contest.")
    ] = False,
    fresh: Fresh = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    traceback: Traceback = False,
    as_json: Json = False,
) -> None:
    """Play bot A against bot B, and give A's score."""
    from spieltisch.lab.arena import Contest
    from spieltisch.lab.checkpoint import Checkpoint
    from spieltisch.lab.experiment import parse_bots
    from spieltisch.lab.running import run_experiment
    from spieltisch.playtest.estimates import Sprt

    with experiment_errors(games, jobs, traceback):
        contest = Contest(
            game_named(game, settings, variant),
            parse_bots([contestant_named(bot) for bot in listed(bots)], effort, seconds),
            games,
            seed,
            records is not None,
            None if sprt is None else Sprt.parsed(sprt),
        )
        checkpoint = Checkpoint(contest, records, replace)
        standing = run_experiment(checkpoint, jobs, scheduler, fresh)
    print(json.dumps(contest.result(standing)) if as_json else contest.summary(standing), flush=True)
    checkpoint.delete()
