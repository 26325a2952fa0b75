"""What the pages post. These routes serve our own scripts and are no public interface."""

import contextlib
import time
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import Field, ValidationError

from spieltisch.core.errors import InputError
from spieltisch.live import links
from spieltisch.live.room import OutdatedError, Room
from spieltisch.tables import seating
from spieltisch.tables.apply import Sender, acting_seat
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import derived
from spieltisch.tables.order_texts import order_lines
from spieltisch.text import commands
from spieltisch.text.parser import confirmation_prompt
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.errors import BAD_PAGE, code_and_message
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.frames import seat_shown
from spieltisch.web.render.link_card import link_card
from spieltisch.web.render.table import TableRenderer
from spieltisch.web.render.templates import render
from spieltisch.web.routes.commands import TAKEN, reply_to, start_rematch, submit
from spieltisch.web.routes.doors import accept_invitation, open_private_link
from spieltisch.web.routes.identity import enrol
from spieltisch.web.routes.new_tables import KEEPS_COOKIES
from spieltisch.web.routes.sockets import Viewer
from spieltisch.web.schemas import Strict, TypedLine
from spieltisch.web.visitor import AnyVisitor, NamedRoom, Visitor

router = APIRouter(prefix="/tables/{table_id}")

NOT_FOR_PAGES = {"rules", "leave", "next_table", "seat"}


class ButtonPress(Strict):
    """`seat` is the one that the page shows; `target` one that the button is about."""

    version: int = 0
    seat: int | None = None
    target: int = 0
    wanted: bool = True
    text: str = ""
    secret: str = ""
    first_sent: int | None = Field(None, ge=0)

    async def submit(self, command: commands.TableCommand, room: Room, visitor: Visitor) -> None:
        await submit(command, Sender(visitor.secret, self.seat, self.version, self.first_sent), room, visitor)

    def own_seat(self, room: Room, visitor: Visitor) -> int:
        """That of the one person whose cards are up."""
        seat = seat_shown(room.table, visitor.own_seats(room.table), self.seat)
        return acting_seat(room.table, Sender(visitor.secret, seat))


@router.post("/command")
async def command(room: NamedRoom, line: TypedLine, visitor: AnyVisitor) -> dict[str, Any]:
    return await _command(room, line, visitor)


async def command_on_socket(viewer: Viewer, message: str) -> dict[str, Any]:
    """The same without a request. A failure has the form that static/shared/post.js gives it."""
    socket, began, status = viewer.visitor.connection, time.monotonic(), 200
    try:
        spend(socket, "requests")
        return await _viewers_command(viewer, message)
    except InputError as error:
        code, said = code_and_message(error, viewer.visitor)
        status = code.status
        return {"refused": said, "failed": True, "status": status}
    finally:
        socket.app.state.metrics.count(f"{router.prefix}/command", status, time.monotonic() - began)


async def _viewers_command(viewer: Viewer, message: str) -> dict[str, Any]:
    """Ordinary play reads nothing from the database. All else looks its sender up, as a request does."""
    try:
        line = TypedLine.model_validate_json(message)
    except ValidationError:
        raise TableError(Code.bad_request, BAD_PAGE) from None
    visitor = viewer.visitor
    if viewer.access == viewer.room.access:
        with contextlib.suppress(OutdatedError):
            return await _command(viewer.room, line, visitor, viewer.access)
    visitor = Visitor(visitor.connection, visitor.words.language)
    await visitor.identify()
    return await _command(await visitor.registry.room(viewer.room.table.id), line, visitor)


async def _command(room: Room, line: TypedLine, visitor: Visitor, access: object = None) -> dict[str, Any]:
    renderer = TableRenderer(room.table, visitor, line.seat, room.present)
    if renderer.handing_over and line.seat is None and line.pending is None and line.text.strip() == "1":
        if renderer.timed:
            await submit(
                commands.StopClock(), Sender(visitor.secret, None, line.version), room, visitor, access
            )
        return {"reveal": room.table.deciding}
    reply = await reply_to(line, room, renderer, access)
    shown: dict[str, Any] = {"taken": True}
    if reply is not TAKEN:
        shown = reply.model_dump(exclude_defaults=True, exclude=NOT_FOR_PAGES)
    if reply.pending:
        prompt = confirmation_prompt(visitor.words)
        asking = prompt + visitor.words.mark("?")
        shown |= {"question": reply.lines[0], "lines": [*reply.lines, prompt], "prompt": asking}
    if reply.offered is not None:
        shown |= renderer.narrowed(reply.offered)
    if len(room.table.notes) > (line.first_sent or 0):
        shown["notes"] = len(room.table.notes)
    if reply.rules:
        shown["open"] = "rules"
    if reply.next_table or reply.leave:
        shown["go"] = site_path(f"/tables/{reply.next_table}" if reply.next_table else "/")
    return shown


@router.post("/chat")
async def chat(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> dict[str, int]:
    await press.submit(commands.Chat(press.text), room, visitor)
    return {"notes": len(room.table.notes)}


@router.post("/pace")
async def pace(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> None:
    await press.submit(commands.SetPace(press.text), room, visitor)


@router.post("/pass-turn")
async def pass_turn(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> None:
    try:
        await press.submit(commands.PassTurn(), room, visitor)
    except TableError as error:
        # A second click: the first has been taken.
        if press.version == room.table.version or error.code in (Code.storage_failed, Code.not_allowed):
            raise


class OrdersForm(ButtonPress):
    answers: dict[str, str] = Field(default_factory=dict)


@router.post("/orders")
async def leave_orders(room: NamedRoom, form: OrdersForm, visitor: AnyVisitor) -> dict[str, list[str]]:
    await form.submit(commands.SetOrders(form.answers), room, visitor)
    return _own_orders(room, form, visitor)


@router.post("/until-my-turn")
async def pass_until_turn(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> dict[str, list[str]]:
    await press.submit(commands.PassUntilTurn(), room, visitor)
    return _own_orders(room, press, visitor)


def _own_orders(room: Room, press: ButtonPress, visitor: Visitor) -> dict[str, list[str]]:
    seat = acting_seat(room.table, Sender(visitor.secret, press.seat))
    return {
        "lines": order_lines(
            room.table, seat, TableRenderer(room.table, visitor, seat, room.present).presenter
        )
    }


@router.post("/wait")
async def stop_clock(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> None:
    await press.submit(commands.StopClock(), room, visitor)


@router.post("/hurry")
async def hurry(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> None:
    await press.submit(commands.Hurry(), room, visitor)


@router.post("/quick-responses")
async def quick_responses(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> None:
    await press.submit(commands.QuickResponses(press.wanted), room, visitor)


@router.post("/forced-steps")
async def forced_steps(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> None:
    await press.submit(commands.PlayForced(press.wanted), room, visitor)


@router.post("/sit-in")
async def sit_in(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> None:
    # A second click finds the bot there already, or the game further on.
    if press.version == room.table.version and room.table.deciding is not None:
        await submit(commands.StandIn(), Sender(visitor.secret), room, visitor)


@router.post("/come-back")
async def come_back(room: NamedRoom, visitor: AnyVisitor) -> None:
    await submit(commands.ComeBack(), Sender(visitor.secret), room, visitor)


@router.post("/fill")
async def start_with_bots(room: NamedRoom, visitor: AnyVisitor) -> None:
    await submit(commands.StartWithBots(), Sender(visitor.secret), room, visitor)


@router.post("/rematch")
async def rematch(room: NamedRoom, visitor: AnyVisitor, press: ButtonPress | None = None) -> dict[str, str]:
    """`target` says by how many levels the bots change."""
    return {"go": site_path(f"/tables/{await start_rematch(room, visitor, press.target if press else 0)}")}


@router.post("/join", dependencies=KEEPS_COOKIES)
async def join(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> Response:
    await accept_invitation(room, press.secret, press.target, press.text, visitor)
    return visitor.remember(JSONResponse({"go": site_path(f"/tables/{room.table.id}")}))


@router.post("/return", dependencies=KEEPS_COOKIES)
async def come_in(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> Response:
    opened = await open_private_link(room, press.secret, press.seat, visitor)
    if isinstance(opened, Room):
        return visitor.remember(JSONResponse({"go": site_path(f"/tables/{opened.table.id}")}))
    names = room.table.names(visitor.words)
    return JSONResponse({"choose": render("whose_link.html", visitor.words, seats=opened, names=names)})


@router.post("/invitation")
async def invitation(room: NamedRoom, visitor: AnyVisitor) -> dict[str, str]:
    visitor.own_seats(room.table)
    secret = derived(visitor.secret, f"invitation {room.table.id}")
    await room.change(lambda table: seating.invite(table, secret))
    return link_card(visitor, f"/tables/{room.table.id}/join#{secret}", "invitation")


@router.post("/private-link")
async def private_link(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> dict[str, str]:
    secret = await links.show_link(
        visitor.registry, room, press.own_seat(room, visitor), await enrol(visitor)
    )
    return link_card(visitor, f"/tables/{room.table.id}/return#{secret}", "private")


@router.post("/new-link")
async def new_link(room: NamedRoom, press: ButtonPress, visitor: AnyVisitor) -> dict[str, str]:
    seat = press.own_seat(room, visitor)
    # Each one leaves a line in the log.
    spend(visitor.connection, "chat")
    secret = await links.replace_link(visitor.registry, room, seat, await enrol(visitor))
    return link_card(visitor, f"/tables/{room.table.id}/return#{secret}", "private", replaced=True)


@router.post("/share")
async def share(room: NamedRoom, visitor: AnyVisitor) -> dict[str, str]:
    return link_card(visitor, f"/review/{room.table.id}", "review")
