# mypyc: compiled
"""The steps that deserve thought: those of a sure way out if there is one, and none that is pointless."""

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.games.kafkas_halle.bots.expert.evaluator import foreseen, is_sensible
from spieltisch.games.kafkas_halle.bots.heuristics import is_futile
from spieltisch.games.kafkas_halle.rules.actions import ALLOW, card_of, is_despair, is_play
from spieltisch.games.kafkas_halle.rules.cards import SWAP
from spieltisch.games.kafkas_halle.rules.position import ACTING, ANSWERING, KafkaPosition


def shortlist(position: KafkaPosition) -> list[int]:
    if position.phase == ANSWERING and is_idle(position):
        return [ALLOW]
    if position.phase == ACTING:
        # A veto would leave a despairing player short of cards, which matters only if the game goes on.
        reckless = position.seats == 1 or position.turns + position.seats >= position.max_turns
        for steps in range(1, position.variant.hand_size + 1):
            if found := ways_out(position, steps, reckless):
                return found
    return [action for action in position.legal() if is_sensible(position, action)]


def is_idle(position: KafkaPosition) -> bool:
    """Whether the card in question changes nothing, whatever the answers."""
    return not position.run_ups and is_futile(position, position.card, position.target)


def ways_out(position: KafkaPosition, steps: i64, may_despair: bool) -> list[int]:
    """The first of so many steps that win in this turn with the cards in hand, unless one is vetoed."""
    found: list[int] = []
    for action in position.legal():
        if is_play(action):
            if card_of(action) == SWAP:
                continue
        elif not (may_despair and is_despair(action) and is_sensible(position, action)):
            continue
        after = foreseen(position, action)
        if after.winners:
            if has(after.winners, position.player):
                found.append(action)
        elif steps > 1 and after.turns == position.turns and ways_out(after, steps - 1, may_despair):
            found.append(action)
    return found
