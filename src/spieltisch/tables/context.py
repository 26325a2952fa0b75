"""All that a change to a table needs from outside it."""

import random
from dataclasses import dataclass

from spieltisch.tables.limits import DEFAULT_LIMITS, Limits


@dataclass(frozen=True)
class Context:
    # In seconds since 1970.
    now: float
    # For cards and ids. A server gives the system's, since whoever knows a table's id may watch it.
    rng: random.Random
    limits: Limits = DEFAULT_LIMITS
    # Seconds that the others must have waited before a bot may sit in for someone.
    patience: float = 0.0

    def new_id(self) -> str:
        return self.rng.randbytes(12).hex()
