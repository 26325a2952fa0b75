"""Detonator on paper. Any bridge deck or deck of numbers will do, so there is none to print."""

from spieltisch.authoring.paper import Deck, Label, Paper
from spieltisch.core.game import Game
from spieltisch.games.detonator.rules.cards import copies
from spieltisch.games.detonator.rules.variant import Variant
from spieltisch.games.detonator.text.names import COURT, CardNames


class DetonatorPaper(Paper):
    colour = "#9a3412"

    def decks(self) -> list[Deck]:
        if self.game.options["cards"]:
            return [self._deck(self.words.say("Deck"), **self.game.options)]
        return [
            self._deck(self.words.say("Bridge deck with jokers"), deck="bridge", jokers=2),
            self._deck(self.words.say("Deck of numbers"), deck="numbers"),
        ]

    def _deck(self, name: str, **options: str | int) -> Deck:
        variant = Variant(Game(self.title, options).options)
        names = CardNames(self.words, variant)
        letters = self.words.say_as("braille labels, from jack to joker", "j q k a jo").split()
        court = dict(zip(COURT, letters, strict=True))
        labels = [
            Label(court.get(face, face), names.name(rank), copies(variant.deck, rank))
            for rank, face in enumerate(variant.names)
            if copies(variant.deck, rank)
        ]
        return Deck(name, labels)

    def label_notes(self) -> list[str]:
        if self.game.options["cards"]:
            return [self.words.say("Suits do not matter, so the labels leave them out.")]
        return [
            self.words.say(
                "You need only one of the two decks, and the jokers only if you play with them."
                " Suits do not matter, so the labels leave them out."
            )
        ]
