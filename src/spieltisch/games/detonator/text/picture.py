"""The Detonator table in a terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from spieltisch.core.game import View
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import NO_CARD, count, one, unpack
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

FACE = "bold black on grey93"
SEVEN = "bold bright_white on red3"
TOO_LOW = "black on grey62"
ARMED = "bold red"
BACK = "dodger_blue1"
CARDS_IN_A_ROW = 13


def draw(presenter: DetonatorPresenter, view: View[DetonatorKnowledge]) -> RenderableType:
    parts: list[RenderableType] = [_players(presenter, view), Text(), _middle(presenter, view)]
    if view.seat is not None and view.knowledge.position.hand(view.seat):
        parts += [Text(), _own_hand(presenter, view, view.seat)]
    return Group(*parts)


def _players(presenter: DetonatorPresenter, view: View[DetonatorKnowledge]) -> Table:
    knowledge, say = view.knowledge, presenter.say
    position = knowledge.position
    progress, *house_rule = presenter.score(view)[1:]
    title = Text("\n").join([Text(progress, "bold"), *(Text(line, "dim") for line in house_rule)])
    grid = Table(box=box.ROUNDED, title=title, title_justify="left", caption_justify="left", min_width=70)
    grid.title_style, grid.border_style = "none", "dim"
    grid.add_column(Text(say("Player")), max_width=18, overflow="fold")
    grid.add_column(Text(say("Total")), justify="right")
    grid.add_column(Text(say("Hand")))
    grid.add_column(Text(say("Reserve")))
    for seat, holding in enumerate(knowledge.holdings):
        name = Text.assemble("> " if seat == view.actor else "  ", (presenter.names[seat], "bold"))
        span = presenter.hand_span(view, seat)
        hand = _cards(presenter, holding.known_hand(), position.hand(seat), span)
        if seat == view.seat and position.hand(seat):
            hand = Text.assemble((f"[{count(position.hand(seat))}] " + say("see below"), "dim"))
        if span:
            grid.caption = Text(say("? is an unknown card; (5..9) means that it is from 5 to 9."), "dim")
        reserve = _cards(presenter, holding.known_reserve(), position.reserve(seat), None)
        grid.add_row(name, Text(str(position.cards_left(seat)), "bold"), hand, reserve)
    return grid


def _cards(presenter: DetonatorPresenter, known: int, stand_ins: int, span: tuple[int, int] | None) -> Text:
    """The cards that are known, and a question mark for each of the others."""
    words = [_index(presenter, rank) for rank in unpack(known)]
    if unknown := count(stand_ins) - count(known):
        words += [Text("?", BACK)] * unknown
    if span:
        words.append(Text("({}..{})".format(*map(presenter.card_names.index, span)), BACK))
    return (
        Text.assemble((f"[{count(stand_ins)}] ", "dim"), Text(" ").join(words)) if words else Text("-", "dim")
    )


def _index(presenter: DetonatorPresenter, rank: int) -> Text:
    return Text.assemble((presenter.card_names.index(rank), ARMED if rank == presenter.variant.seven else ""))


def _face(presenter: DetonatorPresenter, rank: int, top: int = NO_CARD) -> Text:
    style = SEVEN if rank == presenter.variant.seven else TOO_LOW if rank < top else FACE
    return Text.assemble((f" {presenter.card_names.index(rank)} ", style))


def _middle(presenter: DetonatorPresenter, view: View[DetonatorKnowledge]) -> Table:
    position, say = view.knowledge.position, presenter.say
    size = count(position.pile)
    top = Text("-", "dim") if position.top == NO_CARD else _face(presenter, position.top)
    card = Panel(top, box.ROUNDED, expand=False, border_style=ARMED if position.armed() else "none")
    if position.armed():
        fuse = Text.assemble((f"[{'#' * position.variant.fuse}] " + say("Armed: a 7 detonates it."), ARMED))
    else:
        missing = position.variant.fuse - size
        fuse = Text.assemble("[", ("#" * size, "dark_orange3"), ("." * missing, "dim"), "] ")
        fuse.append(presenter.say_n("{n} more card arms it.", "{n} more cards arm it.", missing))
    pile = Text.assemble((say("Pile: {cards}", cards=presenter.number_of_cards(size)), "bold"))
    if size > 1:
        under = Text(" ").join(_index(presenter, rank) for rank in unpack(position.pile - one(position.top)))
        pile.append_text(Text.assemble(("  " + say("underneath:") + " ", "dim"), under))
    grid = Table.grid(padding=(0, 2))
    grid.add_row(card, Group(pile, fuse, Text(presenter.stock(view))))
    return grid


def _own_hand(presenter: DetonatorPresenter, view: View[DetonatorKnowledge], seat: int) -> Table:
    """A bar stands between the cards that are lower than the top card and the others."""
    knowledge = view.knowledge
    ranks = unpack(knowledge.holdings[seat].known_hand())
    faces = [_face(presenter, rank, knowledge.position.top) for rank in ranks]
    too_low, legend = sum(rank < knowledge.position.top for rank in ranks), ""
    if too_low == len(ranks):
        legend = presenter.say("No card is as high as the top card.")
    elif too_low:
        legend = presenter.say("Cards before the | are lower than the top card.")
        faces.insert(too_low, Text("|", "bold"))
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    rows = (Text(" ").join(faces[at : at + CARDS_IN_A_ROW]) for at in range(0, len(faces), CARDS_IN_A_ROW))
    grid.add_row(Text(presenter.say("Your hand:"), "bold"), Text("\n").join(rows))
    if legend:
        grid.add_row(Text(), Text(legend, "dim"))
    return grid
