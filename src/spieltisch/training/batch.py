"""The batch environment as the network sees it: each game is a `Playout`, which has its features."""

from spieltisch.adapters.base_batch import BaseBatch
from spieltisch.adapters.stepping import EVERY_SEAT, TrackedGame
from spieltisch.bots.learned.features import Features, Notes
from spieltisch.bots.learned.playouts import NO_HERO, Playout
from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase
from spieltisch.core.position import OVER


class FeatureBatch(BaseBatch):
    """The caller plays every seat. A step with only one option takes itself."""

    _no_choice = Phrase("With these options nobody ever has a choice, so there is nothing to learn.")

    def __init__(self, features: Features, count: int, seed: int, marks_heroes: bool) -> None:
        super().__init__(features.game, count, seed)
        self._features, self._marks_heroes, self._spare_dice = features, marks_heroes, Dice(0)
        self._games = self._deal_all(None)
        self.playouts = [self._observe(index, features.first_notes) for index in range(count)]

    def hero(self, index: int) -> int:
        """The seat whose side the network has, where a game has an opponent. It moves on with each deal."""
        return (index + self._dealt[index]) % self.game.players

    def preview(self, index: int, action: int) -> Playout:
        """What `step` would make of this action, with the same luck. The game stays as it is."""
        return self.playouts[index].preview(action, self._games[index].deck)

    def step(self, actions: list[int]) -> None:
        self.ended = {}
        for index, (tracked, action) in enumerate(zip(self._games, actions, strict=True)):
            tracked.play(action)
            notes, options = self.playouts[index].notes, self._go_to_a_choice(tracked)
            if not options:
                self.ended[index], self._games[index] = tracked, self._deal(index)
                notes = self._features.first_notes
            self.playouts[index] = self._observe(index, notes, options)

    def _begin(self, seed: tuple[int, ...]) -> TrackedGame:
        tracked = TrackedGame(self.game, seed, EVERY_SEAT, [], keeps_news=True)
        tracked.advance()
        self._go_to_a_choice(tracked)
        return tracked

    def _go_to_a_choice(self, tracked: TrackedGame) -> list[int]:
        """Its options, or none if the game ends before one."""
        while tracked.position.actor != OVER:
            if len(options := self._features.options(tracked.position)) > 1:
                return options
            tracked.play(options[0])
        return []

    def _observe(self, index: int, notes: Notes, options: list[int] | None = None) -> Playout:
        tracked, hero = self._games[index], self.hero(index) if self._marks_heroes else NO_HERO
        playout = Playout(self._features, tracked.position, notes, hero, self._spare_dice, 0)
        playout.note(tracked.take_news())
        playout.options = options or self._features.options(tracked.position)
        return playout
