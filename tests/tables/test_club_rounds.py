"""Drawing a club's rounds."""

import random
from collections import Counter
from itertools import combinations

import pytest

from spieltisch.tables.clubs.rounds import BOT, History, draw

TWO, THREE, FOUR = ([[seat] for seat in range(seats)] for seats in (2, 3, 4))
TEAMS, SOLOIST = [[0, 2], [1, 3]], [[0], [1, 2]]


def played(count, sides, rounds, seed=1):
    members, history, rng, tables = [f"m{n}" for n in range(count)], History(), random.Random(seed), []
    for _ in range(rounds):
        drawn = draw(members, sides, history, rng)
        assert sorted(member for seating in drawn for member in seating if member) == sorted(members)
        for seating in drawn:
            history.add(seating, sides)
        tables += drawn
    return list(combinations(members, 2)), history, tables


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 10, 13])
def test_at_two_seats_everyone_meets_everyone_once_and_then_once_more(count):
    rounds = count - 1 + count % 2
    for times in (1, 2):
        pairs, history, tables = played(count, TWO, times * rounds, seed=count)
        assert {history.met[pair] for pair in pairs} == {times}
        against_bots = Counter(max(seating) for seating in tables if BOT in seating)
        assert list(against_bots.values()) == [times] * count * (count % 2)


@pytest.mark.parametrize("count", [3, 4, 7, 8, 12])
def test_in_teams_everyone_is_everyones_partner_once(count):
    pairs, history, _ = played(count, TEAMS, count - 1 + count % 2)
    assert {history.partnered[pair] for pair in pairs} == {1}


@pytest.mark.parametrize(
    ("sides", "count", "rounds"),
    [(THREE, 9, 4), (THREE, 5, 3), (THREE, 8, 4), (FOUR, 8, 3), (FOUR, 7, 3), (TEAMS, 6, 5), (SOLOIST, 6, 4)],
)
def test_at_larger_tables_everyone_has_met_after_few_rounds(sides, count, rounds):
    pairs, history, _ = played(count, sides, rounds)
    assert all(history.met[pair] for pair in pairs)


@pytest.mark.parametrize(("sides", "count"), [(THREE, 4), (FOUR, 5), (FOUR, 9), (TEAMS, 5), (TEAMS, 6)])
def test_bots_are_spread_so_that_nobody_is_alone_with_them(sides, count):
    _, _, tables = played(count, sides, 4)
    assert all(len(list(filter(None, seating))) > 1 for seating in tables)


@pytest.mark.parametrize("sides", [TWO, THREE, SOLOIST])
def test_the_first_seat_goes_round(sides):
    seats = sum(map(len, sides))
    _, _, tables = played(seats, sides, seats)
    assert len({seating[0] for seating in tables}) == seats


def test_a_latecomer_meets_those_who_have_met_each_other():
    _, history, _ = played(3, TWO, 3)
    members, rng = ["m0", "m1", "m2", "new"], random.Random(1)
    for _ in range(3):
        for seating in draw(members, TWO, history, rng):
            history.add(seating, TWO)
    assert [history.met["new", other] for other in members[:3]] == [1, 1, 1]
