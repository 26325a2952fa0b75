"""What the rules tell the table. A seat knows only the events it saw."""

from typing import Final, NamedTuple


class Event(NamedTuple):
    """Everyone sees `kind` and `facts`. Only the seats in the bit set `witnesses` see `secret`."""

    kind: str
    facts: tuple[int, ...]
    secret: tuple[int, ...] = ()
    witnesses: int = 0


# The events of one step.
StepEvents = tuple[Event, ...]

# In a sampled state, tells a seat its own cards. No other seat sees even that it happened.
OWN_CARDS: Final = "own-cards"


def seen_by(seat: int | None, sight: StepEvents) -> StepEvents:
    """The events without the secrets that this seat, or a spectator, does not witness."""
    eyes = 0 if seat is None else 1 << seat
    return tuple(
        [
            Event(event.kind, event.facts, (), event.witnesses)
            if event.secret and not event.witnesses & eyes
            else event
            for event in sight
        ]
    )
