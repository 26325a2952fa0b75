# mypyc: compiled
"""Deals of the hidden cards, each as often as the network believes in it."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.learned.noise import THROWS, gumbel
from spieltisch.core.bits import bit
from spieltisch.core.dice import Dice
from spieltisch.core.position import Sampler
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.cards import CARDS, cult_of, of_cult
from spieltisch.games.twilight.rules.position import TwilightPosition

# Enough to make two deals nearly independent.
EXCHANGES: Final = 60


@final
class LikelyHands(Sampler[TwilightPosition]):
    """Each deal comes from the last by exchanging cards with the same back, each time by the odds."""

    def __init__(self, knowledge: TwilightKnowledge, logits: list[int], dice: Dice) -> None:
        """There is a logit for each place and card."""
        super().__init__(knowledge, dice)
        self.logits = logits
        self.unseen: i64 = knowledge.unseen
        self.deal = knowledge.sample(dice)

    def next(self) -> TwilightPosition:
        deal, dice = self.deal, self.dice
        for _ in range(EXCHANGES if self.unseen else 0):
            card = dice.member(self.unseen)
            other = dice.member(of_cult(self.unseen, cult_of(card)))
            here, there = deal.holder(card), deal.holder(other)
            gain = self.logit(here, other) + self.logit(there, card)
            gain -= self.logit(here, card) + self.logit(there, other)
            if here != there and gain + gumbel(dice.below(THROWS)) > gumbel(dice.below(THROWS)):
                deal.toggle(here, bit(card) | bit(other))
                deal.toggle(there, bit(card) | bit(other))
        return deal.copy()

    def logit(self, place: i64, card: i64) -> i64:
        return self.logits[place * CARDS + card]
