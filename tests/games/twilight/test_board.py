import random

from spieltisch.authoring.board import Scene
from spieltisch.games.twilight.board import arrange
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.twins import NAMES


def board(state, seat, resigned=False):
    players = state.game.players
    view = state.open_view() if resigned else state.view(seat)
    scene = Scene(
        presenter=presenter_for(state.game, Words("en"), NAMES[:players]),
        view=view,
        seat=seat,
        legal=tuple(view.legal_steps()),
        actor=None if resigned else state.actor,
        latest=(),
        version=state.step_count,
        tags=("",) * players,
    )
    return arrange(scene)


def offered(arranged):
    players = arranged["players"]
    plays = {f"play {card.id}" for player in players if player.handled for card in player.faces if card.legal}
    return plays | {f"ask {player.place}" for player in players if player.askable}


def test_other_hands_show_only_their_backs_until_the_game_is_over():
    state = dealt(PLAIN_HANDS)
    players = board(state, 1)["players"]
    assert [(player.name, player.side, len(player.faces), player.backs) for player in players] == [
        ("Cleo", "left", 0, ["moon"] * 7),
        ("Dora", "far", 0, ["sun"] * 7),
        ("Anna", "right", 0, ["moon"] * 7),
        ("Ben", "near", 7, []),
    ]
    assert not any(player.faces for player in board(state, None)["players"])
    assert all(len(player.faces) == 7 for player in board(state, 1, resigned=True)["players"])


def test_the_trick_shows_who_played_for_whom_and_the_first_of_equal_cards_on_top():
    state = dealt(PLAIN_HANDS)
    trick(state, "ask-2 moon-4 sun-3 ask-0")
    slots = board(state, 0)["trick"].slots
    assert [(slot.name, slot.card and slot.card.id, slot.giver, slot.top, slot.due) for slot in slots] == [
        ("Anna", "moon-4", "Cleo", True, False),
        ("Ben", "sun-3", "", False, False),
        ("Cleo", None, "Anna", False, True),
        ("Dora", None, "", False, False),
    ]


def test_a_purgatorys_trick_waits_and_its_sanctuaries_then_go_to_the_next_taker():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-purgatory sun-3 moon-obelisk sun-temple")
    arranged = board(state, 0)
    assert arranged["trick"].result == "Purgatory: the trick waits."
    assert [card.id for card in arranged["waiting"].sanctuaries] == ["moon-obelisk", "sun-temple"]
    trick(state, "moon-hierarch sun-novice moon-7 sun-7")
    arranged = board(state, 0)
    moon, sun = arranged["cults"]
    assert arranged["waiting"] is None
    assert arranged["history"] == ["fire", "moon", "", "", "", "", ""]
    assert (moon.souls, moon.factor) == (19, 3)
    assert [sanctuary.fate for sanctuary in moon.sanctuaries] == ["open", "open", "won"]
    assert [sanctuary.fate for sanctuary in sun.sanctuaries] == ["open", "lost", "open"]


def test_a_deals_last_trick_and_score_stay_when_the_next_is_dealt():
    state, rng = dealt(PLAIN_HANDS, players=3), random.Random(1)
    while not board(state, 0)["sheet"].rows:
        assert offered(board(state, state.actor)) == set(state.legal_steps())
        last = rng.choice(state.legal_steps())
        state.play(last)
        state.play_chance(rng)
    arranged = board(state, 0)
    moon, sun = (score.points for score in arranged["sheet"].fresh.scores)
    assert f"play {arranged['trick'].slots[-1].card.id}" == last
    assert [score.points for score in arranged["sheet"].rows[0].scores] == [moon, sun, sun]
    assert arranged["sheet"].totals == [moon, sun, sun] != [0, 0, 0]
    state.play(state.legal_steps()[0])
    assert board(state, 0)["last_trick"] == arranged["trick"]
