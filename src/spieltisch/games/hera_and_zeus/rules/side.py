# mypyc: compiled
"""One player's cards: deck, hand, discard pile and three lanes.

A place is 4 * lane + slot, both from 0. A set of places is a bit set, and so is a set of lanes.
A piece is what fills a place: the figure, or a card that may be `FACE_UP`.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.games.hera_and_zeus.rules.bags import Bags
from spieltisch.games.hera_and_zeus.rules.cards import CARDS, NO_CARD

HERA: Final = 0
ZEUS: Final = 1

LANES: Final = 3
SLOTS: Final = 4
PLACES: Final = LANES * SLOTS
FRONTS: Final = 0x111
ALL_PLACES: Final = 0xFFF

FACE_UP: Final = 32
FIGURE: Final = CARDS + FACE_UP
# A piece has room for a number above these bits, which the rules carry along unread.
MARK_SHIFT: Final = 6
MARK: Final = 1 << MARK_SHIFT
PIECE_BITS: Final = 12
PIECE: Final = (1 << PIECE_BITS) - 1

CARD_BITS: Final = 5
# Only the Sirens uncover a discard, and only twice, so the order of deeper ones never matters.
TOP_DISCARDS: Final = (1 << 3 * CARD_BITS) - 1


def front(lane: i64) -> i64:
    return lane * SLOTS


def lane_of(place: i64) -> i64:
    return place >> 2


def slot_of(place: i64) -> i64:
    return place & 3


def whole_lane(lane: i64) -> i64:
    slots: i64 = 0xF
    return slots << front(lane)


def lanes_with_front_in(places: i64) -> i64:
    return (places & 1) | (places >> 3 & 2) | (places >> 6 & 4)


def lanes_of(places: i64) -> i64:
    places |= places >> 2
    return lanes_with_front_in(places | places >> 1)


def card_of(piece: i64) -> i64:
    return piece & (FACE_UP - 1)


def is_face_up(piece: i64) -> bool:
    return piece & FACE_UP != 0


def mark_of(piece: i64) -> i64:
    return piece >> MARK_SHIFT


@final
class Side:
    def __init__(self, seat: i64, bags: Bags) -> None:
        self.seat: i64 = seat
        self.bags = bags
        self.deck: i64 = bags.deck
        self.hand: i64 = 0
        self.pile: i64 = 0
        # The pile's top cards, the topmost in the lowest bits.
        self.top_discards: i64 = TOP_DISCARDS
        # Cards lost to Pandora that wait for their owner to choose the top one.
        self.lost: i64 = 0
        # Each lane's pieces, the front in the lowest bits.
        self.a: i64 = 0
        self.b: i64 = 0
        self.c: i64 = 0
        self.taken: i64 = 0
        # The figure's place as a set, empty while it does not stand.
        self.figure: i64 = 0

    def copy(self) -> "Side":
        twin = Side(self.seat, self.bags)
        twin.deck, twin.hand, twin.pile, twin.top_discards = (
            self.deck,
            self.hand,
            self.pile,
            self.top_discards,
        )
        twin.a, twin.b, twin.c = self.a, self.b, self.c
        twin.lost, twin.taken, twin.figure = self.lost, self.taken, self.figure
        return twin

    def top(self) -> i64:
        """`NO_CARD` for an empty pile."""
        return self.top_discards & NO_CARD

    def discard(self, card: i64) -> None:
        self.pile = self.bags.added(self.pile, card)
        self.top_discards = (self.top_discards << CARD_BITS | card) & TOP_DISCARDS

    def spend(self, card: i64) -> None:
        self.hand = self.bags.without(self.hand, card)
        self.discard(card)

    def take_top(self) -> i64:
        card = self.top()
        self.pile = self.bags.without(self.pile, card)
        self.top_discards >>= CARD_BITS
        return card

    def take_back(self, card: i64) -> None:
        """The card that does this goes on the pile next and stays there, so `top_discards` can stay."""
        self.pile = self.bags.without(self.pile, card)
        self.hand = self.bags.added(self.hand, card)

    def pieces(self, lane: i64) -> i64:
        return self.a if lane == 0 else self.b if lane == 1 else self.c

    def set_pieces(self, lane: i64, pieces: i64) -> None:
        if lane == 0:
            self.a = pieces
        elif lane == 1:
            self.b = pieces
        else:
            self.c = pieces

    def length(self, lane: i64) -> i64:
        return size(self.taken & whole_lane(lane))

    def piece(self, place: i64) -> i64:
        return self.pieces(lane_of(place)) >> (PIECE_BITS * slot_of(place)) & PIECE

    def card(self, place: i64) -> i64:
        return card_of(self.piece(place))

    def replace(self, place: i64, piece: i64) -> None:
        change = (self.piece(place) ^ piece) << (PIECE_BITS * slot_of(place))
        self.set_pieces(lane_of(place), self.pieces(lane_of(place)) ^ change)

    def turn_up(self, place: i64) -> i64:
        self.replace(place, self.piece(place) | FACE_UP)
        return self.card(place)

    def insert(self, place: i64, piece: i64) -> None:
        """Whatever is in that place, or behind it, is pushed back."""
        lane, shift = lane_of(place), PIECE_BITS * slot_of(place)
        pieces = self.pieces(lane)
        ahead = pieces & (bit(shift) - 1)
        self.set_pieces(lane, ahead | piece << shift | (pieces ^ ahead) << PIECE_BITS)
        self.taken |= (self.taken & whole_lane(lane)) + bit(front(lane))

    def remove(self, place: i64) -> i64:
        """Whatever is behind that place moves up."""
        piece, lane, shift = self.piece(place), lane_of(place), PIECE_BITS * slot_of(place)
        pieces, slots = self.pieces(lane), whole_lane(lane)
        self.set_pieces(lane, (pieces & (bit(shift) - 1)) | pieces >> (shift + PIECE_BITS) << shift)
        self.taken = (self.taken & ~slots) | ((self.taken & slots) >> 1 & slots)
        return piece

    def discard_front(self, lane: i64) -> None:
        self.discard(card_of(self.remove(front(lane))))

    def raise_figure(self, lane: i64) -> None:
        self.insert(front(lane), FIGURE)
        self.figure = bit(front(lane))

    def remove_figure(self) -> None:
        self.remove(lowest(self.figure))
        self.figure = 0

    def has_figure_in(self, lane: i64) -> bool:
        return has(self.figure, front(lane))

    def card_places(self) -> i64:
        return self.taken & ~self.figure

    def insertion_places(self) -> i64:
        """Where a card can go: in a lane with a free slot, leaving no gap, and not before the figure."""
        full_lanes = (self.taken >> 3 & FRONTS) * 0xF
        return (self.taken << 1 | FRONTS) & ALL_PLACES & ~full_lanes & ~self.figure

    def lane_cards(self, lane: i64) -> tuple[int, ...]:
        """Front first, without the figure."""
        places = range(front(lane), front(lane) + SLOTS)
        return tuple([self.card(place) for place in places if has(self.card_places(), place)])
