"""Runs the suite in a process of its own, so that a game that hangs or dies still gets its report."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from multiprocessing.connection import Connection
from typing import Any

from spieltisch.checking.definition import Chooser
from spieltisch.checking.faults import Fault, own_line
from spieltisch.checking.probe import Probe
from spieltisch.checking.suite import BUDGET, Report, check
from spieltisch.core.errors import InputError, Phrase
from spieltisch.text.words import Words

# Seconds of processor time. A game that has used UNHURRIED gets through the rest of its checks in HURRY.
UNHURRIED, HURRY = 14.0, 1.0
# What one call may take.
PATIENCE = 5.0
POLL_SECONDS = 0.1


class Progress(ctypes.Structure):
    _fields_ = (("call", ctypes.c_long), ("overdue", ctypes.c_long), ("method", ctypes.c_char * 120))


def checked_apart(game_id: str, choose: Chooser, language: str, patience: float = PATIENCE) -> Report:
    context = multiprocessing.get_context("spawn")
    progress, (answers, theirs) = context.RawValue(Progress), context.Pipe(duplex=False)
    arguments = game_id, choose, language, patience, progress, theirs
    process = context.Process(target=_work, args=arguments, daemon=True)
    process.start()
    theirs.close()
    try:
        while not answers.poll(POLL_SECONDS):
            call = progress.call
            if not answers.poll(POLL_SECONDS) and _outlasts(progress, call, answers, patience):
                # The process adds the line and the record, unless compiled code keeps its watcher waiting.
                progress.overdue = call
                if _outlasts(progress, call, answers, 1):
                    return Report(Fault(progress.method.decode(errors="replace"), _hang(patience)))
        answer: Report | InputError = answers.recv()
    except EOFError:
        problem = Phrase(
            "Python itself stopped in this method. Look for a call that ends or crashes the process."
        )
        return Report(Fault(progress.method.decode(errors="replace") or game_id, problem))
    finally:
        process.kill()
        process.join()
        answers.close()
    if isinstance(answer, InputError):
        raise answer
    return answer


def _outlasts(progress: Any, call: int, answers: Connection, seconds: float) -> bool:
    """Waits by computing, so that a busy machine slows this clock as much as it slows the call."""
    until = time.thread_time() + seconds
    while progress.call == call and progress.method and not answers.poll():
        if time.thread_time() > until:
            return True
    return False


def _hang(seconds: float) -> Phrase:
    return Phrase(
        "It has not returned after {seconds} seconds. Look for a loop that never ends.",
        seconds=round(seconds),
    )


def _work(
    game_id: str, choose: Chooser, language: str, patience: float, progress: Any, answers: Connection
) -> None:
    def announce(method: str) -> None:
        progress.call, progress.method = probe.calls, method.encode()[:119]

    def watch() -> None:
        while not (progress.method and progress.overdue == progress.call):
            time.sleep(POLL_SECONDS)
            probe.hurried = (time.process_time() - UNHURRIED) / HURRY * BUDGET
            if parent and not parent.is_alive():
                os._exit(0)
        frames = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        # The innermost line varies from one turn of a loop to the next, but is always inside it.
        hang = probe.fault(*probe.latest, _hang(patience), own_line(frames, probe.package)).fault
        try:
            answers.send(Report(probe.found or hang))
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a game prints must not get into the report.
    sys.stdout = sys.stderr
    probe, parent = Probe(Words(language), announce), multiprocessing.parent_process()
    threading.Thread(target=watch, daemon=True).start()
    try:
        answers.send(check(probe, game_id, choose))
    except InputError as error:
        answers.send(InputError(error.phrase))
