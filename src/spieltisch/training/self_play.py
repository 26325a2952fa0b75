"""Plays a batch of games, and works out what the network should learn from them.

At each decision a few of the policy's likely actions are tried on the true deal, with the same luck, and the
value says which led to more. That is far less noisy than waiting to see who wins. One of them is played.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spieltisch.bots.base import Bot, EngineBot, policy_for, step_of
from spieltisch.bots.learned.features import Features
from spieltisch.bots.learned.inputs import Rows
from spieltisch.bots.learned.network import WIN, Floats, Ints, Network, Numbers, numbers, utilities
from spieltisch.bots.learned.noise import ONE
from spieltisch.bots.learned.search import stakes
from spieltisch.bots.simple import EasyBot
from spieltisch.core.bits import listed
from spieltisch.core.dice import Dice
from spieltisch.training.batch import FeatureBatch

# An action is tried so many times as often as it is played.
BREADTH = 4.0
# The lambdas by which later surprises count for the value, and for the action that was played.
VALUE_TRACE = 0.9
POLICY_TRACE = 0.5
# The share of an imitated choice that goes to all options alike, so that none is ruled out.
SMOOTHING = 0.1
# One game in so many is a test against `easy`.
TESTED = 32
# A game that teaches the beliefs does so at every fourth decision.
WATCH_EVERY = 4
DECOYS = 4


@dataclass
class Step:
    """One decision in each game. The options of all decisions form one list."""

    seen: Numbers
    hidden: Numbers
    actions: Numbers
    # The decision of each option, and the first option of each decision.
    rows: Ints
    starts: Ints
    # What to learn: how much likelier each option should get, the result with seats counted from the actor,
    # and how much variety is worth.
    advantages: Floats
    targets: Floats
    exploration: Floats
    # For some decisions, the hidden inputs of the true deal and then of others that fit.
    watched: Ints
    deals: Numbers


@dataclass
class Experience:
    """A step whose advantages and targets still lack what came later."""

    step: Step
    actors: Ints
    # The shares as they seemed before the choice, after the option played, and after the mean option.
    before: Floats
    after: Floats
    expected: Floats
    played: Ints
    is_own_choice: NDArray[np.bool_]
    imitated: Floats
    # What the next step's shares are worth in this one's. It is 0 where the result is known.
    carried: Floats


class SelfPlay:
    def __init__(self, features: Features, count: int, seed: object, opponent: Bot | None = None) -> None:
        """Against an `opponent` the policy also learns how that one plays, for the search to go by."""
        self.features, game = features, features.game
        self.dice = Dice(seed)
        self.rng = np.random.default_rng(self.dice.state)
        self.batch = FeatureBatch(features, count, self.dice.below(1 << 30), opponent is not None)
        tests = 0 if opponent else max(1, count // TESTED)
        self.opponents = [opponent] * (count - tests) + [EasyBot(0)] * tests
        self.teaches = np.arange(count) < count - tests
        self.sides = {seat: side for side in game.sides for seat in side}
        self.rules_of_thumb = policy_for(self.batch.view(0))
        self.utilities = (utilities(game) / WIN).astype(np.float32)
        self.steps = 0
        # The hero's, in the games against an opponent.
        self.scores: list[float] = []

    def play(self, network: Network, imitating: bool) -> Experience:
        """One decision in each game. While `imitating`, the game's rules of thumb take them."""
        playouts, count = self.batch.playouts, len(self.batch)
        before, _, inputs, logits = network.appraise(self.features, playouts, True)
        options, counts, actors = np.array(inputs.options), np.array(inputs.counts), np.array(inputs.actors)
        rows, starts = np.arange(count).repeat(counts), counts.cumsum() - counts
        odds = np.exp((logits - np.maximum.reduceat(logits, starts)[rows]) / ONE)
        odds /= np.add.reduceat(odds, starts)[rows]
        played = odds.cumsum().searchsorted(np.arange(count) + self.rng.random(count))
        played = played.clip(starts, starts + counts - 1)

        is_own_choice, imitated = np.ones(count, np.bool_), np.zeros(len(options), np.float32)
        for row, action in self.dictated(imitating).items():
            is_own_choice[row] = False
            if action in (own := playouts[row].options):
                played[row] = starts[row] + own.index(action)
                imitated[starts[row] : starts[row] + len(own)] = SMOOTHING / len(own)
                imitated[played[row]] += 1 - SMOOTHING
            options[played[row]] = action

        chances = np.minimum(1, BREADTH * odds)
        is_tried = (self.rng.random(len(odds)) < chances) & (is_own_choice & self.teaches)[rows]
        is_tried[played] = True
        tried = np.flatnonzero(is_tried)
        branches = [*map(self.batch.preview, rows[tried].tolist(), options[tried].tolist())]
        shares = (network.appraise(self.features, branches, False).shares / WIN).astype(np.float32)
        # Each stands for its odds, and for those of the like that were not tried.
        weights = 1 / (1 + (1 - odds[tried]) * np.minimum(BREADTH, 1 / (odds[tried] + 1e-9)))
        firsts = tried.searchsorted(starts)
        weights /= np.add.reduceat(weights, firsts)[rows[tried]]
        expected = np.add.reduceat(weights[:, None] * shares, firsts).astype(np.float32)
        advantages = np.zeros(len(options), np.float32)
        advantages[tried] = weights * self.worth(shares - expected[rows[tried]], actors[rows[tried]])

        seen, hidden, actions = numbers(inputs.seen), numbers(inputs.hidden), numbers(inputs.actions)
        variety = np.array([*map(stakes, self.worth(expected, actors).tolist())], np.float32)
        variety *= is_own_choice & self.teaches
        step = Step(seen, hidden, actions, rows, starts, advantages, expected, variety, *self.watch())
        taken = tried.searchsorted(played)
        previews = [branches[index] for index in taken.tolist()]
        carried = np.array([one.worth if one.options else 0 for one in previews], np.float32)
        self.step(options[played].tolist())
        first_sight = (before / WIN).astype(np.float32)
        return Experience(
            step, actors, first_sight, shares[taken], expected, played, is_own_choice, imitated, carried
        )

    def dictated(self, imitating: bool) -> dict[int, int]:
        """The actions that the policy does not choose, by their game's index."""
        actions = {}
        for row, (playout, opponent) in enumerate(zip(self.batch.playouts, self.opponents, strict=True)):
            if opponent and playout.position.actor not in self.sides[self.batch.hero(row)]:
                if isinstance(opponent, EngineBot):
                    opponent.seed = self.dice.below(1 << 30)
                step = step_of(opponent, self.batch.view(row))
                actions[row] = self.features.game.legal_action(playout.position, step)
            elif imitating and self.teaches[row]:
                actions[row] = self.rules_of_thumb.easy_action(playout.position, self.dice)
        return actions

    def watch(self) -> tuple[Ints, Numbers]:
        self.steps += 1
        features, watchable = self.features, max(WATCH_EVERY, len(self.batch) // self.features.watched)
        watched = np.arange(self.steps % WATCH_EVERY, watchable, WATCH_EVERY)
        rows = Rows(len(watched) * (1 + DECOYS), features.hidden_layout.width)
        for row in watched.tolist():
            playout = self.batch.playouts[row]
            sampler = features.sampler(self.batch.view(row).knowledge, playout.notes, [], self.dice)
            for deal in [playout.position, *(sampler.next() for _ in range(DECOYS))]:
                features.write_hidden(deal, playout.notes, rows)
                rows.next_row()
        on = numbers(rows)
        return watched, (on * (on < features.believed)).reshape(len(watched), 1 + DECOYS, -1)

    def step(self, actions: list[int]) -> None:
        heroes = {row: self.batch.hero(row) for row, opponent in enumerate(self.opponents) if opponent}
        self.batch.step(actions)
        for row in self.batch.ended.keys() & heroes:
            end = self.batch.ended[row].position
            shares = self.utilities[heroes[row], listed(end.winners) or [-1]]
            self.scores.append(self.features.patience ** self.features.turn(end) * float(shares.mean()))

    def worth(self, shares: Floats, seats: Ints) -> Floats:
        worth: Floats = (shares * self.utilities[seats]).sum(axis=1)
        return worth

    def lessons(self, network: Network, stretch: list[Experience]) -> tuple[list[Step], float]:
        """The steps, with what came later. Advantages are measured in the usual swing of a decision."""
        swings = [self.worth(one.after - one.before, one.actors) for one in stretch]
        swing = max(0.005, float(np.sqrt(np.mean(np.square(swings)))))
        for_value = for_policy = np.zeros_like(stretch[0].before)
        for one in reversed(stretch):
            step, carried = one.step, one.carried[:, None]
            for_value, for_policy = VALUE_TRACE * carried * for_value, POLICY_TRACE * carried * for_policy
            step.advantages[one.played] += self.worth(for_policy, one.actors) * one.is_own_choice
            step.advantages = (step.advantages / swing + one.imitated) * self.teaches[step.rows]
            step.targets = np.empty_like(one.expected)
            targets = (one.expected + for_value) * self.teaches[:, None]
            np.put_along_axis(step.targets, network.columns[one.actors], targets, axis=1)
            surprise = one.expected - one.before
            for_value, for_policy = for_value + surprise, for_policy + surprise
        return [one.step for one in stretch], swing
