"""The cards and places by name, and what each card does."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby

from spieltisch.core.errors import Phrase
from spieltisch.games.hera_and_zeus.rules import cards
from spieltisch.games.hera_and_zeus.rules.cards import (
    KINDS,
    NO_STRENGTH,
    STOLEN,
    is_stolen,
    kind_of,
    strength,
)
from spieltisch.games.hera_and_zeus.rules.side import HERA, ZEUS
from spieltisch.text.presenter import CardNote
from spieltisch.text.words import Words

# Hera's name and Zeus's, or one for both.
TITLES = {
    "s7": (Phrase("Nemesis"), Phrase("Poseidon")),
    "s6": (Phrase("Artemis"), Phrase("Apollo")),
    "s5": (Phrase("Hydra"), Phrase("Giant")),
    "s4": (Phrase("Harpy"), Phrase("Cyclops")),
    "s3": (Phrase("Fury"), Phrase("Centaur")),
    "s2": (Phrase("Amazon"), Phrase("Hero")),
    "pegasus": (Phrase("Pegasus"),),
    "pythia": (Phrase("Pythia"),),
    "medusa": (Phrase("Medusa"),),
    "pandora": (Phrase("Pandora"),),
    "hostage": (Phrase("Io"), Phrase("Argus")),
    "god": (Phrase("Hera"), Phrase("Zeus")),
    "sirens": (Phrase("Sirens"),),
    "hades": (Phrase("Hades"),),
    "persephone": (Phrase("Persephone"),),
    "dionysus": (Phrase("Dionysus"),),
}

POWERS = {
    cards.SEVEN: Phrase("Pythia defeats it by challenging it, or by seeing it in the hand."),
    cards.TWO: Phrase("The only card that can defeat Medusa."),
    cards.PEGASUS: Phrase(
        "From the hand it picks a card from the other hand, drives off the other figure, or turns up a "
        "front card: that frees the hostage, sets off Pandora, and defeats Pythia or a Pegasus."
    ),
    cards.PYTHIA: Phrase(
        "From the hand she turns up a lane, or shows you the other hand, which loses its 7. "
        "On the field she defeats a 7 if she is the challenger."
    ),
    cards.MEDUSA: Phrase("She cannot challenge, but defeats every challenger except a 2."),
    cards.PANDORA: Phrase(
        "She cannot challenge. If she is attacked, both sides lose that lane. "
        "If she is picked from your hand, you lose the hand."
    ),
    cards.HOSTAGE: Phrase(
        "The hostage cannot challenge. "
        "You lose if yours is attacked, picked from your hand or lost to Pandora."
    ),
    cards.GOD: Phrase(
        "For no action, your figure takes the front of a lane and closes it. "
        "While it stands you have four actions a turn."
    ),
    cards.SIRENS: Phrase("They take the top card of the other discard pile, if it has strength 1 to 7."),
    cards.HADES: Phrase("He takes any card from your discard pile back into your hand, unseen."),
    cards.PERSEPHONE: Phrase("She takes up to three Pegasi from your discard pile back into your hand."),
    cards.DIONYSUS: Phrase("He moves one of your cards on the field to another slot."),
}
# Too long to be part of every Pegasus's description, so it is told only when the card is looked up.
WHEN_PICKED = Phrase(
    "The hostage and Pandora also act when picked. A picked 2 to 7 goes face up to the front of one of "
    "its owner's lanes, of your choice, if there is room; any other picked card is discarded."
)


@cache
def card_name(words: Words, seat: int, card: int) -> str:
    """`seat` holds the card. A stolen one keeps its name, which tells it from the thief's own."""
    if card == STOLEN + cards.PEGASUS:
        return words.say("stolen Pegasus")
    titles = TITLES[KINDS[kind_of(card)][0]]
    return words.phrase(titles[-1] if seat ^ is_stolen(card) == ZEUS else titles[0])


def god_name(words: Words, seat: int) -> str:
    return card_name(words, seat, cards.GOD)


@cache
def card_with_strength(words: Words, seat: int, card: int) -> str:
    """The strength is left out where the card's power is what matters."""
    name = card_name(words, seat, card)
    if card == cards.HOSTAGE:
        return words.say("{card} (hostage)", card=name)
    return f"{name} {strength(card)}" if strength(card) >= 2 else name


def in_hand_order(found: Iterable[int]) -> list[tuple[int, int]]:
    """Each card with its number of copies."""
    ordered = sorted(found, key=lambda card: (kind_of(card), card))
    return [(card, len(list(copies))) for card, copies in groupby(ordered)]


def card_list(words: Words, seat: int, found: Iterable[int]) -> str:
    return words.listing(card_entries(words, seat, found))


def card_entries(words: Words, seat: int, found: Iterable[int]) -> list[str]:
    def entry(card: int, copies: int) -> str:
        name = card_with_strength(words, seat, card)
        return words.say("{card} ({n} times)", card=name, n=copies) if copies > 1 else name

    return [entry(card, copies) for card, copies in in_hand_order(found)]


def both_names(words: Words, card: int) -> str:
    """Hera's and Zeus's, if they differ."""
    return " / ".join(dict.fromkeys(card_name(words, seat, card) for seat in (HERA, ZEUS)))


def card_notes(words: Words, deck: Iterable[int]) -> list[CardNote]:
    notes = []
    for card, copies in in_hand_order(deck):
        facts = [words.say("{n} in each deck.", n=copies)]
        if strength(card) != NO_STRENGTH:
            facts.insert(0, words.say("Strength {n}.", n=strength(card)))
        if card in POWERS:
            facts.append(words.phrase(POWERS[card]))
        if card == cards.PEGASUS:
            facts.append(words.phrase(WHEN_PICKED))
        notes.append(CardNote(both_names(words, card), " ".join(facts)))
    return notes
