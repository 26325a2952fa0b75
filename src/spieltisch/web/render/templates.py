"""Templates: the site's own, and those in each game's board folder."""

import importlib
import json
import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from fastapi.responses import HTMLResponse, Response
from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from spieltisch.authoring.board import Scene
from spieltisch.authoring.paper import paper_for
from spieltisch.core.game import Game
from spieltisch.core.registry import find_title
from spieltisch.core.title import Title
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words, isolated
from spieltisch.web.addresses import Root, site_path
from spieltisch.web.render.template_compiler import Templates
from spieltisch.web.variant_links import query_of
from spieltisch.web.visitor import Visitor

THEMES = ("light", "dark")
PLAIN_BOARD = f"{__package__}.plain_board"


def board_package(title: Title) -> str:
    return title.board or PLAIN_BOARD


def board_file(game_id: str, name: str) -> str | None:
    source = files(board_package(find_title(game_id))) / name
    if name == "cover.svg" and not source.is_file():
        source = files(PLAIN_BOARD) / name
    return source.read_text("utf-8") if source.is_file() else None


def _board_template(name: str) -> tuple[str, str, None] | None:
    """Named as GAME:FILE. With its path, a traceback shows the line in the template."""
    game_id, colon, file = name.partition(":")
    source = board_file(game_id, file) if colon else None
    return None if source is None else (source, str(files(board_package(find_title(game_id))) / file), None)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=ChoiceLoader([FunctionLoader(_board_template), PackageLoader("spieltisch.web")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # For a macro in a file that is imported without context, and so depends on its arguments alone.
    jinja.globals["remembered"] = lru_cache(maxsize=2000, typed=True)
    jinja.globals["root"] = Root()
    jinja.filters["isolated"] = isolated
    return jinja


@cache
def compiled() -> Templates:
    return Templates(environment())


@lru_cache(maxsize=128)
def _speech(words: Words) -> dict[str, Any]:
    return {"words": words, "say": words.say, "say_n": words.say_n, "say_as": words.say_as}


def render(template: str, words: Words, /, **context: Any) -> str:
    return environment().get_template(template).render(_speech(words) | context)


def render_often(template: str, words: Words, context: Callable[[], dict[str, Any]]) -> str:
    """The same, but quicker. A second attempt gets a new context, since the first may have used it up."""
    variables = _speech(words) | context()
    try:
        return compiled().render(template, variables)
    except Exception:
        pass
    return render(template, words, **context())


_imported = cache(importlib.import_module)


def board_html(scene: Scene) -> str:
    presenter, game = scene.presenter, scene.presenter.game
    arrange = _imported(board_package(game.title)).arrange
    given = {"scene": scene, "names": presenter.names}
    return render_often(f"{game.id}:board.html", presenter.words, lambda: given | arrange(scene))


def page(template: str, visitor: Visitor, /, status: int = 200, **context: Any) -> Response:
    theme = visitor.preference("theme")
    frame: dict[str, object] = {"languages": LANGUAGES, "theme": theme if theme in THEMES else "auto"}
    frame |= {"own_name": visitor.own_name, "preferences": json.dumps(visitor.preferences)}
    response = HTMLResponse(render(template, visitor.words, **frame | context), status)
    return visitor.remember(response) if status == 200 else response


def rules_html(game: Game, words: Words, below: int = 0) -> Markup:
    """With its headings so many levels further down."""
    text = re.sub(r"^#", "#" * (below + 1), presenter_for(game, words).rules(), flags=re.MULTILINE)
    html, picture = _as_html(text), _picture(game, words.language, site_path("/games"))
    return Markup(re.sub("<pre>.*?</pre>", lambda _: picture, html, flags=re.DOTALL)) if picture else html


@lru_cache(maxsize=64)
def _picture(game: Game, language: str, games: str) -> Markup:
    """It takes the place of the rules' block of preformatted text."""
    paper = paper_for(game, Words(language))
    if (piece := paper.diagram()) is None:
        return Markup()
    tag = Markup('<img class="diagram" src="{}" alt="{}" width="{:.0f}" height="{:.0f}" loading="lazy">')
    address = f"{games}/{game.id}/rules/diagram.svg{query_of(game, lang=language)}"
    return tag.format(address, paper.diagram_text(), piece.width, piece.height)


@lru_cache(maxsize=128)
def _as_html(markdown: str) -> Markup:
    return Markup(MarkdownIt("js-default").render(markdown))
