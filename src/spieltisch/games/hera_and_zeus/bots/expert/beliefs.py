# mypyc: compiled
"""Deals the other's unseen cards the way players keep them: the hostage at the back, Pegasi in the hand."""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag
from spieltisch.core.bits import lowest, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.bots.expert.features import seen_at, stage_of
from spieltisch.games.hera_and_zeus.bots.expert.tally import LIKING, Tally
from spieltisch.games.hera_and_zeus.knowledge.dealer import Dealer, fitting
from spieltisch.games.hera_and_zeus.knowledge.hand_log import LogEntry
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.sampling import SideSampler, fill_blanks
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, STOLEN
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import PLACES, Side, front, lane_of, mark_of, slot_of
from spieltisch.games.hera_and_zeus.rules.turns import is_stuck

# Where an unseen card can be, besides the places of the field.
IN_HAND: Final = PLACES
IN_DECK: Final = PLACES + 1
SWAPS_FOR_A_CARD: Final = 10


def liking(tally: Tally, side: Side, rival: Side, card: i64, where: i64) -> float:
    """The log odds of that card being there, against its being in the deck."""
    if where == IN_DECK:
        return 0.0
    if where == IN_HAND:
        tally.begin(LIKING)
        tally.add(card, at_most(size(side.hand), 12) // 3, stage_of(side))
        return tally.total()
    lane = lane_of(where)
    tally.begin(LIKING + 1)
    tally.add(card, 4 * (side.length(lane) - 1) + slot_of(where), stage_of(side) >> 1)
    tally.add(card + 16 * flag(side.has_figure_in(lane)), seen_at(rival, front(lane)), slot_of(where))
    return tally.total()


@final
class Beliefs:
    """What the actor thinks. It takes a deal that fits the facts, and swaps cards as Metropolis does."""

    def __init__(self, knowledge: HeraKnowledge, tally: Tally, dice: Dice) -> None:
        self.knowledge = knowledge
        self.dice = dice
        self.seat: i64 = 1 - knowledge.position.actor
        self.any_deal = knowledge.guess(dice)
        self.sampler = SideSampler(knowledge.hand_log(self.seat))
        side, rival = self.any_deal.side(self.seat), self.any_deal.side(1 - self.seat)
        self.odds = [1.0] * (STOLEN * (IN_DECK + 1))
        self.marked: dict[int, int] = {0: IN_HAND}
        for place in range(i64(PLACES)):
            mark = mark_of(knowledge.position.side(self.seat).piece(place))
            if mark:
                self.marked[mark] = place
        for where in self.marked.values():
            for card in range(i64(STOLEN)):
                self.odds[where * STOLEN + card] = math.exp(liking(tally, side, rival, card, where))

    def sample(self) -> HeraPosition:
        position = self.knowledge.position.copy()
        if position.own.seat == self.seat:
            position.other = self.any_deal.other.copy()
        else:
            position.own = self.any_deal.own.copy()
        if self.deal(position.side(self.seat)) and not is_stuck(position):
            return position
        return self.knowledge.guess(self.dice)

    def deal(self, side: Side) -> bool:
        blanks: list[LogEntry] = []
        scarce = self.sampler.deal_known(side, blanks, self.dice).scarce
        dealer = Dealer(blanks, side.deck, side.bags.hostage, self.dice)
        if not dealer.deal():
            return False
        cards = [PRINTED.card_at(copy) for copy in dealer.dealt]
        deck = dealer.free
        while deck:
            cards.append(PRINTED.card_at(lowest(deck)))
            deck &= deck - 1
        self.shuffle(cards, blanks)
        return fill_blanks(side, blanks, cards, scarce)

    def shuffle(self, cards: list[int], blanks: list[LogEntry]) -> None:
        """The cards are those of the blanks, then the deck. Every third swap tries the hostage."""
        unseen: i64 = len(blanks)
        rows = [self.marked[blank.mark] * STOLEN for blank in blanks]
        rows += [IN_DECK * STOLEN] * (len(cards) - unseen)
        fits = [fitting(blank) for blank in blanks] + [PRINTED.deck] * (len(cards) - unseen)
        hostage: i64 = cards.index(HOSTAGE) if HOSTAGE in cards else -1
        for swap in range(SWAPS_FOR_A_CARD * unseen):
            here = hostage if hostage >= 0 and swap % 3 == 0 else self.dice.below(unseen)
            there = self.dice.below(len(cards))
            one: i64 = cards[here]
            two: i64 = cards[there]
            if not (PRINTED.holds(fits[here], two) and PRINTED.holds(fits[there], one)):
                continue
            row_here: i64 = rows[here]
            row_there: i64 = rows[there]
            before = self.odds[row_here + one] * self.odds[row_there + two]
            if before * self.dice.fraction() < self.odds[row_here + two] * self.odds[row_there + one]:
                cards[here], cards[there] = two, one
                hostage = there if one == HOSTAGE else here if two == HOSTAGE else hostage
