"""Founding, joining and leaving a club, and its page."""

import contextlib
from functools import partial
from typing import Annotated, Any

from babel.numbers import format_decimal
from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import JSONResponse

from spieltisch.core.tokens import new_secret
from spieltisch.storage.clubs import members, overview
from spieltisch.tables.clubs.members import Club, bad_link, checked_name
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import derived, digest
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.clubs import club_lines
from spieltisch.web.render.templates import page, render
from spieltisch.web.routes.identity import MaybePlayer, enrol, keep_name
from spieltisch.web.routes.new_tables import KEEPS_COOKIES
from spieltisch.web.schemas import Strict
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter()
IN_THE_LOBBY = 6
ResultsPage = Annotated[int, Query(ge=0, le=1_000_000)]


class Founding(Strict):
    club: str
    name: str
    once: str = ""


class Joining(Strict):
    secret: str = ""
    name: str = ""
    # Only finds out which club it is.
    looking: bool = False


def player_id(visitor: Visitor) -> str:
    """Empty for a browser that is no player, and so in no club."""
    return visitor.player.id if visitor.player else ""


def new_id(visitor: Visitor, purpose: str, once: str) -> str:
    """The same for a request that is sent again."""
    return digest(derived(visitor.secret, f"{purpose} {once or new_secret()}"))[:24]


async def _own_club(club_id: str, visitor: AnyVisitor) -> Club:
    club = await visitor.clubs.club(club_id, player_id(visitor))
    club.checked_member(player_id(visitor))
    return club


OwnClub = Annotated[Club, Depends(_own_club)]


def standing_in(club: Club, visitor: Visitor) -> dict[str, Any]:
    """What every template of a club needs."""
    member = club.member_of(player_id(visitor))
    return {
        "club": club,
        "member": member,
        "organises": member is not None and member == club.organiser,
        "in_lobby": club.id == visitor.settings.lobby_club,
    }


async def own_clubs(visitor: Visitor) -> list[members.ListedClub]:
    return await visitor.clubs.read(members.clubs_of, visitor.player.id) if visitor.player else []


@router.get("/me/clubs")
async def my_clubs(_: MaybePlayer, visitor: AnyVisitor) -> Response:
    return page("clubs/mine.html", visitor, clubs=await own_clubs(visitor))


@router.post("/clubs", dependencies=KEEPS_COOKIES)
async def found(founding: Founding, visitor: AnyVisitor) -> Response:
    limits = visitor.registry.limits
    club_name, name = checked_name(founding.club), checked_name(founding.name, limits.name_length)
    spend(visitor.connection, "clubs")
    device = await enrol(visitor)
    club_id = new_id(visitor, f"club {club_name}", founding.once)
    await visitor.clubs.write(members.found, club_id, club_name, device.player, limits)
    await keep_name(visitor, name, surely_own=True)
    return visitor.remember(JSONResponse({"go": site_path(f"/clubs/{club_id}/organise#link")}))


@router.get("/clubs/{club_id}/join")
async def show_door(visitor: AnyVisitor) -> Response:
    """The secret stays in the link's fragment, so this is the same for any club, and for none."""
    return page("clubs/join.html", visitor)


@router.post("/clubs/{club_id}/join", dependencies=KEEPS_COOKIES)
async def join(club_id: str, joining: Joining, visitor: AnyVisitor) -> Response:
    spend(visitor.connection, "changes")
    try:
        club = await visitor.clubs.club(club_id, player_id(visitor))
    except TableError as error:
        raise bad_link() if error.code is Code.not_found else error from None
    in_lobby, limits = club.id == visitor.settings.lobby_club, visitor.registry.limits
    club.check_admits(player_id(visitor), joining.secret, in_lobby)
    if joining.looking:
        html = render("clubs/door.html", visitor.words, **standing_in(club, visitor))
        return JSONResponse({"html": html, "member": bool(club.member_of(player_id(visitor)))})
    name = checked_name(joining.name, limits.name_length)
    device = await enrol(visitor)
    await visitor.clubs.write(members.join, club.id, device.player, joining.secret, in_lobby, limits)
    await keep_name(visitor, name, surely_own=True)
    return visitor.remember(JSONResponse({"member": True}))


@router.post("/clubs/{club_id}/leave")
async def leave(club: OwnClub, visitor: AnyVisitor) -> dict[str, str]:
    spend(visitor.connection, "changes")
    await visitor.clubs.leave(club.id, player_id(visitor))
    return {"go": site_path("/me/clubs")}


async def _activity(club_id: str, results: int, visitor: Visitor) -> dict[str, Any]:
    """What clubs/activity.html needs."""
    if club_id != visitor.settings.lobby_club:
        await _own_club(club_id, visitor)
    now, words = await visitor.clubs.overview(club_id, player_id(visitor), results), visitor.words
    context = standing_in(now.club, visitor)
    lines = club_lines(now.club, [*now.waiting, *now.running, *now.results], context["member"], words)
    waiting, running, over = (
        [line for line in lines if line.game.status == status] for status in ("waiting", "playing", "over")
    )
    return context | {
        "now": now,
        "names": now.club.names(words),
        "waiting": waiting,
        "running": sorted(running, key=lambda line: not line.own),
        "results": over,
        "results_page": results,
        "own_games": sum(line.own for line in running),
        "number": partial(format_decimal, locale=words.language),
    }


@router.get("/clubs/{club_id}")
async def show_club(club_id: str, visitor: AnyVisitor, results: ResultsPage = 0) -> Response:
    return page("clubs/club.html", visitor, **await _activity(club_id, results, visitor))


@router.get("/clubs/{club_id}/now")
async def club_now(club_id: str, visitor: AnyVisitor, results: ResultsPage = 0) -> dict[str, Any]:
    """An open page asks for this every few seconds."""
    activity = await _activity(club_id, results, visitor)
    return {"html": render("clubs/activity.html", visitor.words, **activity), "own": activity["own_games"]}


async def lobby_club_html(visitor: Visitor) -> str:
    """Empty if the lobby shows none, or it has been deleted."""
    if visitor.settings.lobby_club:
        with contextlib.suppress(TableError):
            club, games = await visitor.clubs.read(
                overview.open_tables, visitor.settings.lobby_club, player_id(visitor)
            )
            context = standing_in(club, visitor)
            waiting = club_lines(club, games[:IN_THE_LOBBY], context["member"], visitor.words)
            return render("clubs/in_lobby.html", visitor.words, waiting=waiting, **context)
    return ""


@router.get("/lobby-club")
async def lobby_club_now(visitor: AnyVisitor) -> dict[str, str]:
    return {"html": await lobby_club_html(visitor)}
