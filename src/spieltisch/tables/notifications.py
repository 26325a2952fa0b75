"""What a change to a table gives its players cause to be told of while they are away."""

from typing import NamedTuple

from spieltisch.tables.notes import JOINED
from spieltisch.tables.table import Table

# With JOINED, the kinds of news. They are stored.
YOUR_TURN, GAME_OVER = "your-turn", "game-over"


class News(NamedTuple):
    kind: str
    # Of the person who has joined.
    seat: int | None = None


def news_of(old: Table | None, new: Table) -> list[tuple[str, News]]:
    """Each with a player's id. Nobody is told of what they did themselves, or of a game against bots."""
    if not new.has_company:
        return []
    joined = [seat for seat in old.open_seats if seat in new.people] if old else []
    told = []
    for player, own in new.players.items():
        if set(new.people) <= set(own):
            continue
        told += [(player, News(JOINED, seat)) for seat in joined if seat not in own]
        if new.deciding in own and not (old and old.deciding in own):
            told.append((player, News(YOUR_TURN)))
        if old and new.outcome and not old.outcome and _who_ended(old, new) not in own:
            told.append((player, News(GAME_OVER)))
    return told


def _who_ended(old: Table, new: Table) -> int | None:
    return new.ended.seat if new.ended else old.deciding
