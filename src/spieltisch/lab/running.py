"""Runs an experiment under a progress bar, and keeps its finished games whatever stops it."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.jobs import Executor, in_order, local_executor
from spieltisch.core.signals import uninterrupted
from spieltisch.lab.checkpoint import Checkpoint
from spieltisch.lab.experiment import Standing


class InterruptedRunError(InputError):
    """Ctrl-C, a closed window, or a request to terminate."""


def check_count(option: str, value: int, most: int) -> None:
    if not 1 <= value <= most:
        raise InputError(
            Phrase(
                "{option} must be from 1 to {most}, not {value}.",
                option=option,
                most=most,
                value=quoted(value),
            )
        )


@contextlib.contextmanager
def progress(games: int, done: int = 0) -> Iterator[Callable[[int, str], None]]:
    """Yields what to call with the number of games done and a note."""
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}")
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=2, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=games, completed=done)
        yield lambda done, note: bar.update(task, completed=done, description=note)


@contextlib.contextmanager
def saving_on_failure(save: Callable[[], Phrase | None]) -> Iterator[None]:
    """If the run stops early, `save` saves what is finished and says so, after the reason."""
    try:
        yield
    except BaseException as error:
        with uninterrupted():
            kept = save()
        if not isinstance(error, InputError | KeyboardInterrupt):
            raise
        phrase = error.phrase if isinstance(error, InputError) else Phrase("Interrupted.")
        if kept:
            phrase = Phrase("{reason} {kept}", reason=phrase, kept=kept)
        raise (InputError if isinstance(error, InputError) else InterruptedRunError)(phrase) from error


def worker_pool(
    processes: int | None, scheduler: str | None, jobs: int
) -> contextlib.AbstractContextManager[Executor]:
    if scheduler is None:
        return local_executor(processes, jobs)
    from spieltisch.lab.cluster import connected

    return connected(scheduler)


def run_experiment(
    checkpoint: Checkpoint[Standing], jobs: int | None, scheduler: str | None, fresh: bool
) -> Standing:
    """The checkpoint stays, for the caller to delete once the result has been told."""
    contest, size = checkpoint.contest, checkpoint.contest.games_a_rotation
    standing = contest.standing() if fresh else checkpoint.load()
    if standing.count:
        print(f"Resuming after {standing.count * size} games; --fresh starts anew.", file=sys.stderr)

    def save() -> Phrase | None:
        if not standing.count:
            checkpoint.delete()
            return None
        checkpoint.save(standing)
        games = standing.count * size
        return Phrase("Finished games are kept ({games}); the same command goes on from there.", games=games)

    numbers = range(0) if contest.is_decided(standing) else range(standing.count, contest.rotations)
    with (
        saving_on_failure(save),
        worker_pool(jobs, scheduler, len(numbers)) as workers,
        progress(contest.rotations * size, numbers.start * size) as show,
    ):
        for rotation in in_order(contest.rotation, numbers, workers):
            checkpoint.admit(rotation.sources)
            checkpoint.write_records(standing.count, rotation)
            standing = contest.after(standing, rotation)
            if contest.is_decided(standing):
                break
            checkpoint.save_if_due(standing)
            show(standing.count * size, contest.note(standing))
    checkpoint.save(standing)
    return standing
