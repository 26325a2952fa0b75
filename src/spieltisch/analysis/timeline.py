"""A record that can be looked at from any step, through any seat's eyes or with every card open."""

from dataclasses import replace
from typing import NamedTuple

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.events import StepEvents, seen_by
from spieltisch.core.game import View
from spieltisch.core.memory import Memory
from spieltisch.core.position import CHANCE
from spieltisch.core.record import Record

# A memory is kept every so many steps, so that going back costs no more than going on.
CHECKPOINT_STEPS = 64


class Turn(NamedTuple):
    seat: int
    # Whether more than one step was legal.
    free: bool


class Timeline:
    """A moment is named by the number of steps before it. Bad steps raise what `Record.replay` raises."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = record.game
        self.turns: dict[int, Turn] = {}
        for state in record.states():
            if state.actor is not None and state.actor != CHANCE:
                self.turns[state.step_count] = Turn(state.actor, len(state.legal_steps()) > 1)
        self.state = state
        self.end = len(record.steps)
        self.outcome = record.outcome(state)
        self._history = list(state.open_view().memory.history)
        self._memories: dict[int | None, list[Memory]] = {}
        self._stops: dict[int, list[int]] = {}

    def check_begun(self) -> None:
        if not self.turns or min(self.turns) == self.end:
            raise InputError(Phrase("This game stops before the first move, so there is nothing to review."))

    def decisions(self, seat: int) -> list[int]:
        """The moments at which this seat had a choice, and took it."""
        return [at for at, turn in self.turns.items() if turn == (seat, True) and at < self.end]

    def stops(self, seat: int) -> list[int]:
        """The moments worth showing: not chance's, and no mere pass unless this seat could have objected."""
        if seat not in self._stops:
            is_pass, steps = self.game.title.is_pass, self.record.steps
            shown = [
                at
                for at, turn in self.turns.items()
                if at == self.end or not is_pass(steps[at]) or turn == (seat, True)
            ]
            self._stops[seat] = [*shown, self.end] if self.state.outcome else shown
        return self._stops[seat]

    def history(self, start: int, stop: int, viewer: int | None) -> list[StepEvents]:
        """What a seat saw of these steps, or with None all that happened."""
        history = self._history[start:stop]
        return history if viewer is None else [seen_by(viewer, step_events) for step_events in history]

    def view(self, at: int, viewer: int | None) -> View:
        """A seat's view at a moment that is not chance's, or with None the open view."""
        memories = self._memories.setdefault(viewer, [self.game.empty_memory()])
        while (known := CHECKPOINT_STEPS * (len(memories) - 1)) + CHECKPOINT_STEPS <= at:
            memories.append(memories[-1].after(self.history(known, known + CHECKPOINT_STEPS, viewer)))
        memory = memories[at // CHECKPOINT_STEPS].after(self.history(at - at % CHECKPOINT_STEPS, at, viewer))
        outcome = self.outcome if at == self.end else None
        turn = None if outcome else self.turns.get(at)
        return View(self.game, viewer, turn.seat if turn else None, outcome, memory)

    def branch(self, at: int) -> Record:
        """The game so far, to be played on as practice."""
        return replace(self.record, steps=self.record.steps[:at], ended=None, practice=True, stand_ins=())
