"""Searches for a real game that ends in given hands, and in which the viewer sees just what they saw.

The hands and the cards that left them openly say which cards each seat was dealt, so only the order is open.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from spieltisch.checking.cards import Bag, Cards
from spieltisch.checking.faults import FaultError
from spieltisch.checking.probe import Probe
from spieltisch.checking.traces import Trace, start, tried
from spieltisch.core.events import seen_by
from spieltisch.core.position import CHANCE, OVER, Position

# For each seat, the cards that it must yet be dealt unseen, in the order in which it needs them.
Owed = dict[int, list[Any]]
TRIES, TRIES_A_STEP = 300, 15


class UndecidedError(Exception):
    """The search has grown too large, or a card moved unseen in another way than by being dealt."""


class Redeal:
    def __init__(self, probe: Probe, cards: Cards, trace: Trace, moment: int, viewer: int | None) -> None:
        self.probe, self.cards, self.trace, self.moment, self.viewer = probe, cards, trace, moment, viewer
        self.seen = [seen_by(viewer, events) for events in trace.events[:moment]]
        # The seat for each step that deals a card unseen.
        self.takers: dict[int, int] = {}
        self.tries = TRIES + TRIES_A_STEP * moment
        # The dead ends so far that another card in no hand might have avoided.
        self.dead_ends = 0

    def finds(self, hands: Sequence[Bag]) -> bool | None:
        """False only if there is no such game, and None if that cannot be decided."""
        try:
            owed = self._owed(hands)
            return owed is not None and self._extend(start(self.probe, self.trace.game), 0, owed, frozenset())
        except (UndecidedError, FaultError):
            return None

    def _is_hidden(self, step: int) -> bool:
        return self.seen[step] != self.trace.events[step]

    def _owed(self, hands: Sequence[Bag]) -> Owed | None:
        trace, cards = self.trace, self.cards
        owed: Owed = {seat: [] for seat in range(len(hands))}
        known = [Counter[Any]() for _ in hands]
        deals = {step: dealt for step in range(self.moment) if (dealt := cards.dealt(trace, step))}
        if not any(event.secret for step in deals for event in trace.events[step]):
            raise UndecidedError
        for step, changes in enumerate(cards.changes(trace)[: self.moment]):
            if step in deals and self._is_hidden(step):
                self.takers[step] = deals[step][0]
                continue
            may_change = any(cards.may_change(trace, step, seat) for seat in owed)
            if may_change and step not in deals and not (changes and cards.is_shown(trace, step)):
                raise UndecidedError
            for seat, (lost, gained) in changes.items():
                owed[seat] += (lost - known[seat]).elements()
                known[seat] = known[seat] - lost + gained
        for seat, hand in enumerate(hands):
            owed[seat] += sorted((hand - known[seat]).elements(), key=repr)
            if known[seat] - hand or len(owed[seat]) != list(self.takers.values()).count(seat):
                return None
        return owed

    def _after(self, position: Position, step: int, action: int) -> Position | None:
        self.tries -= 1
        if self.tries < 0:
            raise UndecidedError
        after, events = tried(self.probe, position, action)
        return after if seen_by(self.viewer, events) == self.seen[step] else None

    def _extend(self, position: Position, step: int, owed: Owed, barred: frozenset[tuple[int, Any]]) -> bool:
        if step == self.moment:
            return True
        legal = [] if position.actor == OVER else self.probe.call(position, "legal")
        if step in self.takers:
            return self._deal(position, step, legal, owed, barred)
        real, is_chance = self.trace.actions[step], self.trace.looks[step].actor == CHANCE
        is_open = bool(self.cards.dealt(self.trace, step)) or not (is_chance or self._is_hidden(step))
        needed = self._needed(step, owed) if is_chance and self._is_hidden(step) else set()
        for action in sorted(legal, key=lambda action: (action in needed, action != real)):
            if (after := self._after(position, step, action)) is None:
                continue
            dead_ends = self.dead_ends
            if self._extend(after, step + 1, owed, barred if is_chance else frozenset()):
                return True
            # What a seat may do depends on its own cards, so another card in no hand would not help.
            if is_open or (is_chance and self.dead_ends == dead_ends):
                return False
        self.dead_ends += is_chance or real in legal
        return False

    def _needed(self, step: int, owed: Owed) -> set[int]:
        """The actions that had better not put a card where nobody holds it."""
        cards = {card for hand in owed.values() for card in hand}
        later = {
            self.trace.actions[other] for other in range(step, self.moment) if not self._is_hidden(other)
        }
        return later | {action for action, card in self.cards.card_of.items() if card in cards}

    def _deal(
        self, position: Position, step: int, legal: list[int], owed: Owed, barred: frozenset[tuple[int, Any]]
    ) -> bool:
        """Order within a deal is taken not to matter, so a card that has failed is barred from its rest."""
        seat, has_fitted = self.takers[step], False
        end = next(
            (later for later in range(step, self.moment) if self.trace.looks[later].actor != CHANCE), None
        )
        to_come = sum(self.takers.get(later) == seat for later in range(step, end or self.moment))
        for card in dict.fromkeys(owed[seat]):
            if sum((seat, other) not in barred for other in owed[seat]) < to_come:
                break
            if (seat, card) in barred or (after := self._given(position, step, legal, card)) is None:
                continue
            rest, has_fitted = list(owed[seat]), True
            rest.remove(card)
            if self._extend(after, step + 1, owed | {seat: rest}, barred):
                return True
            barred |= {(seat, card)}
        self.dead_ends += not has_fitted
        return False

    def _given(self, position: Position, step: int, legal: list[int], card: Any) -> Position | None:
        def copies(position: Position) -> int:
            return self.cards.reading.read(self.probe.call(position, "own_cards", self.takers[step]))[card]

        card_of = self.cards.card_of
        for action in (action for action in legal if card_of.get(action, card) == card):
            after = self._after(position, step, action)
            if after is not None and (action in card_of or copies(after) > copies(position)):
                return after
        return None
