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
from spieltisch.core.errors import InputError, Phrase, quoted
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
        list[str] | None,
        typer.Option(metavar="KEY=A,B", help="Put an option's values side by side, or bots as bot=A,B."),
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(help="Plays every seat: a name or module:factory. A,B compares two.  [default: search]"),
    ] = None,
    games: Annotated[int, typer.Option(help="For each variant.")] = 100,
    effort: Effort = None,
    seconds: Seconds = None,
    seed: Seed = 0,
    unit: Annotated[
        str | None,
        typer.Option(help="Counts length in decisions, steps or a kind of event.  [default: the game's own]"),
    ] = None,
    printed: Annotated[
        bool | None,
        typer.Option(help="Compare with the printed game.  [default: if the material is changed]"),
    ] = None,
    skill: Annotated[bool, typer.Option(help="Also let search play easy, to see if skill matters.")] = True,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The CSV goes beside it.  [default: GAME-study.html]")
    ] = None,
    replace: Replace = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    traceback: Traceback = False,
) -> None:
    """Report on a game's length, endings, seats and skill."""
    with experiment_errors(games, jobs, traceback):
        from spieltisch.lab.report import DATA, ReportFiles, run_study
        from spieltisch.lab.study import Study, variants
        from spieltisch.playtest.playing import BotSpec

        title = title_named(game)
        names, vary = _bots(title, bot, vary or [])
        fixed, varied = parsed_options(title, settings), _varied(title, vary)
        if variant is not None:
            base = variant_options(
                title, variant, {name: values[0] for name, values in varied.items()} | fixed
            )
            fixed |= {name: value for name, value in base.items() if name not in varied}
        bots = {name: BotSpec.parsed(name, effort, seconds) for name in map(contestant_named, names)}
        compared = variants(title, fixed, varied, bots)
        if printed is None:
            printed = any(each.game.changed_material() for each in compared)
        usual = Path(f"{title.id}-study.html")
        files = ReportFiles(output or (usual if replace else free_path(usual, DATA)), replace)
        run_study(Study(compared, games, seed, unit, printed, skill), files, jobs, scheduler)
    print(printable(f"Wrote {files.page} and {files.data}."))


def _bots(title: Title, bot: str | None, vary: list[str]) -> tuple[list[str], list[str]]:
    """The bots' names, and what else is varied."""
    names, others = listed(bot), []
    for setting in vary:
        key, equals, values = setting.partition("=")
        if equals and key.strip().lower() in {"bot", "bots"} - {option.name for option in title.options}:
            if bot is not None:
                raise InputError(Phrase("The option {name} is both set and varied.", name=quoted("bot")))
            names += listed(values)
        else:
            others.append(setting)
    return names or ["search"], others


def _varied(title: Title, settings: list[str]) -> dict[str, list[Value]]:
    varied: dict[str, list[Value]] = {}
    for setting in settings:
        name, equals, values = setting.partition("=")
        for text in listed(values):
            [(option, value)] = parsed_options(title, [name + equals + text]).items()
            if value not in varied.setdefault(option, []):
                varied[option].append(value)
    return varied
