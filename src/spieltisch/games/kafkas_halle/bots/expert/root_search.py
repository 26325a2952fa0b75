# mypyc: compiled
"""Trying the likely steps out: each is played on for a few turns, in the same deals with the same luck."""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER
from spieltisch.games.kafkas_halle.bots.expert.evaluator import Evaluator, discount
from spieltisch.games.kafkas_halle.bots.expert.playout import Playout
from spieltisch.games.kafkas_halle.bots.heuristics import is_idle_play
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.cards import any_card, nth_card, one, total

# How far two steps' results usually differ in one deal, in logits.
SCATTER: Final = 0.35
# A step is given up when it is so many standard errors behind.
CERTAINTY: Final = 3.0
# Stepping through the deck by the golden ratio spreads the first draw evenly over the deals.
WHOLE: Final = 1 << 20
GOLDEN: Final = 648_055


@final
class Candidate:
    def __init__(self, action: i64, total: float, penalty: float) -> None:
        self.action: i64 = action
        self.penalty = penalty
        self.total = total
        self.latest = 0.0
        # The sum of squared distances from the mean result of each deal.
        self.scatter = 0.0


@final
class RootSearch:
    """It looks `turns` turn ends ahead, and a step's worth at first sight counts for `trust` deals.

    An idle play must gain `penalty` over the others.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        knowledge: KafkaKnowledge,
        dice: Dice,
        actions: list[int],
        turns: i64,
        trust: float,
        penalty: float,
    ) -> None:
        self.evaluator, self.knowledge, self.dice = evaluator, knowledge, dice
        self.turns: i64 = turns
        self.deal = knowledge.sample(dice)
        self.stack: list[int] = []
        self.mark: i64 = dice.below(WHOLE)
        self.luck: i64 = dice.state
        self.candidates: list[Candidate] = []
        for action in actions:
            own_penalty = penalty if is_idle_play(self.deal, action) else 0.0
            worth = evaluator.worth(self.deal, action) - own_penalty
            self.candidates.append(Candidate(action, trust * worth, own_penalty))
        # The last to be given up comes first.
        self.given_up: list[Candidate] = []
        self.tried: i64 = 0
        self.credit: i64 = 0
        value = max([candidate.total for candidate in self.candidates]) / trust
        usual = SCATTER * max(0.02, value * (1.0 - value))
        self.first_scatter = trust * usual * usual
        self.narrow()

    def leader(self) -> Candidate:
        best = self.candidates[0]
        for candidate in self.candidates:
            if candidate.total > best.total:
                best = candidate
        return best

    def ranking(self) -> list[int]:
        return [candidate.action for candidate in best_first(self.candidates) + self.given_up]

    def is_settled(self) -> bool:
        return len(self.candidates) == 1

    def work(self, decisions: i64) -> None:
        """Play on for about so many decisions. What is overspent is taken from the next call."""
        self.credit += decisions
        while self.credit > 0 and not self.is_settled():
            if self.tried == 0:
                self.shuffle()
            self.dice.state = self.luck
            candidate = self.candidates[self.tried]
            candidate.latest = self.chance_after(candidate.action) - candidate.penalty
            self.tried += 1
            if self.tried == len(self.candidates):
                self.tried = 0
                self.book()
                self.narrow()

    def shuffle(self) -> None:
        self.deal = self.knowledge.sample(self.dice)
        self.mark = (self.mark + GOLDEN) % WHOLE
        self.stack = []
        deck = self.deal.deck
        # A playout marks the cards that it takes in one set of bits.
        while deck and len(self.stack) < 62:
            card = (
                any_card(deck, self.dice) if self.stack else nth_card(deck, self.mark * total(deck) // WHOLE)
            )
            self.stack.append(card)
            deck -= one(card)
        self.luck = self.dice.state

    def chance_after(self, action: i64) -> float:
        """The mean of the values at the turns' ends: the early are steadier, the late truer."""
        position, seat = self.deal.copy(), self.deal.actor
        playout = Playout(self.evaluator, position, self.stack, self.dice)
        playout.take(action)
        values = 0.0
        for turn in range(self.turns):
            while position.actor != OVER and position.turns <= self.deal.turns + turn:
                playout.take(self.evaluator.first_choice(position))
            values += playout.value(seat) * discount(position, position.turns - self.deal.turns)
        self.credit -= playout.decisions
        return values / float(self.turns)

    def book(self) -> None:
        """Only a deal in which every candidate was tried counts."""
        mean = 0.0
        for candidate in self.candidates:
            mean += candidate.latest / float(len(self.candidates))
        for candidate in self.candidates:
            candidate.total += candidate.latest
            candidate.scatter += (candidate.latest - mean) * (candidate.latest - mean)

    def narrow(self) -> None:
        leader = self.leader()
        behind = [
            candidate
            for candidate in self.candidates
            if leader.total - candidate.total
            > CERTAINTY * math.sqrt(self.first_scatter + 2.0 * (leader.scatter + candidate.scatter))
        ]
        if behind:
            self.given_up = best_first(behind) + self.given_up
            self.candidates = [candidate for candidate in self.candidates if candidate not in behind]


def best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.total)
