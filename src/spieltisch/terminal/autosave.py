"""Playing a local game so that it is saved however it stops."""

import contextlib
import signal
from collections.abc import Iterator
from pathlib import Path

from spieltisch.core.errors import InputError
from spieltisch.terminal.local_game import LocalGame
from spieltisch.terminal.saves import rescue, save_at_home, unfinished_folder
from spieltisch.text.shell import own_command, shell_word
from spieltisch.text.words import printable


def play_and_save(game: LocalGame, resumed: Path | None, save: Path | None) -> None:
    """A resumed file of the user's is written in place, unless `save` names another."""
    screen, say = game.screen, game.say
    ours = resumed if resumed and resumed.resolve().parent == unfinished_folder().resolve() else None
    if save is None and not ours:
        save = resumed
    elif save:
        if save != resumed and (kept := rescue(save)):
            screen.write(
                say("That file held an unfinished game, which is now in {path}.", path=shell_word(kept))
            )
        game.record().save(save)
    try:
        with _stopped_by_signals():
            game.play()
    except (KeyboardInterrupt, EOFError):
        pass
    finally:
        path, trouble = _save(game, save)
        if ours and ours.resolve() != path.resolve():
            ours.unlink(missing_ok=True)
    screen.write()
    if trouble:
        screen.write(printable(screen.words.phrase(trouble.phrase)), "red")
    if game.table.outcome:
        screen.write_for_copying(say("The record is in {path}", path=shell_word(path)))
        if game.table.people:
            screen.write(say("To learn from this game, run:"))
            screen.write_for_copying(
                f"{own_command()} review {shell_word(path)} --seat {game.table.people[0]}"
            )
    else:
        screen.write_for_copying(say("The game is saved. To go on, run:"))
        screen.write_for_copying(f"{own_command()} play --resume {shell_word(path)}")


def _save(game: LocalGame, save: Path | None) -> tuple[Path, InputError | None]:
    """If the file cannot be written after all, the game goes to the data folder."""
    trouble = None
    if save:
        try:
            game.record().save(save)
            return save, None
        except InputError as error:
            trouble = error
    return save_at_home(game.record(), game.table.outcome is not None), trouble


@contextlib.contextmanager
def _stopped_by_signals() -> Iterator[None]:
    """A closed window or a shutdown stops the game as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    before = [signal.signal(number, signal.default_int_handler) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
