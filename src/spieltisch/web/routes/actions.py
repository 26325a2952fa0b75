"""What the pages post. These routes serve our own scripts and are no public interface."""

from dataclasses import replace

import segno
from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from markupsafe import Markup

from spieltisch.tables import playing, seating
from spieltisch.tables.keys import derived
from spieltisch.tables.table import Table
from spieltisch.text.shell import own_command
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.templates import render
from spieltisch.web.routes.schemas import Strict
from spieltisch.web.routes.typed import Line, reply_to
from spieltisch.web.routes.wishes import Reply, say_to_all
from spieltisch.web.visitor import AnyVisitor, NamedRoom

router = APIRouter(prefix="/tables/{table_id}")


class Deed(Strict):
    """`seat` is the one that the page shows; `target` one that the deed is about."""

    version: int = 0
    seat: int | None = None
    target: int = 0
    wanted: bool = True
    text: str = ""
    secret: str = ""


@router.post("/command")
async def command(room: NamedRoom, line: Line, visitor: AnyVisitor) -> Reply:
    return await reply_to(line, room, visitor)


@router.post("/chat")
async def chat(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> None:
    await say_to_all(deed.text, deed.seat, room, visitor)


@router.post("/pace")
async def pace(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> None:
    if room.table.people:
        visitor.own_seats(room.table)
    await room.change(lambda table: replace(table, pace=playing.checked_pace(deed.text)))


@router.post("/pass-turn")
async def pass_turn(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> None:
    def unless_stale(table: Table) -> Table:
        seat = visitor.acting_seat(table, deed.seat)
        return playing.pass_this_turn(table, [seat], deed.version) if deed.version == table.version else table

    await room.change(unless_stale)


@router.post("/ask-less")
async def ask_less(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> None:
    await room.change(
        lambda table: playing.ask_less(table, visitor.acting_seat(table, deed.seat), deed.wanted)
    )


@router.post("/sit-in")
async def sit_in(room: NamedRoom, visitor: AnyVisitor) -> None:
    await room.change(
        lambda table: playing.let_bot_sit_in(table, visitor.own_seats(table), visitor.settings.patience)
    )


@router.post("/come-back")
async def come_back(room: NamedRoom, visitor: AnyVisitor) -> None:
    await room.change(lambda table: playing.come_back(table, visitor.own_seats(table)))


@router.post("/fill")
async def fill(room: NamedRoom, visitor: AnyVisitor) -> None:
    visitor.own_seats(room.table)
    await room.change(seating.fill_with_bots)


@router.post("/lost")
async def lost(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> None:
    await room.change(lambda table: seating.report_lost(table, deed.target, visitor.secret, room.present))


@router.post("/consent")
async def consent(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> None:
    await room.change(
        lambda table: seating.answer_claim(table, visitor.own_seats(table), deed.target, deed.wanted)
    )


@router.post("/rematch")
async def rematch(room: NamedRoom, visitor: AnyVisitor) -> Reply:
    visitor.own_seats(room.table)
    if not room.table.rematch:
        spend(visitor.connection, "tables")
    return {"go": f"/tables/{await room.rematch()}"}


@router.post("/join")
async def join(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> Response:
    limits = visitor.registry.limits
    await room.change(
        lambda table: seating.claim(table, deed.secret, visitor.secret, deed.target, deed.text, limits)
    )
    return visitor.remember(JSONResponse({"go": f"/tables/{room.table.id}"}))


@router.post("/return")
async def come_in(room: NamedRoom, deed: Deed, visitor: AnyVisitor) -> Response:
    await room.change(lambda table: seating.redeem(table, deed.secret, visitor.secret))
    return visitor.remember(JSONResponse({"go": f"/tables/{room.table.id}"}))


@router.post("/invitation")
async def invitation(room: NamedRoom, visitor: AnyVisitor) -> Reply:
    visitor.own_seats(room.table)
    secret = derived(visitor.secret, f"invitation {room.table.id}")
    await room.change(lambda table: seating.invite(table, secret))
    return _link(visitor, f"/tables/{room.table.id}/join#{secret}", "invitation")


@router.post("/private-link")
async def private_link(room: NamedRoom, visitor: AnyVisitor) -> Reply:
    secret = derived(visitor.secret, f"private link {room.table.id}")
    await room.change(lambda table: table.with_keys(secret, visitor.own_seats(table)))
    return _link(visitor, f"/tables/{room.table.id}/return#{secret}", "private")


@router.post("/share")
async def share(room: NamedRoom, visitor: AnyVisitor) -> Reply:
    return _link(visitor, f"/review/{room.table.id}", "review")


def _link(visitor: AnyVisitor, path: str, kind: str) -> Reply:
    url = visitor.settings.base_for_others(str(visitor.connection.base_url).rstrip("/")) + path
    code = segno.make(url, error="l").svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    command = own_command() if visitor.settings.only_this_computer else None
    context = {
        "url": url,
        "code": Markup(code),
        "kind": kind,
        "command": command,
        "port": visitor.settings.port,
    }
    return {"html": render("table/link.html", visitor.words, **context)}
