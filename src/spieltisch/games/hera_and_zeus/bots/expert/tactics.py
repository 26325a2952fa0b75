# mypyc: compiled
"""What is plain without any learning: steps that win, and steps that only throw a card away."""

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.core.position import OVER
from spieltisch.games.hera_and_zeus.bots.evaluation import place_of
from spieltisch.games.hera_and_zeus.bots.expert.features import A_BACK, depth_in, seen_at
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, PANDORA
from spieltisch.games.hera_and_zeus.rules.challenges import (
    ATTACKER_FALLS,
    DEFENDER_STAYS,
    challenge_result,
    pegasus_result,
)
from spieltisch.games.hera_and_zeus.rules.legal import basic_steps
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import SLOTS, front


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


def is_futile(position: HeraPosition, action: i64) -> bool:
    """Whether anyone can see that the step costs a card and takes, shows and fetches none."""
    own, other = position.own, position.other
    if action == actions.PERSEPHONE:
        return own.pile & own.bags.pegasi == 0
    if actions.PYTHIA <= action < actions.PYTHIA_HAND:
        first = front(action - actions.PYTHIA)
        return not any(seen_at(other, place) == A_BACK for place in range(first, first + SLOTS))
    if not actions.CHALLENGE <= action < actions.PEGASUS_HAND:
        return False
    lane = actions.lane_attacked(action)
    if other.has_figure_in(lane) or seen_at(other, front(lane)) == A_BACK:
        return False
    if action >= actions.PEGASUS:
        return pegasus_result(other.card(front(lane))) == DEFENDER_STAYS
    return challenge_result(own.card(front(lane)), other.card(front(lane))) == ATTACKER_FALLS
