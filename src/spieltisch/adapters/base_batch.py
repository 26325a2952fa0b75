"""Many games, each dealt anew when it ends. `batch.py` sees them as tensors, and self-play as features."""

import secrets

from spieltisch.adapters.stepping import TrackedGame
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game, State, View
from spieltisch.core.position import OVER
from spieltisch.core.scalars import plain, plain_int

DEALS_TRIED = 1000


class BaseBatch:
    _no_choice = Phrase("With these options the game ends before this seat can act.")

    def __init__(self, game: Game, count: int, seed: int | None) -> None:
        count = plain(count)
        if type(count) is not int or count < 1:
            raise InputError(Phrase("A batch has 1 game or more, not {value}.", value=quoted(count)))
        self.game = game
        self._seed, self._resets = plain_int(seed), 0
        self._series: tuple[int, int] = (0, 0)
        self._dealt = [0] * count
        # Empty before the first reset, and after a call that broke off.
        self._games: list[TrackedGame] = []
        # The games that ended in the last step.
        self.ended: dict[int, TrackedGame] = {}

    def __len__(self) -> int:
        return len(self._dealt)

    def view(self, index: int) -> View:
        """That game's view for the seat to act."""
        tracked = self._running()[self._checked(index)]
        return tracked.view(tracked.position.actor)

    def finished(self, index: int) -> State | None:
        """The game that ended there in the last step, if one did."""
        tracked = self.ended.get(self._checked(index))
        return tracked and tracked.state().copy()

    def _begin(self, seed: tuple[int, ...]) -> TrackedGame:
        """A new game, played up to the caller's first action."""
        raise NotImplementedError

    def _deal_all(self, seed: int | None) -> list[TrackedGame]:
        if seed is not None:
            self._seed, self._resets = plain_int(seed), 0
        self._series = (secrets.randbits(64) if self._seed is None else self._seed, self._resets)
        self._resets += 1
        self._games, self.ended, self._dealt = [], {}, [0] * len(self)
        return [self._deal(index) for index in range(len(self))]

    def _deal(self, index: int) -> TrackedGame:
        """A game's cards depend on the series, its index and how many came before it there."""
        for _ in range(DEALS_TRIED):
            seed = (*self._series, index, self._dealt[index])
            self._dealt[index] += 1
            tracked = self._begin(seed)
            if tracked.position.actor != OVER:
                return tracked
        raise InputError(self._no_choice)

    def _running(self) -> list[TrackedGame]:
        if not self._games:
            raise InputError(Phrase("No games are running: call reset."))
        return self._games

    def _checked(self, index: int) -> int:
        index = plain(index)
        if type(index) is not int or not 0 <= index < len(self):
            raise InputError(
                Phrase("The games are 0 to {last}, not {value}.", last=len(self) - 1, value=quoted(index))
            )
        return index
