import random

import spieltisch
from spieltisch.playtest.figures import Figures, printed_game
from spieltisch.playtest.series import Result
from spieltisch.playtest.summary import Summary
from spieltisch.text.words import Words

GAME = spieltisch.load("detonator")
SUMMARY = Summary(GAME.title, Words("en"))


def figures(rng, mean=100, unended=0.1, seats=(1, 1, 1), skill=0.6, games=200):
    def result(odds):
        winners = tuple(rng.choices(range(3), odds)) if rng.random() >= unended else ()
        return Result(round(rng.expovariate(1 / mean)), bool(winners), winners)

    odds = [[skill if seat == deal % 3 else (1 - skill) / 2 for seat in range(3)] for deal in range(games)]
    return Figures.of(GAME, [result(seats) for _ in range(games)], [result(each) for each in odds])


def said(now, before=None):
    return " ".join(sentence.text for sentence in SUMMARY.sentences(now, before))


def test_equal_games_are_seldom_said_to_differ_or_to_be_unfair():
    rng = random.Random(1)
    told = [said(figures(rng, games=60), figures(rng, games=60)) for _ in range(500)]
    assert sum("instead of" in text for text in told) / len(told) < 0.05
    assert sum("an advantage" in text or "a handicap" in text for text in told) / len(told) < 0.05


def test_each_large_change_is_named_in_its_direction():
    rng = random.Random(2)
    before, now = figures(rng, 400, 0.4, skill=0.8), figures(rng, 50, 0, (4, 1, 1), skill=0.4)
    for words in ("are shorter", "More games end", "Seat 1: more of the wins", "Skill matters less"):
        assert words in said(now, before)
    for words in ("are longer", "Fewer games end", "Skill matters more"):
        assert words in said(before, now)
    assert "Seat 1: an advantage" in said(now) and "instead" not in said(now)


def test_one_game_proves_nothing_and_games_without_winners_give_no_shares():
    short = Figures.of(GAME, [Result(5, True, (0,))], [Result(5, True, (0,))])
    endless = Figures.of(GAME, [Result(2000, False, ())], [Result(2000, False, ())])
    assert said(short, endless).startswith("These games show no clear change.")
    length, unended, *shares = (row.texts[1] for row in SUMMARY.rows([short, endless]))
    assert (length, unended[:4], set(shares)) == ("2000 turns (too few games)", "100%", {"no figure"})


def test_one_game_in_a_thousand_is_not_rounded_away():
    nearly = Figures.of(GAME, [Result(5, True, (0,))] * 999 + [Result(9, False, ())])
    assert "99% of the games ended" in said(nearly)


def test_a_team_is_one_side_and_the_printed_game_keeps_only_the_players():
    game = spieltisch.load("twilight", players=3, fixed_teams=True)
    wins = Figures.of(game, [Result(9, True, (1, 2))] * 3 + [Result(9, True, (0,))]).wins
    assert {side: share.value for side, share in wins.items()} == {(0,): 0.25, (1, 2): 0.75}
    assert printed_game(game) == spieltisch.load("twilight", players=3)
