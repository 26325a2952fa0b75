from dataclasses import replace

import pytest

import spieltisch
from spieltisch import Record
from spieltisch.analysis.commentary import Commentary
from spieltisch.analysis.cursor import Cursor
from spieltisch.analysis.reviews import Review
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.turning_point import lost_to_the_cards, turning_point
from spieltisch.analysis.verdicts import Verdict
from spieltisch.bots.ratings import Rating
from spieltisch.core.record import Ending, Takeover
from spieltisch.text.words import Words
from tests.playing import random_state

RECORD = Record.of(random_state(spieltisch.load("twilight", max_deals=1), 1, 10_000))
GAME = Timeline(RECORD)
WINNER = GAME.outcome.winners[0]
LOSER = 1 - WINNER


def review(seat, chances, losses=(), timeline=GAME):
    """The last chance holds for all later decisions."""
    verdicts = []
    for n, at in enumerate(timeline.decisions(seat)):
        chance, played = chances[min(n, len(chances) - 1)], RECORD.steps[at]
        best = Rating("best", chance + (losses[n] if n < len(losses) else 0), 0)
        verdicts.append(Verdict(at, played, (best, Rating(played, chance, 0))))
    return Review(seat, tuple(verdicts))


def said(found):
    return Commentary(Cursor(GAME, found.seat), found, Words("en"), "ABCD").findings()


def test_a_loss_turns_at_its_costliest_mistake_though_luck_swung_more():
    found = review(LOSER, [0.7, 0.2, 0.1], [0, 0, 0.15])
    assert turning_point(GAME, found).at == found.verdicts[2].at
    assert "took the chance from 25% to 10%" in said(found)[0]


def test_a_loss_without_a_mistake_is_the_cards_and_turns_at_the_largest_fall():
    found = review(LOSER, [0.1, 0.7, 0.2, 0.1], [0.05])
    assert turning_point(GAME, found).at == found.verdicts[1].at
    luck, turning, _ = said(found)
    assert ("lost to the cards" in luck, "from 70% to 20%" in turning) == (True, True)


def test_a_win_turns_at_the_largest_rise():
    found = review(WINNER, [0.6, 0.2, 0.9], [0, 0.4])
    assert turning_point(GAME, found).at == found.verdicts[1].at
    assert not turning_point(GAME, found).mistake
    assert not lost_to_the_cards(GAME, review(WINNER, [0.5]))


@pytest.mark.parametrize(("seat", "chances"), [(LOSER, [0.004]), (WINNER, [0.9, 0.95, 0.99])])
def test_a_game_that_was_decided_all_along_has_no_turning_point(seat, chances):
    found = review(seat, chances)
    assert turning_point(GAME, found) is None
    assert not any("turned" in line for line in said(found))


def test_small_losses_that_add_up_are_not_the_cards():
    assert not lost_to_the_cards(GAME, review(LOSER, [0.4], [0.08] * 3))


@pytest.mark.parametrize(
    "change",
    [
        {"steps": RECORD.steps[:-6]},
        {"steps": RECORD.steps[:-6], "ended": Ending("resigned", LOSER)},
        {"stand_ins": (Takeover(LOSER, "search", "away", 30),)},
    ],
)
def test_a_game_that_one_did_not_play_out_is_not_lost_to_the_cards(change):
    timeline = Timeline(replace(RECORD, **change))
    assert not lost_to_the_cards(timeline, review(LOSER, [0.4], timeline=timeline))
