"""Works out from real games what `own_cards` means, and how cards come into hands and leave them.

No game has to declare its cards. Whatever the games at hand do not bear out is left unknown, and then
nothing is concluded from it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from spieltisch.checking.probe import Probe
from spieltisch.checking.traces import Hand, Trace, tried, walk
from spieltisch.core.position import CHANCE

Bag = Counter[Any]
# For each seat whose hand a step changes: the cards lost and the cards gained.
Changes = dict[int, tuple[Bag, Bag]]
# Events show which cards move if the same events moved the same cards so often, and never others.
REPEATS, VARIETY = 4, 3


class Reading(NamedTuple):
    """One entry a card, perhaps with blanks for empty places; or `width` bits that count each card."""

    width: int = 0
    blanks: frozenset[Hashable] = frozenset()

    def read(self, hand: Hand) -> Bag:
        if not self.width:
            return Counter(card for card in hand if card not in self.blanks)
        bag: Bag = Counter()
        for index, packed in enumerate(hand):
            if not isinstance(packed, int) or packed < 0:
                bag[packed] += 1
                continue
            for shift in range(0, packed.bit_length(), self.width):
                bag[index, shift] = packed >> shift & (1 << self.width) - 1
        return +bag

    def write(self, bag: Bag, like: Hand) -> Hand:
        if not self.width:
            return tuple(sorted(bag.elements(), key=lambda card: (len(repr(card)), repr(card))))
        return tuple(
            sum(count << shift for (at, shift), count in bag.items() if at == index)
            for index in range(len(like))
        )


class Cards:
    def __init__(self, reading: Reading, traces: Sequence[Trace]) -> None:
        self.reading = reading
        self.traces = traces
        # The most copies of each card that chance had to deal from.
        self.copies: Bag = Counter()
        # The card that an action of chance deals. Empty if that varies.
        self.card_of: dict[int, Any] = {}
        self._changes: dict[Trace, list[Changes]] = {}
        self._telling: set[Hashable] = set()
        self._sizes: dict[Hashable, set[Hashable]] = defaultdict(set)

    def changes(self, trace: Trace) -> list[Changes]:
        if trace not in self._changes:
            read = self.reading.read
            self._changes[trace] = [
                {
                    seat: (read(old) - read(new), read(new) - read(old))
                    for seat, (old, new) in enumerate(zip(before.hands, after.hands, strict=True))
                    if old != new and read(old) != read(new)
                }
                for before, after in zip(trace.looks, trace.looks[1:], strict=False)
            ]
        return self._changes[trace]

    def dealt(self, trace: Trace, step: int) -> tuple[int, Any] | None:
        """The seat and the card, if chance gives one card to one seat in this step."""
        changes = self.changes(trace)[step]
        if trace.looks[step].actor == CHANCE and len(changes) == 1:
            [(seat, (lost, gained))] = changes.items()
            if not lost and gained.total() == 1:
                return seat, next(iter(gained))
        return None

    def is_shown(self, trace: Trace, step: int) -> bool:
        """Whether everyone can tell which cards come and go in this step."""
        events = trace.events[step]
        gains = any(gained for _, gained in self.changes(trace)[step].values())
        # A rare turn of a common step, such as taking up a hidden pile, may never have contradicted itself.
        if any(event.secret for event in (events if gains else events[1:])):
            return False
        return any(group in self._telling for group, _, _ in self._evidence(trace, step))

    def may_change(self, trace: Trace, step: int, seat: int) -> bool:
        """A seat that is told a secret may have got the very card that it lost, and in a sample another."""
        is_told = any(event.secret and event.witnesses >> seat & 1 for event in trace.events[step])
        return is_told or seat in self.changes(trace)[step]

    def is_counted(self, trace: Trace, step: int) -> bool:
        """Whether everyone can tell how many cards come and go in this step."""
        is_regular = len(self._sizes.get(_kinds(trace, step), ())) == 1
        return is_regular or bool(self.dealt(trace, step)) or self.is_shown(trace, step)

    def knows_the_deck(self) -> bool:
        """Not if a card was put aside before the deal in every game at hand."""
        first = self.traces[0]
        return self.copies.total() >= max(sum(look.odds) for look in first.looks[: first.deal().stop or 1])

    def name(self, card: Any) -> str:
        """As the notation has it, without the words that all deals share."""
        notation = self.traces[0].game.notation
        steps = {other: notation[action].split() for action, other in reversed(self.card_of.items())}
        columns = zip(*steps.values(), strict=False)
        shared = next((index for index, words in enumerate(columns) if len(set(words)) > 1), 0)
        return " ".join(steps.get(card, ())[shared:]) or repr(card)

    def study(self, probe: Probe) -> bool:
        """Whether the reading makes sense: chance deals single cards, and hands hold no others."""
        for trace in self.traces:
            if any(self.changes(trace)[step] and not self.dealt(trace, step) for step in trace.deal()):
                return False
        if not self._find_the_deck(probe):
            return False
        moved = (
            gained for trace in self.traces for step in self.changes(trace) for _, gained in step.values()
        )
        first = map(self.reading.read, self.traces[0].looks[0].hands)
        if any(first) or any(bag.keys() - self.copies.keys() for bag in moved):
            return False
        self._find_what_events_show()
        return True

    def _find_the_deck(self, probe: Probe) -> bool:
        pairs: set[tuple[int, Any]] = set()
        known: set[int] = set()
        for trace in self.traces:
            probe.enter(trace.game, trace.steps)
            deals = {step: dealt for step in range(trace.length) if (dealt := self.dealt(trace, step))}
            pairs |= {(trace.actions[step], card) for step, (_, card) in deals.items()}
            new: list[int] = []
            for step in deals:
                if not known.issuperset(trace.looks[step].legal) or not (new or self.knows_the_deck()):
                    known.update(trace.looks[step].legal)
                    new.append(step)
            for step, position in walk(probe, trace, new):
                look, seat, deck = trace.looks[step], deals[step][0], Counter[Any]()
                for action, odds in zip(look.legal, look.odds, strict=True):
                    hand = probe.call(tried(probe, position, action)[0], "own_cards", seat)
                    gained = self.reading.read(hand) - self.reading.read(look.hands[seat])
                    if gained.total() != 1:
                        return False
                    [card] = gained
                    deck[card] += odds
                    pairs.add((action, card))
                self.copies |= deck
        if len(dict(pairs)) == len(pairs):
            self.card_of = dict(sorted(pairs, key=lambda pair: pair[0]))
        return bool(self.copies)

    def _find_what_events_show(self) -> None:
        effects: dict[Hashable, dict[Hashable, list[Hashable]]] = defaultdict(lambda: defaultdict(list))
        for trace in self.traces:
            for step, changes in enumerate(self.changes(trace)):
                sizes = sorted((lost.total(), gained.total()) for lost, gained in changes.values())
                self._sizes[_kinds(trace, step)].add(tuple(sizes))
                for group, cause, effect in self._evidence(trace, step):
                    effects[group][cause].append(effect)
        for group, by_cause in effects.items():
            moving = [seen for seen in by_cause.values() if seen[0]]
            if (
                all(len(set(seen)) == 1 for seen in by_cause.values())
                and sum(len(seen) - 1 for seen in moving) >= REPEATS
                and len({seen[0] for seen in moving}) >= VARIETY
            ):
                self._telling.add(group)

    def _evidence(self, trace: Trace, step: int) -> Iterator[tuple[Hashable, Hashable, Hashable]]:
        """Groups of like steps that this one is in, with what may determine its effect, and the effect."""
        events, actor, seats = trace.events[step], trace.looks[step].actor, trace.game.players

        def effect(first_seat: int) -> Hashable:
            return frozenset(
                ((seat - first_seat) % seats, frozenset(lost.items()), frozenset(gained.items()))
                for seat, (lost, gained) in self.changes(trace)[step].items()
            )

        for kinds in (_kinds(trace, step), events[0].kind):
            yield ("facts", kinds), tuple(event.facts for event in events), effect(0)
            if actor != CHANCE and not any(event.secret for event in events):
                yield ("action", kinds), trace.actions[step], effect(actor)


def _kinds(trace: Trace, step: int) -> tuple[str, ...]:
    return tuple(event.kind for event in trace.events[step])


def cards_of(probe: Probe, traces: Sequence[Trace]) -> Cards | None:
    """For games with the same options."""
    hands = [hand for trace in traces for look in trace.looks for hand in look.hands]
    try:
        hash(tuple(hands))
    except TypeError:
        return None
    readings = [Reading()]
    blanks = frozenset(card for hand in traces[0].looks[0].hands for card in hand)
    if len(blanks) == 1 and len(set(map(len, hands))) == 1:
        readings.append(Reading(blanks=blanks))
    # The widest first: until a hand holds a card twice, a count looks like a single bit.
    readings += [Reading(width) for width in (64, *range(8, 0, -1))]
    return next((cards for reading in readings if (cards := Cards(reading, traces)).study(probe)), None)
