"""The board and what stands on it. Every size follows from the square's."""

from collections.abc import Iterator

from spieltisch.authoring.paper import INK, Caption, Piece
from spieltisch.games.kafkas_halle.paper.art import box, picture, stroke
from spieltisch.games.kafkas_halle.rules.cards import DARK, LIGHT, NAMES
from spieltisch.games.kafkas_halle.rules.hall import (
    CORNERS,
    FIRST_DARK,
    SQUARES,
    Hall,
    square_name,
    square_of,
)
from spieltisch.games.kafkas_halle.text.names import barrier_letters, card_name
from spieltisch.text.words import Words

SQUARE, WALL = 22, 7
SIDE = 8 * SQUARE + 2 * WALL
# The room on each side of a piece, so that a barrier slides past a block.
PLAY = 1
TILE = SQUARE - 2 * PLAY
BARRIER = 2 * SQUARE - 2 * PLAY
PAWN_WIDTH, PAWN_HEIGHT, PAWN_FOOT = 18, 22, 13

SEATS = ("#e2553a", "#3d9be0", "#f0bd2e", "#b07ae6")
FLOOR, JOINT, BRASS, STONE, CHALK = ("#d3d6d0", "#e9eae4"), "#7d8380", "#b3934b", "#3a4144", "#f4f1e6"


def barrier_letter(words: Words, card: int) -> str:
    return barrier_letters(words)[NAMES[card]]


def board(hall: Hall, words: Words) -> Piece:
    """With the places of blocks and barriers marked."""
    art, captions = _floor(11)
    art += [picture("threshold", *_corner(start, PLAY), TILE) for start in CORNERS[::2]]
    for square in hall.blocks:
        x, y = _corner(square, PLAY)
        art.append(box(x, y, TILE, TILE, "#9aa3a6", stroke=STONE, stroke_width=0.4))
        art.append(stroke(f"M{x} {y}l{TILE} {TILE}m0 -{TILE}l-{TILE} {TILE}", STONE, 0.4))
    for card, (x, y, width, height) in _barrier_places(hall):
        art.append(box(x, y, width, height, stroke=STONE, stroke_width=0.4, stroke_dasharray="1.6 1.2", rx=2))
        art.append(_disc(x + width / 2, y + height / 2, 4.5, CHALK))
        captions.append(Caption(barrier_letter(words, card), (x, y, width, height), 14, STONE))
    return Piece(SIDE, SIDE, "".join(art), captions)


def diagram(hall: Hall, words: Words) -> Piece:
    """The start of a game for two, with a legend beside it, at two fifths of the size."""
    art, captions = _floor(17)
    captions = [caption for caption in captions if not caption.upside_down]
    pieces = [(_block(), _corner(square, PLAY)) for square in hall.blocks]
    pieces += [
        (_barrier(words, card, height > width), (x, y))
        for card, (x, y, width, height) in _barrier_places(hall)
    ]
    for seat, start in enumerate(CORNERS[::2]):
        pieces += [(_exit(1 - seat), _corner(start, PLAY))]
    legend = [
        (_block(), words.say_as("legend", "Block")),
        (_barrier(words, LIGHT), card_name(words, LIGHT)),
        (_barrier(words, DARK), card_name(words, DARK)),
        *((_exit(seat), _goal(words, seat)) for seat in range(2)),
    ]
    for row, (piece, name) in enumerate(legend):
        top = 4 + 38 * row
        pieces.append((piece, (SIDE + 45 - piece.width / 2, top)))
        captions.append(Caption(name, (SIDE + 3, top + TILE + 1, 84, 9), 20, bold=False))
    for piece, (x, y) in pieces:
        art.append(f'<g transform="translate({x} {y})">{piece.art}</g>')
        captions += [
            one._replace(box=(one.box[0] + x, one.box[1] + y, *one.box[2:])) for one in piece.captions
        ]
    return _scaled(Piece(SIDE + 90, SIDE, "".join(art), captions), 0.4)


def loose_pieces(hall: Hall, words: Words) -> list[list[Piece]]:
    groups = [
        [_block()] * len(hall.blocks) + [_exit(seat) for seat in range(len(SEATS))],
        [_barrier(words, card) for card, _ in _barrier_places(hall)],
        [_pawn(seat) for seat in range(len(SEATS))],
    ]
    return [group for group in groups if group]


def _goal(words: Words, seat: int) -> str:
    return words.say("Exit of player {n}", n=seat + 1)


def _corner(square: int, inset: float = 0) -> tuple[float, float]:
    """A square's top left one."""
    rank, file = divmod(square, 16)
    return WALL + file * SQUARE + inset, WALL + (7 - rank) * SQUARE + inset


def _floor(type_size: float) -> tuple[list[str], list[Caption]]:
    art = [box(0, 0, SIDE, SIDE, STONE)]
    for square in SQUARES:
        fill = FLOOR[sum(divmod(square, 16)) % 2]
        art.append(box(*_corner(square), SQUARE, SQUARE, fill, stroke=JOINT, stroke_width=0.35))
    joints = [WALL + SQUARE * line for line in range(1, 8)]
    art += [
        f'<path d="M{x} {y - 1.5}l1.5 1.5-1.5 1.5-1.5-1.5z" fill="{JOINT}"/>' for x in joints for y in joints
    ]
    art.append(box(WALL, WALL, 8 * SQUARE, 8 * SQUARE, stroke=BRASS, stroke_width=0.8))
    art += [_disc(x, y, 1.5, BRASS) for x in (WALL / 2, SIDE - WALL / 2) for y in (WALL / 2, SIDE - WALL / 2)]
    captions = []
    for line in range(8):
        diagonal = SQUARES[9 * line]
        (x, y), name = _corner(diagonal), square_name(diagonal)
        for near, far in ((SIDE - WALL, False), (0, True)):
            captions.append(Caption(name[0], (x, near, SQUARE, WALL), type_size, CHALK, upside_down=far))
            captions.append(
                Caption(name[1], (SIDE - WALL - near, y, WALL, SQUARE), type_size, CHALK, upside_down=far)
            )
    return art, captions


def _barrier_places(hall: Hall) -> Iterator[tuple[int, tuple[float, float, float, float]]]:
    for piece in hall.barriers:
        x, y = _corner(square_of(hall.opening, piece), PLAY)
        outline = (x, y, BARRIER, TILE) if hall.span(piece) == 1 else (x, y - SQUARE, TILE, BARRIER)
        yield LIGHT if piece < FIRST_DARK else DARK, outline


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _block() -> Piece:
    return Piece(TILE, TILE, box(0, 0, TILE, TILE, "#2b3438") + picture("block", 0.15, 0.15, TILE))


def _exit(seat: int) -> Piece:
    art = picture("exit", 0, 0, TILE, SEATS[seat])
    return Piece(TILE, TILE, art, [Caption(str(seat + 1), (0, 0.2 * TILE, TILE, 0.5 * TILE), 18)])


def _barrier(words: Words, card: int, upright: bool = False) -> Piece:
    """The picture's wood runs to the cut."""
    width, height = (TILE, BARRIER) if upright else (BARRIER, TILE)
    across = (TILE - BARRIER / 2) / 2
    if card == LIGHT:
        art = box(0, 0, BARRIER, TILE, "#d8c48e") + picture("light-barrier", 0, across, BARRIER)
    else:
        art = box(0, 0, TILE, BARRIER, "#2a180e") + picture("dark-barrier", across, 0, BARRIER / 2)
    if upright != (card == DARK):
        art = f'<g transform="matrix(0 1 1 0 0 0)">{art}</g>'
    letter = Caption(barrier_letter(words, card), (0, 0, width, height), 18, INK if card == LIGHT else CHALK)
    return Piece(width, height, art, [letter])


def _pawn(seat: int) -> Piece:
    """A tent with the figure on both sides."""
    length, figure = 2 * (PAWN_HEIGHT + PAWN_FOOT), PAWN_HEIGHT - 2
    left, top = (PAWN_WIDTH - figure) / 2 - 1.2, length / 2 + 1.6
    side = picture(f"figure-{seat}", left, top, figure, SEATS[seat])
    folds = "".join(f"M0 {y}h{PAWN_WIDTH}" for y in (PAWN_FOOT, length / 2, length - PAWN_FOOT))
    art = [
        box(0, 0, PAWN_WIDTH, length, SEATS[seat]),
        box(0, PAWN_FOOT, PAWN_WIDTH, 2 * PAWN_HEIGHT, CHALK),
        side,
        f'<g transform="rotate(180 {PAWN_WIDTH / 2} {length / 2})">{side}</g>',
        stroke(folds, INK, 0.25, "1 0.8"),
    ]
    # The figure's badge.
    x, y, badge = left + figure / 2, top + figure * 43 / 60, 5
    numbers = [
        Caption(str(seat + 1), (x - badge / 2, y - badge / 2, badge, badge), 11),
        Caption(
            str(seat + 1),
            (PAWN_WIDTH - x - badge / 2, length - y - badge / 2, badge, badge),
            11,
            upside_down=True,
        ),
    ]
    return Piece(PAWN_WIDTH, length, "".join(art), numbers)


def _scaled(piece: Piece, scale: float) -> Piece:
    captions = []
    for caption in piece.captions:
        x, y, width, height = (length * scale for length in caption.box)
        captions.append(caption._replace(box=(x, y, width, height), size=caption.size * scale))
    art = f'<g transform="scale({scale})">{piece.art}</g>'
    return Piece(piece.width * scale, piece.height * scale, art, captions)
