"""A table for `spieltisch join`: what the page shows, as text."""

import io
import pkgutil
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, WebSocket
from rich.console import Console

from spieltisch.tables import seating
from spieltisch.tables.table import Table
from spieltisch.text import protocol
from spieltisch.text.menu import choices, tokens
from spieltisch.web.render.seats import partners, sitters
from spieltisch.web.render.table import Drawing
from spieltisch.web.routes.deeds import deeds, notices
from spieltisch.web.routes.schemas import Strict
from spieltisch.web.routes.sockets import Hello, keep_informed
from spieltisch.web.routes.typed import Line, reply_to
from spieltisch.web.visitor import AnyVisitor, NamedRoom, Visitor

router = APIRouter(prefix="/tables/{table_id}/console")

# Someone who sits down is told this many of the latest lines of chat and seating.
RECENT_NOTES = 5
WIDEST = 200


class JoinRequest(Strict):
    private: str | None = None
    invitation: str = ""
    seat: int | None = None
    name: str = ""
    # Only finds out whether the invitation would do.
    looking: bool = False


@router.get("/door")
async def look(room: NamedRoom, visitor: AnyVisitor) -> protocol.JoinInfo:
    table, say = room.table, visitor.words.say
    own = visitor.seats(table)
    drawing = Drawing(table, visitor, None, room.present)
    words = drawing.presenter.words
    names = sitters(table, visitor.words)
    seated = [f"{name} ({tag})" if (tag := drawing.tag(n)) else name for n, name in enumerate(names)]
    introduction = [say("At the table: {players}.", players=words.listing(seated))]
    if own:
        introduction += [
            say("You are {name}.", name=words.listing(drawing.names[seat] for seat in own)),
            say('Type "rules" to learn the game, or "help" for all commands.'),
            *(words.phrase(deed.help) for deed in deeds(table) if deed.help),
        ]
    else:
        introduction.append(say("You are watching. To take a seat, you need an invitation."))
    if table.hints:
        introduction.append(say("Hints are on for everyone."))
    return protocol.JoinInfo(
        protocol=1,
        game=words.phrase(drawing.presenter.about.name),
        introduction=introduction,
        names=names,
        partners=partners(table, visitor.words),
        own=own,
        open=table.open_seats,
    )


@router.post("/door")
async def knock(room: NamedRoom, knock: JoinRequest, visitor: AnyVisitor) -> protocol.JoinInfo:
    def let_in(table: Table) -> Table:
        if knock.private is not None:
            return seating.redeem(table, knock.private, visitor.secret)
        limits = visitor.registry.limits
        seated = seating.claim(table, knock.invitation, visitor.secret, knock.seat, knock.name, limits)
        return table if knock.looking else seated

    await room.change(let_in)
    return await look(room, visitor)


@router.post("")
async def command(room: NamedRoom, line: Line, visitor: AnyVisitor) -> protocol.Reply:
    table, typed = room.table, tokens(line.text)
    seat = line.seat if line.seat in visitor.seats(table) else None
    for deed in deeds(table) if seat is not None else ():
        if typed in (tokens(visitor.words.phrase(deed.word)), tokens(deed.word.text)):
            assert seat is not None
            return await deed.do(room, visitor, seat, line.version)
    if table.outcome and typed == ["1"] and line.pending is None:
        return protocol.Reply(leave=True)
    reply = await reply_to(line, room, visitor)
    drawing = Drawing(room.table, visitor, seat, room.present)
    told = protocol.Reply.model_validate({key: value for key, value in reply.items() if key != "menu"})
    if told.offered is not None:
        told.menu = _menu(drawing, told.offered)
        told.lines = [drawing.words.say("0 goes back.")] * (told.offered != drawing.view.legal_steps())
    if "question" in reply:
        told.lines = [reply["question"]]
    if reply.get("open") == "rules":
        told.rules = drawing.presenter.rules()
    if reply.get("go", "").startswith("/tables/"):
        told.next_table, told.seat = reply["go"].removeprefix("/tables/"), seat
    told.leave = reply.get("go") == "/"
    return told


def _menu(drawing: Drawing, steps: Sequence[str]) -> list[protocol.Option]:
    legal = [step for step in drawing.view.legal_steps() if step in steps]
    menu = choices(drawing.presenter, drawing.view, legal)
    return [protocol.Option(text=choice.text, note=choice.note, short=choice.short) for choice in menu]


class Terminal:
    """What one terminal has been told. It asks for pictures of some width, or with 0 for none."""

    def __init__(self, visitor: Visitor, hello: Hello) -> None:
        self.visitor = visitor
        self.secret: str | None = visitor.secret
        self.hello = hello
        width = visitor.connection.query_params.get("width", "")
        self.width = min(int(width), WIDEST) if width.isdecimal() and len(width) < 6 else 0
        self.last: protocol.Frame | None = None
        self.on_turn: int | None = None

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        seat = self.hello.seat if self.hello.seat in self.visitor.seats(table) else None
        drawing, read = Drawing(table, self.visitor, seat, present), self.last or self.hello
        steps, notes = table.steps_at(read.version), read.notes
        if not self.last and not read.version and not notes:
            steps, notes = table.decided, max(0, len(table.notes) - RECENT_NOTES)
        steps = table.state.step_count if steps is None else steps
        entries = sorted([*drawing.notes(notes), *drawing.events(steps)], key=lambda entry: entry.after)
        same_news = self.last and (not self.last.at_rest or self.last.version == table.version)
        frame = protocol.Frame(
            version=table.version,
            notes=len(table.notes),
            since=self.last.since if self.last and same_news else steps,
            phase="deciding" if drawing.deciding else table.status,
            at_rest=table.actor is None or table.deciding is not None or not table.people,
            news=[protocol.Told(text=entry.line, chat=entry.kind == "chat") for entry in entries],
            status=drawing.status(),
            prompt=drawing.words.say("game over, 1 leaves") if table.outcome else drawing.prompt(),
            notices=notices(drawing),
            goes_on=drawing.deciding and (drawing.view.is_answer or self.on_turn == seat),
            menu=_menu(drawing, drawing.view.legal_steps()) if drawing.deciding else [],
        )
        if not (table.actor is None or table.actors_view.is_answer):
            self.on_turn = table.actor
        if drawing.deciding or table.outcome:
            self._add_table(frame, drawing)
        self.last = frame
        return frame.model_dump(exclude_defaults=True)

    def _add_table(self, frame: protocol.Frame, drawing: Drawing) -> None:
        presenter, view, picture = drawing.presenter, drawing.shown, drawing.table.game.title.picture
        assert view
        if self.width and picture:
            console = Console(
                file=io.StringIO(), width=self.width, markup=False, highlight=False, emoji=False
            )
            rows = console.render_lines(pkgutil.resolve_name(picture)(presenter, view), pad=False)
            frame.picture = [[(part.text, str(part.style or "")) for part in row] for row in rows]
        else:
            frame.lines = [*presenter.table(view), *presenter.hand(view)]
        if drawing.table.outcome:
            frame.lines += presenter.score(view)


@router.websocket("/live")
async def push_text(socket: WebSocket, table_id: str) -> None:
    await keep_informed(socket, table_id, Terminal)
