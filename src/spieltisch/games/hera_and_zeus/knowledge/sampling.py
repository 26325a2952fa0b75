# mypyc: compiled
"""Guesses one side's hidden cards by a scenario: one way in which its hand's log can have come about.

A hand is some known cards and some that were drawn unseen. A card that leaves it face up is taken for
a known one if it can be: an unseen card stays in its stead and may still turn out to be its twin, so
this loses nothing. That holds only once all earlier cards are settled, so a scenario goes forward in
time, and forks where a card was placed face down (which known card, or an unseen one?) and at Hades.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import lowest, nth, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.knowledge.dealer import Dealer
from spieltisch.games.hera_and_zeus.knowledge.hand_log import (
    FETCHED,
    LACKED,
    LEFT,
    PLACED,
    RETURNED,
    HandLog,
    LogEntry,
    hostage_and_seven,
)
from spieltisch.games.hera_and_zeus.rules.bags import Bags
from spieltisch.games.hera_and_zeus.rules.cards import NO_CARD
from spieltisch.games.hera_and_zeus.rules.side import Side, mark_of

UNSEEN: Final = NO_CARD


@final
class Scenario:
    """A log followed as far as a fork, or to its end."""

    def __init__(
        self, bags: Bags, index: i64, known: i64, pool: i64, placed_unseen: i64, scarce: i64
    ) -> None:
        self.bags = bags
        self.index: i64 = index
        self.known: i64 = known
        # The deck, together with the cards drawn from it that are still unseen.
        self.pool: i64 = pool
        self.placed_unseen: i64 = placed_unseen
        # The cards that turned out to be drawn while `UnseenDraws.not_both` held.
        self.scarce: i64 = scarce
        # Where each choice leads, once tried: None to a contradiction.
        self.branches: dict[int, Scenario | None] = {}

    def draw(self, card: i64) -> bool:
        found = self.bags.holds(self.pool, card)
        self.pool = self.bags.without(self.pool, card)
        return found

    def follow(self, entry: LogEntry) -> bool:
        """Whether an entry that leaves no choice fits."""
        card = entry.card
        if entry.kind == LACKED:
            return self.known & entry.cards == 0
        if entry.kind != LEFT:
            self.known = self.bags.added(self.known, card)
            return entry.kind == RETURNED or self.draw(card)
        if self.bags.holds(self.known, card):
            self.known = self.bags.without(self.known, card)
            return True
        if entry.draws.not_both:
            self.scarce |= self.bags.every(card) & hostage_and_seven(self.bags)
            if self.scarce == hostage_and_seven(self.bags):
                return False
        return entry.held > size(self.known) and self.bags.holds(entry.draws.cards, card) and self.draw(card)

    def known_choices(self, fork: LogEntry) -> i64:
        return fork.cards if fork.kind == FETCHED else fork.cards & self.known

    def unseen_choices(self, fork: LogEntry) -> i64:
        if fork.kind == FETCHED or fork.cards & fork.draws.cards & self.pool == 0:
            return 0
        return fork.held - size(self.known)


@final
class SideSampler:
    """It remembers which forks lead on, but never lets that change what the dice decide."""

    def __init__(self, hand_log: HandLog) -> None:
        self.hand_log = hand_log
        self.bags = hand_log.bags
        self.in_hand = LogEntry(PLACED, NO_CARD, hand_log.holdable, hand_log.held, hand_log.draws, 0)
        self.forks: dict[tuple[int, int, int, int], Scenario | None] = {}
        self.first = self.follow_to_fork(Scenario(self.bags, 0, 0, self.bags.deck, 0, 0))

    def is_certain(self) -> bool:
        first = self.first
        return first is not None and not self.forks and size(first.known) == self.hand_log.held

    def follow_to_fork(self, scenario: Scenario) -> Scenario | None:
        """As far as the next fork. None unless some choices lead from there to the end."""
        entries = self.hand_log.entries
        while scenario.index < len(entries):
            entry = entries[scenario.index]
            if entry.kind == PLACED or entry.kind == FETCHED:
                key = (int(scenario.index), int(scenario.known), int(scenario.pool), int(scenario.scarce))
                if key not in self.forks:
                    self.forks[key] = scenario if self.leads_on(scenario, entry) else None
                return self.forks[key]
            if not scenario.follow(entry):
                return None
            scenario.index += 1
        return scenario if self.may_end(scenario) else None

    def may_end(self, scenario: Scenario) -> bool:
        holdable = self.hand_log.holdable
        return (
            scenario.known & ~holdable == 0
            and size(scenario.pool & holdable) >= self.hand_log.held - size(scenario.known)
            and size(scenario.pool & self.bags.field_cards) >= scenario.placed_unseen
        )

    def leads_on(self, scenario: Scenario, fork: LogEntry) -> bool:
        if scenario.unseen_choices(fork) and self.branch(scenario, fork, UNSEEN) is not None:
            return True
        cards = self.bags.distinct(scenario.known_choices(fork))
        while cards and self.branch(scenario, fork, self.bags.card_at(lowest(cards))) is None:
            cards &= cards - 1
        return cards != 0

    def branch(self, scenario: Scenario, fork: LogEntry, card: i64) -> Scenario | None:
        if card not in scenario.branches:
            after = Scenario(
                self.bags,
                scenario.index + 1,
                scenario.known,
                scenario.pool,
                scenario.placed_unseen,
                scenario.scarce,
            )
            if card == UNSEEN:
                after.placed_unseen += 1
            else:
                after.known = (
                    self.bags.added(after.known, card)
                    if fork.kind == FETCHED
                    else self.bags.without(after.known, card)
                )
            scenario.branches[card] = self.follow_to_fork(after)
        return scenario.branches[card]

    def choice(self, scenario: Scenario, fork: LogEntry, dice: Dice) -> i64:
        """Each card that leads on has the same chance."""
        known, unseen = scenario.known_choices(fork), scenario.unseen_choices(fork)
        while known:
            index = dice.below(size(known) + unseen)
            card: i64 = self.bags.card_at(nth(known, index)) if index < size(known) else UNSEEN
            if self.branch(scenario, fork, card) is not None:
                return card
            if card == UNSEEN:
                unseen = 0
            else:
                known &= ~self.bags.every(card)
        return UNSEEN

    def deal(self, side: Side, dice: Dice) -> bool:
        """Fill in the side's hidden cards. False in the rare case that the scenario cannot be dealt."""
        blanks: list[LogEntry] = []
        scarce = self.deal_known(side, blanks, dice).scarce
        if not blanks:
            return True
        dealer = Dealer(blanks, side.deck, self.bags.hostage, dice)
        return dealer.deal() and fill_blanks(
            side, blanks, [self.bags.card_at(copy) for copy in dealer.dealt], scarce
        )

    def deal_known(self, side: Side, blanks: list[LogEntry], dice: Dice) -> Scenario:
        """Fill in the cards that one scenario names, and add a blank for each that it leaves open."""
        entries, scenario = self.hand_log.entries, self.first
        side.pile = self.hand_log.pile
        while scenario is not None and scenario.index < len(entries):
            fork = entries[scenario.index]
            card = self.choice(scenario, fork, dice)
            scenario = self.branch(scenario, fork, card)
            if fork.kind == FETCHED:
                side.pile = self.bags.without(side.pile, card)
            elif card == UNSEEN:
                blanks.append(fork)
            else:
                fill_in(side, fork.mark, card)
        assert scenario is not None, "the events contradict each other"
        side.hand, side.deck = scenario.known, scenario.pool
        for _ in range(self.hand_log.held - size(scenario.known)):
            blanks.append(self.in_hand)
        return scenario


def fill_blanks(side: Side, blanks: list[LogEntry], cards: list[int], scarce: i64) -> bool:
    """With the first of these cards of the deck. False if one draw would have to be two of them."""
    for index, blank in enumerate(blanks):
        card: i64 = cards[index]
        side.deck = side.bags.without(side.deck, card)
        if blank.mark:
            fill_in(side, blank.mark, card)
        else:
            side.hand = side.bags.added(side.hand, card)
        if blank.draws.not_both:
            scarce |= side.bags.every(card) & hostage_and_seven(side.bags)
    return scarce != hostage_and_seven(side.bags)


def fill_in(side: Side, mark: i64, card: i64) -> None:
    place: i64 = 0
    while mark_of(side.piece(place)) != mark:
        place += 1
    side.replace(place, card)
