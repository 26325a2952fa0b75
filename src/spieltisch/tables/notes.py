"""What a table logs beside the steps: chat, and news of the seats."""

from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.core.record import AWAY, FAILED, RESIGNED, RETURNED
from spieltisch.text.results import TAKEOVER_TEXTS

# A kind of note. After the end of a game it opens a new table, and its text is the old table's id.
TOOK_BACK = "took-back"
# Kinds of note. The text of the second is the name that the seat had.
JOINED, LEFT = "joined", "left"
# Kinds of note: a player has deleted themselves, and what was a line of their chat.
DELETED, ERASED = "deleted", "erased"
# By the kind of note. Kinds are stored.
NOTE_TEXTS = {
    JOINED: Phrase("{name} has taken a seat."),
    LEFT: Phrase("{name} has left the table."),
    DELETED: Phrase("{name} has left this server."),
    ERASED: Phrase("{name}: message deleted."),
    "gave-up": Phrase("{name} gives up."),
    RESIGNED: Phrase("{name} resigns, and a bot takes the seat."),
    AWAY: Phrase("A bot sits in for {name}."),
    FAILED: TAKEOVER_TEXTS[FAILED],
    # Only in a game resumed from a record.
    RETURNED: TAKEOVER_TEXTS[RETURNED],
    "back": Phrase("{name} is back."),
    "replaced": Phrase("The seat of {name} has a new private link. The old one no longer works."),
    # Only in tables from version 0.1.
    "refused": Phrase("A request for the seat of {name} was turned down."),
    TOOK_BACK: Phrase("{name} takes back a move. This game now counts as practice."),
}
# The kinds of note that say who makes a seat's moves.
WHO_PLAYS = (RESIGNED, AWAY, FAILED, "back")


class Note(NamedTuple):
    """A line of chat, or news of the seats. `after` is the number of steps before it."""

    after: int
    kind: str
    seat: int | None
    text: str = ""
