"""What differs from the printed game, in sentences."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.text.words import Words

DIFFERENCES = Phrase("What differs from the printed game")


class CardField(NamedTuple):
    """A card that a variant may set, as a form shows it: from 0 to `most` copies."""

    # As in the notation, and in the player's language.
    code: str
    name: str
    printed: int
    most: int
    copies: int


def card_differences(fields: Iterable[CardField], words: Words) -> list[str]:
    """Cards that change alike share a sentence."""
    left_out: list[str] = []
    alike: dict[tuple[int, int], list[str]] = {}
    for card in fields:
        if card.copies != card.printed:
            (alike.setdefault((card.copies, card.printed), []) if card.copies else left_out).append(card.name)
    without = words.say_n(
        "The card {cards} is left out.",
        "The cards {cards} are left out.",
        len(left_out),
        cards=words.listing(left_out),
    )
    return ([without] if left_out else []) + [
        words.say_n(
            "Copies of the card {cards}: {copies} instead of {printed}.",
            "Copies of the cards {cards}: {copies} each instead of {printed}.",
            len(names),
            cards=words.listing(names),
            copies=copies,
            printed=printed,
        )
        for (copies, printed), names in alike.items()
    ]


def section(heading: str, sentences: Sequence[str]) -> str:
    """As Markdown."""
    return f"\n## {heading}\n\n" + "".join(f"- {sentence}\n" for sentence in sentences) if sentences else ""


def as_lines(sentences: Sequence[str], words: Words) -> list[str]:
    """Under their heading, as plain text."""
    return [words.say("{heading}:", heading=DIFFERENCES), *sentences] if sentences else []
