"""The game from one chair: where each seat appears, and how a permit is shown."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.cards import NAMES, PERMITS, copies
from spieltisch.games.kafkas_halle.text.names import (
    CATEGORY_NAMES,
    EFFECTS,
    action_count,
    barrier_letters,
    card_name,
)
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter
from spieltisch.text.words import Words

# For each seat. A turn with every Extra Action, and a veto against each card, takes fewer.
STEPS_A_TURN = 64
ACTION_EVENTS = (events.PLAYED, events.REDREW, events.DESPAIRED)
CATEGORY_KEYS = ("move", "turn", "push", "manipulate")
_letters = cache(barrier_letters)


class Permit(NamedTuple):
    key: str
    name: str
    # With its cost, if that is more than usual.
    label: str
    category_key: str
    category: str
    cost: int
    copies: int
    tip: str
    # On the sign of a permit that moves barriers.
    letter: str


def _rule(words: Words, card: int) -> str:
    return words.phrase(EFFECTS[card]).rstrip(".")


@lru_cache(maxsize=500)
def _permit(words: Words, card: int, in_all: int) -> Permit:
    _, category, _, cost = PERMITS[card]
    name, kind = card_name(words, card), words.phrase(CATEGORY_NAMES[category])
    tip = words.say("{heading}: {text}.", heading=name, text=_rule(words, card))
    letter = barrier_letters(words).get(NAMES[card], "")
    label = f"{name}, {action_count(words, cost)}" if cost > 1 else name
    return Permit(NAMES[card], name, label, CATEGORY_KEYS[category], kind, cost, in_all, tip, letter)


class Action(NamedTuple):
    step: int
    # The play, redraw or despair, and all that followed before the next.
    events: list[Event]

    @property
    def seat(self) -> int:
        return self.events[0].facts[0]


class Viewer:
    def __init__(self, scene: Scene[KafkaPresenter, KafkaKnowledge]) -> None:
        self.scene, self.presenter, self.words = scene, scene.presenter, scene.presenter.words
        # Its hands and deck are stand-ins, of which only the sizes are true.
        self.position = scene.view.knowledge.position
        self.describer = scene.presenter.describer(scene.view)
        self.letters = _letters(self.words)
        self.others = tuple([seat for seat in range(self.position.seats) if seat != scene.near])
        self.actions = self._since_own_action()

    def recent(self) -> Iterator[tuple[int, Event]]:
        """The events of the last round with their steps' numbers, the latest first."""
        history = self.scene.view.history
        steps = range(len(history) - 1, len(history) - 1 - STEPS_A_TURN * self.position.seats, -1)
        for step, told in zip(steps, reversed(history), strict=False):
            for event in reversed(told):
                yield step, event

    def permit(self, card: int) -> Permit:
        return _permit(self.words, card, copies(self.position.variant.deck, card))

    def redraw_form(self) -> Permit:
        """A redraw lies in the file like a permit."""
        name = self.words.say("Redraw")
        return Permit("redraw", name, name, "office", "", 1, 0, "", "")

    def rule(self, card: int) -> str:
        return _rule(self.words, card)

    def is_in(self, phase: int) -> bool:
        return self.scene.running and self.position.phase == phase

    def side(self, seat: int) -> int:
        """Where the seat is on the screen: 0 below, then clockwise."""
        return (self.position.hall.side(seat) - self.position.hall.side(self.scene.near)) % 4

    def _since_own_action(self) -> list[Action]:
        """The nearest seat's own stays until another has acted, or for longer if it met a veto."""
        actions: list[Action] = []
        following: list[Event] = []
        for step, event in self.recent():
            following.append(event)
            if event.kind in ACTION_EVENTS:
                actions.insert(0, Action(step, following[::-1]))
                following = []
                if event.facts[0] == self.scene.near:
                    break
        if len(actions) > 1 and actions[0].seat == self.scene.near:
            vetoed = any(event.kind == events.VETOED for event in actions[0].events)
            return actions if vetoed else actions[1:]
        return actions
