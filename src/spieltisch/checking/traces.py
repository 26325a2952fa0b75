"""Random games, written down step by step. What any single position or step must satisfy is checked here."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from spieltisch.checking.faults import FaultError
from spieltisch.checking.fields import changed, fields
from spieltisch.checking.probe import Probe
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.events import Event, StepEvents
from spieltisch.core.game import Game
from spieltisch.core.position import CHANCE, OVER, Position

# What `own_cards` returns.
Hand = tuple[Any, ...]


@dataclass(frozen=True)
class Look:
    """All that a position says of itself. Equal looks may list actions and cards in different orders."""

    actor: int
    legal: tuple[int, ...]
    # For chance, in the order of `legal`.
    odds: tuple[int, ...]
    cards: tuple[tuple[str, ...], ...]
    # Winners, reason and scores.
    ending: tuple[int, str, tuple[int, ...]] | None
    hands: tuple[Hand, ...] = field(compare=False)

    def pick(self, rng: random.Random) -> int:
        return rng.choices(self.legal, self.odds or None)[0]


@dataclass(eq=False)
class Trace:
    """A game so far. `looks[n]` is the position after n steps, and `events[n]` are the next step's."""

    game: Game
    seed: int
    # Whether to examine every decision and viewer, and not just some.
    thorough: bool = False
    actions: list[int] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    events: list[StepEvents] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)

    @property
    def length(self) -> int:
        return len(self.events)

    def decisions(self, before: int | None = None) -> list[int]:
        return [moment for moment, look in enumerate(self.looks[:before]) if look.actor >= 0]

    def moments(self, count: int, before: int | None = None) -> list[int]:
        """The first decision and some others."""
        found = self.decisions(before)
        if self.thorough or len(found) <= count:
            return found
        return [found[0], *sorted(random.Random(self.seed).sample(found[1:], count - 1))]

    def viewers(self, count: int | None = None) -> list[int | None]:
        """Each game begins with another, in case the time runs out."""
        everyone = [*range(self.game.players), None]
        first = self.seed % len(everyone)
        return [*everyone[first:], *everyone[:first]][: None if self.thorough else count]

    def deal(self) -> range:
        """The first run of chance's steps that changes a seat's cards, or else its first run at all."""
        chance = [step for step in range(self.length) if self.looks[step].actor == CHANCE]
        dealing = [step for step in chance if self.looks[step].cards != self.looks[step + 1].cards] or chance
        if not dealing:
            return range(0)
        first = last = dealing[0]
        while first - 1 in chance:
            first -= 1
        while last + 1 in chance:
            last += 1
        return range(first, last + 1)


def in_any_order(hand: Hand) -> tuple[str, ...]:
    return tuple(sorted(map(repr, hand)))


def start(probe: Probe, game: Game) -> Position:
    position: Position = probe.typed("Position", game.title, "start", game.options)
    return position


def hands_of(probe: Probe, game: Game, position: Position) -> tuple[Hand, ...]:
    def hand(seat: int) -> Hand:
        try:
            found: Hand = probe.typed("tuple[int, ...]", position, "own_cards", seat)
        except FaultError as error:
            # Nobody asks for a hand that chance is still dealing.
            if position.actor == CHANCE and error.fault.symptom:
                return ()
            raise
        return found

    return tuple(map(hand, range(game.players)))


def look_at(probe: Probe, game: Game, position: Position) -> Look:
    actor = position.actor
    if actor not in (CHANCE, OVER, *range(game.players)):
        raise probe.fault(
            position,
            "apply",
            Phrase(
                "It sets actor to {actor}. Set it to a seat from 0 to {last} or to CHANCE, or call finish.",
                actor=quoted(actor),
                last=game.players - 1,
            ),
        )
    hands = hands_of(probe, game, position)
    cards = tuple(map(in_any_order, hands))
    if actor == OVER:
        return Look(actor, (), (), cards, ending_of(probe, game, position), hands)
    return Look(actor, *choices(probe, game, position), cards, None, hands)


def choices(probe: Probe, game: Game, position: Position) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The legal actions, and chance's odds for them."""
    legal = sorted(probe.typed("list[int]", position, "legal"))
    if not legal:
        raise probe.fault(
            position,
            "legal",
            Phrase(
                "It lists no action, but the game is not over. If the game ends here, call finish in apply. "
                "If not, allow an action or make another seat the actor."
            ),
        )
    notation = game.notation
    for before, action in zip([None, *legal], legal, strict=False):
        if action not in notation:
            problem = Phrase(
                "The legal action {action} is not in the notation. Add a step for it.", action=action
            )
            raise probe.fault(game.title, "notation", problem)
        if action == before:
            problem = Phrase(
                "It lists “{step}” twice. List each action once. For chance, odds says how likely it is.",
                step=notation[action],
            )
            raise probe.fault(position, "legal", problem)
    if position.actor != CHANCE:
        return tuple(legal), ()
    odds = probe.run(position, "odds", lambda: [position.odds(action) for action in legal])
    if not all(isinstance(cards, int) and cards >= 0 for cards in odds) or not any(odds):
        raise probe.wrong_type(position, "odds", odds, "int > 0")
    possible = [(action, cards) for action, cards in zip(legal, odds, strict=True) if cards]
    return tuple(action for action, _ in possible), tuple(cards for _, cards in possible)


def ending_of(probe: Probe, game: Game, position: Position) -> tuple[int, str, tuple[int, ...]]:
    winners, reason = position.winners, position.reason
    if not (isinstance(winners, int) and 0 <= winners < 1 << game.players and isinstance(reason, str)):
        raise probe.fault(
            position,
            "apply",
            Phrase(
                "It calls finish({winners}, {reason}). Give it the winners as a bit set of seats, such as "
                "1 << seat, and the reason as a text.",
                winners=quoted(winners),
                reason=quoted(reason),
            ),
        )
    scores = probe.typed("tuple[int, ...]", position, "scores")
    if len(scores) not in (0, game.players):
        raise probe.wrong_type(position, "scores", scores, f"tuple[{', '.join(['int'] * game.players)}]")
    return winners, reason, scores


def take(probe: Probe, position: Position, action: int) -> StepEvents:
    told: list[Event] = []
    position.log = told
    probe.call(position, "apply", action)
    position.log = None
    return tuple(told)


def tried(probe: Probe, position: Position, action: int) -> tuple[Position, StepEvents]:
    """A copy after the action, and the events."""
    twin = probe.call(position, "copy")
    return twin, take(probe, twin, action)


def check_events(probe: Probe, position: Position, events: StepEvents) -> None:
    if not events:
        problem = Phrase(
            "The last step tells no event, so no player learns of it. Call self.tell at least once in every "
            "step."
        )
        raise probe.fault(position, "apply", problem)
    for event in events:
        try:
            json.dumps([event.facts, event.secret])
            hash(event)
            parts = (event.kind, str), (event.facts, tuple), (event.secret, tuple), (event.witnesses, int)
            is_plain = all(isinstance(part, kind) for part, kind in parts)
        except (TypeError, AttributeError):
            is_plain = False
        if not is_plain:
            problem = Phrase(
                "It tells {event}. Give tell a text as the kind, tuples of numbers as facts and secret, "
                "and a bit set as witnesses.",
                event=quoted(event),
            )
            raise probe.fault(position, "apply", problem)


def shared_start(field: str) -> Phrase:
    return Phrase(
        "All games share the field {field}, so one game changes the next. Create it anew in __init__.",
        field=field,
    )


def record(probe: Probe, trace: Trace, limit: int, script: Sequence[int] = ()) -> None:
    """Plays the script and then at random, and never copies. If the time runs out, the trace stays usable."""
    game, rng, steps = trace.game, random.Random(trace.seed), list[str]()
    probe.enter(game, steps)
    with probe.without_random(game.title, "start"):
        position, bystander = start(probe, game), start(probe, game)
    untouched = fields(bystander)
    trace.looks.append(look_at(probe, game, position))
    while trace.length < limit and position.actor != OVER:
        look = trace.looks[-1]
        with probe.without_random(position, "legal"):
            again = choices(probe, game, position)
        if again != (look.legal, look.odds):
            problem = Phrase("Asked twice, it lists different actions. It must leave the position as it is.")
            raise probe.fault(position, "legal", problem)
        scripted = trace.length < len(script) and script[trace.length] in look.legal
        action = script[trace.length] if scripted else look.pick(rng)
        steps.append(game.notation[action])
        probe.at = len(steps)
        with probe.without_random(position, "apply"):
            events = take(probe, position, action)
        check_events(probe, position, events)
        if trace.seed == 0 and (shared := changed(untouched, fields(bystander))):
            raise probe.fault(game.title, "start", shared_start(shared))
        trace.looks.append(look_at(probe, game, position))
        trace.actions.append(action)
        trace.steps.append(steps[-1])
        trace.events.append(events)


def walk(probe: Probe, trace: Trace, moments: Sequence[int]) -> Iterator[tuple[int, Position]]:
    """One position, as it stands at each of these moments."""
    position, reached = start(probe, trace.game), 0
    for moment in moments:
        for action in trace.actions[reached:moment]:
            probe.call(position, "apply", action)
        probe.at = reached = moment
        yield moment, position
