# mypyc: compiled
"""What a seat knows of one hand: a list of all that entered it and left it, seen or unseen."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.games.hera_and_zeus.rules.bags import ALL_CARDS, PLAIN_CARDS, STOLEN_CARDS, Bags
from spieltisch.games.hera_and_zeus.rules.cards import NO_CARD, SEVEN
from spieltisch.games.hera_and_zeus.rules.effects import persephones_pegasi

# Entries about a card that was seen, at the time or later.
DRAWN: Final = 0
RETURNED: Final = 1
LEFT: Final = 2
# Entries about a bag of cards: one of them was placed, one was taken by Hades, none was in the hand.
PLACED: Final = 3
FETCHED: Final = 4
LACKED: Final = 5


def hostage_and_seven(bags: Bags) -> i64:
    """The only cards that some draws cannot have been. It has two bits even if the deck lacks the 7."""
    return bags.hostage | bags.one(SEVEN)


@final
class UnseenDraws:
    """What the cards in a hand that were drawn unseen can be, at one moment. It never changes."""

    def __init__(self, cards: i64, not_both: bool, late_share: float) -> None:
        self.cards: i64 = cards
        # Only one draw so far can have been the hostage or the 7, so it was not both.
        self.not_both = not_both
        # About how many of them came after the opening hand, from 0 to 1. It weighs the hostage's odds.
        self.late_share = late_share


@final
class LogEntry:
    """It never changes."""

    def __init__(
        self,
        kind: i64,
        card: i64,
        cards: i64,
        held: i64,
        draws: UnseenDraws,
        mark: i64,
        by_chance: bool = False,
    ) -> None:
        self.kind: i64 = kind
        self.card: i64 = card
        self.cards: i64 = cards
        # The size of the hand just before.
        self.held: i64 = held
        self.draws = draws
        # The mark that a placed card bears on the field, from 1.
        self.mark: i64 = mark
        # Whether a Pegasus picked the card, which is the likelier the more copies the hand holds.
        self.by_chance = by_chance

    def named(self, card: i64) -> "LogEntry":
        return LogEntry(LEFT if self.kind == PLACED else RETURNED, card, 0, self.held, self.draws, 0)

    def narrowed(self, cards: i64) -> "LogEntry":
        return LogEntry(self.kind, NO_CARD, self.cards & cards, self.held, self.draws, self.mark)


NO_DRAWS: Final = UnseenDraws(0, False, 0.0)
BARE_ENTRIES: Final[dict[int, LogEntry]] = {}


def bare_entry(kind: i64, card: i64, held: i64, mark: i64) -> LogEntry:
    """Only what `HandLog.seen` reads. All logs share these, which spares the garbage collector."""
    key: int = ((mark * 64 + held) * 32 + card) * 8 + kind
    entry = BARE_ENTRIES.get(key)
    if entry is None:
        entry = BARE_ENTRIES[key] = LogEntry(kind, card, 0, held, NO_DRAWS, mark)
    return entry


def with_back(stolen: bool) -> i64:
    return STOLEN_CARDS if stolen else PLAIN_CARDS


@final
class HandLog:
    def __init__(self, entries: list[LogEntry], draws: UnseenDraws, bags: Bags) -> None:
        self.bags = bags
        self.entries = entries
        self.draws = draws
        self.held: i64 = 0
        # About how many of the cards held were drawn unseen.
        self.held_unseen = 0.0
        # What the hand can hold now.
        self.holdable: i64 = ALL_CARDS
        # The discard pile, with the card that Hades took still in it until that is known.
        self.pile: i64 = 0
        self.marks: i64 = 0
        self.dealt_unseen: i64 = 0
        # How many cards have come from the deck.
        self.drawn: i64 = 0
        # What `seen` has made of the first so many entries.
        self.summed: tuple[i64, i64] = (0, 0)
        # Whether its entries are bare, which is enough for tensors but not for samples.
        self.is_bare = False

    def copy(self) -> "HandLog":
        twin = HandLog(self.entries.copy(), self.draws, self.bags)
        twin.held, twin.held_unseen, twin.holdable = self.held, self.held_unseen, self.holdable
        twin.pile, twin.marks, twin.dealt_unseen = self.pile, self.marks, self.dealt_unseen
        twin.drawn, twin.summed = self.drawn, self.summed
        return twin

    def add(self, kind: i64, card: i64, cards: i64, change: i64, by_chance: bool = False) -> None:
        mark = self.marks if kind == PLACED else i64(0)
        if self.is_bare:
            self.entries.append(bare_entry(kind, card, self.held, mark))
        else:
            self.entries.append(LogEntry(kind, card, cards, self.held, self.draws, mark, by_chance))
        if change < 0:
            self.held_unseen -= self.held_unseen / float(self.held)
        self.held += change

    def draw(self, card: i64) -> None:
        self.add(DRAWN, card, 0, 1)
        self.drawn += 1

    def draw_unseen(self, opening: bool) -> None:
        if opening:
            self.dealt_unseen += 1
        else:
            late = (self.draws.late_share * self.held_unseen + 1.0) / (self.held_unseen + 1.0)
            self.draws = UnseenDraws(
                self.bags.deck, self.draws.cards & hostage_and_seven(self.bags) == 0, late
            )
        self.drawn += 1
        self.held += 1
        self.held_unseen += 1.0

    def receive(self, card: i64) -> None:
        self.add(RETURNED, card, 0, 1)

    def give_up(self, card: i64) -> None:
        self.add(LEFT, card, 0, -1)

    def lose_to_pegasus(self, card: i64) -> None:
        self.add(LEFT, card, 0, -1, by_chance=True)

    def place_unseen(self, stolen: bool) -> i64:
        """Returns the card's mark."""
        self.marks += 1
        self.add(PLACED, NO_CARD, self.bags.field_cards & with_back(stolen), -1)
        return self.marks

    def lack(self, cards: i64) -> None:
        """For stolen cards, which no draw brings."""
        self.add(LACKED, NO_CARD, cards, 0)

    def lack_sevens(self) -> None:
        self.lack(self.bags.sevens)
        self.draws = UnseenDraws(
            self.draws.cards & ~self.bags.sevens, self.draws.not_both, self.draws.late_share
        )

    def show_hand(self, hand: i64) -> None:
        """As if every card left the hand face up and came back."""
        for card in self.bags.cards_in(hand):
            self.give_up(card)
        for card in self.bags.cards_in(hand):
            self.receive(card)

    def index_of(self, kind: i64, mark: i64) -> i64:
        """Below 0 if there is no such entry."""
        for index in range(i64(len(self.entries)) - 1, -1, -1):
            entry = self.entries[index]
            if entry.kind == kind and entry.mark == mark:
                return index
        return -1

    def seen(self) -> i64:
        """The cards seen in the hand. Of the other side, some may since have been placed face down."""
        start, bag = self.summed
        for index in range(start, i64(len(self.entries))):
            entry = self.entries[index]
            if entry.kind == DRAWN or entry.kind == RETURNED:
                bag = self.bags.added(bag, entry.card)
            elif entry.kind == LEFT:
                bag = self.bags.without(bag, entry.card)
            # The hand's last card has left it, as all do for a moment when Pythia shows them.
            if entry.held == 1 and (entry.kind == LEFT or entry.kind == PLACED):
                bag = 0
        self.summed = (len(self.entries), bag)
        return bag

    def name(self, index: i64, card: i64) -> None:
        entry = self.entries[index].named(card)
        self.entries[index] = bare_entry(entry.kind, card, entry.held, 0) if self.is_bare else entry
        self.summed = (0, 0)

    def name_placed(self, mark: i64, card: i64) -> None:
        self.name(self.index_of(PLACED, mark), card)

    def narrow_placed(self, mark: i64, cards: i64) -> None:
        index = self.index_of(PLACED, mark)
        self.entries[index] = self.entries[index].narrowed(cards)

    def discard(self, card: i64) -> None:
        if self.pile & self.bags.every(card) == self.bags.every(card):
            self.name_fetched(card)
        self.pile = self.bags.added(self.pile, card)

    def take_back(self, card: i64) -> None:
        self.pile = self.bags.without(self.pile, card)
        self.receive(card)

    def fetch_unseen(self, stolen: bool) -> None:
        self.add(FETCHED, NO_CARD, self.pile & with_back(stolen), 1)

    def name_fetched(self, card: i64) -> None:
        self.name(self.index_of(FETCHED, 0), card)
        self.pile = self.bags.without(self.pile, card)

    def show_pile(self, pile: i64) -> None:
        for card in self.bags.cards_in(self.pile & ~pile):
            self.name_fetched(card)

    def take_back_pegasi(self, pegasi: i64) -> None:
        """How many Persephone finds can tell whether Hades took one."""
        index = self.index_of(FETCHED, 0)
        if index >= 0:
            for card in self.bags.cards_in(self.bags.distinct(self.entries[index].cards)):
                if (
                    persephones_pegasi(self.bags.without(self.pile, card) & self.bags.pegasi, self.held)
                    != pegasi
                ):
                    self.entries[index] = self.entries[index].narrowed(~self.bags.every(card))
        for card in self.bags.cards_in(pegasi):
            self.take_back(card)


def empty_hand_log(bags: Bags) -> HandLog:
    return HandLog([], UnseenDraws(bags.deck & ~bags.hostage, False, 0.0), bags)
