from typing import Annotated

import typer

from spieltisch.cli.common import Braille, Language, Level, Plain, reporting_errors
from spieltisch.cli.names import title_named
from spieltisch.cli.play import play
from spieltisch.core.options import written
from spieltisch.terminal.lesson import teach
from spieltisch.terminal.screen import Screen
from spieltisch.text.detail import Detail
from spieltisch.text.menu import Choice


def learn(
    game: Annotated[str, typer.Argument(help="`spieltisch games` lists them.")],
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
    detail: Level = Detail.NORMAL,
) -> None:
    """Learn a game in a few minutes, by playing a prepared deal."""
    with reporting_errors(lang) as words:
        screen = Screen(words, plain, braille, detail)
        try:
            tutor = teach(screen, title_named(game))
            if tutor is None:
                return
            short = tutor.presenter.about.short_form
            menu = [
                Choice(tutor.invitation, tutor.phrase(short.name) if short else "", ()),
                Choice(words.say("Not now"), "", ()),
            ]
            if screen.choose(words.say("Ready for a real game?"), menu):
                return
        except (EOFError, KeyboardInterrupt):
            screen.write()
            return
    seats = tutor.progress.lesson.seats
    options = short.options(len(seats)) if short else {}
    settings = [f"{name}={written(value)}" for name, value in options.items()]
    play(game, settings, seats=",".join(seats), lang=lang, plain=plain, braille=braille, detail=detail)
