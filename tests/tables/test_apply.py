import contextlib
import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.live.room import system_context
from spieltisch.tables import seating
from spieltisch.tables.apply import Sender, apply
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.text import commands
from tests.live.registries import contents
from tests.tables.tables import VETO, asked_about_a_move, refusal

# Seat 1 is to respond. Each command comes with the seat that sends it.
CHANGES = [
    (commands.Move("allow"), 1),
    (commands.PassTurn(), 1),
    (commands.QuickResponses(True), 1),
    (commands.PlayForced(True), 1),
    (commands.SetOrders({"rest": "allow"}), 1),
    (commands.PassUntilTurn(), 1),
    (commands.Resign(), 1),
    (commands.SetPace("slow"), 1),
    (commands.StandIn(), 0),
    (commands.Chat("hello"), 1),
]


def table():
    return asked_about_a_move(["human"] * 2, VETO).with_keys("0", [0]).with_keys("1", [1])


@pytest.mark.parametrize(("command", "seat"), CHANGES, ids=repr)
def test_a_command_sent_twice_does_no_more_than_once(command, seat):
    before = table()
    sender = Sender(str(seat), seat, before.version, first_sent=0)
    once = twice = apply(before, command, sender, system_context())
    with contextlib.suppress(TableError):
        twice = apply(once, command, sender, system_context())
    assert contents(before) != contents(once) == contents(twice)


@pytest.mark.parametrize(
    "kind", [kind for kind in commands.TableCommand.__subclasses__() if kind is not commands.Chat], ids=repr
)
def test_only_chat_needs_no_seat(kind):
    examples = [command for command, _ in CHANGES]
    command = next((example for example in examples if type(example) is kind), None) or kind()
    sender = Sender("stranger", 1, table().version)
    assert refusal(apply, table(), command, sender, system_context()) is Code.not_allowed


def test_time_and_chance_come_only_from_the_context():
    def played(seed):
        context = Context(5.0, random.Random(seed))
        new = seating.create_table(
            spieltisch.load("detonator"), ["human", "open", "open"], [], "fast", context
        )
        return apply(
            new.with_keys("0", [0]), commands.StartWithBots(), Sender("0"), replace(context, now=7.0)
        )

    assert contents(played(1)) == contents(played(1))
    assert played(1).waiting_since == 7.0
    assert played(1).id != played(2).id
    assert played(1).state.steps != played(2).state.steps
