"""The review's pages, and what they ask for."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from pydantic import BaseModel

from spieltisch.analysis.tour import Tour, first_person
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.record import check_seat
from spieltisch.live.review_library import Library, Subject
from spieltisch.live.review_queue import Analyst
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.practice import practice_table
from spieltisch.text.seats import HUMAN, STAND_IN
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.review import Showing
from spieltisch.web.render.templates import page, rules_html
from spieltisch.web.routes.lobby import Shelved
from spieltisch.web.visitor import AnyVisitor, Visitor


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.library, app.state.analyst = Library(app.state.registry), Analyst(app.state.registry)
    try:
        yield
    finally:
        await app.state.analyst.close()
        app.state.library.close()


router = APIRouter(prefix="/review", lifespan=_lifespan)


def _library(visitor: Visitor) -> Library:
    library: Library = visitor.connection.app.state.library
    return library


def _analyst(visitor: Visitor) -> Analyst:
    analyst: Analyst = visitor.connection.app.state.analyst
    return analyst


async def _subject(subject_id: str, visitor: AnyVisitor) -> Subject:
    return await _library(visitor).subject(subject_id)


NamedSubject = Annotated[Subject, Depends(_subject)]


async def _showing(
    subject: NamedSubject,
    visitor: AnyVisitor,
    seat: int | None = None,
    move: int = 1,
    at: int | None = None,
    all_open: Annotated[bool, Query(alias="open")] = False,
) -> Showing:
    """`at` stands in for `move` when the seat changes: it counts steps, which are the same for all."""
    timeline = subject.timeline
    if seat is None:
        own = visitor.seats(subject.table) if subject.table else []
        seat = own[0] if own else first_person(timeline.record)
    check_seat(timeline.game, seat)
    tour = Tour(timeline, seat, all_open=all_open)
    tour = tour.to(move if at is None else tour.move_at(at))
    return Showing(
        subject, tour, await _analyst(visitor).progress(subject, seat), visitor.words, visitor.detail
    )


Shown = Annotated[Showing, Depends(_showing)]


@router.get("")
async def ask_for_a_record(visitor: AnyVisitor) -> Response:
    return page("review/upload.html", visitor)


@router.post("", status_code=201)
async def upload(request: Request, visitor: AnyVisitor) -> dict[str, str]:
    spend(request, "reviews")
    return {"go": f"/review/{await _library(visitor).add(await request.body())}"}


@router.get("/{subject_id}")
async def show_review(showing: Shown, visitor: AnyVisitor) -> Response:
    subject, title = showing.subject, showing.tour.timeline.game.title
    moment, analysis = await _library(visitor).in_thread(lambda: (showing.moment(), showing.analysis()))
    game = Shelved.of(title, visitor)
    base = visitor.settings.base_for_others(str(visitor.connection.base_url).rstrip("/"))
    return page(
        "review/review.html",
        visitor,
        subject=subject,
        game=game,
        names=subject.names(visitor.words),
        level=next((kind for kind in subject.timeline.record.seats if kind in game.levels), STAND_IN),
        moment=moment,
        analysis=analysis,
        link=f"{base}/review/{subject.id}",
        rules=rules_html(title, visitor.words, below=1),
    )


@router.get("/{subject_id}/moment")
async def show_moment(showing: Shown, visitor: AnyVisitor) -> dict[str, Any]:
    return await _library(visitor).in_thread(showing.moment)


@router.get("/{subject_id}/analysis")
async def show_analysis(showing: Shown, visitor: AnyVisitor) -> dict[str, Any]:
    return await _library(visitor).in_thread(showing.analysis)


@router.post("/{subject_id}/analysis", status_code=202)
async def begin_analysis(showing: Shown, visitor: AnyVisitor) -> dict[str, str]:
    """Only a POST costs work, so that a link's preview starts none."""
    if showing.progress.stage in ("unasked", "failed"):
        spend(visitor.connection, "reviews")
        _analyst(visitor).begin(showing.subject, showing.tour.seat)
    return {}


class Line(BaseModel):
    text: str


@router.post("/{subject_id}/command")
async def command(line: Line, showing: Shown, visitor: AnyVisitor) -> dict[str, Any]:
    return await _library(visitor).in_thread(showing.command, line.text)


class Company(BaseModel):
    level: str = STAND_IN


@router.post("/{subject_id}/play", status_code=201)
async def play_on(
    company: Company, showing: Shown, visitor: AnyVisitor, response: Response
) -> dict[str, str]:
    tour, record = showing.tour, showing.tour.timeline.record
    if company.level not in (levels := Shelved.of(record.game.title, visitor).levels):
        known = ", ".join(levels)
        phrase = Phrase("There is no bot {name}. The bots: {known}.", name=quoted(company.level), known=known)
        raise TableError(Code.bad_request, phrase)
    spend(visitor.connection, "tables")
    name = showing.told.name if record.seats and record.seats[tour.seat] == HUMAN else ""
    table = await _library(visitor).in_thread(
        practice_table, record, tour.at, tour.seat, company.level, name[: visitor.registry.limits.name_length]
    )
    await visitor.registry.create_table(table.with_keys(visitor.secret, [tour.seat]))
    visitor.remember(response)
    return {"go": f"/tables/{table.id}"}


@router.get("/{subject_id}/record")
async def download(subject: NamedSubject, visitor: AnyVisitor) -> Response:
    record = replace(subject.timeline.record, players=tuple(subject.names(visitor.words)))
    text = await _library(visitor).in_thread(record.to_json)
    disposition = f'attachment; filename="{record.game.id}-{subject.id[:8]}.json"'
    return Response(
        text.encode(errors="backslashreplace"),
        media_type="application/json",
        headers={"content-disposition": disposition},
    )
