"""The organiser's page, and what it posts."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from spieltisch.core.errors import Phrase
from spieltisch.storage.clubs import members, overview
from spieltisch.tables.clubs.members import Club, checked_name
from spieltisch.tables.errors import Code, TableError
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.club_csv import results_csv
from spieltisch.web.render.link_card import link_card
from spieltisch.web.render.templates import page
from spieltisch.web.routes.clubs import OwnClub, player_id, standing_in
from spieltisch.web.routes.devices import Name
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter(prefix="/clubs/{club_id}")


async def _organised(club: OwnClub, visitor: AnyVisitor) -> Club:
    club.checked_organiser(player_id(visitor))
    if visitor.connection.scope["method"] == "POST":
        spend(visitor.connection, "changes")
    return club


OrganisedClub = Annotated[Club, Depends(_organised)]


@router.get("/organise")
async def show_tools(club: OrganisedClub, visitor: AnyVisitor) -> Response:
    return page("clubs/organise.html", visitor, names=club.names(visitor.words), **standing_in(club, visitor))


async def _link(club: Club, visitor: Visitor, anew: bool = False) -> dict[str, str]:
    secret = await visitor.clubs.write(members.link, club.id, visitor.device, anew)
    return link_card(visitor, f"/clubs/{club.id}/join#{secret}", "club")


@router.post("/link")
async def show_link(club: OrganisedClub, visitor: AnyVisitor) -> dict[str, str]:
    return await _link(club, visitor)


@router.post("/new-link")
async def replace_link(club: OrganisedClub, visitor: AnyVisitor) -> dict[str, str]:
    return await _link(club, visitor, anew=True)


@router.post("/members/{member_id}/remove")
async def remove(club: OrganisedClub, member_id: str, visitor: AnyVisitor) -> dict[str, str]:
    await visitor.clubs.remove(club.id, player_id(visitor), member_id)
    return await _link(club, visitor) | {"removed": member_id}


@router.post("/members/{member_id}/appoint")
async def appoint(club: OrganisedClub, member_id: str, visitor: AnyVisitor) -> dict[str, str]:
    await visitor.clubs.write(members.appoint, club.id, player_id(visitor), member_id)
    return {"go": site_path(f"/clubs/{club.id}")}


@router.post("/name")
async def rename(club: OrganisedClub, new: Name, visitor: AnyVisitor) -> dict[str, str]:
    await visitor.clubs.write(members.rename, club.id, player_id(visitor), name := checked_name(new.name))
    return {"name": name}


@router.post("/tables/{table_id}/cancel")
async def cancel(club: OrganisedClub, table_id: str, visitor: AnyVisitor) -> None:
    await visitor.clubs.cancel(club.id, player_id(visitor), table_id)


@router.post("/dissolve")
async def dissolve(club: OrganisedClub, visitor: AnyVisitor) -> dict[str, str]:
    if club.id == visitor.settings.lobby_club:
        raise TableError(Code.not_allowed, Phrase("A club cannot be dissolved while the lobby shows it."))
    await visitor.clubs.dissolve(club.id, player_id(visitor))
    return {"go": site_path("/me/clubs")}


@router.get("/results.csv")
async def download_results(club: OrganisedClub, visitor: AnyVisitor) -> Response:
    spend(visitor.connection, "reviews")
    base = visitor.settings.base_for_others(str(visitor.connection.base_url).rstrip("/"))
    everyone, games = await visitor.clubs.read(overview.results, club.id)
    content = await asyncio.to_thread(results_csv, everyone, games, base, visitor.words)
    headers = {"content-disposition": 'attachment; filename="club-results.csv"'}
    return Response(content, headers=headers, media_type="text/csv")
