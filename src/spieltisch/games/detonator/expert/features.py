# mypyc: compiled
"""A position with all cards open, as the inputs of the network. Seats count from the one on turn."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.games.detonator.cards import at_least, below, copies, count, highest, one_of_each
from spieltisch.games.detonator.expert.network import Row
from spieltisch.games.detonator.rules import ARMED_FROM, DetonatorPosition

# Counted from 0: in the bridge deck, 2 to 6 are low, and from the queen up cards are high.
LOW_BELOW: Final = 5
HIGH_FROM: Final = 10
# A turn limit that is this far off counts as none.
FAR_OFF: Final = 101
TABLE_FEATURES: Final = 4
SEAT_FEATURES: Final = 12


def _bands(*starts: int) -> bytes:
    """For each number up to the last start, how many of the starts it has reached."""
    return bytes([sum([number >= start for start in starts]) for number in range(starts[-1] + 1)])


ERAS: Final = _bands(3, 5, 7, 10, 14, 20, 29, 43, 65, FAR_OFF)
RESERVE_BANDS: Final = _bands(1, 2, 3, 5, 8, 13)
STOCK_BANDS: Final = _bands(1, 2, 4, 7, 11, 16, 22)


def capped(number: i64, most: i64) -> i64:
    return number if number < most else most


def flag(holds: bool) -> i64:
    return 1 if holds else 0


def shared(cards: i64, others: i64) -> i64:
    """Those of the cards that one of the others equals."""
    return cards & (15 * one_of_each(others))


def ranks_held(cards: i64) -> i64:
    """One bit a rank."""
    bits = one_of_each(cards)
    bits = (bits | bits >> 3) & 0x03030303030303
    bits = (bits | bits >> 6) & 0x0F000F000F000F
    bits = (bits | bits >> 12) & 0xFF000000FF
    return (bits | bits >> 24) & 0x3FFF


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
        turns_left: i64 = FAR_OFF
        if position.variant.fewest_wins:
            turns_left = capped(position.variant.max_turns - position.turns_played, FAR_OFF)
        self.note_table(position, turns_left)
        seat = position.turn
        for _ in range(position.seats):
            follower = 0 if seat + 1 == position.seats else seat + 1
            self.note_race(position, seat, ERAS[turns_left])
            self.note_cards(position, position.hand(seat), position.reserve(seat))
            self.note_exposure(position, seat, follower)
            seat = follower
        return self.active

    def cross(self, number: i64, most: i64) -> None:
        """Add a number from 0 up to the feature. All from `most` on count as the same."""
        self.index = self.index * (most + 1) + capped(number, most)
        self.combinations *= most + 1

    def close(self, number: i64, most: i64) -> None:
        """Add the feature's last number."""
        self.cross(number, most)
        self.active[self.noted] = self.inputs[self.inputs_used + self.index]
        self.noted += 1
        self.inputs_used += self.combinations
        self.index, self.combinations = 0, 1

    def note_table(self, position: DetonatorPosition, turns_left: i64) -> None:
        pile, variant = position.pile, position.variant
        self.cross(position.top + 1, 13)
        self.close(count(pile), 7)

        self.cross(flag(variant.dumps_all), 1)
        self.cross(flag(variant.seven == LOW_BELOW), 1)
        self.close(count(pile), 20)

        self.cross(copies(pile, variant.seven), 2)
        self.cross(count(at_least(pile, HIGH_FROM)), 4)
        self.close(count(below(pile, LOW_BELOW)), 5)

        self.cross(STOCK_BANDS[capped(count(position.stock), 22)], 7)
        self.close(turns_left, 16)

    def note_race(self, position: DetonatorPosition, seat: i64, era: i64) -> None:
        left, reserve = position.cards_left(seat), count(position.reserve(seat))
        fewest: i64 = 99
        sevens: i64 = 0
        for rival in range(position.seats):
            if rival != seat:
                fewest = capped(position.cards_left(rival), fewest)
                sevens += copies(position.hand(rival), position.variant.seven)
        self.close(left, 35)

        self.cross(era, 10)
        self.close(12 + left - capped(fewest, left + 12), 26)

        self.cross(left - reserve - 1, 13)
        self.close(RESERVE_BANDS[capped(reserve, 13)], 6)

        self.cross(left - 1, 8)
        self.cross(reserve, 2)
        self.cross(flag(position.stock == 0), 1)
        self.close(sevens, 2)

    def note_cards(self, position: DetonatorPosition, hand: i64, reserve: i64) -> None:
        ranks = ranks_held(hand)
        self.close(ranks & 127, 127)
        self.close(ranks >> 7, 127)

        self.cross(copies(hand, position.variant.seven), 3)
        self.cross(copies(reserve, position.variant.seven), 2)
        self.close(count(position.pile), ARMED_FROM)

        self.cross(count(at_least(hand, HIGH_FROM)), 5)
        self.cross(count(below(hand, LOW_BELOW)), 5)
        self.close(reserve, 1)

        self.cross(count(at_least(hand + reserve, HIGH_FROM)), 7)
        self.close(count(below(hand + reserve, LOW_BELOW)), 8)

    def note_exposure(self, position: DetonatorPosition, seat: i64, follower: i64) -> None:
        """A card is exposed if the next player can equal it, and so dump the pile on whoever plays it."""
        hand, behind = position.hand(seat), position.hand(follower)
        exposed = shared(hand, behind)
        self.cross(count(hand - exposed), 6)
        self.cross(count(exposed), 6)
        self.close(flag(highest(hand) >= highest(behind)) + flag(highest(hand) > highest(behind)), 2)

        top = position.top
        self.cross(copies(hand, top) if top >= 0 else 0, 1)
        self.cross(count(at_least(hand - exposed, top + 1)), 2)
        self.cross(count(at_least(exposed, top + 1)), 2)
        # Its lowest card, which a yield lays.
        self.cross(exposed & -hand & hand, 1)
        self.close(count(position.pile), 9)

        cards = hand + position.reserve(seat)
        exposed = shared(cards, behind + position.reserve(follower))
        self.cross(count(cards - exposed), 7)
        self.close(count(exposed), 11)
