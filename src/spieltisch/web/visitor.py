"""Who is asking: their secret, their language, and the table that they ask about."""

from typing import Annotated

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from spieltisch.core.tokens import new_secret
from spieltisch.live.registry import RoomRegistry
from spieltisch.live.room import Room, system_context
from spieltisch.tables.apply import own_seats
from spieltisch.tables.context import Context
from spieltisch.tables.table import Table
from spieltisch.text.detail import Detail
from spieltisch.text.protocol import KEY_COOKIE
from spieltisch.text.words import Words, language_of
from spieltisch.web.settings import Settings

SECRET_LENGTH = len(new_secret())
COOKIE_SECONDS = 400 * 24 * 3600


class Visitor:
    def __init__(self, connection: HTTPConnection, language: str = "") -> None:
        self.connection = connection
        cookie = connection.cookies.get(KEY_COOKIE, "")
        # One secret opens all of a browser's seats. It is new until `remember` has sent it.
        self.secret = cookie if len(cookie) == SECRET_LENGTH else new_secret()
        accepted = connection.headers.get("accept-language", "").split(",")
        tags = [language, self.preference("language"), *(tag.partition(";")[0] for tag in accepted)]
        self.words = Words(next(filter(None, map(language_of, tags)), "en"))

    @property
    def registry(self) -> RoomRegistry:
        registry: RoomRegistry = self.connection.app.state.registry
        return registry

    @property
    def settings(self) -> Settings:
        settings: Settings = self.connection.app.state.settings
        return settings

    def preference(self, name: str) -> str:
        return self.connection.cookies.get(f"spieltisch_{name}", "")

    def switched_on(self, name: str) -> bool:
        return self.preference(name) == "true"

    @property
    def detail(self) -> Detail:
        return next((level for level in Detail if level == self.preference("detail")), Detail.NORMAL)

    def seats(self, table: Table) -> list[int]:
        return table.seats_of(self.secret)

    def own_seats(self, table: Table) -> list[int]:
        return own_seats(table, self.secret)

    def context(self) -> Context:
        return system_context(self.registry.limits, self.settings.patience)

    def remember(self, response: Response) -> Response:
        secure = self.connection.url.scheme == "https"
        response.set_cookie(
            KEY_COOKIE, self.secret, COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure
        )
        return response


async def _visitor(connection: HTTPConnection) -> Visitor:
    return Visitor(connection)


AnyVisitor = Annotated[Visitor, Depends(_visitor)]


async def _room(table_id: str, visitor: AnyVisitor) -> Room:
    return await visitor.registry.room(table_id)


NamedRoom = Annotated[Room, Depends(_room)]
