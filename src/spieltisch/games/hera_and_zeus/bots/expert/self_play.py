# mypyc: compiled
"""Learning from games: the policy by its gradient, the value by TD(λ), the beliefs by pseudo-likelihood."""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import within
from spieltisch.bots.logistic import logistic
from spieltisch.core.bits import has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.hera_and_zeus.bots.expert.beliefs import IN_DECK, IN_HAND, liking
from spieltisch.games.hera_and_zeus.bots.expert.learned_policy import CERTAIN, WHIMS, LearnedPolicy
from spieltisch.games.hera_and_zeus.bots.expert.tally import ENTRIES, TABLES, UNIT, ZERO, Tally
from spieltisch.games.hera_and_zeus.bots.expert.value import Judge
from spieltisch.games.hera_and_zeus.bots.heuristics import PLAYOUT_NOISE, heuristic_step
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.base_position import OPENING_HAND, RECALLS
from spieltisch.games.hera_and_zeus.rules.cards import is_stolen
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition, before_the_deal
from spieltisch.games.hera_and_zeus.rules.side import HERA, Side, is_face_up

NOBODY: Final = -1
VALUE_RATE: Final = 0.06
VALUE_MEMORY: Final = 0.93
BELIEF_RATE: Final = 0.3
TEACHERS_WHIM: Final = 40
# Imitation puts the teacher's step only so far ahead, which leaves the others a chance to be tried.
TEACHERS_MARGIN: Final = 3.0


@final
class Entry:
    def __init__(self) -> None:
        self.weight = 0.0
        # AdaGrad's sum of squares.
        self.squares = 1.0


@final
class Moment:
    """A decision, with the entries that were read for it. Chances are Hera's."""

    def __init__(self, actor: i64, on_turn: i64, chances: float) -> None:
        self.actor: i64 = actor
        self.on_turn: i64 = on_turn
        self.chances = chances
        self.judged: list[int] | None = None
        # For the step taken and another that the policy drew, and how much more merit the first had.
        self.taken: list[int] | None = None
        self.passed: list[int] | None = None
        self.margin = 0.0


@final
class SelfPlay:
    def __init__(self, dice: Dice, rate: float, memory: float) -> None:
        self.dice = dice
        self.rate = rate
        self.memory = memory
        self.entries: list[Entry | None] = [None] * (TABLES * ENTRIES)
        self.learned = bytearray(ZERO.to_bytes(2, "little") * (TABLES * ENTRIES))
        self.tally = Tally(bytes(self.learned))
        self.policy = LearnedPolicy(self.tally, before_the_deal(0, OPENING_HAND, PRINTED))
        self.judge = Judge(self.tally)

    def adopt(self) -> None:
        """Play by what has been learned so far."""
        self.tally.weights = bytes(self.learned)

    def imitate(self) -> None:
        """Watch one game between the rules of thumb."""
        position, tally, policy = before_the_deal(0, OPENING_HAND, PRINTED), self.tally, self.policy
        moments: list[Moment] = []
        while position.actor != OVER:
            if position.actor == CHANCE:
                position.apply(position.random_action(self.dice))
                continue
            moments.append(self.judged(position))
            action = heuristic_step(position, self.dice, TEACHERS_WHIM)
            guess = policy.choose(position, self.dice.below(WHIMS))
            if guess != action:
                taken: list[int] = []
                passed: list[int] = []
                tally.read = taken
                margin = policy.merit(action)
                tally.read = passed
                margin -= policy.merit(guess)
                tally.read = None
                if abs(margin) < CERTAIN / 2:
                    self.nudge(taken, 0.02 * (TEACHERS_MARGIN - margin), self.rate / 2)
                    self.nudge(passed, 0.02 * (margin - TEACHERS_MARGIN), self.rate / 2)
            position.apply(action)
        self.learn(moments, 1.0 if has(position.winners, HERA) else 0.0, 0.0)

    def play(self, heuristic_seat: i64, temperature: float) -> HeraPosition:
        """One game, with one seat or `NOBODY` playing by the rules of thumb. Temperature rewards variety."""
        dice = self.dice
        recall = dice.below(len(RECALLS)) if dice.below(4) == 0 else 0
        position = before_the_deal(recall, OPENING_HAND, PRINTED)
        moments: list[Moment] = []
        while position.actor != OVER:
            if position.actor == CHANCE:
                position.apply(position.random_action(dice))
                continue
            moment = self.judged(position)
            moments.append(moment)
            if dice.below(4) == 0:
                self.learn_liking(position.other, position.own)
            if position.actor == heuristic_seat:
                position.apply(heuristic_step(position, dice, PLAYOUT_NOISE))
            else:
                position.apply(self.decide(position, moment))
        self.learn(moments, 1.0 if has(position.winners, HERA) else 0.0, temperature)
        return position

    def judged(self, position: HeraPosition) -> Moment:
        """Neighbouring positions teach much the same, so the value learns from few."""
        read: list[int] | None = [] if self.dice.below(5) == 0 else None
        self.tally.read = read
        moment = Moment(position.actor, position.own.seat, self.judge.chances(position, HERA))
        moment.judged, self.tally.read = read, None
        return moment

    def decide(self, position: HeraPosition, moment: Moment) -> i64:
        tally, policy = self.tally, self.policy
        action = policy.choose_two(position, self.dice.below(WHIMS), self.dice.below(WHIMS))
        if action != policy.second:
            tally.read = moment.taken = []
            moment.margin = policy.merit(action)
            tally.read = moment.passed = []
            moment.margin -= policy.merit(policy.second)
            tally.read = None
        return action

    def learn(self, moments: list[Moment], result: float, temperature: float) -> None:
        soon = late = result
        for moment in reversed(moments):
            if moment.judged is not None:
                error = late - moment.chances
                self.nudge(moment.judged, error if moment.on_turn == HERA else -error, VALUE_RATE)
            if moment.taken is not None and moment.passed is not None and abs(moment.margin) < CERTAIN / 2:
                gain = soon - moment.chances if moment.actor == HERA else moment.chances - soon
                gain -= temperature * moment.margin
                self.nudge(moment.taken, gain, self.rate)
                self.nudge(moment.passed, -gain, self.rate)
            soon = moment.chances + self.memory * (soon - moment.chances)
            late = moment.chances + VALUE_MEMORY * (late - moment.chances)

    def nudge(self, indices: list[int], slope: float, rate: float) -> None:
        for index in indices:
            entry = self.entries[index]
            if entry is None:
                entry = self.entries[index] = Entry()
            entry.squares += slope * slope
            entry.weight += rate * slope / math.sqrt(entry.squares)
            stored = within(i64(entry.weight * UNIT + ZERO + 0.5), 0xFFFF)
            self.learned[2 * index] = stored & 0xFF
            self.learned[2 * index + 1] = stored >> 8

    def learn_liking(self, side: Side, rival: Side) -> None:
        """Two unseen cards should seem likelier where they are than each in the other's stead."""
        here, one = self.unseen_card(side, 0)
        there, two = self.unseen_card(side, side.deck)
        if here == there or one == two or min(here, there) == NOBODY:
            return
        tally = self.tally
        true: list[int] = []
        swapped: list[int] = []
        tally.read = true
        margin = liking(tally, side, rival, one, here) + liking(tally, side, rival, two, there)
        tally.read = swapped
        margin -= liking(tally, side, rival, two, here) + liking(tally, side, rival, one, there)
        tally.read = None
        self.nudge(true, logistic(-margin), BELIEF_RATE)
        self.nudge(swapped, -logistic(-margin), BELIEF_RATE)

    def unseen_card(self, side: Side, deck: i64) -> tuple[i64, i64]:
        """Where one is, of the field, the hand and this deck, and which it is."""
        places, hand = side.card_places(), side.hand & PRINTED.deck
        backs = places
        while places:
            if is_face_up(side.piece(lowest(places))) or is_stolen(side.card(lowest(places))):
                backs ^= places & -places
            places &= places - 1
        index = self.dice.below(size(backs) + size(hand) + size(deck))
        if index < size(backs):
            place = self.dice.member(backs)
            return place, side.card(place)
        if index < size(backs) + size(hand):
            return IN_HAND, PRINTED.card_at(self.dice.member(hand))
        return (IN_DECK, PRINTED.card_at(self.dice.member(deck))) if deck else (NOBODY, NOBODY)
