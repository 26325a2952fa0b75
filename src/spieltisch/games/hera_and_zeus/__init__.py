"""Hera and Zeus (Blitz und Donner), by Richard Borg (Kosmos, 2000)."""

from collections.abc import Mapping

from spieltisch.core.errors import Phrase
from spieltisch.core.options import Option, Options
from spieltisch.core.position import Position
from spieltisch.core.title import Title, Tuning
from spieltisch.games.hera_and_zeus.knowledge import HeraKnowledge
from spieltisch.games.hera_and_zeus.position import HeraPosition
from spieltisch.games.hera_and_zeus.refusals import refusal
from spieltisch.games.hera_and_zeus.side import Side
from spieltisch.games.hera_and_zeus.steps import notation
from spieltisch.games.hera_and_zeus.table import HERA, RECALLS, ZEUS
from spieltisch.games.hera_and_zeus.trace import empty_trace


class HeraAndZeus(Title):
    id = "hera-and-zeus"
    options = (Option("recall", "never", RECALLS),)
    tuning = Tuning(exploration=0.2, playout_steps=24)
    presenter = f"{__name__}.presenter:HeraPresenter"
    picture = f"{__name__}.picture:draw"
    board = f"{__name__}.board"
    coach = f"{__name__}.coach:HeraCoach"
    lesson = f"{__name__}.lesson"
    paper = f"{__name__}.paper"
    tensor = f"{__name__}.tensor:ENCODING"
    expert = f"{__name__}.expert:HeraExpert"

    def start(self, options: Options) -> HeraPosition:
        return HeraPosition(RECALLS.index(options["recall"]), Side(HERA), Side(ZEUS))

    def knowledge(self, options: Options) -> HeraKnowledge:
        return HeraKnowledge(self.start(options), empty_trace(), empty_trace())

    def notation(self, options: Options) -> Mapping[int, str]:
        return notation()

    def refusal(self, position: Position, action: int) -> Phrase:
        assert isinstance(position, HeraPosition)
        return refusal(position, action)
