"""The options, and the conditions between them."""

from spieltisch.core.errors import Phrase
from spieltisch.core.options import SWITCH, Card, CardCounts, Conflict, Option, Options
from spieltisch.games.detonator.rules.cards import DECKS, JOKER, SUITS

RANKS_OF = {deck: [Card(name, SUITS, SUITS) for name in names[:JOKER]] for deck, names in DECKS.items()}


def _ranks(options: Options) -> list[Card]:
    return RANKS_OF[str(options["deck"])]


CARDS = CardCounts(
    "cards",
    cards=_ranks,
    fixed=dict.fromkeys(("joker", "jokers"), Phrase("Jokers are set by the option jokers alone.")),
)
OPTIONS = (
    Option("players", 3, (2, 3, 4)),
    Option("deck", "bridge", tuple(DECKS)),
    Option("jokers", 0, (0, 1, 2)),
    Option("dump", "all", ("all", "under")),
    Option("max_turns", 2000, range(1, 100_001)),
    Option("fewest_wins", False, SWITCH),
    CARDS,
    Option("hand", 10, range(1, 14), material=True),
    Option("fuse", 5, range(1, 10), material=True),
)


def conflict(options: Options) -> Conflict | None:
    if options["jokers"] and options["deck"] != "bridge":
        return Conflict(Phrase("Jokers need the bridge deck."), ("jokers", "deck"))
    players, hand = int(options["players"]), int(options["hand"])
    cards = sum(CARDS.counts(options).values()) + int(options["jokers"])
    if cards <= players * hand:
        reason = Phrase(
            "The deck must have more cards than are dealt."
            " It has {cards}, and {players} hands of {hand} take {dealt}.",
            cards=cards,
            players=players,
            hand=hand,
            dealt=players * hand,
        )
        return Conflict(reason, ("cards", "hand", "players"))
    return None
