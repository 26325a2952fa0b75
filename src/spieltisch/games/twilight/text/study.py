"""What a study counts, in the players' words."""

from spieltisch.authoring.study import StudyTerms
from spieltisch.games.twilight.rules import events

TERMS = StudyTerms(
    events.DEAL_BEGINS,
    lambda words, n: words.say_n("{n} deal", "{n} deals", n),
    limits=("deal-limit",),
    events={
        events.DEAL_BEGINS: "Deals",
        events.PLAYED: "Cards played",
        events.ASKED: "Cards asked for",
        events.TRICK_TAKEN: "Tricks taken",
        events.TRICK_WAITS: "Tricks left waiting by a Purgatory",
    },
    endings={
        "target": "The target is reached",
        "exact": "A total is hit exactly",
        "deal-limit": "The deal limit is reached",
    },
)
