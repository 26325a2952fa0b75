"""Kafkas Halle on paper: it was never sold, so here is a whole set to make."""

from spieltisch.authoring.paper import Cutouts, Deck, Label, Paper, Piece
from spieltisch.games.kafkas_halle.paper import hall, permits
from spieltisch.games.kafkas_halle.rules.cards import PERMITS, copies
from spieltisch.games.kafkas_halle.rules.layout import LAYOUT
from spieltisch.games.kafkas_halle.text.names import card_name
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter


class KafkaPaper(Paper):
    colour = "#37474f"
    presenter: KafkaPresenter

    def diagram(self) -> Piece:
        return hall.diagram(self.presenter.variant.hall, self.words)

    def diagram_text(self) -> str:
        options, words = self.game.options, self.words
        places = {option.name: words.listing(sorted(str(options[option.name]).split())) for option in LAYOUT}
        return words.say(
            "The hall at the start, eight squares by eight. The exits are a1 and h8."
            " Light barriers: {light}. Dark barriers: {dark}. Blocks: {blocks}.",
            **places,
        )

    def cutouts(self) -> list[Cutouts]:
        say, variant = self.words.say, self.presenter.variant
        notes = [
            say(
                "Print all sheets at actual size, on card if you can. Cut from mark to mark along a ruler,"
                " and stop short of the paper's edge, so that the marks stay on until the last cut."
            ),
            say(
                "Glue the board to stiff cardboard, since you will turn it often. In large print it comes"
                " in four quarters."
            ),
            say(
                "Glue the pieces below to thick cardboard, except the pawns. Then glue the blocks to"
                " the crossed squares. The barriers stay loose, and start on the dashed outlines."
            ),
            say(
                "Fold each pawn on the dashed lines, and glue one end over the other as its foot. Lay its"
                " exit in the corner opposite its start. Two players need only numbers 1 and 2."
            ),
            say(
                "The permits must look alike from behind. Print the page of backs on the reverse of each"
                " sheet, or slip each permit into a sleeve in front of a spare playing card."
            ),
        ]
        return [
            Cutouts(say("Making the set"), hall.loose_pieces(variant.hall, self.words), notes),
            Cutouts(self.words.say_as("to cut out", "Board"), [[hall.board(variant.hall, self.words)]]),
            Cutouts(self.words.say_as("to cut out", "Permits"), [permits.deck(variant.deck, self.words)]),
            Cutouts(say("Backs of the permits"), [[permits.back()]], fills_page=True),
        ]

    def decks(self) -> list[Deck]:
        texts = self.words.say_as(
            "braille labels, from Left to Manipulation Veto",
            "ml mr mb mf mu tc ta th pl pd pp xa xs vm vt vp vx",
        )
        deck = self.presenter.variant.deck
        labels = [
            Label(f"{text}{cost}" if cost > 1 else text, card_name(self.words, card), copies(deck, card))
            for card, (text, (*_, cost)) in enumerate(zip(texts.split(), PERMITS, strict=True))
            if copies(deck, card)
        ]
        return [Deck(self.words.say_as("to cut out", "Permits"), labels)]

    def label_notes(self) -> list[str]:
        return [
            self.words.say(
                "The first letter is the kind: m for move, t for turn, p for push, x for manipulation."
                " A veto has v, then the kind that it stops. A 2 means two actions."
            ),
            self.words.say(
                "To play by touch, mark the squares with lines of glue, give the dark barriers a rough top,"
                " and use pawns of different shapes."
            ),
        ]
