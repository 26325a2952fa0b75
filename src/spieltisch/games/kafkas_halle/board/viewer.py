"""The game from one chair: where each seat appears, and how a permit is shown."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.cards import NAMES, PERMITS
from spieltisch.games.kafkas_halle.text.names import CATEGORY_NAMES, EFFECTS, card_name
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter

# More steps than the longest action takes, with four players and three vetoes.
RECENT_STEPS = 32
ACTION_EVENTS = (events.PLAYED, events.REDREW, events.DESPAIRED)
CATEGORY_KEYS = ("move", "turn", "push", "manipulate")


class Permit(NamedTuple):
    key: str
    name: str
    category_key: str
    category: str
    cost: int
    copies: int
    tip: str
    # On the sign of a permit that moves barriers.
    letter: str


class Viewer:
    def __init__(self, scene: Scene[KafkaPresenter, KafkaKnowledge]) -> None:
        self.scene, self.presenter, self.words = scene, scene.presenter, scene.presenter.words
        # Its hands and deck are stand-ins, of which only the sizes are true.
        self.position = scene.view.knowledge.position
        self.describer = scene.presenter.describer(scene.view)
        self.letters = {
            "light": self.words.say_as("initial of the light barriers", "L"),
            "dark": self.words.say_as("initial of the dark barriers", "D"),
        }

    def permit(self, card: int) -> Permit:
        _, category, copies, cost = PERMITS[card]
        name, kind = card_name(self.words, card), self.words.phrase(CATEGORY_NAMES[category])
        tip = self.words.say("{heading}: {text}.", heading=name, text=self.rule(card))
        letter = self.letters.get(NAMES[card], "")
        return Permit(NAMES[card], name, CATEGORY_KEYS[category], kind, cost, copies, tip, letter)

    def rule(self, card: int) -> str:
        return self.words.phrase(EFFECTS[card]).rstrip(".")

    def is_in(self, phase: int) -> bool:
        return self.scene.running and self.position.phase == phase

    def side(self, seat: int) -> int:
        """Where the seat is on the screen: 0 below, then clockwise."""
        return (self.position.hall.side(seat) - self.position.hall.side(self.scene.near)) % 4

    def last_action(self) -> tuple[int, list[Event]]:
        """The step at which it began, and all that has happened since."""
        recent = self.scene.recent(RECENT_STEPS)
        for index in reversed(range(len(recent))):
            if recent[index][1].kind in ACTION_EVENTS:
                return recent[index][0], [event for _, event in recent[index:]]
        return 0, []
