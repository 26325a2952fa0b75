"""What a card looks like, from the front and from the back."""

from functools import cache
from typing import NamedTuple

from spieltisch.games.hera_and_zeus.rules.cards import GOD, HOSTAGE, NO_STRENGTH, is_stolen, kind_of, strength
from spieltisch.games.hera_and_zeus.text.names import POWERS, card_name, card_with_strength
from spieltisch.text.words import Words, capitalised

DECKS = ("hera", "zeus")
# For each kind of card, the symbol in art.html: Hera's and Zeus's, or one for both.
FIGURES = (
    ("nemesis", "poseidon"),
    ("artemis", "apollo"),
    ("hydra", "giant"),
    ("harpy", "cyclops"),
    ("fury", "centaur"),
    ("amazon", "hero"),
    ("pegasus",),
    ("pythia",),
    ("medusa",),
    ("pandora",),
    ("io", "argus"),
    DECKS,
    ("sirens",),
    ("hades",),
    ("persephone",),
    ("dionysus",),
)


class Face(NamedTuple):
    deck: str
    # Empty, like the name, if only the back shows.
    figure: str
    name: str
    strength: int | None
    # How it is painted: clay, myth, hostage, god or back.
    style: str
    label: str
    tip: str
    # What only the picture tells, if anything.
    aside: str = ""


@cache
def face(words: Words, seat: int, card: int) -> Face:
    """`seat` holds the card."""
    kind, deck = kind_of(card), seat ^ is_stolen(card)
    name = card_name(words, deck, kind)
    strong = strength(card) != NO_STRENGTH
    facts = [words.say("Strength {n}.", n=strength(card))] if strong else []
    if kind in POWERS:
        facts.append(words.phrase(POWERS[kind]))
    if is_stolen(card):
        facts.append(words.say("It was stolen, and its back shows that."))
    return Face(
        deck=DECKS[deck],
        figure=FIGURES[kind][deck % len(FIGURES[kind])],
        name=name,
        strength=strength(card) if strong else None,
        style={HOSTAGE: "hostage", GOD: "god"}.get(kind, "clay" if strong else "myth"),
        label=card_with_strength(words, seat, card),
        tip=f"{name}\n{' '.join(facts)}",
        aside=words.say("stolen") if is_stolen(card) else words.say("hostage") if kind == HOSTAGE else "",
    )


@cache
def back(words: Words, seat: int, stolen: bool = False) -> Face:
    label = words.say("a hidden stolen card") if stolen else words.say("a hidden card")
    return Face(DECKS[seat ^ stolen], "", "", None, "back", label, capitalised(label))
