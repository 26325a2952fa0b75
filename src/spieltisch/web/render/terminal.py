"""A table for `spieltisch join`: what the page shows, as text."""

import io
import pkgutil
from collections.abc import Sequence
from typing import Any

from rich.console import Console

from spieltisch.core.errors import Phrase
from spieltisch.tables.dialog import BACK, OFFERS, OTHER_BOTS, REMATCH, STAND_IN, START, WAIT, offer
from spieltisch.tables.table import Table
from spieltisch.text import protocol
from spieltisch.text.menu import choices
from spieltisch.web.render.ending import pauses
from spieltisch.web.render.table import LogEntry, TableRenderer
from spieltisch.web.schemas import Hello
from spieltisch.web.visitor import Visitor

# Someone who sits down is told this many of the latest lines of chat and seating.
RECENT_NOTES = 5
WIDEST = 200


def menu_lines(renderer: TableRenderer, steps: Sequence[str]) -> list[protocol.MenuLine]:
    legal = [step for step in renderer.view.legal_steps() if step in steps]
    menu = choices(renderer.presenter, renderer.view, legal)
    return [protocol.MenuLine(text=choice.text, note=choice.note, short=choice.short) for choice in menu]


class TerminalFrames:
    """What one terminal has been told. It asks for pictures of some width, or with 0 for none."""

    def __init__(self, visitor: Visitor, hello: Hello) -> None:
        self.visitor = visitor
        self.secret: str | None = visitor.secret
        self.hello = hello
        width = visitor.connection.query_params.get("width", "")
        self.width = min(int(width), WIDEST) if width.isdecimal() and len(width) < 6 else 0
        self.last: protocol.Frame | None = None
        self.on_turn: int | None = None
        self.offered: set[Phrase] = set()

    async def identify(self) -> None:
        await self.visitor.identify()
        self.secret = self.visitor.secret

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        table = table.seen_by(self.secret)
        renderer = TableRenderer(table, self.visitor, self.hello.seat, present, for_terminal=True)
        read = self.last or self.hello
        steps, notes = table.steps_at(read.version), read.notes
        coming_back = False
        if not self.last and not read.version and not notes:
            steps, notes = renderer.missed()
            notes = max(0, min(notes, len(table.notes) - RECENT_NOTES))
            coming_back = (
                renderer.seat is not None and table.decided > steps and renderer.seat in table.last_turns
            )
        steps = table.state.step_count if steps is None else steps
        entries = sorted([*renderer.notes(notes), *renderer.events(steps)], key=lambda entry: entry.after)
        same_news = self.last and (not self.last.at_rest or self.last.version == table.version)
        frame = protocol.Frame(
            version=table.version,
            notes=len(table.notes),
            since=self.last.since if self.last and same_news else steps,
            phase="deciding" if renderer.deciding else table.status,
            at_rest=table.actor is None or table.deciding is not None or not table.people,
            news=_news(renderer, entries, steps),
            status=renderer.status(),
            prompt=renderer.words.say("game over, 1 leaves") if table.outcome else renderer.prompt(),
            notices=_notices(renderer),
            goes_on=renderer.deciding and (renderer.view.is_response or self.on_turn == renderer.seat),
            menu=menu_lines(renderer, renderer.view.legal_steps()) if renderer.deciding else [],
            stop_clock=WAIT.text if renderer.timed else None,
        )
        if coming_back:
            frame.news.insert(0, protocol.NewsLine(text=renderer.words.say("Since your last move:")))
        if (order := offer(table, renderer.seat)) and order not in self.offered:
            self.offered.add(order)
            frame.notices.append(renderer.words.phrase(OFFERS[order]))
        if not (table.actor is None or table.actors_view.is_response):
            self.on_turn = table.actor
        if renderer.deciding or table.outcome:
            self._add_table(frame, renderer)
        # Even a frame without news would tell when a withheld step was taken, or someone stopped a clock.
        repeated = self.last and frame == self.last.model_copy(update={"news": []})
        self.last = frame
        return None if repeated else frame.model_dump(exclude_defaults=True)

    def _add_table(self, frame: protocol.Frame, renderer: TableRenderer) -> None:
        presenter, view, picture = renderer.table_presenter, renderer.shown, renderer.table.game.title.picture
        assert view
        if self.width and picture:
            console = Console(
                file=io.StringIO(), width=self.width, markup=False, highlight=False, emoji=False
            )
            rows = console.render_lines(pkgutil.resolve_name(picture)(presenter, view), pad=False)
            frame.picture = [[(part.text, str(part.style or "")) for part in row] for row in rows]
        else:
            frame.lines = [*presenter.table(view), *presenter.hand(view)]
        if renderer.table.outcome:
            frame.lines += presenter.score(view)


def _news(renderer: TableRenderer, entries: list[LogEntry], since: int) -> list[protocol.NewsLine]:
    news = [
        protocol.NewsLine(text=entry.line(renderer.words), chat=entry.kind == "chat") for entry in entries
    ]
    last_lines = {entry.after: line for entry, line in zip(entries, news, strict=True)}
    for at, pause in pauses(renderer.table, renderer.presenter, since).items():
        if renderer.seat is not None and at in last_lines:
            last_lines[at].pause = renderer.words.say("{name}, press Enter", name=pause.go_on)
    return news


def _notices(renderer: TableRenderer) -> list[str]:
    """The buttons that the page shows now, and how to type them."""
    table, seat, say = renderer.table, renderer.seat, renderer.words.say
    if seat is None:
        return []
    if table.outcome:
        ready = [say("A rematch is ready.")] if table.rematch else []
        found = [*ready, say('Type "{word}" for another game.', word=REMATCH)]
        result = renderer.result
        if offered := [word for by, word in OTHER_BOTS.items() if result.other_bots(by)]:
            typed = ", ".join(say('"{word}"', word=word) for word in offered)
            found.append(say("For another game with other bots: {words}.", words=typed))
        return [result.series_text(), *found] if result.series else found
    found = [say('Allowed in a moment, unless you type "{word}".', word=WAIT)] if renderer.timed else []
    if renderer.due is not None and table.deciding is not None:
        name = renderer.names[table.deciding]
        if not renderer.overdue:
            found.append(say("Time left for {name}:", name=name) + " " + renderer.time_left())
        else:
            found.append(say("The time is up for {name}.", name=name))
        if renderer.overdue and table.deciding not in renderer.own:
            found.append(say('Type "{word}" to let a bot sit in.', word=STAND_IN))
    if table.open_seats and seat in table.hosts:
        found.append(say('Type "{word}" if you will wait no longer.', word=START))
    if table.seats[seat].away:
        found.append(say('Type "{word}" to take your seat back from the bot.', word=BACK))
    return found
