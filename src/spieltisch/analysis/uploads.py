"""Reading a stranger's record. It runs in a worker, since a record can be made slow to read."""

import time
from dataclasses import replace

from spieltisch.analysis.timeline import Timeline
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.record import Record
from spieltisch.text.seats import NAME_LENGTH, shown_names

# Of processor time, so that a busy server refuses no more than an idle one.
READING_SECONDS = 5.0
TOO_SLOW = Phrase("This record takes too long to read here.")


def checked_upload(data: bytes) -> str | Phrase:
    """The record as it is to be kept, or why it is refused."""
    deadline = time.process_time() + READING_SECONDS
    try:
        record = Record.from_json(data)
        timeline = Timeline(record)
        timeline.check_begun()
    except InputError as error:
        return error.phrase
    # Whatever the server will have to work out must first be done here in time.
    for viewer in (*range(record.game.players), None):
        timeline.view(max(timeline.turns), viewer)
        if time.process_time() > deadline:
            return TOO_SLOW
    players = tuple(shown_names(record.players, record.game.players)) if record.players else ()
    return replace(
        record, players=players, seats=tuple(kind[:NAME_LENGTH] for kind in record.seats), unknown_keys={}
    ).to_json()
