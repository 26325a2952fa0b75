# mypyc: compiled
"""What each step does."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.position import CHANCE
from spieltisch.games.hera_and_zeus.rules import steps
from spieltisch.games.hera_and_zeus.rules.cards import (
    CARDS,
    DIONYSUS,
    GOD,
    HADES,
    HOSTAGE,
    NO_CARD,
    PANDORA,
    PEGASI,
    PEGASUS,
    PERSEPHONE,
    PYTHIA,
    SEVEN,
    SIRENS,
    STOLEN,
    added,
    card_at,
    cards_in,
    distinct,
    holds,
    is_stolen,
    strength,
    without,
)
from spieltisch.games.hera_and_zeus.rules.choices import put_lanes
from spieltisch.games.hera_and_zeus.rules.clashes import (
    ATTACKER_FALLS,
    BOTH_FALL,
    DEFENDER_FALLS,
    HOSTAGE_FREED,
    LANE_LOST,
    clash,
    swoop,
)
from spieltisch.games.hera_and_zeus.rules.side import FACE_UP, SLOTS, Side, card_of, front, lane_of
from spieltisch.games.hera_and_zeus.rules.table import (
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
    Table,
)
from spieltisch.games.hera_and_zeus.rules.turns import await_step, end_action, go_on_with_set_up, lose

# How lost cards lie in the pile, from the bottom up: the strong first, a stolen card below its plain twin.
LOST_ORDER: Final = bytes([card for kind in range(STOLEN) for card in [STOLEN + kind, kind] if card < CARDS])


def resolve(table: Table, action: i64) -> None:
    """Take a legal step. Whether the next player can act is left to the caller."""
    if action >= steps.PLACE:
        place(table, steps.card_placed(action), steps.target_of(action))
    elif action >= steps.DIONYSUS:
        dionysus(table, steps.source_of(action), steps.target_of(action))
    elif action >= steps.PICK:
        pick(table, action - steps.PICK)
    elif action >= steps.CARD:
        take_card(table, action - steps.CARD)
    elif action == steps.DRAW:
        draw(table)
    elif action < steps.PEGASUS:
        challenge(table, action - steps.CHALLENGE)
    elif action < steps.PEGASUS_HAND:
        pegasus_at_lane(table, action - steps.PEGASUS)
    elif action == steps.PEGASUS_HAND:
        pegasus_at_hand(table)
    elif action < steps.PYTHIA_HAND:
        pythia_at_lane(table, action - steps.PYTHIA)
    elif action == steps.PYTHIA_HAND:
        pythia_at_hand(table)
    elif action < steps.SIRENS:
        god(table, action - steps.GOD)
    elif action == steps.SIRENS:
        sirens(table)
    elif action == steps.PERSEPHONE:
        persephone(table)
    elif action == steps.RECALL:
        recall(table)
    elif action < steps.PUT:
        hades(table, action - steps.HADES)
    elif action < steps.TOP:
        put(table, action - steps.PUT)
    else:
        top(table, action - steps.TOP)


def draw(table: Table) -> None:
    if table.log is not None:
        table.tell("draws", (table.own.seat,))
    await_step(table, DRAWING, CHANCE)


def take_card(table: Table, card: i64) -> None:
    own = table.own
    if table.log is not None:
        table.tell("dealt" if table.phase == DEALING else "drew", (own.seat,), (card,), bit(own.seat))
    own.deck = without(own.deck, card)
    own.hand = added(own.hand, card)
    if table.phase == DEALING:
        go_on_with_set_up(table)
    else:
        end_action(table)


def place(table: Table, card: i64, target: i64) -> None:
    own = table.own
    if table.log is not None:
        table.tell("placed", (own.seat, target, int(is_stolen(card))), (card,), bit(own.seat))
    own.hand = without(own.hand, card)
    own.insert(target, card)
    if table.phase == OPENING:
        go_on_with_set_up(table)
    else:
        end_action(table)


def challenge(table: Table, lane: i64) -> None:
    attacker, defender = table.own.turn_up(front(lane)), table.other.turn_up(front(lane))
    if table.log is not None:
        table.tell("challenged", (table.own.seat, lane, attacker, defender))
    settle_attack(table, lane, clash(attacker, defender))


def settle_attack(table: Table, lane: i64, result: i64) -> None:
    if result == HOSTAGE_FREED:
        lose(table, table.other, "hostage")
    elif result == LANE_LOST:
        lose_lane(table, table.other, lane)
        lose_lane(table, table.own, lane)
        settle_losses(table)
    else:
        if result in (ATTACKER_FALLS, BOTH_FALL):
            table.own.discard_front(lane)
        if result in (DEFENDER_FALLS, BOTH_FALL):
            table.other.discard_front(lane)
        end_action(table)


def god(table: Table, lane: i64) -> None:
    """It costs no action."""
    table.own.raise_figure(lane)
    table.own.spend(GOD)
    table.actions = GOD_ACTIONS
    if table.log is not None:
        table.tell("god", (table.own.seat, lane, table.actions - table.spent))


def recall(table: Table) -> None:
    own = table.own
    pegasus: i64 = spend_pegasus(own) if table.recall == FOR_A_PEGASUS else NO_CARD
    if table.log is not None:
        table.tell("recalled", (own.seat, pegasus, lane_of(lowest(own.figure))))
    own.remove_figure()
    end_action(table)


def spend_pegasus(side: Side) -> i64:
    """A stolen one goes first."""
    pegasus: i64 = STOLEN + PEGASUS if holds(side.hand, STOLEN + PEGASUS) else PEGASUS
    side.spend(pegasus)
    return pegasus


def pegasus_at_lane(table: Table, lane: i64) -> None:
    pegasus = spend_pegasus(table.own)
    if table.other.has_figure_in(lane):
        if table.log is not None:
            table.tell("pegasus-at-figure", (table.own.seat, pegasus, lane))
        table.other.remove_figure()
        end_action(table)
        return
    defender = table.other.turn_up(front(lane))
    if table.log is not None:
        table.tell("pegasus-at-card", (table.own.seat, pegasus, lane, defender))
    settle_attack(table, lane, swoop(defender))


def pegasus_at_hand(table: Table) -> None:
    pegasus = spend_pegasus(table.own)
    if table.log is not None:
        table.tell("pegasus-at-hand", (table.own.seat, pegasus))
    await_step(table, PICKING, CHANCE)


def pick(table: Table, card: i64) -> None:
    other = table.other
    to_be_put = strength(card) >= 2 and put_lanes(other) != 0
    if table.log is not None:
        table.tell("picked", (other.seat, card, int(to_be_put)))
    if card == PANDORA:
        lose_hand(table, other)
        settle_losses(table)
    elif card == HOSTAGE or to_be_put:
        other.hand = without(other.hand, card)
        table.picked = card
        if to_be_put:
            await_step(table, PUTTING, table.own.seat)
        else:
            lose(table, other, "hostage")
    else:
        other.spend(card)
        end_action(table)


def put(table: Table, lane: i64) -> None:
    if table.log is not None:
        table.tell("put", (table.own.seat, lane, table.picked))
    table.other.insert(front(lane), table.picked | FACE_UP)
    table.picked = NO_CARD
    end_action(table)


def pythia_at_lane(table: Table, lane: i64) -> None:
    other = table.other
    if table.log is not None:
        table.tell("pythia-at-lane", (table.own.seat, lane, *other.lane_cards(lane)))
    for place in range(front(lane), front(lane) + SLOTS):
        if has(other.taken, place):
            other.turn_up(place)
    table.own.spend(PYTHIA)
    end_action(table)


def pythia_at_hand(table: Table) -> None:
    own, other = table.own, table.other
    if table.log is not None:
        table.tell("pythia-at-hand", (own.seat,), tuple(cards_in(other.hand)), bit(own.seat))
    expose(table, STOLEN + SEVEN)
    expose(table, SEVEN)
    own.spend(PYTHIA)
    end_action(table)


def expose(table: Table, seven: i64) -> None:
    if holds(table.other.hand, seven):
        if table.log is not None:
            table.tell("exposed", (table.other.seat, seven))
        table.other.spend(seven)


def sirens(table: Table) -> None:
    """A card that comes home has its plain name again."""
    card = table.other.take_top() ^ STOLEN
    if table.log is not None:
        table.tell("sirens", (table.own.seat, card))
    table.own.hand = added(table.own.hand, card)
    table.own.spend(SIRENS)
    end_action(table)


def hades(table: Table, card: i64) -> None:
    own = table.own
    if table.log is not None:
        table.tell("hades", (own.seat, int(is_stolen(card))), (card,), bit(own.seat))
    own.take_back(card)
    own.spend(HADES)
    end_action(table)


def persephones_pegasi(pile: i64, others_in_hand: i64) -> i64:
    """As many as she can take, stolen ones last."""
    pegasi: i64 = 0
    left = pile & PEGASI
    while left and size(pegasi) < PERSEPHONES_PEGASI and others_in_hand + size(pegasi) < HAND_LIMIT:
        pegasi |= bit(lowest(left))
        left &= left - 1
    return pegasi


def persephone(table: Table) -> None:
    own = table.own
    pegasi = persephones_pegasi(own.pile, size(own.hand) - 1)
    if table.log is not None:
        table.tell("persephone", (own.seat, *cards_in(pegasi)))
    while pegasi:
        own.take_back(card_at(lowest(pegasi)))
        pegasi &= pegasi - 1
    own.spend(PERSEPHONE)
    end_action(table)


def dionysus(table: Table, source: i64, target: i64) -> None:
    own = table.own
    if table.log is not None:
        table.tell("dionysus", (own.seat, source, target))
    own.insert(target, own.remove(source))
    own.spend(DIONYSUS)
    end_action(table)


def lose_lane(table: Table, side: Side, lane: i64) -> None:
    if table.log is not None and side.length(lane):
        table.tell("lane-lost", (side.seat, lane, *side.lane_cards(lane)))
    while has(side.taken, front(lane)):
        side.lost = added(side.lost, card_of(side.remove(front(lane))))


def lose_hand(table: Table, side: Side) -> None:
    if table.log is not None:
        table.tell("hand-lost", (side.seat, *cards_in(side.hand)))
    side.lost, side.hand = side.hand, 0


def settle_losses(table: Table) -> None:
    """A lost hostage loses the game; with both lost, the player whose turn it is loses."""
    own, other = table.own, table.other
    if holds(own.lost | other.lost, HOSTAGE):
        lose(table, own if holds(own.lost, HOSTAGE) else other, "pandora")
        discard_lost(own)
        discard_lost(other)
    elif not must_choose_top(table, other) and not must_choose_top(table, own):
        end_action(table)


def must_choose_top(table: Table, side: Side) -> bool:
    """Lost cards of one name are discarded without a choice."""
    if size(distinct(side.lost)) < 2:
        discard_lost(side)
        return False
    await_step(table, TOPPING, side.seat)
    return True


def top(table: Table, card: i64) -> None:
    side = table.side(table.actor)
    if table.log is not None:
        table.tell("topped", (side.seat, card))
    side.lost = without(side.lost, card)
    discard_lost(side)
    side.discard(card)
    settle_losses(table)


def discard_lost(side: Side) -> None:
    index: i64 = 0
    while side.lost:
        card: i64 = LOST_ORDER[index]
        if holds(side.lost, card):
            side.lost = without(side.lost, card)
            side.discard(card)
        else:
            index += 1
