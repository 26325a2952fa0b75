import time
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.tables import playing, seating
from spieltisch.tables.errors import TableError
from tests.playing import played, random_state
from tests.storage.databases import prepared


def asked_about_a_move(kinds, second_hand):
    """Seat 0 has played `left` with an action to spare, and seat 1 is to answer."""
    hands = zip(["left", "left", "right", "right"], second_hand.split(), strict=True)
    steps = [f"card {card}" for pair in hands for card in pair]
    state = played(
        spieltisch.load("kafkas-halle", despair=True), [*steps, "despair right", "play left", "card extra"]
    )
    return prepared(state, kinds)[0]


NO_VETO, VETO = "back back back back", "back back back veto-move"


@pytest.mark.parametrize("hand", [NO_VETO, VETO])
def test_between_people_everyone_is_asked_about_every_card(hand):
    assert asked_about_a_move(["human", "human"], hand).deciding == 1


def test_alone_against_bots_empty_questions_are_skipped():
    assert [asked_about_a_move(["easy", "human"], hand).deciding for hand in (NO_VETO, VETO)] == [None, 1]


def test_a_player_can_opt_to_be_asked_only_with_a_veto():
    tables = [playing.ask_less(asked_about_a_move(["human"] * 2, hand), 1, True) for hand in (NO_VETO, VETO)]
    assert [table.deciding for table in tables] == [None, 1]


@pytest.mark.parametrize("hand", [NO_VETO, VETO])
def test_allowing_the_rest_of_a_turn_lasts_for_that_turn_whatever_the_hand(hand):
    table = asked_about_a_move(["human"] * 2, hand)
    table = playing.advanced(playing.pass_this_turn(table, [1], table.version), "play left")
    assert (table.actor, table.deciding) == (1, None)
    for step in ("allow", "end", "redraw", "redraw", "end", "play right"):
        table = playing.advanced(table, step)
    assert table.deciding == 1


@pytest.fixture
def three():
    return prepared(random_state(spieltisch.load("detonator"), 1, 31), ["human"] * 3)


def test_a_bot_sits_in_only_after_the_wait_and_not_at_ones_own_wish(three):
    table, _ = three
    late = replace(table, waiting_since=time.time() - 100)
    for waited, seats in ((table, [1]), (late, [0])):
        with pytest.raises(TableError, match="keeps the others waiting"):
            playing.let_bot_sit_in(waited, seats, patience=90)
    assert playing.let_bot_sit_in(late, [1], patience=90).bot_at(0) == "search"


def test_a_lost_key_is_replaced_only_when_all_the_others_agree(three):
    table, secrets = three
    table = seating.answer_claim(seating.report_lost(table, 0, "new", frozenset()), [1], 0, True)
    assert (table.seats_of("new"), table.seats_of(secrets[0])) == ([], [0])
    table = seating.answer_claim(table, [2], 0, True)
    assert (table.seats_of("new"), table.seats_of(secrets[0])) == ([0], [])


def test_no_player_can_ask_for_another_seat_and_nobody_for_an_occupied_one(three):
    table, secrets = three
    alone, _ = prepared(table.state, ["human", "easy", "easy"])
    for asked, secret, present in ((table, secrets[1], []), (table, "new", [0]), (alone, "new", [])):
        with pytest.raises(TableError, match="given back only"):
            seating.report_lost(asked, 0, secret, frozenset(present))


def test_using_a_second_seats_private_link_is_marked_for_all(three):
    table, secrets = three
    table = seating.redeem(table, secrets[2], secrets[1])
    assert [seat.holder for seat in table.seats] == [0, 1, 1]


def test_a_rematch_moves_everyone_on_a_seat_with_their_keys():
    table, secrets = prepared(
        random_state(spieltisch.load("twilight"), 1, 28), ["human", "easy", "human", "search"]
    )
    again = seating.rematch(playing.resign(table, 0))
    assert [seat.kind for seat in again.seats] == ["easy", "human", "search", "human"]
    assert [again.seats_of(secrets[seat]) for seat in (0, 2)] == [[3], [1]]
