"""The Hera and Zeus table in a terminal: the two sides face each other, the viewer's below."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from spieltisch.core.bits import has
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import is_open, is_unseen
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, is_stolen
from spieltisch.games.hera_and_zeus.rules.side import HERA, LANES, ZEUS, front, is_face_up
from spieltisch.games.hera_and_zeus.text.names import card_name, card_with_strength, god_name, in_hand_order
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter, near_and_far

# Hera's cards have violet backs and Zeus's green ones.
COLOURS = {HERA: "magenta", ZEUS: "green"}
BACKS = {HERA: "bright_white on purple4", ZEUS: "bright_white on dark_green"}
FACES = {HERA: "black on plum2", ZEUS: "black on pale_green1"}
HOSTAGE_FACE = "bright_white on red3"
FIGURE = "bold black on gold1"
CARD_WIDTH = 20


def draw(presenter: HeraPresenter, view: View[HeraKnowledge]) -> RenderableType:
    near, far = near_and_far(view)
    return Group(
        *_player(presenter, view, far),
        _field(presenter, view),
        *_player(presenter, view, near),
        *(Text(line, "bold") for line in presenter.cards_in_transit(view)),
    )


def _player(presenter: HeraPresenter, view: View[HeraKnowledge], seat: int) -> list[RenderableType]:
    heading = Text("> " if seat == view.actor else "  ")
    heading.append(presenter.who(seat), f"bold {COLOURS[seat]}")
    rows = Table.grid()
    rows.add_row(Text("  "), Text(presenter.card_counts(view, seat)))
    if is_open(view, seat):
        rows.add_row(Text(), _hand(presenter, view, seat))
    for line in presenter.seen(view, seat):
        rows.add_row(Text(), Text(line, COLOURS[seat]))
    return [heading, rows]


def _hand(presenter: HeraPresenter, view: View[HeraKnowledge], seat: int) -> Text:
    hand = Text()
    for card, copies in in_hand_order(view.knowledge.bags.cards_in(view.imagined.side(seat).hand)):
        name = card_with_strength(presenter.words, seat, card) + (f" ×{copies}" if copies > 1 else "")
        hand.append(f"[{name}]".replace(" ", "\N{NO-BREAK SPACE}"), _style(seat, card, FACES)).append(" ")
    return hand


def _field(presenter: HeraPresenter, view: View[HeraKnowledge]) -> Table:
    position, say = view.imagined, presenter.say
    near, far = near_and_far(view)
    legend = say("Slot 1 is the front. A card in (brackets) lies face down.")
    grid = Table(box=box.ROUNDED, caption=Text(legend, "dim"), caption_justify="left")
    grid.add_column(style="dim")
    for lane, name in enumerate(LANE_NAMES):
        closed = has(position.closed_lanes(), lane)
        heading = say("lane {lane}, closed", lane=name) if closed else say("lane {lane}", lane=name)
        grid.add_column(Text(heading.center(CARD_WIDTH)), width=CARD_WIDTH, no_wrap=True)
    for seat in (far, near):
        slots = range(max(1, *map(position.side(seat).length, range(LANES))))
        for slot in reversed(slots) if seat == far else slots:
            pieces = (_piece(presenter, view, seat, front(lane) + slot) for lane in range(LANES))
            grid.add_row(Text(str(slot + 1)), *pieces)
        grid.add_section()
    return grid


def _piece(presenter: HeraPresenter, view: View[HeraKnowledge], seat: int, place: int) -> Text:
    side = view.imagined.side(seat)
    if not has(side.taken, place):
        return Text()
    if has(side.figure, place):
        return _tile(f"* {god_name(presenter.words, seat).upper()} *", FIGURE)
    card = side.card(place)
    if is_unseen(view, seat, place):
        back = presenter.say("? stolen") if is_stolen(card) else "?"
        return _tile(f"({back})", BACKS[seat ^ is_stolen(card)])
    name = card_with_strength(presenter.words, seat, card)
    if is_face_up(side.piece(place)):
        return _tile(name, _style(seat, card, FACES))
    if card == HOSTAGE:
        name = presenter.say("{card}, hostage", card=card_name(presenter.words, seat, card))
    return _tile(f"({name})", _style(seat, card, BACKS))


def _style(seat: int, card: int, styles: dict[int, str]) -> str:
    return HOSTAGE_FACE if card == HOSTAGE else styles[seat ^ is_stolen(card)]


def _tile(text: str, style: str) -> Text:
    return Text.assemble((text.center(CARD_WIDTH), style))
