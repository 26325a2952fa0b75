"""The workshop: change a game, and let bots test it."""

import asyncio
import logging
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from pydantic import Field

from spieltisch.bots.expert import plays
from spieltisch.core.errors import Phrase
from spieltisch.core.options import CardCounts, OptionError, written
from spieltisch.core.title import Title
from spieltisch.live import playtests
from spieltisch.live.workers import WorkerError
from spieltisch.playtest.figures import Figures, printed_game
from spieltisch.playtest.series import QUICK_EFFORT, Result
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.presenter import presenter_for
from spieltisch.text.seats import seat_kind
from spieltisch.text.variant_file import as_toml
from spieltisch.text.words import Words, capitalised, printable
from spieltisch.web.middleware.rate_limits import client_of, rate_limiter_of, spend
from spieltisch.web.render.link_card import link_card
from spieltisch.web.render.templates import board_file, page, render
from spieltisch.web.render.workshop import editor_html, editor_of, results_of
from spieltisch.web.routes.lobby import GameInfo, NamedTitle
from spieltisch.web.routes.workshop_form import Draft
from spieltisch.web.schemas import Strict
from spieltisch.web.variant_links import game_in, query_of
from spieltisch.web.visitor import AnyVisitor

log = logging.getLogger(__name__)
router = APIRouter(prefix="/workshop/{game_id}")

TEST_BOTS = ("easy", "search", "expert")
Count = Annotated[int, Field(ge=0, le=10**9)]
Run = Annotated[list[tuple[Count, bool, tuple[Count, ...]]], Field(max_length=playtests.GAMES)]


class Form(Strict):
    fields: dict[str, str]


class TestSoFar(Strict, strict=False):
    """The results that the last reply had."""

    bot: str
    runs: list[Run] = Field([], max_length=4)


def _test_bots(title: Title) -> list[str]:
    return [bot for bot in TEST_BOTS if plays(bot, title)]


def _state(draft: Draft, words: Words) -> dict[str, Any]:
    """What the page shows of a draft, at first and after each change."""
    title, fault = draft.game.title, draft.fault
    presenter, editor = presenter_for(draft.game, words), editor_of(title)
    changed = {
        option.name: written(draft.values[option.name])
        for option in title.options
        if draft.values[option.name] != option.default
    }
    return {
        "query": f"?{urlencode(changed)}" if changed else "",
        "fault": printable(words.phrase(fault.phrase)) if fault else "",
        "options": fault.options if isinstance(fault, OptionError) else (),
        "entry": fault.entry if isinstance(fault, OptionError) else None,
        "warnings": editor.warnings(presenter) if editor and not fault else [],
        "differences": [] if fault else presenter.differences(),
        "cards": {
            option.name: render(
                "workshop/cards.html", words, name=option.name, cards=draft.card_fields(option, words)
            )
            for option in title.options
            if isinstance(option, CardCounts)
        },
    }


@router.get("")
async def workshop(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    words, editor = visitor.words, editor_of(title)
    draft = Draft.read(request.query_params, title, words)
    drawn = editor.OPTIONS if editor else ()
    return page(
        "workshop/workshop.html",
        visitor,
        game=GameInfo.of(title, visitor),
        values=draft.values,
        state=_state(draft, words),
        options=[option for option in title.options if option.name not in drawn],
        editor=editor_html(editor, presenter_for(draft.game, words), draft.values) if editor else "",
        editor_files=[name for name in ("editor.css", "editor.js") if board_file(title.id, name)],
        bots={bot: capitalised(seat_kind(words, bot)) for bot in _test_bots(title)},
        method={"games": playtests.GAMES, "effort": QUICK_EFFORT, "moves": playtests.MOST_DECISIONS},
    )


@router.post("/check")
async def check(title: NamedTitle, form: Form, visitor: AnyVisitor) -> dict[str, Any]:
    return _state(Draft.read(form.fields, title, visitor.words), visitor.words)


@router.post("/test")
async def test(title: NamedTitle, so_far: TestSoFar, request: Request, visitor: AnyVisitor) -> dict[str, Any]:
    """Plays one more batch of the variant in the address, and one of the printed game."""
    variant = game_in(request.query_params, title, visitor.words)
    if so_far.bot not in _test_bots(title):
        raise TableError(Code.bad_request, Phrase("Choose one of the bots that the page offers."))
    earlier = iter(so_far.runs)
    compared = {
        game: {
            series: [Result(*result) for result in next(earlier, [])]
            for series in playtests.series_of(game, so_far.bot)
        }
        for game in dict.fromkeys((variant, printed_game(variant)))
    }
    limiter = rate_limiter_of(request)
    with limiter.holding("running-tests", client_of(request)), limiter.holding("all-running-tests"):
        spend(request, "test-batches")
        batches = (playtests.extend(visitor.registry.workers, runs) for runs in compared.values())
        for error in filter(None, await asyncio.gather(*batches, return_exceptions=True)):
            if isinstance(error, WorkerError):
                log.warning("A test of %r failed: %s", variant, error)
                raise TableError(Code.server_error, Phrase("The bots could not finish this test."))
            raise error
    runs = [results for each in compared.values() for results in each.values()]
    figures = [Figures.of(game, *each.values()) for game, each in compared.items()]
    played, total = sum(map(len, runs)), playtests.GAMES * len(runs)
    progress = visitor.words.say("{played} of {total} games played.", played=played, total=total)
    return {"runs": runs, "played": played, "total": total, "progress": progress} | results_of(
        figures, visitor.words
    )


@router.post("/share")
async def share(title: NamedTitle, request: Request, visitor: AnyVisitor) -> dict[str, str]:
    variant = game_in(request.query_params, title, visitor.words)
    return link_card(visitor, f"/workshop/{title.id}{query_of(variant)}", "variant")


@router.get("/variant.toml")
async def download(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    variant = game_in(request.query_params, title, visitor.words)
    text = as_toml(variant, presenter_for(variant, visitor.words).differences())
    headers = {"content-disposition": f'attachment; filename="{title.id}-variant.toml"'}
    return Response(text, headers=headers, media_type="application/toml; charset=utf-8")
