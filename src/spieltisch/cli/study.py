from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import Replace, Settings, Traceback, VariantSource, listed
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
from spieltisch.core.files import free_path
from spieltisch.core.options import Value
from spieltisch.core.title import Title
from spieltisch.text.variant_file import variant_options
from spieltisch.text.words import printable


def study(
    game: str,
    settings: Settings = None,
    variant: VariantSource = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="KEY=A,B", help="Put an option's values side by side.")
    ] = None,
    bot: Annotated[str, typer.Option(help="Plays every seat: a name or module:factory.")] = "search",
    games: Annotated[int, typer.Option(help="For each variant.")] = 100,
    effort: Effort = None,
    seconds: Seconds = None,
    seed: Seed = 0,
    unit: Annotated[
        str,
        typer.Option(help="Measures a game's length: decisions, steps, or an event that the report lists."),
    ] = "decisions",
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The CSV goes beside it.  [default: GAME-study.html]")
    ] = None,
    replace: Replace = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    traceback: Traceback = False,
) -> None:
    """Write a report on a game's length, seats and endings, with the data as CSV."""
    with experiment_errors(games, jobs, traceback):
        from spieltisch.lab.report import DATA, ReportFiles, run_study
        from spieltisch.lab.study import Study, variants
        from spieltisch.playtest.playing import BotSpec

        title = title_named(game)
        fixed, varied = parsed_options(title, settings), _varied(title, vary or [])
        if variant is not None:
            base = variant_options(
                title, variant, {name: values[0] for name, values in varied.items()} | fixed
            )
            fixed |= {name: value for name, value in base.items() if name not in varied}
        compared = variants(title, fixed, varied)
        bot_spec = BotSpec.parsed(contestant_named(bot), effort, seconds)
        usual = Path(f"{title.id}-study.html")
        files = ReportFiles(output or (usual if replace else free_path(usual, DATA)), replace)
        run_study(Study(compared, bot_spec, games, seed, unit), files, jobs, scheduler)
    print(printable(f"Wrote {files.page} and {files.data}."))


def _varied(title: Title, settings: list[str]) -> dict[str, list[Value]]:
    varied: dict[str, list[Value]] = {}
    for setting in settings:
        name, equals, values = setting.partition("=")
        for text in listed(values):
            [(option, value)] = parsed_options(title, [name + equals + text]).items()
            if value not in varied.setdefault(option, []):
                varied[option].append(value)
    return varied
