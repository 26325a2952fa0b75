"""Each player's plate: how many cards they have, and which of them the viewer knows."""

from collections.abc import Callable
from typing import NamedTuple

from spieltisch.core.game import View
from spieltisch.games.detonator.board.faces import Face, stacked
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.rules.cards import count

MOST_BACKS = 12


class Cards(NamedTuple):
    """A hand or a reserve."""

    size: int
    known: tuple[Face, ...]
    backs: int
    text: str


class Player(NamedTuple):
    seat: int
    hand: Cards
    reserve: Cards
    won: bool
    # What the viewer's 7 would do to them; empty if it cannot be used now.
    detonation: str
    # How many cards the viewer's equal card would hand them now.
    threat: int


def players_of(scene: DetonatorScene) -> list[Player]:
    """In the order of play, from the viewer on."""
    seats = scene.view.game.players
    return [_player(scene, (scene.near + offset) % seats) for offset in range(seats)]


def _player(scene: DetonatorScene, seat: int) -> Player:
    presenter, view, knowledge = scene.presenter, scene.view, scene.view.knowledge
    position, holding = knowledge.position, knowledge.holdings[seat]
    detonate = f"detonate {seat}"
    threatened = scene.legal and position.pile and seat == position.previous_seat()
    hand = holding.known_hand(), count(position.hand(seat))
    reserve = holding.known_reserve(), count(position.reserve(seat))
    span = presenter.hand_span(view, seat) if count(hand[0]) < hand[1] else None
    return Player(
        seat=seat,
        hand=scene.kept(("hand", seat), (hand, span), _cards, scene, seat, *hand, presenter.known_hand),
        reserve=scene.kept(
            ("reserve", seat), reserve, _cards, scene, seat, *reserve, presenter.known_reserve
        ),
        won=scene.has_won(seat),
        detonation=presenter.note(view, detonate) if detonate in scene.legal else "",
        threat=count(position.dumped_with(position.top)) if threatened else 0,
    )


def _cards(
    scene: DetonatorScene, seat: int, known: int, size: int, tell: Callable[[View, int], str]
) -> Cards:
    faces = stacked(scene.presenter.card_names, known)
    return Cards(size, faces, min(size - count(known), MOST_BACKS), tell(scene.view, seat))
