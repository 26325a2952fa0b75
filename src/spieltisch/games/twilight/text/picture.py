"""The Twilight table in a terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from spieltisch.core.bits import listed
from spieltisch.core.game import View
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.cards import MOON, SUN, cult_of, of_cult
from spieltisch.games.twilight.rules.match import cult_at
from spieltisch.games.twilight.text.names import card_name, cult_name, face_name
from spieltisch.games.twilight.text.presenter import TwilightPresenter

COLOURS = {MOON: "bright_blue", SUN: "yellow"}
FACES = {MOON: "bold bright_white on dark_blue", SUN: "black on gold1"}


def draw(presenter: TwilightPresenter, view: View[TwilightKnowledge]) -> RenderableType:
    knowledge = view.knowledge
    position, say = knowledge.position, presenter.say
    grid = Table(box=box.ROUNDED, title=Text(presenter.progress(view), "bold"), title_justify="left")
    for heading in (say("Player"), say("Moon cards"), say("Sun cards"), say("In the trick")):
        grid.add_column(Text(heading))
    for place in range(4):
        name = Text("> " if place == position.turn and not view.outcome else "  ")
        name.append(presenter.who(place, position.deal), "bold")
        name.append(f" ({cult_name(presenter.words, cult_at(place))})", COLOURS[cult_at(place)])
        hands = (_cards(presenter, view, place, cult) for cult in (MOON, SUN))
        grid.add_row(name, *hands, _played_for(presenter, view, place))
    if any(
        knowledge.backs(place, cult) and not of_cult(knowledge.seen_in(place), cult)
        for place in range(4)
        for cult in (MOON, SUN)
    ):
        grid.caption = Text(say("Each # is a card in that hand, seen from the back."), "dim")
        grid.caption_justify = "left"
    lines = [Text(presenter.gains(view, cult), COLOURS[cult]) for cult in (MOON, SUN)]
    if position.waiting and not view.outcome:
        lines.append(
            Text(say("Waiting for the next taker: {haul}.", haul=presenter.haul(position.waiting)), "red")
        )
    return Group(grid, *lines, Text(" ".join(presenter.totals_and_goal(view)), "dim"))


def _cards(presenter: TwilightPresenter, view: View[TwilightKnowledge], place: int, cult: int) -> Text:
    knowledge = view.knowledge
    if seen := listed(of_cult(knowledge.seen_in(place), cult)):
        names = (face_name(presenter.words, card).replace(" ", "\N{NO-BREAK SPACE}") for card in seen)
        return Text(" ").join(Text.assemble((f"[{name}]", FACES[cult])) for name in names)
    backs = knowledge.backs(place, cult)
    return Text.assemble((str(backs), "bold"), " ", ("#" * backs, COLOURS[cult]))


def _played_for(presenter: TwilightPresenter, view: View[TwilightKnowledge], place: int) -> Text:
    knowledge = view.knowledge
    for deal, turn, holder, card in (event.facts for event in knowledge.trick):
        if turn == place:
            text = Text.assemble((card_name(presenter.words, card), FACES[cult_of(card)]))
            if place == knowledge.position.best_place:
                text.append(" " + presenter.say("(top)"), "bold")
            if holder != turn:
                text.append(" " + presenter.say("from {name}", name=presenter.who(holder, deal)), "dim")
            return text
    return Text()
