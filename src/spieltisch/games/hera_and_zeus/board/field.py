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
from spieltisch.games.hera_and_zeus.rules.side import LANES, is_face_up, slot_of, whole_lane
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
    position, closed = scene.view.knowledge.position, scene.view.imagined.closed_lanes()
    halves = []
    for seat in (scene.near, 1 - scene.near):
        side, known = position.side(seat), seen_of(scene, seat)
        for lane, travelled in enumerate(journeys.lanes[seat]):
            key = side.pieces(lane), side.figure, known, travelled
            halves.append(
                scene.kept(("pieces", seat, lane), key, _pieces, scene, seat, lane, known, travelled)
            )
    return [
        Lane(name, has(closed, lane), halves[lane], halves[LANES + lane], _challenge(scene, name))
        for lane, name in enumerate(LANE_NAMES)
    ]


def seen_of(scene: Scene[HeraPresenter, HeraKnowledge], seat: int) -> list[SeenCard]:
    if seat == scene.view.seat:
        return []
    side, entries = scene.view.knowledge.position.side(seat), scene.view.knowledge.hand_log(seat).entries
    return scene.kept(("seen", seat), (entries, side.a, side.b, side.c), seen_cards, scene.view, seat)


def _challenge(scene: Scene[HeraPresenter, HeraKnowledge], lane: str) -> str:
    step = f"challenge {lane}"
    return capitalised(scene.presenter.note(scene.view, step)) if step in scene.legal else ""


def _pieces(
    scene: Scene[HeraPresenter, HeraKnowledge],
    seat: int,
    lane: int,
    known: list[SeenCard],
    travelled: list[Journey],
) -> list[Piece]:
    places = listed(scene.view.imagined.side(seat).taken & whole_lane(lane))
    return [_piece(scene, seat, place, known, travelled[slot_of(place)]) for place in places]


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
