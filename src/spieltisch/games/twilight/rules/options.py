"""The options, and the conditions between them."""

from functools import lru_cache

from spieltisch.core.errors import Phrase
from spieltisch.core.options import SWITCH, Card, CardCounts, Conflict, Option, Options
from spieltisch.games.twilight.rules.cards import FACES, PER_CULT
from spieltisch.games.twilight.rules.match import Match

CARDS = CardCounts("cards", cards=[Card(name, printed=1, most=1) for name, *_ in FACES])
OPTIONS = (
    Option("players", 4, (3, 4)),
    Option("fixed_teams", False, SWITCH),
    Option("new_moon_scores", False, SWITCH),
    Option("exact", False, SWITCH),
    Option("target", 1000, range(1, 10_001)),
    Option("max_deals", 100, range(1, 1001)),
    CARDS,
)


def match_of(options: Options) -> Match:
    return Match(options, _deck(str(options["cards"])))


@lru_cache(maxsize=64)
def _deck(cards: str) -> int:
    faces = sum(copies << face for face, copies in enumerate(CARDS.counts({"cards": cards}).values()))
    return faces | faces << PER_CULT


def conflict(options: Options) -> Phrase | Conflict | None:
    if options["fixed_teams"] and options["players"] != 3:
        return Phrase("Fixed teams need three players.")
    if options["new_moon_scores"] and (options["players"] != 3 or options["fixed_teams"]):
        return Phrase("The New Moon scores only with three players and no fixed teams.")
    if options["exact"] and options["target"] != 1000:
        return Phrase("Exact totals need the target of 1000.")
    faces = sum(CARDS.counts(options).values())
    if faces % 2 or not faces:
        reason = Phrase(
            "A cult needs an even number of cards, and at least 2, to deal four equal hands. It has {cards}.",
            cards=faces,
        )
        return Conflict(reason, ("cards",))
    return None
