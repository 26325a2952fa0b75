"""Twilight on paper. Its publisher sold the cards, so there is no deck to print."""

from spieltisch.authoring.paper import Deck, Label, Paper, ScoreSheet
from spieltisch.core.bits import listed
from spieltisch.games.twilight.rules.cards import MOON, PER_CULT, SUN, of_cult
from spieltisch.games.twilight.rules.options import match_of
from spieltisch.games.twilight.text.names import card_name, cult_name


class TwilightPaper(Paper):
    colour = "#3d3579"

    def score_sheets(self) -> list[ScoreSheet]:
        say, say_as = self.words.say, self.words.say_as
        deal, cults = say_as("score sheet", "Deal"), [cult_name(self.words, cult) for cult in (MOON, SUN)]
        sum_up = [say_as("score sheet", "Souls"), "×", "=", say_as("score sheet", "Total")]
        return [
            ScoreSheet(
                say("Score sheet for four"),
                say("Multiply a cult's souls by the sum of its own sanctuaries. The first to 1000 wins."),
                deal,
                [(cult, sum_up) for cult in cults],
            ),
            ScoreSheet(
                say("Score sheet for three"),
                say(
                    "Write your names above the totals, and ring the soloist's total in each deal."
                    " The soloist adds the Moon's score, and each of the others the Sun's."
                ),
                deal,
                [(say_as("score sheet", "Score"), cults), (say_as("score sheet", "Totals"), ["", "", ""])],
            ),
        ]

    def decks(self) -> list[Deck]:
        faces = self.words.say_as("braille labels, from high to low", "pu hi hp pr ad no 3 4 5 6 7 al te ob")
        deck, decks = match_of(self.game.options).deck, []
        for cult in (MOON, SUN):
            name, cards = cult_name(self.words, cult), listed(of_cult(deck, cult))
            labels = [
                Label(name[0].lower() + faces.split()[card % PER_CULT], card_name(self.words, card), 1)
                for card in cards
            ]
            decks.append(Deck(name, labels))
        return decks

    def label_notes(self) -> list[str]:
        return [
            self.words.say(
                "A label starts with the first letter of its cult. The backs show the cults to everyone,"
                " so tell a blind player how many Moon and Sun cards you hold."
            )
        ]
