# mypyc: compiled
"""The merit of each step, in log odds of taking it.

It goes by what the player has seen. Only the other's discard pile is read as the sampled deal has it, so it
lacks the cards that Hades took there.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag, within
from spieltisch.core.bits import bit, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.bots.expert.features import (
    A_BACK,
    NOTHING,
    Features,
    depth_in,
    kind_at,
    known_at,
    seen_at,
)
from spieltisch.games.hera_and_zeus.bots.expert.tally import (
    ATTACK,
    FIT,
    GOD,
    MOVE,
    OTHER_STEPS,
    PUT,
    SPOT,
    SWOOP,
    VERB,
    Tally,
)
from spieltisch.games.hera_and_zeus.rules import actions, legal
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING, OPENING
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, MEDUSA, PANDORA, SEVEN, TWO, kind_of
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import (
    FRONTS,
    LANES,
    SLOTS,
    front,
    lane_of,
    slot_of,
    whole_lane,
)

# Placing a card is a verb for each kind. These follow, and the steps of a turn in their order.
MOVING: Final = 11
AT_A_FIGURE: Final = 12
VERBS: Final = bytes(
    [13] + [14] * 3 + [15] * 3 + [16] + [17] * 3 + [18] + [19] * 3 + [20, 21, 22] + [23] * 30
)
# The expert plays only with the printed deck, whose bags begin with the strongest cards.
FIGHTERS: Final[i64] = PRINTED.one(TWO + 1) - 1
STRONG: Final[i64] = PRINTED.one(SEVEN + 3) - 1

# For what is too plain to need learning.
CERTAIN: Final = 40.0

WHIMS: Final = 4096


def gumbel_noise() -> list[float]:
    dice = Dice("whims")
    return [-math.log(-math.log((float(dice.below(WHIMS)) + 0.5) / WHIMS)) for _ in range(WHIMS)]


# The step with the most merit and whim together is one drawn by its odds. Two playouts with the same
# `mood` have the same whims, so they stay alike as far as they can.
WHIM: Final = gumbel_noise()


def whim(mood: i64, action: i64) -> float:
    return WHIM[(mood + action) & (WHIMS - 1)]


@final
class Lane:
    """As the player on turn knows it."""

    def __init__(self) -> None:
        self.first: i64 = 0
        self.length: i64 = 0
        self.guard: i64 = 0
        self.hostage: i64 = 0
        self.pandora: i64 = 0
        self.facing: i64 = 0
        self.against: i64 = 0

    def read(self, position: HeraPosition, own: Features, lane: i64) -> None:
        self.first = front(lane) + flag(position.own.has_figure_in(lane))
        self.length = position.own.length(lane)
        self.guard = known_at(position.own, front(lane))
        self.hostage = depth_in(lane, own.hostage)
        self.pandora = depth_in(lane, own.pandora)
        self.facing = seen_at(position.other, front(lane))
        self.against = position.other.length(lane)


@final
class LearnedPolicy:
    def __init__(self, tally: Tally, position: HeraPosition) -> None:
        self.tally = tally
        self.position = position
        self.own = Features()
        self.other = Features()
        self.lanes = [Lane() for _ in range(LANES)]
        self.spots = [0.0] * (LANES * SLOTS)
        self.left: i64 = 0
        self.lead: i64 = 0
        self.paces: i64 = 0
        self.pegasi: i64 = 0
        self.fighters: i64 = 0
        self.flown: i64 = 0
        self.mood: i64 = 0
        self.best: i64 = 0
        self.best_merit = 0.0
        # Training draws a second step in the same pass.
        self.second_mood: i64 = -1
        self.second: i64 = 0
        self.second_merit = 0.0
        # If it is a list, `choose` adds each step that it considers.
        self.considered: list[int] | None = None

    def choose(self, position: HeraPosition, mood: i64) -> i64:
        self.look_at(position)
        self.mood, self.best_merit = mood, -math.inf
        if position.phase != ACTING:
            for action in legal.legal_actions(position):
                self.offer(action, self.merit(action))
            return self.best
        self.offer_short_steps()
        self.offer_placings()
        if legal.dionysus_sources(position.own):
            self.offer_moves()
        return self.best

    def choose_two(self, position: HeraPosition, mood: i64, second_mood: i64) -> i64:
        self.second_mood, self.second_merit = second_mood, -math.inf
        return self.choose(position, mood)

    def merit(self, action: i64) -> float:
        """In the position last looked at."""
        if self.position.phase != ACTING:
            return self.interlude_merit(action)
        if action >= actions.PLACE:
            kind, place = kind_of(actions.card_placed(action)), actions.target_of(action)
            return self.verb_merit(kind) + self.spot_merit(place) + self.fit_merit(kind, place)
        if action >= actions.DIONYSUS:
            source = actions.source_of(action)
            return self.verb_merit(MOVING) + self.move_merit(source, actions.target_of(action))
        return self.verb_merit(self.verb_of(action)) + self.short_merit(action)

    def look_at(self, position: HeraPosition) -> None:
        self.position = position
        self.own.read_all(position.own)
        self.other.read_open(position.other)
        for lane in range(i64(LANES)):
            self.lanes[lane].read(position, self.own, lane)
        self.left = within(position.actions - position.spent - 1, 3)
        self.lead = within((self.own.stamina - self.other.stamina + 24) // 3, 15)
        self.paces = 4 * self.own.pace + self.other.pace
        self.pegasi = at_most(size(position.own.hand & PRINTED.pegasi), 3)
        self.fighters = at_most(size(position.own.hand & FIGHTERS), 3)
        self.flown = at_most(size(position.other.pile & PRINTED.pegasi), 7)

    def offer(self, action: i64, merit: float) -> None:
        if self.second_mood >= 0 and merit + whim(self.second_mood, action) > self.second_merit:
            self.second, self.second_merit = action, merit + whim(self.second_mood, action)
        merit += whim(self.mood, action)
        if merit > self.best_merit:
            self.best, self.best_merit = action, merit
        if self.considered is not None:
            self.considered.append(action)

    def offer_short_steps(self) -> None:
        remaining = legal.basic_steps(self.position)
        verb: i64 = -1
        merit = 0.0
        while remaining:
            action = lowest(remaining)
            remaining &= remaining - 1
            if self.verb_of(action) != verb:
                verb = self.verb_of(action)
                merit = self.verb_merit(verb)
            self.offer(action, merit + self.short_merit(action))

    def offer_placings(self) -> None:
        cards, targets = legal.placeable(self.position.own), self.position.own.insertion_places()
        places = targets if cards else 0
        while places:
            self.spots[lowest(places)] = self.spot_merit(lowest(places))
            places &= places - 1
        while cards and targets:
            card, places = PRINTED.card_at(lowest(cards)), targets
            cards &= cards - 1
            merit = self.verb_merit(kind_of(card))
            while places:
                place = lowest(places)
                places &= places - 1
                fit = self.fit_merit(kind_of(card), place)
                self.offer(actions.placing(card, place), merit + self.spots[place] + fit)

    def offer_moves(self) -> None:
        """Only the hostage and each lane's first card, and only to the ends of a lane."""
        own, merit = self.position.own, self.verb_merit(MOVING)
        firsts = (FRONTS & ~own.figure) | own.figure << 1
        sources = (own.card_places() & firsts) | (bit(self.own.hostage) if self.own.hostage >= 0 else 0)
        while sources:
            source = lowest(sources)
            sources &= sources - 1
            targets = legal.dionysus_targets(own, source)
            targets &= firsts | ~(targets >> 1) | FRONTS << 3
            while targets:
                target = lowest(targets)
                targets &= targets - 1
                self.offer(actions.moving(source, target), merit + self.move_merit(source, target))

    def verb_of(self, action: i64) -> i64:
        lane = action - actions.PEGASUS
        if 0 <= lane < LANES and self.position.other.has_figure_in(lane):
            return AT_A_FIGURE
        return VERBS[action]

    def verb_merit(self, verb: i64) -> float:
        tally, own, other = self.tally, self.own, self.other
        tally.begin(VERB)
        tally.add(verb, 0, 0)
        tally.add(verb, self.paces, own.stage)
        tally.add(verb, self.lead, other.stage)
        tally.add(verb, own.held, own.hideout)
        tally.add(verb, 4 * self.fighters + self.left, own.cards)
        tally.add(verb, 4 * self.pegasi + self.left, other.cards)
        tally.add(verb, other.held, other.stage)
        tally.add(verb, own.hideout, self.flown)
        return tally.total()

    def spot_merit(self, place: i64) -> float:
        """Of one more card there, whichever it is."""
        tally, lane = self.tally, self.lanes[lane_of(place)]
        shape = 4 * lane.length + slot_of(place)
        tally.begin(SPOT)
        tally.add(4 * lane.hostage + self.left, shape, lane.against)
        tally.add(lane.guard, lane.facing, 2 * self.left + flag(place == lane.first))
        tally.add(4 * self.own.stage + lane.length, self.paces, self.own.cards)
        return tally.total()

    def fit_merit(self, kind: i64, place: i64) -> float:
        tally, lane, slot = self.tally, self.lanes[lane_of(place)], slot_of(place)
        tally.begin(FIT)
        tally.add(kind + 16 * flag(lane.pandora != 0), 4 * at_most(lane.length, 3) + slot, lane.hostage)
        tally.add(kind + 16 * flag(self.left == 0), lane.facing, slot)
        tally.add(lane.guard, kind, slot)
        if slot == 0 and kind == HOSTAGE:
            return tally.total() - CERTAIN
        return tally.total()

    def move_merit(self, source: i64, target: i64) -> float:
        tally, lane, own = self.tally, self.lanes[lane_of(source)], self.position.own
        stays, kind = flag(lane_of(source) == lane_of(target)), kind_at(own, source)
        opens = flag(own.taken & whole_lane(lane_of(target)) == 0)
        tally.begin(MOVE)
        tally.add(known_at(own, source), lane.facing, 2 * lane.hostage // 3 + 4 * stays)
        tally.add(4 * self.own.stage + lane.length - 1, self.paces, 2 * opens + stays)
        tally.add(kind + 16 * stays, 4 * slot_of(source) + slot_of(target), lane.hostage)
        return tally.total() + self.fit_merit(kind, target)

    def short_merit(self, action: i64) -> float:
        if actions.CHALLENGE <= action < actions.PEGASUS:
            return self.challenge_merit(action - actions.CHALLENGE)
        if actions.PEGASUS <= action < actions.PEGASUS_HAND:
            return self.swoop_merit(action - actions.PEGASUS)
        tally, own, other = self.tally, self.position.own, self.position.other
        if actions.GOD <= action < actions.SIRENS:
            lane = self.lanes[action - actions.GOD]
            tally.begin(GOD)
            tally.add(lane.guard, lane.facing, 0)
            tally.add(4 * lane.hostage + lane.length, self.flown, lane.against)
        elif action == actions.DRAW:
            tally.begin(OTHER_STEPS)
            tally.add(
                at_most(size(own.deck), 31),
                at_most(size(own.hand & PRINTED.field_cards), 15),
                self.own.hideout,
            )
        elif action == actions.PEGASUS_HAND:
            tally.begin(OTHER_STEPS + 1)
            tally.add(self.other.stage + 8 * at_most(self.backs(0xEEE), 3), self.other.held, 0)
        elif actions.PYTHIA <= action < actions.PYTHIA_HAND:
            tally.begin(OTHER_STEPS + 2)
            lane = self.lanes[action - actions.PYTHIA]
            tally.add(self.backs(whole_lane(action - actions.PYTHIA)), lane.facing, self.other.stage)
        elif action >= actions.HADES:
            tally.begin(OTHER_STEPS + 3)
            tally.add(kind_of(action - actions.HADES), 0, self.own.stage)
        elif action == actions.RECALL:
            tally.begin(OTHER_STEPS + 4)
            tally.add(known_at(own, lowest(own.figure) + 1), seen_at(other, lowest(own.figure)), 0)
        else:
            tally.begin(OTHER_STEPS + 5)
            if action == actions.SIRENS:
                tally.add(kind_of(other.top()), 0, 0)
            elif action == actions.PERSEPHONE:
                tally.add(at_most(size(own.pile & PRINTED.pegasi), 3), self.own.held, 1)
            else:
                tally.add(flag(PRINTED.holds(other.pile, SEVEN)), self.other.held, 2)
        return tally.total()

    def backs(self, places: i64) -> i64:
        """How many of the other's cards at these places are face down."""
        places &= self.position.other.taken
        backs: i64 = 0
        while places:
            backs += flag(seen_at(self.position.other, lowest(places)) == A_BACK)
            places &= places - 1
        return backs

    def challenge_merit(self, index: i64) -> float:
        tally, lane, other = self.tally, self.lanes[index], self.position.other
        hidden, second = flag(lane.facing == A_BACK), front(index) + 1
        dangers = at_most(PRINTED.count(other.pile, MEDUSA), 3) + 4 * flag(PRINTED.holds(other.pile, PANDORA))
        tally.begin(ATTACK)
        tally.add(lane.guard & 15, lane.facing, 0)
        tally.add(lane.guard, lane.facing, self.left)
        tally.add(5 * lane.hostage + lane.length, lane.facing, flag(PRINTED.holds(other.pile, PANDORA)))
        tally.add(kind_at(self.position.own, second) + 16 * hidden, lane.facing, self.left)
        tally.add(5 * lane.length + lane.against, self.paces, self.other.stage)
        tally.add((lane.guard & 15) + 16 * hidden, size(other.pile & STRONG), dangers)
        tally.add(lane.guard & 15, seen_at(other, second), 4 * hidden + at_most(lane.length - 1, 3))
        return tally.total() + self.upheaval_merit(index)

    def swoop_merit(self, index: i64) -> float:
        tally, lane = self.tally, self.lanes[index]
        tally.begin(SWOOP)
        tally.add(0, lane.facing, 0)
        tally.add(lane.guard, lane.facing, self.left)
        tally.add(5 * lane.hostage + lane.length, lane.facing, lane.against)
        tally.add(self.other.stage, lane.facing, lane.against)
        return tally.total() + self.upheaval_merit(index)

    def upheaval_merit(self, index: i64) -> float:
        """Of an attack on a face-up hostage or Pandora."""
        lane = self.lanes[index]
        if lane.facing != PANDORA:
            return CERTAIN if lane.facing == HOSTAGE else 0.0
        if lane.hostage:
            return -2.0 * CERTAIN
        for place in range(front(index), front(index) + SLOTS):
            if seen_at(self.position.other, place) == HOSTAGE:
                return CERTAIN
        return 0.0

    def interlude_merit(self, action: i64) -> float:
        """Of the steps that cost no action: the opening, `put` and `top`."""
        tally, position = self.tally, self.position
        if position.phase == OPENING:
            card = actions.card_placed(action)
            tally.begin(OTHER_STEPS + 6)
            tally.add(card, 0, 0)
        elif action >= actions.TOP:
            tally.begin(OTHER_STEPS + 7)
            tally.add(kind_of(action - actions.TOP), 0, 0)
        else:
            lane, kind = self.lanes[action - actions.PUT], kind_of(position.picked)
            tally.begin(PUT)
            tally.add(lane.guard, kind, self.left)
            tally.add(5 * lane.hostage + lane.against, lane.facing, 0)
            tally.add(self.other.stage, self.paces, flag(lane.facing == NOTHING))
        return tally.total()
