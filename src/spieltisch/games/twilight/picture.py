"""The Twilight table in a terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from spieltisch.core.bits import listed
from spieltisch.core.view import View
from spieltisch.games.twilight.cards import MOON, SUN, cult_of, of_cult
from spieltisch.games.twilight.match import cult_at
from spieltisch.games.twilight.names import card_name, cult_name, face_name
from spieltisch.games.twilight.presenter import TwilightPresenter, knowledge_of

COLOURS = {MOON: "bright_blue", SUN: "yellow"}
FACES = {MOON: "bold bright_white on dark_blue", SUN: "black on gold1"}


def draw(presenter: TwilightPresenter, view: View) -> RenderableType:
    known = knowledge_of(view)
    table, say = known.table, presenter.say
    grid = Table(box=box.ROUNDED, title=Text(presenter.progress(view), "bold"), title_justify="left")
    for heading in (say("Player"), say("Moon cards"), say("Sun cards"), say("In the trick")):
        grid.add_column(Text(heading))
    for place in range(4):
        name = Text("> " if place == table.turn and not view.outcome else "  ")
        name.append(presenter.who(place, table.deal), "bold")
        name.append(f" ({cult_name(presenter.words, cult_at(place))})", COLOURS[cult_at(place)])
        hands = (_cards(presenter, view, place, cult) for cult in (MOON, SUN))
        grid.add_row(name, *hands, _played_for(presenter, view, place))
    if any(
        known.backs(place, cult) and not of_cult(known.seen_in(place), cult)
        for place in range(4)
        for cult in (MOON, SUN)
    ):
        grid.caption = Text(say("Each # is a card in that hand, seen from the back."), "dim")
        grid.caption_justify = "left"
    lines = [Text(presenter.gains(view, cult), COLOURS[cult]) for cult in (MOON, SUN)]
    if table.waiting:
        lines.append(
            Text(say("Waiting for the next taker: {haul}.", haul=presenter.haul(table.waiting)), "red")
        )
    return Group(grid, *lines, Text(" ".join(presenter.score(view)[-2:]), "dim"))


def _cards(presenter: TwilightPresenter, view: View, place: int, cult: int) -> Text:
    known = knowledge_of(view)
    if seen := listed(of_cult(known.seen_in(place), cult)):
        names = (face_name(presenter.words, card).replace(" ", "\N{NO-BREAK SPACE}") for card in seen)
        return Text(" ").join(Text.assemble((f"[{name}]", FACES[cult])) for name in names)
    backs = known.backs(place, cult)
    return Text.assemble((str(backs), "bold"), " ", ("#" * backs, COLOURS[cult]))


def _played_for(presenter: TwilightPresenter, view: View, place: int) -> Text:
    known = knowledge_of(view)
    for deal, turn, holder, card in (event.facts for event in known.trick):
        if turn == place:
            text = Text.assemble((card_name(presenter.words, card), FACES[cult_of(card)]))
            if place == known.table.best_place:
                text.append(" " + presenter.say("(top)"), "bold")
            if holder != turn:
                text.append(" " + presenter.say("from {name}", name=presenter.who(holder, deal)), "dim")
            return text
    return Text()
