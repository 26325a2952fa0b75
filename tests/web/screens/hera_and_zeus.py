from tests.games.hera_and_zeus.situations import GAME, after, opened
from tests.web.positions import begun

DEAL = "s2 s2 s2 s2 s2 s3 s3 s3 s3"
TWELVE = "s7 s6 s5 s4 pegasus medusa god sirens persephone dionysus pandora pythia"


def drawing(names):
    return [f"draw, card {name}" for name in names.split()]


def crowded(full_lanes, steps=""):
    """Both fill three or four slots of each lane, and draw twelve different cards. Then Hera acts."""
    actions = [f"place {name} {lane}1" for name, lane in zip(DEAL.split()[3:], "abcabc", strict=True)]
    if full_lanes:
        actions += drawing("pegasus pegasus pegasus") + [f"place pegasus {lane}4" for lane in "abc"]
    # Each of Dionysus's many picks takes time to measure, so only one position has him.
    actions += drawing(TWELVE if full_lanes else TWELVE.replace("dionysus", "s3"))
    state = opened(DEAL, DEAL)
    for start in range(0, len(actions), 3):
        after(state, ", ".join(actions[start : start + 3] * 2))
    return after(state, steps)


PANDORA = "challenge a, challenge b, challenge c, pegasus hand, pick pandora"
POSITIONS = {
    "opening": lambda: begun(GAME),
    "fullest": lambda: crowded(True, "pythia hand, draw, card hades"),
    "four-duels": lambda: crowded(
        False,
        "place s7 a1, place medusa b1, challenge c, god c, challenge a, challenge b, challenge a, pegasus b",
    ),
    "picked-card": lambda: crowded(False, "pegasus hand, pick s6"),
    "lost-hand": lambda: crowded(False, PANDORA),
    "hades": lambda: crowded(False, f"{PANDORA}, top s7, challenge a, challenge b, draw, card hades"),
}
