"""The routes of `spieltisch join`. Released clients use them, so they only ever gain fields."""

from typing import Any

from fastapi import APIRouter, Request, WebSocket

from spieltisch.live.reading import read_from
from spieltisch.live.room import Room
from spieltisch.tables.apply import Sender, acting_seat
from spieltisch.tables.dialog import BUTTON_HELP, worth_naming
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.table import Table
from spieltisch.text import protocol
from spieltisch.text.commands import Move
from spieltisch.text.menu import tokens
from spieltisch.text.variants import as_lines
from spieltisch.web.render.seats import partners, sitters
from spieltisch.web.render.table import TableRenderer
from spieltisch.web.render.terminal import TerminalFrames, menu_lines
from spieltisch.web.routes.commands import reply_to, submit
from spieltisch.web.routes.doors import accept_invitation, check_invitation, open_private_link
from spieltisch.web.routes.polling import next_frame
from spieltisch.web.routes.sockets import keep_informed
from spieltisch.web.schemas import Poll, Strict, TypedLine
from spieltisch.web.visitor import AnyVisitor, NamedRoom, Visitor

router = APIRouter(prefix="/tables/{table_id}/console")


class JoinRequest(Strict):
    private: str | None = None
    invitation: str = ""
    seat: int | None = None
    name: str = ""
    # Only finds out whether the invitation would do.
    looking: bool = False


class Reader(Strict):
    seat: int
    version: int


class BotStep(Reader):
    step: str


@router.get("/door")
async def join_info(room: NamedRoom, visitor: AnyVisitor) -> protocol.JoinInfo:
    table, say = room.table, visitor.words.say
    own = visitor.seats(table)
    renderer = TableRenderer(table, visitor, None, room.present, for_terminal=True)
    words = renderer.presenter.words
    names = sitters(table, visitor.words)
    seated = [f"{name} ({tag})" if (tag := renderer.tag(n)) else name for n, name in enumerate(names)]
    introduction = [say("At the table: {players}.", players=words.listing(seated))]
    introduction += as_lines(renderer.presenter.differences(), words)
    if own:
        introduction += [
            say("You are {name}.", name=words.listing(renderer.names[seat] for seat in own)),
            say('Type "rules" to learn the game, or "help" for all commands.'),
            *(words.phrase(text) for button, text in BUTTON_HELP.items() if button in worth_naming(table)),
        ]
    else:
        introduction.append(say("You are watching. To take a seat, you need an invitation."))
    terms = [renderer.timing_text] * table.has_company + [say("Hints are on for everyone.")] * table.hints
    return protocol.JoinInfo(
        protocol=1,
        game=words.phrase(renderer.presenter.about.name),
        introduction=introduction + terms,
        terms=terms,
        names=names,
        partners=partners(table, visitor.words),
        own=own,
        open=table.open_seats,
        rules=protocol.Rules(
            game=table.game.id,
            options=table.game.written_options(),
            software=protocol.software(table.game.id),
        ),
    )


@router.post("/door")
async def sit_down(room: NamedRoom, request: JoinRequest, visitor: AnyVisitor) -> protocol.JoinInfo:
    if request.private is not None:
        return await _come_back(room, request.private, request.seat, visitor)
    take = check_invitation if request.looking else accept_invitation
    await take(room, request.invitation, request.seat, request.name, visitor)
    return await join_info(room, visitor)


async def _come_back(room: Room, link: str, seat: int | None, visitor: Visitor) -> protocol.JoinInfo:
    opened = await open_private_link(room, link, seat, visitor)
    info = await join_info(room, visitor)
    if isinstance(opened, Room):
        info.rematch = None if opened is room else opened.table.id
    else:
        # A released client cannot ask, and shows this instead.
        info.introduction[1] = visitor.words.say("This link is for several players. Open it in a browser.")
        info.choose = opened
    return info


@router.post("")
async def command(room: NamedRoom, line: TypedLine, visitor: AnyVisitor) -> protocol.Reply:
    renderer = TableRenderer(room.table, visitor, line.seat, room.present, for_terminal=True)
    # The "1" that ended the game may come again, and then it does not mean the last menu's.
    resent_move = line.first_sent is not None and line.version != room.table.version
    if room.table.outcome and tokens(line.text) == ["1"] and line.pending is None and not resent_move:
        return protocol.Reply(leave=True)
    reply = await reply_to(line, room, renderer)
    if reply.offered is not None:
        reply.menu = menu_lines(renderer, reply.offered)
        reply.lines = [visitor.words.say("0 goes back.")] * (reply.offered != renderer.view.legal_steps())
    return reply


@router.post("/events")
async def seat_events(room: NamedRoom, reader: Reader, visitor: AnyVisitor) -> protocol.SeatEvents:
    table = room.table
    seat = acting_seat(table, Sender(visitor.secret, reader.seat))
    known = table.steps_at(reader.version)

    def read() -> protocol.SeatEvents:
        view = table.view(seat)
        return protocol.SeatEvents(
            version=table.version,
            goes_on=known is not None,
            steps=[protocol.sent(events) for events in view.history.since(known or 0)],
            legal=view.legal_steps() if table.deciding == seat else [],
        )

    return await read_from(table, read)


@router.post("/step")
async def bot_step(room: NamedRoom, chosen: BotStep, visitor: AnyVisitor) -> protocol.Reply:
    """Unlike a typed line it is never asked about. One that is sent again is stale."""
    try:
        await submit(Move(chosen.step), Sender(visitor.secret, chosen.seat, chosen.version), room, visitor)
    except TableError as error:
        if error.code not in (Code.stale_version, Code.not_your_turn, Code.not_playing):
            raise
        return protocol.Reply(stale=True)
    return protocol.Reply(taken=True)


class WatchedFrames(TerminalFrames):
    """A terminal cannot tell whether it is in sight, so what it is sent counts as seen."""

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        self.visitor.notifier.note_seen(self.visitor.secret, table)
        return super().frame(table, present)


@router.websocket("/live")
async def push_text(socket: WebSocket, table_id: str) -> None:
    await keep_informed(socket, table_id, WatchedFrames)


@router.post("/live")
async def poll_text(request: Request, table_id: str, poll: Poll) -> protocol.Polled:
    return await next_frame(request, table_id, poll, WatchedFrames)
