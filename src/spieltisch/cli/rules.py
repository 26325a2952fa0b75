from spieltisch.cli.common import Braille, Language, Plain, reporting_errors
from spieltisch.cli.names import title_named
from spieltisch.terminal.screen import Screen


def rules(game: str, lang: Language = None, plain: Plain = False, braille: Braille = False) -> None:
    """Show a game's rules, options and rulings."""
    with reporting_errors(lang) as words:
        Screen(words, plain, braille).page(words.page(title_named(game).package, "rules"))
