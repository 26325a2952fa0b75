"""The options, and the conditions between them."""

from spieltisch.core.errors import Phrase
from spieltisch.core.options import SWITCH, Card, CardCounts, Conflict, Option, Options
from spieltisch.games.kafkas_halle.rules.cards import MOST_COPIES, PERMITS
from spieltisch.games.kafkas_halle.rules.layout import LAYOUT, faults

MOST_CARDS = 70

CARDS = CardCounts("cards", cards=[Card(name, copies, MOST_COPIES) for name, _, copies, _ in PERMITS])
OPTIONS = (
    Option("players", 2, (1, 2, 3, 4)),
    Option("despair", False, SWITCH),
    Option("max_turns", 1000, range(1, 100_001)),
    CARDS,
    Option("hand", 4, range(1, 7), material=True),
    Option("actions", 2, range(1, 5), material=True),
    *LAYOUT,
)
# The house variant of 10 to 20 minutes. docs/findings.md has the study.
NO_PULL: Options = {"cards": "pull=0"}


def conflict(options: Options) -> Conflict | None:
    return _of_the_deck(options) or next(faults(options), None)


def _of_the_deck(options: Options) -> Conflict | None:
    counts, players, hand = CARDS.counts(options), int(options["players"]), int(options["hand"])
    cards, extras = sum(counts.values()), counts["extra"]
    if cards > MOST_CARDS:
        reason = Phrase("The deck may have at most {most} permits. It has {n}.", most=MOST_CARDS, n=cards)
        return Conflict(reason, ("cards",))
    if cards - players * hand <= hand * extras:
        reason = Phrase(
            "More permits must be left after the deal than the hand times the copies of Extra Action:"
            " {hand} × {extras} = {needed}. The deck has {cards}, and the deal takes {dealt}.",
            hand=hand,
            extras=extras,
            needed=hand * extras,
            cards=cards,
            dealt=players * hand,
        )
        return Conflict(reason, ("cards", "hand", "players"))
    return None
