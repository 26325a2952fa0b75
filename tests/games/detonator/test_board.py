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


def scene_of(state, seat, since=0):
    presenter = presenter_for(state.game, Words("en"), ["Ann", "Ben", "Cy", "Di"][: state.game.players])
    view = state.open_view() if state.outcome else state.view(seat)
    news = tuple(event for events in view.history.since(since) for event in events)
    legal = tuple(view.legal_steps())
    return Scene(presenter, view, seat, legal, state.actor, (), 0, ("",) * 4, since_my_turn=news)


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
    assert (board["last_turn"].blast, board["last_turn"].victim) == ("detonation", 0)
    assert [face.code for face in board["last_turn"].dumped] == ["2", "3", "4", "5", "7", "9"]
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


def since_the_deal(steps, seat=0):
    start = dealt(*HANDS, flip="2")
    return arrange(scene_of(dealt(*HANDS, flip="2", then=steps), seat, start.step_count))


def test_each_plate_shows_its_players_move_since_the_viewers_turn():
    def moves(steps):
        return {seat: (move.verb, move.card.code) for seat, move in since_the_deal(steps)["moves"].items()}

    assert moves("") == moves("play 3") == {}
    assert moves("play 3,play 3,play 5") == {1: ("dumps", "3"), 2: ("plays", "5")}
    assert moves("play k,play a,yield,draw 8") == {1: ("plays", "a"), 2: ("yields", "2")}
    assert moves(f"{ARMED},detonate 0")[1] == ("detonates", "7")
    assert since_the_deal("play 3,play 3")["moves"][1].text == "Ben plays 3: +3 for Ann"


def test_a_victim_stays_marked_while_the_others_play_on():
    hits = since_the_deal("play 3,play 3")["hits"]
    assert {seat: hit.cards for seat, hit in hits.items()} == {0: 3}
    assert since_the_deal("play 3,play 3,play 5")["hits"] == hits
    assert since_the_deal("play 3,play 3,play 5,play 9,play q,play k,play k,play 4")["hits"][2].cards == 5
    assert (
        since_the_deal("play 3,play 3,play 2,play 5,play 6,play 9,play 10,detonate 0")["hits"][0].cards == 9
    )


def test_the_viewers_card_leaves_from_its_place_in_the_hand():
    assert since_the_deal("play 3")["last_turn"].fly == "held-3"
    one_of_two = since_the_deal("play 2")["last_turn"]
    assert (one_of_two.fly, one_of_two.source) == ("top-1", "dt-held-2")
    assert since_the_deal("play 3", seat=1)["last_turn"].source == "dt-hand-0"
