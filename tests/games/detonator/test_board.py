import random
import re

import pytest

import spieltisch
from spieltisch.authoring.board import Scene
from spieltisch.games.detonator.board import arrange
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from spieltisch.web.render.templates import render
from tests.games.detonator.situations import dealt, play

HANDS = ("2 2 3 5 7 9 10 j k a", "3 4 4 6 7 8 8 q k a", "2 3 5 6 7 9 10 j q k")
# Five cards with a 9 on top, and seat 1 to act.
ARMED = "play 3,play 4,play 5,play 9"


def scene_of(state, seat):
    presenter = presenter_for(state.game, Words("en"), ["Ann", "Ben", "Cy", "Di"][: state.game.players])
    view = state.open_view() if state.outcome else state.view(seat)
    return Scene(presenter, view, seat, tuple(view.legal_steps()), state.actor, (), 0, ("",) * 4, None)


def arranged(state, seat):
    return arrange(scene_of(state, seat))


def drawn(state, seat):
    scene = scene_of(state, seat)
    presenter = scene.presenter
    return render(
        "detonator:board.html", presenter.words, scene=scene, names=presenter.names, **arrange(scene)
    )


def test_equal_cards_are_stacked_and_say_what_they_would_do():
    board = arranged(dealt(*HANDS, flip="3"), 0)
    two, three, five = board["hand"][:3]
    assert (two.face.copies, two.use, three.use, five.use) == (2, "low", "dumps", "plays")
    assert "dumps 2 cards on Cy" in three.tip
    assert [player.threat for player in board["others"]] == [0, 2]


def test_a_seven_on_the_armed_pile_asks_for_its_victim():
    board = arranged(dealt(*HANDS, flip="2", then=ARMED), 1)
    assert [held.step for held in board["hand"] if held.use == "detonates"] == [None]
    assert [(player.seat, bool(player.detonation)) for player in board["others"]] == [(2, True), (0, True)]
    assert (board["pile"].missing, board["pile"].under[-1].code) == (0, "5")


def test_a_detonation_lands_on_its_victim():
    board = arranged(play(dealt(*HANDS, flip="2", then=ARMED, max_turns=60), "detonate 0"), None)
    assert (board["last_turn"].blast, board["last_turn"].victim, board["last_turn"].dumped) == (
        "detonation",
        0,
        6,
    )
    assert [face.code for face in board["near"].reserve.known] == ["2", "3", "4", "5", "7", "9"]
    assert (board["pile"].top, board["pile"].missing, board["countdown"].left) == (None, 5, 55)


@pytest.mark.parametrize("seat", [0, None])
def test_hidden_cards_leave_no_trace(seat):
    swapped = dealt(HANDS[0], HANDS[2], HANDS[1], flip="2")
    assert drawn(dealt(*HANDS, flip="2"), seat) == drawn(swapped, seat)


@pytest.mark.parametrize(
    "options", [{"players": 2, "deck": "numbers", "dump": "under"}, {"players": 4, "jokers": 2}]
)
def test_exactly_the_legal_steps_are_offered_and_the_end_shows_every_card(options):
    state, rng = spieltisch.load("detonator", max_turns=120, **options).new_state(), random.Random(1)
    state.play_chance(rng)
    while state.actor is not None:
        buttons = re.findall(r"<button[^>]*>", drawn(state, state.actor))
        enabled = " ".join(button for button in buttons if "aria-disabled" not in button)
        assert set(re.findall(r'data-step="([^"]+)"', enabled)) == set(state.legal_steps())
        state.play(rng.choice(state.legal_steps()))
        state.play_chance(rng)
    board = arranged(state, 0)
    assert not any(player.hand.backs or player.reserve.backs for player in [board["near"], *board["others"]])


def test_the_caption_tells_every_turn_since_the_viewers_own():
    def earlier(steps, seat):
        return [turn.text for turn in arranged(dealt(*HANDS, flip="2", then=steps), seat)["earlier"]]

    assert earlier("play 3", 1) == []
    assert earlier("play 3,play 4,play 5", 0) == ["Ben plays 4"]
    assert earlier("play 3,play 3,play 5", 0) == ["Ben plays 3: +3 for Ann"]
