"""Permits, directions and places by name, and what each permit does."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from spieltisch.core.errors import Phrase
from spieltisch.games.kafkas_halle.rules.card_names import CARD_NAMES
from spieltisch.games.kafkas_halle.rules.cards import PERMITS, cards_in, copies
from spieltisch.games.kafkas_halle.rules.hall import Hall, square_name
from spieltisch.text.words import Words

# In the order of `cards.PERMITS`.
EFFECTS = (
    Phrase("Your pawn moves one square to your left."),
    Phrase("Your pawn moves one square to your right."),
    Phrase("Your pawn moves one square towards you."),
    Phrase("Your pawn moves one square away from you."),
    Phrase("Your next move in this turn goes one square further, over anything in between."),
    Phrase("The hall makes a quarter turn clockwise."),
    Phrase("The hall makes a quarter turn anticlockwise."),
    Phrase("The hall makes a half turn."),
    Phrase("Both light barriers slide towards you as far as they can, and shove other pieces along."),
    Phrase("Both dark barriers slide towards you as far as they can, and shove other pieces along."),
    Phrase("Another player's pawn slides towards you as far as it can."),
    Phrase("You get two more actions in this turn."),
    Phrase("You see another player's hand, and trade one of your permits for one of theirs."),
    Phrase("Stops another player's move or run-up."),
    Phrase("Stops another player from turning the hall."),
    Phrase("Stops another player from sliding barriers or pulling a pawn."),
    Phrase("Stops another player's extra action, swap or veto."),
)
CATEGORY_NAMES = (Phrase("Move"), Phrase("Turn"), Phrase("Push"), Phrase("Manipulation"))
# In the order of the move cards.
DIRECTIONS = (Phrase("left"), Phrase("right"), Phrase("back"), Phrase("forward"))
# What people type for the first permits of `cards.PERMITS`, separated by commas.
WORDINGS = (
    Phrase("move left, go left, step left, move to the left"),
    Phrase("move right, go right, step right, move to the right"),
    Phrase("move back, step back, move backward, move backwards"),
    Phrase("move forward, go forward, step forward, move forwards"),
    Phrase("take a run-up"),
    Phrase("turn clockwise, rotate clockwise"),
    Phrase("turn anticlockwise, rotate anticlockwise, turn counterclockwise"),
)
EDGES = (Phrase("rank 1"), Phrase("the a-file"), Phrase("rank 8"), Phrase("the h-file"))


@lru_cache(maxsize=1000)
def card_name(words: Words, card: int) -> str:
    return words.phrase(CARD_NAMES[card])


def card_names(words: Words, cards: Iterable[int]) -> str:
    return words.listing(card_name(words, card) for card in cards)


def barrier_letters(words: Words) -> dict[str, str]:
    return {
        "light": words.say_as("initial of the light barriers", "L"),
        "dark": words.say_as("initial of the dark barriers", "D"),
    }


@lru_cache(maxsize=1000)
def place_name(hall: Hall, piece: int, square: int) -> str:
    """As in b2, or d3-e3 for a barrier."""
    return "-".join(map(square_name, sorted({square, square + hall.span(piece)})))


def counted(words: Words, heap: int) -> list[str]:
    """Each name once, with its number if there are several."""
    names = Counter(card_name(words, card) for card in cards_in(heap))
    return [f"{name} ({n})" if n > 1 else name for name, n in names.items()]


@lru_cache(maxsize=1000)
def action_count(words: Words, number: int) -> str:
    return words.say_n("{n} action", "{n} actions", number)


def card_text(words: Words, card: int, deck: int) -> str:
    _, category, _, cost = PERMITS[card]
    return words.say(
        "{effect} {category}; {cost}; {n} in the game.",
        effect=EFFECTS[card],
        category=CATEGORY_NAMES[category],
        cost=action_count(words, cost) if cost else words.say("only as an answer"),
        n=copies(deck, card),
    )
