# mypyc: compiled
"""How well the side on turn stands, with every card known. It matters which of them lie face up."""

from typing import final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag, within
from spieltisch.bots.logistic import logistic
from spieltisch.core.bits import lowest, size
from spieltisch.games.hera_and_zeus.bots.expert.tally import LANE, OTHER_SIDE, OWN_SIDE, RACE, Tally
from spieltisch.games.hera_and_zeus.bots.expert.traits import Traits, depth_in, kind_at, known_at
from spieltisch.games.hera_and_zeus.bots.prospects import NOWHERE
from spieltisch.games.hera_and_zeus.rules.cards import PEGASI, card_at, count, distinct, kind_of
from spieltisch.games.hera_and_zeus.rules.side import LANES, Side, front, is_face_up, lane_of, slot_of
from spieltisch.games.hera_and_zeus.rules.table import Table


@final
class Judge:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.own = Traits()
        self.other = Traits()

    def chances(self, table: Table, seat: i64) -> float:
        chances = logistic(self.lead(table))
        return chances if seat == table.own.seat else 1.0 - chances

    def lead(self, table: Table) -> float:
        """In log odds."""
        tally, own, other = self.tally, self.own, self.other
        own.read_all(table.own)
        other.read_all(table.other)
        left = within(table.actions - table.spent - 1, 3)
        ahead, paces = own.stamina - left - other.stamina, 4 * own.pace + other.pace
        turns = 2 * (own.stamina - left + 3) // (own.pace + 1) - 2 * (other.stamina + 3) // (other.pace + 1)
        tally.begin(RACE)
        tally.add(within(ahead + 17, 31), 0, at_most(own.stage, other.stage))
        tally.add(within(ahead // 4 + 16, 31), paces, at_most(own.stage, other.stage))
        tally.add(within(turns // 2 + 16, 31), 0, at_most(own.stage, other.stage))
        for lane in range(i64(LANES)):
            self.add_lane(table, lane, left)
        self.add_side(OWN_SIDE, table.own, own, table.other, other, left)
        self.add_side(OTHER_SIDE, table.other, other, table.own, own, left)
        return tally.total()

    def add_lane(self, table: Table, lane: i64, left: i64) -> None:
        tally, place = self.tally, front(lane)
        guard, facing = known_at(table.own, place), known_at(table.other, place)
        shape = 5 * table.own.length(lane) + table.other.length(lane)
        tally.table = LANE
        tally.add(guard, facing & 15, 4 * (facing >> 4) + left)
        tally.add(shape, depth_in(lane, self.own.hostage), depth_in(lane, self.other.hostage))
        tally.add(guard & 15, kind_at(table.other, place + 1), 0)
        tally.add(facing & 15, kind_at(table.own, place + 1), 0)

    def add_side(self, first: i64, side: Side, own: Traits, rival: Side, other: Traits, left: i64) -> None:
        tally, pegasi = self.tally, at_most(size(rival.hand & PEGASI), 7)
        tally.table = first
        tally.add(at_most(own.stamina, 31), own.pace, left)
        tally.add(4 * own.cards + left, other.cards, own.pace)
        tally.add(4 * own.cards + own.pace, at_most(size(rival.deck & PEGASI) + pegasi, 15), own.stage)
        tally.add(own.hideout + 8 * at_most(pegasi, 3), own.held, 0)
        tally.add(own.hideout + 8 * left, pegasi, own.stage)
        if own.hostage != NOWHERE:
            lane = lane_of(own.hostage)
            danger = slot_of(own.hostage) + 4 * flag(depth_in(lane, own.pandora) != 0)
            shown = flag(is_face_up(side.piece(own.hostage)))
            tally.add(kind_at(side, front(lane)) + 16 * shown, kind_at(rival, front(lane)), danger)
            tally.add(4 * left + slot_of(own.hostage), own.held, own.stage)
        places = side.card_places()
        while places:
            tally.table = first + 7
            tally.add(known_at(side, lowest(places)), slot_of(lowest(places)), own.stage >> 1)
            places &= places - 1
        cards = distinct(side.hand)
        while cards:
            card = card_at(lowest(cards))
            tally.table = first + 8
            tally.add(kind_of(card), count(side.hand, card), own.stage >> 1)
            cards &= cards - 1
