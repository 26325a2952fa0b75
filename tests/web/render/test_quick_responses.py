"""Twin games, which differ in whether the player with quick vetoes holds a veto."""

from dataclasses import replace

import pytest

from spieltisch.live.room import system_context
from spieltisch.tables import orders
from spieltisch.web.render.frames import PageFrames
from spieltisch.web.render.terminal import TerminalFrames
from spieltisch.web.schemas import Hello
from tests.tables.tables import NO_VETO, SECRETS, VETO, quickly_asked
from tests.web.reading import visitor


def told(frames, secret, seat, hand):
    """When the window opens, when its clock is stopped, and had it run out."""
    table = replace(quickly_asked(hand), id="twin", waiting_since=1.0)
    held = orders.stop_clock(table, [1], table.version)
    allowed = orders.close_window(table, replace(system_context(), now=9.0))
    reader = frames(visitor(secret), Hello(seat=seat))
    sent = [reader.frame(moment, frozenset()) for moment in (table, held, allowed)]
    return [frame and frame | {"now": None} for frame in sent]


@pytest.mark.parametrize("frames", [PageFrames, TerminalFrames])
def test_others_are_told_the_same_whatever_the_hand_and_nothing_of_a_wait(frames):
    for secret, seat in ((SECRETS[0], 0), ("spectator", None)):
        opened, held, allowed = told(frames, secret, seat, VETO)
        assert [opened, None, allowed] == told(frames, secret, seat, NO_VETO)
        assert (held, allowed["version"]) == (None, opened["version"] + 1)
    assert told(frames, SECRETS[1], 1, VETO)[1] is not None
