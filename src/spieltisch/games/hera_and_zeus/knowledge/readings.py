# mypyc: compiled
"""The ways to read a trace, and dealing one side by one of them.

A hand is some known cards and some that were drawn unseen. A card that leaves it face up is taken for
a known one if it can be: an unseen card stays in its stead and may still turn out to be its twin, so
this loses nothing. That holds only once all earlier cards are settled, so a reading goes forward in
time, and forks where a card was placed face down (which known card, or an unseen one?) and at Hades.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import lowest, nth, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.knowledge.dealer import Dealer
from spieltisch.games.hera_and_zeus.knowledge.trace import (
    FETCHED,
    HOSTAGE_AND_SEVEN,
    LACKED,
    LEFT,
    PLACED,
    RETURNED,
    Note,
    Trace,
)
from spieltisch.games.hera_and_zeus.rules.cards import (
    DECK,
    FIELD_CARDS,
    NO_CARD,
    added,
    card_at,
    distinct,
    every,
    holds,
    without,
)
from spieltisch.games.hera_and_zeus.rules.side import Side, mark_of

UNSEEN: Final = NO_CARD


@final
class Reading:
    """A trace read as far as a fork, or to its end."""

    def __init__(self, index: i64, known: i64, pool: i64, placed_unseen: i64, scarce: i64) -> None:
        self.index: i64 = index
        self.known: i64 = known
        # The deck, together with the cards drawn from it that are still unseen.
        self.pool: i64 = pool
        self.placed_unseen: i64 = placed_unseen
        # The cards that turned out to be drawn while `Draws.not_both` held.
        self.scarce: i64 = scarce
        # Where each choice leads, once tried: None to a contradiction.
        self.branches: dict[int, Reading | None] = {}

    def draw(self, card: i64) -> bool:
        found = holds(self.pool, card)
        self.pool = without(self.pool, card)
        return found

    def take_in(self, note: Note) -> bool:
        """Whether a note that leaves no choice fits."""
        card = note.card
        if note.kind == LACKED:
            return self.known & note.cards == 0
        if note.kind != LEFT:
            self.known = added(self.known, card)
            return note.kind == RETURNED or self.draw(card)
        if holds(self.known, card):
            self.known = without(self.known, card)
            return True
        if note.draws.not_both:
            self.scarce |= every(card) & HOSTAGE_AND_SEVEN
        if self.scarce == HOSTAGE_AND_SEVEN:
            return False
        return note.held > size(self.known) and holds(note.draws.cards, card) and self.draw(card)

    def known_choices(self, fork: Note) -> i64:
        return fork.cards if fork.kind == FETCHED else fork.cards & self.known

    def unseen_choices(self, fork: Note) -> i64:
        if fork.kind == FETCHED or fork.cards & fork.draws.cards & self.pool == 0:
            return 0
        return fork.held - size(self.known)


@final
class Readings:
    """It remembers which forks lead on, but never lets that change what the dice decide."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.in_hand = Note(PLACED, NO_CARD, trace.holdable, trace.held, trace.draws, 0)
        self.met: dict[tuple[int, int, int, int], Reading | None] = {}
        self.first = self.read_on(Reading(0, 0, DECK, 0, 0))

    def read_on(self, reading: Reading) -> Reading | None:
        """As far as the next fork. None unless some choices lead from there to the end."""
        notes = self.trace.notes
        while reading.index < len(notes):
            note = notes[reading.index]
            if note.kind == PLACED or note.kind == FETCHED:
                key = (int(reading.index), int(reading.known), int(reading.pool), int(reading.scarce))
                if key not in self.met:
                    self.met[key] = reading if self.leads_on(reading, note) else None
                return self.met[key]
            if not reading.take_in(note):
                return None
            reading.index += 1
        return reading if self.may_end(reading) else None

    def may_end(self, reading: Reading) -> bool:
        holdable = self.trace.holdable
        return (
            reading.known & ~holdable == 0
            and size(reading.pool & holdable) >= self.trace.held - size(reading.known)
            and size(reading.pool & FIELD_CARDS) >= reading.placed_unseen
        )

    def leads_on(self, reading: Reading, fork: Note) -> bool:
        if reading.unseen_choices(fork) and self.branch(reading, fork, UNSEEN) is not None:
            return True
        cards = distinct(reading.known_choices(fork))
        while cards and self.branch(reading, fork, card_at(lowest(cards))) is None:
            cards &= cards - 1
        return cards != 0

    def branch(self, reading: Reading, fork: Note, card: i64) -> Reading | None:
        if card not in reading.branches:
            after = Reading(
                reading.index + 1, reading.known, reading.pool, reading.placed_unseen, reading.scarce
            )
            if card == UNSEEN:
                after.placed_unseen += 1
            else:
                after.known = added(after.known, card) if fork.kind == FETCHED else without(after.known, card)
            reading.branches[card] = self.read_on(after)
        return reading.branches[card]

    def choice(self, reading: Reading, fork: Note, dice: Dice) -> i64:
        """Each card that leads on has the same chance."""
        known, unseen = reading.known_choices(fork), reading.unseen_choices(fork)
        while known:
            index = dice.below(size(known) + unseen)
            card: i64 = card_at(nth(known, index)) if index < size(known) else UNSEEN
            if self.branch(reading, fork, card) is not None:
                return card
            if card == UNSEEN:
                unseen = 0
            else:
                known &= ~every(card)
        return UNSEEN

    def deal(self, side: Side, dice: Dice) -> bool:
        """Fill in the side's hidden cards. False in the rare case that the reading taken cannot be dealt."""
        blanks: list[Note] = []
        scarce = self.deal_known(side, blanks, dice).scarce
        if not blanks:
            return True
        dealer = Dealer(blanks, side.deck, dice)
        return dealer.deal() and fill_blanks(side, blanks, [card_at(copy) for copy in dealer.dealt], scarce)

    def deal_known(self, side: Side, blanks: list[Note], dice: Dice) -> Reading:
        """Fill in the cards that one reading names, and add a blank for each that it leaves open."""
        notes, reading = self.trace.notes, self.first
        side.pile = self.trace.pile
        while reading is not None and reading.index < len(notes):
            fork = notes[reading.index]
            card = self.choice(reading, fork, dice)
            reading = self.branch(reading, fork, card)
            if fork.kind == FETCHED:
                side.pile = without(side.pile, card)
            elif card == UNSEEN:
                blanks.append(fork)
            else:
                fill_in(side, fork.mark, card)
        assert reading is not None, "the events contradict each other"
        side.hand, side.deck = reading.known, reading.pool
        for _ in range(self.trace.held - size(reading.known)):
            blanks.append(self.in_hand)
        return reading


def fill_blanks(side: Side, blanks: list[Note], cards: list[int], scarce: i64) -> bool:
    """With the first of these cards of the deck. False if one draw would have to be two of them."""
    for index, blank in enumerate(blanks):
        card: i64 = cards[index]
        side.deck = without(side.deck, card)
        if blank.mark:
            fill_in(side, blank.mark, card)
        else:
            side.hand = added(side.hand, card)
        if blank.draws.not_both:
            scarce |= every(card) & HOSTAGE_AND_SEVEN
    return scarce != HOSTAGE_AND_SEVEN


def fill_in(side: Side, mark: i64, card: i64) -> None:
    place: i64 = 0
    while mark_of(side.piece(place)) != mark:
        place += 1
    side.replace(place, card)
