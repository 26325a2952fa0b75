"""Which rule forbids a step."""

from spieltisch.core.bits import has
from spieltisch.core.errors import Phrase
from spieltisch.games.hera_and_zeus.rules import cards, steps
from spieltisch.games.hera_and_zeus.rules.cards import NO_STRENGTH, PEGASI, holds, strength
from spieltisch.games.hera_and_zeus.rules.side import SLOTS, Side, front, lane_of
from spieltisch.games.hera_and_zeus.rules.table import (
    ACTING,
    DEALING,
    DRAWING,
    NEVER,
    OPENING,
    PICKING,
    PUTTING,
    Table,
)

NOT_HELD = Phrase("That card is not in your hand.")
FULL = Phrase("That lane is full: it has only four slots.")
NO_TARGET = Phrase("Your opponent has no card in that lane.")
NO_HAND = Phrase("Your opponent's hand is empty.")


def refusal(table: Table, action: int) -> Phrase:
    if table.phase in (DEALING, DRAWING, PICKING):
        return _not_by_chance(table, action)
    if table.phase == OPENING:
        return _not_in_the_opening(table, action)
    if table.phase == ACTING:
        return _not_in_a_turn(table, action)
    if table.phase == PUTTING:
        if not steps.PUT <= action < steps.TOP:
            return Phrase("First choose a lane for the card that Pegasus picked.")
        return _no_opening(table.other, front(action - steps.PUT))
    if steps.TOP <= action < steps.CARD:
        return Phrase("That card is not among those you have just lost.")
    return Phrase("First choose which of your lost cards goes on top of your discard pile.")


def _not_by_chance(table: Table, action: int) -> Phrase:
    if table.phase == PICKING:
        if steps.PICK <= action < steps.DIONYSUS:
            return Phrase("Pegasus can only pick a card that is in the hand.")
        return Phrase("Pegasus must pick a card first.")
    if not steps.CARD <= action < steps.PICK:
        return Phrase("A card must come from the deck first.")
    if table.phase == DEALING and action == steps.CARD + cards.HOSTAGE:
        return Phrase("The hostage is never in the opening hand.")
    return Phrase("That card is not in the deck.")


def _not_in_the_opening(table: Table, action: int) -> Phrase:
    if action >= steps.PLACE and steps.target_of(action) == front(table.spent):
        return _no_placing(table.own, action)
    return Phrase(
        "The game opens with one card in each lane, in order. Place one at {place}.",
        place=steps.PLACE_NAMES[front(table.spent)],
    )


def _not_in_a_turn(table: Table, action: int) -> Phrase:
    own = table.own
    if action >= steps.PLACE:
        return _no_placing(own, action)
    if action >= steps.DIONYSUS:
        return _no_dionysus(own, steps.source_of(action), steps.target_of(action))
    if action >= steps.CARD:
        return Phrase("Chance decides which card is drawn or picked.")
    if action >= steps.TOP:
        return Phrase("A top card is chosen only for cards lost to Pandora.")
    if action >= steps.PUT:
        return Phrase("Only a card that Pegasus has just picked is put on your opponent's side.")
    if action >= steps.HADES:
        return Phrase("That card is not in your discard pile.") if holds(own.hand, cards.HADES) else NOT_HELD
    if action == steps.RECALL:
        return _no_recall(table)
    if action == steps.SIRENS and holds(own.hand, cards.SIRENS):
        return Phrase("The Sirens need a card of strength 1 to 7 on top of your opponent's discard pile.")
    if action >= steps.SIRENS:
        return NOT_HELD
    if action >= steps.GOD:
        return _no_god(own, action - steps.GOD)
    if action >= steps.PYTHIA:
        if not holds(own.hand, cards.PYTHIA):
            return NOT_HELD
        return NO_HAND if action == steps.PYTHIA_HAND else NO_TARGET
    if action >= steps.PEGASUS:
        return _no_pegasus(table, action)
    if action >= steps.CHALLENGE:
        return _no_challenge(table, action - steps.CHALLENGE)
    return Phrase("A hand holds 12 cards at most.") if own.deck else Phrase("Your deck is empty.")


def _no_placing(own: Side, action: int) -> Phrase:
    card = steps.card_placed(action)
    if strength(card) == NO_STRENGTH:
        return Phrase("A card without a strength never goes on the field.")
    return _no_opening(own, steps.target_of(action)) if holds(own.hand, card) else NOT_HELD


def _no_opening(side: Side, place: int) -> Phrase:
    if has(side.figure, place):
        return Phrase("Nothing goes in front of a god's figure.")
    if side.length(lane_of(place)) == SLOTS:
        return FULL
    return Phrase("A lane is filled from the front, without gaps.")


def _no_dionysus(own: Side, source: int, target: int) -> Phrase:
    if not holds(own.hand, cards.DIONYSUS):
        return NOT_HELD
    if has(own.figure, source):
        return Phrase("Dionysus cannot move a god's figure.")
    if not has(own.taken, source):
        return Phrase("You have no card at {place}.", place=steps.PLACE_NAMES[source])
    if source == target:
        return Phrase("Dionysus must move the card to another slot.")
    return _no_opening(own, target)


def _no_god(own: Side, lane: int) -> Phrase:
    if own.figure:
        return Phrase("Your figure is already standing.")
    if not holds(own.hand, cards.GOD):
        return NOT_HELD
    return FULL if own.length(lane) else Phrase("The figure needs a card of yours to stand in front of.")


def _no_flying(table: Table) -> Phrase | None:
    if table.is_first_turn():
        return Phrase("No Pegasus flies in your first turn.")
    return None if table.own.hand & PEGASI else Phrase("That needs a Pegasus from your hand.")


def _no_pegasus(table: Table, action: int) -> Phrase:
    if reason := _no_flying(table):
        return reason
    if action == steps.PEGASUS_HAND:
        return NO_HAND
    if table.own.has_figure_in(action - steps.PEGASUS):
        return Phrase("Your own figure closes that lane, to your Pegasus too.")
    return NO_TARGET


def _no_recall(table: Table) -> Phrase:
    if table.recall == NEVER:
        return Phrase("At this table only your opponent's Pegasus can remove your figure.")
    return (_no_flying(table) if table.own.figure else None) or Phrase("Your figure is not standing.")


def _no_challenge(table: Table, lane: int) -> Phrase:
    if table.is_first_turn():
        return Phrase("Nobody challenges in their first turn.")
    if has(table.closed_lanes(), lane):
        return Phrase("A god's figure closes that lane to all challenges.")
    if not table.own.length(lane):
        return Phrase("You have no card in that lane to challenge with.")
    if not table.other.length(lane):
        return NO_TARGET
    return Phrase("Medusa, Pandora and the hostage cannot challenge.")
