# mypyc: compiled
"""Which steps are legal."""

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, listed, lowest, nth, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import (
    ACTING,
    DEALING,
    FOR_A_PEGASUS,
    FOR_AN_ACTION,
    HAND_LIMIT,
    OPENING,
    PICKING,
    PUTTING,
    TOPPING,
    BasePosition,
)
from spieltisch.games.hera_and_zeus.rules.cards import NO_CARD, is_passive, strength
from spieltisch.games.hera_and_zeus.rules.side import (
    LANES,
    Side,
    card_of,
    front,
    lane_of,
    lanes_of,
    lanes_with_front_in,
    whole_lane,
)


def may_draw(side: Side) -> bool:
    return side.deck != 0 and size(side.hand) < HAND_LIMIT


def placeable(side: Side) -> i64:
    return side.hand & side.bags.one_of_each & side.bags.field_cards


def contested_lanes(position: BasePosition) -> i64:
    """The lanes where a front card that is not passive may challenge."""
    if position.is_first_turn():
        return 0
    return lanes_with_front_in(position.own.card_places() & position.other.card_places())


def passive_lanes(side: Side) -> i64:
    """The lanes whose front card cannot challenge."""
    a, b, c = is_passive(card_of(side.a)), is_passive(card_of(side.b)), is_passive(card_of(side.c))
    return i64(a) | i64(b) << 1 | i64(c) << 2


def challenge_lanes(position: BasePosition) -> i64:
    return contested_lanes(position) & ~passive_lanes(position.own)


def may_spend_pegasus(position: BasePosition) -> bool:
    return position.own.hand & position.own.bags.pegasi != 0 and not position.is_first_turn()


def pegasus_lanes(position: BasePosition) -> i64:
    return lanes_with_front_in(position.other.figure | (position.other.taken & ~position.own.figure))


def god_lanes(side: Side) -> i64:
    return i64(0) if side.figure else lanes_with_front_in(side.taken & side.insertion_places())


def put_lanes(side: Side) -> i64:
    return lanes_with_front_in(side.insertion_places())


def may_be_stolen(card: i64) -> bool:
    return card != NO_CARD and strength(card) >= 1


def may_recall(position: BasePosition) -> bool:
    if position.own.figure == 0:
        return False
    return position.recall == FOR_AN_ACTION or (
        position.recall == FOR_A_PEGASUS and may_spend_pegasus(position)
    )


def hades_picks(side: Side) -> i64:
    """As a set of cards."""
    cards: i64 = 0
    copies = side.bags.distinct(side.pile)
    while copies:
        cards |= bit(side.bags.card_at(lowest(copies)))
        copies &= copies - 1
    return cards


def dionysus_sources(side: Side) -> i64:
    return side.card_places() if side.hand & side.bags.dionysus else i64(0)


def dionysus_targets(side: Side, source: i64) -> i64:
    lane = whole_lane(lane_of(source))
    return (side.card_places() & lane & ~bit(source)) | (side.insertion_places() & ~lane)


def basic_steps(position: BasePosition) -> i64:
    """The legal steps of a turn, other than placing and Dionysus, as a set of actions."""
    own, other = position.own, position.other
    found = challenge_lanes(position) << actions.CHALLENGE
    if may_draw(own):
        found |= bit(actions.DRAW)
    if may_spend_pegasus(position):
        found |= pegasus_lanes(position) << actions.PEGASUS
        if other.hand:
            found |= bit(actions.PEGASUS_HAND)
    if own.hand & own.bags.pythia:
        found |= lanes_of(other.card_places()) << actions.PYTHIA
        if other.hand:
            found |= bit(actions.PYTHIA_HAND)
    if own.hand & own.bags.god:
        found |= god_lanes(own) << actions.GOD
    if own.hand & own.bags.sirens and may_be_stolen(other.top()):
        found |= bit(actions.SIRENS)
    if own.hand & own.bags.persephone:
        found |= bit(actions.PERSEPHONE)
    if may_recall(position):
        found |= bit(actions.RECALL)
    if own.hand & own.bags.hades:
        found |= hades_picks(own) << actions.HADES
    return found


def count_dionysus_moves(side: Side) -> i64:
    """A card can go to each other card's place in its lane, or be put into another lane."""
    sources, places = dionysus_sources(side), side.insertion_places()
    moves: i64 = 0
    if sources:
        for lane in range(i64(LANES)):
            cards = size(sources & whole_lane(lane))
            moves += cards * (cards - 1 + size(places & ~whole_lane(lane)))
    return moves


def nth_dionysus_move(side: Side, index: i64) -> i64:
    sources = dionysus_sources(side)
    while index >= size(dionysus_targets(side, lowest(sources))):
        index -= size(dionysus_targets(side, lowest(sources)))
        sources &= sources - 1
    return actions.moving(lowest(sources), nth(dionysus_targets(side, lowest(sources)), index))


def has_step(position: BasePosition) -> bool:
    """Whether the player can spend another action."""
    own = position.own
    if (placeable(own) != 0 and own.insertion_places() != 0) or may_draw(own):
        return True
    return basic_steps(position) != 0 or count_dionysus_moves(own) != 0


def chance_cards(position: BasePosition) -> i64:
    """The bag from which chance takes a card."""
    if position.phase == PICKING:
        return position.other.hand
    own = position.own
    return own.deck & ~own.bags.hostage if position.phase == DEALING else own.deck


def chance_verb(position: BasePosition) -> i64:
    return actions.PICK if position.phase == PICKING else actions.CARD


def legal_actions(position: BasePosition) -> list[int]:
    own = position.own
    if position.phase == ACTING:
        return steps_of_a_turn(position)
    if position.phase == OPENING:
        return [actions.placing(card, front(position.spent)) for card in own.bags.cards_in(placeable(own))]
    if position.phase == PUTTING:
        return [actions.PUT + lane for lane in listed(put_lanes(position.other))]
    if position.phase == TOPPING:
        return [
            actions.TOP + card
            for card in own.bags.cards_in(own.bags.distinct(position.side(position.actor).lost))
        ]
    return [
        chance_verb(position) + card for card in own.bags.cards_in(own.bags.distinct(chance_cards(position)))
    ]


def steps_of_a_turn(position: BasePosition) -> list[int]:
    """Drawing and placing come first, as the least harmful."""
    own, short = position.own, basic_steps(position)
    found: list[int] = [actions.DRAW] if has(short, actions.DRAW) else []
    cards, sources = placeable(own), dionysus_sources(own)
    while cards:
        add_each(found, actions.placing(own.bags.card_at(lowest(cards)), 0), own.insertion_places())
        cards &= cards - 1
    add_each(found, 0, short & ~bit(actions.DRAW))
    while sources:
        add_each(found, actions.moving(lowest(sources), 0), dionysus_targets(own, lowest(sources)))
        sources &= sources - 1
    return found


def add_each(found: list[int], first: i64, offsets: i64) -> None:
    while offsets:
        found.append(first + lowest(offsets))
        offsets &= offsets - 1


def random_step(position: BasePosition, dice: Dice) -> i64:
    if position.phase == ACTING:
        return random_step_of_a_turn(position, dice)
    if position.phase == OPENING:
        return actions.placing(
            position.own.bags.card_at(dice.member(placeable(position.own))), front(position.spent)
        )
    if position.phase == PUTTING:
        return actions.PUT + dice.member(put_lanes(position.other))
    if position.phase == TOPPING:
        return actions.TOP + position.own.bags.card_at(
            dice.member(position.own.bags.distinct(position.side(position.actor).lost))
        )
    return chance_verb(position) + position.own.bags.card_at(dice.member(chance_cards(position)))


def random_step_of_a_turn(position: BasePosition, dice: Dice) -> i64:
    own, short = position.own, basic_steps(position)
    cards, places = placeable(own), own.insertion_places()
    shorts, kinds, gaps = size(short), size(cards), size(places)
    index = dice.below(shorts + kinds * gaps + count_dionysus_moves(own))
    if index < shorts:
        return nth(short, index)
    if index < shorts + kinds * gaps:
        return actions.placing(own.bags.card_at(nth(cards, dice.below(kinds))), nth(places, dice.below(gaps)))
    return nth_dionysus_move(own, index - shorts - kinds * gaps)
