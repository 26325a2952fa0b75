"""Which player a request is from. A visitor becomes one by taking a seat or choosing a setting."""

from typing import Annotated

from fastapi import Depends, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import DeviceSecret
from spieltisch.tables.players import TERMINAL, Player, signed_out
from spieltisch.tables.playing import checked_text
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.visitor import AnyVisitor, Visitor

bearer = HTTPBearer(
    auto_error=False, description="A seat's token or a player's. Without one the caller is a spectator."
)
NO_PLAYER = Phrase("This needs a player's token, as Authorization: Bearer TOKEN.")
# By a word of the User-Agent. Most browsers also name those that they descend from, so the order counts.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def device_label(visitor: Visitor) -> str:
    """Enough for its owner to recognise it."""
    if visitor.is_terminal:
        return TERMINAL
    agent = visitor.connection.headers.get("user-agent", "")
    found = (
        next((name for word, name in known.items() if word in agent), "") for known in (BROWSERS, SYSTEMS)
    )
    return " · ".join(filter(None, found))


async def enrol(visitor: Visitor) -> DeviceSecret:
    """Makes the browser or terminal a player, with the seats that it has, unless it is one."""
    if not visitor.player:
        spend(visitor.connection, "players")
        await visitor.players.create(visitor.secret, "", device_label(visitor))
        await visitor.identify()
    return visitor.device


async def keep_name(visitor: Visitor, name: str, surely_own: bool) -> None:
    """The name that a seat was just taken under. It may be that of someone who shares the device."""
    name = checked_text(name, visitor.registry.limits.name_length)
    if name and visitor.player and name != visitor.player.name and (surely_own or not visitor.player.name):
        visitor.player = await visitor.players.update(visitor.device, name, {})


async def _token(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)], visitor: AnyVisitor
) -> str | None:
    return (await visitor.players.identify(given.credentials))[0] if given else None


# The bearer token as tables take it.
Token = Annotated[str | None, Depends(_token)]


async def _token_holder(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)], visitor: AnyVisitor
) -> Player | None:
    """A token that has been revoked is refused, or its table would be missing from the player's list."""
    if not given:
        return None
    visitor.secret, visitor.player = await visitor.players.identify(given.credentials)
    if not visitor.player and not await visitor.players.opens_seats(given.credentials):
        raise TableError(Code.unknown_token, NO_PLAYER)
    return visitor.player


# The bearer token's player, if it is a player's. Then `visitor.device` is that token.
TokenHolder = Annotated[Player | None, Depends(_token_holder)]


async def _maybe_player(visitor: AnyVisitor) -> Player | None:
    """The seats of a cookie from version 0.1 become a player's here, as do those of a restored backup."""
    if visitor.sent_secret and await visitor.players.opens_seats(visitor.secret):
        await (visitor.players.adopt(visitor.device) if visitor.player else enrol(visitor))
    return visitor.player


# For a page that only reads. It has to do without one for a newcomer.
MaybePlayer = Annotated[Player | None, Depends(_maybe_player)]


async def _current_player(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)],
    visitor: AnyVisitor,
    response: Response,
) -> Player:
    scope = visitor.connection.scope
    if scope["route"].path.startswith("/api/"):
        if given:
            visitor.secret, visitor.player = await visitor.players.identify(given.credentials)
        if not visitor.player:
            raise TableError(Code.unknown_token, NO_PLAYER)
    elif scope["method"] == "POST":
        await enrol(visitor)
        await visitor.keep_settings({})
        visitor.remember(response)
    if not visitor.player:
        raise signed_out()
    return visitor.player


# Under /api, the bearer token's or else the cookie's. A page's POST makes the browser one if need be.
# Either way `visitor.secret` then opens the player's seats.
CurrentPlayer = Annotated[Player, Depends(_current_player)]
