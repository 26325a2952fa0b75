"""The browser's board, as `arrange` hands it to the template."""

import re

import pytest

from spieltisch.authoring.board import Scene
from spieltisch.core.position import CHANCE
from spieltisch.games.hera_and_zeus.board import arrange
from spieltisch.games.hera_and_zeus.board.faces import FIGURES
from spieltisch.games.hera_and_zeus.board.field import lanes
from spieltisch.games.hera_and_zeus.board.journeys import journeys_of
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from spieltisch.web.render.templates import render
from tests.games.hera_and_zeus.situations import after, draws, eventful_game, opened

NAMES = ("Anna", "Ben")
HERA = "s5 s3 s2 s4 pegasus pythia god dionysus sirens"
ZEUS = "s4 medusa pandora s6 s2 pegasus pegasus hades god"
FIRST_TURNS = f"{draws('s2 s2 s3')}, place s6 a2, {draws('s3 s3')}"


def scene_of(state, seat, last_steps=1, over=False):
    view = state.view(seat)
    recent = tuple(e for events in view.history.since(state.step_count - last_steps) for e in events)
    return Scene(
        presenter=presenter_for(state.game, Words("en"), NAMES),
        view=state.open_view() if over else view,
        seat=seat,
        legal=() if over else tuple(view.legal_steps()),
        actor=None if over else state.actor,
        latest=recent,
        since_my_turn=recent,
        version=state.step_count,
        tags=("", ""),
    )


def html(scene):
    return render(
        "hera-and-zeus:board.html", scene.presenter.words, scene=scene, names=NAMES, **arrange(scene)
    )


def test_every_card_has_a_figure():
    symbols = set(re.findall(r'<symbol id="hz-([\w-]+)"', render("hera-and-zeus:art.html", Words("en"))))
    assert {figure for figures in FIGURES for figure in figures} <= symbols


@pytest.mark.parametrize("seed", range(3))
def test_the_enabled_buttons_are_the_legal_steps(seed):
    for state in eventful_game(seed):
        if state.actor not in (None, CHANCE):
            board = html(scene_of(state, state.actor))
            assert set(re.findall(r'data-step="([^"]+)"(?![^>]*aria-disabled)', board)) == set(
                state.legal_steps()
            )
            picks = {"none", *re.findall(r'data-pick="([^"]+)"', board)}
            assert all(picks & set(when.split()) for when in re.findall(r'data-when="([^"]+)"', board))


def test_hidden_cards_leave_no_trace_until_the_end():
    one, two = opened(HERA, ZEUS, FIRST_TURNS), opened(HERA, ZEUS.replace("medusa", "s7"), FIRST_TURNS)
    for seat in (0, None):
        assert html(scene_of(one, seat)) == html(scene_of(two, seat))
    assert [piece.lies for piece in arrange(scene_of(one, 0))["lanes"][1].far] == ["back"]
    assert [piece.face.name for piece in arrange(scene_of(one, 0, over=True))["lanes"][1].far] == ["Medusa"]


def test_a_duel_shows_who_fell_and_the_lane_moves_up():
    state = opened(HERA, ZEUS, FIRST_TURNS)
    behind = arrange(scene_of(state, 1))["lanes"][0].near[1]
    board = arrange(scene_of(after(state, "challenge a"), 1))
    [duel] = board["news"]
    assert [(shown.face.name, shown.fate) for shown in duel.cards] == [
        ("Cyclops", "falls"),
        ("Hydra", "wins"),
    ]
    lane = board["lanes"][0]
    assert [(piece.face.name, piece.lies, piece.journey.name) for piece in lane.near] == [
        ("Apollo", "veiled", behind.journey.name)
    ]
    assert [(piece.face.name, piece.lies, piece.journey.change) for piece in lane.far] == [
        ("Hydra", "up", "fought")
    ]
    assert board["near"].top_journey.source == "hz-socket-1-a1"


def test_all_since_my_turn_is_shown_and_marked():
    board = arrange(
        scene_of(opened(HERA, ZEUS, f"{FIRST_TURNS}, challenge a, place s4 c2, challenge a"), 1, 3)
    )
    assert [(action.where, [shown.fate for shown in action.cards]) for action in board["news"]] == [
        ("a", ["falls", "wins"]),
        ("c2", [""]),
        ("a", ["wins", "falls"]),
    ]
    assert [[piece.journey.change for piece in lane.far] for lane in board["lanes"]] == [
        [],
        [""],
        ["", "came"],
    ]


def test_a_placed_card_travels_from_its_place_in_the_hand():
    state = opened(HERA, ZEUS, FIRST_TURNS)
    [held] = [held for held in arrange(scene_of(state, 0))["hand"] if held.name == "s4"]
    placed = arrange(scene_of(after(state, "place s4 b1"), 0))["lanes"][1].near[0]
    assert placed.journey.name == held.journey.name


@pytest.mark.parametrize("seed", range(3))
def test_a_travelling_name_stays_with_one_card(seed):
    cards = {}
    for state in eventful_game(seed):
        scene = scene_of(state, 0, over=state.actor is None)
        journeys = journeys_of(scene)
        for index, lane in enumerate(lanes(scene, journeys)):
            assert [len(side[index]) for side in journeys.lanes] == [len(lane.near), len(lane.far)]
            for piece in lane.near + lane.far:
                if piece.face.name:
                    assert cards.setdefault(piece.journey.name, piece.face) == piece.face


def test_what_pythia_showed_stays_in_reach_of_her_player_alone():
    state = opened(HERA, ZEUS, f"{FIRST_TURNS}, pythia hand, {draws('s3 s4')}")
    seen = arrange(scene_of(after(state, "place s2 b2"), 0))["seen"]
    assert {group.where: [face.name for face, _ in group.cards] for group in seen} == {
        "In Zeus's hand": ["Zeus", "Hades"],
        "In hand or at b2": ["Centaur", "Hero", "Pegasus"],
    }
    assert arrange(scene_of(state, None))["seen"] == []


def test_a_stolen_card_keeps_its_back():
    state = opened(HERA, ZEUS, f"{FIRST_TURNS}, challenge a, sirens")
    assert arrange(scene_of(state, 1))["far"].backs.count("zeus") == 1
    lane = arrange(scene_of(after(state, "place stolen-s4 b2"), 1))["lanes"][1]
    assert [piece.face.deck for piece in lane.far] == ["hera", "zeus"]
