"""Events as sentences, at each level of detail."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import chain
from typing import ClassVar

from spieltisch.core.errors import Phrase
from spieltisch.core.events import OWN_CARDS, Event, StepEvents
from spieltisch.core.game import Game
from spieltisch.text.detail import Detail
from spieltisch.text.words import Words


class Sound(StrEnum):
    """What an event can sound like. A page adds the sounds for one's turn and for the end by itself."""

    CARD = "card"
    CAPTURE = "capture"
    BOMB = "bomb"


SOUNDS = tuple(Sound)
BRIEF, TEACHING = Detail.BRIEF, Detail.TEACHING


class Narrator(ABC):
    """The part of a presenter that tells what happened. A game may keep it in a class of its own."""

    # How `sentences` tells the events. A front end may change it at any time.
    detail = Detail.NORMAL
    # By kind of event. A sound only accompanies a sentence: it must tell nothing of its own.
    event_sounds: ClassVar[Mapping[str, Sound]] = {}

    def __init__(self, game: Game, words: Words, names: Sequence[str]) -> None:
        self.game = game
        self.words = words
        self.names = tuple(names)
        self.say, self.say_n, self.say_as = words.say, words.say_n, words.say_as

    @abstractmethod
    def sentence(self, event: Event, seat: int | None) -> str | None:
        """An event with its cause, for this seat or a spectator. None for one not worth telling."""

    def brief(self, event: Event, seat: int | None) -> str | None:
        """The event in the fewest words that leave out nothing needed to play."""
        return self.sentence(event, seat)

    def rule(self, event: Event) -> Phrase | None:
        """The rule behind an event, where a learner would wonder."""
        return None

    def sounds(self, steps: Iterable[StepEvents]) -> list[Sound]:
        """Each of their sounds once."""
        heard = {self.event_sounds.get(event.kind) for event in chain.from_iterable(steps)}
        return [sound for sound in SOUNDS if sound in heard]

    def sentences(self, steps: Iterable[StepEvents], seat: int | None) -> list[str]:
        """At the presenter's level of detail. A rule comes with the first event that it explains."""
        tell = self.brief if self.detail == BRIEF else self.sentence
        told, taught = [], set()
        for event in chain.from_iterable(steps):
            if event.kind != OWN_CARDS and (sentence := tell(event, seat)):
                if self.detail == TEACHING and (phrase := self.rule(event)):
                    rule = self.words.phrase(phrase)
                    sentence = sentence if rule in taught else f"{sentence} {rule}"
                    taught.add(rule)
                told.append(sentence)
        return told
