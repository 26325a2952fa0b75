"""The options, and the conditions between them."""

from functools import lru_cache

from spieltisch.core.errors import Phrase
from spieltisch.core.options import Card, CardCounts, Conflict, Option, Options
from spieltisch.games.hera_and_zeus.rules.bags import LARGEST_DECK, Bags
from spieltisch.games.hera_and_zeus.rules.base_position import HAND_LIMIT, OPENING_HAND, RECALLS
from spieltisch.games.hera_and_zeus.rules.cards import KINDS, NO_STRENGTH
from spieltisch.games.hera_and_zeus.rules.side import LANES

MOST_COPIES = 9

CARDS = CardCounts(
    "cards",
    cards=[
        Card(name, copies, 1 if copies == 1 else MOST_COPIES)
        for name, copies, _ in KINDS
        if name != "hostage"
    ],
    fixed={"hostage": Phrase("Each deck has one hostage. That cannot be changed.")},
)
OPTIONS = (
    Option("recall", "never", RECALLS),
    CARDS,
    Option("hand", OPENING_HAND, range(LANES, HAND_LIMIT + 1), material=True),
)


def copies_in_a_deck(options: Options) -> dict[str, int]:
    """Of every kind, by its name."""
    return {name: printed for name, printed, _ in KINDS} | CARDS.counts(options)


def bags_of(options: Options) -> Bags:
    return _bags(str(options["cards"]))


@lru_cache(maxsize=64)
def _bags(cards: str) -> Bags:
    return Bags(list(copies_in_a_deck({"cards": cards}).values()))


def conflict(options: Options) -> Conflict | None:
    copies, hand = copies_in_a_deck(options), int(options["hand"])
    cards = sum(copies.values())
    powers = sum(copies[name] for name, _, strength in KINDS if strength == NO_STRENGTH)
    if cards > LARGEST_DECK:
        reason = Phrase(
            "A deck may have at most {most} cards, the hostage included. It has {cards}.",
            most=LARGEST_DECK,
            cards=cards,
        )
        return Conflict(reason, ("cards",))
    if cards <= hand:
        reason = Phrase(
            "A deck must have more cards than the opening hand. It has {cards}, and the hand takes {hand}.",
            cards=cards,
            hand=hand,
        )
        return Conflict(reason, ("cards", "hand"))
    if hand - powers < LANES:
        reason = Phrase(
            "The opening hand must be sure to hold three cards with a strength."
            " A deck has {powers} without one, so the hand needs {least} cards, not {hand}.",
            powers=powers,
            least=powers + LANES,
            hand=hand,
        )
        return Conflict(reason, ("cards", "hand"))
    return None
