"""The trick on the dial, the one before it, and what a Purgatory has left waiting."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.core.bits import listed
from spieltisch.core.events import Event
from spieltisch.games.twilight.board.viewer import Card, Viewer
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.cards import CARDS, CULTS, MULTIPLIERS, rank, souls
from spieltisch.games.twilight.rules.match import NOBODY, cult_at

# Each card is dealt, may be asked for, and is played.
LONGEST_DEAL = 3 * CARDS


class Slot(NamedTuple):
    """A place's share of a trick."""

    side: str
    cult: str
    name: str
    card: Card | None = None
    # The place that the card came or must come from, and its name if that is another's.
    source: int = NOBODY
    giver: str = ""
    top: bool = False
    due: bool = False


class Trick(NamedTuple):
    slots: list[Slot]
    # What became of it; empty while it is being played.
    result: str = ""
    # The side of the table that gathers it; empty if it waits, or is still being played.
    taker: str = ""


class Waiting(NamedTuple):
    souls: str
    sanctuaries: list[Card]
    text: str


def tricks(viewer: Viewer) -> tuple[Trick, Trick | None]:
    """A finished trick stays on the dial until the next begins, and then lies beside it."""
    knowledge = viewer.knowledge
    if not knowledge.last_trick:
        return _current(viewer), None
    ending = _endings(viewer)[-1]
    deal, place = ending.facts[:2]
    taker = viewer.side(place, deal) if ending.kind == events.TRICK_TAKEN else ""
    finished = Trick(_played(viewer, knowledge.last_trick), _result(viewer, ending), taker)
    if knowledge.trick or viewer.position.asked != NOBODY:
        return _current(viewer), finished
    return finished, None


def _played(viewer: Viewer, told: Sequence[Event]) -> list[Slot]:
    who = viewer.presenter.who
    top = max((event.facts[3] for event in told), key=rank, default=None)
    return [
        Slot(
            side=viewer.side(turn, deal),
            cult=CULTS[cult_at(turn)],
            name=who(turn, deal),
            card=viewer.card(card, deal),
            source=holder,
            giver="" if holder == turn else who(holder, deal),
            top=card == top,
        )
        for deal, turn, holder, card in (event.facts for event in told)
    ]


def _current(viewer: Viewer) -> Trick:
    position, who = viewer.position, viewer.presenter.who
    slots = _played(viewer, viewer.knowledge.trick)
    for ahead in range(4 - len(slots)):
        place, due = (position.turn + ahead) % 4, ahead == 0 and viewer.scene.running
        giver = who(position.asked, position.deal) if due and position.asked != NOBODY else ""
        side, cult = viewer.side(place, position.deal), CULTS[cult_at(place)]
        slots.append(Slot(side, cult, who(place, position.deal), giver=giver, due=due))
    return Trick(slots)


def _endings(viewer: Viewer) -> list[Event]:
    """How the latest tricks ended: all of this deal, and the last one before it."""
    return [
        event
        for _, event in viewer.scene.recent(LONGEST_DEAL)
        if event.kind in (events.TRICK_TAKEN, events.TRICK_WAITS)
    ]


def _result(viewer: Viewer, ending: Event) -> str:
    presenter = viewer.presenter
    deal, place, _, *rest = ending.facts
    if ending.kind == events.TRICK_TAKEN:
        trick, waited = rest
        name, haul = presenter.who(place, deal), presenter.haul(trick | waited)
        return presenter.say("{name} takes {haul}.", name=name, haul=haul)
    if rest == [viewer.match.tricks]:
        return presenter.say("Purgatory: nobody gets these cards.")
    return presenter.say("Purgatory: the trick waits.")


def history(viewer: Viewer) -> list[str]:
    """For each trick of this deal the cult that took it, "fire" if it had to wait, or nothing yet."""
    signs = [
        CULTS[cult_at(ending.facts[1])] if ending.kind == events.TRICK_TAKEN else "fire"
        for ending in _endings(viewer)
        if ending.facts[0] == viewer.position.deal
    ]
    return signs + [""] * (viewer.match.tricks - len(signs))


def waiting(viewer: Viewer) -> Waiting | None:
    position, presenter = viewer.position, viewer.presenter
    if not position.waiting or position.played == viewer.match.cards:
        return None
    return Waiting(
        presenter.souls(souls(position.waiting)),
        [viewer.card(card, position.deal) for card in listed(position.waiting) if MULTIPLIERS[card]],
        presenter.say("Waiting for the next taker: {haul}.", haul=presenter.haul(position.waiting)),
    )
