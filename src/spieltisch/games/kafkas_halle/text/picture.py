"""The hall in a terminal, turned as the player sees it: forward is up."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from spieltisch.core.bits import listed
from spieltisch.core.game import View
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.cards import category, cost, total
from spieltisch.games.kafkas_halle.rules.hall import (
    BLOCK,
    FIRST_DARK,
    FIRST_LIGHT,
    square_name,
    square_of,
)
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition
from spieltisch.games.kafkas_halle.text.names import card_name
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter, known_cards

# Each square sets both its colours, so the hall looks the same on dark and light terminals.
FLOORS = ("grey50 on grey78", "grey50 on grey85")
BLOCKS = "grey50 on grey27"
LIGHT_BARRIER = "bold orange4 on gold1"
DARK_BARRIER = "bold wheat1 on orange4"
PAWN_COLOURS = ("red3", "blue3", "dark_green", "purple4")
CATEGORY_STYLES = ("black on pale_green3", "black on sky_blue1", "black on gold1", "black on plum2")
NAME_WIDTH = 16
HAND_WIDTH = 80 - NAME_WIDTH - 1


def draw(presenter: KafkaPresenter, view: View[KafkaKnowledge]) -> RenderableType:
    marks = _marks(presenter.names[: view.game.players])
    top = Table.grid(padding=(0, 2))
    top.add_column(no_wrap=True, width=30)
    top.add_row(_hall(presenter, view, marks), Group(*_standing(presenter, view, marks)))
    pending = [Text(" ".join(lines), "bold")] if (lines := presenter.pending(view)) else []
    return Group(top, _hands(presenter, view), *pending)


def _marks(names: tuple[str, ...]) -> list[str]:
    """The players' initials if they are plain letters that differ, else numbers."""
    initials = [name[:1].upper() if name[:1].isascii() and name[:1].isalpha() else "" for name in names]
    if all(initials) and len(set(initials)) == len(names):
        return initials
    return [str(seat + 1) for seat in range(len(names))]


def _hall(presenter: KafkaPresenter, view: View[KafkaKnowledge], marks: list[str]) -> Panel:
    position, rows = view.knowledge.position, presenter.describer(view).perspective.rows()
    # Which half of a square's name stays the same down a column: 0 for the file, 1 for the rank.
    across = 0 if abs(rows[0][1] - rows[0][0]) == 1 else 1
    ruler = Text("  " + "".join(f" {square_name(square)[across]} " for square in rows[0]) + "  ")
    lines = [ruler]
    for row in rows:
        label = square_name(row[0])[1 - across]
        squares = (
            _square(position, square, row[1] - row[0], rows[1][0] - rows[0][0], marks) for square in row
        )
        lines.append(Text.assemble(f"{label} ", *squares, f" {label}"))
    forward = presenter.say_as("edge of the picture", "forward")
    return Panel(
        Text("\n").join([*lines, ruler]),
        box.ROUNDED,
        title=Text(f"^ {forward} ^"),
        subtitle=Text(presenter.names[view.seat or 0], "bold"),
        padding=0,
    )


def _square(position: KafkaPosition, square: int, right: int, down: int, marks: list[str]) -> tuple[str, str]:
    if position.hall.ground(square) == BLOCK:
        return "###", BLOCKS
    pieces = listed(position.hall.pieces_on(position.pieces, square))
    if pieces and pieces[0] >= FIRST_LIGHT:
        piece = pieces[0]
        span = position.hall.span(piece)
        to_other_end = span if square == square_of(position.pieces, piece) else -span
        shape = {right: "[==", -right: "==]", down: "/=\\", -down: "\\=/"}[to_other_end]
        return (shape, LIGHT_BARRIER) if piece < FIRST_DARK else (shape.replace("=", "x"), DARK_BARRIER)
    if len(pieces) > 1:
        crowd = [marks[seat] for seat in pieces]
        text = "+".join(crowd) if len(crowd) == 2 else "".join(crowd) if len(crowd) == 3 else "(*)"
        return text, "bold grey100 on grey0"
    if pieces:
        return _pawn(pieces[0], marks)
    for seat in range(position.seats):
        if position.hall.goal(seat) == square:
            return _exit(seat, marks)
    return " · ", FLOORS[(square + square // 16) % 2]


def _pawn(seat: int, marks: list[str]) -> tuple[str, str]:
    return f"({marks[seat]})", f"bold grey100 on {PAWN_COLOURS[seat]}"


def _exit(seat: int, marks: list[str]) -> tuple[str, str]:
    return f"»{marks[seat]}«", f"bold {PAWN_COLOURS[seat]} on grey100"


def _standing(presenter: KafkaPresenter, view: View[KafkaKnowledge], marks: list[str]) -> list[Text]:
    position, say = view.knowledge.position, presenter.say
    lines = [Text(presenter.progress(view), "bold"), Text()]
    for seat in range(position.seats):
        here, goal = square_name(square_of(position.pieces, seat)), square_name(position.hall.goal(seat))
        lines.append(
            Text.assemble(
                "> " if seat == position.player and not view.outcome else "  ",
                _pawn(seat, marks),
                (f" {presenter.names[seat]} ", "bold"),
                say("on {square}, exit", square=here) + " ",
                _exit(seat, marks),
                f" {goal}",
            )
        )
    legend = (
        ("[====]", LIGHT_BARRIER, say("light barrier")),
        ("[xxxx]", DARK_BARRIER, say("dark barrier")),
        ("###", BLOCKS, say("block")),
    )
    lines.append(Text())
    lines += [Text.assemble("  ", (sign, style), " " * (7 - len(sign)), name) for sign, style, name in legend]
    return [*lines, Text(), Text(presenter.piles(view))]


def _hands(presenter: KafkaPresenter, view: View[KafkaKnowledge]) -> Table:
    """The viewer's hand last, next to the menu. A price is shown where it is not one action."""
    position = view.knowledge.position
    grid = Table.grid(padding=(0, 1))
    grid.add_column(max_width=NAME_WIDTH, no_wrap=True, overflow="crop")
    for seat in sorted(range(position.seats), key=lambda seat: seat == view.seat):
        known = known_cards(view, seat)
        cards = [_card(presenter, card) for card in known]
        cards += [Text("[?]")] * (total(position.hand(seat)) - len(known))
        hand = Text(" ").join(cards)
        if len(hand) > HAND_WIDTH:
            hand = Text("\n").join(Text(" ").join(cards[at : at + 2]) for at in range(0, len(cards), 2))
        grid.add_row(Text(presenter.names[seat], "bold"), hand)
    return grid


def _card(presenter: KafkaPresenter, card: int) -> Text:
    price = f" ({cost(card)})" if cost(card) > 1 else ""
    label = f"[{card_name(presenter.words, card)}{price}]"
    return Text.assemble((label, CATEGORY_STYLES[category(card)]))
