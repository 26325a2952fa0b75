"""A lesson, and how far a learner has come in it."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from spieltisch.authoring.lesson import Script, Task
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import State, View
from spieltisch.core.position import CHANCE
from spieltisch.core.record import Record
from spieltisch.core.title import Title
from spieltisch.text.seats import HUMAN

LEARNER = 0
# The bot that a learner plays next, and anyone who has not chosen another.
FIRST_OPPONENT = "level-1"


@dataclass(frozen=True)
class Lesson:
    script: Script
    record: Record

    @cached_property
    def actors(self) -> list[int | None]:
        """Who takes each step of the record."""
        state, actors = self.record.game.new_state(), []
        for step in self.record.steps:
            actors.append(state.actor)
            state.play(step)
        return actors

    @cached_property
    def stops(self) -> list[int]:
        """The number of steps before each task, and before the end."""
        taken, stops = list(zip(self.actors, self.record.steps, strict=True)), [-1]
        for task in self.script.tasks:
            stops.append(taken.index((LEARNER, task.step), stops[-1] + 1))
        return [*stops[1:], len(taken)]

    @property
    def seats(self) -> list[str]:
        return [HUMAN, *[FIRST_OPPONENT] * (self.record.game.players - 1)]

    def at(self, done: int) -> LessonProgress:
        """With so many tasks done as the record does them."""
        return LessonProgress(self, tuple(task.step for task in self.script.tasks[:done]))


@dataclass(frozen=True)
class LessonProgress:
    lesson: Lesson
    # The learner's step for each task so far.
    taken: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        tasks = self.lesson.script.tasks
        if len(self.taken) > len(tasks) or not all(map(Task.accepts, tasks, self.taken)):
            raise InputError(Phrase("These are not the moves of this lesson."))

    @property
    def task(self) -> Task | None:
        """None at the end."""
        tasks = self.lesson.script.tasks
        return tasks[len(self.taken)] if len(self.taken) < len(tasks) else None

    @property
    def since(self) -> int:
        """The number of steps before the news, which begin with the learner's last move."""
        return self.lesson.stops[max(0, len(self.taken) - 1)]

    @property
    def steps(self) -> list[str]:
        stops = self.lesson.stops
        own = dict(zip(stops, self.taken, strict=False))
        recorded = self.lesson.record.steps[: stops[len(self.taken)]]
        return [own.get(index, step) for index, step in enumerate(recorded)]

    @cached_property
    def state(self) -> State:
        return Record(self.lesson.record.game, tuple(self.steps)).replay()

    @property
    def view(self) -> View:
        return self.state.view(LEARNER)

    def after(self, step: str) -> LessonProgress:
        return LessonProgress(self.lesson, (*self.taken, step))

    def back(self) -> LessonProgress:
        return LessonProgress(self.lesson, self.taken[:-1])

    def moments(self) -> Iterator[State]:
        """The states between the learner's last move and now in which someone is about to do something."""
        game = self.lesson.record.game
        state = game.new_state()
        for index, step in enumerate(self.steps):
            if index > self.since and state.actor != CHANCE and not game.title.is_pass(step):
                yield state.copy()
            state.play(step)


def has_lesson(title: Title) -> bool:
    return title.lesson is not None


def lesson_of(title: Title) -> Lesson:
    if title.lesson is None:
        raise InputError(Phrase("There is no lesson for {game}. Its rules explain it.", game=title.id))
    return _lesson_in(title.lesson)


@cache
def _lesson_in(package: str) -> Lesson:
    record = Record.from_json((files(package) / "record.json").read_bytes())
    return Lesson(importlib.import_module(package).SCRIPT, record)
