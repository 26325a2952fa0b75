"""The file on the last action: its permit, the vetoes on top of it, and what came of it."""

from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.board.office import Office, Permit
from spieltisch.games.kafkas_halle.rules.steps import ANSWERING

UNTOLD = ("drawn", "new-hand", "reshuffled", "turn-begins", "shown", "lapsed")


class Paper(NamedTuple):
    permit: Permit
    seat: int
    # pending, granted, refused, filed or empty
    stamp: str


class Docket(NamedTuple):
    number: int
    papers: list[Paper]
    headline: str
    result: str


def docket(office: Office) -> Docket:
    number, events = office.last_action()
    if not events:
        return Docket(0, [], "", "")
    first, table = events[0], office.table
    if first.kind != "played":
        seat, *cards = first.facts if first.kind == "redrew" else first.facts[:2]
        papers = [Paper(office.permit(card), seat, "") for card in cards]
        papers[-1] = papers[-1]._replace(stamp="filed")
        name = office.presenter.names[seat]
        if first.kind == "redrew":
            return Docket(number, papers, office.words.say("{name} redraws.", name=name), "")
        return Docket(number, papers, _told(office, [first]), "")
    chain = [event for event in events if event.kind in ("played", "vetoed")]
    waiting = table.phase == ANSWERING and not office.scene.view.outcome
    papers = [
        Paper(office.permit(event.facts[1]), event.facts[0], _stamp(len(chain) - 1 - index, waiting))
        for index, event in enumerate(chain)
    ]
    if waiting:
        effect = office.guide.effect(table.player, table.card, table.target)
        result = office.words.say("If it takes effect: {effect}.", effect=effect)
        if len(chain) > 1:
            result = office.words.say(
                "If {card} takes effect: {effect}.", card=papers[0].permit.name, effect=effect
            )
        return Docket(number, papers, _told(office, chain[-1:]), result)
    results = [event for event in events if event not in chain and event.kind not in UNTOLD]
    return Docket(number, papers, _told(office, [first]), _told(office, results))


def _stamp(vetoes_on_top: int, waiting: bool) -> str:
    if vetoes_on_top % 2:
        return "refused"
    if waiting:
        return "" if vetoes_on_top else "pending"
    return "granted"


def _told(office: Office, events: list[Event]) -> str:
    """As to a spectator, since the picture shows which way is forward."""
    return " ".join(office.presenter.sentences([tuple(events)], None))
