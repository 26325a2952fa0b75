"""The three lanes, and where each piece in them has just come from."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.bits import has, listed
from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.board.faces import Face, back, face
from spieltisch.games.hera_and_zeus.board.last_turn import attack
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import SeenCard, is_unseen, seen_cards
from spieltisch.games.hera_and_zeus.rules import events
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES, PLACE_NAMES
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


def lanes(scene: Scene[HeraPresenter, HeraKnowledge]) -> list[Lane]:
    position = scene.view.imagined
    known = [[] if seat == scene.view.seat else seen_cards(scene.view, seat) for seat in (0, 1)]

    def pieces(seat: int, lane: int) -> list[Piece]:
        return [
            _piece(scene, seat, place, known[seat])
            for place in listed(position.side(seat).taken & whole_lane(lane))
        ]

    def challenge(step: str) -> str:
        return capitalised(scene.presenter.note(scene.view, step)) if step in scene.legal else ""

    return [
        Lane(
            name,
            has(position.closed_lanes(), lane),
            pieces(scene.near, lane),
            pieces(1 - scene.near, lane),
            challenge(f"challenge {name}"),
        )
        for lane, name in enumerate(LANE_NAMES)
    ]


def rows(scene: Scene[HeraPresenter, HeraKnowledge]) -> tuple[int, int]:
    """How many slots a narrow screen shows of the near side and the far one: all that can be in use."""
    own, other = (
        max(map(scene.view.imagined.side(seat).length, range(LANES))) for seat in (scene.near, 1 - scene.near)
    )
    return min(SLOTS, max(3, own + 1)), max(2, other)


def _piece(scene: Scene[HeraPresenter, HeraKnowledge], seat: int, place: int, known: list[SeenCard]) -> Piece:
    words, side = scene.presenter.words, scene.view.imagined.side(seat)
    if has(side.figure, place):
        shown, lies = face(words, seat, GOD), "figure"
        label, tip = words.say("the figure of {god}", god=shown.name), shown.tip
    elif is_unseen(scene.view, seat, place):
        shown, lies = back(words, seat, is_stolen(side.card(place))), "back"
        label, tip = shown.label, shown.tip
        if suspects := {seen.card for seen in known if place in seen.places}:
            cards = card_list(words, seat, suspects)
            tip += "\n" + words.say("Seen before, and possibly here: {cards}.", cards=cards)
    elif is_face_up(side.piece(place)):
        shown, lies = face(words, seat, side.card(place)), "up"
        label, tip = shown.label, shown.tip
    else:
        shown, lies = face(words, seat, side.card(place)), "veiled"
        label = words.say("{card} face down", card=shown.label)
        tip = shown.tip + "\n" + words.say("Face down: the other side sees only its back.")
    source, change = _movement(scene.latest, seat, place)
    return Piece(PLACE_NAMES[place], shown, lies, label, tip, source, change)


def _movement(latest: tuple[Event, ...], seat: int, place: int) -> tuple[str, str]:
    """The piece's `source` and `change`."""
    if not latest:
        return "", ""
    step = latest[0]
    own = step.facts[0] == seat
    came, left = _changed_places(step, seat)
    if place == came:
        source = "hz-news" if step.kind == events.PUT else f"hz-hand-{seat}"
        return source if left is None else _socket(seat, left), "came"
    before = place
    if came is not None and lane_of(came) == lane_of(before) and before > came:
        before -= 1
    if left is not None and lane_of(left) == lane_of(before) and before >= left:
        before += 1
    turned = step.kind == events.PYTHIA_AT_LANE and not own and lane_of(place) == step.facts[1]
    if (fight := attack(step)) and lane_of(place) == fight.lane and slot_of(before) == 0:
        turned = not own or step.kind == events.CHALLENGED
    return "" if before == place else _socket(seat, before), "turned" if turned else ""


def _changed_places(step: Event, seat: int) -> tuple[int | None, int | None]:
    """The place that the step filled on this seat's side, and the one that it emptied before that."""
    actor, *facts = step.facts
    match step.kind, actor == seat:
        case events.PLACED, True:
            return facts[0], None
        case events.DIONYSUS, True:
            return facts[1], facts[0]
        case (events.GOD, True) | (events.PUT, False):
            return front(facts[0]), None
        case (events.RECALLED, True) | (events.PEGASUS_AT_FIGURE, False):
            return None, front(facts[1])
    fight = attack(step)
    if fight and (
        fight.attacker_falls and step.kind == events.CHALLENGED if actor == seat else fight.defender_falls
    ):
        return None, front(fight.lane)
    return None, None


def _socket(seat: int, place: int) -> str:
    return f"hz-socket-{seat}-{PLACE_NAMES[place]}"
