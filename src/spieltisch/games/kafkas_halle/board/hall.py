"""The hall and what stands in it."""

from functools import lru_cache
from typing import NamedTuple

from spieltisch.games.kafkas_halle.board.marks import Marks, Place, foreseen, is_askew, place, shape, tracks
from spieltisch.games.kafkas_halle.board.viewer import Viewer
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.cards import ANTICLOCKWISE, CLOCKWISE, HALF_TURN
from spieltisch.games.kafkas_halle.rules.hall import CORNERS, GOAL, Hall, square_name, square_of
from spieltisch.games.kafkas_halle.rules.position import ANSWERING
from spieltisch.games.kafkas_halle.text.names import place_name
from spieltisch.text.words import capitalised

SWINGS = {CLOCKWISE: 1, ANTICLOCKWISE: -1, HALF_TURN: 2}
# A turn of the hall is still drawn for so many steps, so that quick steps do not cut it short.
SWING_STEPS = 10


class Piece(NamedTuple):
    number: int
    shape: str
    at: Place
    tip: str
    # Among pawns on one square, how far it stands aside; None for a piece that stands alone.
    aside: float | None
    askew: bool


class Exit(NamedTuple):
    seat: int
    at: Place
    # On the screen: 0 at the bottom left, then clockwise.
    corner: int


class DrawnHall(NamedTuple):
    # Clockwise quarter turns of the picture, and how many of them the last turn of the hall made.
    quarters: int
    swing: int
    blocks: tuple[Place, ...]
    exits: list[Exit]
    # Goal squares that are nobody's exit. No barrier enters them.
    thresholds: tuple[Place, ...]
    pieces: list[Piece]
    # The seat whose turn it is.
    mover: int | None
    tracks: Marks
    pending: Marks
    description: str


def drawn_hall(viewer: Viewer) -> DrawnHall:
    scene, position, hall = viewer.scene, viewer.position, viewer.position.hall
    quarters = (position.quarters - hall.side(scene.near)) % 4
    swings = [SWINGS[event.facts[0]] for _, event in scene.recent(SWING_STEPS) if event.kind == events.TURNED]
    exits, thresholds, blocks = _fixtures(hall, position.seats, quarters)
    return DrawnHall(
        quarters=quarters,
        swing=swings[-1] if swings else 0,
        blocks=blocks,
        exits=exits,
        thresholds=thresholds,
        pieces=scene.kept("pieces", position.pieces, _pieces, viewer),
        mover=position.player if scene.running else None,
        tracks=tracks(viewer),
        pending=foreseen(viewer, position.card, position.target) if viewer.is_in(ANSWERING) else (),
        description=scene.kept("whereabouts", (position.pieces, quarters), viewer.describer.whereabouts),
    )


@lru_cache(maxsize=64)
def _fixtures(
    hall: Hall, seats: int, quarters: int
) -> tuple[list[Exit], tuple[Place, ...], tuple[Place, ...]]:
    goals = [hall.goal(seat) for seat in range(seats)]
    exits = [Exit(seat, place(goal), (CORNERS.index(goal) + quarters) % 4) for seat, goal in enumerate(goals)]
    unused = [square for square in CORNERS if hall.ground(square) == GOAL and square not in goals]
    return exits, tuple(map(place, unused)), tuple(map(place, hall.blocks))


def _pieces(viewer: Viewer) -> list[Piece]:
    position = viewer.position
    barriers = [
        _barrier(position.hall, piece, square_of(position.pieces, piece), viewer.describer.piece_name(piece))
        for piece in position.hall.barriers
    ]
    return barriers + [_pawn(viewer, seat) for seat in range(position.seats)]


def _pawn(viewer: Viewer, seat: int) -> Piece:
    position = viewer.position
    square = square_of(position.pieces, seat)
    crowd = [other for other in range(position.seats) if square_of(position.pieces, other) == square]
    aside = round(crowd.index(seat) / (len(crowd) - 1) - 0.5, 2) if len(crowd) > 1 else None
    tip = f"{viewer.presenter.names[seat]}, {square_name(square)}"
    return Piece(seat, "pawn", place(square), tip, aside, False)


@lru_cache(maxsize=2000)
def _barrier(hall: Hall, piece: int, square: int, name: str) -> Piece:
    tip = f"{capitalised(name)}, {place_name(hall, piece, square)}"
    return Piece(piece, shape(piece), place(square, hall.span(piece)), tip, None, is_askew(hall, piece))
