"""What a club makes of its games."""

import random
from dataclasses import replace

import spieltisch
from spieltisch.live.room import system_context
from spieltisch.tables import playing
from spieltisch.tables.clubs.games import club_game, standings, tally
from spieltisch.tables.clubs.members import ACTIVE, Club, Member
from spieltisch.tables.clubs.seats import Setup, club_table
from spieltisch.tables.timing import LIVE_TIMING

MEMBERS = [Member(name, name, name, ACTIVE, False) for name in "abc"]
CLUB = Club("1", "Thursday", "", [], 0, {}, MEMBERS)
CONTEXT = replace(system_context(), rng=random.Random(1))


def table_of(sitters):
    setup = Setup(spieltisch.load("detonator", players=3), LIVE_TIMING, hints=False)
    return club_table(CLUB, setup, sitters, CONTEXT)


def points(*games):
    return {place.member: (place.rank, place.points) for place in standings(CLUB, tally(games))}


def test_a_game_played_to_its_end_gives_its_winner_a_point_unless_they_had_resigned():
    table = playing.resign(table_of(MEMBERS), 2)
    assert not tally([club_game(table, 0)])
    while not table.outcome:
        table = playing.advance(table, CONTEXT.rng.choice(table.actors_view.legal_steps()), CONTEXT)
    game = club_game(table, 0)
    assert (game.status, game.winners, game.members) == ("over", table.outcome.winners, list("abc"))
    assert points(game._replace(winners=[1])) == {"b": (1, 1), "a": (2, 0), "c": (2, 0)}
    assert points(game._replace(winners=[2])) == dict.fromkeys("abc", (1, 0))
    for shared in ([0, 1], []):
        assert points(game._replace(winners=shared)) == {"a": (1, 0.5), "b": (1, 0.5), "c": (3, 0)}


def test_a_drawn_game_that_everyone_has_left_is_over_and_lost():
    table = playing.resign(table_of([MEMBERS[0], "easy", "easy"]), 0)
    assert not table.outcome and points(club_game(table, 0, round_number=1)) == {"a": (1, 0)}
