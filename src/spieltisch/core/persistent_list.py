# mypyc: compiled
"""A sequence that grows without being copied, so a snapshot costs the same however long the game."""

from collections.abc import Iterator
from typing import Any, Final, Generic, TypeVar, final

Item = TypeVar("Item")


@final
class PersistentList(Generic[Item]):
    __slots__ = ("_earlier", "_last", "_length")

    def __init__(self, earlier: "PersistentList[Item] | None" = None, last: Any = None) -> None:
        self._earlier: Final = earlier
        self._last: Final = last
        self._length: Final[int] = 0 if earlier is None else earlier._length + 1

    def then(self, item: Item) -> "PersistentList[Item]":
        return PersistentList(self, item)

    def since(self, start: int) -> list[Item]:
        items: list[Item] = []
        link = self
        while link._length > start and link._earlier is not None:
            items.append(link._last)
            link = link._earlier
        items.reverse()
        return items

    def __iter__(self) -> Iterator[Item]:
        return iter(self.since(0))

    def __reversed__(self) -> Iterator[Item]:
        link = self
        while link._earlier is not None:
            yield link._last
            link = link._earlier

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[Any, ...]:
        return _linked, (self.since(0),)


def _linked(items: list[Item]) -> PersistentList[Item]:
    links: PersistentList[Item] = PersistentList()
    for item in items:
        links = links.then(item)
    return links
