# mypyc: compiled
"""What each step does."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.position import CHANCE
from spieltisch.games.hera_and_zeus.rules import actions, events
from spieltisch.games.hera_and_zeus.rules.base_position import (
    DEALING,
    DRAWING,
    FOR_A_PEGASUS,
    GOD_ACTIONS,
    HAND_LIMIT,
    OPENING,
    PERSEPHONES_PEGASI,
    PICKING,
    PUTTING,
    TOPPING,
    BasePosition,
)
from spieltisch.games.hera_and_zeus.rules.cards import (
    CARDS,
    DIONYSUS,
    GOD,
    HADES,
    HOSTAGE,
    NO_CARD,
    PANDORA,
    PEGASUS,
    PERSEPHONE,
    PYTHIA,
    SEVEN,
    SIRENS,
    STOLEN,
    is_stolen,
    strength,
)
from spieltisch.games.hera_and_zeus.rules.challenges import (
    ATTACKER_FALLS,
    BOTH_FALL,
    DEFENDER_FALLS,
    HOSTAGE_FREED,
    LANE_LOST,
    challenge_result,
    pegasus_result,
)
from spieltisch.games.hera_and_zeus.rules.legal import put_lanes
from spieltisch.games.hera_and_zeus.rules.side import FACE_UP, SLOTS, Side, card_of, front, lane_of
from spieltisch.games.hera_and_zeus.rules.turns import await_step, continue_set_up, end_action, lose

# How lost cards lie in the pile, from the bottom up: the strong first, a stolen card below its plain twin.
LOST_ORDER: Final = bytes([card for kind in range(STOLEN) for card in [STOLEN + kind, kind] if card < CARDS])


def resolve(position: BasePosition, action: i64) -> None:
    """Take a legal step. Whether the next player can act is left to the caller."""
    if action >= actions.PLACE:
        place(position, actions.card_placed(action), actions.target_of(action))
    elif action >= actions.DIONYSUS:
        dionysus(position, actions.source_of(action), actions.target_of(action))
    elif action >= actions.PICK:
        pick(position, action - actions.PICK)
    elif action >= actions.CARD:
        take_card(position, action - actions.CARD)
    elif action == actions.DRAW:
        draw(position)
    elif action < actions.PEGASUS:
        challenge(position, action - actions.CHALLENGE)
    elif action < actions.PEGASUS_HAND:
        pegasus_at_lane(position, action - actions.PEGASUS)
    elif action == actions.PEGASUS_HAND:
        pegasus_at_hand(position)
    elif action < actions.PYTHIA_HAND:
        pythia_at_lane(position, action - actions.PYTHIA)
    elif action == actions.PYTHIA_HAND:
        pythia_at_hand(position)
    elif action < actions.SIRENS:
        god(position, action - actions.GOD)
    elif action == actions.SIRENS:
        sirens(position)
    elif action == actions.PERSEPHONE:
        persephone(position)
    elif action == actions.RECALL:
        recall(position)
    elif action < actions.PUT:
        hades(position, action - actions.HADES)
    elif action < actions.TOP:
        put(position, action - actions.PUT)
    else:
        top(position, action - actions.TOP)


def draw(position: BasePosition) -> None:
    if position.log is not None:
        position.tell(events.DRAWS, (position.own.seat,))
    await_step(position, DRAWING, CHANCE)


def take_card(position: BasePosition, card: i64) -> None:
    own = position.own
    if position.log is not None:
        position.tell(
            events.DEALT if position.phase == DEALING else events.DREW, (own.seat,), (card,), bit(own.seat)
        )
    own.deck = own.bags.without(own.deck, card)
    own.hand = own.bags.added(own.hand, card)
    if position.phase == DEALING:
        continue_set_up(position)
    else:
        end_action(position)


def place(position: BasePosition, card: i64, target: i64) -> None:
    own = position.own
    if position.log is not None:
        position.tell(events.PLACED, (own.seat, target, int(is_stolen(card))), (card,), bit(own.seat))
    own.hand = own.bags.without(own.hand, card)
    own.insert(target, card)
    if position.phase == OPENING:
        continue_set_up(position)
    else:
        end_action(position)


def challenge(position: BasePosition, lane: i64) -> None:
    attacker, defender = position.own.turn_up(front(lane)), position.other.turn_up(front(lane))
    if position.log is not None:
        position.tell(events.CHALLENGED, (position.own.seat, lane, attacker, defender))
    settle_attack(position, lane, challenge_result(attacker, defender))


def settle_attack(position: BasePosition, lane: i64, result: i64) -> None:
    if result == HOSTAGE_FREED:
        lose(position, position.other, "hostage")
    elif result == LANE_LOST:
        lose_lane(position, position.other, lane)
        lose_lane(position, position.own, lane)
        settle_losses(position)
    else:
        if result in (ATTACKER_FALLS, BOTH_FALL):
            position.own.discard_front(lane)
        if result in (DEFENDER_FALLS, BOTH_FALL):
            position.other.discard_front(lane)
        end_action(position)


def god(position: BasePosition, lane: i64) -> None:
    """It costs no action."""
    position.own.raise_figure(lane)
    position.own.spend(GOD)
    position.actions = GOD_ACTIONS
    if position.log is not None:
        position.tell(events.GOD, (position.own.seat, lane, position.actions - position.spent))


def recall(position: BasePosition) -> None:
    own = position.own
    pegasus: i64 = spend_pegasus(own) if position.recall == FOR_A_PEGASUS else NO_CARD
    if position.log is not None:
        position.tell(events.RECALLED, (own.seat, pegasus, lane_of(lowest(own.figure))))
    own.remove_figure()
    end_action(position)


def spend_pegasus(side: Side) -> i64:
    """A stolen one goes first."""
    pegasus: i64 = STOLEN + PEGASUS if side.bags.holds(side.hand, STOLEN + PEGASUS) else PEGASUS
    side.spend(pegasus)
    return pegasus


def pegasus_at_lane(position: BasePosition, lane: i64) -> None:
    pegasus = spend_pegasus(position.own)
    if position.other.has_figure_in(lane):
        if position.log is not None:
            position.tell(events.PEGASUS_AT_FIGURE, (position.own.seat, pegasus, lane))
        position.other.remove_figure()
        end_action(position)
        return
    defender = position.other.turn_up(front(lane))
    if position.log is not None:
        position.tell(events.PEGASUS_AT_CARD, (position.own.seat, pegasus, lane, defender))
    settle_attack(position, lane, pegasus_result(defender))


def pegasus_at_hand(position: BasePosition) -> None:
    pegasus = spend_pegasus(position.own)
    if position.log is not None:
        position.tell(events.PEGASUS_AT_HAND, (position.own.seat, pegasus))
    await_step(position, PICKING, CHANCE)


def pick(position: BasePosition, card: i64) -> None:
    other = position.other
    to_be_put = strength(card) >= 2 and put_lanes(other) != 0
    if position.log is not None:
        position.tell(events.PICKED, (other.seat, card, int(to_be_put)))
    if card == PANDORA:
        lose_hand(position, other)
        settle_losses(position)
    elif card == HOSTAGE or to_be_put:
        other.hand = other.bags.without(other.hand, card)
        position.picked = card
        if to_be_put:
            await_step(position, PUTTING, position.own.seat)
        else:
            lose(position, other, "hostage")
    else:
        other.spend(card)
        end_action(position)


def put(position: BasePosition, lane: i64) -> None:
    if position.log is not None:
        position.tell(events.PUT, (position.own.seat, lane, position.picked))
    position.other.insert(front(lane), position.picked | FACE_UP)
    position.picked = NO_CARD
    end_action(position)


def pythia_at_lane(position: BasePosition, lane: i64) -> None:
    other = position.other
    if position.log is not None:
        position.tell(events.PYTHIA_AT_LANE, (position.own.seat, lane, *other.lane_cards(lane)))
    for place in range(front(lane), front(lane) + SLOTS):
        if has(other.taken, place):
            other.turn_up(place)
    position.own.spend(PYTHIA)
    end_action(position)


def pythia_at_hand(position: BasePosition) -> None:
    own, other = position.own, position.other
    if position.log is not None:
        position.tell(events.PYTHIA_AT_HAND, (own.seat,), tuple(own.bags.cards_in(other.hand)), bit(own.seat))
    expose(position, STOLEN + SEVEN)
    expose(position, SEVEN)
    own.spend(PYTHIA)
    end_action(position)


def expose(position: BasePosition, seven: i64) -> None:
    if position.own.bags.holds(position.other.hand, seven):
        if position.log is not None:
            position.tell(events.EXPOSED, (position.other.seat, seven))
        position.other.spend(seven)


def sirens(position: BasePosition) -> None:
    """A card that comes home has its plain name again."""
    card = position.other.take_top() ^ STOLEN
    if position.log is not None:
        position.tell(events.SIRENS, (position.own.seat, card))
    position.own.hand = position.own.bags.added(position.own.hand, card)
    position.own.spend(SIRENS)
    end_action(position)


def hades(position: BasePosition, card: i64) -> None:
    own = position.own
    if position.log is not None:
        position.tell(events.HADES, (own.seat, int(is_stolen(card))), (card,), bit(own.seat))
    own.take_back(card)
    own.spend(HADES)
    end_action(position)


def persephones_pegasi(discarded: i64, others_in_hand: i64) -> i64:
    """Of the discarded Pegasi as many as she can take, stolen ones last."""
    pegasi: i64 = 0
    left = discarded
    while left and size(pegasi) < PERSEPHONES_PEGASI and others_in_hand + size(pegasi) < HAND_LIMIT:
        pegasi |= bit(lowest(left))
        left &= left - 1
    return pegasi


def persephone(position: BasePosition) -> None:
    own = position.own
    pegasi = persephones_pegasi(own.pile & own.bags.pegasi, size(own.hand) - 1)
    if position.log is not None:
        position.tell(events.PERSEPHONE, (own.seat, *own.bags.cards_in(pegasi)))
    while pegasi:
        own.take_back(own.bags.card_at(lowest(pegasi)))
        pegasi &= pegasi - 1
    own.spend(PERSEPHONE)
    end_action(position)


def dionysus(position: BasePosition, source: i64, target: i64) -> None:
    own = position.own
    if position.log is not None:
        position.tell(events.DIONYSUS, (own.seat, source, target))
    own.insert(target, own.remove(source))
    own.spend(DIONYSUS)
    end_action(position)


def lose_lane(position: BasePosition, side: Side, lane: i64) -> None:
    if position.log is not None and side.length(lane):
        position.tell(events.LANE_LOST, (side.seat, lane, *side.lane_cards(lane)))
    while has(side.taken, front(lane)):
        side.lost = side.bags.added(side.lost, card_of(side.remove(front(lane))))


def lose_hand(position: BasePosition, side: Side) -> None:
    if position.log is not None:
        position.tell(events.HAND_LOST, (side.seat, *side.bags.cards_in(side.hand)))
    side.lost, side.hand = side.hand, 0


def settle_losses(position: BasePosition) -> None:
    """A lost hostage loses the game; with both lost, the player whose turn it is loses."""
    own, other = position.own, position.other
    if own.bags.holds(own.lost | other.lost, HOSTAGE):
        lose(position, own if own.bags.holds(own.lost, HOSTAGE) else other, "pandora")
        discard_lost(own)
        discard_lost(other)
    elif not must_choose_top(position, other) and not must_choose_top(position, own):
        end_action(position)


def must_choose_top(position: BasePosition, side: Side) -> bool:
    """Lost cards of one name are discarded without a choice."""
    if size(side.bags.distinct(side.lost)) < 2:
        discard_lost(side)
        return False
    await_step(position, TOPPING, side.seat)
    return True


def top(position: BasePosition, card: i64) -> None:
    side = position.side(position.actor)
    if position.log is not None:
        position.tell(events.TOPPED, (side.seat, card))
    side.lost = position.own.bags.without(side.lost, card)
    discard_lost(side)
    side.discard(card)
    settle_losses(position)


def discard_lost(side: Side) -> None:
    index: i64 = 0
    while side.lost:
        card: i64 = LOST_ORDER[index]
        if side.bags.holds(side.lost, card):
            side.lost = side.bags.without(side.lost, card)
            side.discard(card)
        else:
            index += 1
