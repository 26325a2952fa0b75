"""A review in the terminal: the findings, and then the game move by move."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console
from rich.progress import track

from spieltisch.analysis.commentary import Commentary, grade_of
from spieltisch.analysis.cursor import Cursor
from spieltisch.analysis.parser import PLAY, SUMMARY, ReviewParser
from spieltisch.analysis.reviews import Review, ReviewPlan
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.verdicts import Verdict
from spieltisch.bots.expert import plays
from spieltisch.core.game import check_seat
from spieltisch.core.jobs import in_order, local_executor
from spieltisch.core.pool import cores
from spieltisch.core.record import Record
from spieltisch.terminal.autosave import play_and_save
from spieltisch.terminal.chart import STYLES, chart
from spieltisch.terminal.local_game import BotSettings, LocalGame
from spieltisch.terminal.screen import Screen, is_typing
from spieltisch.terminal.table import show_table
from spieltisch.text.commands import QUIT, Answer, Refusal
from spieltisch.text.seats import BOT_LEVELS, HUMAN, STAND_IN, shown_names

# A process takes as long to start as several decisions take to weigh.
DECISIONS_A_PROCESS = 8
PLAIN_REPORTS = 4


def review_game(
    screen: Screen, record: Record, seat: int, effort: int | None = None, jobs: int | None = None
) -> None:
    """Tells the findings. At a terminal, the person can then go through the game until they quit."""
    check_seat(record.game, seat)
    timeline = Timeline(record)
    timeline.check_begun()
    reviewing = Reviewing(screen, Cursor(timeline, seat), effort, jobs)
    reviewing.sum_up()
    if is_typing() and sys.stdout.isatty():
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            reviewing.go_through()
        screen.write()


def weighed(screen: Screen, plan: ReviewPlan, jobs: int | None) -> Review:
    """On every core. Progress goes to standard error, if someone is watching it."""
    total = len(plan.moments)
    with local_executor(jobs or min(cores(), 1 + total // DECISIONS_A_PROCESS), total) as workers:
        verdicts = in_order(plan.verdict, range(total), workers)
        return plan.review(
            list(_with_progress(screen, verdicts, total) if total and sys.stderr.isatty() else verdicts)
        )


def _with_progress(screen: Screen, verdicts: Iterator[Verdict], total: int) -> Iterator[Verdict]:
    doing = screen.words.say_n("Weighing {n} decision", "Weighing {n} decisions", total)
    if not screen.plain:
        yield from track(verdicts, doing, total, console=Console(stderr=True), transient=True)
        return
    print(doing, file=sys.stderr, flush=True)
    reports = {total * part // PLAIN_REPORTS for part in range(1, PLAIN_REPORTS)}
    for done, verdict in enumerate(verdicts, 1):
        if done in reports and total > PLAIN_REPORTS * DECISIONS_A_PROCESS:
            print(screen.words.say("{done} of {total}", done=done, total=total), file=sys.stderr, flush=True)
        yield verdict


class Reviewing:
    def __init__(self, screen: Screen, cursor: Cursor, effort: int | None, jobs: int | None) -> None:
        self.screen = screen
        self.cursor = cursor
        self.effort = effort
        self.jobs = jobs
        self.record = cursor.timeline.record
        self.names = shown_names(self.record.players, self.record.game.players)
        self.reviews: dict[int, Review] = {}

    def commentary(self) -> Commentary:
        seat = self.cursor.seat
        if seat not in self.reviews:
            self.reviews[seat] = weighed(
                self.screen, ReviewPlan.of(self.cursor.timeline, seat, self.effort), self.jobs
            )
        return Commentary(self.cursor, self.reviews[seat], self.screen.words, self.names, self.screen.detail)

    def sum_up(self) -> None:
        screen, commentary = self.screen, self.commentary()
        end = Commentary(self.cursor.to(len(self.cursor.stops)), commentary.review, screen.words, self.names)
        screen.write(commentary.say("Review: {game}", game=commentary.presenter.about.name), "bold underline")
        screen.write("\n".join(commentary.findings()))
        if commentary.review.verdicts:
            screen.write()
            if not screen.plain:
                screen.draw(chart(commentary, screen.console.width))
            screen.write("\n".join(commentary.course()))
        if self.cursor.timeline.outcome and end.cursor.played is None:
            screen.write(commentary.say("How it ended: {ending}", ending=end.status()))
        if commentary.review.costliest():
            screen.write()
            screen.write(commentary.say("The costliest decisions"), "bold underline")
        for verdict in commentary.review.costliest():
            judgement, why = commentary.costly(verdict)
            screen.write(judgement, f"bold {STYLES[grade_of(verdict).kind]}")
            screen.write(why)

    def go_through(self) -> None:
        screen = self.screen
        self.cursor = self.cursor.to(self.commentary().turning_move() or 1)
        self._head_the_moves()
        self._show()
        screen.write()
        screen.menu(ReviewParser(self.commentary()).menu())
        while True:
            commentary = self.commentary()
            match ReviewParser(commentary).meaning(screen.read(commentary.place())):
                case Cursor() as cursor:
                    self._go(cursor)
                case Answer(lines):
                    screen.write("\n".join(lines))
                case Refusal(text):
                    screen.write(text, "red")
                case word if word is QUIT:
                    return
                case word if word is SUMMARY:
                    self.sum_up()
                case word if word is PLAY:
                    self._play_on()
                    screen.write(commentary.say('Back in the review. Type "help" for all commands.'), "bold")
                case _:
                    screen.page(commentary.presenter.rules())

    def _go(self, cursor: Cursor) -> None:
        before, self.cursor = self.cursor, cursor
        if cursor.seat != before.seat:
            self.sum_up()
            self._head_the_moves()
        self._show(briefly=cursor == before.to(before.move + 1))

    def _head_the_moves(self) -> None:
        """Or the table would seem to belong to the last of the costliest decisions."""
        self.screen.write()
        self.screen.write(
            self.screen.words.say("The game from move {n} on", n=self.cursor.move), "bold underline"
        )

    def _show(self, briefly: bool = False) -> None:
        """Plain text is read aloud, so from one move to the next it gives the table only for a decision."""
        screen, commentary = self.screen, self.commentary()
        screen.write()
        for sentence in commentary.news():
            screen.write(sentence)
        if not (screen.plain and briefly) or commentary.verdict:
            show_table(screen, commentary.presenter, self.cursor.view)
        style = STYLES.get(grade_of(commentary.verdict).kind, "") if commentary.verdict else ""
        screen.write(commentary.status(), f"bold {style}")
        for remark in commentary.remarks():
            screen.write(remark)

    def _play_on(self) -> None:
        """The record's own bots go on, if they are ours: a bot's name can be code to run."""
        record, seat = self.cursor.timeline.branch(self.cursor.at), self.cursor.seat
        kinds = [
            kind if kind in BOT_LEVELS and plays(kind, record.game.title) else STAND_IN
            for kind in record.seats or [STAND_IN] * record.game.players
        ]
        kinds[seat] = HUMAN
        start = replace(record, seats=tuple(kinds), players=tuple(self.names))
        play_and_save(LocalGame(self.screen, start, BotSettings()))
