"""Which rule forbids a step."""

from spieltisch.core.bits import has
from spieltisch.core.errors import Phrase
from spieltisch.games.hera_and_zeus.rules import actions, cards
from spieltisch.games.hera_and_zeus.rules.base_position import (
    ACTING,
    DEALING,
    DRAWING,
    NEVER,
    OPENING,
    PICKING,
    PUTTING,
    BasePosition,
)
from spieltisch.games.hera_and_zeus.rules.cards import NO_STRENGTH, strength
from spieltisch.games.hera_and_zeus.rules.side import SLOTS, Side, front, lane_of

NOT_HELD = Phrase("That card is not in your hand.")
FULL = Phrase("That lane is full: it has only four slots.")
NO_TARGET = Phrase("Your opponent has no card in that lane.")
NO_HAND = Phrase("Your opponent's hand is empty.")


def refusal(position: BasePosition, action: int) -> Phrase:
    if position.phase in (DEALING, DRAWING, PICKING):
        return _not_by_chance(position, action)
    if position.phase == OPENING:
        return _not_in_the_opening(position, action)
    if position.phase == ACTING:
        return _not_in_a_turn(position, action)
    if position.phase == PUTTING:
        if not actions.PUT <= action < actions.TOP:
            return Phrase("First choose a lane for the card that Pegasus picked.")
        return _no_room(position.other, front(action - actions.PUT))
    if actions.TOP <= action < actions.CARD:
        return Phrase("That card is not among those you have just lost.")
    return Phrase("First choose which of your lost cards goes on top of your discard pile.")


def _not_by_chance(position: BasePosition, action: int) -> Phrase:
    if position.phase == PICKING:
        if actions.PICK <= action < actions.DIONYSUS:
            return Phrase("Pegasus can only pick a card that is in the hand.")
        return Phrase("Pegasus must pick a card first.")
    if not actions.CARD <= action < actions.PICK:
        return Phrase("A card must come from the deck first.")
    if position.phase == DEALING and action == actions.CARD + cards.HOSTAGE:
        return Phrase("The hostage is never in the opening hand.")
    return Phrase("That card is not in the deck.")


def _not_in_the_opening(position: BasePosition, action: int) -> Phrase:
    if action >= actions.PLACE and actions.target_of(action) == front(position.spent):
        return _no_placing(position.own, action)
    return Phrase(
        "The game opens with one card in each lane, in order. Place one at {place}.",
        place=actions.PLACE_NAMES[front(position.spent)],
    )


def _not_in_a_turn(position: BasePosition, action: int) -> Phrase:
    own = position.own
    if action >= actions.PLACE:
        return _no_placing(own, action)
    if action >= actions.DIONYSUS:
        return _no_dionysus(own, actions.source_of(action), actions.target_of(action))
    if action >= actions.CARD:
        return Phrase("Chance decides which card is drawn or picked.")
    if action >= actions.TOP:
        return Phrase("A top card is chosen only for cards lost to Pandora.")
    if action >= actions.PUT:
        return Phrase("Only a card that Pegasus has just picked is put on your opponent's side.")
    if action >= actions.HADES:
        return (
            Phrase("That card is not in your discard pile.")
            if own.bags.holds(own.hand, cards.HADES)
            else NOT_HELD
        )
    if action == actions.RECALL:
        return _no_recall(position)
    if action == actions.SIRENS and own.bags.holds(own.hand, cards.SIRENS):
        return Phrase("The Sirens need a card of strength 1 to 7 on top of your opponent's discard pile.")
    if action >= actions.SIRENS:
        return NOT_HELD
    if action >= actions.GOD:
        return _no_god(own, action - actions.GOD)
    if action >= actions.PYTHIA:
        if not own.bags.holds(own.hand, cards.PYTHIA):
            return NOT_HELD
        return NO_HAND if action == actions.PYTHIA_HAND else NO_TARGET
    if action >= actions.PEGASUS:
        return _no_pegasus(position, action)
    if action >= actions.CHALLENGE:
        return _no_challenge(position, action - actions.CHALLENGE)
    return Phrase("A hand holds 12 cards at most.") if own.deck else Phrase("Your deck is empty.")


def _no_placing(own: Side, action: int) -> Phrase:
    card = actions.card_placed(action)
    if strength(card) == NO_STRENGTH:
        return Phrase("A card without a strength never goes on the field.")
    return _no_room(own, actions.target_of(action)) if own.bags.holds(own.hand, card) else NOT_HELD


def _no_room(side: Side, place: int) -> Phrase:
    if has(side.figure, place):
        return Phrase("Nothing goes in front of a god's figure.")
    if side.length(lane_of(place)) == SLOTS:
        return FULL
    return Phrase("A lane is filled from the front, without gaps.")


def _no_dionysus(own: Side, source: int, target: int) -> Phrase:
    if not own.bags.holds(own.hand, cards.DIONYSUS):
        return NOT_HELD
    if has(own.figure, source):
        return Phrase("Dionysus cannot move a god's figure.")
    if not has(own.taken, source):
        return Phrase("You have no card at {place}.", place=actions.PLACE_NAMES[source])
    if source == target:
        return Phrase("Dionysus must move the card to another slot.")
    return _no_room(own, target)


def _no_god(own: Side, lane: int) -> Phrase:
    if own.figure:
        return Phrase("Your figure is already standing.")
    if not own.bags.holds(own.hand, cards.GOD):
        return NOT_HELD
    return FULL if own.length(lane) else Phrase("The figure needs a card of yours to stand in front of.")


def _no_pegasus_to_spend(position: BasePosition) -> Phrase | None:
    if position.is_first_turn():
        return Phrase("No Pegasus flies in your first turn.")
    return (
        None
        if position.own.hand & position.own.bags.pegasi
        else Phrase("That needs a Pegasus from your hand.")
    )


def _no_pegasus(position: BasePosition, action: int) -> Phrase:
    if reason := _no_pegasus_to_spend(position):
        return reason
    if action == actions.PEGASUS_HAND:
        return NO_HAND
    if position.own.has_figure_in(action - actions.PEGASUS):
        return Phrase("Your own figure closes that lane, to your Pegasus too.")
    return NO_TARGET


def _no_recall(position: BasePosition) -> Phrase:
    if position.recall == NEVER:
        return Phrase("At this table only your opponent's Pegasus can remove your figure.")
    return (_no_pegasus_to_spend(position) if position.own.figure else None) or Phrase(
        "Your figure is not standing."
    )


def _no_challenge(position: BasePosition, lane: int) -> Phrase:
    if position.is_first_turn():
        return Phrase("Nobody challenges in their first turn.")
    if has(position.closed_lanes(), lane):
        return Phrase("A god's figure closes that lane to all challenges.")
    if not position.own.length(lane):
        return Phrase("You have no card in that lane to challenge with.")
    if not position.other.length(lane):
        return NO_TARGET
    return Phrase("Medusa, Pandora and the hostage cannot challenge.")
