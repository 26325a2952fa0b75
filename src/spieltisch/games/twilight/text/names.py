"""The cults and cards by name, and what each card does."""

from collections.abc import Iterable

from spieltisch.core.bits import listed
from spieltisch.core.errors import Phrase
from spieltisch.games.twilight.rules.cards import (
    FACES,
    MOON,
    PER_CULT,
    PURGATORY_RANK,
    SOULS,
    cult_of,
    of_cult,
)
from spieltisch.text.words import Words

FACE_NAMES = {
    "purgatory": Phrase("Purgatory"),
    "hierarch": Phrase("Hierarch"),
    "high-priest": Phrase("High Priest"),
    "priest": Phrase("Priest"),
    "adept": Phrase("Adept"),
    "novice": Phrase("Novice"),
    "altar": Phrase("Altar"),
    "temple": Phrase("Temple"),
    "obelisk": Phrase("Obelisk"),
}


def cult_name(words: Words, cult: int) -> str:
    return words.say("Moon") if cult == MOON else words.say("Sun")


def the_cult(words: Words, cult: int) -> str:
    """With the article that a language needs in a sentence."""
    return words.say_as("in a sentence", "Moon") if cult == MOON else words.say_as("in a sentence", "Sun")


def face_name(words: Words, card: int) -> str:
    face = FACES[card % PER_CULT][0]
    return words.phrase(FACE_NAMES[face]) if face in FACE_NAMES else face


def card_name(words: Words, card: int) -> str:
    face = face_name(words, card)
    return (
        words.say("Moon {face}", face=face) if cult_of(card) == MOON else words.say("Sun {face}", face=face)
    )


def the_card(words: Words, card: int) -> str:
    """With the article that a language needs in a sentence."""
    name = card_name(words, card)
    if name[0] in "AEIOU":
        return words.say_as("card in a sentence, starting with a vowel", "{card}", card=name)
    return words.say_as("card in a sentence", "{card}", card=name)


def card_names(words: Words, cards: Iterable[int]) -> str:
    return words.listing(card_name(words, card) for card in cards)


def faces_in(deck: int) -> list[int]:
    """From high to low."""
    return listed(of_cult(deck, MOON))


def card_text(words: Words, card: int, deck: int) -> str:
    _, rank, souls, multiplier = FACES[card % PER_CULT]
    if rank == PURGATORY_RANK:
        return words.say("The highest card. It wins the lead, but the trick waits for the next taker.")
    if multiplier:
        return words.say(
            "A sanctuary, the lowest rank. If its own cult takes it, it adds {n} to that cult's multiplier.",
            n=multiplier,
        )
    if souls > 1:
        return words.say("{n} souls. It ranks below the clerics and above the sanctuaries.", n=souls)
    clerics = [face for face in faces_in(deck) if SOULS[face] == 1]
    return words.say(
        "A cleric, number {n} of {clerics} from the top, and above all souls. It is worth 1 soul.",
        n=clerics.index(card % PER_CULT) + 1,
        clerics=len(clerics),
    )
