"""Writing to the terminal and reading from it: in colour, as plain text, or for a braille display."""

import contextlib
import os
import re
import select
import shutil
import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from spieltisch.printing.braille import DISPLAY_WIDTH, wrapped
from spieltisch.text.commands import QUIT
from spieltisch.text.detail import Detail
from spieltisch.text.menu import Choice, best_fits, out_of_range, tokens
from spieltisch.text.parser import means_quit
from spieltisch.text.shell import own_command
from spieltisch.text.words import Words, system_language

if TYPE_CHECKING:
    from types import ModuleType

TWO_COLUMNS_FROM = 10
NUMBER_WIDTH = 5
# In place of the index of a choice.
BACK = -1
DUMB_TERMINALS = ("dumb", "unknown")
# More than any window has, for a dumb terminal or the far end of a pipe may not tell its height.
BLANK_LINES = 200
# Longer than the gap in a double press, or between the repeats of a held key.
QUIET_SECONDS = 0.3


def is_typing() -> bool:
    """Whether lines come from a keyboard, and not from a pipe or a closed input."""
    return sys.stdin is not None and sys.stdin.isatty()


def drop_typed_ahead() -> None:
    """Waits until the keyboard is quiet, so that the next line answers a prompt that was seen."""
    if not is_typing():
        return
    if sys.platform == "win32":
        import msvcrt

        time.sleep(QUIET_SECONDS)
        while msvcrt.kbhit():
            while msvcrt.kbhit():
                msvcrt.getwch()
            time.sleep(QUIET_SECONDS)
    else:
        import termios

        # A closed terminal refuses, and the prompt then finds the end of its input.
        with contextlib.suppress(termios.error):
            while True:
                termios.tcflush(sys.stdin, termios.TCIFLUSH)
                time.sleep(QUIET_SECONDS)
                if not select.select([sys.stdin], [], [], 0)[0]:
                    break


class Screen:
    """Everything is written as text, never as markup."""

    def __init__(
        self, words: Words, plain: bool = False, braille: bool = False, detail: Detail = Detail.NORMAL
    ) -> None:
        self.words = words
        self.braille = braille
        self.detail = detail
        self.plain = plain or braille or os.environ.get("TERM") in DUMB_TERMINALS or not sys.stdout.isatty()
        # What a command that we print must repeat, to look the same.
        self.flags = ["--braille"] if braille else ["--plain"] if plain else []
        if words.language != system_language():
            self.flags += ["--lang", words.language]
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.line_editor: ModuleType | None = None
        if not self.plain:
            with contextlib.suppress(ImportError):
                import readline

                self.line_editor = readline

    def write(self, text: str = "", style: str = "") -> None:
        if self.braille:
            print(*wrapped(text, self.words.language), sep="\n", flush=True)
        elif self.plain:
            print(text, flush=True)
        else:
            self.console.print(Text(text, style))

    def write_for_copying(self, text: str) -> None:
        """A command or a path, which only a braille line may break."""
        if self.braille:
            self.write(text)
        else:
            print(text, flush=True)

    def write_command(self, arguments: str) -> None:
        self.write_for_copying(" ".join([own_command(), arguments, *self.flags]))

    def draw(self, picture: RenderableType) -> None:
        self.console.print(picture)

    def page(self, markdown: str) -> None:
        if self.plain:
            self.write(re.sub(r"^#+ |[*`]", "", markdown.strip(), flags=re.MULTILINE))
        else:
            from rich.markdown import Markdown

            self.console.print(Markdown(markdown), width=min(self.console.width, 100))

    def menu(self, choices: Sequence[Choice]) -> None:
        if self.plain:
            for number, choice in enumerate(choices, 1):
                self.write(f"{number}. {self._short(choice) if self.braille else choice.line}")
            return
        width = max((len(choice.text) for choice in choices if choice.note), default=0)
        lines = [
            Text.assemble((f"{number:>3}", "bold cyan"), f"  {choice.text:<{width}}  ", (choice.note, "dim"))
            for number, choice in enumerate(choices, 1)
        ]
        if len(lines) >= TWO_COLUMNS_FROM and 2 * max(map(len, lines)) <= self.console.width:
            grid, half = Table.grid(), (len(lines) + 1) // 2
            for row in range(half):
                grid.add_row(*lines[row::half])
            self.console.print(grid)
        else:
            for line in lines:
                self.console.print(self._hanging(line))

    def _hanging(self, line: Text) -> Text:
        """What does not fit goes on under the choice's words, so that the numbers stand alone."""
        rest = line[NUMBER_WIDTH:].wrap(self.console, max(1, self.console.width - NUMBER_WIDTH))
        return line[:NUMBER_WIDTH] + Text("\n" + " " * NUMBER_WIDTH).join(rest)

    @staticmethod
    def _short(choice: Choice) -> str:
        """A braille line holds the choice alone, and what it does follows below."""
        return "\n  ".join(filter(None, (choice.short or choice.text, choice.note)))

    def clear(self) -> None:
        """The screen, what has scrolled off it, and the lines typed so far. Plain text scrolls it away."""
        if self.plain:
            print("\n" * max(BLANK_LINES, 2 * shutil.get_terminal_size().lines), end="", flush=True)
            return
        self.console.clear()
        if not self.console.legacy_windows:
            print("\x1b[3J", end="", flush=True)
        if self.line_editor:
            self.line_editor.clear_history()

    def prompt_line(self, prompt: str) -> str:
        """What does not fit a braille line is written above it."""
        if not self.braille:
            return f"{prompt}> "
        *above, last = wrapped(f"{prompt}>", self.words.language, DISPLAY_WIDTH - 1)
        for line in above:
            self.write(line)
        return f"{last} "

    def read(self, prompt: str) -> str:
        if sys.stdin is None:
            raise EOFError
        line = input(self.prompt_line(prompt))
        if not is_typing():
            print()
        return line

    def choose(
        self, question: str, choices: Sequence[Choice], default: int = 0, may_go_back: bool = False
    ) -> int:
        """The index of a choice, picked by number or by its words. An empty line takes the default.

        Quitting ends the input, as Ctrl-D does.
        """
        self.write(question, "bold")
        self.menu(choices)
        if may_go_back:
            self.write(self.words.say("0 goes back."), "dim")
        while True:
            typed = tokens(self.read("")) or [str(default + 1)]
            if means_quit(self.words, typed):
                raise EOFError
            if may_go_back and typed == ["0"]:
                return BACK
            if len(typed) == 1 and typed[0].isdigit():
                found = [str(index) for index in range(len(choices)) if typed[0] == str(index + 1)]
            else:
                found = best_fits(
                    typed[:8], {str(index): choice.text for index, choice in enumerate(choices)}
                )
            if len(found) == 1:
                return int(found[0])
            leaving = self.words.say('"{word}" leaves.', word=QUIT)
            self.write(f"{out_of_range(self.words, len(choices))} {leaving}", "red")
