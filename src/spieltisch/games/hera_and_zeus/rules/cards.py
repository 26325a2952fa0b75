# mypyc: compiled
"""The cards. A card is the number of its kind, plus `STOLEN` on the side that it did not start on."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import has

NO_STRENGTH: Final = -1

# name, printed copies, strength
KINDS: Final[tuple[tuple[str, int, int], ...]] = (
    ("s7", 1, 7),
    ("s6", 2, 6),
    ("s5", 3, 5),
    ("s4", 4, 4),
    ("s3", 5, 3),
    ("s2", 5, 2),
    ("pegasus", 9, 1),
    ("pythia", 2, 0),
    ("medusa", 4, 0),
    ("pandora", 1, 0),
    ("hostage", 1, 0),
    ("god", 1, NO_STRENGTH),
    ("sirens", 1, NO_STRENGTH),
    ("hades", 1, NO_STRENGTH),
    ("persephone", 1, NO_STRENGTH),
    ("dionysus", 2, NO_STRENGTH),
)
SEVEN: Final = 0
TWO: Final = 5
PEGASUS: Final = 6
PYTHIA: Final = 7
MEDUSA: Final = 8
PANDORA: Final = 9
HOSTAGE: Final = 10
GOD: Final = 11
SIRENS: Final = 12
HADES: Final = 13
PERSEPHONE: Final = 14
DIONYSUS: Final = 15
STOLEN: Final = 16
CARDS: Final = STOLEN + PEGASUS + 1
NO_CARD: Final = 31

NAMES: Final = [kind[0] for kind in KINDS] + [f"stolen-{kind[0]}" for kind in KINDS[: CARDS - STOLEN]]
ABOVE_NONE: Final = bytes([kind[2] - NO_STRENGTH for kind in KINDS])


def kind_of(card: i64) -> i64:
    return card & (STOLEN - 1)


def is_stolen(card: i64) -> bool:
    return card >= STOLEN


def strength(card: i64) -> i64:
    above_none: i64 = ABOVE_NONE[kind_of(card)]
    return above_none + NO_STRENGTH


def is_passive(card: i64) -> bool:
    """Whether the card cannot challenge."""
    return has(1 << MEDUSA | 1 << PANDORA | 1 << HOSTAGE, card)
