from functools import partial

import typer

from spieltisch.cli.common import Braille, Language, Plain, Settings, VariantSource, reporting_errors
from spieltisch.cli.names import game_id_named, parsed_options
from spieltisch.terminal.screen import Screen

FAULTY = 1


def check(
    game: str,
    settings: Settings = None,
    variant: VariantSource = None,
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
) -> None:
    """Test an installed game, and name any faulty method."""
    from spieltisch.checking.report import show
    from spieltisch.checking.worker import checked_apart

    with reporting_errors(lang) as words:
        game_id = game_id_named(game)
        report = checked_apart(
            game_id, partial(parsed_options, settings=settings, variant=variant), words.language
        )
        show(Screen(words, plain, braille), game_id, report)
    if report.fault:
        raise typer.Exit(FAULTY)
