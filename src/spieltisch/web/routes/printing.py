"""Rules, cards and braille labels to download."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from fastapi import APIRouter, Request, Response

from spieltisch.authoring.paper import paper_for
from spieltisch.core.errors import InputError
from spieltisch.core.extras import MissingExtraError
from spieltisch.core.game import Game
from spieltisch.printing.braille import LiblouisError
from spieltisch.printing.job import CELLS, DEFAULT_CELLS, DEFAULT_LINES, LINES, MEDIA_TYPES, PAPERS, PrintJob
from spieltisch.text.words import chosen_language, printable
from spieltisch.web.render.templates import page
from spieltisch.web.routes.lobby import GameInfo, NamedTitle
from spieltisch.web.variant_links import fields_of, game_in
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter()
# One thread: ReportLab's fonts are shared, and printing must not crowd out the games.
PRINT_THREAD = ThreadPoolExecutor(1, "printing")
DEFAULT_FORM = {"format": "pdf", "paper": "A4", "cells": str(DEFAULT_CELLS), "lines": str(DEFAULT_LINES)}


@lru_cache(maxsize=64)
def _render(game: Game, language: str, job: PrintJob) -> bytes:
    return job.render(game, language)


def _form_page(
    game: Game, visitor: Visitor, chosen: Mapping[str, str], problem: str = "", status: int = 200
) -> Response:
    return page(
        "printing.html",
        visitor,
        status=status,
        game=GameInfo.of(game.title, visitor),
        variant=fields_of(game),
        paper=paper_for(game, visitor.words),
        form=DEFAULT_FORM | {"lang": visitor.words.language} | dict(chosen),
        problem=problem,
        papers=PAPERS,
        cells=CELLS,
        lines=LINES,
    )


@router.get("/print/{game_id}")
async def choose(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    return _form_page(game_in(request.query_params, title, visitor.words), visitor, {})


@router.get("/print/{game_id}/file")
async def download(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    form = DEFAULT_FORM | dict(request.query_params)
    game = game_in(form, title, visitor.words)
    try:
        language = chosen_language(form.get("lang", visitor.words.language))
        large = form.get("large") == "true"
        job = PrintJob.parsed(f".{form['format']}", form["paper"], large, form["cells"], form["lines"])
        content = await asyncio.get_running_loop().run_in_executor(PRINT_THREAD, _render, game, language, job)
    except InputError as error:
        status = 503 if isinstance(error, LiblouisError | MissingExtraError) else 422
        return _form_page(game, visitor, form, printable(visitor.words.phrase(error.phrase)), status)
    name = f"{title.id}-{language}{'-large' * job.large}{job.ending}"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[job.ending])
