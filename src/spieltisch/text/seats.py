"""Who sits in a seat, and what they are called when they give no name."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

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
LEVELS = {f"level-{number}": number for number in range(1, 7)}
BOT_LEVELS = {
    **{name: Phrase("level {n} bot", n=number) for name, number in LEVELS.items()},
    "expert": Phrase("expert bot"),
    "easy": Phrase("easy bot"),
    "search": Phrase("strong bot"),
    "random": Phrase("random bot"),
}
# Each bot's place on the scale of the players' ratings. Being fixed, they anchor that scale.
BOT_MARKS = {
    "random": 600,
    "level-1": 880,
    "easy": 1000,
    "level-2": 1040,
    "level-3": 1190,
    "level-4": 1330,
    "search": 1400,
    "level-5": 1500,
    "level-6": 1630,
    "expert": 1700,
}
WEAKEST_FIRST = tuple(sorted(BOT_MARKS, key=BOT_MARKS.__getitem__))
# They play wherever they are named, but a menu lists one only for someone who has chosen it before.
UNLISTED = ("random", "easy", "search")


def listed_bots(bots: Iterable[str], chosen: Container[str] = ()) -> list[str]:
    return [bot for bot in bots if bot not in UNLISTED or bot in chosen]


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
    return list(_shown_names(tuple(names), players))


@lru_cache(maxsize=4096)
def _shown_names(names: tuple[str, ...], players: int) -> tuple[str, ...]:
    shown: list[str] = []
    for seat in range(players):
        given = names[seat] if seat < len(names) else ""
        name = one_line(shortened(one_line(given), NAME_LENGTH)) or CALL_SIGNS[seat]
        while any(look_alike(name, other) for other in shown):
            name += " " + chr(ord("A") + seat)
        shown.append(name)
    return tuple(shown)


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
