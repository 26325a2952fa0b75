# mypyc: compiled
"""All that the expert has learned is sums of entries from small tables, which lie in one run of bytes."""

from typing import Final, final

from mypy_extensions import i64

# A table has 32 by 16 by 8 entries, and some to spare so that tables do not compete for a line of the cache.
ENTRIES: Final = 4096 + 160
# An entry is two bytes, the low one first. Lists of floats would be read at half the speed.
ZERO: Final = 0x8000
UNIT: Final = 1024.0

# The first table of each sum.
VERB: Final = 0
SPOT: Final = 11
FIT: Final = 16
ATTACK: Final = 21
SWOOP: Final = 28
MOVE: Final = 32
PUT: Final = 35
GOD: Final = 38
OTHER_STEPS: Final = 40
RACE: Final = 48
LANE: Final = 51
OWN_SIDE: Final = 55
OTHER_SIDE: Final = 65
LIKING: Final = 75
TABLES: Final = 78


@final
class Tally:
    def __init__(self, weights: bytes) -> None:
        self.weights = weights
        self.table: i64 = 0
        self.sum: i64 = 0
        # Training wants to know which entries were read.
        self.read: list[int] | None = None

    def begin(self, table: i64) -> None:
        self.table = table
        self.sum = 0

    def add(self, of_32: i64, of_16: i64, of_8: i64) -> None:
        """An entry of the next table."""
        index = self.table * ENTRIES + (of_8 << 9) + (of_16 << 5) + of_32
        self.table += 1
        low: i64 = self.weights[index << 1]
        high: i64 = self.weights[(index << 1) + 1]
        self.sum += (high << 8) + low - ZERO
        if self.read is not None:
            self.read.append(index)

    def total(self) -> float:
        return float(self.sum) / UNIT
