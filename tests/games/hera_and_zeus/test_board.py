"""The browser's board, as `arrange` hands it to the template."""

import re

import pytest

from spieltisch.authoring.board import Scene
from spieltisch.core.position import CHANCE
from spieltisch.games.hera_and_zeus.board import arrange
from spieltisch.games.hera_and_zeus.board.faces import FIGURES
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
    return Scene(
        presenter=presenter_for(state.game, Words("en"), NAMES),
        view=state.open_view() if over else view,
        seat=seat,
        legal=() if over else tuple(view.legal_steps()),
        actor=None if over else state.actor,
        latest=tuple(e for events in view.history.since(state.step_count - last_steps) for e in events),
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
    board = arrange(scene_of(opened(HERA, ZEUS, f"{FIRST_TURNS}, challenge a"), 1))
    assert [(shown.face.name, shown.falls) for shown in board["last_turn"].cards] == [
        ("Cyclops", True),
        ("Hydra", False),
    ]
    lane = board["lanes"][0]
    assert [(piece.face.name, piece.lies, piece.source) for piece in lane.near] == [
        ("Apollo", "veiled", "hz-socket-1-a2")
    ]
    assert [(piece.face.name, piece.lies, piece.change) for piece in lane.far] == [("Hydra", "up", "turned")]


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
