# mypyc: compiled
"""What can be known of both sides' hidden cards."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import listed
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import Knowledge
from spieltisch.games.hera_and_zeus.knowledge.readings import Readings
from spieltisch.games.hera_and_zeus.knowledge.trace import Trace
from spieltisch.games.hera_and_zeus.rules import steps
from spieltisch.games.hera_and_zeus.rules.cards import (
    CARDS,
    DIONYSUS,
    GOD,
    HADES,
    MEDUSA,
    NO_CARD,
    PANDORA,
    PASSIVE_CARDS,
    PEGASUS,
    PERSEPHONE,
    PYTHIA,
    SIRENS,
    STOLEN,
    added,
    bag_of,
    cards_in,
    every,
    one,
    without,
)
from spieltisch.games.hera_and_zeus.rules.choices import contested_lanes, has_step
from spieltisch.games.hera_and_zeus.rules.effects import resolve
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import MARK, card_of, front, mark_of, whole_lane
from spieltisch.games.hera_and_zeus.rules.table import HERA, ZEUS
from spieltisch.games.hera_and_zeus.rules.turns import is_stuck, lose_for_want_of_a_step

# For a card of which only the back was seen. The plain one cannot challenge, which `note_no_step` needs.
STAND_IN: Final = MEDUSA
STOLEN_STAND_IN: Final = STOLEN + PEGASUS


@final
class HeraKnowledge(Knowledge[HeraPosition]):
    """Follows the game with the real rules on a table of its own, and keeps a trace of each side.

    That table's decks, hands and piles are empty, but for the cards that a rule looks at in the step
    at hand. An unseen card on its field is a stand-in, marked so that it can be found in the trace.
    """

    def __init__(self, table: HeraPosition, hera: Trace, zeus: Trace) -> None:
        self.table = table
        self.hera = hera
        self.zeus = zeus
        # Made by the first sample, for those that follow.
        self.readings: list[Readings] | None = None

    def copy(self) -> "HeraKnowledge":
        return HeraKnowledge(self.table.copy(), self.hera.copy(), self.zeus.copy())

    def trace(self, seat: i64) -> Trace:
        return self.hera if seat == HERA else self.zeus

    def sample(self, dice: Dice) -> HeraPosition:
        readings = self.readings
        if readings is None:
            readings = self.readings = [Readings(self.hera), Readings(self.zeus)]
        while True:
            position = self.table.copy()
            if (
                readings[HERA].deal(position.side(HERA), dice)
                and readings[ZEUS].deal(position.side(ZEUS), dice)
                and not is_stuck(position)
            ):
                return position

    def legal(self, dice: Dice) -> list[int]:
        """Of the other side's hidden cards, the rules ask only whether there are any in the hand."""
        seat = self.table.actor
        readings, position = Readings(self.trace(seat)), self.table.copy()
        while not readings.deal(position.side(seat), dice):
            position = self.table.copy()
        position.side(1 - seat).hand = one(STAND_IN) if self.trace(1 - seat).held else 0
        return position.legal()

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        self.readings = None
        self.trace(seat).show_hand(own_cards[0])
        self.trace(seat).show_pile(own_cards[1])
        for place, piece in enumerate(own_cards[2:]):
            self.see(seat, place, card_of(piece))

    def observe(self, events: tuple[Event, ...]) -> None:
        self.readings = None
        table, first = self.table, events[0]
        for side in (table.own, table.other):
            side.deck = side.hand = side.pile = 0
        action = self.note_step(first)
        for event in events[1:]:
            self.note_effect(event)
        if action == steps.PYTHIA_HAND:
            self.trace(table.other.seat).lack_sevens()
        resolve(table, action)
        for side in (table.own, table.other):
            for card in cards_in(side.pile):
                self.trace(side.seat).discard(card)
        if first.kind == "placed" and not first.secret:
            self.mark(first.facts[0], first.facts[1], first.facts[2])
        if events[-1].kind == "no-action":
            self.note_no_step()
            lose_for_want_of_a_step(table)

    def note_step(self, event: Event) -> i64:
        """Take in what a step's first event shows, and return the step."""
        kind, facts, secret = event.kind, event.facts, event.secret
        seat: i64 = facts[0]
        trace = self.trace(seat)
        if kind == "draws":
            return steps.DRAW
        if kind == "dealt" or kind == "drew":
            if secret:
                trace.draw(secret[0])
            else:
                trace.draw_unseen(kind == "dealt")
            return steps.CARD + STAND_IN
        if kind == "placed":
            if secret:
                trace.give_up(secret[0])
            return steps.placing(secret[0] if secret else STAND_IN, facts[1])
        if kind == "challenged":
            self.see(seat, front(facts[1]), facts[2])
            self.see(1 - seat, front(facts[1]), facts[3])
            return steps.CHALLENGE + facts[1]
        if kind == "picked":
            trace.give_up(facts[1])
            return steps.PICK + facts[1]
        if kind == "put":
            return steps.PUT + facts[1]
        if kind == "topped":
            return steps.TOP + facts[1]
        if kind == "recalled" or kind.startswith("pegasus"):
            return self.note_pegasus(kind, seat, facts)
        return self.note_myth(kind, seat, facts, secret)

    def note_pegasus(self, kind: str, seat: i64, facts: tuple[int, ...]) -> i64:
        pegasus: i64 = facts[1]
        if pegasus == PEGASUS:
            self.trace(seat).lack(every(STOLEN + PEGASUS))
        if pegasus != NO_CARD:
            self.trace(seat).give_up(pegasus)
            self.table.own.hand = one(pegasus)
        if kind == "pegasus-at-card":
            self.see(1 - seat, front(facts[2]), facts[3])
        if kind == "recalled":
            return steps.RECALL
        return steps.PEGASUS_HAND if kind == "pegasus-at-hand" else steps.PEGASUS + facts[2]

    def note_myth(self, kind: str, seat: i64, facts: tuple[int, ...], secret: tuple[int, ...]) -> i64:
        trace, others = self.trace(seat), self.trace(1 - seat)
        if kind == "god":
            trace.give_up(GOD)
            return steps.GOD + facts[1]
        if kind == "pythia-at-lane":
            trace.give_up(PYTHIA)
            self.see_lane(1 - seat, facts[1], facts[2:])
            return steps.PYTHIA + facts[1]
        if kind == "pythia-at-hand":
            trace.give_up(PYTHIA)
            others.show_hand(bag_of(secret))
            return steps.PYTHIA_HAND
        if kind == "sirens":
            trace.give_up(SIRENS)
            others.pile = without(others.pile, facts[1] ^ STOLEN)
            trace.receive(facts[1])
            return steps.SIRENS
        if kind == "hades":
            trace.give_up(HADES)
            if secret:
                trace.take_back(secret[0])
            else:
                trace.fetch_unseen(facts[1] != 0)
            return steps.HADES + STAND_IN
        if kind == "persephone":
            trace.give_up(PERSEPHONE)
            trace.take_back_pegasi(bag_of(facts[1:]))
            return steps.PERSEPHONE
        trace.give_up(DIONYSUS)
        return steps.moving(facts[1], facts[2])

    def note_effect(self, event: Event) -> None:
        kind, facts = event.kind, event.facts
        side, trace = self.table.side(facts[0]), self.trace(facts[0])
        if kind == "exposed":
            trace.give_up(facts[1])
            side.hand = added(side.hand, facts[1])
        elif kind == "lane-lost":
            self.see_lane(side.seat, facts[1], facts[2:])
        elif kind == "hand-lost":
            side.hand = bag_of(facts[1:])
            for card in cards_in(without(side.hand, PANDORA)):
                trace.give_up(card)

    def mark(self, seat: i64, place: i64, stolen: i64) -> None:
        mark = self.trace(seat).place_unseen(stolen != 0)
        self.table.side(seat).replace(place, mark * MARK + (STOLEN_STAND_IN if stolen else STAND_IN))

    def see(self, seat: i64, place: i64, card: i64) -> None:
        side = self.table.side(seat)
        if mark_of(side.piece(place)):
            self.trace(seat).name_placed(mark_of(side.piece(place)), card)
            side.replace(place, card)

    def see_lane(self, seat: i64, lane: i64, cards: tuple[int, ...]) -> None:
        for index, place in enumerate(listed(self.table.side(seat).card_places() & whole_lane(lane))):
            self.see(seat, place, cards[index])

    def note_no_step(self) -> None:
        """The player holds no card that offers a step, and has no front card that could challenge."""
        own, trace = self.table.own, self.trace(self.table.own.seat)
        own.deck, own.pile = 0, trace.pile
        self.table.other.hand = one(STAND_IN) if self.trace(1 - own.seat).held else 0
        for card in range(i64(CARDS)):
            own.hand = one(card)
            if has_step(self.table):
                trace.holdable &= ~every(card)
        for lane in listed(contested_lanes(self.table)):
            if mark_of(own.piece(front(lane))):
                trace.narrow_placed(mark_of(own.piece(front(lane))), PASSIVE_CARDS)
