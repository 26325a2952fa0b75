import contextlib
import sqlite3
from dataclasses import replace
from pathlib import Path

import sqlalchemy
from alembic import command
from alembic.config import Config

from spieltisch.core.tokens import new_secret
from spieltisch.live.room import system_context
from spieltisch.storage.backend import Access
from spieltisch.storage.database import open_database
from spieltisch.tables.seating import create_table


def prepared(state, kinds, names=(), pace="instant", shared=()):
    """A table in this state, and a secret for each person. The `shared` seats have one between them."""
    table = create_table(state.game, kinds, names, pace, system_context())
    table, secrets = replace(table, state=state.game.new_state()).after(state.steps), {}
    for seat in table.people:
        holder = shared[0] if seat in shared else seat
        secrets[seat] = secrets.get(holder) or new_secret()
        table = table.with_keys(secrets[seat], [seat]).with_seat(
            seat, replace(table.seats[seat], holder=holder)
        )
    return table, secrets


def from_fixture(url, release):
    """Fills this SQLite database as that release left one."""
    with contextlib.closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
        database.executescript(Path(__file__).with_name(f"database-{release}.sql").read_text("utf-8"))
    return url


def released_database(url, release, folder):
    """For PostgreSQL, the released migrations make the tables and the rows are copied."""
    if url.startswith("sqlite"):
        return from_fixture(url, release)
    source = sqlalchemy.create_engine(from_fixture(f"sqlite:///{folder}/released", release))
    with contextlib.closing(open_database(url)) as database, database.transaction(Access.migration) as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", "spieltisch.storage:migrations")
        command.upgrade(config, str(release))
        (old := sqlalchemy.MetaData()).reflect(target, only=lambda name, _: name != "alembic_version")
        with source.connect() as connection:
            for part in old.sorted_tables:
                for row in connection.execute(part.select()).mappings():
                    target.execute(part.insert(), dict(row))
    source.dispose()
    return url
