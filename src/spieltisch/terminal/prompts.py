"""A prompt at which news may arrive without harming what has been typed."""

import asyncio
import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Protocol

from prompt_toolkit import PromptSession
from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys
from prompt_toolkit.renderer import CPR_Support

from spieltisch.terminal.screen import Screen, is_typing
from spieltisch.text.words import printable


class Prompt(Protocol):
    async def read(self) -> str:
        """The next line. Ctrl-C and the end of input raise `EOFError`."""

    def interrupted(self, prompt: str) -> contextlib.AbstractContextManager[None]:
        """Goes around writing. Afterwards the prompt has this text, and behind it what was typed."""


@contextlib.contextmanager
def open_prompt(screen: Screen) -> Iterator[Prompt]:
    if not is_typing():
        yield PipedPrompt(screen)
    elif screen.plain:
        keyboard = create_input()
        prompt = AppendingPrompt(screen)

        def take_keys() -> None:
            for press in keyboard.read_keys():
                prompt.keys.put_nowait(press.key)
            if keyboard.closed:
                prompt.keys.put_nowait(Keys.ControlC)

        with keyboard.raw_mode(), keyboard.attach(take_keys):
            yield prompt
    else:
        yield EditingPrompt()


class EditingPrompt:
    """Redraws its line below the news, and has history and cursor keys."""

    def __init__(self) -> None:
        self.prompt = ""
        self.session: PromptSession[str] = PromptSession(lambda: f"{self.prompt}> ")
        # News would outdate the terminal's answer about where the cursor is, and a single line needs none.
        self.session.app.renderer.cpr_support = CPR_Support.NOT_SUPPORTED

    async def read(self) -> str:
        try:
            return await self.session.prompt_async(handle_sigint=False)
        except KeyboardInterrupt:
            raise EOFError from None

    @contextlib.contextmanager
    def interrupted(self, prompt: str) -> Iterator[None]:
        """Not by `patch_stdout`, whose thread would write the news after the prompt that follows from it."""
        app = self.session.app
        if app.is_running:
            app.renderer.erase()
        yield
        self.prompt = prompt
        app.invalidate()


class AppendingPrompt:
    """Only appends: after news it writes the prompt and the typed text again, on a new line."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.keys: asyncio.Queue[str] = asyncio.Queue()
        self.prompt = ""
        # None while no line is being read.
        self.typed: str | None = None

    async def read(self) -> str:
        self.typed = ""
        self._show()
        try:
            while (key := await self.keys.get()) not in (Keys.ControlM, Keys.ControlJ):
                self._press(key, self.typed)
            return self.typed
        finally:
            self.typed = None
            print(flush=True)

    def _press(self, key: str, typed: str) -> None:
        if key == Keys.ControlC or (key == Keys.ControlD and not typed):
            raise EOFError
        shorter: dict[str, str] = {
            Keys.Backspace: typed[:-1],
            Keys.ControlU: "",
            Keys.ControlW: typed[: typed.rstrip().rfind(" ") + 1],
        }
        if key in shorter:
            self.typed = shorter[key]
            print("\b \b" * (len(typed) - len(self.typed)), end="", flush=True)
        elif not isinstance(key, Keys):
            self.typed = typed + printable(key)
            print(printable(key), end="", flush=True)

    def _show(self) -> None:
        print(self.screen.prompt_line(self.prompt), self.typed, sep="", end="", flush=True)

    @contextlib.contextmanager
    def interrupted(self, prompt: str) -> Iterator[None]:
        if self.typed is not None:
            print()
        yield
        self.prompt = prompt
        if self.typed is not None:
            self._show()


class PipedPrompt:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    async def read(self) -> str:
        loop = asyncio.get_running_loop()
        lines: asyncio.Queue[str] = asyncio.Queue()

        def wait_for_line() -> None:
            line = sys.stdin.readline() if sys.stdin else ""
            with contextlib.suppress(RuntimeError):
                loop.call_soon_threadsafe(lines.put_nowait, line)

        # A daemon, since a pipe that stays silent must not keep the program from ending.
        threading.Thread(target=wait_for_line, daemon=True).start()
        if not (line := await lines.get()):
            raise EOFError
        return line.rstrip("\r\n")

    @contextlib.contextmanager
    def interrupted(self, prompt: str) -> Iterator[None]:
        yield
        print(self.screen.prompt_line(prompt), flush=True)
