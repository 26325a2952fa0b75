"""Runs an experiment under a progress bar, and keeps its finished games whatever stops it."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.jobs import Executor, in_order, local_executor
from spieltisch.core.signals import uninterrupted
from spieltisch.lab.arena import RunningScore
from spieltisch.lab.checkpoint import Checkpoint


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


def run_arena(checkpoint: Checkpoint, jobs: int | None, scheduler: str | None, fresh: bool) -> RunningScore:
    """The checkpoint stays, for the caller to delete once the result has been told."""
    contest, sides = checkpoint.contest, len(checkpoint.contest.sides)
    standing = RunningScore() if fresh else checkpoint.load()
    if standing.shares.count:
        print(f"Resuming after {standing.shares.count * sides} games; --fresh starts anew.", file=sys.stderr)

    def save() -> Phrase | None:
        if not standing.shares.count:
            checkpoint.delete()
            return None
        checkpoint.save(standing)
        games = standing.shares.count * sides
        return Phrase("Finished games are kept ({games}); the same command goes on from there.", games=games)

    deals = range(0) if contest.is_decided(standing) else range(standing.shares.count, contest.deals)
    with (
        saving_on_failure(save),
        worker_pool(jobs, scheduler, len(deals)) as workers,
        progress(contest.deals * sides, deals.start * sides) as show,
    ):
        for rotation in in_order(contest.rotation, deals, workers):
            checkpoint.admit(rotation.sources)
            checkpoint.write_records(standing.shares.count, rotation)
            standing = standing.after(rotation)
            if contest.is_decided(standing):
                break
            checkpoint.save_if_due(standing)
            score = "score {:.3f} ({:.3f} to {:.3f})".format(*standing.shares.estimate())
            show(standing.shares.count * sides, score)
    checkpoint.save(standing)
    return standing
