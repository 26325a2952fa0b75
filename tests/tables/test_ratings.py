import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.record import RESIGNED, Ending
from spieltisch.tables.keys import player_digest
from spieltisch.tables.ratings import NEWCOMER, Rating, level_to_try, rated_seats, ratings_after
from spieltisch.text.seats import BOT_LEVELS, BOT_MARKS, LEVELS
from tests.storage.databases import prepared


def lost_by(seat, *kinds, game="detonator", **options):
    """Everyone has moved, and then that seat has resigned."""
    state, rng = spieltisch.load(game, players=len(kinds), **options).new_state(), random.Random(1)
    for _ in range(2 * len(kinds)):
        state.play_chance(rng)
        state.play(state.legal_steps()[0])
    table = replace(prepared(state, kinds)[0], ended=Ending(RESIGNED, seat))
    for person in table.people:
        table = table.with_digest(player_digest(f"p{person}"), [person])
    return table


def test_every_level_has_a_mark_and_they_rise():
    assert set(BOT_MARKS) == set(BOT_LEVELS)
    marks = [BOT_MARKS[bot] for bot in (*LEVELS, "expert")]
    assert marks == sorted(marks)


def test_a_rating_settles_where_elo_puts_the_share_of_wins():
    won, lost = lost_by(1, "human", "easy"), lost_by(0, "human", "easy")
    rating, seen = NEWCOMER, []
    for n in range(400):
        rating = ratings_after(won if n % 4 else lost, {0: rating})[0]
        seen.append(rating.mu)
    # Three wins in four are a lead of 191.
    assert sum(seen[-100:]) / 100 == pytest.approx(BOT_MARKS["easy"] + 191, abs=25)


def test_a_stronger_partner_makes_a_win_worth_less():
    gains = [
        ratings_after(lost_by(1, "human", "search", partner, "search", game="twilight"), {0: NEWCOMER})[0].mu
        for partner in ("easy", "expert")
    ]
    assert gains[0] > gains[1] > NEWCOMER.mu


def test_a_soloist_among_equals_is_no_outsider():
    table = lost_by(0, "human", "human", "human", game="twilight", fixed_teams=True)
    [soloist] = min(table.game.sides, key=len)
    equals, other = dict.fromkeys(range(3), Rating(1500, 80)), (soloist + 1) % 3
    loss, gain = (
        ratings_after(replace(table, ended=Ending(RESIGNED, seat)), equals)[soloist].mu - 1500
        for seat in (soloist, other)
    )
    assert gain == pytest.approx(-loss) and gain > 0


def test_only_games_that_each_player_chose_alone_and_unaided_are_rated():
    table = lost_by(0, "human", "human")
    passed_on = table.with_digest(player_digest("second browser"), [0], via="device")
    assert rated_seats(table) == rated_seats(passed_on) == {0: "p0", 1: "p1"}
    unrated = [
        replace(table, practice=True),
        replace(table, last_turns={}),
        table.with_seat(1, replace(table.seats[1], hinted=True)),
        table.with_seat(1, replace(table.seats[1], holder=table.seats[0].holder)),
        table.with_note("failed", 1),
        replace(table, keys=frozenset(key for key in table.keys if key.player != "p1")),
        lost_by(0, "human", "mybots:Mine"),
    ]
    assert [rated_seats(each) for each in unrated] == [{}] * len(unrated)


def test_the_level_to_try_is_the_nearest_that_is_offered():
    offered = ["random", "easy", "search", "mybots:Mine"]
    assert [level_to_try(mu, offered) for mu in (0, NEWCOMER.mu, 1250, 3000)] == [*offered[:3], "search"]
