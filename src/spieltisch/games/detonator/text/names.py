"""The cards by name, and what each does."""

from functools import cache, lru_cache
from itertools import groupby

from spieltisch.core.errors import Phrase
from spieltisch.games.detonator.rules.cards import below, highest, unpack
from spieltisch.games.detonator.rules.variant import Variant
from spieltisch.text.words import Words

# By itself, and as the object of a sentence.
COURT = {
    "j": (Phrase("jack"), Phrase("a jack")),
    "q": (Phrase("queen"), Phrase("a queen")),
    "k": (Phrase("king"), Phrase("a king")),
    "a": (Phrase("ace"), Phrase("an ace")),
    "joker": (Phrase("joker"), Phrase("a joker")),
}
JOKER_INDEX = "*"


class CardNames:
    def __init__(self, words: Words, variant: Variant) -> None:
        self.words = words
        self.variant = variant
        # Each board says these of every card.
        self.name, self.index, self.text = cache(self._name), cache(self._index), cache(self._text)
        self.listing = lru_cache(maxsize=4096)(self._listing)

    def _name(self, rank: int) -> str:
        face = self.variant.names[rank]
        return self.words.phrase(COURT[face][0]) if face in COURT else face

    def _index(self, rank: int) -> str:
        """What stands in the card's corner."""
        face = self.variant.names[rank]
        if face == "joker":
            return JOKER_INDEX
        return self.name(rank)[0].upper() if face in COURT else face

    def a_card(self, rank: int) -> str:
        """Translations are in the accusative."""
        face = self.variant.names[rank]
        if face in COURT:
            return self.words.phrase(COURT[face][1])
        if face in ("8", "11"):
            return self.words.say("an {number}", number=face)
        return self.words.say("a {number}", number=face)

    def _listing(self, cards: int) -> str:
        return self.words.listing(self.runs(cards))

    def runs(self, cards: int) -> list[str]:
        """From low to high, with equal cards said once."""
        runs = ((self.name(rank), len(list(run))) for rank, run in groupby(unpack(cards)))
        return [self._run(name, number) for name, number in runs]

    def _run(self, name: str, number: int) -> str:
        if number == 1:
            return name
        if number == 2:
            return self.words.say("{card} twice", card=name)
        if number == 3:
            return self.words.say("{card} three times", card=name)
        return self.words.say("{card} four times", card=name)

    def _text(self, rank: int) -> str:
        say, deck = self.words.say, self.variant.deck
        if rank == self.variant.seven:
            return say(
                "The detonator. On a pile of {n} or more cards it can be played whatever the top card, "
                "and dumps the pile on a player of your choice. On a smaller pile it is an ordinary card.",
                n=self.variant.fuse,
            )
        if rank == highest(deck):
            return say("The highest card. Nothing beats it, but an equal card dumps the pile.")
        if not below(deck, rank):
            return say("The lowest card. It can lead, dump the pile on an equal card, or go when you yield.")
        return say(
            "It beats every card up to {lower}. On an equal card it dumps the pile on the previous player.",
            lower=self.name(highest(below(deck, rank))),
        )
