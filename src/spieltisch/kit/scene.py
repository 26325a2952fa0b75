"""What a game's board in the browser is drawn from."""

from dataclasses import dataclass

from spieltisch.core.events import Event
from spieltisch.core.view import View
from spieltisch.kit.presenter import Presenter


@dataclass(frozen=True)
class Scene:
    presenter: Presenter
    # The viewer's. Once the game is over it is the open view, whose own `seat` is None.
    view: View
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
    # Whether the viewer wants to be asked only when more than passing is legal.
    # None where there is no such choice: for spectators, and for a person alone with bots.
    ask_less: bool | None
