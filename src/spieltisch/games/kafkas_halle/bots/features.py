# mypyc: compiled
"""Kafkas Halle for the network, in any hall. The rival is whoever else is nearest to their exit.

For an actor at the far side of the table the hall is turned round, so that both sides learn together.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import flag, within
from spieltisch.bots.learned.features import Features, Notes
from spieltisch.bots.learned.inputs import Layout, Rows
from spieltisch.core.game import Game
from spieltisch.games.kafkas_halle.bots.distance import OPPOSITE, distance, distance_map
from spieltisch.games.kafkas_halle.bots.heuristics import (
    gain_by_veto,
    is_futile,
    is_idle_play,
    is_time_to_despair,
    overdoes,
)
from spieltisch.games.kafkas_halle.rules.actions import (
    ALLOW,
    NOBODY,
    REDRAW,
    VETO,
    card_of,
    given,
    is_despair,
    is_play,
    is_trade,
    taken,
    target_of,
)
from spieltisch.games.kafkas_halle.rules.cards import (
    EXTRA,
    FORWARD,
    HALF_TURN,
    KINDS,
    ONE_OF_EACH,
    PULL,
    PUSH,
    RUN_UP,
    TURN,
    VETO_MOVE,
    category,
    copies,
    cost,
    distinct,
    first_card,
    is_direction,
    one,
    total,
)
from spieltisch.games.kafkas_halle.rules.hall import (
    FIRST_DARK,
    FIRST_LIGHT,
    NOWHERE,
    PIECES,
    square_of,
    turned,
)
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, KafkaPosition

# Alone, the game is a race against the turns.
SOLO_PATIENCE: Final = 0.92
# A change of distance is one of 16 grades.
BLOCKED: Final = 0
NO_GAIN: Final = 5
OUT: Final = 15
GRADES: Final = 16
# Another's turn, the seat's own with at most one action, or with more.
TEMPOS: Final = 3

SEEN: Final = Layout(60)
MOMENT: Final = SEEN.table(4, 7, 3, 4)
OPTIONS: Final = SEEN.table(4, 2)
LIMIT: Final = SEEN.table(16)
LEAD: Final = SEEN.table(49, TEMPOS)
THIRD: Final = SEEN.table(32, 4)
AT_STAKE: Final = SEEN.table(KINDS, 2, GRADES)
# For the actor, then the rival.
DISTANCE: Final = SEEN.table(2, 64, TEMPOS)
PAWN: Final = SEEN.table(2, 4, 64)
FACING: Final = SEEN.table(2, 4, 64, 4)
WAY: Final = SEEN.table(2, 4, GRADES)
HAND_SIZE: Final = SEEN.table(2, 7)
NEAR_BARRIER: Final = SEEN.table(2, 4, 2, 49)
NEAR_RIVAL: Final = SEEN.table(2, 49)
BARRIER: Final = SEEN.table(2, 2, 64)
HELD: Final = SEEN.table(KINDS, 3, TEMPOS)
GAIN: Final = SEEN.table(PULL + 1, GRADES, TEMPOS)
HARM: Final = SEEN.table(2, GRADES, TEMPOS)
PROMISE: Final = SEEN.table(12, TEMPOS)
UNSEEN: Final = SEEN.table(3, 8)

HIDDEN: Final = Layout(20)
OTHERS_CARD: Final = HIDDEN.table(2, KINDS, GRADES, 2)

# The verbs after those of playing each card.
ON_ANOTHER: Final = KINDS
REDRAWS: Final = KINDS + 2
ENDS: Final = KINDS + 3
ALLOWS: Final = KINDS + 4
VETOES: Final = KINDS + 5
DESPAIRS: Final = KINDS + 6
TRADES: Final = KINDS + 7
VERBS: Final = KINDS + 8

ACTIONS: Final = Layout(5)
VERB: Final = ACTIONS.table(VERBS, 5, 3)
INSTEAD_OF: Final = ACTIONS.table(VERBS, GRADES, 3)
BRINGS: Final = ACTIONS.table(KINDS, GRADES, 3)
COSTS_RIVAL: Final = ACTIONS.table(KINDS, GRADES)
OPENS: Final = ACTIONS.table(KINDS, GRADES, 3)
GIVES: Final = ACTIONS.table(2, KINDS, GRADES)
TAKES: Final = ACTIONS.table(KINDS, GRADES)
STOPS: Final = ACTIONS.table(KINDS, 2, GRADES)


@final
class KafkaFeatures(Features[KafkaPosition]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.seen_layout, self.hidden_layout, self.action_layout = SEEN, HIDDEN, ACTIONS
        self.believed = HIDDEN.size
        self.proposals = 3
        self.shortest_playout = 4
        self.takes_notes = False
        self.patience = SOLO_PATIENCE if game.players == 1 else 1.0

    def write_seen(self, position: KafkaPosition, notes: Notes, row: Rows) -> None:
        seat, now = position.actor, if_allowed(position)
        own = Prospects(now, seat, now.pieces)
        rival, side = rival_of(now, seat), now.hall.side(seat) & 1
        flip = i64(OPPOSITE) if now.hall.side(seat) > 1 else i64(0)
        row.on(MOMENT, (seat - now.player) % now.seats, now.actions, now.run_ups, position.phase)
        row.on(OPTIONS, now.seats - 1, flag(now.may_despair))
        if now.max_turns - now.turns < 32:
            row.on(LIMIT, (now.max_turns - now.turns) >> 1)
        if position.phase == ANSWERING:
            row.on(AT_STAKE, position.card, flag(position.is_forbidden()), grade(gain_by_veto(position) >> 1))
        write_pawn(now, 0, own, flip, row)
        if rival != NOBODY:
            theirs = Prospects(now, rival, now.pieces)
            write_pawn(now, 1, theirs, flip, row)
            row.on(LEAD, (theirs.needed - own.needed + 98) >> 2, own.tempo)
            near = offset(square_of(now.pieces, seat) ^ flip, square_of(now.pieces, rival) ^ flip)
            row.on(NEAR_RIVAL, side, near)
        for other in range(now.seats):
            if other != seat and now.seats > 2:
                row.on(THIRD, distance(now.hall, now.pieces, other) >> 3, (other - seat) % now.seats)
        for piece in range(i64(FIRST_LIGHT), PIECES):
            if square_of(now.pieces, piece) != NOWHERE:
                row.on(BARRIER, side, flag(piece >= FIRST_DARK), cell(barrier_at(now, piece, flip)))
        write_hand(now, own, rival, row)

    def write_hidden(self, position: KafkaPosition, notes: Notes, row: Rows) -> None:
        now = if_allowed(position)
        rival = rival_of(now, position.actor)
        for seat in range(now.seats):
            if seat != position.actor:
                theirs, hand = Prospects(now, seat, now.pieces), now.hand(seat)
                names = distinct(hand) & ONE_OF_EACH
                while names:
                    card = first_card(names)
                    names &= names - 1
                    gain = theirs.gain(card, hand, position.actor)
                    if category(card) == PUSH:
                        gain = theirs.harm(card, position.actor)
                    row.on(OTHERS_CARD, flag(seat == rival), card, gain, copies(hand, card) - 1)

    def options(self, position: KafkaPosition) -> list[int]:
        if position.phase == ANSWERING and changes_nothing(position):
            return [ALLOW]
        return [action for action in position.legal() if is_sensible(position, action)]

    def write_actions(self, position: KafkaPosition, notes: Notes, options: list[int], rows: Rows) -> None:
        seat, left = position.actor, position.actions
        own, hand = Prospects(position, seat, position.pieces), position.hand(seat)
        rival, best = rival_of(position, seat), own.best_move(hand, position.quarters, own.run_ups, 2)
        for option in options:
            action: i64 = option
            verb = verb_of(action, rival)
            rows.on(VERB, verb, left, position.run_ups)
            rows.on(INSTEAD_OF, verb, best, left - 1)
            if is_play(action):
                write_play(position, own, card_of(action), target_of(action), rival, rows)
            elif is_despair(action):
                rows.on(GIVES, 0, card_of(action), own.gain(card_of(action), hand, rival))
            elif is_trade(action):
                rows.on(GIVES, 1, given(action), own.gain(given(action), hand, rival))
                rows.on(TAKES, taken(action), own.gain(taken(action), hand, rival))
            elif action == VETO:
                rows.on(
                    STOPS, position.card, flag(position.is_forbidden()), grade(gain_by_veto(position) >> 1)
                )
            rows.next_row()

    def is_futile(self, position: KafkaPosition, action: i64) -> bool:
        return is_idle_play(position, action)

    def turn(self, position: KafkaPosition) -> i64:
        return position.turns


@final
class Prospects:
    """What each permit would do for a seat, if the pieces stood like this."""

    def __init__(self, position: KafkaPosition, seat: i64, pieces: i64) -> None:
        self.position = position
        self.seat: i64 = seat
        self.pieces: i64 = pieces
        self.distances = distance_map(position.hall, pieces, seat)
        self.needed: i64 = self.distances[square_of(pieces, seat)]
        self.tempo: i64 = 0 if seat != position.player else 1 if position.actions < 2 else 2
        self.run_ups: i64 = position.run_ups if self.tempo else 0

    def move(self, direction: i64, quarters: i64, run_ups: i64) -> i64:
        hall = self.position.hall
        square = hall.landing(self.pieces, self.seat, hall.step(self.seat, quarters, direction), run_ups)
        if not hall.is_free(self.pieces, square):
            return BLOCKED
        needed: i64 = self.distances[square]
        return grade(self.needed - needed) if needed else OUT

    def best_move(self, hand: i64, quarters: i64, run_ups: i64, actions: i64) -> i64:
        best: i64 = BLOCKED
        for direction in range(i64(FORWARD + 1)):
            if copies(hand, direction) and cost(direction) <= actions:
                best = max(best, self.move(direction, quarters, run_ups))
        return best

    def pushed(self, card: i64, target: i64) -> i64:
        if card == PULL and target == NOBODY:
            return self.pieces
        return self.position.hall.after(self.pieces, self.seat, card, target, self.position.quarters, 0)

    def gain(self, card: i64, hand: i64, target: i64) -> i64:
        """Of the card itself, or of the best move in hand that it prepares."""
        position = self.position
        actions = max(1, position.actions - cost(card)) if self.tempo else i64(1)
        if is_direction(card):
            return self.move(card, position.quarters, self.run_ups)
        if card == RUN_UP:
            return self.best_move(hand, position.quarters, self.run_ups + 1, actions)
        if category(card) == TURN:
            return self.best_move(hand, turned(position.quarters, card), self.run_ups, actions)
        if category(card) != PUSH:
            return BLOCKED
        after = self.pushed(card, target)
        if after == self.pieces:
            return BLOCKED
        needed = distance(position.hall, after, self.seat)
        return grade((self.needed - needed) >> 1) if needed else OUT

    def harm(self, card: i64, target: i64) -> i64:
        """That a push does to the target."""
        hall, after = self.position.hall, self.pushed(card, target)
        if after == self.pieces:
            return NO_GAIN
        needed = distance(hall, after, target)
        return grade((needed - distance(hall, self.pieces, target)) >> 1) if needed else BLOCKED


def changes_nothing(position: KafkaPosition) -> bool:
    """Of the card in question, whatever the answers."""
    return not position.run_ups and is_futile(position, position.card, position.target)


def is_sensible(position: KafkaPosition, action: i64) -> bool:
    """Despair can always wait until an action is lacking."""
    if overdoes(position, action) or (is_despair(action) and not is_time_to_despair(position)):
        return False
    if not is_despair(action) or position.actions == 0:
        return True
    hand = position.hand(position.player)
    dear = copies(hand, FORWARD) + copies(hand, HALF_TURN) + copies(hand, PULL)
    return position.actions == 1 and dear > flag(cost(card_of(action)) == 2)


def grade(gain: i64) -> i64:
    return BLOCKED + 1 + within(NO_GAIN - 1 + ((gain + 2) >> 2), OUT - 2)


def cell(square: i64) -> i64:
    return 8 * (square >> 4) + (square & 7)


def offset(origin: i64, square: i64) -> i64:
    """Up to three squares each way. Anything further counts as three."""
    return 7 * within((square >> 4) - (origin >> 4) + 3, 6) + within((square & 7) - (origin & 7) + 3, 6)


def if_allowed(position: KafkaPosition) -> KafkaPosition:
    """Whoever may veto looks at what comes of it if nobody does."""
    if position.phase != ANSWERING:
        return position
    after = position.copy()
    after.settle()
    return after


def rival_of(position: KafkaPosition, seat: i64) -> i64:
    if position.seats < 3:
        return i64(NOBODY) if position.seats == 1 else 1 - seat
    rival, hall = position.next_seat(seat), position.hall
    other = position.next_seat(rival)
    while other != seat:
        if distance(hall, position.pieces, other) < distance(hall, position.pieces, rival):
            rival = other
        other = position.next_seat(other)
    return rival


def verb_of(action: i64, rival: i64) -> i64:
    if is_play(action):
        target = target_of(action)
        return card_of(action) if target in (NOBODY, rival) else ON_ANOTHER + flag(card_of(action) == PULL)
    if is_despair(action) or is_trade(action):
        return DESPAIRS if is_despair(action) else TRADES
    return REDRAWS if action == REDRAW else ALLOWS if action == ALLOW else VETOES if action == VETO else ENDS


def barrier_at(position: KafkaPosition, piece: i64, flip: i64) -> i64:
    """Its end that is nearer to a1. When the hall is turned round, that is the other end."""
    square = square_of(position.pieces, piece)
    return (square + position.hall.span(piece)) ^ flip if flip else square


def write_pawn(position: KafkaPosition, whose: i64, prospects: Prospects, flip: i64, row: Rows) -> None:
    seat = prospects.seat
    side, square = (
        (position.hall.side(seat) + 2 * flag(flip != 0)) % 4,
        square_of(position.pieces, seat) ^ flip,
    )
    row.on(DISTANCE, whose, prospects.needed >> 2, prospects.tempo)
    row.on(PAWN, whose, side, cell(square))
    row.on(FACING, whose, side, cell(square), position.quarters)
    row.on(HAND_SIZE, whose, total(position.hand(seat)))
    for direction in range(i64(FORWARD + 1)):
        row.on(WAY, whose, direction, prospects.move(direction, position.quarters, prospects.run_ups))
    for piece in range(i64(FIRST_LIGHT), PIECES):
        barrier = square_of(position.pieces, piece)
        near = offset(square, barrier_at(position, piece, flip))
        # One that is far off both ways neither blocks the pawn nor can push it.
        if barrier != NOWHERE and near != 0 and near != 6 and near != 42 and near != 48:
            row.on(NEAR_BARRIER, whose, side, flag(piece >= FIRST_DARK), near)


def write_hand(position: KafkaPosition, own: Prospects, rival: i64, row: Rows) -> None:
    hand = position.hand(own.seat)
    names = distinct(hand) & ONE_OF_EACH
    while names:
        card = first_card(names)
        names &= names - 1
        row.on(HELD, card, copies(hand, card) - 1, own.tempo)
        if card <= PULL:
            row.on(GAIN, card, own.gain(card, hand, rival), own.tempo)
        if category(card) == PUSH and rival != NOBODY:
            row.on(HARM, flag(card == PULL), own.harm(card, rival), own.tempo)
    unseen = position.deck - hand
    for seat in range(position.seats):
        unseen += position.hand(seat)
    cards = total(unseen) + 4
    promise: i64 = 0
    for direction in range(i64(FORWARD + 1)):
        gain = within(own.move(direction, position.quarters, 0) - NO_GAIN, 4)
        promise += copies(unseen, direction) * gain * (3 - cost(direction))
    row.on(PROMISE, 7 * promise // cards, own.tempo)
    row.on(UNSEEN, 0, 36 * copies(unseen, EXTRA) // cards)
    row.on(UNSEEN, 1, 54 * copies(unseen, VETO_MOVE) // cards)
    row.on(UNSEEN, 2, 54 * copies(unseen, PULL) // cards)


def write_play(
    position: KafkaPosition, own: Prospects, card: i64, target: i64, rival: i64, row: Rows
) -> None:
    rest, left = position.hand(own.seat) - one(card), position.actions - cost(card)
    row.on(BRINGS, card, own.gain(card, rest, target), left)
    if category(card) == PUSH and rival != NOBODY:
        row.on(COSTS_RIVAL, card, own.harm(card, rival if target == NOBODY else target))
    if is_direction(card) or category(card) == PUSH:
        after = Prospects(position, own.seat, position.pieces_after(card, target))
        row.on(OPENS, card, after.best_move(rest, position.quarters, 0, 2), left)
