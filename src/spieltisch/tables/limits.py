"""How much a server's tables may take."""

import sys
from dataclasses import dataclass

from spieltisch.text.seats import NAME_LENGTH


@dataclass(frozen=True)
class Limits:
    """A limit of 0 is none."""

    # Characters. No more than NAME_LENGTH of a name are ever shown.
    name_length: int = NAME_LENGTH
    chat_length: int = 500
    # Lines of chat and of news about the seats, after which a table takes no more chat.
    chat_lines: int = 5000
    # Of one player. Beyond it, the one that has been unused longest is signed out.
    devices: int = 20
    # Clubs that one player belongs to, and members of one club.
    own_clubs: int = 20
    club_members: int = 200
    # A club's open tables, and those at which a member may wait and still lay another.
    club_open_tables: int = 50
    member_open_tables: int = 3
    # Changes that may wait for their turn at one table.
    waiting_changes: int = 50
    # Hints, and pieces of background work, that may wait for a worker. Bots always may.
    waiting_work: int = 200
    # All uploaded records together. Beyond it, new ones are refused.
    upload_megabytes: float = 200
    tables_in_memory: int = 2000
    # A table that nobody has looked at for this long leaves memory.
    idle_seconds: float = 300.0
    # Tables and uploads that have not changed for this long are deleted. None keeps them for good.
    keep_days: float | None = None

    def __post_init__(self) -> None:
        for name, limit in vars(self).items():
            if limit == 0:
                object.__setattr__(self, name, NAME_LENGTH if name == "name_length" else sys.maxsize)


DEFAULT_LIMITS = Limits()
