# mypyc: compiled
"""Random numbers that are whole, so that they are the same on any machine."""

import math
from typing import Final

from mypy_extensions import i64

from spieltisch.core.dice import Dice

# Weights, activations and logits are whole numbers, of which so many make 1.
ONE: Final = 256
THROWS: Final = 4096


def _gumbel_noise() -> list[int]:
    dice = Dice("gumbel")
    shares = [(float(dice.below(THROWS)) + 0.5) / THROWS for _ in range(THROWS)]
    return [round(-ONE * math.log(-math.log(share))) for share in shares]


GUMBEL: Final = _gumbel_noise()


def gumbel(throw: i64) -> i64:
    """Whatever has the highest sum of its logit and this noise is drawn by its odds."""
    return GUMBEL[throw & (THROWS - 1)]


def mixed(number: i64) -> i64:
    """32 bits that seem unrelated to those of the next number."""
    number &= 0xFFFFFFFF
    number = ((number ^ number >> 16) * 0x21F0AAAD) & 0xFFFFFFFF
    number = ((number ^ number >> 15) * 0x735A2D97) & 0xFFFFFFFF
    return number ^ number >> 15
