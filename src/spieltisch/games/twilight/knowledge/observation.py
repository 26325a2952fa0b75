"""What a seat knows, by names. The rules' places are the notation's positions."""

from spieltisch.core.bits import listed
from spieltisch.core.events import Event
from spieltisch.core.game import View
from spieltisch.core.observation import Observation
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.cards import CULTS, NAMES, multiplier, souls
from spieltisch.games.twilight.rules.match import NOBODY, cult_at


def observation(view: View[TwilightKnowledge]) -> Observation:
    knowledge = view.knowledge
    position, match = knowledge.position, knowledge.position.match
    own = None if view.seat is None else match.place_of(view.seat, position.deal)
    return {
        "hand": [] if own is None else _names(knowledge.seen_in(own)),
        "position": own,
        "cult": None if own is None else CULTS[cult_at(own)],
        "positions": [_place(knowledge, place) for place in range(4)],
        "turn": position.turn,
        "asked": None if position.asked == NOBODY else position.asked,
        "trick": _plays(knowledge.trick),
        "winning": None if position.best_place == NOBODY else position.best_place,
        "last_trick": _plays(knowledge.last_trick) if position.played else [],
        "waiting": _names(position.waiting),
        "taken": {name: _taken(position.taken(cult), cult) for cult, name in enumerate(CULTS)},
        "unseen": _names(knowledge.unseen),
        "deal": position.deal,
        "totals": list(position.scores()),
        "new_moon_total": position.totals[-1] if view.game.options["new_moon_scores"] else None,
    }


def _names(cards: int) -> list[str]:
    return [NAMES[card] for card in listed(cards)]


def _place(knowledge: TwilightKnowledge, place: int) -> Observation:
    return {
        "seat": knowledge.position.match.seat_at(place, knowledge.position.deal),
        "cult": CULTS[cult_at(place)],
        "known": _names(knowledge.seen_in(place)),
        "backs": {name: knowledge.backs(place, cult) for cult, name in enumerate(CULTS)},
    }


def _plays(played: tuple[Event, ...]) -> list[Observation]:
    return [
        {"card": NAMES[card], "position": place, "holder": holder}
        for _, place, holder, card in (event.facts for event in played)
    ]


def _taken(cards: int, cult: int) -> Observation:
    return {"cards": _names(cards), "souls": souls(cards), "multiplier": multiplier(cards, cult)}
