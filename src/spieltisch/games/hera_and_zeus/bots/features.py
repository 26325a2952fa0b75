# mypyc: compiled
"""Hera and Zeus for the network. The lanes are alike, so all three use the same inputs.

The other player's pile is read as the deal has it, without the card that Hades took there unseen.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import flag
from spieltisch.bots.learned.features import Features, Notes
from spieltisch.bots.learned.inputs import Layout, Rows
from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game
from spieltisch.core.position import Sampler
from spieltisch.games.hera_and_zeus.bots import hidden, sight
from spieltisch.games.hera_and_zeus.bots.evaluation import NOWHERE, place_of
from spieltisch.games.hera_and_zeus.bots.sight import (
    A_BACK,
    HIDEOUTS,
    KINDS,
    KNOWN,
    NOTHING,
    SIGHTS,
    backs_in,
    depth_in,
    hideout,
    kind_at,
    known_at,
    pace,
    seen_at,
    stage,
    stamina,
)
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.bags import Bags
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING
from spieltisch.games.hera_and_zeus.rules.cards import (
    DIONYSUS,
    GOD,
    HADES,
    HOSTAGE,
    MEDUSA,
    NO_CARD,
    PANDORA,
    PERSEPHONE,
    PYTHIA,
    SEVEN,
    SIRENS,
    STOLEN,
    TWO,
    kind_of,
)
from spieltisch.games.hera_and_zeus.rules.legal import dionysus_sources, dionysus_targets
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import FRONTS, LANES, PLACES, Side, front, lane_of, slot_of

SEEN: Final = Layout(84)
MOMENT: Final = SEEN.table(7, 4, 4, 2)
PACES: Final = SEEN.table(5, 5, 4)
RACE: Final = SEEN.table(33, 3)
RACE_AT_PACE: Final = SEEN.table(15, 4, 4)
RACE_IN_TURNS: Final = SEEN.table(33, 4)
# For each side, the actor's first.
DECK: Final = SEEN.table(2, 36)
HAND: Final = SEEN.table(2, 13, 5)
FIELD: Final = SEEN.table(2, 13, 5)
TURNS_LEFT: Final = SEEN.table(2, 32)
SPENT_POWERS: Final = SEEN.table(2, 8, 8)
SPENT_PEGASI: Final = SEEN.table(2, 10, 5)
SPENT_OTHERS: Final = SEEN.table(2, 5, 3, 3)
SPENT_FIGHTERS: Final = SEEN.table(2, 7, 6)
# The actor's own.
HIDEOUT: Final = SEEN.table(HIDEOUTS, 13)
HIDEOUT_IN_TURN: Final = SEEN.table(HIDEOUTS, 4, 3)
HELD: Final = SEEN.table(STOLEN, 4, 3)
ROOM: Final = SEEN.table(8, 10)
TO_COME: Final = SEEN.table(8, 7)
LOOT: Final = SEEN.table(STOLEN)
PICKED: Final = SEEN.table(NOTHING)
# For each lane.
FRONT_CARDS: Final = SEEN.table(KNOWN, SIGHTS)
SHAPE: Final = SEEN.table(5, 5, 5, 2)
OWN_SECOND: Final = SEEN.table(KINDS, SIGHTS)
OTHER_SECOND: Final = SEEN.table(KINDS, SIGHTS)
COLUMN: Final = SEEN.table(KINDS, KINDS)
GUARD: Final = SEEN.table(KINDS, SIGHTS, 4)
OWN_PIECE: Final = SEEN.table(KNOWN, 3)
OTHER_PIECE: Final = SEEN.table(SIGHTS, 3)

# The steps that aim at a lane.
CHALLENGING: Final = 0
SWOOPING: Final = 1
SCOUTING: Final = 2
RAISING: Final = 3
PUTTING: Final = 4
LEAVING: Final = 5
AT_THE_FRONT: Final = 6
FURTHER_BACK: Final = 7

ACTIONS: Final = Layout(7)
# The actions below `DIONYSUS`, with the lanes as one; placing each kind; and moving.
VERB: Final = ACTIONS.table(actions.CARD + NOTHING + 1, 4, 2)
AIM_FRONTS: Final = ACTIONS.table(8, KNOWN, SIGHTS)
AIM_SHAPE: Final = ACTIONS.table(8, 5, 5, 10)
AIM_OWN_SECOND: Final = ACTIONS.table(5, KINDS, SIGHTS)
AIM_OTHER_SECOND: Final = ACTIONS.table(5, KINDS, SIGHTS)
AIM_BACKS: Final = ACTIONS.table(5, 5, 5, 5)
FIT: Final = ACTIONS.table(NOTHING, 4, 4, 5)
FACE: Final = ACTIONS.table(NOTHING, SIGHTS, 4, 2)
COMPANY: Final = ACTIONS.table(NOTHING, KNOWN, 4)
NEIGHBOUR: Final = ACTIONS.table(NOTHING, KINDS, 2)
DETAIL: Final = ACTIONS.table(5, 17, 8)


@final
class HeraFeatures(Features[HeraPosition]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.seen_layout, self.hidden_layout, self.action_layout = SEEN, hidden.HIDDEN, ACTIONS
        self.believed = hidden.BELIEVED
        self.takes_notes = False

    def write_seen(self, position: HeraPosition, notes: Notes, row: Rows) -> None:
        own, other = position.side(position.actor), position.side(1 - position.actor)
        left, hostage, pandora = actions_left(position), place_of(own, HOSTAGE), place_of(own, PANDORA)
        row.on(MOMENT, position.phase, left, position.turn, flag(own is position.own))
        write_race(own, other, left, row)
        write_side(0, own, row)
        write_side(1, other, row)
        row.on(HIDEOUT, hideout(own, hostage), size(own.hand))
        row.on(HIDEOUT_IN_TURN, hideout(own, hostage), left, stage(own))
        write_hand(own, other, row)
        if position.picked != NO_CARD:
            row.on(PICKED, kind_of(position.picked))
        for lane in range(i64(LANES)):
            write_lane(own, other, lane, hostage, pandora, row)

    def write_hidden(self, position: HeraPosition, notes: Notes, row: Rows) -> None:
        own, other = position.side(position.actor), position.side(1 - position.actor)
        hidden.write_hidden(own, other, actions_left(position), row)

    def options(self, position: HeraPosition) -> list[int]:
        """Dionysus moves only the hostage and each lane's first card, and only to the ends of a lane."""
        legal, own = position.legal(), position.own
        if position.phase != ACTING or not dionysus_sources(own):
            return legal
        firsts, hostage = (FRONTS & ~own.figure) | own.figure << 1, place_of(own, HOSTAGE)
        sources = firsts if hostage == NOWHERE else firsts | bit(hostage)
        options: list[int] = []
        for action in legal:
            if not actions.DIONYSUS <= action < actions.PLACE:
                options.append(action)
            elif has(sources, actions.source_of(action)):
                targets = dionysus_targets(own, actions.source_of(action))
                if has(firsts | ~(targets >> 1) | FRONTS << 3, actions.target_of(action)):
                    options.append(action)
        return options or legal

    def write_actions(self, position: HeraPosition, notes: Notes, options: list[int], rows: Rows) -> None:
        writer = ActionWriter(position, rows)
        for action in options:
            writer.write(action)
            rows.next_row()

    def is_futile(self, position: HeraPosition, action: i64) -> bool:
        return sight.is_futile(position, action)

    def sampler(self, knowledge: Any, notes: Notes, logits: list[int], dice: Dice) -> Sampler[Any]:
        return hidden.HeraDeals(knowledge, logits, dice)


def actions_left(position: HeraPosition) -> i64:
    """After this one."""
    return position.actions - position.spent - 1


def half_turns(side: Side, used: i64) -> i64:
    return 2 * (stamina(side) - used + 2) // max(1, pace(side))


def write_race(own: Side, other: Side, left: i64, row: Rows) -> None:
    """Who will run out of actions first."""
    ahead, nearest = stamina(own) - left - stamina(other), min(stage(own), stage(other))
    row.on(PACES, pace(own), pace(other), left)
    row.on(RACE, ahead + 17, nearest - 1)
    row.on(RACE_AT_PACE, (ahead + 30) >> 2, pace(own) - 1, pace(other) - 1)
    lead = half_turns(own, left + 1) - half_turns(other, 0)
    row.on(RACE_IN_TURNS, (lead if nearest < 2 else lead >> 1) + 16, nearest)


def spent(side: Side, first: i64, second: i64, third: i64) -> i64:
    bags, pile = side.bags, side.pile
    return (
        flag(bags.holds(pile, first))
        | flag(bags.holds(pile, second)) << 1
        | flag(bags.holds(pile, third)) << 2
    )


def strong(bags: Bags) -> i64:
    return bags.every(SEVEN) | bags.every(SEVEN + 1) | bags.every(SEVEN + 2)


def write_side(whose: i64, side: Side, row: Rows) -> None:
    bags, pile = side.bags, side.pile
    row.on(DECK, whose, size(side.deck))
    row.on(HAND, whose, size(side.hand), stage(side))
    row.on(FIELD, whose, size(side.card_places()), pace(side))
    row.on(TURNS_LEFT, whose, half_turns(side, 0) >> 1)
    row.on(SPENT_POWERS, whose, spent(side, SEVEN, PANDORA, GOD), spent(side, SIRENS, HADES, PERSEPHONE))
    row.on(SPENT_PEGASI, whose, size(pile & bags.pegasi), stage(side))
    row.on(
        SPENT_OTHERS, whose, bags.count(pile, MEDUSA), bags.count(pile, PYTHIA), bags.count(pile, DIONYSUS)
    )
    row.on(SPENT_FIGHTERS, whose, size(pile & strong(bags)), bags.count(pile, TWO))


def write_hand(own: Side, other: Side, row: Rows) -> None:
    cards = own.bags.distinct(own.hand)
    while cards:
        card = own.bags.card_at(lowest(cards))
        cards &= cards - 1
        row.on(HELD, kind_of(card), own.bags.count(own.hand, card) - 1, stage(own) - 1)
    row.on(ROOM, size(own.hand & own.bags.field_cards & ~own.bags.pegasi), PLACES - size(own.taken))
    row.on(TO_COME, size(own.deck & own.bags.pegasi), size(own.deck & strong(own.bags)))
    if own.bags.holds(own.hand, SIRENS) and other.top() != NO_CARD:
        row.on(LOOT, kind_of(other.top()))


def write_lane(own: Side, other: Side, lane: i64, hostage: i64, pandora: i64, row: Rows) -> None:
    place, length, against = front(lane), own.length(lane), other.length(lane)
    guard, facing, depth = kind_at(own, place), seen_at(other, place), depth_in(lane, hostage)
    row.on(FRONT_CARDS, known_at(own, place), facing)
    row.on(SHAPE, length, against, depth, depth_in(lane, pandora))
    if depth:
        row.on(GUARD, guard, facing, depth - 1)
    if length > 1:
        row.on(OWN_SECOND, kind_at(own, place + 1), facing)
        row.on(COLUMN, guard, kind_at(own, place + 1))
    for slot in range(1, length):
        row.on(OWN_PIECE, known_at(own, place + slot), slot - 1)
    for slot in range(1, against):
        piece = seen_at(other, place + slot)
        if piece != A_BACK:
            row.on(OTHER_PIECE, piece, slot - 1)
            if slot == 1:
                row.on(OTHER_SECOND, guard, piece)


@final
class ActionWriter:
    def __init__(self, position: HeraPosition, row: Rows) -> None:
        self.position, self.row = position, row
        self.own, self.other = position.side(position.actor), position.side(1 - position.actor)
        self.left: i64 = actions_left(position)
        self.hostage: i64 = place_of(self.own, HOSTAGE)
        self.pandora: i64 = place_of(self.own, PANDORA)

    def write(self, action: i64) -> None:
        if action >= actions.PLACE:
            kind = kind_of(actions.card_placed(action))
            self.row.on(VERB, actions.CARD + kind, self.left, flag(self.position.phase != ACTING))
            self.place(kind, actions.target_of(action))
        elif action >= actions.DIONYSUS:
            self.move(actions.source_of(action), actions.target_of(action))
        elif actions.CHALLENGE <= action < actions.PEGASUS:
            self.aim(CHALLENGING, actions.CHALLENGE, action)
        elif actions.PEGASUS <= action < actions.PEGASUS_HAND:
            self.aim(SWOOPING, actions.PEGASUS, action)
        elif actions.PYTHIA <= action < actions.PYTHIA_HAND:
            self.aim(SCOUTING, actions.PYTHIA, action)
        elif actions.GOD <= action < actions.SIRENS:
            self.aim(RAISING, actions.GOD, action)
        elif actions.PUT <= action < actions.TOP:
            self.aim(PUTTING, actions.PUT, action)
            self.row.on(
                DETAIL, 0, kind_of(self.position.picked), kind_at(self.own, front(action - actions.PUT))
            )
        else:
            self.row.on(VERB, action, self.left, flag(sight.is_futile(self.position, action)))
            self.detail(action)

    def lane(self, aim: i64, lane: i64) -> None:
        own, other = self.own, self.other
        danger = depth_in(lane, self.hostage) + 5 * flag(depth_in(lane, self.pandora) != 0)
        self.row.on(AIM_FRONTS, aim, known_at(own, front(lane)), seen_at(other, front(lane)))
        self.row.on(AIM_SHAPE, aim, own.length(lane), other.length(lane), danger)

    def aim(self, aim: i64, verb: i64, action: i64) -> None:
        own, other, lane, row = self.own, self.other, action - verb, self.row
        place = front(lane)
        row.on(VERB, verb, self.left, flag(sight.is_futile(self.position, action)))
        self.lane(aim, lane)
        row.on(AIM_OWN_SECOND, aim, kind_at(own, place + 1), seen_at(other, place))
        row.on(AIM_OTHER_SECOND, aim, kind_at(own, place), seen_at(other, place + 1))
        shown: i64 = 0
        for slot in range(other.length(lane)):
            if seen_at(other, place + slot) == HOSTAGE:
                shown = slot + 1
        row.on(AIM_BACKS, aim, backs_in(other, lane), other.length(lane), shown)

    def place(self, kind: i64, place: i64) -> None:
        own, row, lane, slot = self.own, self.row, lane_of(place), slot_of(place)
        self.lane(FURTHER_BACK if slot else AT_THE_FRONT, lane)
        row.on(FIT, kind, slot, own.length(lane), depth_in(lane, self.hostage))
        row.on(FACE, kind, seen_at(self.other, front(lane)), slot, depth_in(lane, self.pandora))
        row.on(COMPANY, kind, known_at(own, front(lane)), slot)
        row.on(NEIGHBOUR, kind, kind_at(own, place), slot)

    def move(self, source: i64, target: i64) -> None:
        own, row, lane = self.own, self.row, lane_of(target)
        kind, slot = kind_at(own, source), slot_of(target)
        row.on(VERB, actions.CARD + NOTHING, self.left, flag(lane_of(source) == lane))
        self.lane(LEAVING, lane_of(source))
        row.on(FIT, kind, slot, own.length(lane), depth_in(lane, self.hostage))
        row.on(FACE, kind, seen_at(self.other, front(lane)), slot, depth_in(lane, self.pandora))
        row.on(COMPANY, kind, known_at(own, front(lane)), slot)
        row.on(DETAIL, 1, kind, slot_of(source))

    def detail(self, action: i64) -> None:
        own, other, row = self.own, self.other, self.row
        if action == actions.SIRENS:
            row.on(DETAIL, 2, kind_of(other.top()), stage(own))
        elif action == actions.PERSEPHONE:
            row.on(DETAIL, 3, size(own.pile & own.bags.pegasi), stage(own))
        elif action == actions.PEGASUS_HAND:
            row.on(DETAIL, 4, size(other.hand), stage(other))
