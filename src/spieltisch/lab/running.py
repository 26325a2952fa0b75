"""Runs an experiment under a progress bar, and keeps its finished games whatever stops it."""

import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.jobs import Executor, in_order, local_executor
from spieltisch.lab.arena import Contest, RunningScore
from spieltisch.lab.checkpoint import Checkpoint


class InterruptedRunError(InputError):
    """Ctrl+C, or a request to terminate."""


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
def on_stop_signals(handler: Any) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextlib.contextmanager
def saving_on_failure(save: Callable[[], Phrase | None]) -> Iterator[None]:
    """If the run stops early, `save` saves what is finished and says so, after the reason."""
    try:
        with on_stop_signals(signal.default_int_handler):
            yield
    except (InputError, KeyboardInterrupt) as error:
        phrase = error.phrase if isinstance(error, InputError) else InputError(Phrase("Interrupted.")).phrase
        with on_stop_signals(signal.SIG_IGN):
            kept = save()
        if kept:
            phrase = InputError(Phrase("{reason} {kept}", reason=phrase, kept=kept)).phrase
        raise (InputError if isinstance(error, InputError) else InterruptedRunError)(phrase) from error


def worker_pool(
    processes: int | None, scheduler: str | None, jobs: int
) -> contextlib.AbstractContextManager[Executor]:
    if scheduler is None:
        return local_executor(processes, jobs)
    from spieltisch.lab.cluster import connected

    return connected(scheduler)


def run_arena(
    contest: Contest,
    jobs: int | None = None,
    scheduler: str | None = None,
    records: Path | None = None,
    fresh: bool = False,
) -> RunningScore:
    checkpoint, sides = Checkpoint(contest, records), len(contest.sides)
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
            checkpoint.write_records(standing.shares.count, rotation)
            standing = standing.after(rotation)
            if contest.is_decided(standing):
                break
            checkpoint.save_if_due(standing)
            score = "score {:.3f} ({:.3f} to {:.3f})".format(*standing.shares.estimate())
            show(standing.shares.count * sides, score)
    checkpoint.delete()
    return standing
