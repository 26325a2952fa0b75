"""The pile with its fuse, and the count of turns."""

from typing import NamedTuple

from spieltisch.core.game import View
from spieltisch.games.detonator.board.faces import Face, face
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import NO_CARD, count, highest, one, spread
from spieltisch.games.detonator.rules.position import ARMED_FROM
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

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
    tip: str


class Clock(NamedTuple):
    left: int
    # Of the countdown, from 1 to 0.
    share: float


def pile_of(presenter: DetonatorPresenter, view: View[DetonatorKnowledge]) -> Pile:
    known = view.knowledge
    table = known.table
    if table.top == NO_CARD:
        return Pile(0, None, [], ARMED_FROM, presenter.pile(view))
    first = known.last_turn[0]
    covered = first.facts[-1] if first.kind in ("played", "yielded") else NO_CARD
    under = sorted(spread(table.pile - one(table.top)), key=lambda rank: rank == covered)
    lines = [*presenter.pile_cards(view), presenter.deck.text(table.top, highest(presenter.variant.deck))]
    return Pile(
        size=count(table.pile),
        top=face(presenter, table.top),
        under=[face(presenter, rank) for rank in under[-SHOWN_UNDERNEATH:]],
        missing=max(0, ARMED_FROM - count(table.pile)),
        tip="\n".join(lines),
    )


def clock_of(presenter: DetonatorPresenter, view: View[DetonatorKnowledge]) -> Clock | None:
    limit: int = presenter.variant.max_turns
    left: int = limit - view.knowledge.table.turns_played
    return (
        Clock(left, round(float(left) / min(limit, COUNTDOWN_FROM), 3))
        if 0 < left <= COUNTDOWN_FROM
        else None
    )
