import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.storage import rows
from spieltisch.tables import orders, playing, seating
from spieltisch.tables.apply import Sender, apply
from spieltisch.tables.context import Context
from spieltisch.tables.dialog import PLAY_FORCED, QUICK, offer
from spieltisch.tables.errors import Code
from spieltisch.tables.rematch import rematch
from spieltisch.tables.seat import Seat, StandingOrder
from spieltisch.tables.table import WINDOW_SECONDS
from spieltisch.text import commands
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.tables.tables import NO_VETO, VETO, asked_about_a_move, quickly_asked, refusal

LATE = WINDOW_SECONDS + orders.GRACE_SECONDS
FORCED = StandingOrder(forced_steps=True)


def at(seconds):
    return Context(seconds, random.Random(1))


def sent(table, command, seat, version=None):
    sender = Sender(str(seat), seat, table.version if version is None else version)
    return apply(table.with_keys(str(seat), [seat]), command, sender, at(0))


@pytest.mark.parametrize("hand", [NO_VETO, VETO])
def test_a_quick_response_has_the_same_window_whatever_the_hand(hand):
    table = replace(quickly_asked(hand), waiting_since=0)
    assert (table.deciding, table.deadline) == (1, WINDOW_SECONDS)
    assert orders.close_window(table, at(WINDOW_SECONDS)) is table
    assert orders.close_window(table, at(LATE)).state.steps == [*table.state.steps, "allow"]


@pytest.mark.parametrize("hand", [NO_VETO, VETO])
def test_wait_stops_the_clock_for_that_card_alone(hand):
    table = quickly_asked(hand)
    assert refusal(sent, table, commands.StopClock(), 0) is Code.not_your_turn
    held = sent(table, commands.StopClock(), 1)
    assert sent(held, commands.StopClock(), 1) == held
    assert orders.close_window(held, at(1e12)) is held
    again = playing.advance(playing.advance(held, "allow", at(0)), "play left", at(9))
    assert again.deadline == 9 + WINDOW_SECONDS
    assert refusal(sent, again, commands.StopClock(), 1, table.version) is Code.stale_version


@pytest.mark.parametrize("on", [True, False])
def test_quick_vetoes_are_offered_until_answered_and_the_answer_goes_on_to_the_rematch(on):
    table = asked_about_a_move(["human"] * 2, NO_VETO)
    assert (table.deadline, offer(table, 0), offer(table, 1)) == (None, None, QUICK)
    table = sent(table, commands.QuickResponses(on), 1)
    assert (table.deadline, offer(table, 1)) == (None, None)
    assert rematch(playing.resign(table, 0), at(0)).seats[0].order == StandingOrder(on)


def test_there_is_no_clock_alone_or_at_one_terminal():
    local = replace(asked_about_a_move(["human"] * 2, VETO), local=True)
    for table in (local, asked_about_a_move(["easy", "human"], VETO)):
        assert refusal(sent, table, commands.QuickResponses(True), 1) is Code.not_allowed


def test_a_seat_stored_with_ask_less_is_always_asked_and_offered_quick_vetoes():
    seat = rows.seat_from_json(kind="human", ask_less=True, passing_turn=7)
    assert seat == Seat("human", hinted=None, order=StandingOrder(for_turn=7))
    table = asked_about_a_move(["human"] * 2, NO_VETO).with_seat(1, seat)
    assert (table.deciding, table.deadline, offer(table, 1)) == (1, None, QUICK)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("twilight", {"max_deals": 1}),
        ("twilight", {"max_deals": 1, "players": 3}),
        ("detonator", {"players": 2}),
        ("detonator", {"players": 3}),
        ("hera-and-zeus", {}),
        ("kafkas-halle", {"max_turns": 6, "despair": True}),
    ],
)
def test_twin_games_agree_on_whether_a_step_is_played_unasked(name, options):
    """A twin is any deal that a spectator cannot tell from the true one."""
    game, found = spieltisch.load(name, **options), 0
    seats = [Seat("human", order=FORCED)] * game.players
    for seed in range(40):
        context = Context(0, random.Random(seed))
        table = playing.advance(seating.table_after(game, (), seats), None, context)
        while table.actor is not None and table.version < 200 and found < 2:
            if table.unasked_step:
                found += 1
                assert table.state.legal_steps() == [table.unasked_step]
                for twin in map(table.state.view(None).sample, range(6)):
                    assert replace(table, state=twin).unasked_step
            table = playing.advance(table, context.rng.choice(table.state.legal_steps()), context)
    assert found


def test_a_step_that_only_the_hand_forces_is_asked_unless_nobody_can_watch():
    game = spieltisch.load("detonator", players=2)
    states = (random_state(game, seed, 30) for seed in range(99))
    state = next(state for state in states if state.legal_steps() == ["yield"])
    kinds = ["human" if seat == state.actor else "easy" for seat in range(2)]
    table = prepared(state, kinds)[0]
    assert (offer(table, state.actor), offer(replace(table, local=True), state.actor)) == (None, PLAY_FORCED)
    table = sent(table, commands.PlayForced(True), state.actor)
    assert (table.unasked_step, replace(table, local=True).unasked_step) == (None, "yield")


def bots_to_play(people):
    state = random_state(spieltisch.load("twilight"), 1, 32)
    seats = [(state.actor + 1 + n) % 4 for n in range(people)]
    return prepared(state, ["human" if n in seats else "easy" for n in range(4)], pace="slow")[0], seats


def test_a_hurry_lasts_until_a_person_chooses_and_is_not_renewed_by_sending_it_again():
    first, [seat] = bots_to_play(1)
    table, paces = sent(first, commands.Hurry(), seat), set()
    while table.deciding is None:
        paces.add(table.current_pace)
        table = playing.advance(table, table.state.legal_steps()[0], at(0))
    assert paces == {"instant"}
    while table.deciding is not None:
        table = playing.advance(sent(table, commands.Hurry(), seat), table.state.legal_steps()[0], at(0))
    assert sent(table, commands.Hurry(), seat, first.version).current_pace == "slow"
    assert sent(table, commands.Hurry(), seat).current_pace == "instant"


def test_with_other_people_a_hurry_takes_them_all():
    table, [one, other] = bots_to_play(2)
    table = sent(table, commands.Hurry(), one)
    assert table.current_pace == "slow"
    assert sent(table, commands.Hurry(), other).current_pace == "instant"
