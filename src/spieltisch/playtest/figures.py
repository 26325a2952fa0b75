"""What a designer asks first: how long a game is, whether it ends, who wins, and whether skill matters."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spieltisch.core.game import Game
from spieltisch.playtest.estimates import Estimate, quantile, share
from spieltisch.playtest.series import Result, stronger_side

Side = tuple[int, ...]


class Figures(NamedTuple):
    """An estimate is None while no game bears on it. Shares of the wins leave out games that nobody won."""

    game: Game
    median_length: Estimate | None
    unended: Estimate | None
    # Empty for a solo game.
    wins: dict[Side, Estimate | None]
    skill: Estimate | None

    @classmethod
    def of(cls, game: Game, equals: Sequence[Result], unequals: Sequence[Result] = ()) -> "Figures":
        """From games between equal bots, and of the stronger against the weaker. Both begin with deal 0."""
        sides = game.sides if len(game.sides) > 1 else ()
        return cls(
            game,
            quantile([result.length for result in equals], 0.5) if equals else None,
            share([not result.ended for result in equals]) if equals else None,
            {side: _share_of_wins((side, result) for result in equals) for side in sides},
            _share_of_wins((stronger_side(game, deal), result) for deal, result in enumerate(unequals)),
        )

    @property
    def even(self) -> float:
        """A side's share where neither seat nor skill matters."""
        return 1 / len(self.game.sides)


def _share_of_wins(games: Iterable[tuple[Side, Result]]) -> Estimate | None:
    shares = [len({*side} & {*winners}) / len(winners) for side, (*_, winners) in games if winners]
    return share(shares) if shares else None


def printed_game(game: Game) -> Game:
    """What a variant is compared with: the printed game for as many players."""
    return Game(game.title, {name: value for name, value in game.options.items() if name == "players"})
