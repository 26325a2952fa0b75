"""Who is asking: their secret, their player and settings, and the table that they ask about."""

import contextlib
from collections.abc import Mapping
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from spieltisch.core.caching import cached_property
from spieltisch.core.tokens import new_secret
from spieltisch.live.clubs import Clubs
from spieltisch.live.notifier import Notifier
from spieltisch.live.players import Players
from spieltisch.live.registry import RoomRegistry
from spieltisch.live.room import Room, system_context
from spieltisch.storage.errors import StorageError
from spieltisch.tables.apply import own_seats
from spieltisch.tables.context import Context
from spieltisch.tables.keys import DeviceSecret, digests
from spieltisch.tables.players import MOST_SETTINGS, Player, is_setting, signed_out
from spieltisch.tables.table import Table
from spieltisch.text.characters import one_line, shortened
from spieltisch.text.detail import Detail
from spieltisch.text.protocol import KEY_COOKIE
from spieltisch.text.seats import NAME_LENGTH
from spieltisch.text.words import Words, language_of
from spieltisch.web.addresses import site_path
from spieltisch.web.outlook import Outlook
from spieltisch.web.settings import Settings

SECRET_LENGTH = len(new_secret())
COOKIE_SECONDS = 400 * 24 * 3600
COOKIE_PREFIX = "spieltisch_"
SET_ASIDE_COOKIE = "spieltisch_set_aside"
NO_SETTINGS = (KEY_COOKIE, SET_ASIDE_COOKIE, "spieltisch_trial")
DETAILS = {level.value: level for level in Detail}
# A setting.
ASKED_TO_KEEP = "asked_to_keep"


def _secret(cookies: Mapping[str, str], name: str) -> str:
    return cookies[name] if len(cookies.get(name, "")) == SECRET_LENGTH else ""


class Visitor:
    """A setting in a cookie is on its way here, and outranks the stored one. A terminal has only its own."""

    def __init__(self, connection: HTTPConnection, language: str = "", player: Player | None = None) -> None:
        self.connection = connection
        self.sent_secret = _secret(connection.cookies, KEY_COOKIE)
        # One secret opens all of a browser's seats. It is new until `remember` has sent it.
        self.secret = self.sent_secret or new_secret()
        # That of the browser's owner, while someone else is signed in.
        self.set_aside = _secret(connection.cookies, SET_ASIDE_COOKIE)
        # Known once `identify` has looked.
        self.player = player
        named = (
            (name.removeprefix(COOKIE_PREFIX), one_line(unquote(value)))
            for name, value in connection.cookies.items()
            if name.startswith(COOKIE_PREFIX) and name not in NO_SETTINGS
        )
        self._in_cookies = dict([setting for setting in named if is_setting(*setting)][:MOST_SETTINGS])
        self._spent_cookies: list[str] = []
        self._language = language
        self.words = self._words()
        self._outlook: tuple[object, Outlook] | None = None

    def _words(self) -> Words:
        accepted = self.connection.headers.get("accept-language", "").split(",")
        tags = [self._language, self.preference("language"), *(tag.partition(";")[0] for tag in accepted)]
        return Words(next(filter(None, map(language_of, tags)), "en"))

    async def identify(self) -> None:
        self.secret, self.player = await self.players.identify(self.secret)
        if (words := self._words()).language != self.words.language:
            self.words = words

    @property
    def device(self) -> DeviceSecret:
        """The secret, for what only a player can do."""
        if not isinstance(self.secret, DeviceSecret):
            raise signed_out()
        return self.secret

    @property
    def players(self) -> Players:
        players: Players = self.connection.app.state.players
        return players

    @property
    def notifier(self) -> Notifier:
        notifier: Notifier = self.connection.app.state.notifier
        return notifier

    @property
    def clubs(self) -> Clubs:
        clubs: Clubs = self.connection.app.state.clubs
        return clubs

    @cached_property
    def registry(self) -> RoomRegistry:
        registry: RoomRegistry = self.connection.app.state.registry
        return registry

    @cached_property
    def settings(self) -> Settings:
        settings: Settings = self.connection.app.state.settings
        return settings

    @cached_property
    def is_terminal(self) -> bool:
        return "console" in self.connection.scope["path"].removeprefix(site_path("")).split("/")

    @property
    def preferences(self) -> dict[str, str]:
        stored = self.player.settings if self.player and not self.is_terminal else {}
        return {**stored, **self._in_cookies}

    def preference(self, name: str) -> str:
        if name in self._in_cookies or not self.player or self.is_terminal:
            return self._in_cookies.get(name, "")
        return self.player.settings.get(name, "")

    @property
    def own_name(self) -> str:
        """Version 0.1 kept it in a cookie."""
        return (self.player and self.player.name) or shortened(self._in_cookies.get("name", ""), NAME_LENGTH)

    @property
    def is_to_keep_link(self) -> bool:
        return self.player is not None and not self.switched_on(ASKED_TO_KEEP)

    async def keep_settings(self, changed: Mapping[str, str]) -> None:
        """For a player: stores these and those in cookies, which `remember` then deletes."""
        if not self.player:
            return
        name, settings = self.own_name, {**self._in_cookies, **changed}
        settings.pop("name", None)
        if name != self.player.name or not settings.items() <= self.player.settings.items():
            self.player = await self.players.update(self.device, name, settings)
        self.forget_cookies()

    def forget_cookies(self) -> None:
        self._spent_cookies += self._in_cookies
        self._in_cookies = {}

    def switched_on(self, name: str) -> bool:
        return self.preference(name) == "true"

    @property
    def detail(self) -> Detail:
        return DETAILS.get(self.preference("detail"), Detail.NORMAL)

    def outlook(self, table: Table, for_terminal: bool = False) -> Outlook:
        made_for = table.game, table.seats, table.keys, digests(self.secret), self.words, for_terminal
        if not self._outlook or self._outlook[0] != made_for:
            self._outlook = made_for, Outlook(table, self.secret, self.words, for_terminal)
        return self._outlook[1]

    def seats(self, table: Table) -> list[int]:
        return table.seats_of(self.secret)

    def own_seats(self, table: Table) -> list[int]:
        return own_seats(table, self.secret)

    def context(self) -> Context:
        return system_context(self.registry.limits, self.settings.patience)

    def remember(self, response: Response) -> Response:
        secure, path = self.connection.url.scheme == "https", site_path("/")
        for name, secret in ((KEY_COOKIE, self.secret), (SET_ASIDE_COOKIE, self.set_aside)):
            if secret:
                response.set_cookie(
                    name, secret, COOKIE_SECONDS, path=path, httponly=True, samesite="lax", secure=secure
                )
            elif name in self.connection.cookies:
                response.delete_cookie(name, path)
        for name in self._spent_cookies:
            response.delete_cookie(COOKIE_PREFIX + name, path)
        return response


async def _visitor(connection: HTTPConnection) -> Visitor:
    visitor = Visitor(connection)
    if visitor.sent_secret:
        await visitor.identify()
        # For the page of a failure. The visitor itself would close a cycle, and keep the request in memory.
        connection.state.player = visitor.player
    if "text/html" in connection.headers.get("accept", ""):
        with contextlib.suppress(StorageError):
            await visitor.keep_settings({})
    return visitor


AnyVisitor = Annotated[Visitor, Depends(_visitor)]


async def _room(table_id: str, visitor: AnyVisitor) -> Room:
    return await visitor.registry.room(table_id)


NamedRoom = Annotated[Room, Depends(_room)]
