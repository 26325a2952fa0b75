"""One viewer's table as HTML, region by region. All of it comes from that viewer's view."""

import heapq
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.authoring.orders import Case
from spieltisch.core.caching import cached_property
from spieltisch.core.events import StepEvents
from spieltisch.core.game import View
from spieltisch.core.record import FAILED
from spieltisch.tables.dialog import PACE_NAMES, PLAY_FORCED, QUICK, offer
from spieltisch.tables.notes import LEFT, NOTE_TEXTS, Note
from spieltisch.tables.order_texts import ANSWER_TEXTS, ORDERS, case_text
from spieltisch.tables.table import Table
from spieltisch.tables.timing import duration_text
from spieltisch.text.commands import HINT, RESIGN, UNDO
from spieltisch.text.detail import Detail
from spieltisch.text.menu import Choice, choices
from spieltisch.text.presenter import Presenter, presenter_for
from spieltisch.text.results import result_presenter, result_text
from spieltisch.text.words import Words, isolated
from spieltisch.web.addresses import site_path
from spieltisch.web.render.ending import Result
from spieltisch.web.render.templates import board_html, render_often
from spieltisch.web.visitor import Visitor

# Besides `TableRenderer.setting`, these show only its `turn`.
TURN_REGIONS = ("aids", "people", "speakers", "hurrying")
# While a game runs these show nothing but `TableRenderer.setting`, so a step does not redraw them.
STEADY_REGIONS = ("ending", "controls", "pace", "standing_orders")
# These are drawn only for a page that has them open.
PANELS = ("words", "memory")
# No more steps than this count as news, however long ago the viewer last acted.
NEWS_STEPS = 120
BUTTON_WORDS = {"hint": HINT, "undo": UNDO, "resign": RESIGN}


class LogEntry(NamedTuple):
    """A line of the log."""

    after: int
    kind: str
    text: str
    speaker: str = ""
    seat: int | None = None

    def line(self, words: Words) -> str:
        return f"{self.speaker}{words.mark(':')} {self.text}" if self.speaker else self.text


class _Identical:
    """A key that only this very table fits."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __hash__(self) -> int:
        return id(self.table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identical) and other.table is self.table


@lru_cache(maxsize=32)
def _spectators_regions(table: _Identical, *settings: object) -> dict[str, str]:
    """The first spectator with these settings fills it for the others. Nothing of a seat's goes in."""
    return {}


@cache
def _no_menu(words: Words) -> str:
    return render_often("table/menu.html", words, {"choices": []}.copy)


class TableRenderer:
    """It draws what a spectator sees, unless `seat` is one of the visitor's."""

    def __init__(
        self,
        table: Table,
        visitor: Visitor,
        seat: int | None,
        present: frozenset[int],
        for_terminal: bool = False,
    ) -> None:
        self.table = table = table.seen_by(visitor.secret)
        self.visitor = visitor
        self.present = present
        self._outlook = outlook = visitor.outlook(table, for_terminal)
        self.own, self.names = outlook.own, outlook.names
        self.seat = seat = seat if seat in self.own else None
        self.words = visitor.words
        self._shown: Callable[[str], str] = str if for_terminal else isolated
        self.presenter = outlook.presenter(visitor.detail)
        self.view = table.view(seat)
        self.deciding = seat is not None and seat == table.deciding
        # Several people share this device, and the next of them has not yet asked to see their cards.
        self.handing_over = table.deciding in self.own and not self.deciding
        # The clock of a quick response runs for someone at this device. Nobody else is told of it.
        self.timed = table.deciding in self.own and table.deadline is not None
        self._events: dict[int, list[LogEntry]] = {}

    @property
    def shown(self) -> View | None:
        """The view on the table: none before the game, and every card after it."""
        return None if self.table.undealt else self.table.open_view if self.table.outcome else self.view

    @cached_property
    def table_presenter(self) -> Presenter:
        """For `shown`. Once the game is over, a seat goes by the name of who finished it."""
        return (
            result_presenter(self.presenter, self.table.stand_ins) if self.table.outcome else self.presenter
        )

    @cached_property
    def result(self) -> Result:
        return Result(self.table, self.presenter, self.own)

    @property
    def phase(self) -> str:
        return "deciding" if self.deciding else "handing-over" if self.handing_over else self.table.status

    def status(self) -> str:
        return self._status

    @cached_property
    def _status(self) -> str:
        table, words = self.table, self.words
        if table.undealt:
            return table.waiting_text(words)
        if table.outcome:
            return result_text(self.presenter, table.open_view, table.outcome, table.ended, table.stand_ins)
        if self.handing_over and table.deciding is not None:
            return words.say("Pass the device to {name}.", name=self.names[table.deciding])
        spared = self.seat == table.actor and not self.deciding
        return self.presenter.task(table.state.view(None) if spared else self.view)

    def title(self) -> str:
        return self._outlook.titles[self.table.deciding in self.own]

    def prompt(self) -> str:
        """The command field's label, which a braille display shows while one types."""
        table, say = self.table, self.words.say
        if self.deciding:
            return self.presenter.prompt(self.view)
        if table.actor is None and not table.withheld:
            return say("waiting for players") if table.open_seats else say("game over")
        if table.deciding is None:
            # Some screen readers speak each new label, which would break up the bots' one announcement.
            return say("please wait")
        name = self.names[table.deciding]
        if self.handing_over:
            return say("{name}: type 1", name=name)
        # Whose turn it is comes first, since a long name may push the rest off the display.
        return say("{name}'s turn, {status}", name=name, status=self.presenter.status(self.view))

    def tag(self, seat: int) -> str:
        """With more words than a board has room for."""
        kind = self._outlook.tags[seat]
        if any((each.seat, each.reason) == (seat, FAILED) for each in self.table.stand_ins):
            return self.words.say("{bot}, replaced by the easy bot when it failed", bot=kind)
        return kind

    def shares_device(self, seat: int) -> list[str]:
        seats = self.table.seats
        return [
            self.names[n] for n in self.table.people if n != seat and seats[n].holder == seats[seat].holder
        ]

    def requests(self) -> list[str]:
        """What waits for this visitor's answer, apart from the game."""
        return [self.words.say("A rematch is ready.")] * bool(self.table.rematch)

    @cached_property
    def offer(self) -> str | None:
        order = offer(self.table, self.seat)
        return None if order is None else {QUICK: "quick", PLAY_FORCED: "forced", ORDERS: "orders"}[order]

    def order_rows(self, seat: int) -> list[tuple[Case, str, dict[str, str]]]:
        """Each case with its text, and the names of its answers."""
        return [
            (
                case,
                case_text(case, self.presenter),
                {a: self.words.phrase(ANSWER_TEXTS[a]) for a in case.answers},
            )
            for case in self.table.cases(seat)
        ]

    @property
    def timing_text(self) -> str:
        return self.table.timing.text(self.words, self.visitor.settings.patience)

    @cached_property
    def due(self) -> float | None:
        """When the time for the move of an unhurried game is up."""
        table = self.table
        return table.stand_in_at(0) if table.timing.days and table.deciding is not None else None

    @cached_property
    def overdue(self) -> bool:
        return self.due is not None and time.time() >= self.due

    def time_left(self) -> str:
        return duration_text((self.due or 0) - time.time(), self.words)

    def missed(self) -> tuple[int, int]:
        """The numbers of steps and of notes that the seat's person had before them at their last move."""
        table = self.table
        start = table.decided if self.seat is None else table.last_move(self.seat)
        start = max(start, table.state.step_count - NEWS_STEPS)
        return start, sum(note.after <= start for note in table.notes)

    def paces(self) -> list[tuple[str, str]]:
        return [(pace, self.words.phrase(name)) for pace, name in PACE_NAMES.items()]

    def word(self, button: str) -> str:
        """What a button sends, as if it had been typed."""
        return self.words.phrase(BUTTON_WORDS[button])

    def notices(self) -> dict[str, str]:
        return self._drawn(["notices"])

    def turn_regions(self) -> dict[str, str]:
        return self._drawn(TURN_REGIONS)

    @property
    def turn(self) -> object:
        """It comes round again, unless the time for a move is shown."""
        table = self.table
        return table.actor, table.deciding, table.allows_undo, self.present, self.due and time.time()

    def steady_regions(self) -> dict[str, str]:
        return self._drawn(STEADY_REGIONS)

    @property
    def setting(self) -> object:
        """It stays equal over the steps of a running game, unless something else changes too."""
        table, seat = self.table, self.seat
        passing = seat is not None and table.passes_until_turn(seat)
        return object() if table.outcome else (table.setting, self.words, self.own, seat, passing)

    def game_regions(self, panels: Sequence[str], parts: dict[Hashable, Any]) -> dict[str, str]:
        """With the page's `Scene.parts`."""
        drawn = {}
        if not self.own:
            drawn = _spectators_regions(_Identical(self.table), self.words, tuple(self.names), site_path(""))
        if not drawn:
            menu = self._menu(self.view.legal_steps())[0] if self.deciding else _no_menu(self.words)
            drawn.update(board=self._board(parts), news=self._news(), menu=menu)
        return self._drawn(panels) | drawn if panels else drawn

    @cached_property
    def _since_my_turn(self) -> list[StepEvents]:
        table = self.table
        seat = table.actor if self.seat is None else self.seat
        start = table.decided if seat is None else table.last_turns.get(seat, 0)
        return self.view.history.since(max(start, table.state.step_count - NEWS_STEPS))

    def _news(self) -> str:
        steps = self._since_my_turn if self.shown and self.table.last_turns else []
        presenter = self._outlook.presenter(Detail.BRIEF)
        return self._render("news", lines=presenter.sentences(steps, self.seat)).strip()

    def _drawn(self, regions: Iterable[str]) -> dict[str, str]:
        context = {"renderer": self, "table": self.table, "names": self.names, "presenter": self.presenter}
        return {region: self._render(region, **context) for region in regions}

    def _render(self, template: str, **context: Any) -> str:
        return render_often(f"table/{template}.html", self.words, context.copy)

    def _menu(self, steps: Sequence[str]) -> tuple[str, list[Choice]]:
        offered = choices(self.presenter, self.view, steps, braille=False) if self.deciding else []
        narrowed = self.deciding and len(steps) < len(self.view.legal_steps())
        return self._render("menu", choices=offered, narrowed=narrowed), offered

    def narrowed(self, steps: Sequence[str]) -> dict[str, Any]:
        """The reply to a line that leaves these steps to choose from."""
        html, offered = self._menu(steps)
        lines = [f"{number}. {choice.line}" for number, choice in enumerate(offered, 1)]
        return {"lines": lines, "offered": steps, "menu": html}

    def _board(self, parts: dict[Hashable, Any]) -> str:
        table, seat = self.table, self.seat
        if (shown := self.shown) is None:
            return ""
        # Captions have room for the usual level of detail.
        presenter = self._outlook.presenter(Detail.NORMAL)
        if table.outcome:
            presenter = presenter_for(table.game, self.words, self.table_presenter.names)
        scene = Scene(
            presenter=presenter,
            view=shown,
            seat=seat,
            legal=tuple(self.view.legal_steps()) if self.deciding else (),
            actor=table.actor,
            latest=tuple(chain.from_iterable(self.view.history.since(table.decided))),
            since_my_turn=tuple(chain.from_iterable(self._since_my_turn)),
            version=table.version,
            tags=self._outlook.tags,
            may_pass_turn=seat is not None and not table.alone,
            parts=parts,
        )
        return board_html(scene)

    def events(self, since: int) -> list[LogEntry]:
        """The log and the announcement mostly ask for the same."""
        if since not in self._events:
            self._events[since] = [
                LogEntry(after, "event", sentence)
                for after, sight in enumerate(self.view.history.since(since), since)
                for sentence in self.presenter.sentences([sight], self.seat)
            ]
        return self._events[since]

    def notes(self, since: int) -> list[LogEntry]:
        """What someone did who has left since keeps their name."""
        names, entries = list(self.names), []
        for note in reversed(list(self.table.notes.since(since))):
            if note.kind == LEFT and note.seat is not None:
                names[note.seat] = self._shown(note.text or self.words.say("A guest"))
            entries.append(self._entry(note, names))
        return entries[::-1]

    def _entry(self, note: Note, names: list[str]) -> LogEntry:
        name = self.words.say("Spectator") if note.seat is None else names[note.seat]
        if note.kind == "chat":
            return LogEntry(note.after, "chat", note.text, name, note.seat)
        return LogEntry(note.after, "seating", self.words.say(NOTE_TEXTS[note.kind].text, name=name))

    def log(self, events: list[LogEntry], notes: list[LogEntry]) -> str:
        entries = list(heapq.merge(notes, events, key=lambda entry: entry.after)) if notes else events
        return self._render("log", entries=entries) if entries else ""
