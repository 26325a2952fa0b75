# mypyc: compiled
"""A decision as its chooser sees it: own cards, backs and the table, and nothing of the other hands.

A move's merit, in points, is the sum of eleven weights. Nine are its entries in rows that are picked by the
stage of the trick and one other aspect each; two depend on the move in more detail.
"Ours" is the turn's cult throughout, also when an opponent has been asked.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most
from spieltisch.games.twilight.bots.expert.deal import (
    ASKING,
    MOVES,
    SIZES,
    SUIT,
    Deal,
    joined,
    multiplier_in,
    souls_in,
    suit_at,
)
from spieltisch.games.twilight.rules.cards import MULTIPLIERS, RANKS

# A weight is a byte, and counts half points from this.
ZERO: Final = 128
CLERICS: Final = 0b111110
SOUL_CARDS: Final = 0b11111 << 6

# Where each table begins: in rows, and from CARD_ODDS on in weights.
RANK_ROWS: Final = 0
POT_ROWS: Final = RANK_ROWS + 96 * 16
TIME_ROWS: Final = POT_ROWS + 32 * 45
OUR_BACK_ROWS: Final = TIME_ROWS + 16 * 63
THEIR_BACK_ROWS: Final = OUR_BACK_ROWS + 32 * 64
HAND_ROWS: Final = THEIR_BACK_ROWS + 16 * 144
OTHER_HAND_ROWS: Final = HAND_ROWS + 32 * 64
UNSEEN_ROWS: Final = OTHER_HAND_ROWS + 32 * 64
STAKE_ROWS: Final = UNSEEN_ROWS + 32 * 64
CARD_ODDS: Final = (STAKE_ROWS + 32 * 54) * MOVES
CARD_COST: Final = CARD_ODDS + 96 * 4 * 64
ASK_ODDS: Final = CARD_COST + 32 * 14 * 16
ASK_LOAD: Final = ASK_ODDS + 24 * 12 * 20
WEIGHTS: Final = ASK_LOAD + 8 * 12 * 48


def outline(suit: int) -> int:
    """One of 64: the best cleric, and whether there is a second, a purgatory, a soul, a sanctuary."""
    best = 3 if suit & 0b10 else 2 if suit & 0b1100 else 1 if suit & 0b110000 else 0
    second = (suit & CLERICS).bit_count() > 1
    return best + 4 * second + 8 * (suit & 1) + 16 * (suit & SOUL_CARDS > 0) + 32 * (suit >> 11 > 0)


OUTLINES: Final = bytes([outline(suit) for suit in range(SUIT + 1)])
# For each rank, how many faces are higher.
HIGHER: Final = bytes([11, 6, 5, 4, 3, 2, 1, 0])
KINDS: Final = bytes([0] + [1] * 5 + [2] * 5 + [3] * 3)
FACTORS: Final = bytes([sum(MULTIPLIERS[11 + n] for n in range(3) if held >> n & 1) for held in range(8)])


def count(suit: i64, most: i64) -> i64:
    return at_most(SIZES[suit], most)


def some(suit: i64) -> i64:
    return 1 if suit else 0


def above(rank: i64) -> i64:
    one: i64 = 1
    faces: i64 = HIGHER[rank]
    return (one << faces) - 1


def grade(multiplier: i64) -> i64:
    return at_most((multiplier + 1) >> 1, 2)


def outlined(suit: i64) -> i64:
    return OUTLINES[suit]


def weight(weights: bytes, entry: i64) -> i64:
    return weights[entry]


@final
class Draft:
    """Weights while they learn, each with a second byte for 256ths. Floats would be boxed, and slow."""

    def __init__(self) -> None:
        self.weights = bytearray([ZERO]) * WEIGHTS
        self.fractions = bytearray([128]) * WEIGHTS

    def add(self, entry: i64, amount: i64) -> None:
        total: i64 = self.fractions[entry]
        total += amount
        self.fractions[entry] = total & 255
        if total >> 8:
            whole: i64 = self.weights[entry]
            whole += total >> 8
            self.weights[entry] = 0 if whole < 0 else at_most(whole, 255)


@final
class Features:
    def __init__(self) -> None:
        self.turn: i64 = 0
        self.ours: i64 = 0
        self.hand: i64 = 0
        self.other_hand: i64 = 0
        self.unseen: i64 = 0
        self.other_unseen: i64 = 0
        self.winning: i64 = 0
        self.phase: i64 = 0
        # Who was asked, how many cards are down and who leads; then also how safe that lead is.
        self.stage: i64 = 0
        self.standing: i64 = 0
        self.rank_row: i64 = 0
        self.pot_row: i64 = 0
        self.time_row: i64 = 0
        self.our_back_row: i64 = 0
        self.their_back_row: i64 = 0
        self.hand_row: i64 = 0
        self.other_hand_row: i64 = 0
        self.unseen_row: i64 = 0
        self.stake_row: i64 = 0

    def look_at(self, deal: Deal) -> None:
        turn, chooser = deal.turn, deal.chooser
        cult = turn & 1
        ours, theirs = deal.suits(cult), deal.suits(1 - cult)
        hand, other_hand = suit_at(ours, chooser), suit_at(theirs, chooser)
        if deal.solo and chooser & 1 == 0:
            other_hand |= suit_at(theirs, chooser + 2)
            if chooser == turn:
                hand |= suit_at(ours, chooser + 2)
        left, other_left = joined(ours), joined(theirs)
        unseen, other_unseen = left & ~hand, other_left & ~other_hand
        down, trick = deal.played & 3, deal.played >> 2
        rank = deal.best_rank if down else 1
        winning = above(rank)
        moment = ((chooser - turn) & 3) * 4 + down
        stage = moment * 2 + (1 if down and deal.best_place & 1 == cult else 0)
        standing = stage * 3 + (0 if down == 3 else count(other_unseen & winning, 2))
        self.turn, self.ours, self.hand, self.other_hand = turn, ours, hand, other_hand
        self.unseen, self.other_unseen, self.winning = unseen, other_unseen, winning
        self.phase, self.stage, self.standing = at_most((trick * 3) >> 2, 3), stage, standing

        self.rank_row = (RANK_ROWS + standing * 16 + rank * 2 + some(hand & winning)) * MOVES
        pot = at_most((souls_in(deal.pot) + 1) >> 2, 4) * 3 + grade(multiplier_in(deal.pot, cult))
        self.pot_row = (POT_ROWS + stage * 45 + pot * 3 + grade(multiplier_in(deal.pot, 1 - cult))) * MOVES
        purgatories = ((left & 1) + (hand & 1)) * 3 + (other_left & 1) + (other_hand & 1)
        self.time_row = (TIME_ROWS + moment * 63 + trick * 9 + purgatories) * MOVES
        backs = count(suit_at(ours, turn + 1), 3) * 4 + count(suit_at(ours, turn + 3), 3)
        backs = backs * 4 + count(suit_at(ours, turn + 2) & ~hand, 3)
        self.our_back_row = (OUR_BACK_ROWS + stage * 64 + backs) * MOVES
        backs = count(suit_at(theirs, turn + 1), 3) * 4 + count(suit_at(theirs, turn + 3), 3)
        backs = backs * 9 + count(suit_at(theirs, turn), 2) * 3 + count(suit_at(theirs, turn + 2), 2)
        self.their_back_row = (THEIR_BACK_ROWS + moment * 144 + backs) * MOVES
        self.hand_row = (HAND_ROWS + stage * 64 + outlined(hand)) * MOVES
        self.other_hand_row = (OTHER_HAND_ROWS + stage * 64 + outlined(other_hand)) * MOVES
        self.unseen_row = (UNSEEN_ROWS + stage * 64 + outlined(unseen)) * MOVES
        stakes = grade(multiplier_in(deal.taken(cult), cult)) * 3
        stakes += grade(multiplier_in(deal.taken(1 - cult), 1 - cult))
        stakes = stakes * 6 + grade(FACTORS[left >> 11]) * 2 + some(other_left >> 11)
        self.stake_row = (STAKE_ROWS + stage * 54 + stakes) * MOVES

    def asked(self, move: i64) -> i64:
        """One of 12: whom the move asks, and how many cards they can choose from."""
        distance = move - ASKING
        return distance * 4 + count(suit_at(self.ours, self.turn + distance), 4) - 5

    def odds_entry(self, move: i64) -> i64:
        """How likely the move is to take the trick."""
        if move > ASKING:
            cards = count(self.unseen & self.winning, 3) * 5 + count(self.unseen & ~self.winning, 4)
            return ASK_ODDS + (self.standing * 12 + self.asked(move)) * 20 + cards
        higher = above(RANKS[move])
        kind: i64 = KINDS[move]
        odds = count(self.other_unseen & higher, 3) * 4 + some(self.other_hand & higher) * 2
        odds += (self.winning >> move) & 1
        return CARD_ODDS + (self.standing * 4 + self.phase) * 64 + kind * 16 + odds

    def load_entry(self, move: i64) -> i64:
        """What an ask may bring, or what a card leaves behind in the hand."""
        if move > ASKING:
            cards = count(self.unseen >> 11, 3) * 4 + count(self.unseen & SOUL_CARDS, 3)
            cards = cards * 3 + count(self.unseen & CLERICS, 2)
            return ASK_LOAD + (self.stage * 12 + self.asked(move)) * 48 + cards
        rest = count(self.hand, 4) * 4 - 4 + some(self.hand & above(RANKS[move])) * 2
        return CARD_COST + (self.stage * 14 + move) * 16 + rest + some(self.hand >> (move + 1))

    def merit(self, move: i64, weights: bytes) -> float:
        total = (
            weight(weights, self.rank_row + move)
            + weight(weights, self.pot_row + move)
            + weight(weights, self.time_row + move)
            + weight(weights, self.our_back_row + move)
            + weight(weights, self.their_back_row + move)
            + weight(weights, self.hand_row + move)
            + weight(weights, self.other_hand_row + move)
            + weight(weights, self.unseen_row + move)
            + weight(weights, self.stake_row + move)
            + weight(weights, self.odds_entry(move))
            + weight(weights, self.load_entry(move))
        )
        return 0.5 * float(total - 11 * ZERO)

    def nudge(self, move: i64, draft: Draft, amount: i64) -> None:
        draft.add(self.rank_row + move, amount)
        draft.add(self.pot_row + move, amount)
        draft.add(self.time_row + move, amount)
        draft.add(self.our_back_row + move, amount)
        draft.add(self.their_back_row + move, amount)
        draft.add(self.hand_row + move, amount)
        draft.add(self.other_hand_row + move, amount)
        draft.add(self.unseen_row + move, amount)
        draft.add(self.stake_row + move, amount)
        draft.add(self.odds_entry(move), amount)
        draft.add(self.load_entry(move), amount)
