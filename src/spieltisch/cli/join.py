from typing import Annotated

import typer

from spieltisch.cli.common import Braille, Language, Level, Plain, Traceback, reporting_errors
from spieltisch.cli.names import bot_named
from spieltisch.terminal.screen import Screen
from spieltisch.text.detail import Detail


def join(
    link: Annotated[
        str, typer.Argument(help="An invitation, a private or personal link, or a table's address.")
    ],
    name: Annotated[str | None, typer.Option(help="What the others will call you.")] = None,
    seat: Annotated[
        int | None, typer.Option(help="Which seat, counting from 0: 0 is the page's seat 1.")
    ] = None,
    bot: Annotated[
        str | None, typer.Option(help="Let this bot play the seat, here: a name or module:factory.")
    ] = None,
    effort: Annotated[int | None, typer.Option(help="Simulations for each choice of the bot.")] = None,
    seconds: Annotated[float | None, typer.Option(help="Time for each choice of the bot.")] = None,
    traceback: Traceback = False,
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
    detail: Level = Detail.NORMAL,
) -> None:
    """Take a seat at a browser table, or watch it."""
    from spieltisch.terminal.join import join_table
    from spieltisch.terminal.own_bot import OwnBot
    from spieltisch.terminal.remote import Link

    with reporting_errors(lang, traceback) as words:
        own_bot = None if bot is None else OwnBot.named(bot_named(bot), effort, seconds)
        if own_bot and name is None:
            name = own_bot.short_name
        join_table(Screen(words, plain, braille, detail), Link.parsed(link), name, seat, own_bot)
