# mypyc: compiled
"""Plays every move out on the same sampled deals, and drops those that fall clearly behind."""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import listed
from spieltisch.games.twilight.bots.expert.beliefs import Beliefs
from spieltisch.games.twilight.bots.expert.endgame import Endgame
from spieltisch.games.twilight.bots.expert.stakes import Stakes

# A round of effort is this many decisions of the policy, or three times as many nodes of an endgame.
ROUND: Final = 25
# A playout follows the policy, a little loosely, until so few cards are left, and is then solved.
TEMPERATURE: Final = 4.0
SOLVED_CARDS: Final = 7
# Steps of the beliefs before the first deal, and between two.
FIRST_STEPS: Final = 16
STEPS: Final = 3
# No move is dropped before this many deals, and then only if it is so many standard errors behind.
FEWEST_DEALS: Final = 24.0
CERTAINTY: Final = 3.0
# Moves can agree on many deals and differ on a rare one, so the spread between them is never taken as 0.
LEAST_VARIANCE: Final = 25.0


@final
class Candidate:
    def __init__(self, move: i64, total: float) -> None:
        self.move: i64 = move
        self.total = total
        self.latest = 0.0


@final
class RootSearch:
    def __init__(self, beliefs: Beliefs, stakes: Stakes, endgame_cards: i64) -> None:
        """With no more than `endgame_cards` left, the sampled deals are solved from the start."""
        self.beliefs = beliefs
        self.policy = beliefs.policy
        self.deal = beliefs.deal.copy()
        left = self.deal.cards_left()
        self.solved: i64 = left if left <= endgame_cards else SOLVED_CARDS
        self.endgame = Endgame(stakes, self.deal.solo, self.solved)
        # The policy's own opinion of a move counts as much as this many deals. In an endgame it breaks ties.
        self.trust = 0.1 if left <= endgame_cards else float(left)
        features = self.policy.features
        features.look_at(self.deal)
        self.runners = [
            Candidate(move, self.trust * features.merit(move, self.policy.weights))
            for move in listed(self.deal.moves())
        ]
        # The last to be dropped comes first.
        self.dropped: list[Candidate] = []
        self.deals = 0.0
        self.variances = 0.0
        self.allowed: i64 = 0
        self.decisions: i64 = 0

    def leader(self) -> Candidate:
        best = self.runners[0]
        for runner in self.runners:
            if runner.total > best.total:
                best = runner
        return best

    def ranking(self) -> list[int]:
        running = sorted(self.runners, key=lambda runner: -runner.total)
        return [runner.move for runner in running + self.dropped]

    def is_decided(self) -> bool:
        return len(self.runners) == 1

    def run(self, rounds: i64) -> None:
        self.allowed += rounds * ROUND
        while self.spent() < self.allowed and not self.is_decided():
            self.beliefs.wander(STEPS if self.deals > 0.0 else FIRST_STEPS)
            self.try_moves()
            if self.deals >= FEWEST_DEALS:
                self.drop_last()

    def spent(self) -> i64:
        return self.decisions + self.beliefs.weighed + self.endgame.nodes // 3

    def try_moves(self) -> None:
        mean, luck = 0.0, self.beliefs.dice.state
        for runner in self.runners:
            # Every move meets the same luck.
            self.beliefs.dice.state = luck
            runner.latest = self.played_out(runner.move)
            runner.total += runner.latest
            mean += runner.latest / float(len(self.runners))
        for runner in self.runners:
            self.variances += (runner.latest - mean) * (runner.latest - mean) / float(len(self.runners) - 1)
        self.deals += 1.0

    def played_out(self, move: i64) -> float:
        deal = self.deal
        deal.become(self.beliefs.deal)
        deal.make(move)
        self.decisions += 2
        while deal.cards_left() > self.solved:
            deal.make(self.policy.pick(deal, TEMPERATURE, self.beliefs.dice))
            self.decisions += 1
        return self.endgame.solve(deal, 0, -math.inf, math.inf)

    def drop_last(self) -> None:
        last = self.runners[0]
        for runner in self.runners:
            if runner.total < last.total:
                last = runner
        variance = 2.0 * self.variances / self.deals + LEAST_VARIANCE
        if self.leader().total - last.total > CERTAINTY * math.sqrt(variance * (self.deals + self.trust)):
            self.runners.remove(last)
            self.dropped.insert(0, last)
