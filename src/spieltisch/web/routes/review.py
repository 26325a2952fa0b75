"""The review's pages, and what they ask for."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from pydantic import BaseModel

from spieltisch.analysis.cursor import Cursor, default_seat
from spieltisch.analysis.turning_point import turning_point
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.game import check_seat
from spieltisch.live.replays import Replay, ReplayCache
from spieltisch.live.review_queue import ReviewQueue
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.seating import create_practice_table
from spieltisch.text.characters import shortened
from spieltisch.text.seats import HUMAN, STAND_IN, UNLISTED
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.review import ReviewPage
from spieltisch.web.render.templates import page, rules_html
from spieltisch.web.routes.lobby import GameInfo
from spieltisch.web.routes.new_tables import KEEPS_COOKIES, create_once
from spieltisch.web.routes.setup_form import preferred_level
from spieltisch.web.visitor import AnyVisitor, Visitor


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.replays = ReplayCache(app.state.registry)
    app.state.review_queue = ReviewQueue(app.state.registry)
    try:
        yield
    finally:
        await app.state.review_queue.close()
        app.state.replays.close()


router = APIRouter(prefix="/review", lifespan=_lifespan)


def _replays(visitor: Visitor) -> ReplayCache:
    replays: ReplayCache = visitor.connection.app.state.replays
    return replays


def _review_queue(visitor: Visitor) -> ReviewQueue:
    review_queue: ReviewQueue = visitor.connection.app.state.review_queue
    return review_queue


async def _replay(subject_id: str, visitor: AnyVisitor) -> Replay:
    return await _replays(visitor).replay(subject_id)


NamedReplay = Annotated[Replay, Depends(_replay)]


async def _review_page(
    replay: NamedReplay,
    visitor: AnyVisitor,
    seat: int | None = None,
    move: int | None = None,
    at: int | None = None,
    all_open: Annotated[bool, Query(alias="open")] = False,
) -> ReviewPage:
    """`at` stands in for `move` when the seat changes: it counts steps, which are the same for all.

    With neither, a finished analysis opens at its turning point.
    """
    timeline = replay.timeline
    if seat is None:
        own = visitor.seats(replay.table) if replay.table else []
        seat = own[0] if own else default_seat(timeline.record)
    check_seat(timeline.game, seat)
    cursor = Cursor(timeline, seat, all_open=all_open)
    progress = await _review_queue(visitor).progress(replay, seat)
    if move is None and at is None and progress.stage == "done":
        point = turning_point(timeline, progress.review)
        at = point.at if point else None
    cursor = cursor.to((move or 1) if at is None else cursor.move_at(at))
    return ReviewPage(replay, cursor, progress, visitor.words, visitor.detail)


RequestedPage = Annotated[ReviewPage, Depends(_review_page)]


@router.get("")
async def upload_page(visitor: AnyVisitor) -> Response:
    return page("review/upload.html", visitor)


@router.post("", status_code=201)
async def upload(request: Request, visitor: AnyVisitor) -> dict[str, str]:
    spend(request, "reviews")
    return {"go": site_path(f"/review/{await _replays(visitor).add(await request.body())}")}


@router.get("/{subject_id}")
async def show_review(shown: RequestedPage, visitor: AnyVisitor) -> Response:
    replay, title = shown.replay, shown.cursor.timeline.game.title
    moment, analysis = await _replays(visitor).in_thread(lambda: (shown.moment(), shown.analysis()))
    seats = replay.timeline.record.seats
    game = GameInfo.of(title, visitor, seats)
    base = visitor.settings.base_for_others(str(visitor.connection.base_url).rstrip("/"))
    return page(
        "review/review.html",
        visitor,
        replay=replay,
        game=game,
        names=replay.names(visitor.words),
        level=next((kind for kind in seats if kind in game.levels), preferred_level(visitor, title)),
        moment=moment,
        analysis=analysis,
        link=f"{base}/review/{replay.id}?{shown.query}",
        rules=rules_html(shown.cursor.timeline.game, visitor.words, below=1),
    )


@router.get("/{subject_id}/moment")
async def show_moment(shown: RequestedPage, visitor: AnyVisitor) -> dict[str, Any]:
    return await _replays(visitor).in_thread(shown.moment)


@router.get("/{subject_id}/analysis")
async def show_analysis(shown: RequestedPage, visitor: AnyVisitor) -> dict[str, Any]:
    return await _replays(visitor).in_thread(shown.analysis)


@router.post("/{subject_id}/analysis", status_code=202)
async def begin_analysis(shown: RequestedPage, visitor: AnyVisitor) -> dict[str, str]:
    """Only a POST costs work, so that a link's preview starts none."""
    if shown.progress.stage in ("unasked", "failed"):
        spend(visitor.connection, "reviews")
        _review_queue(visitor).begin(shown.replay, shown.cursor.seat)
    return {}


class CommandRequest(BaseModel):
    text: str


@router.post("/{subject_id}/command")
async def command(body: CommandRequest, shown: RequestedPage, visitor: AnyVisitor) -> dict[str, Any]:
    return await _replays(visitor).in_thread(shown.command, body.text)


class PlayOnRequest(BaseModel):
    level: str = STAND_IN
    once: str = ""


@router.post("/{subject_id}/play", status_code=201, dependencies=KEEPS_COOKIES)
async def play_on(
    body: PlayOnRequest, shown: RequestedPage, visitor: AnyVisitor, response: Response
) -> dict[str, str]:
    cursor, record = shown.cursor, shown.cursor.timeline.record
    if body.level not in (levels := GameInfo.of(record.game.title, visitor, UNLISTED).levels):
        known = ", ".join(levels)
        phrase = Phrase("There is no bot {name}. The bots: {known}.", name=quoted(body.level), known=known)
        raise TableError(Code.bad_request, phrase)
    spend(visitor.connection, "tables")
    person = record.seats and record.seats[cursor.seat] == HUMAN
    name = shown.replay.names(visitor.words)[cursor.seat] if person else ""
    table = await _replays(visitor).in_thread(
        create_practice_table,
        record,
        cursor.at,
        cursor.seat,
        visitor.context(),
        body.level,
        shortened(name, visitor.registry.limits.name_length),
    )
    once = body.once and f"{body.once} {cursor.at} {cursor.seat} {body.level}"
    table_id = await create_once(table, visitor, once)
    visitor.remember(response)
    return {"go": site_path(f"/tables/{table_id}")}


@router.get("/{subject_id}/record")
async def download(replay: NamedReplay, visitor: AnyVisitor) -> Response:
    record = replace(replay.timeline.record, players=tuple(replay.names(visitor.words)))
    text = await _replays(visitor).in_thread(record.to_json)
    disposition = f'attachment; filename="{record.game.id}-{replay.id[:8]}.json"'
    return Response(
        text.encode(errors="backslashreplace"),
        media_type="application/json",
        headers={"content-disposition": disposition},
    )
