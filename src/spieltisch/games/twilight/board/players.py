"""The four places and their hands."""

from typing import NamedTuple

from spieltisch.core.bits import listed
from spieltisch.games.twilight.board.viewer import Card, Viewer
from spieltisch.games.twilight.rules.cards import CULTS, MOON, SUN
from spieltisch.games.twilight.rules.match import NOBODY, SOLOIST, cult_at


class Player(NamedTuple):
    place: int
    seat: int
    side: str
    cult: str
    name: str
    role: str
    tag: str
    moon_cards: int
    sun_cards: int
    # A hand shows either its faces or, by their cults, its backs.
    faces: list[Card]
    backs: list[str]
    new_moon: bool
    own: bool
    # Whether the viewer is the one who plays from this hand.
    handled: bool
    acting: bool
    askable: bool
    # The name of the player for whom this hand must bring a card now.
    asked_by: str


def players(viewer: Viewer) -> list[Player]:
    """Clockwise, ending with the viewer's own."""
    near = viewer.place(viewer.position.deal)
    return [_player(viewer, (near + step) % 4) for step in (1, 2, 3, 0)]


def _player(viewer: Viewer, place: int) -> Player:
    scene, position, who = viewer.scene, viewer.position, viewer.presenter.who
    seat, new_moon = viewer.match.seat_at(place, position.deal), viewer.match.is_new_moon(place)
    moon_cards, sun_cards = viewer.knowledge.backs(place, MOON), viewer.knowledge.backs(place, SUN)
    faces = [
        viewer.card(card, position.deal, in_hand=True) for card in listed(viewer.knowledge.seen_in(place))
    ]
    called = position.turn if position.asked == NOBODY else position.asked
    return Player(
        place=place,
        seat=seat,
        side=viewer.side(place, position.deal),
        cult=CULTS[cult_at(place)],
        name=who(place, position.deal),
        role=_role(viewer, place),
        tag="" if new_moon else scene.tags[seat],
        moon_cards=moon_cards,
        sun_cards=sun_cards,
        faces=faces,
        backs=[] if faces else [CULTS[MOON]] * moon_cards + [CULTS[SUN]] * sun_cards,
        new_moon=new_moon,
        own=seat == scene.seat and not new_moon,
        handled=seat == scene.seat and scene.running,
        acting=scene.running and place == called,
        askable=f"ask {place}" in scene.legal,
        asked_by=who(position.turn, position.deal) if scene.running and place == position.asked else "",
    )


def _role(viewer: Viewer, place: int) -> str:
    say, near = viewer.presenter.say, viewer.place(viewer.position.deal)
    if viewer.match.is_new_moon(place):
        return say("open hand")
    if viewer.match.players == 3 and place == SOLOIST:
        return say("soloist")
    if viewer.scene.seat is None:
        return ""
    if place == near:
        return say("you")
    return say("partner") if cult_at(place) == cult_at(near) else say("opponent")
