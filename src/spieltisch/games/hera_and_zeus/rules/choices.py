# mypyc: compiled
"""Which steps are legal."""

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, listed, lowest, nth, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.rules import steps
from spieltisch.games.hera_and_zeus.rules.cards import (
    DIONYSUS,
    FIELD_CARDS,
    GOD,
    HADES,
    HOSTAGE,
    NO_CARD,
    PEGASI,
    PERSEPHONE,
    PYTHIA,
    SIRENS,
    card_at,
    cards_in,
    distinct,
    holds,
    is_passive,
    strength,
    without,
)
from spieltisch.games.hera_and_zeus.rules.side import (
    LANES,
    Side,
    front,
    lane_of,
    lanes_fronted,
    lanes_touched,
    whole_lane,
)
from spieltisch.games.hera_and_zeus.rules.table import (
    ACTING,
    DEALING,
    FOR_A_PEGASUS,
    FOR_AN_ACTION,
    HAND_LIMIT,
    OPENING,
    PICKING,
    PUTTING,
    TOPPING,
    Table,
)


def may_draw(side: Side) -> bool:
    return side.deck != 0 and size(side.hand) < HAND_LIMIT


def placeable(side: Side) -> i64:
    return distinct(side.hand) & FIELD_CARDS


def contested_lanes(table: Table) -> i64:
    """The lanes where a front card that is not passive may challenge."""
    if table.is_first_turn():
        return 0
    return lanes_fronted(table.own.card_places() & table.other.card_places())


def challenges(table: Table) -> i64:
    lanes = contested_lanes(table)
    for lane in range(i64(LANES)):
        if is_passive(table.own.card(front(lane))):
            lanes &= ~bit(lane)
    return lanes


def may_spend_pegasus(table: Table) -> bool:
    return table.own.hand & PEGASI != 0 and not table.is_first_turn()


def pegasus_lanes(table: Table) -> i64:
    return lanes_fronted(table.other.figure | (table.other.taken & ~table.own.figure))


def god_lanes(side: Side) -> i64:
    return 0 if side.figure else lanes_fronted(side.taken & side.openings())


def put_lanes(side: Side) -> i64:
    return lanes_fronted(side.openings())


def may_be_stolen(card: i64) -> bool:
    return card != NO_CARD and strength(card) >= 1


def may_recall(table: Table) -> bool:
    if table.own.figure == 0:
        return False
    return table.recall == FOR_AN_ACTION or (table.recall == FOR_A_PEGASUS and may_spend_pegasus(table))


def hades_picks(side: Side) -> i64:
    """As a set of cards."""
    cards: i64 = 0
    copies = distinct(side.pile)
    while copies:
        cards |= bit(card_at(lowest(copies)))
        copies &= copies - 1
    return cards


def dionysus_sources(side: Side) -> i64:
    return side.card_places() if holds(side.hand, DIONYSUS) else 0


def dionysus_targets(side: Side, source: i64) -> i64:
    lane = whole_lane(lane_of(source))
    return (side.card_places() & lane & ~bit(source)) | (side.openings() & ~lane)


def short_steps(table: Table) -> i64:
    """The legal steps of a turn, other than placing and Dionysus, as a set of actions."""
    own, other = table.own, table.other
    actions = challenges(table) << steps.CHALLENGE
    if may_draw(own):
        actions |= bit(steps.DRAW)
    if may_spend_pegasus(table):
        actions |= pegasus_lanes(table) << steps.PEGASUS
        if other.hand:
            actions |= bit(steps.PEGASUS_HAND)
    if holds(own.hand, PYTHIA):
        actions |= lanes_touched(other.card_places()) << steps.PYTHIA
        if other.hand:
            actions |= bit(steps.PYTHIA_HAND)
    if holds(own.hand, GOD):
        actions |= god_lanes(own) << steps.GOD
    if holds(own.hand, SIRENS) and may_be_stolen(other.top()):
        actions |= bit(steps.SIRENS)
    if holds(own.hand, PERSEPHONE):
        actions |= bit(steps.PERSEPHONE)
    if may_recall(table):
        actions |= bit(steps.RECALL)
    if holds(own.hand, HADES):
        actions |= hades_picks(own) << steps.HADES
    return actions


def number_of_moves(side: Side) -> i64:
    """How many steps Dionysus offers."""
    moves: i64 = 0
    sources = dionysus_sources(side)
    while sources:
        moves += size(dionysus_targets(side, lowest(sources)))
        sources &= sources - 1
    return moves


def nth_move(side: Side, index: i64) -> i64:
    sources = dionysus_sources(side)
    while index >= size(dionysus_targets(side, lowest(sources))):
        index -= size(dionysus_targets(side, lowest(sources)))
        sources &= sources - 1
    return steps.moving(lowest(sources), nth(dionysus_targets(side, lowest(sources)), index))


def has_step(table: Table) -> bool:
    """Whether the player can spend another action."""
    own = table.own
    if may_draw(own) or (placeable(own) != 0 and own.openings() != 0):
        return True
    return short_steps(table) != 0 or number_of_moves(own) != 0


def chances_cards(table: Table) -> i64:
    """The bag from which chance takes a card."""
    if table.phase == PICKING:
        return table.other.hand
    return without(table.own.deck, HOSTAGE) if table.phase == DEALING else table.own.deck


def chances_verb(table: Table) -> i64:
    return steps.PICK if table.phase == PICKING else steps.CARD


def legal(table: Table) -> list[int]:
    own = table.own
    if table.phase == ACTING:
        return steps_of_a_turn(table)
    if table.phase == OPENING:
        return [steps.placing(card, front(table.spent)) for card in cards_in(placeable(own))]
    if table.phase == PUTTING:
        return [steps.PUT + lane for lane in listed(put_lanes(table.other))]
    if table.phase == TOPPING:
        return [steps.TOP + card for card in cards_in(distinct(table.side(table.actor).lost))]
    return [chances_verb(table) + card for card in cards_in(distinct(chances_cards(table)))]


def steps_of_a_turn(table: Table) -> list[int]:
    """Drawing and placing come first, as the least harmful."""
    own, short = table.own, short_steps(table)
    actions: list[int] = [steps.DRAW] if has(short, steps.DRAW) else []
    places = listed(own.openings())
    for card in cards_in(placeable(own)):
        for place in places:
            actions.append(steps.placing(card, place))
    actions += listed(short & ~bit(steps.DRAW))
    for source in listed(dionysus_sources(own)):
        for target in listed(dionysus_targets(own, source)):
            actions.append(steps.moving(source, target))
    return actions


def random_step(table: Table, dice: Dice) -> i64:
    if table.phase == ACTING:
        return random_step_of_a_turn(table, dice)
    if table.phase == OPENING:
        return steps.placing(card_at(dice.member(placeable(table.own))), front(table.spent))
    if table.phase == PUTTING:
        return steps.PUT + dice.member(put_lanes(table.other))
    if table.phase == TOPPING:
        return steps.TOP + card_at(dice.member(distinct(table.side(table.actor).lost)))
    return chances_verb(table) + card_at(dice.member(chances_cards(table)))


def random_step_of_a_turn(table: Table, dice: Dice) -> i64:
    own, short = table.own, short_steps(table)
    cards, places = placeable(own), own.openings()
    placings = size(cards) * size(places)
    index = dice.below(size(short) + placings + number_of_moves(own)) - size(short)
    if index < 0:
        return nth(short, index + size(short))
    if index < placings:
        return steps.placing(card_at(dice.member(cards)), dice.member(places))
    return nth_move(own, index - placings)
