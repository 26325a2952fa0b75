# mypyc: compiled
"""A state's steps: quick to add to, and as quick to copy however long the game."""

from typing import Final, final

from spieltisch.core.persistent_list import PersistentList

CHUNK: Final = 16
NO_CHUNKS: Final[PersistentList[tuple[str, ...]]] = PersistentList()


@final
class StepList:
    """Copies share its full chunks. A link for each step would keep the garbage collector busy."""

    def __init__(self, chunks: PersistentList[tuple[str, ...]], latest: list[str]) -> None:
        self._chunks = chunks
        self._latest = latest

    def copy(self) -> "StepList":
        return StepList(self._chunks, self._latest.copy())

    def append(self, step: str) -> None:
        self._latest.append(step)
        if len(self._latest) == CHUNK:
            self._chunks, self._latest = self._chunks.then(tuple(self._latest)), []

    def since(self, start: int) -> list[str]:
        skipped = min(start // CHUNK, len(self._chunks))
        steps = [step for chunk in self._chunks.since(skipped) for step in chunk] + self._latest
        return steps[start - skipped * CHUNK :]

    def __len__(self) -> int:
        return CHUNK * len(self._chunks) + len(self._latest)


def no_steps() -> StepList:
    return StepList(NO_CHUNKS, [])
