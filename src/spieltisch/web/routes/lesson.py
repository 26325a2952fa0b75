"""The server keeps nothing of a lesson: the page says which moves it has made."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from spieltisch.core.errors import InputError
from spieltisch.core.game import Game
from spieltisch.core.title import Title
from spieltisch.lessons import Lesson, LessonProgress, lesson_of
from spieltisch.lessons.lesson import FIRST_OPPONENT
from spieltisch.lessons.tutor import Guidance
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.commands import Answer, Narrowed, Refusal, ShowRules
from spieltisch.web.addresses import site_path
from spieltisch.web.render.lesson import LessonRenderer
from spieltisch.web.render.templates import page, rules_html
from spieltisch.web.routes.lobby import NamedTitle
from spieltisch.web.schemas import Strict
from spieltisch.web.visitor import COOKIE_SECONDS, AnyVisitor

router = APIRouter(prefix="/learn/{game_id}")


class LessonLine(Strict):
    text: str
    taken: list[str]
    offered: list[str] = Field(default_factory=list)


def _lesson(title: Title) -> Lesson:
    try:
        return lesson_of(title)
    except InputError as error:
        raise TableError(Code.not_found, error.phrase) from None


@router.get("")
async def show_lesson(
    title: NamedTitle,
    visitor: AnyVisitor,
    taken: Annotated[list[str], Query(default_factory=list)],
    move: Annotated[int, Query(ge=1)] = 1,
    table: str = "",
) -> Response:
    """`taken` replaces the record's first moves. `table` is the id of a table that waits for the learner."""
    recorded = _lesson(title).at(move - 1)
    steps = (*taken, *recorded.taken[len(taken) :])[: len(recorded.taken)]
    slide = LessonRenderer(LessonProgress(recorded.lesson, steps), visitor)
    response = page(
        "lesson.html",
        visitor,
        game_id=title.id,
        tutor=slide.tutor,
        shown=slide.regions(),
        rules=rules_html(Game(title, {}), visitor.words, below=1),
        waiting=site_path(f"/tables/{table}") if re.fullmatch(r"[0-9a-f]{1,64}", table) else None,
        level=FIRST_OPPONENT,
    )
    response.set_cookie(
        f"spieltisch_met_{title.id}", "true", COOKIE_SECONDS, path=site_path("/"), samesite="lax"
    )
    return response


@router.post("/command")
async def command(title: NamedTitle, line: LessonLine, visitor: AnyVisitor) -> dict[str, Any]:
    slide = LessonRenderer(LessonProgress(_lesson(title), tuple(line.taken)), visitor)
    tutor = slide.tutor
    match tutor.meaning(line.text, line.offered):
        case LessonProgress() as progress:
            return LessonRenderer(progress, visitor).arrival(onwards=len(progress.taken) > len(line.taken))
        case Guidance(text, step):
            return {"advice": text, "marked": [step]}
        case Answer(lines):
            return {"lines": lines}
        case Refusal(text):
            return {"refused": text}
        case Narrowed(steps):
            return slide.renderer.narrowed(steps)
        case command:
            return {"open": "rules"} if command == ShowRules() else {"leave": True}
