from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import (
    Braille,
    Language,
    Plain,
    Settings,
    Traceback,
    VariantSource,
    reporting_errors,
)
from spieltisch.cli.experiments import INTERRUPTED, contestant_named
from spieltisch.cli.names import game_named
from spieltisch.core.errors import InputError, Phrase, quoted

# A year.
MOST_MINUTES = 525_600


def train(
    game: str,
    output: Annotated[Path, typer.Option(metavar="FILE.npz", help="The weights. Its path is then a bot.")],
    minutes: Annotated[float, typer.Option(help="In all. A file that has had fewer is trained on.")] = 5,
    settings: Settings = None,
    variant: VariantSource = None,
    opponent: Annotated[
        str | None,
        typer.Option(metavar="BOT@EFFORT", help="Play against this bot, instead of against itself."),
    ] = None,
    start: Annotated[Path | None, typer.Option(metavar="FILE.npz", help="Begin with these weights.")] = None,
    seed: Annotated[int, typer.Option(help="Decides the first weights and the cards.")] = 0,
    replace: Annotated[bool, typer.Option("--replace", help="Begin anew, and overwrite the file.")] = False,
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
    traceback: Traceback = False,
) -> None:
    """Train a bot for any game or variant, by self-play."""
    from spieltisch.bots.factories import is_weights_file
    from spieltisch.core.signals import uninterrupted
    from spieltisch.playtest.playing import BotSpec
    from spieltisch.terminal.screen import Screen
    from spieltisch.terminal.training import TrainingDisplay

    with reporting_errors(lang, traceback) as words:
        chosen = game_named(game, settings, variant)
        if not 0 < minutes <= MOST_MINUTES:
            raise InputError(
                Phrase(
                    "--minutes must be above 0 and at most {most}, not {value}.",
                    most=MOST_MINUTES,
                    value=quoted(minutes),
                )
            )
        if output.suffix.lower() != ".npz" or not is_weights_file(str(output)):
            raise InputError(Phrase("The name of the output must end in .npz, not {path}.", path=output))
        rival = BotSpec.parsed(contestant_named(opponent), None, None) if opponent else None
        from spieltisch.training.trainer import Plan, Trainer

        name, effort = (rival.name, rival.effort) if rival else (None, None)
        trainer = Trainer(Plan(chosen, 60 * minutes, output, seed, name, effort, start, replace))
        display = TrainingDisplay(Screen(words, plain, braille), chosen, 60 * minutes, output)
        try:
            display.follow(trainer.about, trainer.run())
        except KeyboardInterrupt:
            with uninterrupted():
                trainer.save()
            display.interrupted()
            raise typer.Exit(INTERRUPTED) from None
