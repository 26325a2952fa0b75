"""The pile with its fuse, and the count of turns."""

from typing import NamedTuple

from spieltisch.games.detonator.board.faces import Face, face
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.rules.cards import NO_CARD, count, one, unpack

SHOWN_UNDERNEATH = 6
# A limit further off than this is no part of anyone's plans.
COUNTDOWN_FROM = 100


class Pile(NamedTuple):
    size: int
    top: Face | None
    # The card just covered comes last.
    under: list[Face]
    # How many more cards arm it.
    missing: int
    label: str
    tip: str


class Countdown(NamedTuple):
    left: int
    # Of the countdown, from 1 to 0.
    share: float


def pile_of(scene: DetonatorScene) -> Pile:
    presenter, view, position = scene.presenter, scene.view, scene.view.knowledge.position
    if position.top == NO_CARD:
        empty = presenter.pile(view)
        return Pile(0, None, [], position.variant.fuse, label=empty, tip=empty)
    first = view.knowledge.last_turn[0]
    covered = first.facts[-1] if first.kind in (events.PLAYED, events.YIELDED) else NO_CARD
    under = sorted(unpack(position.pile - one(position.top)), key=lambda rank: rank == covered)
    lines = [
        *presenter.pile_cards(view),
        presenter.card_names.text(position.top),
    ]
    return Pile(
        size=count(position.pile),
        top=face(presenter, position.top),
        under=[face(presenter, rank) for rank in under[-SHOWN_UNDERNEATH:]],
        missing=max(0, position.variant.fuse - count(position.pile)),
        label=lines[0],
        tip="\n".join(lines),
    )


def countdown_of(scene: DetonatorScene) -> Countdown | None:
    limit: int = scene.presenter.variant.max_turns
    left: int = limit - scene.view.knowledge.position.turns_played
    if not scene.running or not 0 < left <= COUNTDOWN_FROM:
        return None
    return Countdown(left, round(float(left) / min(limit, COUNTDOWN_FROM), 3))
