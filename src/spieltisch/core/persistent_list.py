"""A sequence that grows without being copied, so a snapshot costs the same however long the game."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")


class PersistentList(Generic[Item]):
    __slots__ = ("_length", "_links")

    def __init__(self, links: tuple[Any, ...] = (), length: int = 0) -> None:
        self._links = links
        self._length = length

    def then(self, item: Item) -> "PersistentList[Item]":
        return PersistentList((item, self._links), self._length + 1)

    def since(self, start: int) -> list[Item]:
        items: list[Item] = []
        links = self._links
        for _ in range(self._length - start):
            item, links = links
            items.append(item)
        items.reverse()
        return items

    def __iter__(self) -> Iterator[Item]:
        return iter(self.since(0))

    def __len__(self) -> int:
        return self._length
