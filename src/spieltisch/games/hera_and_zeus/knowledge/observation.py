"""What a seat knows, by names."""

from spieltisch.core.bits import has, size
from spieltisch.core.game import View
from spieltisch.core.observation import Observation
from spieltisch.games.hera_and_zeus.knowledge.hand_log import FETCHED
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import never_seen, seen_cards
from spieltisch.games.hera_and_zeus.rules import base_position
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.rules.cards import NAMES, NO_CARD, is_stolen
from spieltisch.games.hera_and_zeus.rules.side import Side, card_of, front, is_face_up, mark_of

PHASES = {
    base_position.DEALING: "dealing",
    base_position.OPENING: "opening",
    base_position.ACTING: "acting",
    base_position.DRAWING: "drawing",
    base_position.PICKING: "picking",
    base_position.PUTTING: "putting",
    base_position.TOPPING: "topping",
}


def observation(view: View[HeraKnowledge]) -> Observation:
    position = view.knowledge.position
    return {
        "hand": [] if view.seat is None else _names(view, view.imagined.side(view.seat).hand),
        "players": [_player(view, seat) for seat in range(2)],
        "turn": position.own.seat,
        "phase": PHASES[position.phase],
        "actions_left": max(0, position.actions - position.spent) if position.turn else 0,
        "picked": _name(position.picked) if position.phase == base_position.PUTTING else None,
        "turn_number": position.turn,
    }


def _name(card: int) -> str | None:
    return None if card == NO_CARD else NAMES[card]


def _names(view: View[HeraKnowledge], bag: int) -> list[str]:
    return [NAMES[card] for card in view.knowledge.bags.cards_in(bag)]


def _player(view: View[HeraKnowledge], seat: int) -> Observation:
    side, hand_log = view.knowledge.position.side(seat), view.knowledge.hand_log(seat)
    seen = sorted(seen_cards(view, seat), key=lambda seen_card: seen_card.card)
    return {
        "hand_size": hand_log.held,
        "known": [NAMES[seen_card.card] for seen_card in seen if not seen_card.places],
        "traced": [
            {
                "card": NAMES[seen_card.card],
                "places": ["hand"] * seen_card.in_hand + [PLACE_NAMES[place] for place in seen_card.places],
            }
            for seen_card in seen
            if seen_card.places
        ],
        "lanes": {
            name: [_piece(side, front(lane) + slot) for slot in range(side.length(lane))]
            for lane, name in enumerate(LANE_NAMES)
        },
        "deck_size": size(view.imagined.side(seat).deck),
        "discards": _names(view, hand_log.pile),
        "top_discard": _name(side.top()),
        "hades_took_one": any(entry.kind == FETCHED for entry in hand_log.entries),
        "lost": _names(view, side.lost),
        "unseen": _names(view, never_seen(view, seat)),
    }


def _piece(side: Side, place: int) -> Observation:
    piece = side.piece(place)
    if has(side.figure, place):
        return {"card": "figure", "face_up": True, "stolen": False}
    card = None if mark_of(piece) else NAMES[card_of(piece)]
    return {"card": card, "face_up": is_face_up(piece), "stolen": is_stolen(card_of(piece))}
