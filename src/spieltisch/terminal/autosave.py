"""Playing a local game so that it is saved after each step."""

import contextlib
import time
from pathlib import Path

from spieltisch.bots.base import bot_names
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.signals import uninterrupted
from spieltisch.terminal.local_game import LocalGame
from spieltisch.terminal.saves import SaveFile, rescue
from spieltisch.text.seats import HUMAN
from spieltisch.text.shell import shell_word
from spieltisch.text.words import printable

# Bots among themselves take thousands of steps a second. Saving gets one part in so many of their time.
BOTS_SAVING_SHARE = 20


def play_and_save(
    game: LocalGame, resumed: SaveFile | None = None, save: Path | None = None, replace: bool = False
) -> None:
    """A resumed file is written in place, unless `save` names another."""
    autosave = Autosave(game, resumed, save, replace)
    failure = None
    try:
        with contextlib.suppress(KeyboardInterrupt, EOFError):
            game.play(autosave.after_change, autosave.on_request)
    except InputError as error:
        failure = error
    finally:
        with uninterrupted():
            path = autosave.save()
    game.screen.write()
    _tell_what_next(game, path)
    if failure:
        raise failure


class Autosave:
    """Raises at once if the game can be saved nowhere."""

    def __init__(self, game: LocalGame, resumed: SaveFile | None, save: Path | None, replace: bool) -> None:
        self.game = game
        self.file = resumed
        # With no file named, a finished game moves from one part of the data folder to the other.
        self.moves_when_over = not save and (resumed is None or resumed.in_unfinished_folder)
        self.due = 0.0
        self.failing = False
        try:
            if save:
                self._start_in(save, replace)
            else:
                self.save()
        except InputError as error:
            raise InputError(
                Phrase(
                    "The game cannot be saved. {cause} --save FILE names another place.",
                    cause=error.phrase,
                )
            ) from None

    def _start_in(self, path: Path, replace: bool) -> None:
        if replace and (kept := rescue(path)):
            self.game.screen.write(
                self.game.say(
                    "That file held an unfinished game, which is now in {path}.", path=shell_word(kept)
                )
            )
        file = SaveFile(path)
        file.write(self.game.record(), replace)
        self._move_to(file)

    def after_change(self) -> None:
        """A disk that fills up is told of once, and does not end the game."""
        if not self.game.table.people and time.monotonic() < self.due:
            return
        began = time.monotonic()
        try:
            self.save()
            self.failing = False
        except InputError as error:
            if not self.failing:
                self._warn(Phrase("The game is not saved. {cause}", cause=error.phrase))
            self.failing = True
        self.due = began + (time.monotonic() - began) * BOTS_SAVING_SHARE

    def on_request(self) -> None:
        try:
            path = shell_word(self.save().absolute())
        except InputError as error:
            self._warn(Phrase("The game is not saved. {cause}", cause=error.phrase))
        else:
            self.game.screen.write(self.game.say("The game is saved after every step, in {path}", path=path))

    def save(self) -> Path:
        """If its file cannot be written, or another terminal has written it, the game gets a new one."""
        record, over = self.game.record(), self.game.table.outcome is not None
        trouble = None
        if self.file and not (over and self.moves_when_over):
            try:
                self.file.write(record)
                return self.file.path
            except InputError as error:
                trouble = error
        file = SaveFile.at_home(record, over)
        self._move_to(file)
        self.moves_when_over = not over
        if trouble:
            self._warn(
                Phrase("{cause} This game is now saved in {path}", cause=trouble.phrase, path=file.path)
            )
        return file.path

    def _move_to(self, file: SaveFile) -> None:
        before, self.file = self.file, file
        if before and before.in_unfinished_folder and before.path.resolve() != file.path.resolve():
            before.remove()

    def _warn(self, phrase: Phrase) -> None:
        self.game.screen.write(printable(self.game.screen.words.phrase(phrase)), "red")


def _tell_what_next(game: LocalGame, path: Path) -> None:
    screen, say, table = game.screen, game.say, game.table
    file = shell_word(path.absolute())
    if table.outcome:
        screen.write_for_copying(say("The record is in {path}", path=file))
        if table.people:
            screen.write(say("To learn from this game, run:"))
            screen.write_command(f"review {file} --seat {table.people[0]}")
        return
    flags = ["--hints"] if table.hints else []
    kinds = [seat.kind for seat in table.seats]
    # A record never names code to run, so the command has to.
    if set(kinds) - {HUMAN, *bot_names()}:
        flags += ["--seats", shell_word(",".join(kinds))]
    screen.write_for_copying(say("The game is saved. To go on, run:"))
    screen.write_command(" ".join(["play", "--resume", file, *flags]))
