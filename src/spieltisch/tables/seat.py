"""Who holds a seat, with their standing order and their series."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from spieltisch.text.seats import default_names, shown_names
from spieltisch.text.words import Words


class StandingOrder(NamedTuple):
    """What a person has told the table, to be spared clicks and waiting."""

    # A response passes when its window ends. None until the person has chosen, and so is offered it.
    quick_responses: bool | None = None
    # A forced step is taken unasked, where that tells nobody anything. None likewise.
    forced_steps: bool | None = None
    # Pass all through the turn with this number, whatever the hand holds.
    for_turn: int | None = None
    # The version whose response has no window, because the person stopped the clock.
    held_at: int | None = None
    # The bots may hurry until a person has to choose again, and the version at which that was last said.
    hurries: bool = False
    hurried_at: int = -1
    # Pass on everything before the turn with this number, whatever the hand holds.
    before_turn: int | None = None
    # What to answer, by the key of a case. None until the person has chosen. Only they may be told these.
    answers: Mapping[str, str] | None = None

    @property
    def lasting(self) -> "StandingOrder":
        """What goes on to another game."""
        return StandingOrder(self.quick_responses, self.forced_steps)


NO_ORDER = StandingOrder()


class Series(NamedTuple):
    """The games that led to this one by rematches, as they went for one player."""

    games: int = 0
    wins: int = 0
    # Won by a bot in this player's place.
    stand_in_wins: int = 0
    # Won by nobody.
    ties: int = 0
    # The player's seat in the first game, which their default name goes by.
    first_seat: int | None = None


NO_SERIES = Series()


@dataclass(frozen=True)
class Seat:
    # HUMAN, OPEN or a bot's name.
    kind: str
    name: str = ""
    # People's seats with the same number are held by one client.
    holder: int | None = None
    # A bot plays until the person takes the seat back.
    away: bool = False
    # A bot took the seat's latest step, and not the person.
    stood_in: bool = False
    # The person has had a hint in this game. None in a game stored before that was kept.
    hinted: bool | None = False
    # What `last_turns` said before moves were made for the person. None if they made the latest themselves.
    missed_from: int | None = None
    order: StandingOrder = NO_ORDER
    # Goes into the seat's private links, so a new one makes new links.
    salt: str = ""
    series: Series = NO_SERIES
    # At a club's table, the id of the member who took the seat.
    member: str = ""


def first_seats(seats: Sequence[Seat]) -> list[int]:
    """Where each player sat in the first game of the series."""
    found = (seat.series.first_seat for seat in seats)
    return [number if first is None else first for number, first in enumerate(found)]


def seat_names(seats: Sequence[Seat], words: Words) -> list[str]:
    return list(_names(tuple([(seat.kind, seat.name) for seat in seats]), tuple(first_seats(seats)), words))


@lru_cache(maxsize=8192)
def _names(seats: tuple[tuple[str, str], ...], firsts: tuple[int, ...], words: Words) -> tuple[str, ...]:
    in_order = [seats[firsts.index(first)] for first in range(len(seats))]
    defaults = default_names(words, [kind for kind, _ in in_order])
    given = [name or default for (_, name), default in zip(in_order, defaults, strict=True)]
    shown = shown_names(given, len(given))
    return tuple(shown[first] for first in firsts)
