"""What a game's board in the browser is drawn from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic

from typing_extensions import TypeVar

from spieltisch.core.events import Event
from spieltisch.core.game import View
from spieltisch.text.presenter import AnyKnowledge, Presenter

GamePresenter = TypeVar("GamePresenter", bound=Presenter, default=Presenter, covariant=True)
Part = TypeVar("Part")


@dataclass(frozen=True)
class Scene(Generic[GamePresenter, AnyKnowledge]):
    presenter: GamePresenter
    # The viewer's. Once the game is over it is the open view, whose own `seat` is None.
    view: View[AnyKnowledge]
    # Whose side of the table is nearest; None for a spectator.
    seat: int | None
    # Empty unless the viewer has to choose a step now.
    legal: tuple[str, ...]
    # The seat that is to act; None when the game is over, by resigning too.
    actor: int | None
    # The events of the last step that a seat took and of chance's after it, as the viewer saw them.
    latest: tuple[Event, ...]
    # Differs after every step: part of an element's id, it makes an animation play once.
    version: int
    # For each seat a word on who sits there, such as "easy bot"; empty for a person.
    tags: tuple[str, ...]
    # Whether the viewer is asked about every action, and so may let the rest of a turn pass at once.
    may_pass_turn: bool = False
    # The events of the viewer's last step that was not a mere pass, and of all steps after it.
    # For a spectator they begin with the last step of the seat that is to act.
    since_my_turn: tuple[Event, ...] = ()
    # What the page keeps from board to board, for as long as nothing but steps change the table.
    parts: dict[Hashable, Any] = field(default_factory=dict, compare=False)

    def kept(self, place: Hashable, key: object, make: Callable[..., Part], *arguments: object) -> Part:
        """`make(*arguments)`, unless an earlier board has made the part at this place for an equal key."""
        part = self.parts.get(place)
        if part is None or part[0] != key:
            part = self.parts[place] = key, make(*arguments)
        return part[1]

    def drawn(self, place: Hashable, macro: Callable[..., Part], *arguments: object) -> Part:
        """The same for a macro that shows only its arguments, in the page's words and names."""
        return self.kept(place, arguments, macro, *arguments)

    @property
    def near(self) -> int:
        """The seat at the near side. A spectator looks over the shoulder of the first."""
        return self.seat or 0

    @property
    def running(self) -> bool:
        return self.actor is not None

    def has_won(self, seat: int) -> bool:
        return self.view.outcome is not None and seat in self.view.outcome.winners

    def recent(self, steps: int) -> list[tuple[int, Event]]:
        """The events of the last steps, each with its step's number."""
        history = self.view.history
        start = max(0, len(history) - steps)
        return [
            (number, event) for number, events in enumerate(history.since(start), start) for event in events
        ]
