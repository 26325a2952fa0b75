"""Rules, cards and braille labels to download."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from fastapi import APIRouter, Request, Response

from spieltisch.authoring.paper import paper_for
from spieltisch.core.errors import InputError
from spieltisch.core.extras import MissingExtraError
from spieltisch.core.registry import find_title
from spieltisch.core.title import Title
from spieltisch.printing.braille import LiblouisError
from spieltisch.printing.order import CELLS, LINES, MEDIA_TYPES, PAPERS, USUAL_CELLS, USUAL_LINES, Order
from spieltisch.text.words import chosen_language, printable
from spieltisch.web.render.templates import page
from spieltisch.web.routes.lobby import NamedTitle, Shelved
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter()
# One thread: ReportLab's fonts are shared, and printing must not crowd out the games.
PRESS = ThreadPoolExecutor(1, "printing")
USUAL = {"format": "pdf", "paper": "A4", "cells": str(USUAL_CELLS), "lines": str(USUAL_LINES)}


@lru_cache(maxsize=64)
def _made(game_id: str, language: str, order: Order) -> bytes:
    return order.made(find_title(game_id), language)


def _form_page(
    title: Title, visitor: Visitor, chosen: Mapping[str, str], problem: str = "", status: int = 200
) -> Response:
    return page(
        "printing.html",
        visitor,
        status=status,
        game=Shelved.of(title, visitor),
        paper=paper_for(title, visitor.words),
        form=USUAL | {"lang": visitor.words.language} | dict(chosen),
        problem=problem,
        papers=PAPERS,
        cells=CELLS,
        lines=LINES,
    )


@router.get("/print/{game_id}")
async def choose(title: NamedTitle, visitor: AnyVisitor) -> Response:
    return _form_page(title, visitor, {})


@router.get("/print/{game_id}/file")
async def download(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    form = USUAL | dict(request.query_params)
    try:
        language = chosen_language(form.get("lang", visitor.words.language))
        large = form.get("large") == "true"
        order = Order.parsed(f".{form['format']}", form["paper"], large, form["cells"], form["lines"])
        content = await asyncio.get_running_loop().run_in_executor(PRESS, _made, title.id, language, order)
    except InputError as error:
        status = 503 if isinstance(error, LiblouisError | MissingExtraError) else 422
        return _form_page(title, visitor, form, printable(visitor.words.phrase(error.phrase)), status)
    name = f"{title.id}-{language}{'-large' * order.large}{order.ending}"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[order.ending])
