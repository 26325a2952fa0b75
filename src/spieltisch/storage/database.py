"""From a URL to its database."""

import os
import re
from pathlib import Path

import sqlalchemy as sql

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.extras import requires_extra
from spieltisch.core.files import make_folder
from spieltisch.core.home import home
from spieltisch.storage.backend import Backend, Purpose
from spieltisch.storage.sqlite import Sqlite
from spieltisch.tables.errors import Code, TableError


def default_url() -> str:
    if url := os.environ.get("SPIELTISCH_DATABASE"):
        return url
    make_folder(home())
    # SQLAlchemy cannot quote a byte that is no text in the locale, and only ASCII needs quoting.
    return "sqlite:///" + re.sub("[ -~]+", _url_quoted, str(home() / "tables.sqlite"))


def _url_quoted(part: re.Match[str]) -> str:
    return sql.URL.create("sqlite", database=part[0]).render_as_string().removeprefix("sqlite:///")


def open_database(text: str, purpose: Purpose = Purpose.create) -> Backend:
    """No message repeats the text, which may hold a password in any place."""
    try:
        text = text.strip()
        kind = text.partition("://")[0].partition("+")[0].lower()
        if kind == "sqlite":
            url = sql.make_url(text)
            if url.database not in (None, "", ":memory:") and not url.host:
                return Sqlite(Path(url.database or "").expanduser(), purpose)
        # With a second @, a part of the password would be taken for the host, and shown.
        if kind in ("postgresql", "postgres") and text.count("@") <= 1:
            with requires_extra("postgresql"):
                from spieltisch.storage.postgresql import Postgresql
            return Postgresql(text)
    except InputError:
        raise
    except (sql.exc.ArgumentError, ValueError, RuntimeError):
        pass
    raise TableError(
        Code.storage_failed,
        Phrase(
            "The database's URL cannot be used. Write sqlite:///FILE or "
            "postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for an @ in the password."
        ),
    )
