# mypyc: compiled
"""Rules of thumb, for the easy bot, for playouts, and for judging where a playout has got to."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER
from spieltisch.games.kafkas_halle.bots.distance import distance, distance_map
from spieltisch.games.kafkas_halle.rules.actions import (
    ALLOW,
    END,
    PLAY,
    REDRAW,
    VETO,
    card_of,
    is_despair,
    is_play,
    target_of,
    trading,
)
from spieltisch.games.kafkas_halle.rules.cards import (
    EXTRA,
    FORWARD,
    PUSH,
    RUN_UP,
    SWAP,
    VETO_MANIPULATE,
    VETO_MOVE,
    category,
    copies,
    cost,
    is_direction,
    nth_card,
    shifts_pieces,
    total,
)
from spieltisch.games.kafkas_halle.rules.hall import square_of, turned
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, TRADING, KafkaPosition

# The turns that a search looks ahead, of all seats together.
HORIZON: Final = 4
# In the units of `distance`.
VICTORY: Final = 1000
WHOLE_WAY: Final = 140
NEARLY_OUT: Final = 60
WORTH_AN_ACTION: Final = 3
# With a deck of mostly extras or vetoes a turn could go on for ever, so bots stop after so many.
MOST_IN_A_ROW: Final = 20


def overdoes(position: KafkaPosition, action: i64) -> bool:
    if action == VETO:
        return position.vetoes >= MOST_IN_A_ROW
    return action == PLAY + EXTRA and position.extras >= MOST_IN_A_ROW


def advance(position: KafkaPosition, seat: i64, direction: i64, quarters: i64, run_ups: i64) -> i64:
    """How much nearer to the exit a move would bring the seat's pawn."""
    hall, pieces = position.hall, position.pieces
    square = hall.landing(pieces, seat, hall.step(seat, quarters, direction), run_ups)
    if not hall.is_free(pieces, square):
        return 0
    if square == hall.goal(seat):
        return VICTORY
    distances = distance_map(hall, pieces, seat)
    before: i64 = distances[square_of(pieces, seat)]
    after: i64 = distances[square]
    return before - after


def best_advance(position: KafkaPosition, quarters: i64, run_ups: i64, actions: i64) -> i64:
    """Of the moves in the player's hand that so many actions pay for."""
    hand = position.hand(position.player)
    best: i64 = 0
    direction: i64 = 0
    while direction <= FORWARD:
        if copies(hand, direction) and cost(direction) <= actions:
            best = max(best, advance(position, position.player, direction, quarters, run_ups))
        direction += 1
    return best


def benefit(position: KafkaPosition, seat: i64, after: i64) -> i64:
    """What it does for the seat if the pieces come to stand like this."""
    if after == position.pieces:
        return 0
    hall = position.hall
    winners = hall.at_their_goals(after)
    if winners:
        return VICTORY if has(winners, seat) else -VICTORY
    own: i64 = 0
    others: i64 = 0
    for each in range(position.seats):
        saved = distance(hall, position.pieces, each) - distance(hall, after, each)
        if each == seat:
            own = saved
        else:
            others += saved
    return own - others // max(1, position.seats - 1)


def merit(position: KafkaPosition, card: i64, target: i64, plans: bool) -> i64:
    """What playing the card is worth for each action, together with the move it prepares."""
    quarters, run_ups, left = position.quarters, position.run_ups, position.actions - cost(card)
    if is_direction(card):
        return advance(position, position.player, card, quarters, run_ups) * 2 // (1 + cost(card))
    if category(card) == PUSH:
        return benefit(position, position.player, position.pieces_after(card, target)) * 2 // (1 + cost(card))
    if card == EXTRA:
        return -1 if overdoes(position, PLAY + EXTRA) else VICTORY // 2
    if card == SWAP:
        return 0
    next_turn = position.variant.actions
    if not plans:
        # A run-up without a plan, or a turn that spoils a move in hand, does harm.
        return -1 if card == RUN_UP or best_advance(position, quarters, 0, next_turn) else 0
    if card == RUN_UP:
        return best_advance(position, quarters, run_ups + 1, left) * 3 // 5
    # Alone, a player can count on finding the hall as they left it.
    usable = next_turn if position.seats == 1 else left
    return best_advance(position, turned(quarters, card), run_ups, usable) // 2


def playout_action(position: KafkaPosition, dice: Dice) -> i64:
    if position.phase == ANSWERING:
        return VETO if position.can_veto() and gain_by_veto(position) > 0 else ALLOW
    if position.phase == TRADING:
        return trading(
            by_usefulness(position, position.player, -1), by_usefulness(position, position.target, 1)
        )
    if position.actions == 0:
        return END
    action = best_play(position, True, WORTH_AN_ACTION, dice)
    next_turn = position.variant.actions
    if action == REDRAW and position.actions == 1 and best_advance(position, position.quarters, 0, next_turn):
        # A good move that must wait for the next turn is not thrown away.
        return best_play(position, False, 0, dice)
    return action


def easy_action(position: KafkaPosition, dice: Dice) -> i64:
    """Often overlooks a veto or a combination, and plays a harmless permit where a redraw is quicker."""
    if dice.below(6) == 0 or position.phase == TRADING:
        return playout_action(position, dice)
    if position.phase == ANSWERING:
        return VETO if position.can_veto() and gain_by_veto(position) == VICTORY else ALLOW
    if position.actions == 0:
        return END
    action = best_play(position, False, 0, dice)
    return REDRAW if action == REDRAW or is_futile(position, card_of(action), target_of(action)) else action


def is_futile(position: KafkaPosition, card: i64, target: i64) -> bool:
    return shifts_pieces(card) and position.pieces_after(card, target) == position.pieces


def is_idle_play(position: KafkaPosition, action: i64) -> bool:
    """Whether the step does nothing but spend actions and exchange one permit."""
    if not is_play(action):
        return False
    if card_of(action) == RUN_UP:
        return position.actions == 1 and not position.may_despair
    return is_futile(position, card_of(action), target_of(action))


def best_play(position: KafkaPosition, plans: bool, least_merit: i64, dice: Dice) -> i64:
    """Or a redraw, if no card has the merit. Without `plans`, no card is played to prepare another."""
    best: i64 = REDRAW
    best_merit = 4 * least_merit - 1
    index: i64 = 0
    action = position.nth_legal(0)
    while action != REDRAW:
        worth = 4 * merit(position, card_of(action), target_of(action), plans) + dice.below(4)
        if worth > best_merit:
            best, best_merit = action, worth
        index += 1
        action = position.nth_legal(index)
    return best


def gain_by_veto(position: KafkaPosition) -> i64:
    """What the seat that is asked would gain if the card's fate were turned round."""
    if overdoes(position, VETO):
        return 0
    seat, card = position.actor, position.card
    if shifts_pieces(card):
        gain = benefit(position, seat, position.pieces_after(card, position.target))
    else:
        gain = 1 if seat == position.player else -1
    return gain if position.is_forbidden() else -gain


def by_usefulness(position: KafkaPosition, holder: i64, sign: i64) -> i64:
    """The card of this hand that is of most use to the player; with a sign of -1, of least."""
    hand = position.hand(holder)
    best = nth_card(hand, 0)
    for index in range(total(hand)):
        card = nth_card(hand, index)
        if sign * usefulness(position, card) > sign * usefulness(position, best):
            best = card
    return best


def usefulness(position: KafkaPosition, card: i64) -> i64:
    if is_direction(card):
        return max(0, advance(position, position.player, card, position.quarters, position.run_ups))
    return 6 if card in (EXTRA, VETO_MOVE) else 2 if card in (RUN_UP, VETO_MANIPULATE) else 1


def is_time_to_despair(position: KafkaPosition) -> bool:
    """Despair costs for the rest of the game, further than a search sees, so it is kept for the end."""
    for seat in range(position.seats):
        if distance(position.hall, position.pieces, seat) <= NEARLY_OUT:
            return True
    return position.turns + position.seats >= position.max_turns


def candidates(position: KafkaPosition) -> list[int]:
    actions = position.legal()
    if position.extras >= MOST_IN_A_ROW or position.vetoes >= MOST_IN_A_ROW:
        actions = [action for action in actions if not overdoes(position, action)]
    if position.may_despair and not is_time_to_despair(position):
        return [action for action in actions if not is_despair(action)]
    return actions


def handicapped_distance(position: KafkaPosition, seat: i64) -> i64:
    """The seat's distance, and more for each permit lost to despair."""
    held = total(position.hand(seat)) + (position.owed if seat == position.drawer else 0)
    lost = position.variant.hand_size - held
    needed = distance(position.hall, position.pieces, seat)
    return needed + max(0, lost) * (12 + (needed >> 2))


def value(position: KafkaPosition, seat: i64, horizon: i64) -> float:
    """A race against the nearest rival. The sooner it is won, the better; the later lost, the less bad."""
    if position.actor == OVER:
        if position.winners == 0:
            return 0.5
        early = min(HORIZON, max(0, horizon - position.turns))
        margin = 0.4 + 0.1 * float(early) / float(HORIZON)
        return 0.5 + margin if has(position.winners, seat) else 0.5 - margin
    rival: i64 = WHOLE_WAY if position.seats == 1 else VICTORY
    for other in range(position.seats):
        if other != seat:
            rival = min(rival, handicapped_distance(position, other))
    lead = max(-WHOLE_WAY, min(WHOLE_WAY, rival - handicapped_distance(position, seat)))
    return 0.5 + 0.38 * float(lead) / float(WHOLE_WAY)
