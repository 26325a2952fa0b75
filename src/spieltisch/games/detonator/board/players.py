"""Each player's plate: how many cards they have, and which of them the viewer knows."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.games.detonator.board.faces import Face, stacked
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import count
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

MOST_BACKS = 12


class Place(NamedTuple):
    """A hand or a reserve."""

    size: int
    known: list[Face]
    backs: int
    text: str


class Player(NamedTuple):
    seat: int
    hand: Place
    reserve: Place
    won: bool
    # What the viewer's 7 would do to them; empty if it cannot be used now.
    detonation: str
    # How many cards the viewer's equal card would hand them now.
    threat: int


def players_of(
    presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge]
) -> list[Player]:
    """In the order of play, from the viewer on."""
    seats = presenter.game.players
    return [_player(presenter, scene, ((scene.seat or 0) + offset) % seats) for offset in range(seats)]


def _player(
    presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge], seat: int
) -> Player:
    view, known = scene.view, scene.view.knowledge
    table, holding = known.table, known.holdings[seat]
    detonate = f"detonate {seat}"
    threatened = scene.legal and table.pile and seat == table.previous_seat()
    return Player(
        seat=seat,
        hand=_place(
            presenter, holding.known_hand(), count(table.hand(seat)), presenter.known_hand(view, seat)
        ),
        reserve=_place(
            presenter,
            holding.known_reserve(),
            count(table.reserve(seat)),
            presenter.known_reserve(view, seat),
        ),
        won=view.outcome is not None and seat in view.outcome.winners,
        detonation=presenter.note(view, detonate) if detonate in scene.legal else "",
        threat=count(table.dumped_with(table.top)) if threatened else 0,
    )


def _place(presenter: DetonatorPresenter, known: int, size: int, text: str) -> Place:
    return Place(size, stacked(presenter, known), min(size - count(known), MOST_BACKS), text)
