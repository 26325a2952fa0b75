"""The last step: its sentences, the cards that it showed, and the duel if it was one."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.board.faces import Face, back, face
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules import cards, clashes
from spieltisch.games.hera_and_zeus.rules.steps import LANE_NAMES
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter

MYTHS = {
    "god": cards.GOD,
    "pythia-at-lane": cards.PYTHIA,
    "pythia-at-hand": cards.PYTHIA,
    "sirens": cards.SIRENS,
    "hades": cards.HADES,
    "persephone": cards.PERSEPHONE,
    "dionysus": cards.DIONYSUS,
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


class News(NamedTuple):
    text: str
    # The near side's first.
    cards: list[Shown]
    # The lane in which those two cards have just met, if they have.
    lane: str


def attack(event: Event) -> Attack | None:
    """A challenge, or a Pegasus sent to a lane."""
    match event.kind, event.facts[1:]:
        case "challenged", (lane, attacker, defender):
            result = clashes.clash(attacker, defender)
        case "pegasus-at-card", (attacker, lane, defender):
            result = clashes.swoop(defender)
        case "pegasus-at-figure", (attacker, lane):
            defender, result = cards.GOD, clashes.DEFENDER_FALLS
        case _:
            return None
    both = result in (clashes.BOTH_FALL, clashes.LANE_LOST)
    return Attack(
        lane,
        attacker,
        defender,
        attacker_falls=both or result == clashes.ATTACKER_FALLS,
        defender_falls=both or result == clashes.DEFENDER_FALLS,
    )


def news(scene: Scene[HeraPresenter, HeraKnowledge], near: int) -> News:
    told = tuple(event for event in scene.latest if event.kind != "turn")
    shown = sorted(
        (card for event in told for card in _shown(scene, event)), key=lambda card: card.seat != near
    )
    fight = attack(told[0]) if told else None
    text = " ".join(scene.presenter.sentences([told], scene.seat)) if told else ""
    return News(text, shown, LANE_NAMES[fight.lane] if fight else "")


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
        case "drew" | "placed" if event.secret:
            return [card(seat, event.secret[0])]
        case "drew" | "placed":
            return [Shown(seat, back(words, seat, event.kind == "placed" and facts[1] != 0))]
        case "pegasus-at-hand" | "topped":
            return [card(seat, facts[0])]
        case "picked":
            return [card(seat, facts[0], not facts[1] and facts[0] != cards.HOSTAGE)]
        case "exposed":
            return [card(seat, facts[0], True)]
        case "put":
            return [card(1 - seat, facts[1])]
        case "recalled":
            return [card(seat, cards.GOD)]
        case "sirens":
            return [card(seat, cards.SIRENS), card(seat, facts[0])]
    return [card(seat, MYTHS[event.kind])] if event.kind in MYTHS else []
