# mypyc: compiled
"""Games that go from one real choice to the next, many side by side, for the search and for training."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.learned.features import Features, Notes
from spieltisch.bots.learned.inputs import Rows
from spieltisch.bots.learned.noise import THROWS, gumbel, mixed
from spieltisch.core.bits import has, size
from spieltisch.core.dice import Dice
from spieltisch.core.events import OWN_CARDS, Event
from spieltisch.core.game import View
from spieltisch.core.position import CHANCE, OVER, Position

NO_HERO: Final = -1


def notes_of(features: Features, view: View) -> Notes:
    notes = features.first_notes
    if features.takes_notes:
        for events in view.history:
            for event in events:
                if event.kind != OWN_CARDS:
                    notes = features.noted(notes, event.kind, event.facts)
    return notes


@final
class Playout:
    """Chance and forced steps take themselves.

    Playouts with the same `luck` stay alike as far as they can: each seat has one stream of random numbers
    for its choices, and one for what chance does after them. Each `turn` has new streams.
    """

    def __init__(
        self, features: Features, position: Position, notes: Notes, hero: i64, dice: Dice, luck: i64
    ) -> None:
        """The `hero` is the seat that plays against a fixed opponent. The `dice` are set for each throw."""
        self.features: Final = features
        self.position: Final = position
        self.notes = notes
        self.hero: Final = hero
        self.dice: Final = dice
        self.luck: i64 = mixed(luck)
        self.throws: Final = [0] * int(2 * position.seats)
        self.last_seat: i64 = 0
        # The actions since it began.
        self.steps: Final[list[int]] = []
        # What the actor chooses from. Without any it has stopped, and `result` has each seat's share.
        self.options: list[int] = []
        self.result: list[float] = []
        # What is left of a win's worth, after the turns since it began.
        self.worth = 1.0

    def branch(self, action: i64, luck: i64) -> "Playout":
        """A new playout that begins here, with this action."""
        twin = Playout(self.features, self.position.copy(), self.notes, self.hero, self.dice, luck)
        twin.apply(action)
        twin.advance(None)
        return twin

    def preview(self, action: i64, deck: Dice) -> "Playout":
        """A branch in which chance does what it would do with these dice. They are not thrown."""
        twin = Playout(self.features, self.position.copy(), self.notes, self.hero, self.dice, 0)
        twin.dice.state = deck.state
        twin.apply(action)
        twin.advance(twin.dice)
        return twin

    def choose(self, logits: list[int], first: i64) -> None:
        """Take an option by its odds. The options' logits begin at `first`."""
        throw = self.dice_for(2 * self.position.actor).below(THROWS)
        best: i64 = 0
        best_logit: i64 = -(1 << 40)
        for action in self.options:
            logit: i64 = logits[first]
            logit += gumbel(throw + action)
            if logit > best_logit:
                best, best_logit = action, logit
            first += 1
        self.apply(best)
        self.advance(None)

    def advance(self, deck: Dice | None) -> None:
        position = self.position
        while position.actor != OVER:
            if position.actor == CHANCE:
                dice = self.dice_for(2 * self.last_seat + 1) if deck is None else deck
                self.apply(position.random_action(dice))
                continue
            solved = self.features.solved(position)
            if solved is not None:
                self.options, self.result = [], solved
                return
            self.options = self.features.options(position)
            if len(self.options) > 1:
                return
            self.apply(self.options[0])
        share = 1.0 / float(max(1, size(position.winners)))
        self.options = []
        self.result = [share if has(position.winners, seat) else 0.0 for seat in range(position.seats)]

    def apply(self, action: i64) -> None:
        features, position = self.features, self.position
        turn = features.turn(position)
        if position.actor != CHANCE:
            self.last_seat = position.actor
        if features.takes_notes:
            told: list[Event] = []
            position.log = told
            position.apply(action)
            position.log = None
            self.note(told)
        else:
            position.apply(action)
        self.steps.append(action)
        if features.turn(position) != turn:
            self.worth *= features.patience
            self.luck = mixed(self.luck + 1)
            for stream in range(len(self.throws)):
                self.throws[stream] = 0

    def note(self, events: list[Event]) -> None:
        if self.features.takes_notes:
            for event in events:
                self.notes = self.features.noted(self.notes, event.kind, event.facts)

    def dice_for(self, stream: i64) -> Dice:
        throws: i64 = self.throws[stream]
        self.throws[stream] = throws + 1
        self.dice.state = 1 + mixed(self.luck + (stream << 24) + throws)
        return self.dice


@final
class Inputs:
    """The rows of some playouts that have not stopped."""

    def __init__(self, features: Features, playouts: list[Playout], with_actions: bool) -> None:
        self.actors: Final[list[int]] = []
        # How many options each has, and all of them in one list.
        self.counts: Final[list[int]] = []
        self.options: Final[list[int]] = []
        if with_actions:
            for playout in playouts:
                self.counts.append(len(playout.options))
                self.options.extend(playout.options)
        self.seen: Final = Rows(len(playouts), features.seen_layout.width)
        self.hidden: Final = Rows(len(playouts), features.hidden_layout.width)
        self.actions: Final = Rows(len(self.options), features.action_layout.width)
        for playout in playouts:
            position = playout.position
            self.actors.append(position.actor)
            if playout.hero != NO_HERO:
                # An input for each seat follows the game's own.
                self.seen.add(features.seen_layout.size + (playout.hero - position.actor) % position.seats)
            features.write_seen(position, playout.notes, self.seen)
            self.seen.next_row()
            features.write_hidden(position, playout.notes, self.hidden)
            self.hidden.next_row()
            if with_actions:
                features.write_actions(position, playout.notes, playout.options, self.actions)


def choose_all(playouts: list[Playout], logits: list[int]) -> None:
    first: i64 = 0
    for playout in playouts:
        count: i64 = len(playout.options)
        playout.choose(logits, first)
        first += count
