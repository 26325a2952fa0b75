# mypyc: compiled
"""Learning the policy by self-play: an actor and a critic, for the margin of points in single deals."""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.twilight.bots.expert.deal import Deal, first, joined, multiplier_in, souls_in, suit_at
from spieltisch.games.twilight.bots.expert.features import FACTORS, Draft, above, count
from spieltisch.games.twilight.bots.expert.learned_policy import LearnedPolicy
from spieltisch.games.twilight.rules.cards import CARDS, MOON, PER_CULT, RANKS, SOULS, SUN, cult_of
from spieltisch.games.twilight.rules.match import TRICKS

FEATURES: Final = TRICKS * 2 * 4 * 3 * 14 * 3
TRACE: Final = 0.65
CRITIC_RATE: Final = 0.002
COARSENESS: Final = 4


def shuffled(solo: bool, dice: Dice) -> Deal:
    deal = Deal(solo)
    places = [card & 3 for card in range(CARDS)]
    one: i64 = 1
    for card in range(i64(CARDS)):
        pick = card + dice.below(CARDS - card)
        place: i64 = places[pick]
        places[pick] = places[card]
        deal.toggle(cult_of(card), place, one << (card % PER_CULT))
    return deal


@final
class Forecast:
    """The critic, who sees all hands before a trick. Each card held adds to three shares of what is left:
    the leader's of the souls, and each cult's of its sanctuaries."""

    def __init__(self, weights: list[float]) -> None:
        self.weights = weights
        self.features = [0] * CARDS
        self.cards: i64 = 0
        self.cult: i64 = 0
        self.souls = 0.0
        self.ours = 0.0
        self.theirs = 0.0
        self.souls_left = 0.0
        self.ours_left = 0.0
        self.theirs_left = 0.0
        self.moon_lead = 0.0

    def look_at(self, deal: Deal) -> None:
        cult = self.cult = deal.turn & 1
        self.cards = 0
        left = souls_in(deal.pot) + self.list_cards(deal, 0) + self.list_cards(deal, 1)
        self.souls_left = float(left)
        self.ours_left, self.theirs_left = factor_left(deal, cult), factor_left(deal, 1 - cult)
        souls = ours = theirs = 0.5
        for card in range(self.cards):
            feature: i64 = self.features[card]
            souls += self.weights[feature]
            ours += self.weights[feature + 1]
            theirs += self.weights[feature + 2]
        self.souls = float(souls_in(deal.taken(cult))) + souls * self.souls_left
        self.ours = float(multiplier_in(deal.taken(cult), cult)) + ours * self.ours_left
        self.theirs = float(multiplier_in(deal.taken(1 - cult), 1 - cult)) + theirs * self.theirs_left
        lead = self.souls * self.ours - (60.0 - self.souls) * self.theirs
        self.moon_lead = -lead if cult else lead

    def list_cards(self, deal: Deal, side: i64) -> i64:
        """Note the cards of the leader's cult, or of the other. Returns their souls."""
        suits, rivals = deal.suits(self.cult ^ side), joined(deal.suits(self.cult ^ side ^ 1))
        souls: i64 = 0
        for distance in range(i64(4)):
            suit = suit_at(suits, deal.turn + distance)
            holder = (((deal.played >> 2) * 2 + side) * 4 + distance) * 3 + count(suit, 3) - 1
            while suit:
                face = first(suit)
                suit &= suit - 1
                souls += SOULS[face]
                feature = (holder * 14 + face) * 3 + count(rivals & above(RANKS[face]), 2)
                self.features[self.cards] = 3 * feature
                self.cards += 1
        return souls

    def learn(self, end: Deal) -> None:
        cult = self.cult
        souls = step(souls_in(end.taken(cult)), self.souls, self.souls_left)
        ours = step(multiplier_in(end.taken(cult), cult), self.ours, self.ours_left)
        theirs = step(multiplier_in(end.taken(1 - cult), 1 - cult), self.theirs, self.theirs_left)
        for card in range(self.cards):
            feature: i64 = self.features[card]
            self.weights[feature] += souls
            self.weights[feature + 1] += ours
            self.weights[feature + 2] += theirs


def factor_left(deal: Deal, cult: i64) -> float:
    held: i64 = FACTORS[joined(deal.suits(cult)) >> 11]
    return float(held + multiplier_in(deal.pot, cult))


def step(reached: i64, expected: float, left: float) -> float:
    return CRITIC_RATE * (float(reached) - expected) / left if left > 0.0 else 0.0


@final
class Decision:
    def __init__(self) -> None:
        self.policy = LearnedPolicy(b"")
        self.move: i64 = 0
        self.trick: i64 = 0
        self.sign = 0.0

    def take(self, deal: Deal, temperature: float, dice: Dice) -> float:
        """Draw a move. Returns by how much the policy thinks it better for the Moon than its average."""
        policy, moves = self.policy, deal.moves()
        policy.weigh(deal, moves, temperature)
        self.move, self.trick = policy.draw(dice), deal.played >> 2
        self.sign = -1.0 if deal.chooser & 1 else 1.0
        gain = math.log(policy.odds[self.move])
        while moves:
            move = first(moves)
            moves &= moves - 1
            gain -= policy.chance(move) * math.log(policy.odds[move])
        return self.sign * gain * temperature

    def learn(self, points: float, draft: Draft, dice: Dice) -> None:
        policy = self.policy
        moves = policy.moves
        while moves:
            move = first(moves)
            moves &= moves - 1
            slope = (1.0 if move == self.move else 0.0) - policy.chance(move)
            # Rounded at random, and coarsely, so that most of the small changes take no time.
            steps: i64 = math.floor(self.sign * points * slope * 512.0 / COARSENESS + dice.fraction())
            if steps:
                policy.features.nudge(move, draft, steps * COARSENESS)


@final
class SelfPlay:
    """Fits the merits of a trick's moves to the change in the forecast over that trick and, fading by
    `TRACE`, over the later ones."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.draft = Draft()
        critic = [0.0] * (3 * FEATURES)
        self.forecasts = [Forecast(critic) for _ in range(TRICKS)]
        self.decisions = [Decision() for _ in range(2 * CARDS)]
        self.surprises = [0.0] * TRICKS

    def play(self, deals: i64, solo: bool, temperature: float, rate: float) -> None:
        """One batch of deals, all played with the weights as they are now."""
        weights = bytes(self.draft.weights)
        for decision in self.decisions:
            decision.policy.weights = weights
        for dealt in range(deals):
            deal = shuffled(solo, self.dice)
            made = self.play_out(deal, temperature)
            after, later = float(deal.score(MOON) - deal.score(SUN)), 0.0
            for trick in range(TRICKS - 1, -1, -1):
                forecast = self.forecasts[trick]
                later = self.surprises[trick] + after - forecast.moon_lead + TRACE * later
                self.surprises[trick] = later
                after = forecast.moon_lead
                if dealt & 3 == 0:
                    forecast.learn(deal)
            for number in range(made):
                decision = self.decisions[number]
                decision.learn(rate * self.surprises[decision.trick], self.draft, self.dice)

    def play_out(self, deal: Deal, temperature: float) -> i64:
        """Returns the number of decisions."""
        made: i64 = 0
        for trick in range(i64(TRICKS)):
            self.forecasts[trick].look_at(deal)
            expected = 0.0
            while deal.played >> 2 == trick:
                moves = deal.moves()
                if moves & (moves - 1):
                    expected += self.decisions[made].take(deal, temperature, self.dice)
                    deal.make(self.decisions[made].move)
                    made += 1
                else:
                    deal.make(first(moves))
            self.surprises[trick] = -expected
        return made
