import random
from dataclasses import replace

import pytest

from spieltisch.tables import playing
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code
from spieltisch.tables.rematch import rematch
from spieltisch.tables.timing import DAY, HOUR, checked_timing, duration_text
from spieltisch.text.words import Words
from tests.tables.tables import detonator, refusal


def at(seconds):
    return Context(seconds, random.Random(1), patience=90)


def timed(*timing):
    return replace(detonator("human", "human"), timing=checked_timing(*timing), waiting_since=0)


@pytest.mark.parametrize(
    ("timing", "due"), [(["live"], 90), (["unhurried"], 3 * DAY), (["unhurried", 14], 14 * DAY)]
)
def test_a_bot_may_sit_in_once_the_time_is_up(timing, due):
    table = timed(*timing)
    others = [1 - table.actor]
    assert refusal(playing.let_bot_sit_in, table, others, at(due - 1)) is Code.too_early
    assert playing.let_bot_sit_in(table, others, at(due)).seats[table.actor].away
    assert rematch(playing.resign(table, 0), at(0)).timing == table.timing


def test_without_stand_ins_it_never_may():
    table = timed("no-stand-ins")
    assert table.stand_in_at(90) is None
    assert refusal(playing.let_bot_sit_in, table, [1 - table.actor], at(1e12)) is Code.not_allowed


@pytest.mark.parametrize(
    "timing", [["slow"], ["live", 3], ["no-stand-ins", 3], ["unhurried", 0], ["unhurried", 15]]
)
def test_a_wrong_timing_is_refused(timing):
    assert refusal(checked_timing, *timing) is Code.bad_request


def test_the_time_left_is_told_in_a_fitting_unit():
    told = [duration_text(seconds, Words("en")) for seconds in (3 * DAY - 5, 2.9 * DAY, DAY, HOUR, 5, -5)]
    assert told == ["3 days", "2 days", "24 hours", "60 minutes", "1 minute", "0 minutes"]
