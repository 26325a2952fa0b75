"""What one page has been told, and so what is new for it."""

import time
from typing import Any

from spieltisch.tables.table import Table
from spieltisch.web.drawing import Drawing, Entry
from spieltisch.web.sockets import Hello
from spieltisch.web.visitor import Visitor

# A page that starts afresh gets the log of this many steps.
LOG_STEPS = 2000


def seat_shown(table: Table, own: list[int], wanted: int | None) -> int | None:
    """On a shared device a player's cards stay up only until another of its players has to decide."""
    if len(own) == 1:
        return own[0]
    handed_on = table.deciding in own and table.deciding != wanted
    return wanted if wanted in own and not handed_on else None


class Page:
    def __init__(self, visitor: Visitor, hello: Hello) -> None:
        self.visitor = visitor
        self.secret: str | None = visitor.secret
        self.seat = hello.seat
        self.told = hello.version
        self.notes_told = hello.notes
        # Steps before the latest announcement, and up to its end.
        self.since = self.announced = hello.version
        self.status = ""
        self.sent: dict[str, Any] = {}

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        seat = seat_shown(table, self.visitor.seats(table), self.seat)
        drawing = Drawing(table, self.visitor, seat, present)
        steps = table.state.step_count
        afresh = seat != self.seat or self.told > steps or not (self.told or self.sent)
        if afresh:
            self.told, self.notes_told = max(0, steps - LOG_STEPS), 0
            self.announced = table.decided
        notes = drawing.notes(self.notes_told)
        log = drawing.log(drawing.events(self.told), notes)
        announcement = self._announcement(drawing, [] if afresh else notes)
        self.seat, self.told, self.notes_told = seat, steps, len(table.notes)
        whole = drawing.regions() | {
            "version": table.version,
            "steps": steps,
            "notes": len(table.notes),
            "seat": seat,
            "since": self.since,
            "status": drawing.status(),
            "title": drawing.title(),
            "prompt": drawing.prompt(),
            "phase": "deciding"
            if drawing.deciding
            else "handing-over"
            if drawing.handing_over
            else table.status,
        }
        frame: dict[str, Any] = {
            key: value for key, value in whole.items() if key not in self.sent or self.sent[key] != value
        }
        self.sent = whole
        frame |= {
            key: value
            for key, value in {"afresh": afresh, "log": log, "announce": announcement}.items()
            if value
        }
        return frame | {"now": time.time()} if frame else None

    def _announcement(self, drawing: Drawing, notes: list[Entry]) -> str:
        """Bots' steps wait until a person is to act, and then end with what must be done."""
        table = drawing.table
        lines = [f"{note.speaker}: {note.text}" if note.speaker else note.text for note in notes]
        at_rest = table.actor is None or table.deciding is not None or not table.people
        if at_rest and (self.announced != table.state.step_count or self.status != drawing.status()):
            self.since, self.announced = self.announced, table.state.step_count
            self.status = drawing.status()
            lines += [*(event.text for event in drawing.events(self.since)), self.status]
        return " ".join(lines)
