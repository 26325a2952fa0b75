"""The true state of a game, and the rules that change it."""

from spieltisch import CHANCE
from spieltisch.authoring import Position

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = ("9", "10", "jack", "queen", "king", "ace")
SPADES = 3
HAND = 5
# A card is a number. An action is a card to play, or DEAL plus a card.
CARDS = range(24)
DEAL = 24


def suit(card: int) -> int:
    return card // len(RANKS)


def rank(card: int) -> int:
    return card % len(RANKS)


def code(card: int) -> str:
    return f"{SUITS[suit(card)]}-{RANKS[rank(card)]}"


class Table(Position):
    def __init__(self, seats: int, trumps: bool) -> None:
        super().__init__(seats)
        self.trumps = trumps
        self.hands: list[list[int]] = [[] for _ in range(seats)]
        # The cards of this trick, each with its seat.
        self.trick: list[tuple[int, int]] = []
        self.played: list[int] = []
        self.won = [0] * seats

    def copy(self) -> "Table":
        twin = Table(self.seats, self.trumps)
        twin.copy_standing(self)
        twin.hands = [list(hand) for hand in self.hands]
        twin.trick, twin.played = list(self.trick), list(self.played)
        twin.won = list(self.won)
        return twin

    def legal(self) -> list[int]:
        if self.actor == CHANCE:
            return [DEAL + card for card in self.rest()]
        hand = sorted(self.hands[self.actor])
        following = [card for card in hand if suit(card) == self.suit_led()]
        return following or hand

    def apply(self, action: int) -> None:
        if self.actor == CHANCE:
            self.deal(action - DEAL)
        else:
            self.play(action)

    def own_cards(self, seat: int) -> tuple[int, ...]:
        return tuple(sorted(self.hands[seat]))

    def scores(self) -> tuple[int, ...]:
        return tuple(self.won)

    def rest(self) -> list[int]:
        """The cards that are in no hand and have not been played."""
        placed = set(self.played).union(*self.hands)
        return [card for card in CARDS if card not in placed]

    def suit_led(self) -> int | None:
        return suit(self.trick[0][1]) if self.trick else None

    def strength(self, card: int) -> tuple[bool, bool, int]:
        return self.trumps and suit(card) == SPADES, suit(card) == self.suit_led(), rank(card)

    def deal(self, card: int) -> None:
        dealt = sum(map(len, self.hands))
        seat = dealt % self.seats
        self.hands[seat].append(card)
        self.tell("deal", (seat,), secret=(card,), witnesses=1 << seat)
        if dealt + 1 == HAND * self.seats:
            self.actor = 0

    def play(self, card: int) -> None:
        seat = self.actor
        self.hands[seat].remove(card)
        self.trick.append((seat, card))
        self.played.append(card)
        self.tell("play", (seat, card))
        self.actor = (seat + 1) % self.seats
        if len(self.trick) == self.seats:
            self.take_trick()

    def take_trick(self) -> None:
        taker, card = max(self.trick, key=lambda entry: self.strength(entry[1]))
        self.tell("trick", (taker, card))
        self.won[taker] += 1
        self.trick, self.actor = [], taker
        if sum(self.won) == HAND:
            best = [seat for seat in range(self.seats) if self.won[seat] == max(self.won)]
            self.finish(sum(1 << seat for seat in best), "tricks")
