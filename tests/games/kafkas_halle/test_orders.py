"""Which cases of the standing orders a permit falls under."""

import pytest

import spieltisch
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import NAMES
from spieltisch.games.kafkas_halle.rules.hall import shifted, square_of
from spieltisch.games.kafkas_halle.rules.position import ANSWERING
from spieltisch.games.kafkas_halle.text.orders import cases, next_turn
from spieltisch.games.kafkas_halle.text.perspective import Perspective


def opening(players=2):
    game = spieltisch.load("kafkas-halle", players=players)
    return game.title.start(game.options)


def way(position, seat):
    """Each step's permit, and the square that it leads to."""
    return [
        (NAMES[leg.direction], square) for leg in Perspective(position, seat).way() for square in leg.squares
    ]


def placed(position, seat, steps_left):
    square = way(position, seat)[-1 - steps_left][1]
    position.pieces = shifted(position.pieces, seat, square - square_of(position.pieces, seat))
    return position


def fitting(position, card, seat=1, vetoes=0, target=NOBODY):
    """Seat 0 has played the card."""
    position.phase, position.card, position.vetoes, position.target = (
        ANSWERING,
        NAMES.index(card),
        vetoes,
        target,
    )
    return " ".join(case.key for case in cases(position.seats, seat) if case.applies(position))


@pytest.mark.parametrize(
    ("steps_left", "expected"),
    [(1, "win close nearer move rest"), (4, "close nearer move rest"), (5, "nearer move rest")],
)
def test_a_step_along_the_way(steps_left, expected):
    position = placed(opening(), 0, steps_left)
    assert fitting(position, way(position, 0)[0][0]) == expected


def test_a_step_back_along_the_way_is_only_a_move():
    last, position = way(opening(), 0)[-2][0], placed(opening(), 0, 1)
    opposite = {"left": "right", "right": "left", "back": "forward", "forward": "back"}
    assert fitting(position, opposite[last]) == "move rest"


@pytest.mark.parametrize(
    ("card", "kind"), [("run-up", "move"), ("half-turn", "turn"), ("extra", "manipulation")]
)
def test_a_permit_that_shifts_nothing_falls_under_its_kind(card, kind):
    assert fitting(opening(), card) == f"{kind} rest"


def test_a_pull_away_from_the_exit_is_a_setback_and_one_onto_it_is_never_vetoed():
    found = set()
    for quarters in range(4):
        position = placed(opening(), 1, 1)
        position.quarters = quarters
        found.add(fitting(position, "pull", target=1))
    assert "rest" in found
    assert any(keys.endswith("setback push rest") for keys in found)


def test_in_a_chain_of_vetoes_an_order_only_ever_serves_its_owner():
    position = placed(opening(3), 0, 1)
    card = way(position, 0)[0][0]
    assert fitting(position, card, seat=2, vetoes=2) == "win close nearer-0 nearer move rest"
    assert fitting(position, card, seat=2, vetoes=1) == "rest"
    assert fitting(position, card, seat=0, vetoes=1) == "mine rest"
    assert fitting(position, card, seat=0, vetoes=2) == "rest"


def test_the_next_turn_of_the_player_is_a_whole_round_away():
    position = opening(3)
    position.turns, position.player = 7, 1
    assert [next_turn(position, seat) for seat in range(3)] == [9, 10, 8]
