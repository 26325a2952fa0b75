"""Uploaded records and finished reviews. Both are texts, whose form is the reviewer's business."""

import time
from collections.abc import Sequence

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.schema import reviews, steps, tables, uploads
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import digest, is_id

NO_ROOM = Phrase(
    "This server has no room for more uploaded records. Ask its operator to make some, "
    "or review the file on your own computer with spieltisch review."
)


def save_upload(database: Backend, record: str, most_bytes: int) -> str:
    """A new one is refused if all together would have more bytes than that. None makes way for it."""
    record = _storable(record)
    upload_id, size, now = digest(record)[:32], len(record.encode()), {"changed_at": time.time()}
    with database.transaction(Access.write) as connection:
        if connection.execute(uploads.update().filter_by(id=upload_id).values(now)).rowcount:
            return upload_id
        if size + (connection.scalar(sql.select(sql.func.sum(uploads.c.size))) or 0) > most_bytes:
            raise TableError(Code.too_large, NO_ROOM)
        row = {"id": upload_id, "size": size, "record": record} | now
        connection.execute(database.insert(uploads).values(row).on_conflict_do_nothing())
    return upload_id


def load_upload(database: Backend, upload_id: str) -> str:
    if is_id(upload_id):
        with database.transaction(Access.one_read) as connection:
            if record := connection.scalar(sql.select(uploads.c.record).filter_by(id=upload_id)):
                return str(record)
    raise TableError(Code.not_found, Phrase("There is no such record here. Upload it again."))


def save_review(database: Backend, subject: str, name: str, text: str, reviewed: Sequence[str]) -> None:
    """Unless its subject was deleted while it was being made, or no longer has the reviewed steps."""
    new = {"text": _storable(text)}
    played = sql.select(steps.c.step).filter_by(table_id=subject).order_by(steps.c.number)
    with database.transaction(Access.write) as connection:
        is_table, is_upload = (
            connection.scalar(sql.select(kind.c.id).filter_by(id=subject).with_for_update(read=True))
            for kind in (tables, uploads)
        )
        if is_upload or (is_table and list(connection.scalars(played)) == list(reviewed)):
            insert = database.insert(reviews).values(subject=subject, name=name, **new)
            connection.execute(insert.on_conflict_do_update(index_elements=["subject", "name"], set_=new))


def load_review(database: Backend, subject: str, name: str) -> str | None:
    with database.transaction(Access.one_read) as connection:
        text: str | None = connection.scalar(sql.select(reviews.c.text).filter_by(subject=subject, name=name))
    return text


def _storable(text: str) -> str:
    """Half a surrogate pair becomes its escape, which JSON reads as the same."""
    return text.encode("utf-8", "backslashreplace").decode()
