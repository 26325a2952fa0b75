# mypyc: compiled
"""A row of numbers from 0 to 1, on which a game writes what a seat knows, field by field."""

import struct
from collections.abc import Callable
from typing import Any, Final, NamedTuple, final

from mypy_extensions import i64

from spieltisch.core.bits import lowest
from spieltisch.core.options import Options

# A float32 is an exponent above 23 bits of fraction. These are the bits of 1.0.
FRACTION_BITS: Final = 23
ONE: Final = 127 << FRACTION_BITS
QUARTERS: Final = struct.pack("<5f", 0, 0.25, 0.5, 0.75, 1)


def float32_bits(amount: i64, most: i64) -> i64:
    """Those of the nearest float32 to `amount / most`, for 0 < amount <= most < 2**24."""
    bits: i64 = ONE
    while amount < most:
        amount <<= 1
        bits -= 1 << FRACTION_BITS
    return bits + (((amount - most) << FRACTION_BITS) + (most >> 1)) // most


@final
class TensorWriter:
    """Writes little-endian float32 cells byte by byte, since compiled code would box each float."""

    def __init__(self, cells: bytearray, fields: list[tuple[str, int]] | None = None) -> None:
        """`cells` start at 0. Given `fields`, each field adds its name and size there, and its cells."""
        self.cells: Final = cells
        self.fields: Final = fields
        self.start: i64 = 0
        self.end: i64 = 0

    def field(self, name: str, size: i64, rows: i64 = 1) -> None:
        """Begin the next field. Several of one name in a row are the rows of a table."""
        if self.fields is not None:
            self.measure(self.fields, name, size, rows)
        self.start = self.end
        self.end += size * rows

    def measure(self, fields: list[tuple[str, int]], name: str, size: int, rows: int) -> None:
        fields += [(name, size)] * rows
        self.cells.extend(bytes(4 * size * rows))

    def mark(self, index: i64) -> None:
        """Set a cell of the field to 1."""
        assert 0 <= index < self.end - self.start
        self.store_high(4 * (self.start + index), ONE)

    def put(self, index: i64, amount: i64, most: i64) -> None:
        """Set a cell of the field to `amount / most`, and at most to 1."""
        if amount == 0:
            return
        assert 0 <= index < self.end - self.start and amount > 0
        at, bits = 4 * (self.start + index), float32_bits(min(amount, most), most)
        self.store_high(at, bits)
        if bits & 0xFFFF:
            self.cells[at] = bits & 0xFF
            self.cells[at + 1] = bits >> 8 & 0xFF

    def quarters(self, index: i64, amount: i64) -> None:
        """The same, but quicker, for an amount from 0 to 4 out of 4."""
        assert 0 <= index < self.end - self.start
        at = 4 * (self.start + index)
        self.cells[at + 2] = QUARTERS[4 * amount + 2]
        self.cells[at + 3] = QUARTERS[4 * amount + 3]

    def store_high(self, at: i64, bits: i64) -> None:
        self.cells[at + 2] = bits >> 16 & 0xFF
        self.cells[at + 3] = bits >> 24

    def share(self, name: str, amount: i64, most: i64) -> None:
        self.field(name, 1)
        self.put(0, amount, most)

    def flag(self, name: str, raised: bool) -> None:
        self.one_of(name, 0 if raised else -1, 1)

    def one_of(self, name: str, index: i64, size: i64) -> None:
        """All zeros for an index below 0."""
        self.field(name, size)
        if index >= 0:
            self.mark(index)

    def members(self, name: str, members: i64, size: i64) -> None:
        self.field(name, size)
        while members:
            self.mark(lowest(members))
            members &= members - 1


def seen_from(seat: i64, other: i64, seats: i64) -> i64:
    """How many seats further clockwise the other sits; -1 for none."""
    return i64(-1) if other < 0 else (other - seat) % seats


class Encoding(NamedTuple):
    """What `Title.tensor` names."""

    # Takes a writer, a seat's knowledge and that seat. The fields may depend on the options alone.
    write: Callable[[TensorWriter, Any, int], None]
    # The first words of chance's steps.
    chance_verbs: tuple[str, ...]
    # More steps than any game has, chance's included.
    longest: Callable[[Options], int]
