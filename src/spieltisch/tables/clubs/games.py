"""What a club keeps of its tables. It holds no names, and a result outlasts its table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spieltisch.core.options import Options
from spieltisch.tables.clubs.members import Club
from spieltisch.tables.clubs.rounds import BOT, History, Sides
from spieltisch.tables.summary import LOST, TIED, WON
from spieltisch.tables.table import Table
from spieltisch.tables.timing import Timing
from spieltisch.text.results import taken_over

POINTS = {WON: 1.0, TIED: 0.5, LOST: 0.0}
# For each member's id, how often they had each result.
Tally = Mapping[str, Counter[str]]


class ClubSeat(NamedTuple):
    kind: str
    # Empty for a free seat or a bot's.
    member: str
    # A bot finished the game for the member.
    stood_in: bool


class ClubGame(NamedTuple):
    table_id: str
    # None if it was not drawn.
    round: int | None
    status: str
    # When it was laid, a seat was taken or it ended, in seconds since 1970.
    changed_at: float
    game: str
    # Those that differ from their defaults.
    options: Options
    timing: Timing
    hints: bool
    seats: Sequence[ClubSeat]
    sides: Sides
    winners: Sequence[int]
    scores: Sequence[int]

    @property
    def members(self) -> list[str]:
        return [seat.member for seat in self.seats if seat.member]

    @property
    def counts(self) -> bool:
        """Nobody gathers points by playing against bots of their own choice."""
        return self.status == "over" and (self.round is not None or len(self.members) > 1)

    def result(self, seat: int) -> str:
        if self.seats[seat].stood_in or (self.winners and seat not in self.winners):
            return LOST
        return WON if sum(side[0] in self.winners for side in self.sides) == 1 else TIED


class Place(NamedTuple):
    """A line of the standings."""

    rank: int
    member: str
    points: float
    games: int
    won: int
    tied: int


def club_game(table: Table, changed_at: float, round_number: int | None = None) -> ClubGame:
    """A game that all its people have resigned is over for the club, though the bots could play on."""
    game, outcome = table.game, table.outcome
    deserted = table.status == "playing" and not table.people
    gone = taken_over(table.stand_ins) if outcome or deserted else set()
    return ClubGame(
        table_id=table.id,
        round=round_number,
        status="over" if deserted else table.status,
        changed_at=changed_at,
        game=game.id,
        options=game.changed_options(),
        timing=table.timing,
        hints=table.hints,
        seats=[ClubSeat(seat.kind, seat.member, n in gone) for n, seat in enumerate(table.seats)],
        sides=game.sides,
        winners=outcome.winners if outcome else (),
        scores=outcome.scores if outcome else (),
    )


def tally(games: Iterable[ClubGame]) -> Tally:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for game in games:
        for number, seat in enumerate(game.seats):
            if seat.member and game.counts:
                found[seat.member][game.result(number)] += 1
    return dict(found)


def standings(club: Club, results: Tally) -> list[Place]:
    """Of today's members who have played: by points, and then by fewer games. Equals share a rank."""
    own: dict[str, Counter[str]] = {member.id: Counter() for member in club.members}
    for old, now in club.current_ids.items():
        if now in own:
            own[now].update(results.get(old, {}))
    unranked = [
        Place(
            0, member, sum(POINTS[result] * n for result, n in had.items()), had.total(), had[WON], had[TIED]
        )
        for member, had in own.items()
        if had
    ]
    places: list[Place] = []
    for rank, place in enumerate(sorted(unranked, key=lambda place: (-place.points, place.games)), 1):
        level = places and (places[-1].points, places[-1].games) == (place.points, place.games)
        places.append(place._replace(rank=places[-1].rank if level else rank))
    return places


def history(club: Club, drawn: Iterable[ClubGame]) -> History:
    found = History()
    for game in drawn:
        found.add([club.current_ids.get(seat.member, seat.member) or BOT for seat in game.seats], game.sides)
    return found
