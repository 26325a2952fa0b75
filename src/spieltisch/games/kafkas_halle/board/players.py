"""The players, and what is known of their hands."""

from typing import NamedTuple

from spieltisch.games.kafkas_halle.board.viewer import Permit, Viewer
from spieltisch.games.kafkas_halle.rules.cards import total
from spieltisch.games.kafkas_halle.text.presenter import known_cards


class Player(NamedTuple):
    seat: int
    known: list[Permit]
    unknown: int
    on_turn: bool
    actions: int
    run_ups: int
    won: bool


def players(viewer: Viewer) -> dict[int, Player]:
    """By their side of the screen."""
    return {viewer.side(seat): _player(viewer, seat) for seat in range(viewer.position.seats)}


def _player(viewer: Viewer, seat: int) -> Player:
    position, view = viewer.position, viewer.scene.view
    known = [viewer.permit(card) for card in known_cards(view, seat)]
    on_turn = viewer.scene.running and seat == position.player
    return Player(
        seat=seat,
        known=known,
        unknown=total(position.hand(seat)) - len(known),
        on_turn=on_turn,
        actions=position.actions if on_turn else 0,
        run_ups=position.run_ups if on_turn else 0,
        won=bool(view.outcome and view.outcome.reason == "exit" and seat in view.outcome.winners),
    )
