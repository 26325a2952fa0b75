"""The three lanes, and where each piece in them has just come from."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.bits import has, listed
from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.board.faces import Face, back, face
from spieltisch.games.hera_and_zeus.board.news import attack
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.sightings import Sighting, is_unseen, sightings
from spieltisch.games.hera_and_zeus.rules.cards import GOD, is_stolen
from spieltisch.games.hera_and_zeus.rules.side import (
    LANES,
    SLOTS,
    front,
    is_face_up,
    lane_of,
    slot_of,
    whole_lane,
)
from spieltisch.games.hera_and_zeus.rules.steps import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.text.names import card_list
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter
from spieltisch.text.words import capitalised


class Piece(NamedTuple):
    place: str
    face: Face
    # up, back, figure, or veiled: face down but known to the viewer.
    lies: str
    label: str
    tip: str
    # The id of the element that it glides from, if the last step moved it.
    source: str
    # What the last step did to it: came, turned, or nothing.
    change: str


class Lane(NamedTuple):
    name: str
    closed: bool
    near: list[Piece]
    far: list[Piece]
    # What a challenge would do, if the viewer may make one.
    challenge: str


def lanes(scene: Scene[HeraPresenter, HeraKnowledge], near: int) -> list[Lane]:
    table = scene.view.imagined
    sighted = [[] if seat == scene.view.seat else sightings(scene.view, seat) for seat in (0, 1)]

    def pieces(seat: int, lane: int) -> list[Piece]:
        return [
            _piece(scene, seat, place, sighted[seat])
            for place in listed(table.side(seat).taken & whole_lane(lane))
        ]

    def challenge(step: str) -> str:
        return capitalised(scene.presenter.note(scene.view, step)) if step in scene.legal else ""

    return [
        Lane(
            name,
            has(table.closed_lanes(), lane),
            pieces(near, lane),
            pieces(1 - near, lane),
            challenge(f"challenge {name}"),
        )
        for lane, name in enumerate(LANE_NAMES)
    ]


def rows(scene: Scene[HeraPresenter, HeraKnowledge], near: int) -> tuple[int, int]:
    """How many slots a narrow screen shows of the near side and the far one: all that can be in use."""
    own, other = (max(map(scene.view.imagined.side(seat).length, range(LANES))) for seat in (near, 1 - near))
    return min(SLOTS, max(3, own + 1)), max(2, other)


def _piece(
    scene: Scene[HeraPresenter, HeraKnowledge], seat: int, place: int, sighted: list[Sighting]
) -> Piece:
    words, side = scene.presenter.words, scene.view.imagined.side(seat)
    if has(side.figure, place):
        shown, lies = face(words, seat, GOD), "figure"
        label, tip = words.say("the figure of {god}", god=shown.name), shown.tip
    elif is_unseen(scene.view, seat, place):
        shown, lies = back(words, seat, is_stolen(side.card(place))), "back"
        label, tip = shown.label, shown.tip
        if suspects := {seen.card for seen in sighted if place in seen.places}:
            cards = card_list(words, seat, suspects)
            tip += "\n" + words.say("Seen before, and possibly here: {cards}.", cards=cards)
    elif is_face_up(side.piece(place)):
        shown, lies = face(words, seat, side.card(place)), "up"
        label, tip = shown.label, shown.tip
    else:
        shown, lies = face(words, seat, side.card(place)), "veiled"
        label = words.say("{card} face down", card=shown.label)
        tip = shown.tip + "\n" + words.say("Face down: the other side sees only its back.")
    source, change = _history(scene.latest, seat, place)
    return Piece(PLACE_NAMES[place], shown, lies, label, tip, source, change)


def _history(events: tuple[Event, ...], seat: int, place: int) -> tuple[str, str]:
    """The piece's `source` and `change`."""
    if not events:
        return "", ""
    step = events[0]
    own = step.facts[0] == seat
    came, left = _traffic(step, seat)
    if place == came:
        source = "hz-news" if step.kind == "put" else f"hz-hand-{seat}"
        return source if left is None else _socket(seat, left), "came"
    before = place
    if came is not None and lane_of(came) == lane_of(before) and before > came:
        before -= 1
    if left is not None and lane_of(left) == lane_of(before) and before >= left:
        before += 1
    turned = step.kind == "pythia-at-lane" and not own and lane_of(place) == step.facts[1]
    if (fight := attack(step)) and lane_of(place) == fight.lane and slot_of(before) == 0:
        turned = not own or step.kind == "challenged"
    return "" if before == place else _socket(seat, before), "turned" if turned else ""


def _traffic(step: Event, seat: int) -> tuple[int | None, int | None]:
    """The place that the step filled on this seat's side, and the one that it emptied before that."""
    actor, *facts = step.facts
    match step.kind, actor == seat:
        case "placed", True:
            return facts[0], None
        case "dionysus", True:
            return facts[1], facts[0]
        case ("god", True) | ("put", False):
            return front(facts[0]), None
        case ("recalled", True) | ("pegasus-at-figure", False):
            return None, front(facts[1])
    fight = attack(step)
    if fight and (
        fight.attacker_falls and step.kind == "challenged" if actor == seat else fight.defender_falls
    ):
        return None, front(fight.lane)
    return None, None


def _socket(seat: int, place: int) -> str:
    return f"hz-socket-{seat}-{PLACE_NAMES[place]}"
