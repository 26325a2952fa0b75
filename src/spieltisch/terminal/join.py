"""Sitting at a server's table from the terminal."""

import asyncio
import contextlib
import time
from typing import Any

from rich.text import Text

from spieltisch.core.errors import InputError, Phrase
from spieltisch.terminal.my_games import choose_my_game
from spieltisch.terminal.own_bot import BotAtTable, OwnBot, game_for
from spieltisch.terminal.prompts import Prompt, open_prompt
from spieltisch.terminal.remote import Link, Remote, UnreachableError
from spieltisch.terminal.screen import Screen, is_typing
from spieltisch.text.detail import Detail
from spieltisch.text.menu import Choice
from spieltisch.text.parser import confirmation_prompt
from spieltisch.text.protocol import Frame, JoinInfo, MenuLine, NewsLine, Reply
from spieltisch.text.shell import shell_word
from spieltisch.text.words import printable

RESEND_SECONDS = 10.0
NEWS_SECONDS = 3.0


def join_table(
    screen: Screen, link: Link, name: str | None, seat: int | None, bot: OwnBot | None = None
) -> None:
    if not link.table_id:
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            link = choose_my_game(screen, link) or link
        if not link.table_id:
            return
    remote = Remote(link, screen)
    info = remote.door()
    # Before a seat is taken, so that a bot that cannot play keeps nobody waiting.
    played = bot and game_for(bot, info, link)
    screen.write(info.game, "bold underline")
    try:
        info = _take_seat(screen, remote, link, info, name, seat)
        # In a rematch everyone has another seat.
        seat = seat if remote.table_id == link.table_id else None
        seat = _choose_seat(screen, info, info.own, seat) if info.own else None
    except (EOFError, KeyboardInterrupt):
        screen.write()
        return
    game: JoinedGame | BotAtTable
    if bot and played and seat is not None:
        screen.write(info.introduction[0])
        game = BotAtTable(screen, remote, seat, bot, played)
    else:
        screen.write("\n".join([*info.introduction, ""]))
        game = JoinedGame(screen, remote, seat)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(game.play())
    if info.own and not (game.frame and game.frame.phase == "over"):
        screen.write(screen.words.say("Your seat is kept. To come back, run:"))
        screen.write_command(
            f"join {shell_word(remote.address)}" + (f" --bot {shell_word(bot.name)}" if bot else "")
        )


def _take_seat(
    screen: Screen, remote: Remote, link: Link, info: JoinInfo, name: str | None, seat: int | None
) -> JoinInfo:
    if link.kind == "return":
        info = remote.door(private=link.secret)
        if info.choose:
            info = remote.door(private=link.secret, seat=_choose_seat(screen, info, info.choose, seat))
        if info.rematch and info.rematch.isalnum():
            remote.table_id = info.rematch
            return remote.door()
        return info
    if link.kind is None or info.own:
        return info
    remote.door(invitation=link.secret, looking=True)
    for line in info.terms:
        screen.write(line)
    if name is None and is_typing():
        name = screen.read(screen.words.say("Your name"))
    seat = _choose_seat(screen, info, info.open, seat)
    seated = remote.door(invitation=link.secret, seat=seat, name=name or "")
    seated.introduction = [line for line in seated.introduction if line not in info.terms]
    return seated


def _choose_seat(screen: Screen, info: JoinInfo, seats: list[int], wanted: int | None) -> int:
    if wanted is not None and wanted not in seats:
        known = ", ".join(map(str, seats))
        raise InputError(
            Phrase(
                "You cannot have seat {seat}. Counting from 0, you can have: {known}.",
                seat=wanted,
                known=known,
            )
        )
    if wanted is not None or len(seats) == 1 or not is_typing():
        return seats[0] if wanted is None else wanted
    screen.write(screen.words.say("In the order of play: {names}.", names=", ".join(info.names)))
    menu = [Choice(info.names[seat], info.partners.get(seat, ""), ()) for seat in seats]
    return seats[screen.choose(screen.words.say("Which seat is yours?"), menu)]


class JoinedGame:
    prompt: Prompt

    def __init__(self, screen: Screen, remote: Remote, seat: int | None) -> None:
        self.screen = screen
        self.say = screen.words.say
        self.remote = remote
        self.seat = seat
        self.muted = False
        self.connected = True
        self.heard = asyncio.Event()
        self._reset()

    def _reset(self) -> None:
        # The latest frame, and the one whose menu is on the screen.
        self.frame: Frame | None = None
        self.shown: Frame | None = None
        self.untold: list[NewsLine] = []
        self.offered: list[str] = []
        self.pending: str | None = None
        self.hinted: str | None = None
        # The prompt of a pause. The game goes on meanwhile, and its news waits.
        self.paused = ""

    async def play(self) -> None:
        """Until the player leaves. A program that feeds us lines is done when the game is."""
        with open_prompt(self.screen) as self.prompt:
            reading = asyncio.create_task(self._read_lines())
            while not reading.done():
                self.listening = asyncio.create_task(self._listen())
                await asyncio.wait([reading, self.listening], return_when=asyncio.FIRST_COMPLETED)
                if self.listening.done() and not self.listening.cancelled():
                    reading.cancel()
                    await asyncio.wait([reading])
                    return self.listening.result()
            self.listening.cancel()
            await asyncio.wait([self.listening])
            return reading.result()

    def _hello(self) -> dict[str, Any]:
        read = {"version": self.frame.version, "notes": self.frame.notes} if self.frame else {}
        return {"seat": self.seat, **read}

    async def _listen(self) -> None:
        async with contextlib.aclosing(self.remote.frames(self._hello)) as frames:
            async for frame in frames:
                if self.connected != (frame is not None):
                    self.connected = frame is not None
                    lost = self.say("The connection is lost. Trying again.")
                    self._tell(self.say("Connected again.") if frame else lost, "yellow")
                if frame:
                    self._on_frame(frame)
                    self.heard.set()
                    if frame.phase == "over" and not is_typing():
                        return

    def _on_frame(self, frame: Frame) -> None:
        """Plain text is read aloud, so there the steps of bots come in one piece, when a person is to act."""
        self.frame = frame
        self.untold += [told for told in frame.news if not (told.chat and self.muted)]
        self._catch_up(frame)

    def _catch_up(self, frame: Frame) -> None:
        if self.paused or (self.shown and is_typing() and self._pause()):
            return
        shown = self.shown
        moved = not shown or (shown.version, shown.status) != (frame.version, frame.status)
        notices = [notice for notice in frame.notices if not shown or notice not in shown.notices]
        waiting = self.screen.plain and not frame.at_rest and shown and shown.phase != "deciding"
        if shown and not moved:
            shown.stop_clock = frame.stop_clock
        if not (moved or self.untold or notices) or (waiting and not any(t.chat for t in self.untold)):
            return
        if moved:
            self.offered, self.pending, self.hinted = [], None, None
        self.shown = frame
        with self.prompt.interrupted(self._prompt_text()):
            for told in self.untold:
                self.screen.write(told.text, "cyan" if told.chat else "")
            self.untold = []
            if moved and frame.at_rest:
                self._show(frame, with_table=not (shown and self.screen.plain and frame.goes_on))
            for notice in notices:
                self.screen.write(notice, "yellow")

    def _pause(self) -> bool:
        """Tells the news up to the next pause, if there is one."""
        lines = next((n for n, told in enumerate(self.untold, 1) if told.pause), 0)
        if lines:
            news, self.untold = self.untold[:lines], self.untold[lines:]
            self.paused = news[-1].pause
            with self.prompt.interrupted(self._prompt_text()):
                for told in news:
                    self.screen.write(told.text, "cyan" if told.chat else "")
        return bool(lines)

    def _show(self, frame: Frame, with_table: bool) -> None:
        if with_table and (frame.picture or frame.lines):
            self.screen.write()
            for row in frame.picture:
                # A style can hold a link, which is for no server to put there.
                self.screen.draw(Text.assemble(*(part for part in row if "link" not in part[1].lower())))
            for line in frame.lines:
                self.screen.write(line)
        self.screen.write(frame.status, "dim" if frame.phase == "playing" else "bold")
        self._menu(frame.menu)

    def _menu(self, options: list[MenuLine]) -> None:
        if options:
            self.screen.menu([Choice(option.text, option.note, (), option.short) for option in options])

    def _prompt_text(self) -> str:
        if self.paused:
            return self.paused
        if self.pending:
            return confirmation_prompt(self.screen.words)
        return self.shown.prompt if self.shown else ""

    def _tell(self, text: str, style: str = "") -> None:
        with self.prompt.interrupted(self._prompt_text()):
            self.screen.write(text, style)

    async def _next_frame(self) -> None:
        self.heard.clear()
        await self.heard.wait()

    async def _read_lines(self) -> None:
        while True:
            while self.shown is None:
                await self._next_frame()
            try:
                line = await self.prompt.read()
            except EOFError:
                while self.seat is None and not is_typing():
                    await self._next_frame()
                return
            if self.paused and self.frame:
                self.paused = ""
                # Otherwise plain text would stay silent, at the old prompt, until a person is to act.
                self.shown = self.shown.model_copy(update={"phase": "deciding"})
                self._catch_up(self.frame)
                # A number was not chosen from the menu that has only now appeared.
                if not line.strip() or line.strip().isdigit():
                    continue
            while (
                line.strip().isdigit()
                and not is_typing()
                and self.shown.phase != "deciding"
                and not self.pending
            ):
                await self._next_frame()
            if not await self._submit(line, self.shown):
                return

    async def _submit(self, line: str, shown: Frame) -> bool:
        """False if the player leaves."""
        # Enter alone is the quickest way to stop a clock.
        line = line if line.strip() else shown.stop_clock or ""
        if not line:
            self.offered, self.pending = [], None
            with self.prompt.interrupted(self._prompt_text()):
                self._show(shown, with_table=False)
                for notice in shown.notices:
                    self.screen.write(notice, "yellow")
            return True
        try:
            reply = await self._send(line, shown)
        except InputError as error:
            self._tell(printable(self.screen.words.phrase(error.phrase)), "red")
            return True
        if self.shown and self.shown.version == shown.version:
            self.pending = self.pending if reply.still_pending else reply.pending
            self.hinted = reply.hinted or self.hinted
            self.offered = self.offered if reply.offered is None else reply.offered
        with self.prompt.interrupted(self._prompt_text()):
            self._on_reply(reply)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(NEWS_SECONDS):
                while reply.taken and self.frame and self.frame.version == shown.version:
                    await self._next_frame()
        return not reply.leave

    async def _send(self, text: str, shown: Frame) -> Reply:
        """It is safe to send again: a step names the version that it answers, chat the notes before it."""
        line = {"text": text, "version": shown.version, "seat": self.seat, "since": shown.since}
        line |= {"offered": self.offered, "pending": self.pending, "hinted": self.hinted}
        notes = (self.frame or shown).notes
        deadline = time.monotonic() + RESEND_SECONDS
        while True:
            try:
                return await asyncio.to_thread(self.remote.call, Reply, "", line)
            except UnreachableError:
                if time.monotonic() > deadline:
                    raise
                line["first_sent"] = notes
                await asyncio.sleep(0.5)

    def _on_reply(self, reply: Reply) -> None:
        if reply.mute:
            self.muted = not self.muted if reply.muted is None else reply.muted
            self.screen.write(self.say("Chat is muted.") if self.muted else self.say("Chat is on again."))
        if reply.refused or reply.stale:
            self.screen.write(reply.refused or self.say("The game has moved on meanwhile."), "red")
        if reply.rules:
            self.screen.page(reply.rules)
        self._menu(reply.menu)
        for line in reply.lines:
            self.screen.write(line)
        if reply.detail in tuple(Detail):
            self.screen.detail = Detail(reply.detail)
            self.listening.cancel()
        if reply.next_table and reply.next_table.isalnum():
            self.remote.table_id, self.seat = reply.next_table, reply.seat
            self._reset()
            self.listening.cancel()
