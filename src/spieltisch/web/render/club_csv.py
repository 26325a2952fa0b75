"""A club's results for a spreadsheet: a row for each seat of each finished game."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from babel.numbers import format_decimal

from spieltisch.core.options import written
from spieltisch.tables.clubs.games import POINTS, ClubGame
from spieltisch.tables.clubs.members import Club
from spieltisch.text.words import Words
from spieltisch.web.render.clubs import sitters

COLUMNS = (
    *("ended_utc", "round", "game", "options", "seat", "side", "name", "played_by"),
    *("result", "points", "score", "table"),
)
TRUTH_VALUES = ("true", "false", "wahr", "falsch", "vrai", "faux")
# A spreadsheet that expects another separator begins a new cell there, whatever the quotes say.
FORMULA_WITHIN = re.compile(r"""([,;])(?=[\s"]*[=+\-@＝＋－＠])""")


def as_text(text: str) -> str:
    """With an apostrophe wherever a spreadsheet might see a formula, a number, a date or a truth value."""
    plain = unicodedata.normalize("NFKC", text).strip()
    safe = plain[:1].isalpha() and not plain[-1].isdigit() and plain.casefold() not in TRUTH_VALUES
    return ("" if safe or not text else "'") + FORMULA_WITHIN.sub(r"\1'", text)


def results_csv(club: Club, games: Iterable[ClubGame], base_url: str, words: Words) -> bytes:
    """As Excel expects it in that language. Only the byte order mark makes it read UTF-8."""
    text, names = io.StringIO(), club.names(words)
    writer = csv.writer(text, delimiter="," if words.language == "en" else ";")
    writer.writerow(COLUMNS)
    for game in games:
        writer.writerows(_rows(game, names, base_url, words))
    return text.getvalue().encode("utf-8-sig")


def _rows(game: ClubGame, members: dict[str, str], base_url: str, words: Words) -> Iterator[list[object]]:
    ended = datetime.fromtimestamp(game.changed_at, UTC).strftime("%Y-%m-%d %H:%M:%S")
    options = " ".join(f"{name}={written(value)}" for name, value in game.options.items())
    sides = {seat: number for number, side in enumerate(game.sides, 1) for seat in side}
    for number, (seat, name) in enumerate(zip(game.seats, sitters(game, members, words), strict=True)):
        result = game.result(number)
        points = format_decimal(POINTS[result], locale=words.language) if seat.member and game.counts else ""
        yield [
            *(ended, game.round, game.game, FORMULA_WITHIN.sub(r"\1'", options), number + 1, sides[number]),
            as_text(name),
            "stand-in" if seat.stood_in else "member" if seat.member else "bot",
            *(result, points, game.scores[number] if game.scores else ""),
            f"{base_url}/tables/{game.table_id}",
        ]
