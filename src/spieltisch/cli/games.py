from spieltisch.cli.common import Braille, Language, Plain, reporting_errors
from spieltisch.terminal.lobby import list_games
from spieltisch.terminal.screen import Screen


def games(lang: Language = None, plain: Plain = False, braille: Braille = False) -> None:
    """List the games and their options."""
    with reporting_errors(lang) as words:
        list_games(Screen(words, plain, braille))
