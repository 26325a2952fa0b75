# mypyc: compiled
"""A row of numbers from 0 to 1, on which a game writes what a seat knows, field by field."""

from collections.abc import Callable
from typing import Any, NamedTuple, final

from mypy_extensions import i64

from spieltisch.core.bits import lowest
from spieltisch.core.options import Options


@final
class TensorWriter:
    def __init__(self, cells: Any, fields: list[tuple[str, int]] | None = None) -> None:
        """`cells` start at 0. Each field's name and size is added to `fields`, if that is given."""
        self.cells = cells
        self.fields = fields
        self.start: i64 = 0
        self.end: i64 = 0

    def field(self, name: str, size: i64) -> None:
        """Begin the next field. Several of one name in a row are the rows of a table."""
        if self.fields is not None:
            self.fields.append((name, size))
        self.start = self.end
        self.end += size

    def put(self, index: i64, amount: i64, most: i64 = 1) -> None:
        if amount:
            assert 0 <= index < self.end - self.start and amount > 0
            self.cells[self.start + index] = 1.0 if amount >= most else float(amount) / float(most)

    def share(self, name: str, amount: i64, most: i64) -> None:
        self.field(name, 1)
        self.put(0, amount, most)

    def flag(self, name: str, raised: bool) -> None:
        self.share(name, 1 if raised else 0, 1)

    def one_of(self, name: str, index: i64, size: i64) -> None:
        """All zeros for an index below 0."""
        self.field(name, size)
        if index >= 0:
            self.put(index, 1)

    def members(self, name: str, members: i64, size: i64) -> None:
        self.field(name, size)
        while members:
            self.put(lowest(members), 1)
            members &= members - 1


def seen_from(seat: i64, other: i64, seats: i64) -> i64:
    """How many seats further clockwise the other sits; -1 for none."""
    return -1 if other < 0 else (other - seat) % seats


class Encoding(NamedTuple):
    """What `Title.tensor` names."""

    # Takes a sheet, a seat's knowledge and that seat. The fields may depend on the options alone.
    write: Callable[[TensorWriter, Any, int], None]
    # The first words of chance's steps.
    chance_verbs: tuple[str, ...]
    # More steps than any game has, chance's included.
    longest: Callable[[Options], int]
