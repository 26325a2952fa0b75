"""Giving a browser a seat: only if it can keep the key, and at one new table however often it asks."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from fastapi import Depends

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import derived, digest
from spieltisch.tables.table import Table
from spieltisch.text.protocol import KEY_COOKIE
from spieltisch.web.routes.identity import enrol
from spieltisch.web.visitor import AnyVisitor, Visitor

NO_COOKIE = Phrase(
    "Your browser does not keep the cookie that holds your seat, so no seat was taken. "
    "Allow cookies for this site, reload the page and try again."
)
_creating: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def _check_cookie(visitor: AnyVisitor) -> None:
    """A request with an Origin comes from one of our pages, each of which has set the cookie."""
    connection = visitor.connection
    if "origin" in connection.headers and connection.cookies.get(KEY_COOKIE) != visitor.secret:
        raise TableError(Code.not_allowed, NO_COOKIE)


KEEPS_COOKIES = [Depends(_check_cookie)]


async def create_once(table: Table, visitor: Visitor, once: str) -> str:
    """The visitor gets its people's seats. Its id follows from `once`, so a repeat finds it taken."""
    table = table.with_keys(await enrol(visitor), table.people)
    if not once:
        return (await visitor.registry.create_table(table)).table.id
    table_id = digest(derived(visitor.secret, f"table {once}"))[: len(table.id)]
    async with _creating.setdefault(table_id, asyncio.Lock()):
        try:
            if not await _exists(table_id, visitor):
                await visitor.registry.create_table(replace(table, id=table_id))
        except TableError:
            # Another process may have been quicker.
            if not await _exists(table_id, visitor):
                raise
    return table_id


async def _exists(table_id: str, visitor: Visitor) -> bool:
    try:
        await visitor.registry.room(table_id)
    except TableError as error:
        if error.code is Code.not_found:
            return False
        raise
    return True
