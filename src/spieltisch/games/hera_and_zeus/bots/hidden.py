# mypyc: compiled
"""The other player's hidden cards: as inputs of the network, and dealt by what it believes of them."""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import flag
from spieltisch.bots.learned.inputs import Layout, Rows
from spieltisch.bots.learned.noise import ONE, THROWS
from spieltisch.core.bits import lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.position import Sampler
from spieltisch.games.hera_and_zeus.bots.evaluation import NOWHERE, place_of
from spieltisch.games.hera_and_zeus.bots.sight import (
    A_BACK,
    HIDEOUTS,
    KINDS,
    KNOWN,
    SIGHTS,
    depth_in,
    hideout,
    kind_at,
    known_at,
    seen_at,
    stage,
)
from spieltisch.games.hera_and_zeus.knowledge.dealer import Dealer, fitting
from spieltisch.games.hera_and_zeus.knowledge.hand_log import LogEntry
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.sampling import SideSampler, fill_blanks
from spieltisch.games.hera_and_zeus.rules.bags import ALL_CARDS, Bags
from spieltisch.games.hera_and_zeus.rules.cards import (
    HOSTAGE,
    PANDORA,
    STOLEN,
    kind_of,
)
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import LANES, PLACES, Side, front, lane_of, mark_of, slot_of
from spieltisch.games.hera_and_zeus.rules.turns import is_stuck

# Where a hidden card can be: at a front, by what faces it; further back; or in the hand. Else in the deck.
BEHIND: Final = SIGHTS
IN_HAND: Final = BEHIND + 12
IN_DECK: Final = IN_HAND + 1

HIDDEN: Final = Layout(40)
WHEREABOUTS: Final = HIDDEN.table(IN_DECK, STOLEN)
BELIEVED: Final[i64] = HIDDEN.size
DUEL: Final = HIDDEN.table(KNOWN, KINDS)
NEXT_DEFENDER: Final = HIDDEN.table(KINDS, KINDS)
NEXT_ATTACKER: Final = HIDDEN.table(KINDS, KINDS)
HIDEOUT: Final = HIDDEN.table(HIDEOUTS, 13)
HUNT: Final = HIDDEN.table(HIDEOUTS, 4, 4)
HUNTED: Final = HIDDEN.table(HIDEOUTS, 5)
GUARD: Final = HIDDEN.table(KINDS, KINDS, 4)
THREAT: Final = HIDDEN.table(KINDS, KINDS, 3)
TRAP: Final = HIDDEN.table(2, 5, 5)
SUPPLY: Final = HIDDEN.table(8, 6, 5)

SWAPS_FOR_A_CARD: Final = 10
LOGS: Final = [round(ONE * math.log((throw + 0.5) / THROWS)) for throw in range(THROWS)]


def spot(side: Side, rival: Side, place: i64) -> i64:
    lane, slot = lane_of(place), slot_of(place)
    if slot == 0:
        return seen_at(rival, place)
    shape = (0 if slot == 1 else 3 if slot == 2 else 5) + side.length(lane) - 1 - slot
    return BEHIND + shape + 6 * flag(side.has_figure_in(lane))


def write_hidden(own: Side, other: Side, left: i64, row: Rows) -> None:
    """The actor has `own`, and `left` actions after this one."""
    places, hand = other.card_places(), other.hand
    while places:
        place = lowest(places)
        places &= places - 1
        if seen_at(other, place) == A_BACK:
            row.on(WHEREABOUTS, spot(other, own, place), kind_at(other, place))
    while hand:
        row.on(WHEREABOUTS, IN_HAND, kind_of(other.bags.card_at(lowest(hand))))
        hand &= hand - 1
    for lane in range(i64(LANES)):
        place = front(lane)
        if seen_at(other, place) == A_BACK:
            row.on(DUEL, known_at(own, place), kind_at(other, place))
            row.on(NEXT_ATTACKER, kind_at(own, place + 1), kind_at(other, place))
        if seen_at(other, place + 1) == A_BACK:
            row.on(NEXT_DEFENDER, kind_at(own, place), kind_at(other, place + 1))
    hostage, own_hostage = place_of(other, HOSTAGE), place_of(own, HOSTAGE)
    row.on(HIDEOUT, hideout(other, hostage), size(other.hand))
    row.on(HUNT, hideout(other, hostage), size(own.hand & own.bags.pegasi), left)
    row.on(HUNTED, hideout(own, own_hostage), size(other.hand & other.bags.pegasi))
    row.on(
        SUPPLY,
        size(other.hand & other.bags.field_cards & ~other.bags.pegasi),
        size(other.deck & other.bags.pegasi),
        stage(other),
    )
    if hostage != NOWHERE:
        lane = lane_of(hostage)
        row.on(GUARD, kind_at(other, front(lane)), kind_at(own, front(lane)), slot_of(hostage))
        row.on(TRAP, 0, depth_in(lane, hostage), depth_in(lane, place_of(other, PANDORA)))
    if own_hostage != NOWHERE:
        lane = lane_of(own_hostage)
        row.on(THREAT, kind_at(own, front(lane)), kind_at(other, front(lane)), slot_of(own_hostage) - 1)
        row.on(TRAP, 1, depth_in(lane, own_hostage), depth_in(lane, place_of(other, PANDORA)))


@final
class HeraDeals(Sampler[HeraPosition]):
    """Too many cards are hidden to find a likely deal by luck. So it swaps them, as Metropolis does."""

    def __init__(self, knowledge: HeraKnowledge, logits: list[int], dice: Dice) -> None:
        super().__init__(knowledge, dice)
        self.known = knowledge.position
        self.seat: i64 = 1 - self.known.actor
        self.any_deal = knowledge.guess(dice)
        self.sampler = SideSampler(knowledge.hand_log(self.seat))
        # A row for each whereabouts. The deck's are 0.
        self.logits = logits[WHEREABOUTS.first : BELIEVED] if logits else [0] * (IN_DECK * STOLEN)
        self.logits.extend([0] * STOLEN)
        side, rival = self.any_deal.side(self.seat), self.any_deal.side(1 - self.seat)
        self.marked: dict[int, int] = {0: IN_HAND}
        for place in range(i64(PLACES)):
            mark = mark_of(self.known.side(self.seat).piece(place))
            if mark:
                self.marked[mark] = spot(side, rival, place)

    def next(self) -> HeraPosition:
        position = self.known.copy()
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
        cards = [side.bags.card_at(copy) for copy in dealer.dealt]
        deck = dealer.free
        while deck:
            cards.append(side.bags.card_at(lowest(deck)))
            deck &= deck - 1
        self.shuffle(cards, blanks, side.bags)
        return fill_blanks(side, blanks, cards, scarce)

    def shuffle(self, cards: list[int], blanks: list[LogEntry], bags: Bags) -> None:
        """The cards are those of the blanks, then the deck. Every third swap tries the hostage."""
        unseen: i64 = len(blanks)
        rows = [self.marked[blank.mark] * STOLEN for blank in blanks]
        rows += [IN_DECK * STOLEN] * (len(cards) - unseen)
        fits = [fitting(blank) for blank in blanks] + [ALL_CARDS] * (len(cards) - unseen)
        hostage: i64 = cards.index(HOSTAGE) if HOSTAGE in cards else -1
        for swap in range(SWAPS_FOR_A_CARD * unseen):
            here = hostage if hostage >= 0 and swap % 3 == 0 else self.dice.below(unseen)
            there = self.dice.below(len(cards))
            one: i64 = cards[here]
            two: i64 = cards[there]
            if not (bags.holds(fits[here], two) and bags.holds(fits[there], one)):
                continue
            gain = self.gain(rows[here], one, two) + self.gain(rows[there], two, one)
            if gain >= LOGS[self.dice.below(THROWS)]:
                cards[here], cards[there] = two, one
                hostage = there if one == HOSTAGE else here if two == HOSTAGE else hostage

    def gain(self, row: i64, old: i64, new: i64) -> i64:
        return self.logits[row + new] - self.logits[row + old]
