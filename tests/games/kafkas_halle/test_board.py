"""What the browser's board is drawn from."""

import pytest

from spieltisch.authoring.board import Scene
from spieltisch.games.kafkas_halle.board import arrange
from spieltisch.games.kafkas_halle.board.marks import Mark
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from tests.games.kafkas_halle.situations import dealt, do, on_turn, until

NAMES = ["Anna", "Ben", "Cleo", "Dora"]


def board(state, seat, since=None):
    view, players = state.view(seat), state.game.players
    presenter = presenter_for(state.game, Words("en"), NAMES[:players])
    legal = tuple(view.legal_steps())
    latest = () if since is None else tuple(event for step in view.history.since(since) for event in step)
    return arrange(Scene(presenter, view, seat, legal, state.actor, latest, 0, ("",) * players, None))


def held(state, key):
    return next(held for held in board(state, state.actor)["hand"].permits if held.permit.key == key)


def stamps(state):
    return [(stamped.permit.key, stamped.stamp) for stamped in board(state, None)["file"].permits]


@pytest.mark.parametrize("seat", range(4))
def test_every_seat_starts_with_its_exit_at_the_far_right(seat):
    assert board(dealt("", "", "", ""), seat)["hall"].exits[seat].corner == 2


@pytest.mark.parametrize(
    ("card", "quarters", "swing"), [("clockwise", 1, 1), ("anticlockwise", 3, -1), ("half-turn", 2, 2)]
)
def test_the_hall_swings_the_way_of_the_permit(card, quarters, swing):
    hall = board(do(on_turn(f"{card} right right right", ""), f"play {card}"), 0)["hall"]
    assert (hall.quarters, hall.swing) == (quarters, swing)


def test_previews_show_where_pieces_would_go():
    state = dealt("right left light clockwise", "")
    assert held(state, "right").marks == (Mark("pawn", (1, 7), (0, 7), 0),)
    assert held(state, "left").marks == (Mark("cross", (-0.6, 7)),)
    assert held(state, "light").marks == (Mark("light", (3.5, 6), (3.5, 5)),)
    assert Mark("exit", (7, 7), seat=0) in held(state, "clockwise").marks


def test_the_stamps_follow_the_chain_of_vetoes():
    state = until(dealt("right veto-manipulate", "veto-move"), "play right", "veto")
    assert stamps(state) == [("right", "refused"), ("veto-move", "pending")]
    assert held(state, "veto-manipulate").plays[0].step == "veto"
    do(state, "veto")
    assert stamps(state) == [("right", "granted"), ("veto-move", "refused"), ("veto-manipulate", "granted")]


def filed(state, seat):
    return [(stamped.seat, stamped.permit.key) for stamped in board(state, seat)["file"].permits]


def test_the_file_holds_all_since_the_viewers_action_even_after_a_veto_of_their_own():
    state = do(dealt("right veto-turn", "light clockwise", "left"), "play right")
    assert filed(state, 0) == [(0, "right")]
    do(state, "play light", "play clockwise", "allow", "veto", "redraw")
    assert filed(state, 0) == [(1, "light"), (1, "clockwise"), (0, "veto-turn"), (2, "redraw")]
    assert filed(state, 1) == [(1, "clockwise"), (0, "veto-turn"), (2, "redraw")]
    assert filed(state, 2) == [(2, "redraw")]
    first = board(state, 0)["file"].permits[0]
    assert first.story.startswith("Ben plays Light Barriers.")


def test_the_tracks_show_every_move_since_the_viewers_action():
    state = do(dealt("right", "right right"), "play right", "play right", "play right")
    assert [(mark.start, mark.at) for mark in board(state, 0)["hall"].tracks] == [
        ((7, 0), (6, 0)),
        ((6, 0), (5, 0)),
    ]


@pytest.mark.parametrize("drawn", ["left", "back", "dark"])
def test_a_played_permit_travels_from_where_it_lay(drawn):
    state = dealt("left right back light", "")
    before = state.step_count
    until(state, "play back", f"card {drawn}")
    assert [board(state, seat, before)["file"].permits[0].slot for seat in (0, 1)] == [2, None]


def test_traded_permits_travel_between_the_two_hands_only():
    state = do(dealt("swap right", "left left back pull", ""), "play swap 1")
    assert board(state, 0)["hand"].partner == 1
    state.play("trade right pull")
    hands = [board(state, seat, state.step_count - 1)["hand"] for seat in range(3)]
    assert [(hand.partner, hand.parted[:1]) for hand in hands] == [
        (1, ("right-0",)),
        (0, ("pull-0",)),
        (None, ()),
    ]


def test_only_the_trader_sees_the_other_hand():
    state = do(dealt("swap", "left left back pull", ""), "play swap 1")
    assert [permit.key for permit in board(state, 0)["hand"].offered] == ["left", "left", "back", "pull"]
    assert board(state, 2)["hand"].offered == []
    assert [player.unknown for player in board(state, None)["players"].values()] == [4, 4, 4]
