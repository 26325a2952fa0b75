# mypyc: compiled
"""What one seat sees of a position, as the inputs of a network.

The hall is the same from opposite corners, so sides 2 and 3 see it turned round, as sides 0 and 1.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.games.kafkas_halle.bots.distance import distance, distance_map
from spieltisch.games.kafkas_halle.bots.expert.network import Input, Network
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import (
    EXTRA,
    FORWARD,
    KINDS,
    PULL,
    PUSH,
    RUN_UP,
    TURN,
    VETO_MOVE,
    category,
    copies,
    cost,
    is_direction,
    total,
)
from spieltisch.games.kafkas_halle.rules.hall import (
    FIRST_DARK,
    FIRST_LIGHT,
    PIECES,
    square_of,
    step_towards,
    turned,
)
from spieltisch.games.kafkas_halle.rules.position import TRADING, KafkaPosition

# A change of distance is one of 16 grades.
BLOCKED: Final = 0
NO_GAIN: Final = 5
OUT: Final = 15
GRADES: Final = 16
# Another's turn, the seat's own with at most one action, or with more.
TEMPOS: Final = 3
# 64 squares, for each of the two diagonals.
PLACES: Final = 128
# Offsets of up to three squares each way; anything further counts as three.
OFFSETS: Final = 49

# Where each group of inputs begins.
OPTIONS: Final = 0
MOMENT: Final = OPTIONS + 4
TRADE: Final = MOMENT + 4 * 6 * 3
UNKNOWN: Final = TRADE + 1
LOST: Final = UNKNOWN + 5 * TEMPOS
PAWN: Final = LOST + 2 * 4
FACING: Final = PAWN + PLACES
DISTANCE: Final = FACING + 2 * PLACES * 4
THIRD_DISTANCE: Final = DISTANCE + 2 * 64
RIVAL_OFFSET: Final = THIRD_DISTANCE + 32
RIVAL_SEAT: Final = RIVAL_OFFSET + OFFSETS
BARRIER: Final = RIVAL_SEAT + 4
BARRIER_OFFSET: Final = BARRIER + 2 * PLACES
HELD: Final = BARRIER_OFFSET + 2 * 2 * OFFSETS
WAY: Final = HELD + KINDS * 2 * TEMPOS
GAIN: Final = WAY + PLACES * 4
HARM: Final = GAIN + (PULL + 1) * TEMPOS * GRADES
OPENINGS: Final = HARM + 2 * TEMPOS * GRADES
PROSPECTS: Final = OPENINGS + 16
UNSEEN: Final = PROSPECTS + 3 * 12
INPUTS: Final = UNSEEN + 3 * 8

# A first guess at the logit, which the network corrects: so much for each unit of distance ahead.
LEAD: Final = 0.02
IMAGINED_RIVAL: Final = 85


def grade(gain: i64) -> i64:
    return max(BLOCKED + 1, min(OUT - 1, NO_GAIN + ((gain + 2) >> 2)))


def grade_towards(grades: i64, edge: i64) -> i64:
    return (grades >> (4 * edge)) & 15


def seen_from(side: i64, pieces: i64, piece: i64) -> i64:
    square = square_of(pieces, piece)
    span: i64 = 0 if piece < FIRST_LIGHT else 1 if piece < FIRST_DARK else 16
    return square if side < 2 else 0x77 - square - span


def place(side: i64, square: i64) -> i64:
    return 64 * (side & 1) + 8 * (square >> 4) + (square & 7)


def offset(origin: i64, square: i64) -> i64:
    ranks, files = (square >> 4) - (origin >> 4), (square & 7) - (origin & 7)
    return 7 * max(-3, min(3, ranks)) + max(-3, min(3, files)) + 24


@final
class Features:
    """`hand` is the part of the seat's hand that counts as known, and `unknown` more cards are to come."""

    def __init__(self, network: Network, position: KafkaPosition, seat: i64, hand: i64, unknown: i64) -> None:
        self.inputs = network.inputs
        self.active: list[Input] = []
        self.seat: i64 = seat
        self.hand: i64 = hand
        self.unknown: i64 = unknown
        self.distances = distance_map(position.hall, position.pieces, seat)
        self.distance: i64 = self.distances[square_of(position.pieces, seat)]
        self.tempo: i64 = 0 if seat != position.player else 1 if position.actions < 2 else 2
        self.rival: i64 = NOBODY
        self.rival_distance: i64 = IMAGINED_RIVAL
        self.guess = 0.0
        self.see_race(position)
        self.see_moment(position)
        self.see_pawn(position, seat, 0, self.distance)
        self.see_barriers(position)
        self.see_cards(position)

    def on(self, number: i64) -> None:
        self.active.append(self.inputs[number])

    def see_race(self, position: KafkaPosition) -> None:
        """The rival is whoever else is nearest to their exit."""
        seat, pieces = self.seat, position.pieces
        third: i64 = 255
        odds_against = 0.0
        other = position.next_seat(seat)
        while other != seat:
            needed = distance(position.hall, pieces, other)
            if position.seats > 2:
                odds_against += math.exp(LEAD * float(self.distance - needed))
            if self.rival == NOBODY:
                self.rival, self.rival_distance = other, needed
            elif needed < self.rival_distance:
                third, self.rival, self.rival_distance = self.rival_distance, other, needed
            else:
                third = min(third, needed)
            other = position.next_seat(other)
        handicap = self.see_despair(0, position.variant.hand_size - total(self.hand) - self.unknown)
        lead = self.rival_distance - self.distance - handicap
        if self.rival != NOBODY:
            lead += self.see_despair(1, position.variant.hand_size - total(position.hand(self.rival)))
            self.see_pawn(position, self.rival, 1, self.rival_distance)
            side = position.hall.side(seat)
            self.on(RIVAL_OFFSET + offset(seen_from(side, pieces, seat), seen_from(side, pieces, self.rival)))
        if position.seats > 2:
            self.on(THIRD_DISTANCE + (third >> 3))
            self.on(RIVAL_SEAT + ((self.rival - seat) & 3))
            # These games are long, and so lost cards are missed for longer.
            self.guess = -math.log(odds_against) - LEAD * float(3 * handicap)
        else:
            self.guess = LEAD * float(lead)

    def see_despair(self, whose: i64, lost: i64) -> i64:
        """Returns a guess at the distance that the lost cards cost."""
        if lost:
            self.on(LOST + 4 * whose + min(lost, 3))
        return lost * (4 + ((self.rival_distance if whose else self.distance) >> 3))

    def see_moment(self, position: KafkaPosition) -> None:
        self.on(OPTIONS + (2 if position.seats == 4 else 0) + (1 if position.may_despair else 0))
        wait = (self.seat - position.player + position.seats) % position.seats
        self.on(MOMENT + (6 * wait + min(position.actions, 5)) * 3 + min(position.run_ups, 2))
        self.on(UNKNOWN + TEMPOS * min(self.unknown, 4) + self.tempo)
        if position.phase == TRADING:
            self.on(TRADE)

    def see_pawn(self, position: KafkaPosition, seat: i64, whose: i64, needed: i64) -> None:
        side = position.hall.side(seat)
        here = seen_from(side, position.pieces, seat)
        self.on(FACING + (PLACES * whose + place(side, here)) * 4 + position.quarters)
        self.on(DISTANCE + 64 * whose + (needed >> 2))
        piece: i64 = FIRST_LIGHT
        while piece < PIECES:
            near = offset(here, seen_from(side, position.pieces, piece))
            # A barrier that is far off both ways neither blocks the pawn nor can push it.
            if near != 0 and near != 6 and near != 42 and near != 48:
                self.on(BARRIER_OFFSET + (2 * whose + (1 if piece >= FIRST_DARK else 0)) * OFFSETS + near)
            piece += 1

    def see_barriers(self, position: KafkaPosition) -> None:
        side = position.hall.side(self.seat)
        piece: i64 = FIRST_LIGHT
        while piece < PIECES:
            colour: i64 = 1 if piece >= FIRST_DARK else 0
            self.on(BARRIER + PLACES * colour + place(side, seen_from(side, position.pieces, piece)))
            piece += 1

    def moves(self, position: KafkaPosition, run_ups: i64) -> i64:
        """The grade of a move towards each edge, in four bits each."""
        hall, pieces = position.hall, position.pieces
        grades: i64 = 0
        edge: i64 = 0
        while edge < 4:
            square = hall.landing(pieces, self.seat, step_towards(edge), run_ups)
            if hall.is_free(pieces, square):
                needed: i64 = self.distances[square]
                grades |= (grade(self.distance - needed) if needed else OUT) << (4 * edge)
            edge += 1
        return grades

    def best_move(self, position: KafkaPosition, grades: i64, quarters: i64) -> i64:
        """The best grade of the moves in hand that a card just before them would leave the actions for."""
        best: i64 = BLOCKED
        card: i64 = 0
        while is_direction(card):
            if copies(self.hand, card) and (card != FORWARD or (self.tempo == 2 and position.actions > 2)):
                best = max(best, grade_towards(grades, position.hall.edge(self.seat, quarters, card)))
            card += 1
        return best

    def see_cards(self, position: KafkaPosition) -> None:
        hall, seat, quarters = position.hall, self.seat, position.quarters
        side = hall.side(seat)
        here = place(side, seen_from(side, position.pieces, seat))
        run_ups = position.run_ups if self.tempo else 0
        grades = self.moves(position, run_ups)
        self.on(PAWN + here)
        self.see_deck(position, grades)
        card: i64 = 0
        while card < KINDS:
            held = copies(self.hand, card)
            if held:
                self.on(HELD + 2 * card * TEMPOS + self.tempo)
                if held > 1:
                    self.on(HELD + (2 * card + 1) * TEMPOS + self.tempo)
                if is_direction(card):
                    edge = hall.edge(seat, quarters, card)
                    self.see_gain(card, grade_towards(grades, edge))
                    for _ in range(held):
                        self.on(WAY + 4 * here + (edge ^ (side & 2)))
                elif card == RUN_UP:
                    self.see_gain(card, self.best_move(position, self.moves(position, run_ups + 1), quarters))
                elif category(card) == TURN:
                    self.see_gain(card, self.best_move(position, grades, turned(quarters, card)))
                elif category(card) == PUSH and (card != PULL or self.rival != NOBODY):
                    self.see_push(position, card)
            card += 1

    def see_gain(self, card: i64, gain: i64) -> None:
        self.on(GAIN + (card * TEMPOS + self.tempo) * GRADES + gain)

    def see_push(self, position: KafkaPosition, card: i64) -> None:
        hall = position.hall
        after = hall.after(position.pieces, self.seat, card, self.rival, position.quarters, 0)
        if after == position.pieces:
            self.see_gain(card, BLOCKED)
            return
        needed = distance(hall, after, self.seat)
        self.see_gain(card, grade((self.distance - needed) >> 1) if needed else OUT)
        if self.rival != NOBODY:
            needed = distance(hall, after, self.rival)
            harm = grade((needed - self.rival_distance) >> 1) if needed else BLOCKED
            self.on(HARM + ((TEMPOS if card == PULL else 0) + self.tempo) * GRADES + harm)

    def see_deck(self, position: KafkaPosition, grades: i64) -> None:
        """Which moves would help, and how many of them and of some other cards are still about."""
        unseen = position.variant.deck - position.discards - self.hand
        cards = total(unseen) + 4
        openings: i64 = 0
        promise: i64 = 0
        card: i64 = 0
        while is_direction(card):
            gain = grade_towards(grades, position.hall.edge(self.seat, position.quarters, card)) - NO_GAIN
            if gain > 0:
                openings |= 1 << card
                promise += copies(unseen, card) * min(gain, 4) * (3 - cost(card))
            card += 1
        self.on(OPENINGS + openings)
        self.on(PROSPECTS + 12 * min(self.unknown, 2) + min(11, 7 * promise // cards))
        self.on(UNSEEN + min(7, 36 * copies(unseen, EXTRA) // cards))
        if self.rival != NOBODY:
            self.on(UNSEEN + 8 + min(7, 54 * copies(unseen, VETO_MOVE) // cards))
            self.on(UNSEEN + 16 + min(7, 54 * copies(unseen, PULL) // cards))
