"""One statement for many rows.

`executemany` would cost PostgreSQL's driver a message for each row. SQLite's gives up the interpreter
several times a row, and has to win it back from a busy event loop each time.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql

Row = Sequence[Any]


class Bulk:
    """A statement that reads the rows as the table `given`. Its text must suit both databases.

    The value for a JSON column is given as its text.
    """

    def __init__(self, columns: Sequence[sql.Column[Any]], statement: str) -> None:
        self.columns = columns
        self.names = ", ".join(f'"{column.name}"' for column in columns)
        self.statement = statement.format(names=self.names)

    @classmethod
    def insert(cls, table: sql.Table) -> "Bulk":
        return cls(list(table.c), f"INSERT INTO {table.name} ({{names}}) SELECT * FROM given")
