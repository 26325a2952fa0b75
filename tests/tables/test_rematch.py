import pytest

import spieltisch
from spieltisch.live.room import system_context
from spieltisch.tables import playing
from spieltisch.tables.links import seat_in_rematch
from spieltisch.tables.rematch import other_bots, rematch
from spieltisch.text.words import Words
from tests.storage.databases import prepared
from tests.web.positions import begun

WORDS = Words("en")


def twilight(kinds, names=(), **options):
    return prepared(begun(spieltisch.load("twilight", players=len(kinds), **options)), kinds, names)


def again(table, stronger=0):
    return rematch(playing.resign(table, table.people[0]), system_context(), stronger)


def teams(table):
    return {frozenset(table.names(WORDS)[seat] for seat in side) for side in table.game.sides}


def test_a_rematch_moves_everyone_on_a_seat_with_their_keys():
    table, secrets = twilight(["human", "easy", "human", "search"])
    table = again(table)
    assert [seat.kind for seat in table.seats] == ["easy", "human", "search", "human"]
    assert [table.seats_of(secrets[seat]) for seat in (0, 2)] == [[3], [1]]


@pytest.mark.parametrize("names", [(), ("Anna", "Anna")])
@pytest.mark.parametrize("bots", [["easy"], ["easy", "search"]])
def test_names_and_partners_stay_through_a_series(bots, names):
    table, secrets = twilight(["human", "human", *bots], names, fixed_teams=len(bots) == 1)
    first = table
    for _ in range(4):
        before, table = table, again(table)
        assert teams(table) == teams(first)
        assert table.names(WORDS) != before.names(WORDS)
        for seat, secret in secrets.items():
            [was], [now] = before.seats_of(secret), table.seats_of(secret)
            assert table.names(WORDS)[now] == first.names(WORDS)[seat]
            assert (seat_in_rematch(before, was, table), seat_in_rematch(table, now, before, -1)) == (
                now,
                was,
            )


def test_links_follow_the_seats_of_a_rematch_that_version_0_1_made():
    first, released = (twilight(["human"] * 3, fixed_teams=True)[0] for _ in range(2))
    third = again(released)
    assert [seat_in_rematch(first, seat, released) for seat in range(3)] == [2, 0, 1]
    assert [seat_in_rematch(first, seat, third, 2) for seat in range(3)] == [1, 0, 2]
    assert [seat_in_rematch(third, seat, first, -2) for seat in (1, 0, 2)] == [0, 1, 2]


def test_only_opponents_get_stronger_or_weaker_as_far_as_there_are_bots():
    table, _ = twilight(["human", "level-1", "level-3", "expert"])
    assert other_bots(table, 1) == {1: "level-2"}
    assert other_bots(table, -1) == {3: "level-6"}
    assert other_bots(table, 99) == other_bots(twilight(["human"] * 4)[0], 1) == {}
    stronger = again(table, 1)
    assert [seat.kind for seat in stronger.seats] == ["level-2", "level-3", "expert", "human"]
    assert teams(stronger) == teams(table)


def test_the_bots_of_earlier_releases_lead_on_to_the_levels():
    table, _ = twilight(["human", "easy", "random", "search"])
    assert other_bots(table, 1) == {1: "level-2", 3: "level-5"}
    assert other_bots(table, -1) == {1: "level-1", 3: "level-4"}
