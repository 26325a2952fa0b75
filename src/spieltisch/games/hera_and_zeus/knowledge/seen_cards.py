"""Cards that were seen in a hand and have not shown themselves since."""

from dataclasses import dataclass, field
from functools import reduce

from spieltisch.core.bits import listed
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.knowledge.hand_log import (
    DRAWN,
    FETCHED,
    LACKED,
    LEFT,
    PLACED,
    RETURNED,
    LogEntry,
)
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.bags import ALL_CARDS, STOLEN_CARDS
from spieltisch.games.hera_and_zeus.rules.cards import NO_CARD, is_stolen, kind_of
from spieltisch.games.hera_and_zeus.rules.side import PLACES, mark_of


@dataclass
class SeenCard:
    """The card is in the hand, if that is still possible, or face down at one of the places."""

    card: int
    in_hand: bool = True
    places: list[int] = field(default_factory=list)


def is_open(view: View[HeraKnowledge], seat: int) -> bool:
    """Whether the view shows that seat's whole hand and all its face-down cards."""
    hand_log = view.knowledge.hand_log(seat)
    if seat == view.seat:
        return True
    if view.seat is not None or any(entry.kind in (PLACED, FETCHED) for entry in hand_log.entries):
        return False
    return (
        any(entry.kind == DRAWN for entry in hand_log.entries)
        and len(seen_cards(view, seat)) == hand_log.held
    )


def is_unseen(view: View[HeraKnowledge], seat: int, place: int) -> bool:
    return mark_of(view.knowledge.position.side(seat).piece(place)) != 0


def seen_cards(view: View[HeraKnowledge], seat: int) -> list[SeenCard]:
    """Of two like cards the later one counts as gone, so that no place is wrongly ruled out."""
    knowledge = view.knowledge
    entries, side = knowledge.hand_log(seat).entries, knowledge.position.side(seat)
    if not any(entry.kind in (DRAWN, RETURNED) for entry in entries):
        return []
    places = {mark_of(side.piece(place)): place for place in range(PLACES)}
    found: list[SeenCard] = []
    stolen = 0
    for entry in entries:
        held = [index for index, seen_card in enumerate(found) if seen_card.in_hand]
        leaves = entry.kind in (LEFT, PLACED)
        if entry.kind != LACKED and _has_stolen_back(entry):
            stolen += -1 if leaves else 1
        gone = (entry.cards if entry.kind == LACKED else 0) | (0 if stolen else STOLEN_CARDS)
        if leaves and entry.held == 1:
            gone = ALL_CARDS
        for index in held:
            found[index].in_hand = not view.knowledge.bags.holds(gone, found[index].card)
        if entry.kind in (DRAWN, RETURNED):
            found.append(SeenCard(entry.card))
        elif entry.kind == PLACED:
            for index in held:
                if view.knowledge.bags.holds(entry.cards, found[index].card):
                    found[index].places = sorted([*found[index].places, places[entry.mark]])
        elif entry.kind == LEFT and (alike := [index for index in held if found[index].card == entry.card]):
            del found[alike[-1]]
    return found


def _has_stolen_back(entry: LogEntry) -> bool:
    return entry.cards & STOLEN_CARDS != 0 if entry.card == NO_CARD else is_stolen(entry.card)


def grouped_by_place(found: list[SeenCard]) -> list[tuple[bool, tuple[int, ...], list[int]]]:
    """The cards that share their whereabouts, those surely in the hand first."""
    groups: dict[tuple[bool, tuple[int, ...]], list[int]] = {}
    for seen_card in sorted(found, key=lambda seen_card: (not seen_card.in_hand, len(seen_card.places))):
        groups.setdefault((seen_card.in_hand, tuple(seen_card.places)), []).append(seen_card.card)
    return [(in_hand, places, cards) for (in_hand, places), cards in groups.items()]


def never_seen(view: View[HeraKnowledge], seat: int) -> int:
    """The cards of that side's own deck that have not shown themselves anywhere, as a bag."""
    knowledge = view.knowledge
    seen = []
    for holder in (seat, 1 - seat):
        side = knowledge.position.side(holder)
        cards = [
            side.card(place) for place in listed(side.card_places()) if not is_unseen(view, holder, place)
        ]
        cards += view.knowledge.bags.cards_in(knowledge.hand_log(holder).pile) + view.knowledge.bags.cards_in(
            side.lost
        )
        cards += [seen_card.card for seen_card in seen_cards(view, holder)]
        if knowledge.position.picked != NO_CARD and knowledge.position.other.seat == holder:
            cards.append(knowledge.position.picked)
        seen += [kind_of(card) for card in cards if is_stolen(card) == (holder != seat)]
    return reduce(knowledge.bags.without, seen, view.knowledge.bags.deck)
