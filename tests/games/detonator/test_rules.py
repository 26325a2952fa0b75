import pytest

import spieltisch
from tests.games.detonator.situations import FACES, dealt, hand, pile, play, reserve, set_up

ARMED = "2 3 4 5 9"


def test_ten_cards_go_round_and_one_starts_the_pile():
    state = dealt("2 2 2 2 3 3 3 3 4 4", "a a a a k k k k q q", flip="9")
    assert (hand(state, 0), hand(state, 1)) == ("2 2 2 2 3 3 3 3 4 4", "q q k k k k a a a a")
    assert (pile(state), state.actor) == (("9", "9"), 0)
    assert play(state, "yield").odds() == {
        f"draw {face}": {"4": 2, "9": 3, "q": 2}.get(face, 4) for face in FACES[2:11]
    }


@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_the_deck_has_four_of_each_rank_and_the_jokers(jokers):
    odds = spieltisch.load("detonator", jokers=jokers).new_state().odds()
    assert odds.pop("deal joker", 0) == jokers
    assert list(odds.values()) == [4] * 13


def test_jokers_need_the_bridge_deck():
    with pytest.raises(ValueError, match="Jokers need the bridge deck"):
        spieltisch.load("detonator", deck="numbers", jokers=1)


def test_a_card_must_be_as_high_as_the_top_card():
    assert set_up("3 9 9 k", "2", pile="9").legal_steps() == ["play 9", "play k"]


def test_a_joker_beats_an_ace_and_is_not_wild():
    assert set_up("k joker", "2", pile="a", jokers=1).legal_steps() == ["play joker"]
    assert reserve(play(set_up("k joker", "2", pile="a", jokers=1), "play joker"), 1) == ""


def test_a_higher_card_stays_on_the_pile():
    state = play(set_up("3 k", "2", pile="9"), "play k")
    assert (pile(state), hand(state, 0), state.actor) == (("9 k", "k"), "3", 1)


def test_an_equal_card_dumps_on_the_previous_player_and_the_next_leads_any_card():
    state = play(set_up("3 9", "2 a", "4", pile="5 9"), "play 9")
    assert [reserve(state, seat) for seat in range(3)] == ["", "", "5 9 9"]
    assert (pile(state), state.actor, state.legal_steps()) == (("", None), 1, ["play 2", "play a"])


@pytest.mark.parametrize(("step", "left"), [("play 9", "9"), ("detonate 1", "7")])
def test_with_dump_under_the_card_just_played_stays(step, left):
    state = play(set_up("7 9", "2", pile=ARMED, dump="under"), step)
    assert (reserve(state, 1), pile(state)) == (ARMED, (left, left))


def test_a_7_detonates_five_cards_on_any_other_player_whatever_the_top_card():
    state = set_up("7 k", "2", "3", pile=ARMED)
    assert state.legal_steps() == ["play k", "detonate 1", "detonate 2"]
    play(state, "detonate 2")
    assert (reserve(state, 2), pile(state), state.actor) == ("2 3 4 5 7 9", ("", None), 1)


def test_on_four_cards_a_7_is_an_ordinary_card():
    assert set_up("7 k", "2", pile="2 3 4 9").legal_steps() == ["play k"]
    assert pile(play(set_up("7 k", "2", pile="2 3 4 5"), "play 7")) == ("2 3 4 5 7", "7")
    assert reserve(play(set_up("7 k", "2", "3", pile="2 3 4 7"), "play 7"), 2) == "2 3 4 7 7"


@pytest.mark.parametrize("top", ["6", "7"])
def test_on_an_armed_pile_a_7_that_is_high_enough_can_only_detonate(top):
    assert set_up("2 7", "2", pile=f"2 3 4 5 {top}").legal_steps() == ["detonate 1"]


def test_the_7_detonates_among_number_cards_too():
    assert set_up("1 7", "2", pile=ARMED, deck="numbers").legal_steps() == ["detonate 1", "yield"]
    assert set_up("6 8", "2", pile=ARMED, deck="numbers").legal_steps() == ["yield"]


def test_one_may_yield_rather_than_detonate_unless_the_7_is_the_lowest_card():
    assert set_up("6 7", "2", pile=ARMED).legal_steps() == ["detonate 1", "yield"]
    assert set_up("7 8", "2", pile=ARMED).legal_steps() == ["detonate 1"]
    assert set_up("7 8", "2", pile="9").legal_steps() == ["yield"]


def test_yielding_draws_into_the_reserve_and_lays_the_lowest_card():
    state = play(set_up("3 5 8", "2", pile="9", stock="a"), "yield, draw a")
    assert (hand(state, 0), reserve(state, 0), pile(state), state.actor) == ("5 8", "a", ("3 9", "3"), 1)


def test_without_a_stock_the_highest_card_goes_to_the_reserve():
    state = play(set_up("3 5 8", "2", pile="9", stock=""), "yield")
    assert (hand(state, 0), reserve(state, 0), pile(state), state.actor) == ("5", "8", ("3 9", "3"), 1)


def test_without_a_stock_an_only_card_goes_on_the_pile_and_can_win():
    assert play(set_up("3", "2", pile="9", stock=""), "yield").outcome == ((0,), "out", ())


def test_an_empty_hand_takes_up_the_whole_reserve_with_the_card_just_drawn():
    state = play(set_up("3", "2", pile="9", reserves=["k 4"], stock="a"), "yield, draw a")
    assert (hand(state, 0), reserve(state, 0), state.outcome) == ("4 k a", "", None)


def test_the_last_card_wins_even_on_the_last_turn():
    assert play(set_up("k", "2", pile="9", max_turns=1), "play k").outcome == ((0,), "out", ())


def test_the_turn_limit_counts_all_seats_and_names_no_winner():
    state = play(set_up("10 2", "j 2 2", pile="9", max_turns=2), "play 10")
    assert state.outcome is None
    assert play(state, "play j").outcome == ((), "turn-limit", ())


@pytest.mark.parametrize(("held", "winners"), [("", (1,)), ("5", ()), ("5 5", (0,))])
def test_fewest_wins_counts_hand_and_reserve_and_needs_one_player_alone(held, winners):
    state = set_up("10 2 2", "3", "4 4 4", pile="9", reserves=["", held], max_turns=1, fewest_wins=True)
    assert play(state, "play 10").outcome == (winners, "turn-limit", ())
