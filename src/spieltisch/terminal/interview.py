"""A row of menus, in which 0 goes back to the one before."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from spieltisch.terminal.screen import BACK, Screen
from spieltisch.text.menu import Choice

Result = TypeVar("Result")


class _BackError(Exception):
    pass


class Interview:
    """To go back it starts again, and gives all but the last of the answers by itself."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.words = screen.words
        self._answers: list[int] = []
        self._asked = 0
        self._settled = 0

    def settle(self) -> None:
        """The answers so far cannot be taken back."""
        self._settled = self._asked

    def conduct(self, questions: Callable[["Interview"], Result]) -> Result:
        while True:
            self._asked = 0
            try:
                return questions(self)
            except _BackError:
                self._answers.pop()

    def choose(self, question: str, choices: Sequence[Choice], default: int = 0) -> int:
        if self._asked == len(self._answers):
            chosen = self.screen.choose(question, choices, default, may_go_back=self._asked > self._settled)
            if chosen == BACK:
                raise _BackError
            self._answers.append(chosen)
        self._asked += 1
        return self._answers[self._asked - 1]
