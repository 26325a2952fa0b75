"""The last action: its permit, the vetoes on top of it, and what came of it."""

from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.board.viewer import Permit, Viewer
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.position import ANSWERING

UNTOLD = (events.DRAWN, events.NEW_HAND, events.RESHUFFLED, events.TURN_BEGINS, events.SHOWN, events.LAPSED)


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
    number, action_events = viewer.last_action()
    if not action_events:
        return LastTurn(0, [], "", "")
    first, position = action_events[0], viewer.position
    if first.kind != events.PLAYED:
        seat, *cards = first.facts if first.kind == events.REDREW else first.facts[:2]
        permits = [StampedPermit(viewer.permit(card), seat, "") for card in cards]
        permits[-1] = permits[-1]._replace(stamp="filed")
        name = viewer.presenter.names[seat]
        if first.kind == events.REDREW:
            return LastTurn(number, permits, viewer.words.say("{name} redraws.", name=name), "")
        return LastTurn(number, permits, _told(viewer, [first]), "")
    chain = [event for event in action_events if event.kind in (events.PLAYED, events.VETOED)]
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
    results = [event for event in action_events if event not in chain and event.kind not in UNTOLD]
    return LastTurn(number, permits, _told(viewer, [first]), _told(viewer, results))


def _stamp(vetoes_on_top: int, waiting: bool) -> str:
    if vetoes_on_top % 2:
        return "refused"
    if waiting:
        return "" if vetoes_on_top else "pending"
    return "granted"


def _told(viewer: Viewer, told: list[Event]) -> str:
    """As to a spectator, since the picture shows which way is forward."""
    return " ".join(viewer.presenter.sentences([tuple(told)], None))
