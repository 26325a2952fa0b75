"""Tables for tests."""

import pytest

import spieltisch
from spieltisch.core.tokens import new_secret
from spieltisch.live.room import system_context
from spieltisch.tables.errors import TableError
from spieltisch.tables.seat import StandingOrder
from spieltisch.tables.seating import create_table
from tests.playing import played
from tests.storage.databases import prepared


def detonator(*kinds, hints=False):
    game = spieltisch.load("detonator", players=len(kinds))
    return create_table(game, kinds, [], "instant", system_context(), hints)


def refusal(function, *arguments):
    with pytest.raises(TableError) as caught:
        function(*arguments)
    return caught.value.code


def asked_about_a_move(kinds, second_hand):
    """Seat 0 has played `left` with an action to spare, and seat 1 is to answer."""
    hands = zip(["left", "left", "right", "right"], second_hand.split(), strict=True)
    steps = [f"card {card}" for pair in hands for card in pair]
    state = played(
        spieltisch.load("kafkas-halle", despair=True), [*steps, "despair right", "play left", "card extra"]
    )
    return prepared(state, kinds)[0]


SECRETS = new_secret(), new_secret()


def quickly_asked(second_hand):
    """The same between two people, of whom the second has chosen quick vetoes."""
    table = asked_about_a_move(["human"] * 2, second_hand)
    table = table.with_keys(SECRETS[0], [0]).with_keys(SECRETS[1], [1])
    return table.with_order(1, StandingOrder(quick_responses=True))


NO_VETO, VETO = "back back back back", "back back back veto-move"
