# mypyc: compiled
"""What a game tells the network about a position."""

import zlib
from typing import Any, Final, Generic, final

from mypy_extensions import i64, mypyc_attr
from typing_extensions import TypeVar

from spieltisch.bots.learned.inputs import Layout, Rows
from spieltisch.bots.learned.noise import THROWS, gumbel, mixed
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game
from spieltisch.core.position import Knowledge, Position, Sampler

AnyPosition = TypeVar("AnyPosition", bound=Position, default=Any)
# What the public events have told so far, where a position does not hold it.
Notes = tuple[int, ...]

HASHES: Final = 2048
NOTED_EVENTS: Final = 32
ORDERED_EVENTS: Final = 4

SEEN: Final = Layout(96)
SEAT: Final = SEEN.table(16)
OWN_CARD: Final = SEEN.table(HASHES)
EVENT: Final = SEEN.table(2 * HASHES)
HIDDEN: Final = Layout(64)
OTHER_CARD: Final = HIDDEN.table(HASHES)
SCORE: Final = HIDDEN.table(8, 64)
ACTIONS: Final = Layout(6)
WORD: Final = ACTIONS.table(2 * HASHES)


def hashed(value: object) -> i64:
    return zlib.crc32(repr(value).encode())


@mypyc_attr(allow_interpreted_subclasses=True)
class Features(Generic[AnyPosition]):
    """Made for one search or one training. The defaults fit any game: they hash events, cards and steps.

    The policy gets what the actor sees and a row for each action. The value also gets the hidden cards,
    which in a search are those of a sampled deal.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.seen_layout = SEEN
        self.hidden_layout = HIDDEN
        self.action_layout = ACTIONS
        # Beliefs are learned about the hidden inputs below this number.
        self.believed: i64 = SCORE.first
        # A likely deal is chosen among so many that merely fit.
        self.proposals: i64 = 8
        # In training, one game in so many teaches the beliefs.
        self.watched = 16
        self.takes_notes = True
        self.first_notes: Notes = ()
        # The share of a win's worth that is left after each further `turn`.
        self.patience = 1.0
        # The fewest choices in a playout of the search. More are needed where the value misses short tactics.
        self.shortest_playout = 2
        # Whether the inputs tell enough of a limit on turns for the value to foresee a game without a winner.
        self.knows_limit = False

    def noted(self, notes: Notes, kind: str, facts: tuple[int, ...]) -> Notes:
        """After one more event."""
        return (*notes[1 - NOTED_EVENTS :], int(hashed((kind, facts))))

    def write_seen(self, position: AnyPosition, notes: Notes, row: Rows) -> None:
        """Nothing here may depend on a card that the actor cannot see."""
        row.on(SEAT, position.actor)
        for age in range(len(notes)):
            event: i64 = notes[-1 - age]
            row.on(EVENT, event % (2 * HASHES))
            if age < ORDERED_EVENTS:
                row.on(EVENT, mixed(event + age) % (2 * HASHES))
        for index, card in enumerate(position.own_cards(position.actor)):
            row.on(OWN_CARD, hashed(card) % HASHES)
            row.on(OWN_CARD, hashed((index, card)) % HASHES)

    def write_hidden(self, position: AnyPosition, notes: Notes, row: Rows) -> None:
        for offset in range(1, position.seats):
            for card in position.own_cards((position.actor + offset) % position.seats):
                row.on(OTHER_CARD, hashed((offset, card)) % HASHES)
        for seat, score in enumerate(position.scores()):
            row.on(SCORE, (seat - position.actor) % position.seats, score)

    def options(self, position: AnyPosition) -> list[int]:
        """The legal actions that are worth a thought, by what the actor sees: at least one."""
        return position.legal()

    def write_actions(self, position: AnyPosition, notes: Notes, options: list[int], rows: Rows) -> None:
        """A row for each, by what the actor sees."""
        for action in options:
            step = self.game.notation[action]
            rows.on(WORD, hashed(step) % (2 * HASHES))
            for index, word in enumerate(step.split()):
                rows.on(WORD, hashed((index, word)) % (2 * HASHES))
            rows.next_row()

    def is_futile(self, position: AnyPosition, action: i64) -> bool:
        """Whether the action looks like a slip to anyone, so that it is taken only for a clear gain."""
        return False

    def turn(self, position: AnyPosition) -> i64:
        return 0

    def solved(self, position: AnyPosition) -> list[float] | None:
        """Each seat's share of the win, where that can be worked out with all cards open."""
        return None

    def sampler(self, knowledge: Any, notes: Notes, logits: list[int], dice: Dice) -> Sampler[Any]:
        """Deals that fit. Each hidden input that is on adds its logit to a deal's, if there are `logits`."""
        if not logits:
            plain: Sampler[Any] = knowledge.sampler(dice)
            return plain
        return LikelyDeals(self, knowledge, notes, logits, dice)


@final
class LikelyDeals(Sampler[Position]):
    """Iterated importance resampling: the last deal competes with a few new ones."""

    def __init__(
        self, features: Features, knowledge: Knowledge, notes: Notes, logits: list[int], dice: Dice
    ) -> None:
        super().__init__(knowledge, dice)
        self.features, self.notes, self.logits = features, notes, logits
        self.fitting = knowledge.sampler(dice)
        self.row = Rows(1, features.hidden_layout.width)
        self.deal = self.fitting.next()

    def next(self) -> Position:
        best = self.noisy_logit(self.deal)
        for _ in range(self.features.proposals):
            deal = self.fitting.next()
            logit = self.noisy_logit(deal)
            if logit > best:
                self.deal, best = deal, logit
        return self.deal.copy()

    def noisy_logit(self, deal: Position) -> i64:
        self.row.used = 0
        self.features.write_hidden(deal, self.notes, self.row)
        total = gumbel(self.dice.below(THROWS))
        for index in range(self.row.used):
            logit: i64 = self.logits[self.row.number(index)]
            total += logit
        return total
