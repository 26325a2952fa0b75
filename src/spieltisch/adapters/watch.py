# mypyc: compiled
"""A game whose seats' knowledge is kept up in place. It is `State` and `View` without their snapshots."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import CHANCE, Knowledge, Position


@final
class Watch:
    def __init__(self, position: Position, knowledges: list[Knowledge], deck: Dice) -> None:
        self.position = position
        self.knowledges = knowledges
        self.deck = deck
        self.guesses = Dice(0)
        self.actions: list[int] = []
        self.play_chance()

    def play(self, action: i64) -> None:
        """A seat's legal action, and the steps of chance that follow it."""
        self.apply(action)
        self.play_chance()

    def play_chance(self) -> None:
        while self.position.actor == CHANCE:
            self.apply(self.position.random_action(self.deck))

    def apply(self, action: i64) -> None:
        events: list[Event] = []
        self.position.log = events
        self.position.apply(action)
        self.actions.append(action)
        public = [Event(e.kind, e.facts, (), e.witnesses) if e.secret else e for e in events]
        for seat in range(self.position.seats):
            seen = public.copy()
            for index, event in enumerate(events):
                if has(event.witnesses, seat):
                    seen[index] = event
            self.knowledges[seat].observe(tuple(seen))

    def mark_legal(self, seat: i64, numbers: dict[int, int], mask: bytearray) -> None:
        if seat == self.position.actor:
            for action in self.knowledges[seat].legal(self.guesses):
                mask[numbers[action]] = 1
