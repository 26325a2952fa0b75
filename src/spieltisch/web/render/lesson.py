"""One point of a lesson as HTML, drawn like any table's."""

from itertools import pairwise
from typing import Any

from spieltisch.core.game import State
from spieltisch.lessons import LEARNER, Lesson, LessonProgress
from spieltisch.lessons.tutor import Tutor
from spieltisch.tables.seat import Seat
from spieltisch.tables.seating import table_after
from spieltisch.text.narrator import Sound
from spieltisch.web.render.table import TableRenderer
from spieltisch.web.render.templates import render
from spieltisch.web.visitor import Visitor


def _renderer(lesson: Lesson, state: State, visitor: Visitor) -> TableRenderer:
    """Of a table that is never stored."""
    table = table_after(state.game, state.steps, list(map(Seat, lesson.seats)))
    return TableRenderer(table.with_keys(visitor.secret, [LEARNER]), visitor, LEARNER, frozenset({LEARNER}))


class LessonRenderer:
    def __init__(self, progress: LessonProgress, visitor: Visitor) -> None:
        self.progress = progress
        self.visitor = visitor
        self.tutor = Tutor(progress, visitor.words, visitor.detail)
        self.renderer = _renderer(progress.lesson, progress.state, visitor)

    def regions(self) -> dict[str, Any]:
        renderer, tutor, task = self.renderer, self.tutor, self.progress.task
        return renderer.game_regions(["words"], {}) | {
            "teaching": render("lesson/teaching.html", self.visitor.words, tutor=tutor),
            "progress": render("lesson/progress.html", self.visitor.words, tutor=tutor),
            "aids": render("lesson/aids.html", self.visitor.words, tutor=tutor),
            "log": renderer.log(renderer.events(self.progress.lesson.stops[0]), []),
            "prompt": renderer.prompt(),
            "title": f"{tutor.heading} · {tutor.title}",
            "taken": self.progress.taken,
            "own_way": self._own_way(),
            "marked": (task.step, *task.also) if task and not task.puzzle else (),
            "phase": "deciding" if task else "over",
        }

    def _own_way(self) -> tuple[str, ...]:
        """The learner's moves, up to the last one that is not the record's."""
        taken, tasks = self.progress.taken, self.progress.lesson.script.tasks
        return taken[: max((n + 1 for n, step in enumerate(taken) if step != tasks[n].step), default=0)]

    def arrival(self, onwards: bool) -> dict[str, Any]:
        """The slide, and on the way to it the board after each move."""
        return {
            "moments": self._moments() if onwards else [],
            "sounds": self._sounds() if onwards else [],
            "slide": self.regions(),
            "lines": [*(self.tutor.news if onwards else ()), *self.tutor.lines],
        }

    def _sounds(self) -> list[list[Sound]]:
        """Of the way to each moment, and last of the way to the slide."""
        progress = self.progress
        steps = list(progress.view.history.since(progress.since))
        stops = [0, *(state.step_count - progress.since for state in progress.moments()), len(steps)]
        return [self.tutor.presenter.sounds(steps[start:stop]) for start, stop in pairwise(stops)]

    def _moments(self) -> list[dict[str, str]]:
        moments, told = [], self.progress.since
        for state in self.progress.moments():
            renderer = _renderer(self.progress.lesson, state, self.visitor)
            news = " ".join(event.text for event in renderer.events(told))
            moments.append({"board": renderer.game_regions([], {})["board"], "news": news})
            told = state.step_count
        return moments
