# mypyc: compiled
"""A network with 24 rectified units and an output for each seat.

The shared one has a single output, and its lists of floats are too slow for a search that is all valuing.
"""

import struct
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.detonator.expert.vectors import (
    Eight,
    Four,
    dot_eight,
    gated_eight,
    plus,
    plus_eight,
    times_eight,
    zeros,
)

OUTPUTS: Final = 4
ROW_FORMAT: Final = "<28e"


@final
class Row:
    """A number for each unit, in three groups, and one that goes straight to each output."""

    def __init__(self, a: Eight, b: Eight, c: Eight, direct: Four) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.direct = direct

    def add(self, other: "Row") -> None:
        self.a = plus_eight(self.a, other.a)
        self.b = plus_eight(self.b, other.b)
        self.c = plus_eight(self.c, other.c)
        self.direct = plus(self.direct, other.direct)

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
        return struct.pack(ROW_FORMAT, *a[0], *a[1], *b[0], *b[1], *c[0], *c[1], *self.direct)


def blank_row() -> Row:
    return Row((zeros(), zeros()), (zeros(), zeros()), (zeros(), zeros()), zeros())


def _row(numbers: tuple[float, ...]) -> Row:
    return Row(_eight(numbers, 0), _eight(numbers, 8), _eight(numbers, 16), _four(numbers, 24))


def _eight(numbers: tuple[float, ...], start: int) -> Eight:
    return _four(numbers, start), _four(numbers, start + 4)


def _four(numbers: tuple[float, ...], start: int) -> Four:
    return numbers[start], numbers[start + 1], numbers[start + 2], numbers[start + 3]


@final
class Network:
    def __init__(self, outputs: list[Row], inputs: list[Row]) -> None:
        self.outputs = outputs
        self.inputs = inputs

    def logits(self, units: Row) -> Four:
        outputs = self.outputs
        through = units.dot(outputs[0]), units.dot(outputs[1]), units.dot(outputs[2]), units.dot(outputs[3])
        return plus(units.direct, through)

    def nudge(self, active: list[Row], units: Row, amounts: Four) -> None:
        """Move the weights along the gradients of the logits."""
        change = blank_row()
        change.direct = amounts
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

    def packed(self) -> bytes:
        """Row after row, as little-endian half-precision floats."""
        return b"".join([row.packed() for row in self.outputs + self.inputs])


def activity(active: list[Row]) -> Row:
    """The units, when the inputs with these rows are on."""
    units = blank_row()
    for row in active:
        units.add(row)
    units.gate(units)
    return units


def unpacked(data: bytes) -> Network:
    rows = [_row(numbers) for numbers in struct.iter_unpack(ROW_FORMAT, data)]
    return Network(rows[:OUTPUTS], rows[OUTPUTS:])


def untrained(inputs: i64, dice: Dice) -> Network:
    return Network([_noise(0.6, dice) for _ in range(OUTPUTS)], [_noise(0.04, dice) for _ in range(inputs)])


def _noise(width: float, dice: Dice) -> Row:
    return _row(tuple([width * (dice.fraction() - 0.5) for _ in range(24)] + [0.0] * OUTPUTS))
