"""Runs the checks in order, each with its share of the calls, and seeks the shortest record for a fault.

A check relies on those before it, so the first fault ends the run: a later one might only be its effect.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spieltisch.checking import definition, hooks, knowledge, rules, sight, words
from spieltisch.checking.endings import check_endings
from spieltisch.checking.faults import Fault, FaultError
from spieltisch.checking.probe import OutOfTimeError, Probe
from spieltisch.checking.samples import Samples
from spieltisch.checking.traces import Trace, record
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game
from spieltisch.core.position import OVER
from spieltisch.text.words import LANGUAGES

GAMES = 24
# The calls of the game's code for all checks, and for seeking a shorter record.
BUDGET, SHORTENING = 300_000, 100_000
# The first game is cut short, so that even a slow game gets through every check once.
FIRST_STEPS, STEPS = 80, 260
# A longer game is not followed to its end with every view.
FINALE_STEPS = 2000
# The shares of the budget for playing the games, and for playing others to their ends.
RECORDING, ENDINGS = 8, 8

Check = Callable[[Probe, Trace], object]


class Stage(NamedTuple):
    # What it tests, by the names in the manual.
    name: str
    share: int
    check: Check
    # Whether it needs to see a game end.
    with_finale: bool = False


@dataclass
class Report:
    fault: Fault | None = None
    # Who sees what of one deal.
    deal: list[str] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
    games: int = 0
    steps: int = 0
    option_sets: int = 0


def check(
    probe: Probe,
    game_id: str,
    choose: definition.Chooser = lambda title: {},
    games: int = GAMES,
) -> Report:
    """Bad options raise an `InputError`."""
    try:
        return Suite(probe, game_id, choose, games).run()
    except FaultError as error:
        return Report(error.fault)
    except InputError:
        raise
    except Exception as error:
        # What a method returned was so odd that it failed in our hands.
        return Report(probe.crash(error).fault)


class Suite:
    def __init__(self, probe: Probe, game_id: str, choose: definition.Chooser, count: int) -> None:
        self.probe, self.count = probe, count
        self.title = definition.load_title(probe, game_id)
        self.games = definition.games_to_check(probe, self.title, choose)
        for game in self.games:
            definition.check_game(probe, game)
        definition.check_about(probe, self.title)
        self.traces: list[Trace] = []
        self.finale: list[Trace] = []
        self.samples = Samples(self.traces)
        self.report = Report()
        self.unfinished: list[str] = []
        self.on_positions = [
            Stage("apply", 5, rules.check_replay),
            Stage("Position.copy", 7, rules.check_copy),
        ]
        self.later = self._later_stages()
        self.shares = RECORDING + ENDINGS + sum(stage.share for stage in self.on_positions + self.later)

    def _later_stages(self) -> list[Stage]:
        stages = [
            Stage("witnesses", 3, rules.check_witnesses),
            Stage("refusal", 2, rules.check_refusals),
            Stage("random_action", 2, rules.check_random_actions),
            Stage("observe", 6, knowledge.check_observing),
            Stage("secret", 3, self._check_secrecy),
            Stage("Knowledge", 9, knowledge.check_fit),
            Stage("Knowledge.copy", 5, knowledge.check_knowledge_copy),
            Stage("learn", 4, knowledge.check_learning),
            Stage("sample", 20, self.samples.check),
            Stage("sentence", 4, words.check_sentences, with_finale=True),
            Stage("Presenter", 10, words.check_words, with_finale=True),
        ]
        optional = [
            Stage("policy", 4, hooks.check_policy),
            Stage("tensor", 2, hooks.check_tensor),
            Stage("board", 8, hooks.check_board, with_finale=True),
        ]
        return stages + [stage for stage in optional if getattr(self.title, stage.name)]

    def run(self) -> Report:
        report, probe = self.report, self.probe
        for language in LANGUAGES:
            words.presenter_in(probe, self.games[0], language)
        self._record()
        for stage in self.on_positions:
            self._run(stage)
        self._play_to_the_end()
        for stage in self.later:
            self._run(stage)
        first = self.traces[0]
        probe.enter(first.game, first.steps)
        probe.deadline = BUDGET + SHORTENING
        report.deal = sight.deal_lines(probe.words, first)
        with contextlib.suppress(OutOfTimeError):
            report.deal += words.hand_lines(probe, first) if report.deal else []
        self._note_gaps()
        report.games += len(self.traces)
        report.steps += sum(trace.length for trace in self.traces)
        report.option_sets = len({trace.game for trace in self.traces})
        return report

    def _allot(self, share: int) -> None:
        """What a check leaves over goes to those after it."""
        self.probe.deadline = self._part_of_the_rest(share / self.shares)
        self.shares -= share

    def _record(self) -> None:
        usual, *others = self.games
        # Every other game has the usual options, since much is learnt from comparing games.
        games = itertools.cycle([game for other in others or [usual] for game in (usual, other)])
        self._allot(RECORDING)
        allotted = self.probe.deadline
        with contextlib.suppress(OutOfTimeError):
            for seed, game in zip(range(self.count), games, strict=False):
                self.probe.deadline = allotted if seed else self._part_of_the_rest(0.5)
                self.traces.append(trace := Trace(game, seed))
                with self._shortening(game, lambda probe, trace: None):
                    record(self.probe, trace, STEPS if seed else FIRST_STEPS)
        self.traces[1:] = [trace for trace in self.traces[1:] if trace.decisions()]
        first = self.traces[0]
        if (
            not first.decisions()
            and first.length < FIRST_STEPS
            and not (first.looks and first.looks[-1].ending)
        ):
            problem = Phrase("The game is so slow that the time ran out before the first move. Speed it up.")
            raise self.probe.fault(*self.probe.latest, problem)

    def _part_of_the_rest(self, part: float) -> float:
        return self.probe.now + part * (BUDGET - self.probe.now)

    def _play_to_the_end(self) -> None:
        game, at_the_latest = self.games[0], self._part_of_the_rest(0.4)
        self._allot(ENDINGS)
        with self._shortening(game, lambda probe, trace: None):
            results = check_endings(self.probe, game, 4 * self.count, at_the_latest)
        self.report.games += len(results)
        self.report.steps += sum(len(result.actions) for result in results)
        shortest = min((result.actions for result in results), key=len, default=[])
        if 0 < len(shortest) <= FINALE_STEPS and not self._has_ended(self.traces):
            self.probe.deadline = self._part_of_the_rest(0.1)
            with contextlib.suppress(OutOfTimeError):
                record(self.probe, trace := Trace(game, self.count), len(shortest), shortest)
                self.finale.append(trace)

    @staticmethod
    def _has_ended(traces: list[Trace]) -> bool:
        return any(trace.looks[-1].actor == OVER for trace in traces)

    def _run(self, stage: Stage) -> None:
        traces = [*self.traces[:2], *(self.finale if stage.with_finale else ()), *self.traces[2:]]
        self._allot(stage.share)
        allotted = self.probe.deadline
        for trace in traces:
            is_first = trace is traces[0]
            self.probe.deadline = max(allotted, self._part_of_the_rest(0.15)) if is_first else allotted
            self.probe.enter(trace.game, trace.steps)
            try:
                with self._shortening(trace.game, stage.check):
                    stage.check(self.probe, trace)
            except OutOfTimeError:
                if is_first or self.probe.hurried > self.probe.calls:
                    self.unfinished.append(stage.name)
                return

    def _check_secrecy(self, probe: Probe, trace: Trace) -> None:
        if trace.seed < 4 or trace.thorough:
            warnings = sight.check_secrecy(probe, trace)
            self.report.notes += warnings if trace is self.traces[0] else []

    @contextlib.contextmanager
    def _shortening(self, game: Game, check: Check) -> Iterator[None]:
        """After a fault, it examines every moment of the same game, and then of ever shorter new ones."""
        probe = self.probe
        try:
            yield
        except FaultError as error:
            fault = probe.found = error.fault
            script = [game.actions[step] for step in fault.steps]
            probe.deadline = probe.now + SHORTENING
            for seed in range(4 * self.count if 0 < len(fault.steps) <= STEPS else 0):
                trace = Trace(game, self.count + seed, thorough=True)
                try:
                    record(probe, trace, len(fault.steps) - 1, () if seed else script)
                    probe.enter(game, trace.steps)
                    check(probe, trace)
                except FaultError as again:
                    if (again.fault.method, again.fault.problem.text) == (
                        fault.method,
                        fault.problem.text,
                    ) and len(again.fault.steps) < len(fault.steps):
                        fault = probe.found = again.fault
                except OutOfTimeError:
                    break
                if not fault.steps:
                    break
            raise FaultError(fault) from error

    def _note_gaps(self) -> None:
        notes, first = self.report.notes, self.traces[0]
        has_secrets = any(event.secret for events in first.events for event in events)
        if has_secrets and self.samples.hindsight.get(first.game, True) is None:
            notes.append(
                Phrase(
                    "Not checked: whether the hands in samples could have happened. That needs an own_cards "
                    "that holds just the cards that chance deals, one at a time."
                )
            )
        if not self._has_ended(self.traces + self.finale):
            notes.append(Phrase("Not checked: the end of a game. No random game ended soon enough."))
        if self.unfinished:
            names = ", ".join(self.unfinished)
            notes.append(Phrase("Checked only in part, for lack of time: {names}.", names=names))
