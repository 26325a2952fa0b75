# mypyc: compiled
"""Tries steps against the policy's favourite, in playouts that share their deal, their draws and their whims.

In a playout each player goes by what that player can see, so scouting and hiding have their worth.

The value errs alike in every deal, most of all about who will run out of considered, and no number of short
playouts mends that. So they grow longer as the search goes on.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import flag
from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.hera_and_zeus.bots.expert.beliefs import Beliefs
from spieltisch.games.hera_and_zeus.bots.expert.learned_policy import WHIMS, LearnedPolicy, whim
from spieltisch.games.hera_and_zeus.bots.expert.tactics import is_attack, wins
from spieltisch.games.hera_and_zeus.bots.expert.tally import Tally
from spieltisch.games.hera_and_zeus.bots.expert.value import Judge
from spieltisch.games.hera_and_zeus.bots.sight import is_futile
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import DRAWING, GOD_ACTIONS
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import HERA

RIVALS_IN_A_DEAL: Final = 3
# A step that wins in so many deals running is taken at once.
PROOF: Final = 40
# An early win is better than a late one, and a late loss than an early one.
PATIENCE: Final = 0.998
# The policy's word counts for as much as this many playouts.
TRUST: Final = 10.0
# A playout lasts one round at first, two after so many deals, three after four times as many, and so on.
SHORT_DEALS: Final = 4.0
MOST_TURNS: Final = 24
# What a unit of merit is worth in chances: before any playout, and however many there are.
MERIT_WORTH: Final = 0.004
LASTING_WORTH: Final = 0.0007
CURIOSITY: Final = 0.1
# A futile step must gain this much over all others, as it can when the considered would otherwise run out.
FUTILE_PENALTY: Final = 0.1
STRIDE: Final = 0x9E3779B97F4A7


@final
class Candidate:
    def __init__(self, action: i64, merit: float) -> None:
        self.action: i64 = action
        self.merit = merit
        self.penalty = 0.0
        # How much better it did than the favourite, in all.
        self.gain = 0.0
        self.playouts = 0.0
        # In how many deals it began a winning run of attacks.
        self.wins = 0.0
        self.last_deal: i64 = 0


@final
class RootSearch:
    """Its effort counts the turns that it plays through."""

    def __init__(self, knowledge: HeraKnowledge, weights: bytes, dice: Dice) -> None:
        tally = Tally(weights)
        self.dice = dice
        self.credit: i64 = 0
        self.beliefs = Beliefs(knowledge, tally, dice)
        self.seat: i64 = knowledge.position.actor
        self.policy = LearnedPolicy(tally, self.beliefs.any_deal)
        self.judge = Judge(tally)
        self.deals: i64 = 0
        self.luck = Dice(0)
        self.rivals = self.candidates()
        self.favourite = self.rivals[0]
        for rival in self.rivals:
            if first_sight(rival) > first_sight(self.favourite):
                self.favourite = rival
        self.rivals.remove(self.favourite)

    def candidates(self) -> list[Candidate]:
        """Where a card is put face down, whim has a say, so that the place does not give the card away."""
        position, policy, mood = self.beliefs.any_deal, self.policy, self.dice.below(WHIMS)
        considered: list[int] = []
        policy.considered = considered
        policy.choose(position, mood)
        policy.considered = None
        for attacks in (1, GOD_ACTIONS):
            for action in considered:
                if wins(position, action, attacks) and self.always_wins(action, attacks):
                    return [Candidate(action, 0.0)]
        found: list[Candidate] = []
        for action in considered:
            noise = 0.5 * (whim(mood, action) - 0.5) if action >= actions.PLACE else 0.0
            found.append(Candidate(action, policy.merit(action) + noise))
            found[-1].penalty = FUTILE_PENALTY if is_futile(position, action) else 0.0
        return found

    def always_wins(self, action: i64, attacks: i64) -> bool:
        return all(wins(self.beliefs.knowledge.guess(self.dice), action, attacks) for _ in range(PROOF))

    def is_settled(self) -> bool:
        return not self.rivals

    def work(self, turns: i64) -> None:
        """What is overspent is taken from the next call."""
        self.credit += turns
        while self.credit > 0:
            self.try_deal()

    def try_deal(self) -> None:
        position, seed = self.beliefs.sample(), self.dice.state
        turns = min(MOST_TURNS, 2 + 2 * i64(math.sqrt(float(self.deals) / SHORT_DEALS)))
        self.deals += 1
        for rival in self.rivals:
            if is_attack(rival.action) and wins(position, rival.action, GOD_ACTIONS):
                rival.wins += 1.0
        standard = self.play_out(position, self.favourite.action, seed, turns, PATIENCE)
        for _ in range(min(RIVALS_IN_A_DEAL, len(self.rivals))):
            rival = self.most_promising()
            rival.last_deal = self.deals
            rival.gain += self.play_out(position, rival.action, seed, turns, PATIENCE) - standard
            rival.playouts += 1.0

    def ranking(self) -> list[int]:
        return [
            candidate.action
            for candidate in sorted([self.favourite, *self.rivals], key=self.edge, reverse=True)
        ]

    def edge(self, rival: Candidate) -> float:
        """By how much it is likely to be better than the favourite."""
        merit = rival.merit - self.favourite.merit
        guess = TRUST * MERIT_WORTH * max(-12.0, min(merit, 12.0))
        lasting = LASTING_WORTH * merit + self.favourite.penalty - rival.penalty
        return (rival.gain + guess) / (rival.playouts + TRUST) + lasting

    def most_promising(self) -> Candidate:
        """Of those not yet tried in this deal."""
        best, most = self.favourite, -math.inf
        doubt = CURIOSITY * math.sqrt(math.log(float(self.deals) + 2.0))
        for rival in self.rivals:
            if rival.last_deal != self.deals:
                hope = doubt / math.sqrt(rival.playouts + TRUST) + 0.2 * rival.wins / float(self.deals)
                hope += self.edge(rival)
                if hope > most:
                    best, most = rival, hope
        return best

    def play_out(self, start: HeraPosition, action: i64, seed: i64, turns: i64, patience: float) -> float:
        """The chance of winning: a mean of the values at the turns' ends, the late counting for more."""
        position, luck = start.copy(), self.luck
        position.apply(action)
        leads, weights, urgency = 0.0, 0.0, 1.0
        hera_draws: i64 = 0
        zeus_draws: i64 = 0
        for turn in range(1, turns + 1):
            self.credit -= flag(position.actor != OVER or turn == 1)
            while position.actor != OVER and position.turn < start.turn + turn:
                # Each event has a throw of its own, which does not depend on what went before.
                event = 128 + 8 * turn + position.spent
                if position.phase == DRAWING and position.own.seat == HERA:
                    hera_draws += 1
                    event = hera_draws
                elif position.phase == DRAWING:
                    zeus_draws += 1
                    event = 64 + zeus_draws
                luck.state = (seed >> 2) + event * STRIDE
                mood = luck.below(WHIMS)
                if position.actor == CHANCE:
                    position.apply(position.random_action(luck))
                else:
                    position.apply(self.policy.choose(position, mood))
                    urgency *= patience
            if turn > 1:
                leads += float(turn) * urgency * (self.chances(position) - 0.5)
                weights += float(turn)
        return 0.5 + leads / weights

    def chances(self, position: HeraPosition) -> float:
        if position.actor == OVER:
            return 1.0 if has(position.winners, self.seat) else 0.0
        return self.judge.chances(position, self.seat)


def first_sight(candidate: Candidate) -> float:
    return MERIT_WORTH * candidate.merit - candidate.penalty
