"""A player's own data: their progress, all their records, and deleting themselves."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from spieltisch.core.tokens import new_secret
from spieltisch.lessons.lesson import FIRST_OPPONENT
from spieltisch.tables.progress import Progress
from spieltisch.tables.ratings import NEWCOMER, level_to_try
from spieltisch.text.presenter import shown_titles
from spieltisch.text.seats import BOT_MARKS, seat_kind
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.my_data import archive
from spieltisch.web.render.templates import page
from spieltisch.web.routes.identity import CurrentPlayer, MaybePlayer
from spieltisch.web.routes.lobby import GameInfo
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter(prefix="/me")
# A rating's curve shows so many games. One from fewer games than the second number is provisional.
CURVE_GAMES, SETTLED_GAMES = 50, 10


def _curve(ratings: list[float]) -> str:
    """The points of a polyline in a box of 100 by 30."""
    shown = [NEWCOMER.mu, *ratings][-CURVE_GAMES - 1 :]
    top, span = max(shown), max(max(shown) - min(shown), 1)
    places = ((100 * n / (len(shown) - 1), 30 * (top - mu) / span) for n, mu in enumerate(shown))
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def next_level(game: GameInfo, progress: Progress | None) -> str | None:
    return (
        level_to_try(progress.ratings[-1], game.levels) if progress and progress.ratings else FIRST_OPPONENT
    )


def _card(game: GameInfo, progress: Progress | None) -> dict[str, Any]:
    ratings = progress.ratings if progress else []
    return {
        "game": game,
        "progress": progress,
        "ratings": ratings,
        "curve": ratings and _curve(ratings),
        "provisional": len(ratings) < SETTLED_GAMES,
        "level": next_level(game, progress),
    }


async def progress_of(player_id: str, visitor: Visitor) -> dict[str, Progress]:
    spend(visitor.connection, "progress")
    return await visitor.players.progress(player_id)


@router.get("/progress")
async def show_progress(player: MaybePlayer, visitor: AnyVisitor) -> Response:
    found = await progress_of(player.id, visitor) if player else {}
    cards = [_card(GameInfo.of(title, visitor), found.get(title.id)) for title in shown_titles()]
    cards.sort(key=lambda card: -card["progress"].results.total() if card["progress"] else 0)
    return page("me/progress.html", visitor, cards=cards, marks=BOT_MARKS, seat_kind=seat_kind)


@router.get("/records")
async def download_records(_: MaybePlayer, player: CurrentPlayer, visitor: AnyVisitor) -> Response:
    spend(visitor.connection, "downloads")
    name = {"content-disposition": 'attachment; filename="spieltisch-records.zip"'}
    content = archive(player, visitor.players, visitor.words)
    return StreamingResponse(content, headers=name, media_type="application/zip")


@router.post("/delete")
async def delete_me(player: MaybePlayer, visitor: AnyVisitor) -> Response:
    """A form posts here, since a script would give up on a player with thousands of tables."""
    if player:
        await visitor.players.erase(visitor.device)
        visitor.secret, visitor.set_aside = visitor.set_aside or new_secret(), ""
    visitor.forget_cookies()
    return visitor.remember(RedirectResponse(site_path(f"/me/deleted?lang={visitor.words.language}"), 303))


@router.get("/deleted")
async def show_deleted(visitor: AnyVisitor, lang: str = "") -> Response:
    """The language was one of the deleted settings."""
    visitor.words = Visitor(visitor.connection, lang).words
    return page("me/deleted.html", visitor)
