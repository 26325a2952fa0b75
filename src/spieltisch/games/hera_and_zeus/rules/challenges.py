# mypyc: compiled
"""What comes of a challenge, and of a Pegasus at a front card."""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.hera_and_zeus.rules.cards import (
    HOSTAGE,
    MEDUSA,
    PANDORA,
    PEGASUS,
    PYTHIA,
    kind_of,
    strength,
)

HOSTAGE_FREED: Final = 0
LANE_LOST: Final = 1
DEFENDER_FALLS: Final = 2
ATTACKER_FALLS: Final = 3
BOTH_FALL: Final = 4
DEFENDER_STAYS: Final = 5


def challenge_result(attacker: i64, defender: i64) -> i64:
    """The first line that fits decides."""
    if defender == HOSTAGE:
        return HOSTAGE_FREED
    if defender == PANDORA:
        return LANE_LOST
    if defender == MEDUSA:
        return DEFENDER_FALLS if strength(attacker) == 2 else ATTACKER_FALLS
    if attacker == PYTHIA and strength(defender) == 7:
        return DEFENDER_FALLS
    if strength(attacker) == strength(defender):
        return BOTH_FALL
    return DEFENDER_FALLS if strength(attacker) > strength(defender) else ATTACKER_FALLS


def pegasus_result(defender: i64) -> i64:
    if defender == HOSTAGE:
        return HOSTAGE_FREED
    if defender == PANDORA:
        return LANE_LOST
    return DEFENDER_FALLS if defender == PYTHIA or kind_of(defender) == PEGASUS else DEFENDER_STAYS
