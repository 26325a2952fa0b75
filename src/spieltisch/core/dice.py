# mypyc: compiled
"""Seeded random numbers that are fast when compiled and the same when interpreted."""

import hashlib
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import nth, size

# Marsaglia's multiply-with-carry. MULTIPLIER * 2**32 - 1 is a safe prime, which gives a period of
# about 2**62, and MULTIPLIER < 2**31 keeps every product inside an i64.
MULTIPLIER: Final = 2083801278
LOW: Final = 0xFFFFFFFF


@final
class Dice:
    def __init__(self, seed: object) -> None:
        """Seeds with different `repr` give unrelated streams, so a tuple can name a stream."""
        digest = hashlib.sha256(repr(seed).encode()).digest()
        self.state: i64 = (int.from_bytes(digest[:8], "big") >> 2) + 1

    def below(self, bound: i64) -> i64:
        """One of 0 to `bound` - 1, for a bound below 2**31."""
        self.state = MULTIPLIER * (self.state & LOW) + (self.state >> 32)
        return ((self.state & LOW) * bound) >> 32

    def fraction(self) -> float:
        return float(self.below(1 << 30)) / 1073741824.0

    def member(self, members: i64) -> i64:
        return nth(members, self.below(size(members)))

    def choice(self, numbers: list[int]) -> i64:
        return numbers[self.below(len(numbers))]
