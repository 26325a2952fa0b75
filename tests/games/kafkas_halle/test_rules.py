"""The rules of Kafkas Halle, one situation each."""

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.kafkas_halle.rules.position import ACTING, ANSWERING
from tests.games.kafkas_halle.situations import (
    actions_left,
    dark,
    dealt,
    do,
    hand,
    light,
    on_turn,
    pawns,
    until,
)


@pytest.mark.parametrize(
    ("players", "corners"), [(1, "a1"), (2, "a1 h8"), (3, "a1 a8 h8"), (4, "a1 a8 h8 h1")]
)
def test_pawns_start_in_their_corners(players, corners):
    state = spieltisch.load("kafkas-halle", players=players).new_state()
    assert (pawns(state), light(state), dark(state)) == (corners, "d3 d6", "a4 h4")


def test_the_first_turn_has_one_action_and_all_others_two():
    state = dealt("forward", "")
    assert "play forward" not in state.legal_steps()
    assert [do(state, "redraw").actor for _ in range(5)] == [1, 1, 0, 0, 1]


def test_actions_cannot_be_passed_and_vetoes_are_no_actions():
    assert dealt("veto-move veto-turn veto-push pull", "").legal_steps() == ["redraw"]


def test_a_redraw_replaces_the_whole_hand_and_nobody_is_asked():
    state = until(on_turn("left left", ""), "redraw", "card pull", "card swap", "card pull", "card swap")
    assert (hand(state, 0), state.actor) == (["pull", "pull", "swap", "swap"], 0)


def test_the_replacement_is_drawn_before_anyone_answers():
    state = dealt("right", "")
    state.play("play right")
    assert state.actor == spieltisch.CHANCE
    state.play("card left")
    assert (state.actor, pawns(state)) == (1, "a1 h8")


def test_the_discards_become_the_deck_only_when_a_card_is_needed():
    state = do(dealt("left left left back", deck="left left left back right"), "play back")
    assert state._position.deck == 0
    state.play("play right")
    assert state.odds() == {"card right": 1, "card back": 1}


@pytest.mark.parametrize(
    ("quarters", "reached"), [(0, "b3 c2 b1 a2"), (1, "a2 b3 c2 b1"), (2, "b1 a2 b3 c2"), (3, "c2 b1 a2 b3")]
)
def test_directions_are_the_players_however_the_hall_is_turned(quarters, reached):
    for card, end in zip(["forward", "right", "back", "left"], reached.split(), strict=True):
        state = do(on_turn(card, pawns="b2", quarters=quarters), f"play {card}")
        assert pawns(state) == ("b2" if end == "a2" else end)


def test_the_player_opposite_has_everything_the_other_way_round():
    assert pawns(do(dealt("", "right back", pawns="a1 g7"), "redraw", "play right", "play back")) == "a1 f8"


@pytest.mark.parametrize(("card", "end"), [("clockwise", "b3"), ("anticlockwise", "b1"), ("half-turn", "b2")])
def test_turning_the_hall_changes_where_a_move_leads(card, end):
    state = on_turn(f"extra {card} right", pawns="b2")
    assert pawns(do(state, "play extra", f"play {card}", "play right")) == end


@pytest.mark.parametrize(
    "start", ["h2 h8", "c1 h8", "c3 h8", "b2 c2"], ids=["wall", "block", "barrier", "pawn"]
)
def test_a_move_into_something_fails_but_is_paid(start):
    state = do(on_turn("right", "", pawns=start), "play right")
    assert (pawns(state), actions_left(state)) == (start, 1)


def test_pawns_share_a_goal_square_and_only_your_own_wins():
    state = do(on_turn("left", "", "", pawns="b8 a8"), "play left")
    assert (pawns(state), state.outcome) == ("a8 a8 h8", None)


def test_with_two_players_the_other_corners_are_ordinary_squares():
    assert pawns(do(on_turn("left", "", pawns="b8 a8"), "play left")) == "b8 a8"


def test_run_ups_add_up_and_leap_over_anything():
    state = on_turn("extra run-up run-up right", pawns="c1")
    assert pawns(do(state, "play extra", "play run-up", "play run-up", "play right")) == "f1"


def test_a_leap_cannot_be_shortened_and_a_failed_one_uses_up_the_run_up():
    state = do(on_turn("extra run-up right right", pawns="b1"), "play extra", "play run-up", "play right")
    assert pawns(state) == "b1"
    assert pawns(do(state, "play right")) == "c1"


def test_a_run_up_outlasts_a_vetoed_move():
    state = on_turn("extra run-up right right", "veto-move")
    assert pawns(do(state, "play extra", "play run-up", "play right", "veto", "play right")) == "c1 h8"


def test_a_run_up_lapses_with_the_turn():
    assert pawns(do(dealt("run-up right"), "play run-up", "play right")) == "b1"


def test_both_barriers_slide_back_as_far_as_they_can():
    state = do(dealt("light"), "play light")
    assert (light(state), dark(state)) == ("d2 d6", "a4 h4")
    assert light(do(dealt("light", quarters=1), "play light")) == "f3 g6"


def test_half_a_barrier_on_a_block_stops_all_of_it():
    assert light(do(dealt("light", light="c3 e7"), "play light")) == "c2 e6"


def test_a_barrier_never_enters_a_goal_square():
    assert light(do(dealt("light", light="g2 d6"), "play light")) == "g1 d6"
    assert light(do(dealt("light", "", "", light="g2 d6"), "play light")) == "g2 d6"


def test_a_barrier_shoves_barriers_and_pawns_until_one_is_stopped():
    state = do(dealt("dark", pawns="f4", light="b3 f5", dark="b4 g6"), "play dark")
    assert (pawns(state), light(state), dark(state)) == ("f1", "b1 f2", "b2 g3")


def test_a_pawn_between_two_barriers_does_not_pass_the_push_on():
    state = do(dealt("dark", pawns="b4", light="b3 d6", dark="b6 h4"), "play dark")
    assert (pawns(state), light(state), dark(state)) == ("b4", "b3 d6", "b5 h4")


def test_a_pawn_between_two_barriers_moves_when_both_do():
    state = do(dealt("light", pawns="b4", light="b5 d6", dark="c3 h4"), "play light")
    assert (pawns(state), light(state), dark(state)) == ("b2", "b3 d6", "c1 h4")


def test_a_pulled_pawn_slides_towards_the_player_of_the_card_and_shoves_pawns():
    assert pawns(do(on_turn("pull", "", pawns="g4 g8"), "play pull 1")) == "g1 g2"


def test_a_barrier_stops_a_pulled_pawn():
    state = do(on_turn("pull", "", pawns="a1 b8", light="b3 d6"), "play pull 1")
    assert (pawns(state), light(state)) == ("a1 b4", "b3 d6")


def test_reaching_your_exit_wins_at_once():
    assert do(on_turn("right", "", pawns="g8"), "play right").outcome == ((0,), "exit", ())


def test_a_pawn_pulled_into_its_exit_by_an_opponent_wins():
    state = do(on_turn("pull", "", pawns="a1 c1", quarters=3), "play pull 1")
    assert (pawns(state), state.outcome.winners) == ("a1 a1", (1,))


def test_a_pawn_pushed_into_its_exit_by_an_opponents_barrier_wins():
    state = do(dealt("dark", "", pawns="f2 b1", dark="c1 h4", quarters=3), "play dark")
    assert (pawns(state), state.outcome.winners) == ("f2 a1", (1,))


def test_two_can_win_together():
    both = dealt("dark", "", "", "", pawns="g2 g7 b1 b8", dark="c1 c7", quarters=3)
    assert do(both, "play dark").outcome.winners == (2, 3)


def test_an_extra_action_costs_one_and_gives_two():
    assert actions_left(do(on_turn("extra"), "play extra")) == 3


def test_a_swap_trades_one_card_for_one_that_the_other_held():
    state = do(dealt("swap left left left", "right right pull pull"), "play swap 1", "card left")
    assert state.legal_steps() == ["trade left right", "trade left pull"]
    state.play("trade left pull")
    assert (hand(state, 0), hand(state, 1)) == (["left"] * 3 + ["pull"], ["left", "right", "right", "pull"])


def test_the_two_traded_cards_may_have_the_same_name():
    assert "trade left left" in do(dealt("swap left", "left"), "play swap 1").legal_steps()


def test_alone_there_is_nobody_to_pull_or_swap_with():
    assert on_turn("pull pull swap swap").legal_steps() == ["redraw"]


def test_everyone_is_asked_in_turn_with_or_without_a_veto():
    state, asked = until(dealt("right", "veto-turn", "veto-move", ""), "play right"), []
    while "allow" in state.legal_steps():
        asked.append((state.actor, state.legal_steps()))
        state.play("allow")
    assert asked == [(1, ["allow"]), (2, ["allow", "veto"]), (3, ["allow"])]


@pytest.mark.parametrize(
    ("card", "veto"),
    [
        ("run-up", "move"),
        ("half-turn", "turn"),
        ("pull 1", "push"),
        ("dark", "push"),
        ("swap 1", "manipulate"),
    ],
)
def test_each_category_has_its_own_veto(card, veto):
    for held in ("move", "turn", "push", "manipulate"):
        state = until(on_turn(card.split()[0], f"veto-{held}"), f"play {card}")
        assert ("veto" in state.legal_steps()) == (held == veto)


def test_a_vetoed_card_has_no_effect_and_stays_paid():
    state = do(on_turn("right", "veto-move"), "play right", "veto", "card pull")
    assert (pawns(state), actions_left(state)) == ("a1 h8", 1)
    assert "pull" in hand(state, 1)


def test_a_vetoed_veto_forbids_nothing_and_gives_no_second_try():
    state = on_turn("right veto-manipulate", "veto-move veto-move")
    assert until(state, "play right", "veto", "veto").legal_steps() == ["allow"]
    state.play("allow")
    assert (pawns(state), state.actor) == ("b1 h8", 0)


def test_in_a_chain_of_three_vetoes_the_first_stands():
    state = on_turn("right veto-manipulate", "veto-move veto-manipulate")
    do(state, "play right", "veto", "veto", "veto")
    assert (pawns(state), state.actor, actions_left(state)) == ("a1 h8", 0, 1)


def test_a_veto_is_answered_from_the_seat_after_its_player():
    state = until(dealt("right", "", "veto-move", ""), "play right", "allow", "veto")
    assert [state.actor, until(state, "allow").actor, until(state, "allow").actor] == [3, 0, 1]


def test_despair_gives_an_action_for_a_card_that_is_never_replaced():
    state = do(dealt("left forward", "veto-manipulate", despair=True), "despair left")
    assert (state.actor, actions_left(state)) == (0, 2)
    assert len(hand(do(state, "redraw"), 0)) == 3


def test_with_despair_the_player_ends_the_turn_and_keeps_a_last_card():
    state = do(dealt("left left left right", "", despair=True), "play right", "card left")
    assert state.legal_steps() == ["end", "despair left"]
    assert do(state, *["despair left"] * 3).legal_steps() == ["play left", "redraw"]
    assert do(state, *["redraw"] * 3, "end").actor == 1


def test_the_turn_limit_counts_all_seats_and_leaves_no_winner():
    state = do(dealt("", "", max_turns=2), "redraw", "redraw")
    assert state.outcome is None
    assert do(state, "redraw").outcome == ((), "turn-limit", ())


def test_an_exit_with_the_very_last_action_still_wins():
    assert do(dealt("right", pawns="g8", max_turns=1), "play right").outcome.reason == "exit"


@pytest.mark.parametrize("despair", [False, True])
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_playouts_count_the_same_steps_as_are_legal(players, despair):
    position = spieltisch.load("kafkas-halle", players=players, despair=despair).new_state()._position
    dice, phases = Dice(players), set()
    for _ in range(3000):
        if position.actor == OVER:
            break
        if position.actor != CHANCE:
            phases.add(position.phase)
            assert [position.nth_legal(index) for index in range(position.legal_count())] == position.legal()
        position.apply(position.random_action(dice))
    assert phases >= ({ACTING} if players == 1 else {ACTING, ANSWERING})
