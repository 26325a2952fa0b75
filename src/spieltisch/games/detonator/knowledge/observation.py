"""What a seat knows, by names."""

from spieltisch.core.game import View
from spieltisch.core.observation import Observation
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import NO_CARD, count, highest, lowest, one_of_each, unpack


def observation(view: View[DetonatorKnowledge]) -> Observation:
    knowledge, position = view.knowledge, view.knowledge.position
    return {
        "hand": [] if view.seat is None else _names(knowledge, knowledge.holdings[view.seat].known_hand()),
        "ranks": _names(knowledge, one_of_each(position.variant.deck)),
        "players": [_player(knowledge, seat) for seat in range(position.seats)],
        "turn": position.turn,
        "pile": _names(knowledge, position.pile),
        "top": None if position.top == NO_CARD else position.variant.names[position.top],
        "armed": position.armed(),
        "stock_size": count(position.stock),
        "unseen": _names(knowledge, knowledge.unseen()),
        "turns_played": position.turns_played,
    }


def _names(knowledge: DetonatorKnowledge, cards: int) -> list[str]:
    return [knowledge.position.variant.names[rank] for rank in unpack(cards)]


def _player(knowledge: DetonatorKnowledge, seat: int) -> Observation:
    holding, position = knowledge.holdings[seat], knowledge.position
    hand_size, others = count(position.hand(seat)), None
    if count(holding.known_hand()) < hand_size:
        low, high = holding.hand_span()
        deck, names = position.variant.deck, position.variant.names
        others = [names[max(low, lowest(deck))], names[min(high, highest(deck))]]
    return {
        "hand_size": hand_size,
        "known": _names(knowledge, holding.known_hand()),
        "others_between": others,
        "reserve_size": count(position.reserve(seat)),
        "known_reserve": _names(knowledge, holding.known_reserve()),
    }
