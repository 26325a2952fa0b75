"""Tries the policy's actions on the same likely deals, and drops those that fall behind.

In a playout every seat follows the policy, and so goes by what it can see. The value ends it.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from spieltisch.bots.learned.features import Features
from spieltisch.bots.learned.network import WIN, Ints, Network, utilities
from spieltisch.bots.learned.noise import ONE, THROWS, gumbel
from spieltisch.bots.learned.playouts import NO_HERO, Playout, choose_all, notes_of
from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.core.position import Position, Sampler

# A little of the policy's randomness stays, so that a choice does not give the cards away.
WHIM = 0.25
# The policy's opinion counts for good, and once more as if it were the mean of so many deals.
TRUST = 25
# With less effort than this for each candidate, the policy decides alone.
SLIGHTEST = 4
# How far two actions usually differ in one deal, until that has been seen.
SCATTER = 0.045
FUTILE_PENALTY = 0.05
MOST_CANDIDATES = 24
# Halving stops at so many candidates. From then on only clear losers are dropped.
FINALISTS = 4
# The value errs alike in every deal, which only longer playouts mend. They grow with the root of the effort.
GROWTH, LONGEST = 6, 48
# A step that wins at once in so many deals is taken at once.
PROOF = 40


@dataclass
class Candidate:
    action: int
    # In shares of the win, as the results are in `WIN`ths.
    prior: float
    penalty: float
    results: Ints = field(default_factory=lambda: np.zeros(0, np.int64))


class Search:
    """Its effort counts the positions that the network appraises."""

    def __init__(self, network: Network, features: Features, view: View, dice: Dice) -> None:
        self.network, self.features, self.view, self.dice = network, features, view, dice
        self.notes, deal = notes_of(features, view), view.knowledge.guess(dice)
        self.seat = deal.actor
        self.hero = self.seat if network.about.opponent else NO_HERO
        self.utility, self.spare_dice = utilities(view.game)[self.seat], Dice(0)
        root = self.playout(deal)
        root.options = features.options(deal)
        self.root = network.appraise(features, [root], True)
        throw, worth = dice.below(THROWS), network.about.temperature / ONE
        self.candidates = [
            Candidate(
                action,
                worth * (logit + WHIM * int(gumbel(throw + action))),
                FUTILE_PENALTY * features.is_futile(deal, action),
            )
            for action, logit in zip(root.options, self.root.logits.tolist(), strict=True)
        ]
        self.candidates.sort(key=lambda candidate: candidate.penalty - candidate.prior)
        # The last to be dropped comes first.
        self.dropped: list[Candidate] = []
        self.spent, self.length = 0, float(LONGEST)
        if winning := [candidate for candidate in self.candidates if self.wins(deal, candidate.action)]:
            self.keep(winning[:1])

    def wins(self, deal: Position, action: int) -> bool:
        for _ in range(PROOF):
            after = self.playout(deal).branch(action, self.dice.below(1 << 30))
            if not has(after.position.winners, self.seat):
                return False
            deal = self.view.knowledge.guess(self.dice)
        return True

    @cached_property
    def beliefs(self) -> list[int]:
        return self.network.beliefs(self.features, self.root.inputs)

    def new_sampler(self, dice: Dice) -> Sampler:
        return self.features.sampler(self.view.knowledge, self.notes, self.beliefs, dice)

    @cached_property
    def sampler(self) -> Sampler:
        return self.new_sampler(self.dice)

    def playout(self, deal: Position) -> Playout:
        return Playout(self.features, deal, self.notes, self.hero, self.spare_dice, 0)

    def deals(self, sampler: Sampler, count: int) -> list[tuple[Playout, int]]:
        """Each with its luck."""
        return [(self.playout(sampler.next()), sampler.dice.below(1 << 30)) for _ in range(count)]

    def ranking(self) -> list[int]:
        return [candidate.action for candidate in self.candidates + self.dropped]

    def run(self, effort: int) -> bool:
        """One round, of about this effort. False if there is nothing to find out with it."""
        steps = min(LONGEST, self.features.shortest_playout + math.isqrt(self.spent) // GROWTH)
        if not self.spent:
            self.keep(self.candidates[: min(MOST_CANDIDATES, max(2, effort // SLIGHTEST))])
        # Playouts that ended early in the last round will do so again.
        cost = len(self.candidates) * min(steps, self.length)
        if len(self.candidates) == 1 or effort < (cost if self.spent else SLIGHTEST):
            return False
        deals = self.deals(self.sampler, max(1, int(effort / cost)))
        playouts = [deal.branch(one.action, luck) for one in self.candidates for deal, luck in deals]
        shares, appraised = self.played_out(playouts, steps)
        results = shares @ self.utility // WIN
        for candidate, own in zip(self.candidates, results.reshape(-1, len(deals)), strict=True):
            candidate.results = np.concatenate([candidate.results, own])
        self.spent += appraised
        length = appraised / len(playouts)
        self.length = length if length < steps - 1 else LONGEST
        self.narrow(length)
        return True

    def played_out(self, playouts: list[Playout], steps: int) -> tuple[Ints, int]:
        """The mean of the shares on the way, and the effort. The early are steadier, and the late truer."""
        total, appraised = np.zeros((len(playouts), len(self.utility)), np.int64), len(playouts)
        weights = [step * step for step in range(1, steps + 1)]
        going = np.arange(len(playouts))
        for step, weight in enumerate(weights, 1):
            shares, running, _, logits = self.network.appraise(self.features, playouts, step < steps)
            goes_on = np.array([bool(playout.options) for playout in playouts])
            # A result stands for the rest of the way.
            total[going] += np.where(goes_on, weight, sum(weights[step - 1 :]))[:, None] * shares
            if step == steps or not running:
                break
            choose_all(running, logits.tolist())
            playouts, going, appraised = running, going[goes_on], appraised + len(running)
        return total // sum(weights), appraised

    def narrow(self, length: float) -> None:
        deals = len(self.candidates[0].results)
        means = {one.action: int(one.results.sum()) / (deals * WIN) for one in self.candidates}
        scale = stakes(max(means.values()))
        trusted = TRUST * math.sqrt(length)
        scores = {
            one.action: means[one.action] + (scale * one.prior - one.penalty) * (1 + trusted / deals)
            for one in self.candidates
        }
        self.candidates.sort(key=lambda candidate: -scores[candidate.action])
        leader, certainty = self.candidates[0], 1 + 4 / len(self.candidates)

        def may_lead(candidate: Candidate) -> bool:
            gaps = leader.results - candidate.results
            squares = (int(gaps @ gaps) - int(gaps.sum()) ** 2 // deals) / WIN**2
            variance = (squares + 8 * length * (scale * SCATTER) * (scale * SCATTER)) / (deals + 8)
            # The policy's opinion is as uncertain as the deals that it stands for.
            error = math.sqrt(variance * (deals + trusted)) / deals
            return scores[leader.action] - scores[candidate.action] < certainty * error

        most = max(FINALISTS, len(self.candidates) // 2) if deals >= length / 2 else MOST_CANDIDATES
        self.keep([*filter(may_lead, self.candidates)][:most])

    def keep(self, kept: list[Candidate]) -> None:
        actions = {candidate.action for candidate in kept}
        self.dropped[:0] = [candidate for candidate in self.candidates if candidate.action not in actions]
        self.candidates = kept


def stakes(share: float) -> float:
    """The scale of the differences between actions. They shrink as a game nears its decision."""
    return 0.1 + 3.6 * share * (1 - share)
