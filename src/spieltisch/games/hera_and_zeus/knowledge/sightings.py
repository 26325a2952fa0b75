"""Cards that were seen in a hand and have not shown themselves since."""

from dataclasses import dataclass, field
from functools import reduce

from spieltisch.core.bits import listed
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.trace import DRAWN, FETCHED, LEFT, PLACED, RETURNED
from spieltisch.games.hera_and_zeus.rules.cards import (
    DECK,
    NO_CARD,
    cards_in,
    holds,
    is_stolen,
    kind_of,
    without,
)
from spieltisch.games.hera_and_zeus.rules.side import PLACES, mark_of


@dataclass
class Sighting:
    """The card is in the hand, if that is still possible, or face down at one of the places."""

    card: int
    in_hand: bool = True
    places: list[int] = field(default_factory=list)


def is_open(view: View[HeraKnowledge], seat: int) -> bool:
    """Whether the view shows that seat's whole hand and all its face-down cards."""
    trace = view.knowledge.trace(seat)
    if seat == view.seat:
        return True
    if view.seat is not None or any(note.kind in (PLACED, FETCHED) for note in trace.notes):
        return False
    return any(note.kind == DRAWN for note in trace.notes) and len(sightings(view, seat)) == trace.held


def is_unseen(view: View[HeraKnowledge], seat: int, place: int) -> bool:
    return mark_of(view.knowledge.table.side(seat).piece(place)) != 0


def sightings(view: View[HeraKnowledge], seat: int) -> list[Sighting]:
    """Of two like cards the later one counts as gone, so that no place is wrongly ruled out."""
    known = view.knowledge
    places = {mark_of(known.table.side(seat).piece(place)): place for place in range(PLACES)}
    found: list[Sighting] = []
    for note in known.trace(seat).notes:
        held = [index for index, sighting in enumerate(found) if sighting.in_hand]
        if note.kind in (LEFT, PLACED) and note.held == 1:
            for index in held:
                found[index].in_hand = False
        if note.kind in (DRAWN, RETURNED):
            found.append(Sighting(note.card))
        elif note.kind == PLACED:
            for index in held:
                if holds(note.cards, found[index].card):
                    found[index].places = sorted([*found[index].places, places[note.mark]])
        elif note.kind == LEFT and (alike := [index for index in held if found[index].card == note.card]):
            del found[alike[-1]]
    return found


def grouped(found: list[Sighting]) -> list[tuple[bool, tuple[int, ...], list[int]]]:
    """The cards that share their whereabouts, those surely in the hand first."""
    groups: dict[tuple[bool, tuple[int, ...]], list[int]] = {}
    for sighting in sorted(found, key=lambda sighting: (not sighting.in_hand, len(sighting.places))):
        groups.setdefault((sighting.in_hand, tuple(sighting.places)), []).append(sighting.card)
    return [(in_hand, places, cards) for (in_hand, places), cards in groups.items()]


def never_seen(view: View[HeraKnowledge], seat: int) -> int:
    """The cards of that side's own deck that have not shown themselves anywhere, as a bag."""
    known = view.knowledge
    seen = []
    for holder in (seat, 1 - seat):
        side = known.table.side(holder)
        cards = [
            side.card(place) for place in listed(side.card_places()) if not is_unseen(view, holder, place)
        ]
        cards += cards_in(known.trace(holder).pile) + cards_in(side.lost)
        cards += [sighting.card for sighting in sightings(view, holder)]
        if known.table.picked != NO_CARD and known.table.other.seat == holder:
            cards.append(known.table.picked)
        seen += [kind_of(card) for card in cards if is_stolen(card) == (holder != seat)]
    return reduce(without, seen, DECK)
