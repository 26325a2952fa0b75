"""A table at one terminal, with any mix of people and bots."""

import contextlib
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from spieltisch.bots.base import Bot, bot, check_game, checked_step
from spieltisch.bots.expert import check_plays
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.record import Record
from spieltisch.tables.apply import Sender, apply
from spieltisch.tables.context import Context
from spieltisch.tables.dialog import BUTTON_HELP, OFFERS, PASS_TURN, acknowledgement, buttons, offer
from spieltisch.tables.errors import TableError
from spieltisch.tables.notes import NOTE_TEXTS
from spieltisch.tables.playing import advance
from spieltisch.tables.seating import resumed_table
from spieltisch.tables.table import PACES, Table
from spieltisch.terminal.replay import tell_end
from spieltisch.terminal.screen import Screen, drop_typed_ahead, is_typing
from spieltisch.terminal.table import show_table
from spieltisch.terminal.thinker import Thinker
from spieltisch.terminal.turn_prompt import TurnPrompt
from spieltisch.text.commands import Quit, Save, SetPace
from spieltisch.text.presenter import presenter_for
from spieltisch.text.seats import HUMAN, seat_kind, shown_names

THINKING_SECONDS = 0.3
SEEDED_EFFORT = 2000
# Every step of a bot takes this long for someone watching, so that a quick one does not betray its hand.
PACE_SECONDS = 0.5
# Everyone at the terminal holds this key, as those who share a browser hold one.
KEY = "local"


@dataclass(frozen=True)
class BotSettings:
    """With a seed the bots count simulations, not seconds, so that the same input gives the same game."""

    seed: int | None = None
    effort: int | None = None
    seconds: float | None = None
    pace: float = PACE_SECONDS

    def bot(self, name: str, seat: int) -> Bot:
        if self.effort is not None or self.seconds is not None:
            effort, seconds = self.effort, self.seconds
        else:
            effort, seconds = (None, THINKING_SECONDS) if self.seed is None else (SEEDED_EFFORT, None)
        seed = None if self.seed is None else self.seed * 100 + seat
        return bot(name, seed=seed, effort=effort, seconds=seconds)


class LocalGame:
    def __init__(self, screen: Screen, start: Record, settings: BotSettings, hints: bool = False) -> None:
        self.screen = screen
        self.start = start
        self.settings = settings
        # Unlike a table, it says which step is wrong.
        start.replay()
        for kind in start.seats:
            check_plays(kind, start.game.title)
        self.bots = {seat: settings.bot(kind, seat) for seat, kind in enumerate(start.seats) if kind != HUMAN}
        for player in self.bots.values():
            check_game(player, start.game)
        self.thinker = Thinker()
        names = shown_names(start.players, len(start.seats))
        self.presenter = presenter_for(start.game, screen.words, names, screen.detail)
        self.say = self.presenter.say
        seed = settings.seed
        self.rng = random.SystemRandom() if seed is None else random.Random(f"{seed} {len(start.steps)}")
        table = replace(resumed_table(start, names), hints=hints, local=True)
        self.table = advance(table.with_keys(KEY, table.people), None, self._context())
        # Whose view is on the screen. None is the spectator's.
        self.viewer = table.people[0] if len(table.people) == 1 else None
        # The seats that have been told of forced moves.
        self.offered: set[int] = set()
        self._news_from(len(start.steps))

    def record(self) -> Record:
        record = self.table.record(self.screen.words)
        return replace(record, players=self.start.players, unknown_keys=self.start.unknown_keys)

    def play(self, on_change: Callable[[], None], on_save: Callable[[], None]) -> None:
        """Until the game is over or someone quits. `on_save` answers a player who types "save"."""
        self.on_change, self.on_save = on_change, on_save
        self._introduce()
        try:
            while (actor := self.table.actor) is not None:
                steps = self.table.state.step_count
                if self.table.deciding is None:
                    self._change(advance(self.table, self._automatic_step(actor), self._context()))
                elif not self._ask(actor):
                    return
                if not self._pause(steps):
                    return
        finally:
            self.thinker.close()
            # The game will go on another day, with the same cards.
            if len(self.table.people) > 1 and self.viewer is not None and not self.table.outcome:
                with contextlib.suppress(OSError):
                    self.screen.clear()
        self._tell_news()
        tell_end(self.screen, self.presenter, self.record(), self.table.state)

    def _context(self) -> Context:
        return Context(time.time(), self.rng)

    def _news_from(self, steps: int) -> None:
        # For each viewer, the number of steps told so far, and told before their latest decision.
        self.told = dict.fromkeys([None, *self.table.people], steps)
        self.decided = dict(self.told)
        self.on_turn: int | None = None

    def _introduce(self) -> None:
        about, words, people = self.presenter.about, self.presenter.words, self.table.people
        self.screen.write()
        self.screen.write(words.phrase(about.name), "bold underline")
        for line in (words.phrase(about.pitch), *self.presenter.variant_lines()):
            self.screen.write(line)
        seated = (f"{seat.name} ({seat_kind(words, seat.kind)})" for seat in self.table.seats)
        self.screen.write(self.say("At the table: {players}.", players=words.listing(seated)))
        if people:
            self.screen.write(self.say('Type "rules" to learn the game, or "help" for all commands.'), "dim")
        if people and PASS_TURN in buttons(self.table):
            self.screen.write(words.phrase(BUTTON_HELP[PASS_TURN]), "dim")
        self.screen.write()

    def _tell_news(self, until: int | None = None) -> None:
        history, told = self.table.view(self.viewer).history, self.told[self.viewer]
        news = list(history.since(told))[: None if until is None else until - told]
        for sentence in self.presenter.sentences(news, self.viewer):
            self.screen.write(sentence)
        self.told[self.viewer] = told + len(news)

    def _pause(self, steps: int) -> bool:
        """Waits for Enter if the step after so many ended a round. False if the player quits."""
        table = self.table
        if table.outcome or table.state.step_count <= steps or not (table.people and is_typing()):
            return True
        if not (pause := self.presenter.pause_after(next(iter(table.state.view(None).history.since(steps))))):
            return True
        self._tell_news(until=steps + 1)
        return self._await_enter(self.say("{name}, press Enter", name=pause.go_on), steps)

    def _await_enter(self, prompt: str, since: int) -> bool:
        """Only public questions are answered meanwhile. False if the player quits."""
        public = TurnPrompt(self.screen, self.presenter, self.table, None, since)
        drop_typed_ahead()
        while isinstance(answer := public.ready(prompt), Save):
            self.on_save()
        return not isinstance(answer, Quit)

    def _automatic_step(self, seat: int) -> str:
        """A bot's, or one on a standing order."""
        self._tell_news()
        table, settings = self.table, self.settings
        thinking = settings.seconds or min(settings.pace, THINKING_SECONDS)
        due = time.monotonic() + max(table.step_seconds(settings.pace), thinking)
        step = self._bots_step(kind, seat) if (kind := table.bot_at(seat)) else table.unasked_step
        assert step
        if table.people and is_typing():
            time.sleep(max(0.0, due - time.monotonic()))
        return step

    def _bots_step(self, kind: str, seat: int) -> str:
        if seat not in self.bots:
            self.bots[seat] = self.settings.bot(kind, seat)
        view = self.table.actors_view
        try:
            return checked_step(self.thinker.choose(self.bots[seat], view), view)
        except InputError as error:
            phrase = Phrase("The bot {name} failed: {cause}", name=kind, cause=error.phrase)
            raise InputError(phrase) from error

    def _ask(self, seat: int) -> bool:
        """For one command that the table takes. False if the player quits."""
        if seat != self.viewer and not self._hand_over(seat):
            return False
        self._tell_news()
        table, view = self.table, self.table.actors_view
        # Plain text is read aloud, so it gives the table once a turn, and not for a mere response.
        if not self.screen.plain or not (view.is_response or self.on_turn == seat):
            show_table(self.screen, self.presenter, view)
        self.screen.write(self.presenter.task(view), "bold")
        prompt = TurnPrompt(self.screen, self.presenter, table, seat, self.decided[seat])
        prompt.show_menu()
        if seat not in self.offered and (order := offer(table, seat)):
            self.offered.add(seat)
            self.screen.write(self.presenter.words.phrase(OFFERS[order]), "dim")
        while True:
            try:
                if isinstance(command := prompt.command(), Quit):
                    return False
                if isinstance(command, Save):
                    self.on_save()
                    continue
                changed = apply(table, command, Sender(KEY, seat, table.version), self._context())
                break
            except TableError as error:
                self.screen.write(self.presenter.words.phrase(error.phrase), "red")
        self.decided[seat] = self.told[None] = self.told[seat]
        if isinstance(command, SetPace):
            # Below the time for thinking, a forced step would come sooner than others.
            self.settings = replace(self.settings, pace=max(PACES[command.pace], THINKING_SECONDS))
        if said := acknowledgement(changed, command):
            self.screen.write(self.presenter.words.phrase(said))
        self.screen.write()
        self._change(changed)
        return True

    def _hand_over(self, seat: int) -> bool:
        """Only public news stays on the screen. The last player hears the rest at their next turn."""
        if self.viewer is not None:
            self.screen.clear()
        self.viewer = None
        since = self.told[None]
        self._tell_news()
        name = self.presenter.names[seat]
        self.screen.write(self.say("{name} is next. Everyone else, look away.", name=name), "bold")
        if not self._await_enter(self.say("{name}, press Enter", name=name), since):
            return False
        if not self.screen.plain:
            self.screen.clear()
        self.viewer, self.on_turn = seat, None
        return True

    def _change(self, table: Table) -> None:
        """Every change to the table passes through here."""
        before, self.table = self.table, table
        self.on_change()
        if table.cut != before.cut:
            self._news_from(table.state.step_count)
        elif table.version != before.version and not before.actors_view.is_response:
            self.on_turn = before.actor
        if self.viewer is not None and self.viewer not in table.people:
            self.screen.clear()
            self.viewer = None
        for note in table.notes.since(len(before.notes)):
            if note.seat is not None and not table.ended:
                self.screen.write(self.say(NOTE_TEXTS[note.kind].text, name=self.presenter.names[note.seat]))
