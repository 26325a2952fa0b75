"""A player's rating in one game. It is on Elo's scale, which the bots' fixed marks anchor."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from spieltisch.tables.table import Table
from spieltisch.text.seats import BOT_MARKS, HUMAN, WEAKEST_FIRST


class Rating(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Rating(BOT_MARKS["easy"], 350)
# With this beta, a lead of 400 wins ten games in eleven. Tau keeps an old rating able to move.
MODEL = BradleyTerryFull(beta=400 / math.log(10) / math.sqrt(2), tau=10)


def rated_seats(table: Table) -> dict[int, str]:
    """The players by seat, if the game counts: each chose alone and unaided, and every bot has a mark."""
    # A seat that a link has passed on stays its first player's, or a loser could dodge by opening theirs.
    keys = sorted(table.keys, key=lambda key: (-len(key.via), key.digest))
    players = {key.seat: key.player for key in keys if key.player}
    holders = {table.seats[seat].holder for seat in players}
    counts = (
        table.outcome is not None
        and not table.assisted
        and len(set(players.values())) == len(holders) == len(table.people)
        and all(seat.kind == HUMAN or seat.kind in BOT_MARKS for seat in table.seats)
        # Whoever resigns before their first move has only called the game off.
        and not (table.ended and table.ended.seat not in table.last_turns)
    )
    return players if counts and len(table.game.sides) > 1 else {}


def ratings_after(table: Table, before: Mapping[int, Rating]) -> dict[int, Rating]:
    """By seat, for the people of a finished game."""
    assert table.outcome
    sides = table.game.sides
    size = max(map(len, sides))

    def prior(seat: int) -> Rating:
        return before.get(seat) or Rating(BOT_MARKS[table.seats[seat].kind], 1)

    # A team's strength is a sum, so a soloist counts for as many as they face.
    teams = [[MODEL.rating(*prior(side[n % len(side)])) for n in range(size)] for side in sides]
    ranks = [float(set(side).isdisjoint(table.outcome.winners)) for side in sides]
    return {
        seat: Rating(new.mu, new.sigma)
        for side, team in zip(sides, MODEL.rate(teams, ranks), strict=True)
        for seat, new in zip(side, team, strict=False)
        if seat in before
    }


def level_to_try(mu: float, offered: Collection[str]) -> str | None:
    """The bot that makes the closest game."""
    ladder = [bot for bot in WEAKEST_FIRST if bot in offered and bot in BOT_MARKS]
    return min(ladder, key=lambda bot: abs(BOT_MARKS[bot] - mu), default=None)
