"""The last step: its sentences, the cards that it showed, and the duel if it was one."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.board.faces import Face, back, face
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules import cards, challenges, events
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter

POWER_CARDS = {
    events.GOD: cards.GOD,
    events.PYTHIA_AT_LANE: cards.PYTHIA,
    events.PYTHIA_AT_HAND: cards.PYTHIA,
    events.SIRENS: cards.SIRENS,
    events.HADES: cards.HADES,
    events.PERSEPHONE: cards.PERSEPHONE,
    events.DIONYSUS: cards.DIONYSUS,
}


class Attack(NamedTuple):
    lane: int
    attacker: int
    defender: int
    attacker_falls: bool
    defender_falls: bool


class Shown(NamedTuple):
    seat: int
    face: Face
    falls: bool = False


class LastTurn(NamedTuple):
    text: str
    # The near side's first.
    cards: list[Shown]
    # The lane in which those two cards have just met, if they have.
    lane: str


def attack(event: Event) -> Attack | None:
    """A challenge, or a Pegasus sent to a lane."""
    match event.kind, event.facts[1:]:
        case events.CHALLENGED, (lane, attacker, defender):
            result = challenges.challenge_result(attacker, defender)
        case events.PEGASUS_AT_CARD, (attacker, lane, defender):
            result = challenges.pegasus_result(defender)
        case events.PEGASUS_AT_FIGURE, (attacker, lane):
            defender, result = cards.GOD, challenges.DEFENDER_FALLS
        case _:
            return None
    both = result in (challenges.BOTH_FALL, challenges.LANE_LOST)
    return Attack(
        lane,
        attacker,
        defender,
        attacker_falls=both or result == challenges.ATTACKER_FALLS,
        defender_falls=both or result == challenges.DEFENDER_FALLS,
    )


def last_turn(scene: Scene[HeraPresenter, HeraKnowledge]) -> LastTurn:
    told = tuple(event for event in scene.latest if event.kind != events.TURN)
    shown = sorted(
        (card for event in told for card in _shown(scene, event)), key=lambda card: card.seat != scene.near
    )
    fight = attack(told[0]) if told else None
    text = " ".join(scene.presenter.sentences([told], scene.seat)) if told else ""
    return LastTurn(text, shown, LANE_NAMES[fight.lane] if fight else "")


def _shown(scene: Scene[HeraPresenter, HeraKnowledge], event: Event) -> list[Shown]:
    words = scene.presenter.words
    seat, *facts = event.facts

    def card(holder: int, number: int, falls: bool = False) -> Shown:
        return Shown(holder, face(words, holder, number), falls)

    if fight := attack(event):
        return [
            card(seat, fight.attacker, fight.attacker_falls),
            card(1 - seat, fight.defender, fight.defender_falls),
        ]
    match event.kind:
        case events.DREW | events.PLACED if event.secret:
            return [card(seat, event.secret[0])]
        case events.DREW | events.PLACED:
            return [Shown(seat, back(words, seat, event.kind == events.PLACED and facts[1] != 0))]
        case events.PEGASUS_AT_HAND | events.TOPPED:
            return [card(seat, facts[0])]
        case events.PICKED:
            return [card(seat, facts[0], not facts[1] and facts[0] != cards.HOSTAGE)]
        case events.EXPOSED:
            return [card(seat, facts[0], True)]
        case events.PUT:
            return [card(1 - seat, facts[1])]
        case events.RECALLED:
            return [card(seat, cards.GOD)]
        case events.SIRENS:
            return [card(seat, cards.SIRENS), card(seat, facts[0])]
    return [card(seat, POWER_CARDS[event.kind])] if event.kind in POWER_CARDS else []
