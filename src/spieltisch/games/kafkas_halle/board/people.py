"""The players, each at their counter."""

from typing import NamedTuple

from spieltisch.games.kafkas_halle.board.office import Office, Permit
from spieltisch.games.kafkas_halle.rules.cards import total
from spieltisch.games.kafkas_halle.text.presenter import known_cards


class Person(NamedTuple):
    seat: int
    known: list[Permit]
    unknown: int
    on_turn: bool
    actions: int
    run_ups: int
    won: bool


def people(office: Office) -> dict[int, Person]:
    """By their side of the screen."""
    return {office.side(seat): _person(office, seat) for seat in range(office.table.seats)}


def _person(office: Office, seat: int) -> Person:
    table, view = office.table, office.scene.view
    known = [office.permit(card) for card in known_cards(view, seat)]
    on_turn = office.scene.actor is not None and seat == table.player
    return Person(
        seat=seat,
        known=known,
        unknown=total(table.hand(seat)) - len(known),
        on_turn=on_turn,
        actions=table.actions if on_turn else 0,
        run_ups=table.run_ups if on_turn else 0,
        won=view.outcome is not None and seat in view.outcome.winners,
    )
