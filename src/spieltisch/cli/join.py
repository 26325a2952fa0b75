from typing import Annotated

import typer

from spieltisch.cli.common import Braille, Language, Level, Plain, reporting_errors
from spieltisch.terminal.screen import Screen
from spieltisch.text.detail import Detail


def join(
    link: Annotated[str, typer.Argument(help="An invitation, a private link, or a table's address.")],
    name: Annotated[str | None, typer.Option(help="What the others will call you.")] = None,
    seat: Annotated[
        int | None, typer.Option(help="Which seat, counting from 0: 0 is the page's seat 1.")
    ] = None,
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
    detail: Level = Detail.NORMAL,
) -> None:
    """Take a seat at a browser table, or watch it."""
    from spieltisch.terminal.join import join_table
    from spieltisch.terminal.remote import Link

    with reporting_errors(lang) as words:
        join_table(Screen(words, plain, braille, detail), Link.parsed(link), name, seat)
