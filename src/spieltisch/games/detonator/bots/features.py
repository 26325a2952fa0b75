# mypyc: compiled
"""Detonator for the network. Seats count from the one on turn.

The notes count cards as a player does: for each seat those that went openly into its hand, then its reserve.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag
from spieltisch.bots.learned.features import Features, Notes
from spieltisch.bots.learned.inputs import Layout, Rows, Table
from spieltisch.core.game import Game
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.rules.actions import DETONATE, YIELD, rank_of
from spieltisch.games.detonator.rules.cards import (
    RANKS,
    at_least,
    below,
    copies,
    count,
    highest,
    lowest,
    one,
    one_of_each,
)
from spieltisch.games.detonator.rules.position import DetonatorPosition

RESERVES: Final = 4
# A limit on turns that is this far off counts as none.
FAR_OFF: Final = 70
# For a number of cards, and for the turns that are left.
HEAPS: Final = bytes([0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6])
ERAS: Final = bytes([sum([turns >= start for start in (4, 7, 10, 16, 25, 40, 70)]) for turns in range(71)])

SEEN: Final = Layout(56)
TOP: Final = SEEN.table(RANKS + 1, 7, 2)
PILE: Final = SEEN.table(2, 2, 19, 3)
LIMIT: Final = SEEN.table(FAR_OFF + 1, 3)
STOCK: Final = SEEN.table(24)
# A rank's copies in the own hand, those known in the next and the last player's, and those unseen.
RANK: Final = SEEN.table(RANKS, 3, 4, 3)
# For each seat.
CARDS_LEFT: Final = SEEN.table(4, 36)
LEAD: Final = SEEN.table(3, 25, 8)
LEAD_ON_ALL: Final = SEEN.table(25, 8)
SPLIT: Final = SEEN.table(4, 14, 7)
UNKNOWN: Final = SEEN.table(4, 11, 3)
KNOWN_SEVENS: Final = SEEN.table(4, 4, 3, 6)
KNOWN_EXPOSED: Final = SEEN.table(4, 6, 7, 3)
KNOWN_REPLIES: Final = SEEN.table(4, 4, 9, 4)
KNOWN_EXPOSED_LATER: Final = SEEN.table(4, 7, 10)

HIDDEN: Final = Layout(56)
UNSEEN_CARD: Final = HIDDEN.table(3, RANKS, 2)
BELIEVED: Final[i64] = HIDDEN.size
SEVENS: Final = HIDDEN.table(4, 4, 3, 6)
EXPOSED: Final = HIDDEN.table(4, 6, 7, 3)
REPLIES: Final = HIDDEN.table(4, 4, 9, 4)
EXPOSED_LATER: Final = HIDDEN.table(4, 7, 10)

BEATS: Final = 0
DUMPS: Final = 1
YIELDS: Final = 2
# Plus how many seats on the victim sits, less one.
DETONATES: Final = 3

ACTIONS: Final = Layout(6)
VERB: Final = ACTIONS.table(6, 12, 4)
CARD: Final = ACTIONS.table(2, RANKS, 4)
ORDER: Final = ACTIONS.table(2, 6, 6)
RISK: Final = ACTIONS.table(3, 4, 5, 8)
ANSWERS: Final = ACTIONS.table(4, 3, 3, 3)
VICTIM: Final = ACTIONS.table(6, 17, 7)
GIFT: Final = ACTIONS.table(6, 3, 6, 6)


@final
class DetonatorFeatures(Features[DetonatorPosition]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.seen_layout, self.hidden_layout, self.action_layout = SEEN, HIDDEN, ACTIONS
        self.believed = BELIEVED
        self.proposals = 4
        self.knows_limit = bool(game.options["fewest_wins"])
        self.first_notes = (0,) * (2 * RESERVES)

    def noted(self, notes: Notes, kind: str, facts: tuple[int, ...]) -> Notes:
        seat = facts[0]
        hand: i64 = notes[seat]
        reserve: i64 = notes[RESERVES + seat]
        if kind == events.PLAYED or kind == events.LAID_LOWEST or kind == events.DETONATED:
            if not copies(hand, facts[1]):
                return notes
            hand -= one(facts[1])
        elif kind == events.DUMPED:
            for rank in facts[1:]:
                reserve += one(rank) if copies(reserve, rank) < 4 else 0
        elif kind == events.TOOK_UP:
            hand, reserve = reserve, 0
        elif kind == events.PUT_AWAY and hand:
            # A guess, since a higher card may be unseen.
            card = one(highest(hand))
            hand, reserve = hand - card, reserve + (card if copies(reserve, highest(hand)) < 4 else 0)
        else:
            return notes
        changed = list(notes)
        changed[seat], changed[RESERVES + seat] = hand, reserve
        return tuple(changed)

    def write_seen(self, position: DetonatorPosition, notes: Notes, row: Rows) -> None:
        variant, own, pile = position.variant, position.turn, count(position.pile)
        turns_left: i64 = FAR_OFF
        if variant.fewest_wins:
            turns_left = at_most(variant.max_turns - position.turns_played, FAR_OFF)
        era: i64 = ERAS[turns_left]
        row.on(TOP, position.top + 1, pile, flag(position.armed()))
        fuse = flag(position.armed()) + flag(pile + 1 >= variant.fuse)
        row.on(PILE, flag(variant.dumps_all), copies(position.pile, variant.seven), pile, fuse)
        row.on(LIMIT, turns_left, position.seats - 2)
        row.on(STOCK, count(position.stock))
        hand, rest = position.hand(own), unseen(position, notes)
        following: i64 = notes[position.next_seat()]
        last: i64 = notes[position.previous_seat()]
        for rank in range(i64(RANKS)):
            known = flag(copies(following, rank) != 0) + 2 * flag(copies(last, rank) != 0)
            if known or copies(hand + rest, rank):
                row.on(RANK, rank, copies(hand, rank), known, copies(rest, rank))
        least_lead: i64 = 24
        for place in range(position.seats):
            seat, follower = (own + place) % position.seats, (own + place + 1) % position.seats
            held, reserve = known_hand(position, notes, seat), known_reserve(notes, seat)
            row.on(CARDS_LEFT, place, position.cards_left(seat))
            row.on(SPLIT, place, count(position.hand(seat)) - 1, heap(position.reserve(seat)))
            if place:
                # The first seats may have one turn more, and lose one card more.
                extra = flag(era < 5 and 0 < turns_left % position.seats <= place)
                lead = 12 + extra + position.cards_left(seat) - position.cards_left(own)
                row.on(LEAD, place - 1, lead, era)
                least_lead = at_most(least_lead, lead)
            unknown = count(position.reserve(seat)) - count(reserve)
            row.on(UNKNOWN, place, count(position.hand(seat)) - count(held), (unknown + 1) >> 1)
            row.on(KNOWN_SEVENS, place, copies(held, variant.seven), copies(reserve, variant.seven), pile)
            behind = known_hand(position, notes, follower)
            write_exposure(KNOWN_EXPOSED, KNOWN_REPLIES, position, place, held, behind, row)
            exposed = shared(held + reserve, behind | known_reserve(notes, follower))
            row.on(KNOWN_EXPOSED_LATER, place, count(held + reserve - exposed), count(exposed))
        row.on(LEAD_ON_ALL, least_lead, era)

    def write_hidden(self, position: DetonatorPosition, notes: Notes, row: Rows) -> None:
        seven, pile = position.variant.seven, count(position.pile)
        for place in range(position.seats):
            seat = (position.turn + place) % position.seats
            follower = (seat + 1) % position.seats
            hand, reserve, behind = position.hand(seat), position.reserve(seat), position.hand(follower)
            row.on(SEVENS, place, copies(hand, seven), copies(reserve, seven), pile)
            write_exposure(EXPOSED, REPLIES, position, place, hand, behind, row)
            exposed = shared(hand + reserve, behind | position.reserve(follower))
            row.on(EXPOSED_LATER, place, count(hand + reserve - exposed), count(exposed))
            cards = without(hand, notes[seat]) if place else i64(0)
            while cards:
                rank = lowest(cards)
                row.on(UNSEEN_CARD, place - 1, rank, copies(cards, rank) - 1)
                cards = at_least(cards, rank + 1)

    def write_actions(
        self, position: DetonatorPosition, notes: Notes, options: list[int], rows: Rows
    ) -> None:
        own, pile, seven = position.turn, count(position.pile), position.variant.seven
        hand, follower, rest = position.hand(own), position.next_seat(), unseen(position, notes)
        behind = known_hand(position, notes, follower)
        after_next = known_hand(position, notes, (follower + 1) % position.seats)
        unknown = count(position.hand(follower)) - count(behind)
        for option in options:
            action: i64 = option
            if DETONATE <= action < YIELD:
                victim = action - DETONATE
                verb = DETONATES + (victim - own - 1) % position.seats
                rows.on(VERB, verb, pile, count(hand) - 1)
                write_victim(position, notes, verb, victim, rows)
                rows.next_row()
                continue
            rank = lowest(hand) if action == YIELD else rank_of(action)
            verb = YIELDS if action == YIELD else DUMPS if rank == position.top else BEATS
            rows.on(VERB, verb, pile, count(hand) - 1)
            rows.on(CARD, verb, rank, copies(hand, rank) - 1)
            rows.on(ORDER, verb, count(below(hand, rank)), count(at_least(hand, rank + 1)))
            if verb == DUMPS:
                write_victim(position, notes, verb, position.previous_seat(), rows)
            else:
                rows.on(RISK, copies(behind, rank), copies(rest, rank), (unknown + 1) >> 1, pile)
                sevens = 0 if pile + 1 < position.variant.fuse else 1 + flag(copies(behind, seven) != 0)
                higher = at_least(behind, rank + 1)
                rows.on(ANSWERS, count(higher), count(shared(higher, after_next)), sevens, unknown)
            rows.next_row()


def heap(cards: i64) -> i64:
    return HEAPS[at_most(count(cards), 13)]


def shared(cards: i64, others: i64) -> i64:
    """Those of the cards that one of the others equals."""
    return cards & (15 * one_of_each(others))


def without(cards: i64, others: i64) -> i64:
    others = shared(others, cards)
    while others:
        rank = lowest(others)
        cards -= min(copies(cards, rank), copies(others, rank)) * one(rank)
        others = at_least(others, rank + 1)
    return cards


def known_hand(position: DetonatorPosition, notes: Notes, seat: i64) -> i64:
    return position.hand(seat) if seat == position.turn else i64(notes[seat])


def known_reserve(notes: Notes, seat: i64) -> i64:
    return notes[RESERVES + seat]


def unseen(position: DetonatorPosition, notes: Notes) -> i64:
    cards = position.variant.deck - position.pile
    for seat in range(position.seats):
        cards = without(cards, known_hand(position, notes, seat) + known_reserve(notes, seat))
    return cards


def write_exposure(
    exposure: Table,
    replies: Table,
    position: DetonatorPosition,
    place: i64,
    hand: i64,
    behind: i64,
    row: Rows,
) -> None:
    """A card is exposed if the next player can equal it, and so dump the pile on whoever plays it."""
    exposed, top = shared(hand, behind), position.top
    best = flag(highest(hand) >= highest(behind)) + flag(highest(hand) > highest(behind))
    row.on(exposure, place, count(hand - exposed), count(exposed), best)
    # Whether it can dump, and whether its lowest card, which a yield lays, is exposed.
    ends = 2 * flag(top >= 0 and copies(hand, top) != 0) + flag(exposed & -hand & hand != 0)
    safe, risky = count(at_least(hand - exposed, top + 1)), count(at_least(exposed, top + 1))
    row.on(replies, place, ends, 3 * at_most(safe, 2) + at_most(risky, 2), heap(position.pile) - 1)


def write_victim(position: DetonatorPosition, notes: Notes, verb: i64, victim: i64, row: Rows) -> None:
    pile, left = position.pile, position.cards_left(victim)
    row.on(VICTIM, verb, 8 + left - position.cards_left(position.turn), HEAPS[at_most(left, 13)])
    rival = known_hand(position, notes, (victim + 1) % position.seats)
    row.on(GIFT, verb, copies(pile, position.variant.seven), count(shared(pile, rival)), heap(pile))
