"""Opening the database, and bringing it up to date."""

import sqlite3
from typing import Any

import sqlalchemy as sql
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from spieltisch.core.errors import Phrase
from spieltisch.core.home import home
from spieltisch.tables.errors import Code, TableError


def default_url() -> str:
    try:
        home().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(f"{home()}: {error.strerror}") from error
    return sql.URL.create("sqlite", database=str(home() / "tables.sqlite")).render_as_string()


def open_database(url: str) -> sql.Engine:
    try:
        engine = sql.create_engine(url, hide_parameters=True)
        if engine.dialect.name == "sqlite":
            sql.event.listen(engine, "connect", _make_durable)
            sql.event.listen(
                engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE")
            )
        with engine.begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "spieltisch.tables:migrations")
            command.upgrade(config, "head")
    except CommandError as error:
        phrase = Phrase("This database was written by a newer Spieltisch. It has been left as it is.")
        raise TableError(Code.storage_failed, phrase) from error
    except (sql.exc.SQLAlchemyError, sqlite3.Error, ImportError, ValueError) as error:
        raise unusable(cause_of(error)) from error
    return engine


def _make_durable(connection: sqlite3.Connection, _: Any) -> None:
    # Left to itself the driver begins no transaction before a schema change, so none could roll back.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def cause_of(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error).partition("\n")[0].rstrip(".")


def unusable(cause: str) -> TableError:
    return TableError(Code.storage_failed, Phrase("The database cannot be used: {cause}.", cause=cause))
