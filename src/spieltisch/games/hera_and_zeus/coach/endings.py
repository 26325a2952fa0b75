"""Which steps surely win within the turn: one way to go on must win in all deals that look alike."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from spieltisch.bots.foresight import PROOF, Foresight
from spieltisch.core.bits import has, size
from spieltisch.core.events import Event
from spieltisch.core.position import OVER
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING, GOD_ACTIONS, HAND_LIMIT, OPENING
from spieltisch.games.hera_and_zeus.rules.cards import GOD, HOSTAGE, PANDORA
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import LANES, slot_of

# Most steps fail in a few deals already.
STAGES = (3, 12, 60, PROOF)
# The steps that a search may try for each of its deals.
STEPS_A_DEAL = 100


def attacks_needed(position: HeraPosition) -> int:
    """At least so many, to reach the hostage or to empty the other field."""
    other = position.other
    to_empty, found = 0, []
    for cards in map(other.lane_cards, range(LANES)):
        until_pandora = cards.index(PANDORA) + 1 if PANDORA in cards else len(cards)
        to_empty += until_pandora
        if HOSTAGE in cards:
            found.append(min(until_pandora, cards.index(HOSTAGE) + 1))
    if other.bags.holds(other.hand, HOSTAGE):
        found.append(size(other.bags.without(other.hand, PANDORA)))
    return min([to_empty, *found])


def is_within_reach(position: HeraPosition) -> bool:
    most = GOD_ACTIONS if position.own.bags.holds(position.own.hand, GOD) else position.actions
    return position.phase != ACTING or attacks_needed(position) <= most - position.spent


def may_help(action: int) -> bool:
    """A card that is put behind the front attacks nothing in this turn. One such place spends an action."""
    return action < actions.DIONYSUS or slot_of(actions.target_of(action)) <= 1


class Search:
    def __init__(self, start: HeraPosition, most_steps: int) -> None:
        self.seat, self.turn = start.actor, start.turn
        self.steps, self.most_steps = 0, most_steps

    def wins_after(self, moves: Iterable[tuple[HeraPosition, int]]) -> bool:
        by_sight = defaultdict(list)
        for position, action in moves:
            self.steps += 1
            after, told = position.copy(), list[Event]()
            after.log = told
            after.apply(action)
            if action == actions.DRAW:
                # A sure win cannot count on the card, and so leaves it out. The hand must have room to spare.
                if size(position.own.hand) + GOD_ACTIONS > HAND_LIMIT:
                    return False
                after.apply(after.legal()[0])
                after.side(self.seat).hand = position.own.hand
            if after.actor == OVER:
                if not has(after.winners, self.seat):
                    return False
            elif after.turn != self.turn or self.steps > self.most_steps or not is_within_reach(after):
                return False
            else:
                by_sight[tuple((event.kind, event.facts) for event in told)].append(after)
        return all(map(self.wins, by_sight.values()))

    def wins(self, alike: list[HeraPosition]) -> bool:
        if alike[0].actor != self.seat:
            return self.wins_after((position, action) for position in alike for action in position.legal())
        attacks_first = sorted(filter(may_help, alike[0].legal()), key=lambda action: action or actions.PUT)
        affordable = takewhile(lambda _: self.steps <= self.most_steps, attacks_first)
        return any(self.wins_after((position, action) for position in alike) for action in affordable)


class HeraForesight(Foresight[HeraKnowledge]):
    def wins(self, action: int) -> bool | None:
        return True if self._may_be_forced and self._is_proved(action) else super().wins(action)

    def first_steps(self) -> list[int]:
        legal = self.view.imagined.legal()
        return [
            action for action in legal if action < actions.DIONYSUS or not slot_of(actions.target_of(action))
        ]

    @cached_property
    def _may_be_forced(self) -> bool:
        return self.view.imagined.phase != OPENING and all(map(is_within_reach, self.deals(STAGES[-2])))

    def _is_proved(self, action: int) -> bool:
        steps_a_deal = STEPS_A_DEAL
        for deals in STAGES:
            search = Search(self.view.imagined, steps_a_deal * deals)
            if not search.wins_after((deal, action) for deal in self.deals(deals)):
                return False
            # A real win takes hardly more steps in further deals. Only the search for a lucky one grows.
            steps_a_deal = min(STEPS_A_DEAL, 2 * GOD_ACTIONS + 3 * search.steps // deals)
        return True
