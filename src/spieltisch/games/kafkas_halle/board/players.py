"""The players, and what is known of their hands."""

from typing import NamedTuple

from spieltisch.games.kafkas_halle.board.viewer import Permit, Viewer
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.cards import total
from spieltisch.games.kafkas_halle.text.presenter import known_cards


class Player(NamedTuple):
    seat: int
    known: list[Permit]
    unknown: int
    # The step at which permits last came from the deck, and how many. Only for a hand with unknown ones.
    drawn_at: int
    drawn: int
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
    held = total(position.hand(seat))
    draws = (
        (step, 1 if event.kind == events.DRAWN else held)
        for step, event in viewer.recent()
        if event.kind in (events.DRAWN, events.NEW_HAND) and event.facts[0] == seat
    )
    drawn_at, drawn = next(draws, (0, 0)) if len(known) < held else (0, 0)
    return Player(
        seat=seat,
        known=known,
        unknown=held - len(known),
        drawn_at=drawn_at,
        drawn=drawn,
        on_turn=on_turn,
        actions=position.actions if on_turn else 0,
        run_ups=position.run_ups if on_turn else 0,
        won=bool(view.outcome and view.outcome.reason == "exit" and seat in view.outcome.winners),
    )
