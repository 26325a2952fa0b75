"""One point of a lesson as HTML, drawn like any table's."""

from typing import Any

from spieltisch.core.game import State
from spieltisch.core.position import CHANCE
from spieltisch.lessons import LEARNER, Lesson, Progress
from spieltisch.lessons.tutor import Tutor
from spieltisch.tables.table import Seat, Table
from spieltisch.web.render.table import Drawing
from spieltisch.web.render.templates import render
from spieltisch.web.visitor import Visitor


def _drawing(lesson: Lesson, state: State, visitor: Visitor) -> Drawing:
    """Of a table that is never stored."""
    decisions = (index for index, actor in enumerate(lesson.actors[: state.step_count]) if actor != CHANCE)
    table = Table(
        id="",
        state=state,
        seats=tuple(map(Seat, lesson.seats)),
        keys=frozenset(),
        pace="normal",
        waiting_since=0.0,
        decided=max(decisions, default=0),
    )
    return Drawing(table.with_keys(visitor.secret, [LEARNER]), visitor, LEARNER, frozenset({LEARNER}))


class Slide:
    def __init__(self, progress: Progress, visitor: Visitor) -> None:
        self.progress = progress
        self.visitor = visitor
        self.tutor = Tutor(progress, visitor.words, visitor.detail)
        self.drawing = _drawing(progress.lesson, progress.state, visitor)

    def regions(self) -> dict[str, Any]:
        drawing, tutor, task = self.drawing, self.tutor, self.progress.task
        return drawing.game_regions(["words"]) | {
            "teaching": render("lesson/teaching.html", self.visitor.words, tutor=tutor),
            "progress": render("lesson/progress.html", self.visitor.words, tutor=tutor),
            "log": drawing.log(drawing.events(self.progress.lesson.stops[0]), []),
            "prompt": drawing.prompt(),
            "title": f"{tutor.heading} · {tutor.title}",
            "taken": self.progress.taken,
            "marked": (task.step, *task.also) if task and not task.puzzle else (),
            "phase": "deciding" if task else "over",
        }

    def arrival(self, onwards: bool) -> dict[str, Any]:
        """The slide, and on the way to it the board after each move."""
        return {
            "moments": self._moments() if onwards else [],
            "slide": self.regions(),
            "lines": [*(self.tutor.news if onwards else ()), *self.tutor.lines],
        }

    def _moments(self) -> list[dict[str, str]]:
        moments, told = [], self.progress.since
        for state in self.progress.moments():
            drawing = _drawing(self.progress.lesson, state, self.visitor)
            news = " ".join(event.text for event in drawing.events(told))
            moments.append({"board": drawing.game_regions([])["board"], "news": news})
            told = state.step_count
        return moments
