"""What a seat knows, by names. Squares keep their names when the hall turns; the directions change."""

from spieltisch.core.game import View
from spieltisch.core.observation import Observation
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import (
    BACK,
    FORWARD,
    LEFT,
    NAMES,
    RIGHT,
    cards_in,
    total,
    without,
)
from spieltisch.games.kafkas_halle.rules.hall import (
    FIRST_DARK,
    FIRST_LIGHT,
    square_name,
    square_of,
)
from spieltisch.games.kafkas_halle.rules.position import ACTING, ANSWERING, DEALING, TRADING, KafkaPosition

PHASES = {DEALING: "dealing", ACTING: "acting", ANSWERING: "answering", TRADING: "trading"}
# For each edge, the change of file and of rank that leads towards it.
TOWARDS = ((0, -1), (-1, 0), (0, 1), (1, 0))


def observation(view: View[KafkaKnowledge]) -> Observation:
    position = view.knowledge.position
    known = [view.knowledge.hands.certain(seat) for seat in range(position.seats)]
    return {
        "hand": [] if view.seat is None else _names(known[view.seat]),
        "players": [_player(position, seat, cards) for seat, cards in enumerate(known)],
        "barriers": {"light": _barriers(position, FIRST_LIGHT), "dark": _barriers(position, FIRST_DARK)},
        "blocks": [square_name(square) for square in position.hall.blocks],
        "quarter_turns": position.quarters,
        "turn": position.player,
        "phase": PHASES[position.phase],
        "actions_left": position.actions,
        "run_ups": position.run_ups,
        "pending": _pending(position)
        if position.phase in (ANSWERING, TRADING) and not view.outcome
        else None,
        "deck_size": total(position.deck),
        "discards": _names(position.discards),
        "unseen": _names(without(position.variant.deck - position.discards, sum(known))),
        "turns_played": position.turns,
    }


def _names(heap: int) -> list[str]:
    return [NAMES[card] for card in cards_in(heap)]


def _player(position: KafkaPosition, seat: int, known: int) -> Observation:
    return {
        "pawn": square_name(square_of(position.pieces, seat)),
        "goal": square_name(position.hall.goal(seat)),
        "directions": {
            NAMES[card]: list(TOWARDS[position.hall.edge(seat, position.quarters, card)])
            for card in (LEFT, RIGHT, BACK, FORWARD)
        },
        "hand_size": total(position.hand(seat)),
        "known": _names(known),
    }


def _barriers(position: KafkaPosition, first: int) -> list[list[str]]:
    return [
        [square_name(square_of(position.pieces, piece) + offset) for offset in (0, position.hall.span(piece))]
        for piece in (first, first + 1)
        if piece in position.hall.barriers
    ]


def _pending(position: KafkaPosition) -> Observation:
    return {
        "card": NAMES[position.card],
        "target": None if position.target == NOBODY else position.target,
        "vetoes": position.vetoes,
        "forbidden": position.is_forbidden(),
    }
