"""What a study counts, in the players' words."""

from spieltisch.authoring.study import StudyTerms, turns
from spieltisch.games.kafkas_halle.rules import events

TERMS = StudyTerms(
    events.TURN_BEGINS,
    turns,
    limits=("turn-limit",),
    events={
        events.TURN_BEGINS: "Turns",
        events.PLAYED: "Permits played",
        events.VETOED: "Vetoes",
        events.FORBIDDEN: "Permits stopped by a veto",
        events.REDREW: "Redraws",
        events.DRAWN: "Permits drawn to replace one",
        events.DEALT: "Permits drawn for a new hand",
        events.RESHUFFLED: "Reshuffles",
        events.MOVED: "Moves of a pawn",
        events.TURNED: "Turns of the hall",
        events.TRADED: "Permits swapped",
        events.DESPAIRED: "Permits given up in despair",
    },
    endings={"exit": "A pawn reaches its exit", "turn-limit": "The turn limit is reached"},
)
