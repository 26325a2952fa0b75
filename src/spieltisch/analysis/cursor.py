"""Where someone stands in a past game, and how they move about in it."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

from spieltisch.analysis.timeline import Timeline
from spieltisch.core.events import StepEvents
from spieltisch.core.game import View
from spieltisch.core.record import Record
from spieltisch.text.seats import HUMAN


def default_seat(record: Record) -> int:
    """The seat to review when none is named."""
    return record.seats.index(HUMAN) if HUMAN in record.seats else 0


@dataclass(frozen=True)
class Cursor:
    """Moves are counted from 1, and the last of them is the end of the record."""

    timeline: Timeline
    # Whose decisions are judged, and whose side of the table is nearest.
    seat: int
    move: int = 1
    all_open: bool = False

    @property
    def stops(self) -> list[int]:
        return self.timeline.stops(self.seat)

    @property
    def moves(self) -> int:
        """Those that were made. The end of the record is a stop, but none of them."""
        return len(self.stops) - (self.stops[-1] == self.timeline.end)

    @property
    def at(self) -> int:
        return self.stops[self.move - 1]

    @property
    def at_end(self) -> bool:
        return self.move == len(self.stops)

    @property
    def viewer(self) -> int | None:
        return None if self.all_open else self.seat

    @cached_property
    def view(self) -> View:
        return self.timeline.view(self.at, self.viewer)

    @property
    def played(self) -> str | None:
        """The step that came next."""
        return self.timeline.record.steps[self.at] if self.at < self.timeline.end else None

    @property
    def before(self) -> int:
        """The number of steps before the previous move."""
        return self.stops[self.move - 2] if self.move > 1 else 0

    def latest(self) -> list[StepEvents]:
        return self.timeline.history(self.before, self.at, self.viewer)

    def since_own_turn(self) -> list[StepEvents]:
        """From this seat's last step that was not a mere pass."""
        timeline, is_pass = self.timeline, self.timeline.game.title.is_pass
        earlier = reversed(self.stops[: self.move - 1])
        own = (at for at in earlier if timeline.turns[at].seat == self.seat)
        start = next((at for at in own if not is_pass(timeline.record.steps[at])), 0)
        return timeline.history(start, self.at, self.viewer)

    def move_at(self, at: int) -> int:
        return min(bisect_left(self.stops, at) + 1, len(self.stops))

    def to(self, move: int) -> "Cursor":
        return replace(self, move=max(1, min(move, len(self.stops))))

    def seated(self, seat: int) -> "Cursor":
        """The same moment from another seat."""
        other = replace(self, seat=seat)
        return other.to(other.move_at(self.at))

    def following(self, moments: list[int]) -> int | None:
        """The next move among these moments."""
        return next((self.move_at(at) for at in moments if at > self.at), None)

    def preceding(self, moments: list[int]) -> int | None:
        return next((self.move_at(at) for at in reversed(moments) if at < self.at), None)
