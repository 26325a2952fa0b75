"""How much is told of each event."""

from enum import StrEnum

from spieltisch.core.errors import Phrase
from spieltisch.text.words import Words, folded


class Detail(StrEnum):
    BRIEF = "brief"
    NORMAL = "normal"
    TEACHING = "teaching"

    # Each frame looks its presenters up by these, and `Enum` hashes in Python.
    __hash__ = str.__hash__


LEVEL_NAMES = {
    Detail.BRIEF: Phrase("brief"),
    Detail.NORMAL: Phrase("normal"),
    Detail.TEACHING: Phrase("teaching"),
}
LEVEL_HELP = {
    Detail.BRIEF: Phrase("only what is needed to play"),
    Detail.NORMAL: Phrase("every event with its cause"),
    Detail.TEACHING: Phrase("also the rule behind an event"),
}


def level_named(words: Words, typed: str) -> Detail | None:
    """By the beginning of its name in the player's language, or else in English."""
    for name in (lambda level: folded(words.phrase(LEVEL_NAMES[level])), str):
        found = [level for level in Detail if name(level).startswith(folded(typed))]
        if len(found) == 1:
            return found[0]
    return None


def level_line(words: Words, level: Detail) -> str:
    """What a front end says once it has changed the level."""
    return words.say("Detail: {level}, {meaning}.", level=LEVEL_NAMES[level], meaning=LEVEL_HELP[level])
