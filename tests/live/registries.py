"""Registries for tests. Each has a store of its own, and so stands for a server process."""

import asyncio
import contextlib
import dataclasses
import functools
from concurrent.futures import ThreadPoolExecutor

import spieltisch
from spieltisch.live.registry import open_registry
from spieltisch.live.room import system_context
from spieltisch.storage.store import Store
from spieltisch.tables import playing
from spieltisch.tables.errors import TableError
from spieltisch.tables.limits import Limits
from spieltisch.tables.seating import create_table

GAME = spieltisch.load("detonator", players=2)


def in_loop(test):
    """Runs an async test in a thread, since Playwright may own this one's loop."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        async def limited():
            await asyncio.wait_for(test(*arguments, **fixtures), 120)

        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, limited()).result()

    return run


def registry_at(url, **limits):
    return open_registry(Store(url), 1, (), Limits(**limits))


def store_at(url):
    return contextlib.closing(Store(url))


def sql(url, statement):
    with store_at(url) as store, store.engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def stored(url, table_id):
    with store_at(url) as store:
        return store.load(table_id)


def contents(table):
    stored = {field.name: getattr(table, field.name) for field in dataclasses.fields(table)}
    return stored | {"state": table.state.steps, "notes": list(table.notes)}


def table_of(*kinds):
    return create_table(GAME, kinds or ("human", "human"), [], "instant", system_context())


def first_step(table):
    return playing.take_step(
        table, [0, 1], table.version, table.actors_view.legal_steps()[0], system_context()
    )


def saying(text):
    return lambda table: playing.chat(table, 0, text)


def chat_of(table):
    return [note.text for note in table.notes]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def settled(room):
    await until(lambda: not room.busy)
    return room.table


async def refusal(awaitable):
    try:
        await awaitable
    except TableError as error:
        return error
    raise AssertionError("it was not refused")
