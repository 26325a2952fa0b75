"""A player's results in one game, against each opponent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from spieltisch.tables.summary import LOST, TIED, WON, ListedTable
from spieltisch.text.results import taken_over
from spieltisch.text.seats import BOT_MARKS, HUMAN


class Opponent(NamedTuple):
    # HUMAN or a bot.
    kind: str
    # A person's at their latest table, if they gave one.
    name: str
    # By WON and LOST. TIED counts the games that both won, or neither.
    results: Counter[str]


class Progress(NamedTuple):
    results: Counter[str]
    # People, the most frequent first, and then bots, the weakest first.
    opponents: list[Opponent]
    # After each rated game.
    ratings: list[float]


def progress(
    newest_first: Iterable[ListedTable],
    players: Mapping[tuple[str, int], str],
    ratings: Mapping[str, list[float]],
) -> dict[str, Progress]:
    """By game. `players` has the others' ids, by table and seat. Whoever has none is known by their name."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    met: dict[str, dict[tuple[str, str], Opponent]] = defaultdict(dict)
    for table in newest_first:
        summary = table.summary
        if not (summary.result and summary.outcome):
            continue
        totals[table.game][summary.result] += 1
        gone = taken_over(summary.stand_ins)
        seats_of = defaultdict(set)
        for number in summary.opponents:
            seat = table.seats[number]
            kind = HUMAN if number in gone else seat.kind
            name = seat.name if kind == HUMAN else ""
            who = kind, players.get((table.id, number), f"named {name}")
            met[table.game].setdefault(who, Opponent(kind, name, Counter()))
            seats_of[who].add(number)
        won = summary.own[0] in summary.outcome.winners
        for who, seats in seats_of.items():
            they_won = not seats.isdisjoint(summary.outcome.winners)
            met[table.game][who].results[TIED if won == they_won else WON if won else LOST] += 1
    return {
        game: Progress(totals[game], sorted(met[game].values(), key=_place), ratings.get(game, []))
        for game in totals.keys() | ratings.keys()
    }


def _place(opponent: Opponent) -> tuple[bool, int]:
    if opponent.kind == HUMAN:
        return False, -opponent.results.total()
    return True, BOT_MARKS.get(opponent.kind, 0)
