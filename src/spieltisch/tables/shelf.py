"""Uploaded records and finished reviews. Both are texts, whose form is the reviewer's business."""

import re
import time

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import digest
from spieltisch.tables.schema import reviews, uploads
from spieltisch.tables.store import Store


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store

    def keep_upload(self, record: str) -> str:
        upload_id = digest(record)[:32]
        with self.store._transaction() as connection:
            connection.execute(uploads.delete().filter_by(id=upload_id))
            connection.execute(
                uploads.insert(), {"id": upload_id, "changed_at": time.time(), "record": _storable(record)}
            )
        return upload_id

    def upload(self, upload_id: str) -> str:
        with self.store._transaction() as connection:
            query = sql.select(uploads.c.record).filter_by(id=upload_id)
            record: str | None = connection.scalar(query) if re.fullmatch("[0-9a-f]{32}", upload_id) else None
        if record is None:
            raise TableError(Code.not_found, Phrase("There is no such record here. Upload it again."))
        return record

    def keep_review(self, subject: str, name: str, text: str) -> None:
        with self.store._transaction() as connection:
            connection.execute(reviews.delete().filter_by(subject=subject, name=name))
            connection.execute(reviews.insert(), {"subject": subject, "name": name, "text": _storable(text)})

    def review(self, subject: str, name: str) -> str | None:
        with self.store._transaction() as connection:
            text: str | None = connection.scalar(
                sql.select(reviews.c.text).filter_by(subject=subject, name=name)
            )
        return text


def _storable(text: str) -> str:
    """Half a surrogate pair becomes its escape, which JSON reads as the same."""
    return text.encode("utf-8", "backslashreplace").decode()
