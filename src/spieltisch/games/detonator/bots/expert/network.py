# mypyc: compiled
"""A network with 24 rectified units, an output for each seat, and one for the appeal of a step.

Its numbers lie in tuples, since lists of floats are too slow for a search that is all valuing.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.detonator.bots.expert.vectors import (
    Eight,
    Four,
    dot_eight,
    gated_eight,
    plus,
    plus_eight,
    times,
    times_eight,
    zeros,
)

OUTPUTS: Final = 5
APPEAL: Final = 4
ROW_BYTES: Final = 29
# A byte stands for its signed square, divided by this. So the small weights, which are most, stay fine.
SCALE: Final = 4096.0
# The weights that go straight to an output learn more slowly, as all of them pull the same way.
DIRECT_RATE: Final = 0.25


@final
class Row:
    """A number for each unit, in three groups, and one that goes straight to each output."""

    def __init__(self, a: Eight, b: Eight, c: Eight, direct: Four, appeal: float) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.direct = direct
        self.appeal = appeal

    def add(self, other: "Row") -> None:
        self.a = plus_eight(self.a, other.a)
        self.b = plus_eight(self.b, other.b)
        self.c = plus_eight(self.c, other.c)
        self.direct = plus(self.direct, other.direct)
        self.appeal += other.appeal

    def add_units(self, other: "Row", factor: float) -> None:
        self.a = plus_eight(self.a, times_eight(other.a, factor))
        self.b = plus_eight(self.b, times_eight(other.b, factor))
        self.c = plus_eight(self.c, times_eight(other.c, factor))

    def dot(self, other: "Row") -> float:
        return dot_eight(self.a, other.a) + dot_eight(self.b, other.b) + dot_eight(self.c, other.c)

    def gate(self, other: "Row") -> None:
        """Keep only the units that are above zero in the other row."""
        self.a = gated_eight(self.a, other.a)
        self.b = gated_eight(self.b, other.b)
        self.c = gated_eight(self.c, other.c)

    def packed(self) -> bytes:
        a, b, c = self.a, self.b, self.c
        weights = [*a[0], *a[1], *b[0], *b[1], *c[0], *c[1], *self.direct, self.appeal]
        return bytes([_byte(weight) for weight in weights])


def _byte(weight: float) -> int:
    root = min(127, round(math.sqrt(abs(weight) * SCALE)))
    return 128 + root if weight > 0.0 else 128 - root


def _weight(data: bytes, at: i64) -> float:
    byte: i64 = data[at]
    root = float(byte - 128)
    return root * abs(root) / SCALE


def _four(data: bytes, at: i64) -> Four:
    return _weight(data, at), _weight(data, at + 1), _weight(data, at + 2), _weight(data, at + 3)


def _eight(data: bytes, at: i64) -> Eight:
    return _four(data, at), _four(data, at + 4)


def _row(data: bytes, at: i64) -> Row:
    direct, appeal = _four(data, at + 24), _weight(data, at + 28)
    return Row(_eight(data, at), _eight(data, at + 8), _eight(data, at + 16), direct, appeal)


def blank_row() -> Row:
    return Row((zeros(), zeros()), (zeros(), zeros()), (zeros(), zeros()), zeros(), 0.0)


@final
class Network:
    def __init__(self, data: bytes) -> None:
        rows = [_row(data, at) for at in range(0, len(data), ROW_BYTES)]
        self.outputs = rows[:OUTPUTS]
        self.inputs = rows[OUTPUTS:]

    def logits(self, units: Row) -> Four:
        outputs = self.outputs
        through = units.dot(outputs[0]), units.dot(outputs[1]), units.dot(outputs[2]), units.dot(outputs[3])
        return plus(units.direct, through)

    def appeal(self, units: Row) -> float:
        return units.appeal + units.dot(self.outputs[APPEAL])

    def nudge(self, active: list[Row], units: Row, amounts: Four) -> None:
        """Move the weights along the gradients of the logits."""
        change = blank_row()
        change.direct = times(amounts, DIRECT_RATE)
        self.nudge_output(0, amounts[0], units, change)
        self.nudge_output(1, amounts[1], units, change)
        self.nudge_output(2, amounts[2], units, change)
        self.nudge_output(3, amounts[3], units, change)
        change.gate(units)
        for row in active:
            row.add(change)

    def nudge_output(self, output: i64, amount: float, units: Row, change: Row) -> None:
        change.add_units(self.outputs[output], amount)
        self.outputs[output].add_units(units, amount)

    def nudge_appeal(self, active: list[Row], units: Row, amount: float) -> None:
        """The units stay as they are, so that this costs the chances nothing."""
        self.outputs[APPEAL].add_units(units, amount)
        for row in active:
            row.appeal += amount

    def packed(self) -> bytes:
        return b"".join([row.packed() for row in self.outputs + self.inputs])


def activity(active: list[Row]) -> Row:
    """The units, when the inputs with these rows are on."""
    units = blank_row()
    for row in active:
        units.add(row)
    units.gate(units)
    return units


def unpacked(data: bytes, number: int) -> list[Network]:
    """So many networks of one size, that were packed one after another."""
    size = len(data) // number
    return [Network(data[at : at + size]) for at in range(0, len(data), size)]


def untrained(inputs: int, dice: Dice) -> bytes:
    widths = [0.8] * APPEAL + [0.0] + [0.06] * inputs
    return b"".join([_noise(width, dice) for width in widths])


def _noise(width: float, dice: Dice) -> bytes:
    units = [_byte(width * (dice.fraction() - 0.5)) for _ in range(ROW_BYTES - OUTPUTS)]
    return bytes(units + [_byte(0.0)] * OUTPUTS)
