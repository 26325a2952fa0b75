"""Who sits in a seat, and what they are called when they give no name."""

from collections.abc import Sequence

from spieltisch.core.errors import Phrase
from spieltisch.text.characters import look_alike, one_line, shortened
from spieltisch.text.words import END_ISOLATE, ISOLATE, Words, isolated, printable

HUMAN = "human"
OPEN = "open"
STAND_IN = "search"
# It moves for a bot that has failed to.
FALLBACK = "easy"
NAME_LENGTH = 24
SHORT_NAME_LENGTH = 8
# Easy to tell apart by ear, and the same in every language.
CALL_SIGNS = ("Alfa", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel")
BOT_LEVELS = {
    "easy": Phrase("easy bot"),
    "search": Phrase("strong bot"),
    "expert": Phrase("expert bot"),
    "random": Phrase("random bot"),
}
WEAKEST_FIRST = ("random", "easy", "search", "expert")
# Each level's place on the scale of the players' ratings. Being fixed, they anchor that scale.
BOT_MARKS = {"random": 600, "easy": 1000, "search": 1400, "expert": 1700}


def seat_kind(words: Words, kind: str) -> str:
    if kind == HUMAN:
        return words.say("person")
    return words.phrase(BOT_LEVELS[kind]) if kind in BOT_LEVELS else printable(kind)


def default_names(words: Words, seats: Sequence[str]) -> list[str]:
    """By letter, since a number in a name would be mistaken for a seat's."""

    people = [seat for seat, kind in enumerate(seats) if kind in (HUMAN, OPEN)]

    def person(seat: int) -> str:
        if len(people) == 1:
            return words.say("Player")
        return words.say("Player {letter}", letter=chr(ord("A") + seat))

    return [person(seat) if seat in people else CALL_SIGNS[seat] for seat in range(len(seats))]


def shown_names(names: Sequence[str], players: int) -> list[str]:
    """Printable, short, and easy to tell from one another."""
    shown: list[str] = []
    for seat in range(players):
        given = names[seat] if seat < len(names) else ""
        name = one_line(shortened(one_line(given), NAME_LENGTH)) or CALL_SIGNS[seat]
        while any(look_alike(name, other) for other in shown):
            name += " " + chr(ord("A") + seat)
        shown.append(name)
    return shown


def short_names(names: Sequence[str]) -> list[str]:
    """For a braille line. Names that begin alike are told apart by the letter of their seat."""
    cut = [shortened(name.strip(ISOLATE + END_ISOLATE), SHORT_NAME_LENGTH).strip().lower() for name in names]
    short = [
        f"{shortened(name, SHORT_NAME_LENGTH - 2).strip()} {chr(ord('a') + seat)}"
        if cut.count(name) > 1
        else name
        for seat, name in enumerate(cut)
    ]
    return [isolated(new) if ISOLATE in old else new for old, new in zip(names, short, strict=True)]
