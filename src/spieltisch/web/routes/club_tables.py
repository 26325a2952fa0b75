"""Laying a table in a club, sitting down at one, and drawing a round."""

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game
from spieltisch.core.title import Title
from spieltisch.tables.clubs.members import Club, Member
from spieltisch.tables.clubs.seats import Setup, club_table
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.timing import UNHURRIED
from spieltisch.text.presenter import player_counts, shown_titles
from spieltisch.text.seats import HUMAN, OPEN
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.templates import page
from spieltisch.web.routes.api import check_kinds
from spieltisch.web.routes.club_tools import OrganisedClub
from spieltisch.web.routes.clubs import OwnClub, new_id, player_id, standing_in
from spieltisch.web.routes.lobby import GameInfo, NamedTitle, posted_form, setup_page, variant_form
from spieltisch.web.routes.setup_form import options_from, preferred_level, timing_from
from spieltisch.web.schemas import Strict
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter(prefix="/clubs/{club_id}")
Task = Literal["lay", "draw"]
# Of a round's form, these and the game's options are offered again for the next.
REMEMBERED = ("length", "timing", "days", "hints", "level")


class Sitting(Strict):
    seat: int | None = None


@router.post("/tables/{table_id}/sit")
async def sit(club: OwnClub, table_id: str, sitting: Sitting, visitor: AnyVisitor) -> dict[str, str]:
    spend(visitor.connection, "changes")
    await visitor.clubs.sit(club, club.checked_member(player_id(visitor)), table_id, sitting.seat)
    return {"go": site_path(f"/tables/{table_id}")}


def _choice(club: Club, task: Task, link: str, visitor: Visitor) -> Response:
    """Of the game. Any address that holds a variant leads on with it."""
    games = {title.id: GameInfo.of(title, visitor) for title in shown_titles()}
    path, _, query = link.strip().partition("#")[0].partition("?")
    if game := next((part for part in path.split("/") if part in games), None):
        return RedirectResponse(
            site_path(f"/clubs/{club.id}/{task}/{game}?{urlencode(parse_qsl(query, True))}"), 303
        )
    context = standing_in(club, visitor)
    return page(
        "clubs/choose.html", visitor, 422 if link else 200, task=task, games=games, link=link, **context
    )


@router.get("/lay")
async def choose_for_table(club: OwnClub, visitor: AnyVisitor, link: str = "") -> Response:
    return _choice(club, "lay", link, visitor)


@router.get("/draw")
async def choose_for_round(club: OrganisedClub, visitor: AnyVisitor, link: str = "") -> Response:
    return _choice(club, "draw", link, visitor)


def _form_page(
    club: Club, task: Task, title: Title, visitor: Visitor, form: dict[str, str], error: InputError | None
) -> Response:
    context = standing_in(club, visitor) | {"names": club.names(visitor.words)}
    context["counts"] = [count for count in player_counts(title) if count > 1] or [1]
    return setup_page(title, visitor, form, error, f"clubs/{task}.html", **context)


def _setup(form: Mapping[str, str], title: Title, visitor: Visitor) -> Setup:
    game = Game(title, options_from(form, title, visitor.words))
    if game.players < 2:
        raise TableError(Code.bad_request, Phrase("A club's game needs at least two seats."))
    return Setup(game, timing_from(form), form.get("hints") == "true")


@router.get("/lay/{game_id}")
async def show_table_form(
    club: OwnClub, title: NamedTitle, request: Request, visitor: AnyVisitor
) -> Response:
    return _form_page(club, "lay", title, visitor, *variant_form(request, title, visitor))


@router.post("/lay/{game_id}")
async def lay(club: OwnClub, title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    form, member = await posted_form(request, title), club.checked_member(player_id(visitor))
    try:
        setup = _setup(form, title, visitor)
        kinds = [form.get(f"seat-{n}", OPEN if n else HUMAN) for n in range(setup.game.players)]
        check_kinds(kinds, title, visitor.settings)
        if OPEN not in kinds or HUMAN in kinds[1:]:
            raise TableError(Code.bad_request, Phrase("Leave at least one seat free for another member."))
        if HUMAN not in kinds:
            club.checked_organiser(member.player)
        sitters: list[Member | str] = [member if kind == HUMAN else kind for kind in kinds]
        random.SystemRandom().shuffle(sitters)
        spend(request, "tables")
        table_id = new_id(visitor, f"table {club.id} {title.id} {form!r}", form.get("once", ""))
        await visitor.clubs.lay(
            replace(club_table(club, setup, sitters, visitor.context()), id=table_id), member
        )
    except InputError as error:
        return _form_page(club, "lay", title, visitor, form, error)
    return RedirectResponse(site_path(f"/tables/{table_id}" if HUMAN in kinds else f"/clubs/{club.id}"), 303)


@router.get("/draw/{game_id}")
async def show_round_form(
    club: OrganisedClub, title: NamedTitle, request: Request, visitor: AnyVisitor, again: bool = False
) -> Response:
    form, error = variant_form(request, title, visitor)
    last = club.round_form if again and club.round_form.get("game") == title.id else {}
    sits_out = club.round_form.get("sat_out")
    ticked = {f"member-{member.id}": "true" for member in club.members if member.id != sits_out}
    return _form_page(club, "draw", title, visitor, {"timing": UNHURRIED, **last, **form, **ticked}, error)


@router.post("/draw/{game_id}")
async def draw(club: OrganisedClub, title: NamedTitle, request: Request, visitor: AnyVisitor) -> Response:
    form, organiser = await posted_form(request, title), club.checked_organiser(player_id(visitor))
    # Otherwise it was sent twice, or from a page that is out of date.
    if form.get("round") == str(club.rounds + 1):
        try:
            await _draw(club, organiser, title, form, visitor)
        except InputError as error:
            return _form_page(club, "draw", title, visitor, form, error)
    return RedirectResponse(site_path(f"/clubs/{club.id}"), 303)


async def _draw(club: Club, organiser: Member, title: Title, form: dict[str, str], visitor: Visitor) -> None:
    setup, bot = _setup(form, title, visitor), form.get("level", preferred_level(visitor, title))
    check_kinds([bot], title, visitor.settings)
    if bot in (HUMAN, OPEN):
        raise TableError(Code.bad_request, Phrase("Choose a bot for the seats that are left over."))
    taking_part = {member.id for member in club.members if f"member-{member.id}" in form}
    spend(visitor.connection, "tables", -(-len(taking_part) // setup.game.players))
    names = [*REMEMBERED, *(option.name for option in title.options)]
    kept = {name: form[name] for name in names if name in form}
    kept |= {"game": title.id, "sat_out": "" if organiser.id in taking_part else organiser.id}
    await visitor.clubs.draw(club, player_id(visitor), taking_part, setup, bot, kept)
