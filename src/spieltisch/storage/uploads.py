"""Uploaded records and finished reviews. Both are texts, whose form is the reviewer's business."""

import time

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.delete import remove
from spieltisch.storage.schema import reviews, tables, uploads
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import digest, is_id


def save_upload(database: Backend, record: str, most_bytes: int) -> str:
    """The oldest uploads make way when all together have more bytes than that."""
    record = _storable(record)
    upload_id, now = digest(record)[:32], {"changed_at": time.time()}
    row = {"id": upload_id, "size": len(record.encode()), "record": record} | now
    with database.transaction(Access.write) as connection:
        connection.execute(
            database.insert(uploads).values(row).on_conflict_do_update(index_elements=["id"], set_=now)
        )
        so_far = sql.func.sum(uploads.c.size).over(order_by=uploads.c.changed_at.desc())
        latest_first = sql.select(uploads.c.id, so_far.label("so_far")).subquery()
        beyond = sql.select(latest_first.c.id).where(
            latest_first.c.so_far > sql.literal(most_bytes, sql.BigInteger), latest_first.c.id != upload_id
        )
        remove(database, connection, uploads, list(connection.scalars(beyond)))
    return upload_id


def load_upload(database: Backend, upload_id: str) -> str:
    if is_id(upload_id):
        with database.transaction(Access.one_read) as connection:
            if record := connection.scalar(sql.select(uploads.c.record).filter_by(id=upload_id)):
                return str(record)
    raise TableError(Code.not_found, Phrase("There is no such record here. Upload it again."))


def save_review(database: Backend, subject: str, name: str, text: str) -> None:
    """Unless its subject was deleted while it was being made."""
    new = {"text": _storable(text)}
    with database.transaction(Access.write) as connection:
        subjects = (
            sql.select(kind.c.id).filter_by(id=subject).with_for_update(read=True)
            for kind in (tables, uploads)
        )
        if any(map(connection.scalar, subjects)):
            insert = database.insert(reviews).values(subject=subject, name=name, **new)
            connection.execute(insert.on_conflict_do_update(index_elements=["subject", "name"], set_=new))


def load_review(database: Backend, subject: str, name: str) -> str | None:
    with database.transaction(Access.one_read) as connection:
        text: str | None = connection.scalar(sql.select(reviews.c.text).filter_by(subject=subject, name=name))
    return text


def _storable(text: str) -> str:
    """Half a surrogate pair becomes its escape, which JSON reads as the same."""
    return text.encode("utf-8", "backslashreplace").decode()
