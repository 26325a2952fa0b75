# mypyc: compiled
"""Brings a deal that fits to its true odds, by the Metropolis algorithm on the run of hidden steps behind it.

Counting the runs instead would take a table of all hands that a player may have held, and an opening hand
alone can be several hundred thousand. Every exchange here is as likely to be proposed as its reverse, and
is made by the ratio of the runs' weights. So no deal on the way contradicts the log.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.position import Knowledge, Sampler
from spieltisch.games.hera_and_zeus.knowledge.hand_log import FETCHED, LACKED, LEFT, PLACED
from spieltisch.games.hera_and_zeus.knowledge.runs import FIRST_CHOICE, POSITIONS, KindLog, Runs
from spieltisch.games.hera_and_zeus.rules.cards import CARDS, SEVEN
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import Side, mark_of
from spieltisch.games.hera_and_zeus.rules.turns import is_stuck

# A round proposes one exchange for each unseen draw, and this many for each choice.
TRIES_FOR_A_CHOICE: Final = 8
# An early choice is harder to change: it cannot trade with the hand, but only together with a draw.
TRIES_FOR_AN_EARLY_CHOICE: Final = 32
# After so many rounds, a deal no longer shows where it began.
ROUNDS: Final = 24
# A search needs the right odds only over many deals, so it takes one after this many proposals.
TRIES_IN_A_SEARCH: Final = 32


@final
class Kind:
    """A kind of card, with the slots that it has in a run."""

    def __init__(self, card: i64, log: KindLog) -> None:
        self.card: i64 = card
        self.log = log
        self.slots: i64 = 0
        self.weight: i64 = 0


@final
class Run:
    """One side's hidden steps."""

    def __init__(self, runs: Runs, marked: Side, dealt: Side, dice: Dice) -> None:
        """It begins as a run that leads to the side as it was dealt."""
        self.runs = runs
        self.bags = runs.bags
        self.dice = dice
        self.seat: i64 = marked.seat
        self.positions: i64 = size(runs.pool)
        self.round = list(range(int(runs.draws)))
        for choice in range(len(runs.choices)):
            tries = TRIES_FOR_AN_EARLY_CHOICE if choice < runs.early_choices else TRIES_FOR_A_CHOICE
            self.round += [FIRST_CHOICE + choice] * tries
        self.kinds = [Kind(card, log) for card, log in enumerate(runs.kinds)]
        self.owners = [self.kinds[0]] * (FIRST_CHOICE + len(runs.choices))
        self.places = [place_of(marked, entry.mark) for entry in runs.choices]
        self.free: i64 = 0
        if not self.retrace(dealt, False):
            self.retrace(dealt, True)
        for kind in self.kinds:
            kind.weight = kind.log.weight(kind.slots)
            assert kind.weight, "the deal does not fit the log"

    def give(self, slot: i64, card: i64) -> None:
        self.owners[slot] = self.kinds[card]
        self.kinds[card].slots |= bit(slot)
        self.free &= ~bit(slot)

    def retrace(self, dealt: Side, in_order: bool) -> bool:
        """Find a draw for each card that needs one. At random that may fail, and in order it cannot."""
        runs = self.runs
        for kind in self.kinds:
            kind.slots = 0
        self.free = bit(self.positions) - 1
        known: i64 = 0
        without_seven: i64 = 0
        choice: i64 = 0
        for index, entry in enumerate(runs.hand_log.entries):
            drawn, card = bit(runs.draws_before[index]) - 1, entry.card
            if entry.kind == PLACED or entry.kind == FETCHED:
                taken = runs.hand_log.pile & ~dealt.pile
                card = (
                    dealt.card(self.places[choice])
                    if entry.kind == PLACED
                    else self.bags.card_at(lowest(taken))
                )
                self.give(FIRST_CHOICE + choice, card)
                choice += 1
            if entry.kind == LACKED:
                without_seven = drawn if self.bags.holds(entry.cards, SEVEN) else without_seven
            elif entry.kind != LEFT and entry.kind != PLACED:
                known = self.bags.added(known, card)
            elif self.bags.holds(known, card):
                known = self.bags.without(known, card)
            elif not self.draw(self.bags.one(card), drawn, without_seven, in_order):
                return False
        drawn = bit(runs.draws) - 1
        return self.draw(dealt.hand & ~known, drawn, without_seven, in_order) and self.draw(
            dealt.deck, ~drawn, 0, in_order
        )

    def draw(self, cards: i64, among: i64, without_seven: i64, in_order: bool) -> bool:
        while cards:
            card = self.bags.card_at(lowest(cards))
            slots = among & self.free & self.kinds[card].log.allowed
            if card == SEVEN:
                slots &= ~without_seven
            if slots == 0:
                return False
            self.give(lowest(slots) if in_order else self.dice.member(slots), card)
            cards &= cards - 1
        return True

    def shuffle(self, tries: i64) -> None:
        for _ in range(tries):
            slot = self.dice.choice(self.round)
            if slot < FIRST_CHOICE:
                self.redraw(slot)
            else:
                self.choose_again(slot - FIRST_CHOICE)

    def redraw(self, position: i64) -> None:
        other = self.dice.below(self.positions)
        self.exchange(self.owners[position], self.owners[other], bit(position) | bit(other))

    def choose_again(self, choice: i64) -> None:
        """Often that fits only if the two kinds also exchange other choices, or positions in the deck."""
        dice, slots = self.dice, bit(FIRST_CHOICE + choice)
        old = self.owners[FIRST_CHOICE + choice]
        new = self.kinds[self.bags.card_at(dice.member(self.bags.distinct(self.runs.choices[choice].cards)))]
        if new is old:
            return
        others = (old.slots | new.slots) & ~POSITIONS & ~slots
        while others and dice.below(2):
            slot = bit(dice.member(others))
            slots |= slot
            others &= ~slot
        olds, news = old.slots & POSITIONS, new.slots & POSITIONS
        more = dice.below(4) != 0
        while olds and news and more:
            slots |= bit(dice.member(olds)) | bit(dice.member(news))
            olds &= ~slots
            news &= ~slots
            more = dice.below(8) == 0
        self.exchange(old, new, slots)

    def exchange(self, old: Kind, new: Kind, slots: i64) -> None:
        """Each of these slots passes from one kind to the other, if the weights allow it."""
        if old is new:
            return
        olds_weight = old.log.weight(old.slots ^ slots)
        if olds_weight == 0:
            return
        news_weight = new.log.weight(new.slots ^ slots)
        before, after = float(old.weight * new.weight), float(olds_weight * news_weight)
        if after < before and after <= before * self.dice.fraction():
            return
        old.slots, old.weight = old.slots ^ slots, olds_weight
        new.slots, new.weight = new.slots ^ slots, news_weight
        while slots:
            slot = lowest(slots)
            self.owners[slot] = new if self.owners[slot] is old else old
            slots &= slots - 1

    def deal(self, side: Side) -> None:
        runs, past = self.runs, self.runs.so_far()
        side.hand = side.deck = 0
        for card in range(i64(CARDS)):
            kind = self.kinds[card]
            first: i64 = self.bags.first_bit[card]
            side.hand |= (bit(kind.log.held(kind.slots, past)) - 1) << first
            side.deck |= (bit(size(kind.slots & ~past)) - 1) << first
        for index, choice in enumerate(runs.choices):
            card = self.owners[FIRST_CHOICE + index].card
            if choice.kind == PLACED:
                side.replace(self.places[index], card)
            else:
                side.pile = self.bags.without(runs.hand_log.pile, card)


def place_of(side: Side, mark: i64) -> i64:
    """0 for no mark."""
    place: i64 = 0
    while mark and mark_of(side.piece(place)) != mark:
        place += 1
    return place


@final
class Shuffler(Sampler[HeraPosition]):
    """Its first deal is a sample. Each later one is the last, shuffled a little more."""

    def __init__(
        self, knowledge: Knowledge[HeraPosition], dice: Dice, start: HeraPosition, runs: list[Run]
    ) -> None:
        super().__init__(knowledge, dice)
        self.start = start
        self.runs = runs
        self.is_mixed = False

    def next(self) -> HeraPosition:
        position = self.start.copy()
        while True:
            for run in self.runs:
                run.shuffle(TRIES_IN_A_SEARCH if self.is_mixed else ROUNDS * len(run.round))
                run.deal(position.side(run.seat))
            if not is_stuck(position):
                self.is_mixed = True
                return position
