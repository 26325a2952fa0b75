"""The pages of one table."""

from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket

from spieltisch.lessons import has_lesson
from spieltisch.live.reading import read_from
from spieltisch.live.room import Room
from spieltisch.tables.table import Table
from spieltisch.text.detail import LEVEL_HELP, LEVEL_NAMES, Detail
from spieltisch.text.presenter import about_of, presenter_for
from spieltisch.text.protocol import Polled
from spieltisch.text.words import isolated
from spieltisch.web.render.frames import PageFrames
from spieltisch.web.render.missed import missed_html
from spieltisch.web.render.seats import partners
from spieltisch.web.render.templates import page, rules_html
from spieltisch.web.routes.actions import command_on_socket
from spieltisch.web.routes.polling import keeping_polls, next_frame
from spieltisch.web.routes.sockets import keep_informed
from spieltisch.web.schemas import Hello, Poll
from spieltisch.web.variant_links import query_of
from spieltisch.web.visitor import SECRET_LENGTH, AnyVisitor, NamedRoom, Visitor

router = APIRouter(prefix="/tables/{table_id}", lifespan=keeping_polls)


def _page(template: str, room: Room, visitor: Visitor, **context: Any) -> Response:
    table = room.table.seen_by(visitor.secret)
    about, words = about_of(table.game.title, visitor.words)
    game: dict[str, Any] = {
        "game_id": table.game.id,
        "game_name": words.phrase(about.name),
        "pitch": words.phrase(about.pitch),
    }
    return page(
        template,
        visitor,
        table=table,
        names=[*map(isolated, table.names(words))],
        own=visitor.seats(table),
        **game | context,
    )


@router.get("")
async def show_table(room: NamedRoom, visitor: AnyVisitor) -> Response:
    frames = PageFrames(visitor, Hello(), opening=True)
    table, game = room.table, room.table.game
    frame = await read_from(table, frames.frame, table, room.present | set(visitor.seats(table)))
    rules = rules_html(game, visitor.words, below=1)
    return _page(
        "table.html",
        room,
        visitor,
        frame=frame,
        missed=await read_from(table, missed_html, table, visitor),
        rules=rules,
        differences=presenter_for(game, visitor.words).differences() if game.changed_material() else [],
        offers_lesson=_offers_lesson(room.table, visitor),
        asks=visitor.is_to_keep_link and table.timing.slow and bool(visitor.seats(table)),
        detail=visitor.detail,
        levels={level: (LEVEL_NAMES[level], LEVEL_HELP[level]) for level in Detail},
    )


def _offers_lesson(table: Table, visitor: Visitor) -> bool:
    """To a player, until this browser has opened the lesson, turned it down or made a move."""
    newcomer = bool(visitor.seats(table)) and not visitor.switched_on(f"met_{table.game.id}")
    return newcomer and not table.outcome and has_lesson(table.game.title)


@router.get("/join")
async def show_invitation(room: NamedRoom, visitor: AnyVisitor) -> Response:
    """The secret stays in the link's fragment, so fetching this claims nothing."""
    teams = partners(room.table, visitor.words)
    game = room.table.game
    variant = {"differences": presenter_for(game, visitor.words).differences(), "query": query_of(game)}
    timing = room.table.timing.text(visitor.words, visitor.settings.patience)
    return _page(
        "join.html", room, visitor, secret_length=SECRET_LENGTH, partners=teams, timing=timing, **variant
    )


@router.get("/return")
async def show_private_link(room: NamedRoom, visitor: AnyVisitor) -> Response:
    return _page("return.html", room, visitor, secret_length=SECRET_LENGTH)


@router.websocket("/live")
async def push_frames(socket: WebSocket, table_id: str) -> None:
    await keep_informed(socket, table_id, PageFrames, command_on_socket)


@router.post("/live")
async def poll_frames(request: Request, table_id: str, poll: Poll) -> Polled:
    return await next_frame(request, table_id, poll, PageFrames)
