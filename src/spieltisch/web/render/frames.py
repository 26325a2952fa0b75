"""What one page has been told, and so what is new for it."""

import time
from collections.abc import Callable, Hashable
from typing import Any

from spieltisch.tables.table import Table
from spieltisch.web.render.announcer import Announcer
from spieltisch.web.render.ending import pauses
from spieltisch.web.render.table import PANELS, TableRenderer
from spieltisch.web.render.templates import render
from spieltisch.web.schemas import Hello
from spieltisch.web.visitor import Visitor

# A page that starts afresh gets the log of this many steps.
LOG_STEPS = 2000

Regions = dict[str, str]


def seat_shown(table: Table, own: list[int], wanted: int | None) -> int | None:
    """On a shared device a player's cards stay up only until another of its players has to decide."""
    if len(own) == 1:
        return own[0]
    handed_on = table.deciding in own and table.deciding != wanted
    return wanted if wanted in own and not handed_on else None


def _kept(drawn: dict[object, Regions], key: object, draw: Callable[[], Regions], most: int) -> Regions:
    if key not in drawn:
        if len(drawn) >= most:
            del drawn[next(iter(drawn))]
        drawn[key] = draw()
    return drawn[key]


class PageFrames:
    """The socket's query names the `panel`s that are open, and the version last `heard` announced."""

    def __init__(self, visitor: Visitor, hello: Hello, opening: bool = False) -> None:
        query = visitor.connection.query_params
        heard = query.get("heard", "")
        self.visitor = visitor
        # The frame is for the page itself, and not for its socket.
        self.opening = opening
        self.secret: str | None = visitor.secret
        self.seat = hello.seat
        self.version = hello.version
        self.notes_told = hello.notes
        self.panels = [panel for panel in PANELS if panel in query.getlist("panel")]
        self.announcer = Announcer(
            hello.version, int(heard) if heard.isdecimal() and len(heard) < 10 else None
        )
        self.sent: dict[str, Any] = {}
        # Of the large regions, which would take much of a table's memory.
        self.sent_hashes: dict[str, int] = {}
        # Chat and comings and goings leave this alone, so they do not redraw the game.
        self.game_drawn: object = None
        self.setting_drawn: object = None
        # These are kept for as long as only steps are taken, and only for one seat.
        self.turns: dict[object, Regions] = {}
        self.notices: dict[object, Regions] = {}
        self.parts: dict[Hashable, Any] = {}

    async def identify(self) -> None:
        await self.visitor.identify()
        self.secret = self.visitor.secret

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        table = table.seen_by(self.secret)
        seat = seat_shown(table, self.visitor.outlook(table).own, self.seat)
        renderer = TableRenderer(table, self.visitor, seat, present)
        frame = self._news(renderer)
        large: Regions = {}
        if (setting := renderer.setting) != self.setting_drawn or not self.sent:
            large = renderer.steady_regions()
            self.turns.clear()
            self.notices.clear()
            self.parts.clear()
        if (game := (table.version, seat, table.seats)) != self.game_drawn:
            large |= renderer.game_regions(self.panels, self.parts)
        turn, seats = renderer.turn, len(table.seats)
        small = {
            "version": table.version,
            "notes": len(table.notes),
            "seat": seat,
            "status": renderer.status(),
            "title": renderer.title(),
            "prompt": renderer.prompt(),
            "phase": renderer.phase,
            "waiting_since": table.waiting_since,
            **_kept(self.turns, turn, renderer.turn_regions, seats),
            **_kept(self.notices, (turn, renderer.offer, table.deadline), renderer.notices, seats + 1),
        }
        frame |= {key: value for key, value in small.items() if not self.sent or self.sent[key] != value}
        self.sent = small
        for key, value in large.items():
            if self.sent_hashes.get(key) != (code := hash(value)):
                frame[key], self.sent_hashes[key] = value, code
        self.seat, self.version, self.notes_told = seat, table.version, len(table.notes)
        self.game_drawn, self.setting_drawn = game, setting
        return frame | {"now": time.time()} if frame else None

    def _news(self, renderer: TableRenderer) -> dict[str, Any]:
        """What to add to the log, to sound and to announce."""
        table = renderer.table
        told = table.steps_at(self.version)
        arriving = renderer.seat != self.seat or not (self.version or self.sent)
        notes = [] if arriving or self.notes_told == len(table.notes) else renderer.notes(self.notes_told)
        news: dict[str, Any] = {}
        if arriving or told is None:
            self.sent, self.sent_hashes = {}, {}
            self.announcer.start_at(table.decided if arriving else table.state.step_count)
            events = renderer.events(max(0, table.state.step_count - LOG_STEPS))
            news = {"afresh": True, "log": renderer.log(events, renderer.notes(0))}
        elif log := renderer.log(renderer.events(told), notes):
            news = {"log": log}
            # What a page catches up on with its first frame is over, and makes no sound.
            if self.sent and (sounds := renderer.presenter.sounds(renderer.view.history.since(told))):
                news["sounds"] = sounds
        if renderer.own and renderer.presenter.has_pauses:
            news |= self._pause(renderer, told)
        return news | self.announcer.news(renderer, notes)

    def _pause(self, renderer: TableRenderer, told: int | None) -> Regions:
        """Also when the device is handed on with the same step.

        Whoever opens the page gets the sum that came since their last move.
        """
        moved = max(renderer.table.last_turns.get(seat, 0) for seat in renderer.own)
        since = moved if self.opening else told if self.version else None
        found = [] if since is None else list(pauses(renderer.table, renderer.presenter, since).values())
        return {"pause": render("table/pause.html", renderer.words, pause=found[-1])} if found else {}
