"""The table on the screen: the game's picture, or its lines."""

import pkgutil

from spieltisch.core.game import View
from spieltisch.terminal.screen import Screen
from spieltisch.text.presenter import Presenter


def show_table(screen: Screen, presenter: Presenter, view: View) -> None:
    screen.write()
    picture = view.game.title.picture
    if screen.plain or picture is None:
        for line in (*presenter.table(view), *presenter.hand(view)):
            screen.write(line)
    else:
        screen.draw(pkgutil.resolve_name(picture)(presenter, view))
