"""The lobby, and each game's own pages."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from spieltisch.authoring.paper import paper_for
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game
from spieltisch.core.options import written
from spieltisch.core.title import HouseVariant, Title
from spieltisch.lessons import has_lesson, lesson_of
from spieltisch.tables.errors import TableError
from spieltisch.text.presenter import (
    About,
    Minutes,
    about_of,
    minutes_text,
    other_house_variants,
    player_counts,
    players_text,
    presenter_for,
    shown_titles,
)
from spieltisch.text.seats import HUMAN, listed_bots, seat_kind
from spieltisch.text.words import Words, capitalised, language_of, printable
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.templates import board_file, page, render, rules_html
from spieltisch.web.routes.clubs import lobby_club_html, own_clubs
from spieltisch.web.routes.identity import MaybePlayer, keep_name
from spieltisch.web.routes.my_games import games_of
from spieltisch.web.routes.new_tables import KEEPS_COOKIES, create_once
from spieltisch.web.routes.setup_form import preferred_level, table_from
from spieltisch.web.variant_links import game_in, options_in, query_of
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter()
SERVED = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class GameInfo:
    """A game as the lobby speaks of it."""

    title: Title
    about: About
    words: Words
    levels: dict[str, str]

    @classmethod
    def of(cls, title: Title, visitor: Visitor, chosen: Iterable[str] = ()) -> "GameInfo":
        bots = listed_bots(visitor.settings.bots_for(title), {preferred_level(visitor, title), *chosen})
        levels = {bot: capitalised(seat_kind(visitor.words, bot)) for bot in bots}
        return cls(title, *about_of(title, visitor.words), levels)

    def say(self, phrase: Phrase) -> str:
        return self.words.phrase(phrase)

    def option_name(self, key: str) -> str:
        return self.about.option_name(key, self.words)

    @property
    def name(self) -> str:
        return self.say(self.about.name)

    @property
    def players(self) -> str:
        return players_text(self.title, self.words)

    @property
    def full_length(self) -> str:
        return self.about.full_length(self.words)

    @property
    def quick_length(self) -> str:
        """Of the game that one click starts."""
        short = self.about.short_form
        return minutes_text(short.minutes, self.words) if short else self.full_length

    @property
    def short_changes_material(self) -> bool:
        short = self.about.short_form
        options = short.options(player_counts(self.title)[0]) if short else {}
        return any(self.title.option(name).material for name in options)

    @property
    def other_house_variants(self) -> list[HouseVariant]:
        return other_house_variants(self.title)

    def length(self, minutes: Minutes) -> str:
        return minutes_text(minutes, self.words)

    @property
    def lesson_length(self) -> str | None:
        if not has_lesson(self.title):
            return None
        return minutes_text(lesson_of(self.title).script.minutes, self.words)

    @property
    def has_partners(self) -> bool:
        return any(len(side) > 1 for side in Game(self.title, {}).sides)


async def _title(game_id: str) -> Title:
    for title in shown_titles():
        if title.id == game_id:
            return title
    raise HTTPException(404)


NamedTitle = Annotated[Title, Depends(_title)]


@router.get("/")
async def lobby(player: MaybePlayer, visitor: AnyVisitor) -> Response:
    game_list = {title.id: GameInfo.of(title, visitor) for title in shown_titles()}
    games = await games_of(player, visitor, brief=True)
    return page(
        "lobby.html",
        visitor,
        game_list=game_list,
        levels={bot: name for game in game_list.values() for bot, name in game.levels.items()},
        level=preferred_level(visitor),
        games=games,
        clubs=await own_clubs(visitor),
        lobby_club=await lobby_club_html(visitor),
        asks=visitor.is_to_keep_link,
    )


def setup_page(
    title: Title,
    visitor: Visitor,
    form: dict[str, str],
    error: InputError | None,
    template: str = "setup.html",
    **context: Any,
) -> Response:
    context = {"game": GameInfo.of(title, visitor, form.values()), "counts": player_counts(title), **context}
    context |= {"level": preferred_level(visitor, title), "patience": int(visitor.settings.patience)}
    context |= {"differences": [], "query": ""}
    with contextlib.suppress(InputError):
        variant = game_in(form, title, visitor.words)
        if variant.changed_material() or form.get("length") == "full":
            differences = presenter_for(variant, visitor.words).differences()
            context |= {"differences": differences, "query": query_of(variant)}
    problem = printable(visitor.words.phrase(error.phrase)) if error else ""
    status = error.code.status if isinstance(error, TableError) else 422 if error else 200
    return page(template, visitor, status=status, form=form, problem=problem, written=written, **context)


def variant_form(
    request: Request, title: Title, visitor: Visitor
) -> tuple[dict[str, str], InputError | None]:
    """The address may hold a variant, which is then played as it is."""
    form: dict[str, str] = {}
    try:
        options = options_in(request.query_params, title, visitor.words)
        title.completed(options)
        form = {name: written(value) for name, value in options.items()} | (
            {"length": "full"} if options else {}
        )
        Game(title, options)
    except InputError as error:
        return form, error
    return form, None


async def posted_form(request: Request, title: Title) -> dict[str, str]:
    fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    material = {option.name for option in title.options if option.material}
    return {name: text for name, text in fields if text or name in material}


@router.get("/games/{game_id}")
async def setup(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    return setup_page(title, visitor, *variant_form(request, title, visitor), clubs=await own_clubs(visitor))


@router.post("/games/{game_id}", dependencies=KEEPS_COOKIES)
async def create_table(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    form = await posted_form(request, title)
    try:
        table = table_from(form, title, visitor)
        spend(request, "tables")
        # Other choices on the same page mean another table.
        table_id = await create_once(table, visitor, f"{title.id} {form!r}" if "once" in form else "")
        if form.get("seat-0", HUMAN) == HUMAN:
            await keep_name(visitor, form.get("name-0", ""), surely_own=True)
    except InputError as error:
        return setup_page(title, visitor, form, error)
    return visitor.remember(RedirectResponse(site_path(f"/tables/{table_id}"), 303))


@router.get("/games/{game_id}/rules")
async def rules(title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    variant = game_in(request.query_params, title, visitor.words)
    rules = rules_html(variant, visitor.words)
    return page("rules.html", visitor, game=GameInfo.of(title, visitor), rules=rules, query=query_of(variant))


@router.get("/games/{game_id}/rules/diagram.svg")
async def diagram(title: NamedTitle, request: Request, lang: str = "") -> Response:
    words = Words(language_of(lang) or "en")
    if (piece := paper_for(game_in(request.query_params, title, words), words).diagram()) is None:
        raise HTTPException(404)
    return Response(render("diagram.html", words, piece=piece), media_type=SERVED["svg"])


@router.get("/games/{game_id}/{name}")
async def game_file(title: NamedTitle, name: str) -> Response:
    stem, _, kind = name.partition(".")
    content = board_file(title.id, name) if kind in SERVED and re.fullmatch(r"[a-z_-]{1,40}", stem) else None
    if content is None:
        raise HTTPException(404)
    return Response(content, media_type=SERVED[kind])
