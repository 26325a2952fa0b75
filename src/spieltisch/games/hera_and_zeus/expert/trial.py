# mypyc: compiled
"""Tries steps against the policy's favourite, in playouts that share their deal, their draws and their whims.

In a playout each player goes by what that player can see, so scouting and hiding have their worth.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.hera_and_zeus import steps
from spieltisch.games.hera_and_zeus.cards import HOSTAGE, PANDORA, one, without
from spieltisch.games.hera_and_zeus.choices import short_steps
from spieltisch.games.hera_and_zeus.expert.beliefs import Beliefs
from spieltisch.games.hera_and_zeus.expert.policy import WHIMS, Policy, whim
from spieltisch.games.hera_and_zeus.expert.tally import Tally
from spieltisch.games.hera_and_zeus.expert.traits import depth_in
from spieltisch.games.hera_and_zeus.expert.value import Judge
from spieltisch.games.hera_and_zeus.knowledge import HeraKnowledge
from spieltisch.games.hera_and_zeus.position import HeraPosition
from spieltisch.games.hera_and_zeus.prospects import place_of
from spieltisch.games.hera_and_zeus.table import ACTING, DRAWING, GOD_ACTIONS

RIVALS_IN_A_DEAL: Final = 3
# A step that wins in so many deals running is taken at once.
PROOF: Final = 40
# An early win is better than a late one, and a late loss than an early one.
PATIENCE: Final = 0.998
# The policy's word counts for as much as this many playouts.
TRUST: Final = 10.0
# Short playouts tell the most for their time. After this many deals, they go a round further.
SHORT_DEALS: Final = 300
STRIDE: Final = 0x9E3779B97F4A7


@final
class Candidate:
    def __init__(self, action: i64, merit: float) -> None:
        self.action: i64 = action
        self.merit = merit
        # How much better it did than the favourite, in all.
        self.gain = 0.0
        self.playouts = 0.0
        # In how many deals it began a winning run of attacks.
        self.wins = 0.0
        self.last_deal: i64 = 0


@final
class Trial:
    def __init__(
        self,
        knowledge: HeraKnowledge,
        weights: bytes,
        dice: Dice,
        turns: i64 = 2,
        merit_worth: float = 0.005,
        lasting_worth: float = 0.0007,
        curiosity: float = 0.1,
    ) -> None:
        """The worths turn a unit of merit into chances: before any playout, and however many there are."""
        tally = Tally(weights)
        self.dice = dice
        self.turns: i64 = turns
        self.merit_worth = merit_worth
        self.lasting_worth = lasting_worth
        self.curiosity = curiosity
        self.beliefs = Beliefs(knowledge, tally, dice)
        self.seat: i64 = knowledge.table.actor
        self.policy = Policy(tally, self.beliefs.any_deal)
        self.judge = Judge(tally)
        self.deals: i64 = 0
        self.luck = Dice(0)
        self.rivals = self.candidates()
        self.favourite = self.rivals[0]
        for rival in self.rivals:
            if rival.merit > self.favourite.merit:
                self.favourite = rival
        self.rivals.remove(self.favourite)

    def candidates(self) -> list[Candidate]:
        """Where a card is put face down, whim has a say, so that the place does not give the card away."""
        position, policy, mood = self.beliefs.any_deal, self.policy, self.dice.below(WHIMS)
        actions: list[int] = []
        policy.considered = actions
        policy.choose(position, mood)
        policy.considered = None
        for attacks in (1, GOD_ACTIONS):
            for action in actions:
                if wins(position, action, attacks) and self.always_wins(action, attacks):
                    return [Candidate(action, 0.0)]
        found: list[Candidate] = []
        for action in actions:
            noise = 0.5 * (whim(mood, action) - 0.5) if action >= steps.PLACE else 0.0
            found.append(Candidate(action, policy.merit(action) + noise))
        return found

    def always_wins(self, action: i64, attacks: i64) -> bool:
        return all(wins(self.beliefs.knowledge.sample(self.dice), action, attacks) for _ in range(PROOF))

    def is_settled(self) -> bool:
        return not self.rivals

    def go_on(self, effort: i64) -> None:
        """One more deal, whatever is left of the effort."""
        position, seed = self.beliefs.sample(), self.dice.state >> 2
        self.deals += 1
        if self.deals == SHORT_DEALS:
            self.turns += 2
        for rival in self.rivals:
            if wins(position, rival.action, GOD_ACTIONS):
                rival.wins += 1.0
        standard = self.play_out(position, self.favourite.action, seed)
        for _ in range(min(RIVALS_IN_A_DEAL, len(self.rivals))):
            rival = self.most_promising()
            rival.last_deal = self.deals
            rival.gain += self.play_out(position, rival.action, seed) - standard
            rival.playouts += 1.0

    def best_action(self) -> i64:
        best, most = self.favourite, 0.0
        for rival in self.rivals:
            if self.edge(rival) > most:
                best, most = rival, self.edge(rival)
        return best.action

    def edge(self, rival: Candidate) -> float:
        """By how much it is likely to be better than the favourite."""
        merit = rival.merit - self.favourite.merit
        guess = TRUST * self.merit_worth * (merit if merit > -12.0 else -12.0)
        return (rival.gain + guess) / (rival.playouts + TRUST) + self.lasting_worth * merit

    def most_promising(self) -> Candidate:
        """Of those not yet tried in this deal."""
        best, most = self.favourite, -math.inf
        doubt = self.curiosity * math.sqrt(math.log(float(self.deals) + 2.0))
        for rival in self.rivals:
            if rival.last_deal != self.deals:
                hope = doubt / math.sqrt(rival.playouts + TRUST) + 0.2 * rival.wins / float(self.deals)
                hope += self.edge(rival)
                if hope > most:
                    best, most = rival, hope
        return best

    def play_out(self, start: HeraPosition, action: i64, seed: i64) -> float:
        position, luck = start.copy(), self.luck
        position.apply(action)
        weight = 0.5
        hera_draws: i64 = 0
        zeus_draws: i64 = 0
        while position.actor != OVER and position.turn < start.turn + self.turns:
            # Each event has a throw of its own, which does not depend on what went before.
            event = 64 + 8 * (position.turn - start.turn) + position.spent
            if position.phase == DRAWING and position.own.seat == 0:
                hera_draws += 1
                event = hera_draws
            elif position.phase == DRAWING:
                zeus_draws += 1
                event = 32 + zeus_draws
            luck.state = seed + event * STRIDE
            mood = luck.below(WHIMS)
            if position.actor == CHANCE:
                position.apply(position.random_action(luck))
            else:
                position.apply(self.policy.choose(position, mood))
                weight *= PATIENCE
        if position.actor == OVER:
            return weight if has(position.winners, self.seat) else -weight
        return weight * (2.0 * self.judge.chances(position, self.seat) - 1.0)


def wins(position: HeraPosition, action: i64, attacks: i64) -> bool:
    """Whether the step begins a run of at most so many attacks on one lane that wins in this turn."""
    if action == steps.PEGASUS_HAND:
        return without(position.other.hand, PANDORA) == one(HOSTAGE)
    if not steps.CHALLENGE <= action < steps.PEGASUS_HAND:
        return False
    lane = steps.lane_attacked(action)
    after = position.copy()
    after.apply(action)
    if after.actor == OVER or after.turn != position.turn or after.phase != ACTING or attacks == 1:
        return has(after.winners, position.actor)
    if not depth_in(lane, place_of(after.other, HOSTAGE)):
        return False
    challenge, swoop, legal = steps.CHALLENGE + lane, steps.PEGASUS + lane, short_steps(after)
    if has(legal, challenge) and wins(after, challenge, attacks - 1):
        return True
    return has(legal, swoop) and wins(after, swoop, attacks - 1)
