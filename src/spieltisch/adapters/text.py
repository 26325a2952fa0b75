"""A view in English, for rendering."""

from spieltisch.adapters.tensors import refusal
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.game import View
from spieltisch.core.position import CHANCE
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words

RENDER_MODES = ["ansi", "human"]


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise refusal(Phrase('render_mode is "ansi", "human" or None, not {value}.', value=quoted(mode)))
    return mode


def rendered(view: View, mode: str | None) -> str | None:
    if mode is None:
        return None
    presenter = presenter_for(view.game, Words("en"), [f"player_{seat}" for seat in range(view.game.players)])
    assert view.actor != CHANCE
    table = presenter.table(view)
    lines = [*table, *(line for line in presenter.players(view) if line not in table)]
    if view.seat is not None:
        lines += presenter.hand(view)
    if view.outcome:
        lines += [presenter.ending(view), presenter.verdict(view.outcome)]
    else:
        lines.append(presenter.task(view))
    text = "\n".join(lines)
    if mode == "human":
        print(text, end="\n\n")
        return None
    return text
