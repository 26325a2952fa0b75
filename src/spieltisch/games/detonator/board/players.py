"""Each player's plate: how many cards they have, and which of them the viewer knows."""

from typing import NamedTuple

from spieltisch.games.detonator.board.faces import Face, stacked
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.rules.cards import count
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

MOST_BACKS = 12


class Cards(NamedTuple):
    """A hand or a reserve."""

    size: int
    known: list[Face]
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
    return Player(
        seat=seat,
        hand=_cards(
            presenter, holding.known_hand(), count(position.hand(seat)), presenter.known_hand(view, seat)
        ),
        reserve=_cards(
            presenter,
            holding.known_reserve(),
            count(position.reserve(seat)),
            presenter.known_reserve(view, seat),
        ),
        won=scene.has_won(seat),
        detonation=presenter.note(view, detonate) if detonate in scene.legal else "",
        threat=count(position.dumped_with(position.top)) if threatened else 0,
    )


def _cards(presenter: DetonatorPresenter, known: int, size: int, text: str) -> Cards:
    return Cards(size, stacked(presenter, known), min(size - count(known), MOST_BACKS), text)
