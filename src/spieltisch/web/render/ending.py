"""What a table says when its game is over, and when it pauses on a sum."""

from functools import cached_property
from typing import NamedTuple

from spieltisch.tables.rematch import other_bots, series_after
from spieltisch.tables.table import Table
from spieltisch.text.presenter import Pause, Presenter, Standing
from spieltisch.text.results import result_presenter, taken_over, takeover_lines


class Wins(NamedTuple):
    name: str
    number: int


class Result:
    """For someone who holds the `own` seats of a finished table."""

    def __init__(self, table: Table, presenter: Presenter, own: list[int]) -> None:
        assert table.outcome
        self.table, self.outcome, self.presenter = table, table.outcome, presenter
        self.final = result_presenter(presenter, table.stand_ins)
        self.say = presenter.say
        self.own = set(own) - taken_over(table.stand_ins)
        self.winners = set(self.outcome.winners)

    @property
    def won(self) -> bool:
        """Someone at this device has."""
        return bool(self.own & self.winners)

    @property
    def verdict(self) -> str:
        if len(self.own) == 1 and self.won and not self._tied:
            return self.say("You win!")
        return self.final.verdict(self.outcome)

    @property
    def _tied(self) -> bool:
        return sum(bool(self.winners & set(side)) for side in self.table.game.sides) != 1

    @property
    def why(self) -> str:
        reason = self.final.why_ended(self.table.open_view, self.table.ended)
        return " ".join([*takeover_lines(self.presenter, self.table.stand_ins), reason])

    @property
    def why_first(self) -> bool:
        """The game was not simply played out and won."""
        cut_short = self.table.ended or self.outcome.reason.endswith("limit")
        return bool(cut_short or self._tied or taken_over(self.table.stand_ins))

    def standings(self) -> list[Standing]:
        """Winners first. A player's own cards are no news to them."""
        found = [
            row._replace(hidden=()) if [*row.seats] == [*self.own] and len(self.own) == 1 else row
            for row in self.final.standings(self.table.open_view)
        ]
        return sorted(found, key=lambda row: not self.winners & set(row.seats))

    def lines(self) -> list[str]:
        """For a game that has no standings."""
        return [*self.final.score(self.table.open_view), *self.final.hand(self.table.open_view)]

    @property
    def games(self) -> int:
        return series_after(self.table, 0).games

    @cached_property
    def series(self) -> list[Wins]:
        """In the order of the first game. Partners share an entry as long as their wins are the same."""
        table, words, names = self.table, self.presenter.words, self.presenter.names
        if self.games == 1:
            return []
        after = [series_after(table, seat) for seat in range(len(names))]
        side_of = {seat: side for side in table.game.sides for seat in side}
        seats = sorted(side_of, key=table.first_seats.__getitem__)
        together: dict[tuple[tuple[int, ...], int], list[str]] = {}
        for seat in seats:
            together.setdefault((side_of[seat], after[seat].wins), []).append(names[seat])
        found = [Wins(words.listing(partners), wins) for (_, wins), partners in together.items()]
        found += [
            Wins(self.say("{name}'s stand-in", name=names[seat]), after[seat].stand_in_wins)
            for seat in seats
            if after[seat].stand_in_wins
        ]
        if after[0].ties:
            found.append(Wins(self.say("No winner"), after[0].ties))
        return found

    def series_text(self) -> str:
        wins = ", ".join(f"{name} {number}" for name, number in self.series)
        return wins and self.say("Wins after {n} games: {wins}.", n=self.games, wins=wins)

    def other_bots(self, stronger: int) -> int:
        """How many would change in a rematch."""
        return 0 if self.table.rematch else len(other_bots(self.table, stronger))


def pauses(table: Table, presenter: Presenter, since: int) -> dict[int, Pause]:
    """Those that follow the steps from `since` on, by the step's number. The ending has the last sum."""
    if table.outcome or not presenter.has_pauses:
        return {}
    steps = enumerate(table.state.view(None).history.since(since), since)
    return {at: pause for at, events in steps if (pause := presenter.pause_after(events))}
