# mypyc: compiled
"""One deal, cut down to what its play and its score depend on.

A suit is the bit set of the faces that someone holds of one cult. A move is a face of the turn's cult, or
`ASKING` plus the distance to the place that is asked.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.games.twilight.rules.cards import (
    CARDS,
    MOON,
    MULTIPLIERS,
    PURGATORY_RANK,
    RANKS,
    SOULS,
    SUN,
    multiplier,
    souls,
)
from spieltisch.games.twilight.rules.match import NOBODY
from spieltisch.games.twilight.rules.position import TwilightPosition

SUIT: Final = (1 << 14) - 1
ASKING: Final = 13
FIRSTS: Final = bytes([(suit ^ (suit - 1)).bit_length() - 1 for suit in range(SUIT + 1)])


def first(moves: i64) -> i64:
    if moves & SUIT:
        return FIRSTS[moves & SUIT]
    skipped: i64 = FIRSTS[moves >> 14]
    return 14 + skipped


def suit_at(suits: i64, place: i64) -> i64:
    return (suits >> (14 * (place & 3))) & SUIT


def tally(cards: i64) -> i64:
    """A heap of cards as one number that can be added: its souls, and each cult's multiplier."""
    return souls(cards) | multiplier(cards, MOON) << 8 | multiplier(cards, SUN) << 12


def souls_in(heap: i64) -> i64:
    return heap & 255


def multiplier_in(heap: i64, cult: i64) -> i64:
    return (heap >> (8 + 4 * cult)) & 15


@final
class Deal:
    def __init__(self, solo: bool) -> None:
        self.solo = solo
        # Each cult's cards: a suit for each place, 14 bits apart.
        self.moon: i64 = 0
        self.sun: i64 = 0
        self.turn: i64 = 0
        # The place that was asked, or else the turn's.
        self.chooser: i64 = 0
        self.played: i64 = 0
        self.best_rank: i64 = -1
        self.best_place: i64 = 0
        # Tallies. The pot is the trick with those that wait.
        self.pot: i64 = 0
        self.moon_taken: i64 = 0
        self.sun_taken: i64 = 0

    def become(self, other: "Deal") -> None:
        self.moon, self.sun, self.played = other.moon, other.sun, other.played
        self.turn, self.chooser = other.turn, other.chooser
        self.best_rank, self.best_place = other.best_rank, other.best_place
        self.pot, self.moon_taken, self.sun_taken = other.pot, other.moon_taken, other.sun_taken

    def copy(self) -> "Deal":
        twin = Deal(self.solo)
        twin.become(self)
        return twin

    def suits(self, cult: i64) -> i64:
        return self.sun if cult else self.moon

    def toggle(self, cult: i64, place: i64, faces: i64) -> None:
        if cult:
            self.sun ^= faces << (14 * place)
        else:
            self.moon ^= faces << (14 * place)

    def taken(self, cult: i64) -> i64:
        return self.sun_taken if cult else self.moon_taken

    def score(self, cult: i64) -> i64:
        return souls_in(self.taken(cult)) * multiplier_in(self.taken(cult), cult)

    def moves(self) -> i64:
        turn = self.turn
        suits = self.suits(turn & 1)
        moves = suit_at(suits, self.chooser)
        if self.chooser != turn:
            return moves
        if suit_at(suits, turn + 1):
            moves |= 1 << 14
        if suit_at(suits, turn + 3):
            moves |= 1 << 16
        if self.solo and turn & 1 == 0:
            return moves | suit_at(suits, turn + 2)
        return moves | 1 << 15 if suit_at(suits, turn + 2) else moves

    def make(self, move: i64) -> None:
        turn = self.turn
        if move > ASKING:
            self.chooser = (turn + move - ASKING) & 3
            return
        anywhere: i64 = 1 | 1 << 14 | 1 << 28 | 1 << 42
        if turn & 1:
            self.sun &= ~(anywhere << move)
        else:
            self.moon &= ~(anywhere << move)
        rank: i64 = RANKS[move]
        load: i64 = SOULS[move]
        factor: i64 = MULTIPLIERS[move]
        self.pot += load + (factor << (8 + 4 * (turn & 1)))
        if rank > self.best_rank:
            self.best_rank, self.best_place = rank, turn
        self.played += 1
        if self.played & 3:
            self.turn = self.chooser = (turn + 1) & 3
            return
        if self.best_rank != PURGATORY_RANK:
            if self.best_place & 1:
                self.sun_taken += self.pot
            else:
                self.moon_taken += self.pot
            self.pot = 0
        self.turn = self.chooser = self.best_place
        self.best_rank = -1

    def cards_left(self) -> i64:
        return CARDS - self.played


def deal_of(position: TwilightPosition) -> Deal:
    deal = Deal(position.seats == 3)
    for place in range(4):
        deal.toggle(MOON, place, position.hand(place) & SUIT)
        deal.toggle(SUN, place, position.hand(place) >> 14)
    deal.turn = position.turn
    deal.chooser = position.turn if position.asked == NOBODY else position.asked
    deal.played = position.played
    deal.best_rank, deal.best_place = position.rank_to_beat(), position.best_place & 3
    deal.pot = tally(position.trick | position.waiting)
    deal.moon_taken, deal.sun_taken = tally(position.moon_taken), tally(position.sun_taken)
    return deal
