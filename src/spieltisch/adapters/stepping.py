# mypyc: compiled
"""Steps games and writes their observations, for the PettingZoo environment and the batch."""

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event, StepEvents, outsiders, seen_by
from spieltisch.core.game import Game, State, View
from spieltisch.core.position import CHANCE, OVER, Knowledge
from spieltisch.core.tensor import TensorWriter

EVERY_SEAT: Final = -1
# In place of an action's number: give the game up.
ABANDON: Final = -1


@final
class TrackedGame:
    """A game that waits for its caller's next action. Chance and the bots move by themselves.

    The knowledge of the caller's seats is kept up in place, without the snapshots that views need.
    """

    def __init__(
        self, game: Game, seed: object, seat: i64, bots: list[Any], keeps_news: bool = False
    ) -> None:
        """The caller plays `seat`, or `EVERY_SEAT`. `bots` has one for each seat in between, clockwise.

        One that `keeps_news` has no knowledge. Its events wait for `take_news`.
        """
        self.game: Final = game
        self.seed: Final = seed
        self.seat: Final = seat
        self.bots: Final = bots
        self.position: Final = game.new_position()
        self.actions: Final[list[int]] = []
        self.keeps_news: Final = keeps_news
        blank = game.empty_memory().knowledge
        knowing = 0 if keeps_news else game.players if seat == EVERY_SEAT else 1
        self._knowledges: Final = [blank.for_tensors() for _ in range(knowing)]
        self.deck: Final = Dice(seed)
        self._told: Final[list[Event]] = []
        self.position.log = self._told
        # It follows when a view is asked for.
        self._state: State | None = None

    def knowledge(self, seat: i64) -> Knowledge:
        return self._knowledges[seat if self.seat == EVERY_SEAT else i64(0)]

    def take_news(self) -> list[Event]:
        news = self._told.copy()
        self._told.clear()
        return news

    def state(self) -> State:
        state = self._state
        if state is None:
            state = self._state = self.game.new_state()
        for action in self.actions[state.step_count :]:
            state.play(self.game.lookup().step(action))
        return state

    def view(self, seat: int | None) -> View:
        return self.state().view(seat)

    def play(self, action: i64) -> None:
        """Take the caller's legal action, and go on to the next."""
        self._apply(action)
        self.advance()

    def advance(self) -> None:
        """Go on until the caller is to act or the game is over."""
        position = self.position
        while position.actor != OVER:
            if position.actor == CHANCE:
                self._apply(position.random_action(self.deck))
            elif self.seat == EVERY_SEAT or self.seat == position.actor:
                return
            else:
                bot = self.bots[(position.actor - self.seat - 1) % position.seats]
                self._apply(self.game.legal_action(position, bot.choose(self.view(position.actor))))

    def _apply(self, action: i64) -> None:
        self.position.apply(action)
        self.actions.append(action)
        if self.keeps_news:
            return
        events = tuple(self._told)
        self._told.clear()
        if self.seat != EVERY_SEAT:
            self._knowledges[0].observe(seen_by(self.seat, events))
        elif outsiders(events):
            self._tell_apart(events)
        else:
            for knowledge in self._knowledges:
                knowledge.observe(events)

    def _tell_apart(self, events: StepEvents) -> None:
        public, missing = seen_by(None, events), outsiders(events)
        witnesses: i64 = 0
        for event in events:
            witnesses |= event.witnesses
        for seat in range(self.position.seats):
            if not has(witnesses, seat):
                self._knowledges[seat].observe(public)
            else:
                self._knowledges[seat].observe(seen_by(seat, events) if has(missing, seat) else events)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.game, self.seed, self.seat, self.bots, self.keeps_news, self.actions)


def _replayed(
    game: Game, seed: object, seat: int, bots: list[Any], keeps_news: bool, actions: list[int]
) -> TrackedGame:
    tracked = TrackedGame(game, seed, seat, bots, keeps_news)
    for action in actions:
        if tracked.position.actor == CHANCE:
            # It draws this action again, which leaves the dice where they were.
            tracked.position.random_action(tracked.deck)
        tracked._apply(action)
    return tracked


@final
class Observations:
    """The bytes of some rows of tensors and masks, and the seat of each row."""

    def __init__(self, rows: i64, size: i64, actions: i64) -> None:
        self.tensors: Final = bytearray(4 * rows * size)
        self.masks: Final = bytearray(rows * actions)
        self.seats: Final = bytearray(rows)
        self.writer: Final = TensorWriter(self.tensors)
        self.written: i64 = 0


@final
class Stepper:
    def __init__(
        self, write: Callable[[TensorWriter, Any, int], None], size: i64, actions: list[int]
    ) -> None:
        """Takes a game's `Encoding.write`, the size of its tensor, and the action for each number."""
        self.write: Final = write
        self.size: Final = size
        self.actions: Final = actions
        self.numbers: Final = [0] * (max(actions) + 1)
        for number, action in enumerate(actions):
            self.numbers[action] = number

    def rows(self, count: i64) -> Observations:
        return Observations(count, self.size, len(self.actions))

    def observe(self, tracked: TrackedGame, seat: i64, rows: Observations) -> None:
        """Write the next row. Whoever is to act knows their legal actions, so the mask tells them nothing."""
        self.write(rows.writer, tracked.knowledge(seat), seat)
        if seat == tracked.position.actor:
            first = rows.written * i64(len(self.actions))
            for action in tracked.position.legal():
                rows.masks[first + self.numbers[action]] = 1
        rows.seats[rows.written] = seat
        rows.written += 1

    def step(
        self, games: list[TrackedGame], numbers: list[int], deal: Callable[[int], TrackedGame]
    ) -> tuple[Observations, dict[int, TrackedGame]]:
        """Take a legal action in each game, and replace the finished ones. Returns those too, by index."""
        rows = self.rows(len(games))
        finished: dict[int, TrackedGame] = {}
        for index, tracked in enumerate(games):
            number = numbers[index]
            if number != ABANDON:
                tracked.play(self.actions[number])
            if number == ABANDON or tracked.position.actor == OVER:
                finished[index] = tracked
                tracked = games[index] = deal(index)
            self.observe(tracked, tracked.position.actor, rows)
        return rows, finished
