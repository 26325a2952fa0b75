from spieltisch.cli.common import Braille, Language, Plain, Settings, VariantSource, reporting_errors
from spieltisch.cli.names import game_named
from spieltisch.terminal.screen import Screen
from spieltisch.text.presenter import presenter_for


def rules(
    game: str,
    settings: Settings = None,
    variant: VariantSource = None,
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
) -> None:
    """Show a game's rules, options and rulings."""
    with reporting_errors(lang) as words:
        chosen = game_named(game, settings, variant)
        Screen(words, plain, braille).page(presenter_for(chosen, words).rules())
