# mypyc: compiled
"""How well the side on turn stands, with every card known. It matters which of them lie face up."""

from typing import final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag, within
from spieltisch.bots.logistic import logistic
from spieltisch.core.bits import lowest, size
from spieltisch.games.hera_and_zeus.bots.evaluation import NOWHERE
from spieltisch.games.hera_and_zeus.bots.expert.features import Features, depth_in, kind_at, known_at
from spieltisch.games.hera_and_zeus.bots.expert.tally import LANE, OTHER_SIDE, OWN_SIDE, RACE, Tally
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.cards import kind_of
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import LANES, Side, front, is_face_up, lane_of, slot_of


@final
class Judge:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.own = Features()
        self.other = Features()

    def chances(self, position: HeraPosition, seat: i64) -> float:
        chances = logistic(self.lead(position))
        return chances if seat == position.own.seat else 1.0 - chances

    def lead(self, position: HeraPosition) -> float:
        """In log odds."""
        tally, own, other = self.tally, self.own, self.other
        own.read_all(position.own)
        other.read_all(position.other)
        left = within(position.actions - position.spent - 1, 3)
        ahead, paces = own.stamina - left - other.stamina, 4 * own.pace + other.pace
        turns = 2 * (own.stamina - left + 3) // (own.pace + 1) - 2 * (other.stamina + 3) // (other.pace + 1)
        tally.begin(RACE)
        tally.add(within(ahead + 17, 31), 0, at_most(own.stage, other.stage))
        tally.add(within(ahead // 4 + 16, 31), paces, at_most(own.stage, other.stage))
        tally.add(within(turns // 2 + 16, 31), 0, at_most(own.stage, other.stage))
        for lane in range(i64(LANES)):
            self.add_lane(position, lane, left)
        self.add_side(OWN_SIDE, position.own, own, position.other, other, left)
        self.add_side(OTHER_SIDE, position.other, other, position.own, own, left)
        return tally.total()

    def add_lane(self, position: HeraPosition, lane: i64, left: i64) -> None:
        tally, place = self.tally, front(lane)
        guard, facing = known_at(position.own, place), known_at(position.other, place)
        shape = 5 * position.own.length(lane) + position.other.length(lane)
        tally.table = LANE
        tally.add(guard, facing & 15, 4 * (facing >> 4) + left)
        tally.add(shape, depth_in(lane, self.own.hostage), depth_in(lane, self.other.hostage))
        tally.add(guard & 15, kind_at(position.other, place + 1), 0)
        tally.add(facing & 15, kind_at(position.own, place + 1), 0)

    def add_side(
        self, first: i64, side: Side, own: Features, rival: Side, other: Features, left: i64
    ) -> None:
        tally, pegasi = self.tally, at_most(size(rival.hand & PRINTED.pegasi), 7)
        tally.table = first
        tally.add(at_most(own.stamina, 31), own.pace, left)
        tally.add(4 * own.cards + left, other.cards, own.pace)
        tally.add(
            4 * own.cards + own.pace, at_most(size(rival.deck & PRINTED.pegasi) + pegasi, 15), own.stage
        )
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
        cards = PRINTED.distinct(side.hand)
        while cards:
            card = PRINTED.card_at(lowest(cards))
            tally.table = first + 8
            tally.add(kind_of(card), PRINTED.count(side.hand, card), own.stage >> 1)
            cards &= cards - 1
