# mypyc: compiled
"""Deals of the hidden cards, each as often as it explains how the others have played and asked."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import size
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.games.twilight.bots.expert.deal import ASKING, SIZES, SUIT, Deal, suit_at
from spieltisch.games.twilight.bots.expert.learned_policy import LearnedPolicy
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.cards import PER_CULT, cult_of

# The others are not this policy: they are taken to be looser, and now and then to do anything at all.
TEMPERATURE: Final = 7.0
WHIMS: Final = 0.1


@final
class Clue:
    """A past decision. Its deal holds only the cards that have been played since."""

    def __init__(self, deal: Deal, move: i64) -> None:
        self.deal = deal
        self.move: i64 = move


def clues_in(told: list[Event], now: Deal) -> list[Clue]:
    """`events` are those of this deal, from events.DEAL_BEGINS on."""
    deal = Deal(now.solo)
    deal.turn = deal.chooser = told[0].facts[1]
    one: i64 = 1
    for event in told:
        if event.kind == events.PLAYED:
            holder: i64 = event.facts[2]
            card: i64 = event.facts[3]
            deal.toggle(cult_of(card), holder, one << (card % PER_CULT))
    clues: list[Clue] = []
    for event in told:
        if event.kind == events.PLAYED:
            move: i64 = event.facts[3] % PER_CULT
        elif event.kind == events.ASKED:
            move = ASKING + (event.facts[2] - event.facts[1]) % 4
        else:
            continue
        clues.append(Clue(deal.copy(), move))
        deal.make(move)
    return clues


@final
class Beliefs:
    """A Metropolis chain. A player's choices depend on their own hand alone, so the likelihood of a deal is
    a product with one factor for each hand, and those can be remembered."""

    def __init__(self, deal: Deal, unseen: i64, clues: list[Clue], policy: LearnedPolicy, dice: Dice) -> None:
        self.deal = deal
        self.unseen: i64 = unseen
        self.clues = clues
        self.policy = policy
        self.dice = dice
        self.past = deal.copy()
        self.likelihoods: dict[int, float] = {}
        self.weighed: i64 = 0
        # Two places that both hold unseen cards of a cult, and that cult.
        self.pairs = [
            16 * cult + 4 * one + other
            for cult in range(2)
            for one in range(4)
            for other in range(one)
            if self.hidden(cult, one) and self.hidden(cult, other)
        ]

    def hidden(self, cult: i64, place: i64) -> i64:
        return suit_at(self.deal.suits(cult), place) & (self.unseen >> (14 * cult)) & SUIT

    def wander(self, steps: i64) -> None:
        if self.pairs:
            for _ in range(steps):
                pair = self.dice.choice(self.pairs)
                self.try_redealing(pair >> 4, (pair >> 2) & 3, pair & 3)

    def try_redealing(self, cult: i64, one: i64, other: i64) -> None:
        held = self.hidden(cult, one)
        pool = held | self.hidden(cult, other)
        changed = held ^ self.drawn(pool, SIZES[held])
        if changed == 0:
            return
        before = self.likelihood(one) * self.likelihood(other)
        self.exchange(cult, one, other, changed)
        if self.likelihood(one) * self.likelihood(other) < before * self.dice.fraction():
            self.exchange(cult, one, other, changed)

    def drawn(self, pool: i64, wanted: i64) -> i64:
        cards: i64 = 0
        while wanted:
            if self.dice.below(SIZES[pool]) < wanted:
                cards |= pool & -pool
                wanted -= 1
            pool &= pool - 1
        return cards

    def exchange(self, cult: i64, one: i64, other: i64, faces: i64) -> None:
        self.deal.toggle(cult, one, faces)
        self.deal.toggle(cult, other, faces)

    def likelihood(self, place: i64) -> float:
        key = suit_at(self.deal.moon, place) << 16 | suit_at(self.deal.sun, place) << 2 | place
        known = self.likelihoods.get(key)
        if known is not None:
            return known
        product = 1.0
        for clue in self.clues:
            if clue.deal.chooser == place:
                product *= self.chance_of(clue)
        self.likelihoods[key] = product
        return product

    def chance_of(self, clue: Clue) -> float:
        past = self.past
        past.become(clue.deal)
        past.moon |= self.deal.moon
        past.sun |= self.deal.sun
        moves = past.moves()
        if moves & (moves - 1) == 0:
            return 1.0
        self.weighed += 1
        self.policy.weigh(past, moves, TEMPERATURE)
        return (1.0 - WHIMS) * self.policy.chance(clue.move) + WHIMS / float(size(moves))
