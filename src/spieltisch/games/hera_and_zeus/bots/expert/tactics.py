# mypyc: compiled
"""What is plain without any learning: steps that win."""

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.core.position import OVER
from spieltisch.games.hera_and_zeus.bots.evaluation import place_of
from spieltisch.games.hera_and_zeus.bots.expert.features import depth_in
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, PANDORA
from spieltisch.games.hera_and_zeus.rules.legal import basic_steps
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition


def is_attack(action: i64) -> bool:
    return actions.CHALLENGE <= action <= actions.PEGASUS_HAND


def wins(position: HeraPosition, action: i64, attacks: i64) -> bool:
    """Whether the step wins, or begins a run of at most so many attacks on one lane that does."""
    if action == actions.PEGASUS_HAND:
        return position.own.bags.without(position.other.hand, PANDORA) == position.own.bags.one(HOSTAGE)
    after = position.copy()
    after.apply(action)
    if after.actor == OVER or after.turn != position.turn or after.phase != ACTING:
        return has(after.winners, position.actor)
    if attacks == 1 or not is_attack(action):
        return False
    lane = actions.lane_attacked(action)
    if not depth_in(lane, place_of(after.other, HOSTAGE)):
        return False
    challenge, pegasus, legal = actions.CHALLENGE + lane, actions.PEGASUS + lane, basic_steps(after)
    if has(legal, challenge) and wins(after, challenge, attacks - 1):
        return True
    return has(legal, pegasus) and wins(after, pegasus, attacks - 1)
