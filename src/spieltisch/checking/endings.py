"""Whole games without events or copies: do they end, and are the winners a bit set?"""

import contextlib
import random
from typing import NamedTuple

from spieltisch.checking.definition import resolved
from spieltisch.checking.faults import FaultError
from spieltisch.checking.probe import OutOfTimeError, Probe
from spieltisch.checking.traces import Trace, choices, ending_of, record, start
from spieltisch.core.errors import Phrase
from spieltisch.core.game import Game
from spieltisch.core.position import OVER
from spieltisch.core.tensor import Encoding

# A game is endless after so many steps, if that is also so many times the longest game that ended.
ENDLESS, TIMES_THE_LONGEST = 20_000, 50
# A stated bound above this is taken on trust, and such a game is left after half as many steps.
TRUSTED = 10_000
# How seldom a fair game may look as if its winners were seats' numbers.
COINCIDENCE = 1e-5


class Result(NamedTuple):
    actions: list[int]
    winners: int
    reason: str
    scores: tuple[int, ...]


def check_endings(probe: Probe, game: Game, count: int, at_the_latest: float) -> list[Result]:
    """Plays up to `count` games. A suspicion, or a game once begun, is followed up until `at_the_latest`."""
    results: list[Result] = []
    usual, probe.deadline = probe.deadline, at_the_latest
    probe.enter(game)
    try:
        longest = _longest(probe, game)
        for seed in range(10 * count):
            if (seed >= count or probe.now > usual) and not _may_be_numbers(game, results):
                break
            result = _play(probe, game, seed, longest, results)
            if result is None:
                break
            results.append(result)
            _check_winners(probe, game, results)
    except OutOfTimeError:
        pass
    return results


def _longest(probe: Probe, game: Game) -> int | None:
    encoding = resolved(probe, game.title, "tensor")
    if not encoding:
        return None
    if not isinstance(encoding, Encoding):
        raise probe.wrong_type(game.title, "tensor", encoding, "Encoding")
    longest: int = probe.typed("int >= 0", encoding, "longest", game.options)
    return longest


def _play(probe: Probe, game: Game, seed: int, longest: int | None, ended: list[Result]) -> Result | None:
    rng, actions, steps = random.Random(f"ending {seed}"), list[int](), list[str]()
    probe.enter(game, steps)
    position, is_trusted = start(probe, game), (longest or 0) > TRUSTED
    limit = TRUSTED // 2 if is_trusted else ENDLESS if longest is None else min(ENDLESS, 10 * longest + 1000)
    try:
        while position.actor != OVER and len(actions) < limit:
            legal, odds = choices(probe, game, position)
            actions += rng.choices(legal, odds or None)
            steps.append(game.notation[actions[-1]])
            probe.at = len(steps)
            probe.call(position, "apply", actions[-1])
    except FaultError:
        # The closer look may find the cause a step earlier.
        with contextlib.suppress(OutOfTimeError):
            record(probe, Trace(game, 1), len(actions), actions)
        raise
    if position.actor == OVER:
        if longest is not None and len(actions) > longest:
            problem = Phrase(
                "It allows {most} steps, but this game has {count}. Raise it.",
                most=longest,
                count=len(actions),
            )
            raise probe.fault("Encoding.longest", "", problem)
        return Result(actions, *ending_of(probe, game, position))
    is_unusual = all(TIMES_THE_LONGEST * len(result.actions) <= limit for result in ended)
    if not is_trusted and len(actions) >= limit and (longest is not None or is_unusual):
        probe.at = min(len(steps), 100)
        problem = Phrase(
            "A random game that begins as below has not ended after {count} steps. Call finish when the game "
            "is over. If it can go on for ever, add a limit of turns.",
            count=len(actions),
        )
        raise probe.fault(position, "apply", problem)
    return None


def _decided(results: list[Result]) -> list[Result]:
    """A limit may well end a game before the last seat has had a chance."""
    return [result for result in results if not result.reason.endswith("-limit")]


def _may_be_numbers(game: Game, results: list[Result]) -> bool:
    """As a bit set, the number of seat 0 is nobody, and no seat's number is the last seat."""
    decided = _decided(results)
    return game.players > 1 and bool(decided) and all(result.winners < game.players for result in decided)


def _check_winners(probe: Probe, game: Game, results: list[Result]) -> None:
    if not _may_be_numbers(game, results):
        return
    won = [result for result in _decided(results) if result.winners]
    reasons = {result.reason for result in won}
    unwon = [result for result in results if not result.winners and result.reason in reasons]
    if not unwon:
        return
    have_the_best_score = len(won) >= 5 and all(
        result.scores and result.scores[result.winners] == max(result.scores) for result in won + unwon
    )
    differ = sum(len(set(result.scores)) > 1 for result in unwon) >= 3
    luck = ((game.players - 1).bit_length() / game.players) ** len(won)
    if luck < COINCIDENCE or (have_the_best_score and differ):
        shortest = min((result.actions for result in unwon), key=len)
        position = start(probe, game)
        probe.enter(game, [game.notation[action] for action in shortest])
        probe.at = len(shortest)
        problem = Phrase(
            "Seat {last} won none of {count} games, and some had no winner. So finish seems to get a seat's "
            "number, but it takes a bit set. Write finish(1 << seat, reason).",
            last=game.players - 1,
            count=len(results),
        )
        raise probe.fault(position, "apply", problem)
