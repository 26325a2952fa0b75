import json
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import Json, Language, Settings, Traceback, VariantSource, listed, reporting_errors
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


def tournament(
    game: str,
    bots: Annotated[str, typer.Option(metavar="A,B,C", help=BOTS_HELP)],
    games: Annotated[int, typer.Option(help="For each pair, rounded up to whole rotations.")] = 100,
    settings: Settings = None,
    variant: VariantSource = None,
    effort: Effort = None,
    seconds: Seconds = None,
    seed: Seed = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the ratings, as .svg, .png or .pdf.")
    ] = None,
    records: Records = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the plot, and the records of an earlier run.")
    ] = False,
    fresh: Fresh = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    traceback: Traceback = False,
    lang: Language = None,
    as_json: Json = False,
) -> None:
    """Play every bot against every other, and rate them."""
    from spieltisch.lab.checkpoint import Checkpoint
    from spieltisch.lab.experiment import parse_bots, variant_lines
    from spieltisch.lab.running import run_experiment
    from spieltisch.lab.standings import PlotFile, summary
    from spieltisch.lab.tournament import Tournament

    with experiment_errors(games, jobs, traceback, lang):
        names = listed(bots)
        round_robin = Tournament(
            game_named(game, settings, variant),
            parse_bots([contestant_named(name) for name in names], effort, seconds),
            games,
            seed,
            records is not None,
            tuple(names),
        )
        plot_file = plot and PlotFile(plot, replace)
        checkpoint = Checkpoint(round_robin, records, replace)
        result = round_robin.result(run_experiment(checkpoint, jobs, scheduler, fresh))
    with reporting_errors(lang) as words:
        lines = [*variant_lines(round_robin.game, words.language), summary(result, words)]
        print(json.dumps(result) if as_json else "\n".join(lines), flush=True)
        if plot_file:
            plot_file.write(result, words)
    checkpoint.delete()
