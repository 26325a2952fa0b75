# mypyc: compiled
"""What can be known of both sides' hidden cards."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import listed, lowest
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import Knowledge, Sampler
from spieltisch.games.hera_and_zeus.knowledge.hand_log import HandLog
from spieltisch.games.hera_and_zeus.knowledge.runs import Runs
from spieltisch.games.hera_and_zeus.knowledge.sampling import SideSampler
from spieltisch.games.hera_and_zeus.knowledge.shuffling import Run, Shuffler
from spieltisch.games.hera_and_zeus.rules import actions, events
from spieltisch.games.hera_and_zeus.rules.cards import (
    CARDS,
    DIONYSUS,
    GOD,
    HADES,
    MEDUSA,
    NO_CARD,
    PANDORA,
    PEGASUS,
    PERSEPHONE,
    PYTHIA,
    SIRENS,
    STOLEN,
)
from spieltisch.games.hera_and_zeus.rules.effects import resolve
from spieltisch.games.hera_and_zeus.rules.legal import contested_lanes, has_step
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import (
    HERA,
    MARK,
    ZEUS,
    Side,
    card_of,
    front,
    mark_of,
    whole_lane,
)
from spieltisch.games.hera_and_zeus.rules.turns import is_stuck, lose_by_no_action

# For a card of which only the back was seen. The plain one cannot challenge, which `observe_no_action` needs.
# They serve even if the deck lacks them, since they never get to a pile.
STAND_IN: Final = MEDUSA
STOLEN_STAND_IN: Final = STOLEN + PEGASUS


def empty(side: Side) -> None:
    side.deck = side.hand = side.pile = 0


@final
class HeraKnowledge(Knowledge[HeraPosition]):
    """Follows the game with the real rules in a position of its own, and keeps a log of each hand.

    That position's decks, hands and piles are empty, but for the cards that a rule looks at in the current
    step. An unseen card on its field is a stand-in, marked so that it can be found in the log.
    """

    def __init__(self, position: HeraPosition, hera: HandLog, zeus: HandLog) -> None:
        self.position = position
        self.bags = hera.bags
        self.hera = hera
        self.zeus = zeus
        # Made by the first sample, for those that follow.
        self.samplers: list[SideSampler] | None = None
        self.runs: dict[int, Runs] | None = None

    def copy(self) -> "HeraKnowledge":
        return HeraKnowledge(self.position.copy(), self.hera.copy(), self.zeus.copy())

    def for_tensors(self) -> "HeraKnowledge":
        twin = self.copy()
        twin.hera.is_bare = twin.zeus.is_bare = True
        return twin

    def hand_log(self, seat: i64) -> HandLog:
        return self.hera if seat == HERA else self.zeus

    def side_samplers(self) -> list[SideSampler]:
        samplers = self.samplers
        if samplers is None:
            samplers = self.samplers = [SideSampler(self.hera), SideSampler(self.zeus)]
        return samplers

    def sample(self, dice: Dice) -> HeraPosition:
        return self.sampler(dice).next()

    def sampler(self, dice: Dice) -> Sampler[HeraPosition]:
        start, runs = self.guess(dice), self.runs
        if runs is None:
            sides = self.side_samplers()
            runs = self.runs = {
                seat: Runs(self.hand_log(seat)) for seat in range(2) if not sides[seat].is_certain()
            }
        begun = [Run(runs[seat], self.position.side(seat), start.side(seat), dice) for seat in runs]
        return Shuffler(self, dice, start, begun)

    def guess(self, dice: Dice) -> HeraPosition:
        samplers = self.side_samplers()
        while True:
            position = self.position.copy()
            if (
                samplers[HERA].deal(position.side(HERA), dice)
                and samplers[ZEUS].deal(position.side(ZEUS), dice)
                and not is_stuck(position)
            ):
                return position

    def legal(self, dice: Dice) -> list[int]:
        """Of the other side's hidden cards, the rules ask only whether there are any in the hand."""
        seat = self.position.actor
        sampler, position = SideSampler(self.hand_log(seat)), self.position.copy()
        while not sampler.deal(position.side(seat), dice):
            position = self.position.copy()
        position.side(1 - seat).hand = self.bags.one(STAND_IN) if self.hand_log(1 - seat).held else i64(0)
        return position.legal()

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        self.samplers, self.runs = None, None
        self.hand_log(seat).show_hand(own_cards[0])
        self.hand_log(seat).show_pile(own_cards[1])
        for place, piece in enumerate(own_cards[2:]):
            self.see(seat, place, card_of(piece))

    def observe(self, step: tuple[Event, ...]) -> None:
        self.samplers, self.runs = None, None
        position, first = self.position, step[0]
        empty(position.own)
        empty(position.other)
        action = self.observe_step(first)
        for index in range(1, len(step)):
            self.observe_effect(step[index])
        if action == actions.PYTHIA_HAND:
            self.hand_log(position.other.seat).lack_sevens()
        resolve(position, action)
        self.note_discards(position.own)
        self.note_discards(position.other)
        if first.kind == events.PLACED and not first.secret:
            self.mark(first.facts[0], first.facts[1], first.facts[2])
        if step[-1].kind == events.NO_ACTION:
            self.observe_no_action()
            lose_by_no_action(position)

    def note_discards(self, side: Side) -> None:
        pile = side.pile
        while pile:
            self.hand_log(side.seat).discard(self.bags.card_at(lowest(pile)))
            pile &= pile - 1

    def observe_step(self, event: Event) -> i64:
        """Take in what a step's first event shows, and return the step."""
        kind, facts, secret = event.kind, event.facts, event.secret
        seat: i64 = facts[0]
        hand_log = self.hand_log(seat)
        if kind == events.DRAWS:
            return actions.DRAW
        if kind == events.DEALT or kind == events.DREW:
            if secret:
                hand_log.draw(secret[0])
            else:
                hand_log.draw_unseen(kind == events.DEALT)
            return actions.CARD + STAND_IN
        if kind == events.PLACED:
            if secret:
                hand_log.give_up(secret[0])
            return actions.placing(secret[0] if secret else STAND_IN, facts[1])
        if kind == events.CHALLENGED:
            self.see(seat, front(facts[1]), facts[2])
            self.see(1 - seat, front(facts[1]), facts[3])
            return actions.CHALLENGE + facts[1]
        if kind == events.PICKED:
            hand_log.lose_to_pegasus(facts[1])
            return actions.PICK + facts[1]
        if kind == events.PUT:
            return actions.PUT + facts[1]
        if kind == events.TOPPED:
            return actions.TOP + facts[1]
        if kind in (
            events.PEGASUS_AT_CARD,
            events.PEGASUS_AT_FIGURE,
            events.PEGASUS_AT_HAND,
            events.RECALLED,
        ):
            return self.observe_pegasus(kind, seat, facts)
        return self.observe_power(kind, seat, facts, secret)

    def observe_pegasus(self, kind: str, seat: i64, facts: tuple[int, ...]) -> i64:
        pegasus: i64 = facts[1]
        if pegasus == PEGASUS:
            self.hand_log(seat).lack(self.bags.every(STOLEN + PEGASUS))
        if pegasus != NO_CARD:
            self.hand_log(seat).give_up(pegasus)
            self.position.own.hand = self.bags.one(pegasus)
        if kind == events.PEGASUS_AT_CARD:
            self.see(1 - seat, front(facts[2]), facts[3])
        if kind == events.RECALLED:
            return actions.RECALL
        return actions.PEGASUS_HAND if kind == events.PEGASUS_AT_HAND else actions.PEGASUS + facts[2]

    def observe_power(self, kind: str, seat: i64, facts: tuple[int, ...], secret: tuple[int, ...]) -> i64:
        hand_log, others = self.hand_log(seat), self.hand_log(1 - seat)
        if kind == events.GOD:
            hand_log.give_up(GOD)
            return actions.GOD + facts[1]
        if kind == events.PYTHIA_AT_LANE:
            hand_log.give_up(PYTHIA)
            self.see_lane(1 - seat, facts[1], facts[2:])
            return actions.PYTHIA + facts[1]
        if kind == events.PYTHIA_AT_HAND:
            hand_log.give_up(PYTHIA)
            others.show_hand(self.bags.bag_of(secret))
            return actions.PYTHIA_HAND
        if kind == events.SIRENS:
            hand_log.give_up(SIRENS)
            others.pile = self.bags.without(others.pile, facts[1] ^ STOLEN)
            hand_log.receive(facts[1])
            return actions.SIRENS
        if kind == events.HADES:
            hand_log.give_up(HADES)
            if secret:
                hand_log.take_back(secret[0])
            else:
                hand_log.fetch_unseen(facts[1] != 0)
            return actions.HADES + STAND_IN
        if kind == events.PERSEPHONE:
            hand_log.give_up(PERSEPHONE)
            hand_log.take_back_pegasi(self.bags.bag_of(facts[1:]))
            return actions.PERSEPHONE
        hand_log.give_up(DIONYSUS)
        return actions.moving(facts[1], facts[2])

    def observe_effect(self, event: Event) -> None:
        kind, facts = event.kind, event.facts
        side, hand_log = self.position.side(facts[0]), self.hand_log(facts[0])
        if kind == events.EXPOSED:
            hand_log.give_up(facts[1])
            side.hand = self.bags.added(side.hand, facts[1])
        elif kind == events.LANE_LOST:
            self.see_lane(side.seat, facts[1], facts[2:])
        elif kind == events.HAND_LOST:
            side.hand = self.bags.bag_of(facts[1:])
            for card in self.bags.cards_in(self.bags.without(side.hand, PANDORA)):
                hand_log.give_up(card)

    def mark(self, seat: i64, place: i64, stolen: i64) -> None:
        mark = self.hand_log(seat).place_unseen(stolen != 0)
        self.position.side(seat).replace(place, mark * MARK + (STOLEN_STAND_IN if stolen else STAND_IN))

    def see(self, seat: i64, place: i64, card: i64) -> None:
        side = self.position.side(seat)
        if mark_of(side.piece(place)):
            self.hand_log(seat).name_placed(mark_of(side.piece(place)), card)
            side.replace(place, card)

    def see_lane(self, seat: i64, lane: i64, cards: tuple[int, ...]) -> None:
        for index, place in enumerate(listed(self.position.side(seat).card_places() & whole_lane(lane))):
            self.see(seat, place, cards[index])

    def observe_no_action(self) -> None:
        """The player holds no card that offers a step, and has no front card that could challenge."""
        own, hand_log = self.position.own, self.hand_log(self.position.own.seat)
        own.deck, own.pile = 0, hand_log.pile
        self.position.other.hand = self.bags.one(STAND_IN) if self.hand_log(1 - own.seat).held else i64(0)
        for card in range(i64(CARDS)):
            own.hand = self.bags.one(card)
            if has_step(self.position):
                hand_log.holdable &= ~self.bags.every(card)
        for lane in listed(contested_lanes(self.position)):
            if mark_of(own.piece(front(lane))):
                hand_log.narrow_placed(mark_of(own.piece(front(lane))), self.bags.passive_cards)
