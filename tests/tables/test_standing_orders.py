"""Answers left ahead of time."""

import random
import re
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.record import Ending
from spieltisch.live.bot_turns import AutomaticStep
from spieltisch.live.room import _unless_stale, system_context
from spieltisch.tables import orders, playing
from spieltisch.tables.dialog import ORDERS, Dialog, offer
from spieltisch.tables.errors import Code
from spieltisch.tables.rematch import rematch
from spieltisch.tables.timing import checked_timing
from spieltisch.text import commands
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.tables.tables import NO_VETO, VETO, asked_about_a_move, detonator, refusal

PEOPLE = ["human"] * 2


def ordered(hand, **answers):
    return orders.set_orders(asked_about_a_move(PEOPLE, hand), 1, answers)


def crowd(players=3):
    return prepared(
        random_state(spieltisch.load("kafkas-halle", players=players), 1, 20), ["human"] * players
    )[0]


@pytest.mark.parametrize(
    ("answers", "with_veto", "without"),
    [
        ({"rest": "allow"}, "allow", "allow"),
        ({"move": "veto"}, "veto", "allow"),
        ({"move": "ask", "rest": "allow"}, None, None),
        ({"turn": "allow"}, None, None),
        ({}, None, None),
    ],
)
def test_the_first_order_that_fits_decides_and_the_wait_is_the_same_whatever_the_hand(
    answers, with_veto, without
):
    armed, unarmed = ordered(VETO, **answers), ordered(NO_VETO, **answers)
    assert (armed.unasked_step, unarmed.unasked_step) == (with_veto, without)
    assert (armed.deciding, armed.step_seconds(1)) == (unarmed.deciding, unarmed.step_seconds(1))


@pytest.mark.parametrize("players", [2, 3])
def test_in_whole_games_the_table_waits_alike_with_and_without_a_veto(players):
    rng, table, seen = random.Random(players), crowd(players), set()
    context = replace(system_context(), rng=rng)
    table = playing.advance(table, None, context)
    for _ in range(200):
        if table.actors_view.is_response:
            answers = {case.key: rng.choice(case.answers) for case in rng.sample(table.cases(table.actor), 7)}
            table = orders.set_orders(table, table.actor, answers)
            twins = []
            for steps in (["allow"], ["allow", "veto"]):
                twin = replace(table)
                vars(twin)["actors_view"] = HeldView(steps)
                twins.append((twin.deciding, twin.step_seconds(1)))
            assert twins == [(table.deciding, table.step_seconds(1))] * 2
            seen.add(table.unasked_step)
        table = playing.advance(
            table, table.unasked_step or rng.choice(table.actors_view.legal_steps()), context
        )
    assert seen == {None, "allow", "veto"}


class HeldView:
    """The actor's view, had they held or lacked the veto. It shows no position at all."""

    is_response = True

    def __init__(self, steps):
        self.legal_steps = lambda: steps


def test_whoever_leaves_any_order_vetoes_a_winning_permit_unless_they_say_otherwise():
    assert ordered(VETO, rest="allow").seats[1].order.answers == {"win": "veto", "rest": "allow"}
    assert ordered(VETO, win="ask").seats[1].order.answers == {"win": "ask", "rest": "ask"}


def test_allowing_until_my_turn_outranks_the_orders_for_one_round():
    table, context = ordered(VETO, move="veto"), system_context()
    assert refusal(orders.pass_until_turn, table, 1, table.version - 1) is Code.stale_version
    table = orders.pass_until_turn(table, 1, table.version)
    assert table.unasked_step == "allow"
    assert orders.set_orders(table, 1, {"move": "veto"}).unasked_step == "veto"
    for step in ("allow", "redraw", "end"):
        assert table.passes_until_turn(1)
        table = playing.advance(table, step, context)
    assert (table.deciding, table.passes_until_turn(1), table.seats[1].order.answers["move"]) == (
        1,
        False,
        "veto",
    )


def test_an_order_changed_during_the_pause_is_the_one_carried_out():
    table = ordered(VETO, move="veto")
    assert "veto" in _unless_stale(table, table.version, AutomaticStep("allow")).state.steps


def test_a_veto_on_order_is_not_ones_last_move():
    table = ordered(VETO, move="veto")
    table = playing.take_automatic_step(table, "veto", system_context())
    assert (table.last_move(1), table.last_turns[1]) == (0, table.decided)
    for step in ("allow", "redraw", "end"):
        table = playing.advance(table, step, system_context())
    table = playing.take_step(table, [1], table.version, "redraw", system_context())
    assert table.last_move(1) == table.decided


def test_wrong_orders_and_those_at_the_wrong_table_are_refused():
    table = asked_about_a_move(PEOPLE, VETO)
    for answers in ({"jump": "allow"}, {"move": "maybe"}, {"rest": "veto"}, {"nearer-1": "veto"}):
        assert refusal(orders.set_orders, table, 1, answers) is Code.bad_request
    for other in (
        detonator(*PEOPLE),
        asked_about_a_move(["easy", "human"], VETO),
        replace(table, local=True),
    ):
        assert refusal(orders.set_orders, other, 1, {}) is Code.not_allowed
    assert refusal(orders.set_orders, playing.resign(table, 0), 1, {}) is Code.not_playing


def test_an_order_about_a_player_follows_both_into_the_rematch():
    table = orders.set_orders(crowd(), 0, {"nearer-2": "veto"})
    again = rematch(replace(table, ended=Ending("resigned", 0)), system_context())
    mine, theirs = (again.first_seats.index(seat) for seat in (0, 2))
    assert again.seats[mine].order.answers == {"win": "veto", f"nearer-{theirs}": "veto", "rest": "ask"}
    assert theirs != 2


def test_a_slow_game_offers_orders_once_and_has_no_quick_vetoes():
    table = replace(asked_about_a_move(PEOPLE, NO_VETO), timing=checked_timing("unhurried"))
    assert (offer(table, 1), offer(orders.set_orders(table, 1, {}), 1)) == (ORDERS, None)
    assert refusal(orders.set_quick_responses, table, 1, True) is Code.not_allowed
    assert table.with_order(1, table.seats[1].order._replace(quick_responses=True)).deadline is None


def typed(text, language="en"):
    table = crowd()
    return Dialog().meaning(text, table, 0, presenter_for(table.game, Words(language), ["Ann", "Ben", "Cy"]))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Orders veto nearer 3 turn, ask nearer; allow rest"),
        ("de", "anweisungen verbieten naher 3 drehen fragen näher erlauben rest"),
        ("fr", "consignes veto avance 3 rotation demander avance autoriser reste"),
        ("fr", "orders veto nearer 3 turn ask nearer allow rest"),
    ],
)
def test_orders_are_typed_in_one_line(language, text):
    assert typed(text, language) == commands.SetOrders(
        {"nearer-2": "veto", "turn": "veto", "nearer": "ask", "rest": "allow"}
    )


@pytest.mark.parametrize(
    "rest", ["veto", "move", "allow veto move", "veto move allow", "veto jump", "veto rest", "veto nearer 1"]
)
def test_a_line_that_is_not_whole_changes_nothing(rest):
    assert isinstance(typed(f"orders {rest}"), commands.Refusal)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_word_alone_explains_itself_with_an_example_that_works(language):
    *_, example, _ = lines = typed("orders", language).lines
    assert any("Cy" in line for line in lines)
    short, long = (typed(line, language) for line in re.findall('["„«]([^"“»]+)["“»]', example))
    assert short == long == commands.SetOrders({"win": "veto", "close": "veto", "rest": "allow"})
