from spieltisch.games.kafkas_halle.rules.cards import without
from spieltisch.games.kafkas_halle.text.presenter import not_yet_seen
from spieltisch.text.parser import Parser
from tests.coaching import memory, warnings, why
from tests.games.kafkas_halle.situations import dealt, do, on_turn, until
from tests.text.moments import moments, speaker


def test_a_move_is_explained_by_the_steps_that_are_left():
    assert why(dealt("right", ""), "play right") == (
        "On b1, the exit is then 13 steps away instead of 14. It leaves Ben with no clear way to the exit."
    )


def test_a_plan_uses_only_the_permits_in_hand_and_names_them():
    state = on_turn("run-up right back back", "", pawns="f8 a3")
    assert why(state, "play run-up") == 'The exit can then be reached in this turn, with "play Right".'
    state = on_turn("run-up left back back", "", pawns="f8 a3")
    assert "reached" not in why(state, "play run-up")


def test_a_winning_move_says_whether_a_veto_can_stop_it():
    assert why(dealt("right", "", pawns="g8 a3"), "play right").endswith(
        "2 vetoes that could stop it are still about."
    )
    assert why(dealt("right veto-move veto-move", "", pawns="g8 a3"), "play right") == (
        "It reaches the exit, and wins the game. Nobody can hold a veto against it."
    )


def test_a_redraw_is_explained_by_the_permits_that_would_help():
    assert why(dealt("left back dark light", ""), "redraw") == (
        "No move permit in the hand leads nearer to the exit. "
        "The way on needs Right: 4 of the 46 permits not yet seen."
    )


def test_allowing_the_winning_move_is_warned_of_only_with_a_veto_in_hand():
    state = until(dealt("right", "veto-move", pawns="g8 a3"), "play right")
    assert warnings(state) == {"allow": "This opens the exit for Anna, and you lose. Go ahead?"}
    assert why(state, "veto", "allow") == "Otherwise Anna reaches the exit, and wins."
    assert warnings(until(dealt("right", "veto-turn", pawns="g8 a3"), "play right")) == {}


def test_pulling_a_pawn_onto_its_exit_is_warned_of():
    state = on_turn("pull clockwise clockwise clockwise", "", pawns="c2 b1", quarters=3)
    assert warnings(state) == {"play pull 1": "This opens the exit for Ben, and you lose. Go ahead?"}


def test_an_idle_permit_is_warned_of_only_if_another_would_do_better():
    assert warnings(dealt("left right run-up veto-move", "")) == {
        "play left": "Your pawn will not move: the wall is in the way. Go ahead?",
        "play run-up": "Your turn will end before a move can use the run-up. Go ahead?",
    }
    assert list(warnings(dealt("left clockwise run-up veto-move", ""))) == ["play left"]
    assert warnings(dealt("left back run-up veto-move", "")) == {}


def test_a_hinted_step_is_not_warned_of_but_despair_is_still_confirmed():
    state = dealt("left right run-up veto-move", "", despair=True)

    def confirm(step, advised):
        return Parser(speaker(state), state.view(0), advised=advised).parse(step).confirm

    assert confirm("play left", "play right")
    assert confirm("play left", "play left") is None
    assert "Really despair?" in confirm("despair left", "despair left")


def test_the_memory_aid_keeps_what_a_swap_showed():
    state = do(
        dealt("swap left left left", "pull dark dark extra"), "play swap 1", "card back", "trade left pull"
    )
    assert memory(state, 0)["Ben"] == "Left, Dark Barriers (2), Extra Action"
    assert memory(state, 1)["Anna"] == "Pull, 3 unknown permits"
    assert memory(state, 0)["Not yet seen"].startswith("Left, Right (4), Back (3)")
    assert memory(state, None)["Discarded"] == "Swap"


def test_the_deck_is_always_among_the_permits_not_yet_seen():
    for state in moments("kafkas-halle"):
        assert without(state._position.deck, not_yet_seen(state.view(state.actor))) == 0
