# mypyc: compiled
"""What the rules tell the table. A seat knows only the events it saw."""

from typing import Any, Final, final

from mypy_extensions import i64


# Not `acyclic`: mypyc then corrupts memory when it frees an event deep inside a long history.
@final
class Event:
    """Everyone sees `kind` and `facts`. Only the seats in the bit set `witnesses` see `secret`."""

    def __init__(
        self, kind: str, facts: tuple[int, ...], secret: tuple[int, ...] = (), witnesses: int = 0
    ) -> None:
        self.kind: Final = kind
        self.facts: Final = facts
        self.secret: Final = secret
        self.witnesses: Final = witnesses

    def without_secret(self) -> "Event":
        return Event(self.kind, self.facts, (), self.witnesses)

    def _fields(self) -> tuple[Any, ...]:
        return self.kind, self.facts, self.secret, self.witnesses

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return Event, self._fields()

    def __repr__(self) -> str:
        return f"Event{self._fields()!r}"


# The events of one step.
StepEvents = tuple[Event, ...]

# In a sampled state, tells a seat its own cards. No other seat sees even that it happened.
OWN_CARDS: Final = "own-cards"


def outsiders(events: StepEvents) -> i64:
    """The seats that miss a secret of these events, as a bit set. It is 0 only if they have no secret."""
    seats: i64 = 0
    for event in events:
        if event.secret:
            seats |= ~i64(event.witnesses)
    return seats


def seen_by(seat: int | None, events: StepEvents) -> StepEvents:
    """The events without the secrets that this seat, or a spectator, does not witness."""
    if not outsiders(events):
        return events
    eyes = 0 if seat is None else 1 << seat
    return tuple(
        event.without_secret() if event.secret and not event.witnesses & eyes else event for event in events
    )
