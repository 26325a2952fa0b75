"""What a study counts, in the players' words."""

from spieltisch.authoring.study import StudyTerms, turns
from spieltisch.games.hera_and_zeus.rules import events

TERMS = StudyTerms(
    events.TURN,
    turns,
    events={
        events.TURN: "Turns",
        events.DREW: "Cards drawn",
        events.PLACED: "Cards placed",
        events.CHALLENGED: "Challenges in a lane",
        events.GOD: "Figures placed",
        events.RECALLED: "Figures recalled",
        events.PEGASUS_AT_CARD: "Pegasus played at a lane",
        events.PEGASUS_AT_HAND: "Pegasus played at the hand",
        events.PEGASUS_AT_FIGURE: "Pegasus played at the figure",
        events.PYTHIA_AT_LANE: "Pythia played at a lane",
        events.PYTHIA_AT_HAND: "Pythia played at the hand",
        events.SIRENS: "Sirens played",
        events.HADES: "Hades played",
        events.PERSEPHONE: "Persephone played",
        events.DIONYSUS: "Dionysus played",
        events.LANE_LOST: "Lanes lost to Pandora",
        events.HAND_LOST: "Hands lost to Pandora",
    },
    endings={
        "hostage": "The hostage is found",
        "pandora": "The hostage is lost to Pandora",
        "empty-field": "A player has no card on the field",
        "no-action": "A player cannot spend an action",
    },
)
