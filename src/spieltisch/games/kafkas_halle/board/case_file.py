"""The file on the desk: every permit since the viewer's own, with the vetoes against it."""

from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.board.viewer import Action, Permit, Viewer
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.position import ANSWERING
from spieltisch.games.kafkas_halle.text.presenter import known_cards

FILED = (events.PLAYED, events.VETOED, events.REDREW, events.DESPAIRED)
UNTOLD = (events.DRAWN, events.NEW_HAND, events.RESHUFFLED, events.TURN_BEGINS, events.SHOWN, events.LAPSED)
NO_RESULTS = {*FILED, *UNTOLD}
STAMPS = {events.REDREW: "", events.DESPAIRED: "filed"}


class StampedPermit(NamedTuple):
    # The same while it lies in the file.
    identity: str
    permit: Permit
    seat: int
    # pending, granted, refused, filed or empty
    stamp: str
    is_veto: bool
    # Who played it, and what came of it.
    story: str
    # Where it lay in the viewer's hand, if it has just come from there.
    slot: int | None


class CaseFile(NamedTuple):
    permits: list[StampedPermit]
    # Of the last action.
    headline: str
    result: str
    waiting: bool


def case_file(viewer: Viewer) -> CaseFile:
    if not viewer.actions:
        return CaseFile([], "", "", False)
    position, permits = viewer.position, []
    waiting = position.phase == ANSWERING and not viewer.scene.view.outcome
    for action in viewer.actions:
        chain = _chain(action)
        told, result = [_told(viewer, [event]) for event in chain], _told(viewer, _results(action))
        stories = [f"{told[0]} {result}".rstrip(), *told[1:]]
        permits += _stamped(viewer, action.step, chain, stories, waiting and action is viewer.actions[-1])
    if not waiting:
        return CaseFile(permits, told[0], result, False)
    effect = viewer.describer.effect(position.player, position.card, position.target)
    if len(chain) > 1:
        card = viewer.permit(position.card).name
        result = viewer.words.say("If {card} takes effect: {effect}.", card=card, effect=effect)
    else:
        result = viewer.words.say("If it takes effect: {effect}.", effect=effect)
    return CaseFile(permits, told[-1], result, True)


def _chain(action: Action) -> list[Event]:
    return [event for event in action.events if event.kind in FILED]


def _results(action: Action) -> list[Event]:
    return [event for event in action.events if event.kind not in NO_RESULTS]


def _stamped(
    viewer: Viewer, step: int, chain: list[Event], stories: list[str], waiting: bool
) -> list[StampedPermit]:
    permits = []
    for index, event in enumerate(chain):
        seat, card = event.facts[:2]
        stamp = _stamp(len(chain) - 1 - index, waiting)
        permits.append(
            StampedPermit(
                identity=f"{step}-{index}",
                permit=viewer.redraw_form() if event.kind == events.REDREW else viewer.permit(card),
                seat=seat,
                stamp=STAMPS.get(event.kind, stamp),
                is_veto=index > 0,
                story=stories[index],
                slot=_slot(viewer, event),
            )
        )
    return permits


def _stamp(vetoes_on_top: int, waiting: bool) -> str:
    if vetoes_on_top % 2:
        return "refused"
    if waiting:
        return "" if vetoes_on_top else "pending"
    return "granted"


def _slot(viewer: Viewer, event: Event) -> int | None:
    scene, (seat, card) = viewer.scene, event.facts[:2]
    if seat != scene.seat or event.kind == events.REDREW or event not in scene.latest:
        return None
    hand = known_cards(scene.view, seat)
    drawn = [new for each in scene.latest if each.kind == events.DRAWN for new in each.secret]
    return min(sum(held < card for held in hand) - sum(new < card for new in drawn), len(hand) - 1)


def _told(viewer: Viewer, told: list[Event]) -> str:
    """As to a spectator, since the picture shows which way is forward."""
    return " ".join(viewer.presenter.sentences([tuple(told)], None)) if told else ""
