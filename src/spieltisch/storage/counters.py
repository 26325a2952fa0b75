"""Numbers for the server's metrics."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple


class Sample(NamedTuple):
    name: str
    meaning: str
    value: float


def _count(meaning: str) -> Any:
    return field(default=0, metadata={"meaning": meaning})


@dataclass
class Counters:
    """Since this process started."""

    tables_laid: int = _count("Tables laid.")
    steps: int = _count("Steps of people and bots that were stored.")
    changes: int = _count("Changes to tables that were stored: steps, chat and seating.")
    commits: int = _count("Transactions tried for changes. Changes that wait share one.")
    saving_seconds: float = _count("Time from asking for a change to be stored until it was.")
    conflicts: int = _count("Changes that another process had got ahead of.")
    storage_failures: int = _count("Requests that the database failed.")
    loads: int = _count("Tables read whole from the database.")
    catch_ups: int = _count("Times that only what was new at a table was read.")
    bot_failures: int = _count("Steps that the easy bot chose because another bot failed.")
    pushes: int = _count("Notifications that a push service has taken.")
    push_failures: int = _count("Notifications that a push service refused or did not answer.")

    def measures(self) -> list[Sample]:
        return [Sample(one.name, one.metadata["meaning"], getattr(self, one.name)) for one in fields(self)]
