# mypyc: compiled
"""The events that someone saw, and what follows from them."""

from __future__ import annotations

from typing import Generic, cast, final

from typing_extensions import TypeVar

from spieltisch.core.events import OWN_CARDS, StepEvents
from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.position import Knowledge

GameKnowledge = TypeVar("GameKnowledge", bound=Knowledge, default=Knowledge, covariant=True)


@final
class Memory(Generic[GameKnowledge]):
    """It never changes, so views and copies share it."""

    def __init__(self, history: PersistentList[StepEvents], knowledge: GameKnowledge) -> None:
        self.history = history
        self.knowledge = knowledge

    def after(self, steps: list[StepEvents]) -> Memory[GameKnowledge]:
        history, knowledge = self.history, cast(GameKnowledge, self.knowledge.copy())
        for events in steps:
            history = history.then(events)
            if events[0].kind == OWN_CARDS:
                knowledge.learn(events[0].facts[0], events[0].secret)
            else:
                knowledge.observe(events)
        return Memory(history, knowledge)
