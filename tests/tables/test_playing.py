import pytest

from spieltisch.live.room import system_context
from spieltisch.tables import orders, playing
from tests.tables.tables import NO_VETO, VETO, asked_about_a_move


@pytest.mark.parametrize("hand", [NO_VETO, VETO])
def test_between_people_everyone_is_asked_about_every_card(hand):
    assert asked_about_a_move(["human", "human"], hand).deciding == 1


def test_alone_against_bots_empty_questions_are_skipped():
    assert [asked_about_a_move(["easy", "human"], hand).deciding for hand in (NO_VETO, VETO)] == [None, 1]


@pytest.mark.parametrize("hand", [NO_VETO, VETO])
def test_allowing_the_rest_of_a_turn_lasts_for_that_turn_whatever_the_hand(hand):
    table = asked_about_a_move(["human"] * 2, hand)
    table = playing.advance(
        orders.pass_turn(table, 1, table.version, system_context()), "play left", system_context()
    )
    assert (table.actor, table.deciding) == (1, None)
    for step in ("allow", "end", "redraw", "redraw", "end", "play right"):
        table = playing.advance(table, step, system_context())
    assert table.deciding == 1
