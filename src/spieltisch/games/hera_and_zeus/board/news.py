"""What was done since the viewer's turn, told by the cards that each action showed."""

from functools import cache
from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.board.faces import DECKS, Face, back, face
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules import cards, challenges, events
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter

# These belong to the action before them.
CONSEQUENCES = {events.PICKED, events.PUT, events.EXPOSED, events.LANE_LOST, events.HAND_LOST}
ATTACKS = {events.CHALLENGED, events.PEGASUS_AT_CARD, events.PEGASUS_AT_FIGURE}
UNTOLD = {events.DEALT, events.DRAWS, events.TURN}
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
    # falls, wins, or nothing.
    fate: str = ""


class Action(NamedTuple):
    # That of its first event in the game.
    number: int
    deck: str
    text: str
    # In a duel, the near side's first.
    cards: list[Shown]
    # A lane, a place, or a plus for a card drawn.
    where: str
    # Whether its two cards met in that lane.
    duel: bool


def attack(event: Event) -> Attack | None:
    """A challenge, or a Pegasus sent to a lane."""
    return _attack(event.kind, event.facts[1:]) if event.kind in ATTACKS else None


@cache
def _attack(kind: str, facts: tuple[int, ...]) -> Attack | None:
    match kind, facts:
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


def news(scene: Scene[HeraPresenter, HeraKnowledge], first_number: int) -> list[Action]:
    groups: list[tuple[int, list[Event]]] = []
    for number, event in enumerate(scene.since_my_turn, first_number):
        if event.kind in CONSEQUENCES and groups:
            groups[-1][1].append(event)
        elif event.kind not in UNTOLD:
            groups.append((number, [event]))
    # Once there is an answer, the viewer needs no reminder of their own step, unless it was a duel.
    if len(groups) > 1 and (first := groups[0][1][0]).facts[0] == scene.seat and not attack(first):
        del groups[0]
    return [
        scene.kept(("action", index), (number, len(told)), _action, scene, number, told)
        for index, (number, told) in enumerate(groups)
    ]


def _action(scene: Scene[HeraPresenter, HeraKnowledge], number: int, told: list[Event]) -> Action:
    duel = attack(told[0]) is not None
    # The card that was put has been shown as it was picked.
    pictured = [event for event in told if event.kind != events.PUT] or told
    shown = [card for event in pictured for card in _shown(scene, event)]
    if duel:
        shown.sort(key=lambda card: card.seat != scene.near)
    text = " ".join(scene.presenter.sentences([tuple(told)], scene.seat))
    return Action(number, DECKS[told[0].facts[0]], text, shown, "".join(map(_where, told)), duel)


def _where(event: Event) -> str:
    if fight := attack(event):
        return LANE_NAMES[fight.lane]
    match event.kind, event.facts[1:]:
        case events.DREW, _:
            return "+"
        case (events.PLACED, (place, _)) | (events.DIONYSUS, (_, place)):
            return PLACE_NAMES[place]
        case (events.GOD | events.PUT | events.PYTHIA_AT_LANE, (lane, *_)) | (events.RECALLED, (_, lane)):
            return LANE_NAMES[lane]
    return ""


def _shown(scene: Scene[HeraPresenter, HeraKnowledge], event: Event) -> list[Shown]:
    words = scene.presenter.words
    seat, *facts = event.facts

    def card(holder: int, number: int, falls: bool = False, wins: bool = False) -> Shown:
        return Shown(holder, face(words, holder, number), "falls" if falls else "wins" if wins else "")

    if fight := attack(event):
        attacker_wins = fight.defender_falls or fight.defender == cards.HOSTAGE
        return [
            card(seat, fight.attacker, fight.attacker_falls, attacker_wins),
            card(1 - seat, fight.defender, fight.defender_falls, fight.attacker_falls),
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
        case events.PYTHIA_AT_HAND if seat == scene.seat:
            # The 7s follow, as they are discarded.
            kept = {seen for seen in event.secret if cards.kind_of(seen) != cards.SEVEN}
            return [card(seat, cards.PYTHIA), *(card(1 - seat, seen) for seen in sorted(kept))]
        case events.RECALLED:
            return [card(seat, cards.GOD)]
        case events.SIRENS:
            return [card(seat, cards.SIRENS), card(seat, facts[0])]
    return [card(seat, POWER_CARDS[event.kind])] if event.kind in POWER_CARDS else []
