"""The three lanes."""

from functools import cache, lru_cache
from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.bits import has, listed
from spieltisch.games.hera_and_zeus.board.faces import Face, back, face
from spieltisch.games.hera_and_zeus.board.journeys import Journey, Journeys
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import SeenCard, is_unseen, seen_cards
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.rules.cards import GOD, is_stolen
from spieltisch.games.hera_and_zeus.rules.side import is_face_up, slot_of, whole_lane
from spieltisch.games.hera_and_zeus.text.names import card_list
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter
from spieltisch.text.words import Words, capitalised

# A piece's face, how it lies, its label and its tip.
Looks = tuple[Face, str, str, str]


class Piece(NamedTuple):
    place: str
    face: Face
    # up, back, figure, or veiled: face down but known to the viewer.
    lies: str
    label: str
    tip: str
    journey: Journey


class Lane(NamedTuple):
    name: str
    closed: bool
    near: list[Piece]
    far: list[Piece]
    # What a challenge would do, if the viewer may make one.
    challenge: str


def lanes(scene: Scene[HeraPresenter, HeraKnowledge], journeys: Journeys) -> list[Lane]:
    position = scene.view.imagined
    known = [[] if seat == scene.view.seat else seen_cards(scene.view, seat) for seat in (0, 1)]

    def pieces(seat: int, lane: int) -> list[Piece]:
        return [
            _piece(scene, seat, place, known[seat], journeys.lanes[seat][lane][slot_of(place)])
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


def _piece(
    scene: Scene[HeraPresenter, HeraKnowledge], seat: int, place: int, known: list[SeenCard], journey: Journey
) -> Piece:
    words, side = scene.presenter.words, scene.view.imagined.side(seat)
    if has(side.figure, place):
        looks = _looks(words, seat, place, GOD, "figure")
    elif is_unseen(scene.view, seat, place):
        suspects = frozenset([seen.card for seen in known if place in seen.places])
        looks = _hidden_looks(words, seat, place, is_stolen(side.card(place)), suspects)
    else:
        looks = _looks(
            words, seat, place, side.card(place), "up" if is_face_up(side.piece(place)) else "veiled"
        )
    return Piece(PLACE_NAMES[place], *looks, journey)


@cache
def _looks(words: Words, seat: int, place: int, card: int, lies: str) -> Looks:
    shown = face(words, seat, card)
    label, tip = shown.label, shown.tip
    if lies == "figure":
        label = words.say("the figure of {god}", god=shown.name)
    elif lies == "veiled":
        label = words.say("{card} face down", card=label)
        tip += "\n" + words.say("Face down: the other side sees only its back.")
    return shown, lies, _at(words, place, label), tip


@lru_cache(maxsize=1000)
def _hidden_looks(words: Words, seat: int, place: int, stolen: bool, suspects: frozenset[int]) -> Looks:
    shown = back(words, seat, stolen)
    tip = shown.tip
    if suspects:
        cards = card_list(words, seat, suspects)
        tip += "\n" + words.say("Seen before, and possibly here: {cards}.", cards=cards)
    return shown, "back", _at(words, place, shown.label), tip


def _at(words: Words, place: int, label: str) -> str:
    return f"{PLACE_NAMES[place]}{words.mark(':')} {label}"
