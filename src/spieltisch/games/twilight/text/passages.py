"""What the rules page and the summary card say of a variant's deck."""

from itertools import groupby

from spieltisch.games.twilight.rules.cards import FACES, MULTIPLIERS, SOULS, rank
from spieltisch.games.twilight.rules.match import Match
from spieltisch.games.twilight.text.names import card_text, face_name, faces_in
from spieltisch.text.words import Words

IN_THE_EXAMPLE = {"temple", "obelisk"}


def passages(words: Words, match: Match) -> dict[str, str]:
    faces, colon = faces_in(match.deck), words.mark(":")
    notes = (f"- **{face_name(words, face)}**{colon} {card_text(words, face, match.deck)}" for face in faces)
    found = {
        "faces": str(len(faces)),
        "ranks": "\n".join(notes),
        "table": "\n".join(_row(words, list(alike)) for _, alike in groupby(faces, _kind)),
        "hand": words.say_n("{n} card", "{n} cards", match.tricks),
        "tricks": words.say_n("{n} trick", "{n} tricks", match.tricks),
        "end": words.say("After the last trick"),
    }
    return found if {FACES[face][0] for face in faces} >= IN_THE_EXAMPLE else found | {"example": ""}


def _kind(face: int) -> int:
    """The clerics share a row, and so do the cards of one rank."""
    return -1 if SOULS[face] == 1 else rank(face)


def _row(words: Words, faces: list[int]) -> str:
    names = ", ".join(face_name(words, face) for face in faces)
    if len(faces) > 1 and rank(faces[0]) == rank(faces[-1]):
        names = words.say("{cards}, all of one rank", cards=names)
    if MULTIPLIERS[faces[0]]:
        worth = [f"×{MULTIPLIERS[face]}" for face in faces]
    else:
        *fewer, most = sorted({SOULS[face] for face in faces})
        worth = [*map(str, fewer), words.say_n("{n} soul", "{n} souls", most)]
    return f"| {names} | {', '.join(worth)} |"
