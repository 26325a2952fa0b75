"""What another package needs to add a game. These names are public."""

from spieltisch.authoring.board import Scene
from spieltisch.bots.levels import Level, Levels
from spieltisch.bots.policy import Policy
from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.core.options import Card, CardCounts, Conflict, Option, OptionError, Options, TextOption
from spieltisch.core.position import Knowledge, Position
from spieltisch.core.tensor import Encoding, TensorWriter
from spieltisch.core.title import HouseVariant, Title
from spieltisch.text.presenter import About, CardNote, Pause, Presenter, Section, Standing

__all__ = [
    "About",
    "Card",
    "CardCounts",
    "CardNote",
    "Conflict",
    "Dice",
    "Encoding",
    "Event",
    "HouseVariant",
    "Knowledge",
    "Level",
    "Levels",
    "Option",
    "OptionError",
    "Options",
    "Pause",
    "Phrase",
    "Policy",
    "Position",
    "Presenter",
    "Scene",
    "Section",
    "Standing",
    "TensorWriter",
    "TextOption",
    "Title",
]
