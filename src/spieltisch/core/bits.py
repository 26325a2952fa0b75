# mypyc: compiled
"""Sets of small numbers, held in the low 62 bits of an integer.

`i64` wraps when compiled and not when interpreted, so nothing here, or built on it, may overflow.
"""

from mypy_extensions import i64


def bit(member: i64) -> i64:
    one: i64 = 1
    return one << member


def has(members: i64, member: i64) -> bool:
    return (members >> member) & 1 != 0


def size(members: i64) -> i64:
    members -= (members >> 1) & 0x1555555555555555
    members = (members & 0x3333333333333333) + ((members >> 2) & 0x3333333333333333)
    members = (members + (members >> 4)) & 0x0F0F0F0F0F0F0F0F
    members += members >> 8
    members += members >> 16
    return (members + (members >> 32)) & 0x7F


def lowest(members: i64) -> i64:
    return size((members & -members) - 1)


def nth(members: i64, index: i64) -> i64:
    """The member with `index` smaller ones."""
    while index > 0:
        members &= members - 1
        index -= 1
    return lowest(members)


def listed(members: i64) -> list[int]:
    found: list[int] = []
    while members:
        found.append(lowest(members))
        members &= members - 1
    return found
