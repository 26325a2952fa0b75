# mypyc: compiled
"""The inputs of the network. Each is on or off, and a row lists the numbers of those that are on."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import within


@final
class Table:
    """An input for each combination of up to four small numbers."""

    def __init__(self, first: i64, a: i64, b: i64, c: i64, d: i64) -> None:
        self.first: Final = first
        self.a: Final = a
        self.b: Final = b
        self.c: Final = c
        self.d: Final = d

    def at(self, a: i64, b: i64, c: i64, d: i64) -> i64:
        """A number outside its range counts as the nearest within, so that any variant fits."""
        index = within(a, self.a - 1) * self.b + within(b, self.b - 1)
        return self.first + (index * self.c + within(c, self.c - 1)) * self.d + within(d, self.d - 1)


@final
class Layout:
    """Numbers the inputs of some tables, from 1 to at most 65,535. A row has up to `width` of them."""

    def __init__(self, width: i64) -> None:
        self.width: Final = width
        self.size: i64 = 1
        self.shapes: Final[list[list[int]]] = []

    def table(self, a: i64, b: i64 = 1, c: i64 = 1, d: i64 = 1) -> Table:
        """Takes how many values each number has."""
        table = Table(self.size, a, b, c, d)
        self.size += a * b * c * d
        self.shapes.append([a, b, c, d])
        return table


@final
class Rows:
    """Little-endian 16-bit numbers, padded with 0. What does not fit in a row is left out."""

    def __init__(self, count: i64, width: i64) -> None:
        self.cells: Final = bytearray(2 * count * width)
        self.width: Final = width
        self.start: i64 = 0
        self.used: i64 = 0
        self.longest: i64 = 1

    def on(self, table: Table, a: i64, b: i64 = 0, c: i64 = 0, d: i64 = 0) -> None:
        self.add(table.at(a, b, c, d))

    def add(self, number: i64) -> None:
        if self.used < self.width:
            at = 2 * (self.start + self.used)
            self.cells[at] = number & 0xFF
            self.cells[at + 1] = number >> 8
            self.used += 1

    def next_row(self) -> None:
        if self.used > self.longest:
            self.longest = self.used
        self.start += self.width
        self.used = 0

    def number(self, index: i64) -> i64:
        """In the row that is being written."""
        at = 2 * (self.start + index)
        low: i64 = self.cells[at]
        high: i64 = self.cells[at + 1]
        return high << 8 | low
