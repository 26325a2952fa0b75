"""The file on the last action: its permit, the vetoes on top of it, and what came of it."""

from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.board.viewer import Permit, Viewer
from spieltisch.games.kafkas_halle.rules.actions import ANSWERING

UNTOLD = ("drawn", "new-hand", "reshuffled", "turn-begins", "shown", "lapsed")


class StampedPermit(NamedTuple):
    permit: Permit
    seat: int
    # pending, granted, refused, filed or empty
    stamp: str


class LastTurn(NamedTuple):
    number: int
    permits: list[StampedPermit]
    headline: str
    result: str


def last_turn(viewer: Viewer) -> LastTurn:
    number, events = viewer.last_action()
    if not events:
        return LastTurn(0, [], "", "")
    first, position = events[0], viewer.position
    if first.kind != "played":
        seat, *cards = first.facts if first.kind == "redrew" else first.facts[:2]
        permits = [StampedPermit(viewer.permit(card), seat, "") for card in cards]
        permits[-1] = permits[-1]._replace(stamp="filed")
        name = viewer.presenter.names[seat]
        if first.kind == "redrew":
            return LastTurn(number, permits, viewer.words.say("{name} redraws.", name=name), "")
        return LastTurn(number, permits, _told(viewer, [first]), "")
    chain = [event for event in events if event.kind in ("played", "vetoed")]
    waiting = position.phase == ANSWERING and not viewer.scene.view.outcome
    permits = [
        StampedPermit(viewer.permit(event.facts[1]), event.facts[0], _stamp(len(chain) - 1 - index, waiting))
        for index, event in enumerate(chain)
    ]
    if waiting:
        effect = viewer.describer.effect(position.player, position.card, position.target)
        result = viewer.words.say("If it takes effect: {effect}.", effect=effect)
        if len(chain) > 1:
            result = viewer.words.say(
                "If {card} takes effect: {effect}.", card=permits[0].permit.name, effect=effect
            )
        return LastTurn(number, permits, _told(viewer, chain[-1:]), result)
    results = [event for event in events if event not in chain and event.kind not in UNTOLD]
    return LastTurn(number, permits, _told(viewer, [first]), _told(viewer, results))


def _stamp(vetoes_on_top: int, waiting: bool) -> str:
    if vetoes_on_top % 2:
        return "refused"
    if waiting:
        return "" if vetoes_on_top else "pending"
    return "granted"


def _told(viewer: Viewer, events: list[Event]) -> str:
    """As to a spectator, since the picture shows which way is forward."""
    return " ".join(viewer.presenter.sentences([tuple(events)], None))
