# mypyc: compiled
"""The steps as numbered actions, and their notation."""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.hera_and_zeus.rules.cards import NAMES
from spieltisch.games.hera_and_zeus.rules.side import LANES, SLOTS

# Up to `HADES`, the steps of a turn fit one bit set.
DRAW: Final = 0
CHALLENGE: Final = 1  # plus a lane
PEGASUS: Final = 4  # plus a lane
PEGASUS_HAND: Final = 7
PYTHIA: Final = 8  # plus a lane
PYTHIA_HAND: Final = 11
GOD: Final = 12  # plus a lane
SIRENS: Final = 15
PERSEPHONE: Final = 16
RECALL: Final = 17
HADES: Final = 18  # plus a card
PUT: Final = 48  # plus a lane
TOP: Final = 64  # plus a card
CARD: Final = 96  # plus a card
PICK: Final = 128  # plus a card
DIONYSUS: Final = 256  # see `moving`
PLACE: Final = 512  # see `placing`

# A place takes the lowest bits of an action; the card, or the place that it comes from, those above.
PLACE_BITS: Final = 4
PLACE_MASK: Final = (1 << PLACE_BITS) - 1

LANE_NAMES: Final = "abc"
PLACE_NAMES: Final = [f"{LANE_NAMES[lane]}{slot + 1}" for lane in range(LANES) for slot in range(SLOTS)]


def placing(card: i64, place: i64) -> i64:
    return PLACE + (card << PLACE_BITS) + place


def moving(source: i64, target: i64) -> i64:
    return DIONYSUS + (source << PLACE_BITS) + target


def lane_attacked(action: i64) -> i64:
    """By a challenge or a Pegasus."""
    return action - (PEGASUS if action >= PEGASUS else CHALLENGE)


def card_placed(action: i64) -> i64:
    return (action - PLACE) >> PLACE_BITS


def source_of(action: i64) -> i64:
    return (action - DIONYSUS) >> PLACE_BITS


def target_of(action: i64) -> i64:
    return action & PLACE_MASK


def notation() -> dict[int, str]:
    """It includes steps that are never legal, such as placing a god, so that a rule can refuse them."""
    steps: dict[int, str] = {
        DRAW: "draw",
        PEGASUS_HAND: "pegasus hand",
        PYTHIA_HAND: "pythia hand",
        SIRENS: "sirens",
        PERSEPHONE: "persephone",
        RECALL: "recall",
    }
    for_lanes = [
        (CHALLENGE, "challenge"),
        (PEGASUS, "pegasus"),
        (PYTHIA, "pythia"),
        (GOD, "god"),
        (PUT, "put"),
    ]
    for first, verb in for_lanes:
        steps.update({first + lane: f"{verb} {name}" for lane, name in enumerate(LANE_NAMES)})
    for first, verb in [(HADES, "hades"), (TOP, "top"), (CARD, "card"), (PICK, "pick")]:
        steps.update({first + card: f"{verb} {name}" for card, name in enumerate(NAMES)})
    for place, where in enumerate(PLACE_NAMES):
        for card, name in enumerate(NAMES):
            steps[placing(card, place)] = f"place {name} {where}"
        for source, name in enumerate(PLACE_NAMES):
            steps[moving(source, place)] = f"dionysus {name} {where}"
    return steps
