"""A line from the page's command field. A click on the board sends its step the same way."""

from pydantic import Field

from spieltisch.live.room import Room
from spieltisch.tables import playing
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.commands import Answer, Commands, Move, Narrowed, Refusal, Wish, agreement, yes_and_no
from spieltisch.text.menu import choices
from spieltisch.text.presenter import Question
from spieltisch.text.questions import DETAIL, MUTE, QUIT, RESIGN, RULES, SAY, WISH_HELP, Questions
from spieltisch.web.render.table import Drawing
from spieltisch.web.routes.schemas import Strict
from spieltisch.web.routes.wishes import Reply, granted
from spieltisch.web.visitor import Visitor

# In place of a step that waits for its confirmation.
RESIGNING = "resign"


class Line(Strict):
    text: str
    version: int
    seat: int | None
    since: int = Field(0, ge=0)
    offered: list[str] = Field(default_factory=list)
    pending: str | None = None
    # The step of the hint on show, which needs no warning.
    hinted: str | None = None
    # Of a line that is sent again: the number of notes that its sender had read the first time.
    first_sent: int | None = Field(None, ge=0)


async def reply_to(line: Line, room: Room, visitor: Visitor) -> Reply:
    """A refusal is an ordinary reply here, since it is part of play."""
    seat = line.seat if line.seat in visitor.seats(room.table) else None
    drawing = Drawing(room.table, visitor, seat, room.present)
    try:
        return await _reply(line, room, drawing)
    except TableError as error:
        if error.code in (Code.storage_failed, Code.too_many):
            raise
        # A second click, or a resent one: the first has been taken.
        if line.version != room.table.version and error.code is not Code.bad_request:
            return {"stale": True}
        return {"refused": drawing.presenter.words.phrase(error.phrase)}


async def _reply(line: Line, room: Room, drawing: Drawing) -> Reply:
    say = drawing.words.say
    if line.pending is not None and (agreed := agreement(drawing.words, line.text)) is not None:
        return (
            await _carry_out(line.pending, line, room, drawing)
            if agreed
            else {"lines": [say("Nothing was played.")]}
        )
    if drawing.shown is None:
        return await _before_the_game(line, room, drawing)
    if drawing.handing_over and line.seat is None and line.text.strip() == "1":
        return {"reveal": room.table.deciding}
    view = drawing.shown
    match Commands(drawing.presenter, view, line.since, line.offered, WISH_HELP, line.hinted).meaning(
        line.text
    ):
        case Answer(lines):
            return {"lines": lines, "still_pending": True}
        case Wish(word) if word is RESIGN:
            return _question(say("Do you really want to resign?"), RESIGNING, drawing)
        case Wish() as wish:
            return await granted(wish, line.version, line.first_sent, room, drawing)
        case _ if line.version != room.table.version:
            return {"stale": True}
        case Refusal(text):
            return {"refused": text}
        case Narrowed(steps):
            menu = enumerate(choices(drawing.presenter, view, steps), 1)
            return {
                "lines": [f"{n}. {choice.line}" for n, choice in menu],
                "offered": steps,
                "menu": drawing.menu(steps),
            }
        case Move(step, confirm):
            return (
                _question(confirm, step, drawing) if confirm else await _carry_out(step, line, room, drawing)
            )


class _OnlyHelp(Questions):
    def all(self) -> list[Question]:
        return [question for question in super().all() if question.answer == self.help]


async def _before_the_game(line: Line, room: Room, drawing: Drawing) -> Reply:
    """No card is dealt yet, so only what needs none is carried out."""
    commands = Commands(drawing.presenter, drawing.view)
    commands.questions = _OnlyHelp(drawing.presenter, 0, (), (RULES, SAY, QUIT, MUTE, DETAIL))
    meant = commands.meaning(line.text)
    if isinstance(meant, Wish):
        return await granted(meant, line.version, line.first_sent, room, drawing)
    return {"lines": meant.lines if isinstance(meant, Answer) else [drawing.status()]}


def _question(question: str, pending: str, drawing: Drawing) -> Reply:
    return {
        "question": question,
        "lines": [question, "1 {}, 2 {}".format(*yes_and_no(drawing.words))],
        "prompt": "1 {}, 2 {}?".format(*yes_and_no(drawing.words)),
        "pending": pending,
    }


async def _carry_out(step: str, line: Line, room: Room, drawing: Drawing) -> Reply:
    visitor = drawing.visitor
    if step == RESIGNING:
        await room.change(lambda table: playing.resign(table, visitor.acting_seat(table, line.seat)))
    else:
        await room.change(
            lambda table: playing.take_step(
                table, [visitor.acting_seat(table, line.seat)], line.version, step
            )
        )
    return {"taken": True}
