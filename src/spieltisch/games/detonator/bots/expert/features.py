# mypyc: compiled
"""A position with all cards open, as the inputs of a network. Seats count from the one on turn."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag, within
from spieltisch.games.detonator.bots.expert.network import Row
from spieltisch.games.detonator.rules.cards import at_least, copies, count, highest, one_of_each
from spieltisch.games.detonator.rules.position import DetonatorPosition

# A turn limit that is this far off counts as none.
FAR_OFF: Final = 70
# In the first eras it is told apart who has how many turns left. The last ones are too long for that.
CLOSE_ERAS: Final = 5
LONG_ERAS: Final = 3
# The networks were trained with no other.
PRINTED_FUSE: Final = 5
TABLE_FEATURES: Final = 3
SEAT_FEATURES: Final = 7


def _bands(*starts: int) -> bytes:
    """For each number up to the last start, how many of the starts it has reached."""
    return bytes([sum([number >= start for start in starts]) for number in range(starts[-1] + 1)])


ERAS: Final = _bands(4, 7, 10, 16, 25, 40, FAR_OFF)
HEAP_BANDS: Final = _bands(1, 2, 3, 5, 8, 13)
PILE_BANDS: Final = _bands(2, 3, 4, 5, 8)


def heap_band(cards: i64) -> i64:
    return HEAP_BANDS[at_most(count(cards), 13)]


def shared(cards: i64, others: i64) -> i64:
    """Those of the cards that one of the others equals."""
    return cards & (15 * one_of_each(others))


@final
class Features:
    """Each feature is a few small numbers, and each combination of them has an input of its own."""

    def __init__(self, inputs: list[Row], seats: i64) -> None:
        self.inputs = inputs
        self.active = [inputs[0]] * int(TABLE_FEATURES + SEAT_FEATURES * seats)
        self.noted: i64 = 0
        self.inputs_used: i64 = 0
        self.index: i64 = 0
        self.combinations: i64 = 1

    def of(self, position: DetonatorPosition) -> list[Row]:
        """The rows of the inputs that are on. The list is used again by the next call."""
        self.noted = self.inputs_used = 0
        seats, pile = position.seats, count(position.pile)
        turns_left: i64 = FAR_OFF
        if position.variant.fewest_wins:
            turns_left = at_most(position.variant.max_turns - position.turns_played, FAR_OFF)
        era: i64 = ERAS[turns_left]
        # So many seats have one turn more than the others, and lose one card more.
        extra = turns_left % seats if era < CLOSE_ERAS else 0
        phase = era * seats + extra if era < CLOSE_ERAS else CLOSE_ERAS * seats + era - CLOSE_ERAS
        self.note_table(position, pile, turns_left)
        seat = position.turn
        for place in range(seats):
            follower = 0 if seat + 1 == seats else seat + 1
            # Only the last seat with an extra turn gains on its follower, and only the last of all loses.
            gain = flag(place + 1 == extra) - flag(place + 1 == seats and extra > 0)
            self.cross(phase, CLOSE_ERAS * seats + LONG_ERAS - 1)
            self.close(within(9 + gain + position.cards_left(follower) - position.cards_left(seat), 18), 18)
            self.note_cards(position, seat, pile)
            self.note_exposure(position, seat, follower, pile)
            seat = follower
        return self.active

    def cross(self, number: i64, most: i64) -> None:
        """Add a number from 0 up to the feature. All from `most` on count as the same."""
        self.index = self.index * (most + 1) + at_most(number, most)
        self.combinations *= most + 1

    def close(self, number: i64, most: i64) -> None:
        """Add the feature's last number."""
        self.cross(number, most)
        self.active[self.noted] = self.inputs[self.inputs_used + self.index]
        self.noted += 1
        self.inputs_used += self.combinations
        self.index, self.combinations = 0, 1

    def note_table(self, position: DetonatorPosition, pile: i64, turns_left: i64) -> None:
        self.cross(position.top + 1, 13)
        self.close(pile, 6)

        self.cross(flag(position.variant.dumps_all), 1)
        self.cross(copies(position.pile, position.variant.seven), 1)
        self.close(pile, 18)

        self.close(turns_left if turns_left <= 16 else 17 + heap_band(position.stock), 23)

    def note_cards(self, position: DetonatorPosition, seat: i64, pile: i64) -> None:
        hand, reserve, seven = position.hand(seat), position.reserve(seat), position.variant.seven
        self.close(count(hand + reserve), 35)

        self.cross(count(hand) - 1, 13)
        self.close(heap_band(reserve), 6)

        self.cross(copies(hand, seven), 3)
        self.cross(copies(reserve, seven), 2)
        self.close(pile, PRINTED_FUSE)

    def note_exposure(self, position: DetonatorPosition, seat: i64, follower: i64, pile: i64) -> None:
        """A card is exposed if the next player can equal it, and so dump the pile on whoever plays it."""
        hand, behind = position.hand(seat), position.hand(follower)
        exposed = shared(hand, behind)
        best, best_behind = highest(hand), highest(behind)
        self.cross(count(hand - exposed), 5)
        self.cross(count(exposed), 6)
        self.close(flag(best >= best_behind) + flag(best > best_behind), 2)

        top = position.top
        self.cross(copies(hand, top) if top >= 0 else 0, 1)
        self.cross(count(at_least(hand - exposed, top + 1)), 2)
        self.cross(count(at_least(exposed, top + 1)), 2)
        # Its lowest card, which a yield lays.
        self.cross(exposed & -hand & hand, 1)
        self.close(PILE_BANDS[at_most(pile, 8)], 5)

        cards = hand + position.reserve(seat)
        exposed = shared(cards, behind + position.reserve(follower))
        self.cross(count(cards - exposed), 6)
        self.close(count(exposed), 9)
