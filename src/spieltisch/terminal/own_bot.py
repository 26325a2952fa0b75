"""A bot on this computer that plays a seat at a server's table."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple

from spieltisch.bots.base import Bot, bot, check_game, checked_step, step_of
from spieltisch.bots.expert import check_plays
from spieltisch.bots.factories import bare_name, is_weights_file, split_effort
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game, View
from spieltisch.core.registry import game_ids, load
from spieltisch.tables.dialog import BACK
from spieltisch.terminal.remote import BusyError, Link, Remote, Shape, UnreachableError
from spieltisch.terminal.screen import Screen
from spieltisch.text.characters import shortened
from spieltisch.text.protocol import Frame, JoinInfo, Reply, SeatEvents, received, software
from spieltisch.text.seats import NAME_LENGTH

RETRY_SECONDS = 1.0
OTHER_RULES = Phrase("The server's events do not fit the rules here. Install the server's version.")


class OwnBot(NamedTuple):
    name: str
    player: Bot

    @classmethod
    def named(cls, name: str, effort: int | None, seconds: float | None) -> "OwnBot":
        return cls(name, bot(name, effort=effort, seconds=seconds))

    @property
    def short_name(self) -> str:
        """For the others at the table, who need not know its module, its folder or its parameters."""
        name, _ = split_effort(self.name)
        name = Path(name).stem if is_weights_file(name) else bare_name(name).rpartition(":")[2]
        return shortened(name, NAME_LENGTH)


def game_for(own_bot: OwnBot, info: JoinInfo, link: Link) -> Game:
    """The table's game, if the bot can play it from here."""
    if link.kind is None and not info.own:
        raise InputError(Phrase("A bot needs a seat. Give it an invitation or a private link."))
    if not (rules := info.rules):
        raise InputError(Phrase("This server is too old to seat a bot of yours."))
    if rules.game not in game_ids():
        raise InputError(Phrase("The table's game {name} is not installed here.", name=quoted(rules.game)))
    if rules.software != software(rules.game):
        raise InputError(
            Phrase(
                "A bot needs the server's version, {theirs}. This is {ours}.",
                theirs=rules.software,
                ours=software(rules.game),
            )
        )
    game = load(rules.game, **rules.options)
    check_plays(own_bot.name, game.title)
    check_game(own_bot.player, game)
    return game


class BotAtTable:
    def __init__(self, screen: Screen, remote: Remote, seat: int, own_bot: OwnBot, game: Game) -> None:
        self.screen, self.remote, self.seat, self.bot, self.game = screen, remote, seat, own_bot, game
        self.frame: Frame | None = None
        self.connected = True
        # The seat's events up to this version.
        self.version, self.memory = 0, game.empty_memory()

    async def play(self) -> None:
        """Until the game is over."""
        # In case a stand-in has the seat.
        await self._call(Reply, "", text=self.screen.words.phrase(BACK), version=0)
        async with contextlib.aclosing(self.remote.frames(self._hello)) as frames:
            async for frame in frames:
                self._tell_connection(frame is not None)
                if frame:
                    self._tell(frame)
                    if frame.phase == "over":
                        return
                    if frame.phase == "deciding" and frame.version >= self.version:
                        await self._move()

    def _hello(self) -> dict[str, Any]:
        read = {"version": self.frame.version, "notes": self.frame.notes} if self.frame else {}
        return {"seat": self.seat, **read}

    def _tell(self, frame: Frame) -> None:
        last, self.frame = self.frame, frame
        for told in frame.news:
            self.screen.write(told.text, "cyan" if told.chat else "")
        if frame.phase in ("waiting", "over") and not (last and last.status == frame.status):
            self.screen.write(frame.status, "bold")

    def _tell_connection(self, connected: bool) -> None:
        if connected != self.connected:
            say, self.connected = self.screen.words.say, connected
            text = say("Connected again.") if connected else say("The connection is lost. Trying again.")
            self.screen.write(text, "yellow")

    async def _move(self) -> None:
        seen = await self._call(SeatEvents, "/events", version=self.version)
        if seen.legal:
            view = self._view(seen)
            step = await _in_background(lambda: self._chosen(view))
            await self._call(Reply, "/step", version=seen.version, step=step)

    def _view(self, seen: SeatEvents) -> View:
        # Events that the rules here never tell can raise anything.
        try:
            memory = self.memory if seen.goes_on else self.game.empty_memory()
            memory = memory.after([received(events) for events in seen.steps])
            view = View(self.game, self.seat, self.seat, None, memory)
            legal = view.legal_steps()
        except Exception as error:
            raise InputError(OTHER_RULES) from error
        if legal != seen.legal:
            raise InputError(OTHER_RULES)
        self.version, self.memory = seen.version, memory
        return view

    def _chosen(self, view: View) -> str:
        try:
            return checked_step(step_of(self.bot.player, view), view)
        except InputError as error:
            phrase = Phrase(
                "The bot {name} failed: {cause} Its seat is kept, and the same command goes on.",
                name=self.bot.name,
                cause=error.phrase,
            )
            raise InputError(phrase) from error

    async def _call(self, shape: type[Shape], route: str, **body: object) -> Shape:
        """Nobody is there to try again, and every request is safe to repeat."""
        while True:
            try:
                answer = await asyncio.to_thread(self.remote.call, shape, route, {"seat": self.seat, **body})
            except UnreachableError:
                self._tell_connection(False)
            except BusyError:
                pass
            else:
                self._tell_connection(True)
                return answer
            await asyncio.sleep(RETRY_SECONDS)


async def _in_background(think: Callable[[], str]) -> str:
    """The connection stays alive meanwhile. Unlike `asyncio.to_thread`, Ctrl-C waits for no stuck bot."""
    future: Future[str] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(think())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)
