from spieltisch.cli.common import Language, Plain, speaking, title_named
from spieltisch.kit.presenter import package_of
from spieltisch.terminal.screen import Screen


def rules(game: str, lang: Language = None, plain: Plain = False) -> None:
    """Show a game's rules, options and rulings."""
    with speaking(lang) as words:
        Screen(words, plain).page(words.page(package_of(title_named(game)), "rules"))
