"""What another package needs to add a game. These names are public."""

from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.core.options import Option, Options
from spieltisch.core.position import Knowledge, Position
from spieltisch.core.title import Title
from spieltisch.text.presenter import About, CardNote, Pause, Presenter, Section, Standing

__all__ = [
    "About",
    "CardNote",
    "Dice",
    "Event",
    "Knowledge",
    "Option",
    "Options",
    "Pause",
    "Phrase",
    "Position",
    "Presenter",
    "Section",
    "Standing",
    "Title",
]
