"""What another package needs to add a game. These names are public."""

from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.core.options import Card, CardCounts, Conflict, Option, OptionError, Options, TextOption
from spieltisch.core.position import Knowledge, Position
from spieltisch.core.title import HouseVariant, Title
from spieltisch.text.presenter import About, CardNote, Pause, Presenter, Section, Standing

__all__ = [
    "About",
    "Card",
    "CardCounts",
    "CardNote",
    "Conflict",
    "Dice",
    "Event",
    "HouseVariant",
    "Knowledge",
    "Option",
    "OptionError",
    "Options",
    "Pause",
    "Phrase",
    "Position",
    "Presenter",
    "Section",
    "Standing",
    "TextOption",
    "Title",
]
