"""The table as one seat sees it: where each place appears, and how a card is shown."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.cards import CULTS, NAMES, SOULS, cult_of
from spieltisch.games.twilight.text.names import card_name, card_text, face_name
from spieltisch.games.twilight.text.presenter import TwilightPresenter

# Clockwise from the viewer.
SIDES = ("near", "left", "far", "right")


class Card(NamedTuple):
    id: str
    # The same while the card travels over the table, and another in the next deal.
    journey: str
    cult: str
    name: str
    title: str
    tip: str
    legal: bool


class Viewer:
    def __init__(self, scene: Scene[TwilightPresenter, TwilightKnowledge]) -> None:
        self.scene = scene
        self.presenter = scene.presenter
        self.knowledge = scene.view.knowledge
        self.position = self.knowledge.position
        self.match = self.position.match

    def place(self, deal: int) -> int:
        """The place at the near side. With three players it changes from deal to deal."""
        return 0 if self.scene.seat is None else self.match.place_of(self.scene.seat, deal)

    def side(self, place: int, deal: int) -> str:
        return SIDES[(place - self.place(deal)) % 4]

    def card(self, card: int, deal: int, in_hand: bool = False) -> Card:
        presenter, step = self.presenter, f"play {NAMES[card]}"
        name = card_name(presenter.words, card)
        legal = in_hand and step in self.scene.legal
        note = presenter.note(self.scene.view, step) if legal else ""
        heading = f"{name} ({note})" if note else name
        return Card(
            id=NAMES[card],
            journey=f"{deal}-{card}",
            cult=CULTS[cult_of(card)],
            name=name,
            title=self._title(card),
            tip=f"{heading}\n{card_text(presenter.words, card, self.match.deck)}",
            legal=legal,
        )

    def _title(self, card: int) -> str:
        words = self.presenter.words
        if SOULS[card] > 1:
            return self.presenter.souls(SOULS[card])
        if NAMES[card].endswith("high-priest"):
            # A translation in one long word marks where it may break.
            return words.say_as("on a narrow card", "High Priest")
        return face_name(words, card)
