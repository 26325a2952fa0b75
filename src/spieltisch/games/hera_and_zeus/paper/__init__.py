"""Hera and Zeus on paper. Its publishers sold the cards, so there is no deck to print."""

from spieltisch.authoring.paper import Deck, Label, Paper
from spieltisch.games.hera_and_zeus.rules.options import copies_in_a_deck
from spieltisch.games.hera_and_zeus.rules.side import HERA, ZEUS
from spieltisch.games.hera_and_zeus.text.names import card_name, god_name


class HeraPaper(Paper):
    colour = "#1d4f7c"

    def decks(self) -> list[Deck]:
        return [self._deck(seat) for seat in (HERA, ZEUS)]

    def _deck(self, seat: int) -> Deck:
        god = god_name(self.words, seat)
        faces = self.words.say_as(
            "braille labels, from strength 7 to Dionysus", "7 6 5 4 3 2 1 py me pa ho g si ha pe di"
        )
        counts = copies_in_a_deck(self.game.options).values()
        labels = [
            Label(god[0].lower() + face, card_name(self.words, seat, card), copies)
            for card, (face, copies) in enumerate(zip(faces.split(), counts, strict=True))
            if copies
        ]
        return Deck(god, labels)

    def label_notes(self) -> list[str]:
        return [
            self.words.say(
                "A label starts with h in Hera's deck and with z in Zeus's. A number is the card's strength."
                " Name each card aloud as it is turned up or discarded."
            )
        ]
