"""A review in the terminal: the findings, and then the game move by move."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console
from rich.progress import track

from spieltisch.analysis.commentary import Commentary, grade_of
from spieltisch.analysis.directions import PLAY, SUMMARY, Directions
from spieltisch.analysis.reviews import Plan, Review
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.tour import Tour
from spieltisch.analysis.verdicts import Verdict
from spieltisch.bots.expert import plays
from spieltisch.core.jobs import in_order, local_executor
from spieltisch.core.pool import cores
from spieltisch.core.record import Record, check_seat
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
    reviewing = Reviewing(screen, Tour(timeline, seat), effort, jobs)
    reviewing.sum_up()
    if is_typing() and sys.stdout.isatty():
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            reviewing.go_through()
        screen.write()


def weighed(screen: Screen, plan: Plan, jobs: int | None) -> Review:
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
    def __init__(self, screen: Screen, tour: Tour, effort: int | None, jobs: int | None) -> None:
        self.screen = screen
        self.tour = tour
        self.effort = effort
        self.jobs = jobs
        self.record = tour.timeline.record
        self.names = shown_names(self.record.players, self.record.game.players)
        self.reviews: dict[int, Review] = {}

    def commentary(self) -> Commentary:
        seat = self.tour.seat
        if seat not in self.reviews:
            self.reviews[seat] = weighed(
                self.screen, Plan.of(self.tour.timeline, seat, self.effort), self.jobs
            )
        return Commentary(self.tour, self.reviews[seat], self.screen.words, self.names, self.screen.detail)

    def sum_up(self) -> None:
        screen, told = self.screen, self.commentary()
        end = Commentary(self.tour.to(len(self.tour.stops)), told.review, screen.words, self.names)
        screen.write(told.say("Review: {game}", game=told.presenter.about.name), "bold underline")
        screen.write(told.tally())
        if told.review.verdicts:
            screen.write()
            if not screen.plain:
                screen.draw(chart(told, screen.console.width))
            screen.write("\n".join(told.course()))
        if self.tour.timeline.outcome and end.tour.played is None:
            screen.write(told.say("How it ended: {ending}", ending=end.status()))
        if told.review.costliest():
            screen.write()
            screen.write(told.say("The costliest decisions"), "bold underline")
        for verdict in told.review.costliest():
            judgement, why = told.costly(verdict)
            screen.write(judgement, f"bold {STYLES[grade_of(verdict).kind]}")
            screen.write(why)

    def go_through(self) -> None:
        screen = self.screen
        self._head_the_moves()
        self._show()
        screen.write()
        screen.menu(Directions(self.commentary()).menu())
        while True:
            told = self.commentary()
            match Directions(told).meaning(screen.read(told.place())):
                case Tour() as tour:
                    self._go(tour)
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
                    screen.write(told.say('Back in the review. Type "help" for all commands.'), "bold")
                case _:
                    screen.page(told.presenter.rules())

    def _go(self, tour: Tour) -> None:
        before, self.tour = self.tour, tour
        if tour.seat != before.seat:
            self.sum_up()
            self._head_the_moves()
        self._show(briefly=tour == before.to(before.move + 1))

    def _head_the_moves(self) -> None:
        """Or the table would seem to belong to the last of the costliest decisions."""
        self.screen.write()
        self.screen.write(
            self.screen.words.say("The game from move {n} on", n=self.tour.move), "bold underline"
        )

    def _show(self, briefly: bool = False) -> None:
        """Plain text is read aloud, so from one move to the next it gives the table only for a decision."""
        screen, told = self.screen, self.commentary()
        screen.write()
        for sentence in told.news():
            screen.write(sentence)
        if not (screen.plain and briefly) or told.verdict:
            show_table(screen, told.presenter, self.tour.view)
        style = STYLES.get(grade_of(told.verdict).kind, "") if told.verdict else ""
        screen.write(told.status(), f"bold {style}")
        for remark in told.remarks():
            screen.write(remark)

    def _play_on(self) -> None:
        """The record's own bots go on, if they are ours: a bot's name can be code to run."""
        record, seat = self.tour.timeline.branch(self.tour.at), self.tour.seat
        kinds = [
            kind if kind in BOT_LEVELS and plays(kind, record.game.title) else STAND_IN
            for kind in record.seats or [STAND_IN] * record.game.players
        ]
        kinds[seat] = HUMAN
        start = replace(record, seats=tuple(kinds), players=tuple(self.names))
        play_and_save(LocalGame(self.screen, start, BotSettings()), None, None)
