# mypyc: compiled
"""The runs of hidden steps that fit a hand's log, and what each weighs.

A run gives a card to each *slot*: to each position in the deck, whose first ones are the unseen draws, and to
each *choice*, which is a card placed face down or taken by Hades. All orders of the deck are equally likely,
so a run weighs 0 if it contradicts the log, and else the product of the odds of the Pegasus's picks. That is
a product of one factor for each kind of card, which depends only on the set of slots that the kind has.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, lowest, size
from spieltisch.games.hera_and_zeus.knowledge.hand_log import (
    DRAWN,
    FETCHED,
    LACKED,
    LEFT,
    PLACED,
    HandLog,
    LogEntry,
)
from spieltisch.games.hera_and_zeus.rules.cards import CARDS, HOSTAGE

# The choices follow the positions in the deck. There are at most 13: a full field, and Hades.
FIRST_CHOICE: Final = 48
POSITIONS: Final[i64] = (1 << 48) - 1

# What the log says about the number of a kind's cards in the hand, at one moment.
SOME: Final = 0
PICKED: Final = 1
NONE: Final = 2


@final
class Check:
    def __init__(self, rule: i64, earlier: i64, balance: i64) -> None:
        self.rule: i64 = rule
        # The slots before that moment.
        self.earlier: i64 = earlier
        # The cards held then if the kind had every placing and no other slot.
        self.balance: i64 = balance

    def held(self, gains: i64) -> i64:
        return self.balance + size(gains & self.earlier)


@final
class KindLog:
    """What a hand's log says about one kind of card."""

    def __init__(self) -> None:
        self.allowed: i64 = POSITIONS
        self.placings: i64 = 0
        # The cards that were seen to come, less those seen to go.
        self.seen: i64 = 0
        self.checks: list[Check] = []
        # One for each choice, which counts only if that is a placing of this kind.
        self.at_choice: list[Check] = []

    def check(self, rule: i64, earlier: i64) -> Check:
        return Check(rule, earlier, self.seen - size(self.placings))

    def held(self, slots: i64, earlier: i64) -> i64:
        """At the log's end."""
        return self.seen + size(slots & earlier & ~self.placings) - size(slots & self.placings)

    def weight(self, slots: i64) -> i64:
        if slots & ~self.allowed:
            return 0
        gains, placed = slots ^ self.placings, slots & self.placings
        while placed:
            if self.at_choice[lowest(placed) - FIRST_CHOICE].held(gains) < 1:
                return 0
            placed &= placed - 1
        weight: i64 = 1
        for check in self.checks:
            held = check.held(gains)
            if held != 0 if check.rule == NONE else held < 1:
                return 0
            if check.rule == PICKED:
                weight *= held
        return weight


@final
class Runs:
    """A hand's log, read by kinds. It never changes."""

    def __init__(self, hand_log: HandLog) -> None:
        self.hand_log = hand_log
        self.bags = hand_log.bags
        self.kinds = [KindLog() for _ in range(CARDS)]
        self.choices: list[LogEntry] = []
        # The cards that were not seen to be drawn, and how many of them were drawn unseen.
        self.pool: i64 = self.bags.deck
        self.draws: i64 = 0
        # The number of unseen draws before each entry.
        self.draws_before: list[int] = []
        # How many of the choices came before the whole hand was last shown or played out.
        self.early_choices: i64 = 0
        held: i64 = 0
        for entry in hand_log.entries:
            self.draws += entry.held - held
            self.draws_before.append(self.draws)
            held = entry.held + self.read(entry)
            if held == 0:
                self.early_choices = len(self.choices)
        self.draws += hand_log.held - held
        self.lack(~hand_log.holdable)
        self.kinds[HOSTAGE].allowed &= ~(bit(hand_log.dealt_unseen) - 1)

    def so_far(self) -> i64:
        return (bit(self.draws) - 1) | (bit(len(self.choices)) - 1) << FIRST_CHOICE

    def read(self, entry: LogEntry) -> i64:
        """Returns how the entry changes the size of the hand."""
        if entry.kind == LACKED:
            self.lack(entry.cards)
            return 0
        if entry.kind == PLACED or entry.kind == FETCHED:
            self.choose(entry)
            return -1 if entry.kind == PLACED else 1
        kind = self.kinds[entry.card]
        if entry.kind == LEFT:
            kind.checks.append(kind.check(PICKED if entry.by_chance else SOME, self.so_far()))
            kind.seen -= 1
            return -1
        if entry.kind == DRAWN:
            self.pool = self.bags.without(self.pool, entry.card)
        kind.seen += 1
        return 1

    def lack(self, cards: i64) -> None:
        for card in self.bags.cards_in(self.bags.distinct(cards)):
            kind = self.kinds[card]
            kind.checks.append(kind.check(NONE, self.so_far()))

    def choose(self, entry: LogEntry) -> None:
        slot, earlier = bit(FIRST_CHOICE + len(self.choices)), self.so_far()
        for card, kind in enumerate(self.kinds):
            kind.at_choice.append(kind.check(SOME, earlier))
            if self.bags.holds(entry.cards, card):
                kind.allowed |= slot
            if entry.kind == PLACED:
                kind.placings |= slot
        self.choices.append(entry)
