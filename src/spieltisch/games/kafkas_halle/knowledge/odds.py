# mypyc: compiled
"""The hands with their exact odds. Only samples need those, so they are worked out when one is asked for."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.persistent_list import PersistentList
from spieltisch.games.kafkas_halle.knowledge.hands import Hands, thinned

# Beyond this many, patterns are thinned in proportion to their weights.
MAX_SAMPLE_PATTERNS: Final = 20_000

# The kinds of change, each named after the method of `Hands` that makes it.
DRAWN: Final = 0
DRAWN_UNSEEN: Final = 1
DISCARDED: Final = 2
REDREW: Final = 3
SEEN: Final = 4
TRADED: Final = 5
TRADED_UNSEEN: Final = 6
RESHUFFLED: Final = 7


@final
class Change:
    """What an event does to the hands. `cards` is a card or a heap, as the kind needs it."""

    def __init__(self, kind: i64, seat: i64, cards: i64, other: i64 = 0, taken: i64 = 0) -> None:
        self.kind: i64 = kind
        self.seat: i64 = seat
        self.cards: i64 = cards
        self.other: i64 = other
        self.taken: i64 = taken

    def applied_to(self, hands: Hands) -> Hands:
        kind, seat, cards = self.kind, self.seat, self.cards
        if kind == DRAWN:
            return hands.drawn(seat, cards)
        if kind == DRAWN_UNSEEN:
            return hands.drawn_unseen(seat)
        if kind == DISCARDED:
            return hands.discarded(seat, cards)
        if kind == REDREW:
            return hands.redrew(seat, cards)
        if kind == SEEN:
            return hands.seen(seat, cards)
        if kind == TRADED:
            return hands.traded(seat, self.other, cards, self.taken)
        if kind == TRADED_UNSEEN:
            return hands.traded_unseen(seat, self.other)
        return hands.reshuffled(cards)


NO_CHANGES: Final[PersistentList[Change]] = PersistentList()


@final
class Replay:
    """The hands after some changes. If no thinned pattern survives one, it starts again and keeps more."""

    def __init__(self, hands: Hands, limit: i64, start: Hands, changes: PersistentList[Change]) -> None:
        self.hands = hands
        self.limit: i64 = limit
        # The last hands that had lost nothing to thinning, and the changes since.
        self.start = start
        self.changes = changes

    def after(self, change: Change) -> "Replay":
        limit = self.limit
        hands = change.applied_to(thinned(self.hands, limit))
        if self.hands is self.start and len(self.hands.patterns) <= limit:
            return Replay(hands, limit, hands, NO_CHANGES)
        changes = self.changes.then(change)
        while not hands.patterns:
            limit *= 4
            hands = self.start
            for earlier in list(changes):
                hands = earlier.applied_to(thinned(hands, limit))
        return Replay(hands, limit, self.start, changes)


@final
class Odds:
    """A link in a chain of changes, shared by the copies of a knowledge. Once replayed, it drops the rest."""

    def __init__(self, earlier: "Odds | None", change: Change | None, replay: Replay | None) -> None:
        self.earlier = earlier
        self.change = change
        self.replay = replay

    def then(self, change: Change) -> "Odds":
        return Odds(self, change, None)

    def hands(self) -> Hands:
        replay = self.replay
        return (self.replayed() if replay is None else replay).hands

    def replayed(self) -> Replay:
        pending: list[Odds] = []
        link = self
        # Another thread may be here too, so `earlier` is read first and cleared last.
        earlier = link.earlier
        while earlier is not None:
            pending.append(link)
            link = earlier
            earlier = link.earlier
        replay = link.replay
        assert replay is not None
        while pending:
            link = pending.pop()
            change = link.change
            assert change is not None
            replay = replay.after(change)
            link.replay = replay
            link.earlier = None
        return replay


def odds_of(hands: Hands, limit: i64 = MAX_SAMPLE_PATTERNS) -> Odds:
    exact = Hands(hands.patterns, True)
    return Odds(None, None, Replay(exact, limit, exact, NO_CHANGES))
