"""What a study counts, in the players' words."""

from spieltisch.authoring.study import DECISIONS, StudyTerms, turns
from spieltisch.games.detonator.rules import events

TERMS = StudyTerms(
    DECISIONS,
    turns,
    limits=("turn-limit",),
    events={
        DECISIONS: "Turns",
        events.DUMPED: "Piles dumped",
        events.DETONATED: "Detonations",
        events.YIELDED: "Yields",
        events.DREW: "Cards drawn from the stock",
        events.TOOK_UP: "Reserves taken up",
    },
    endings={"out": "A player has no cards left", "turn-limit": "The turn limit is reached"},
)
