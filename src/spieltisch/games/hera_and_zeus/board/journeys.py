"""Follows each card through the viewer's events, so that the page can let it travel."""

from itertools import chain
from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event, StepEvents
from spieltisch.games.hera_and_zeus.board.news import attack
from spieltisch.games.hera_and_zeus.rules import events
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, NO_CARD
from spieltisch.games.hera_and_zeus.rules.side import LANES, lane_of, slot_of

HANDS, DECKS = ("hz-hand-0", "hz-hand-1"), ("hz-deck-0", "hz-deck-1")
MOVING_NOTHING = {events.DRAWS, events.TURN}
SPENDING = {
    events.GOD,
    events.PEGASUS_AT_CARD,
    events.PEGASUS_AT_FIGURE,
    events.PEGASUS_AT_HAND,
    events.PYTHIA_AT_HAND,
    events.PYTHIA_AT_LANE,
    events.SIRENS,
    events.HADES,
    events.PERSEPHONE,
    events.DIONYSUS,
    events.EXPOSED,
    events.HAND_LOST,
}


class Journey(NamedTuple):
    # After the event at which the viewer first saw it, so it tells nothing that they do not know.
    name: str
    # The id of the element that it has come from since the viewer's turn, if any.
    source: str = ""
    # What has happened to it since then: came, turned, fought, fell, or nothing.
    change: str = ""


class Journeys:
    """The attributes are lists by seat."""

    def __init__(self) -> None:
        self.lanes: list[list[list[Journey]]] = [[[] for _ in range(LANES)] for _ in (0, 1)]
        # By card, the newest copy last. Spent copies stay, since like cards need not be told apart.
        self.hands: list[dict[int, tuple[Journey, ...]]] = [{}, {}]
        # Where the hand's newest card came from.
        self.supplies = ["", ""]
        self.tops = [Journey("top-0"), Journey("top-1")]
        # The names of what has left the field since the viewer's turn, other than by a duel.
        self.lost: list[list[str]] = [[], []]
        # The number of the next event, and that of the first event of `scene.since_my_turn`.
        self._number = self.first_recent = 0
        self._recent = False

    def with_recent(self, steps: list[StepEvents]) -> "Journeys":
        twin = object.__new__(Journeys)
        twin.lanes = [list(map(list, lanes)) for lanes in self.lanes]
        twin.hands = list(map(dict, self.hands))
        twin.supplies, twin.tops, twin.lost = [*self.supplies], [*self.tops], [[], []]
        twin._number = twin.first_recent = self._number
        twin._recent = True
        twin.follow(steps)
        return twin

    def follow(self, steps: list[StepEvents]) -> None:
        for event in chain.from_iterable(steps):
            if event.kind not in MOVING_NOTHING:
                self._follow(event)
            self._number += 1

    def _new(self, source: str, change: str = "came", name: str = "card") -> Journey:
        name = f"{name}-{self._number}"
        return Journey(name, source, change) if self._recent else Journey(name)

    def _changed(self, journey: Journey, change: str) -> Journey:
        return Journey(journey.name, journey.source, change) if self._recent else journey

    def _take(self, seat: int, source: str, cards: tuple[int, ...]) -> None:
        self.supplies[seat] = source
        for index, card in enumerate(cards):
            self.hands[seat][card] = (*self.hands[seat].get(card, ()), self._new(source, name=f"held{index}"))

    def _give(self, seat: int, card: int) -> Journey:
        copies = self.hands[seat][card]
        self.hands[seat][card] = copies[:-1]
        return copies[-1]

    def _discard(self, seat: int, source: str, change: str = "came") -> None:
        self.tops[seat] = self._new(source, change, f"top-{seat}")

    def _lose(self, seat: int, lane: int, count: int) -> None:
        pieces = self.lanes[seat][lane]
        if self._recent:
            self.lost[seat] += [journey.name for journey in pieces[:count]]
        del pieces[:count]

    def _fight(self, seat: int, lane: int, falls: bool) -> None:
        pieces = self.lanes[seat][lane]
        if falls:
            del pieces[0]
            self._discard(seat, f"hz-socket-{seat}-{LANE_NAMES[lane]}1", "fell")
        else:
            pieces[0] = self._changed(pieces[0], "fought")

    def _follow(self, event: Event) -> None:
        seat = event.facts[0]
        own, other, hand = self.lanes[seat], self.lanes[1 - seat], HANDS[seat]
        if event.kind in SPENDING:
            self._discard(seat, hand)
        match event.kind, event.facts[1:]:
            case events.DEALT | events.DREW, _:
                self._take(seat, DECKS[seat], event.secret)
            case events.PLACED, (place, _):
                known = self._give(seat, event.secret[0]) if event.secret else self._new(hand)
                journey = Journey(known.name, hand, "came") if self._recent else known
                own[lane_of(place)].insert(slot_of(place), journey)
            case events.CHALLENGED | events.PEGASUS_AT_CARD, _ if fight := attack(event):
                self._fight(1 - seat, fight.lane, fight.defender_falls)
                if event.kind == events.CHALLENGED:
                    self._fight(seat, fight.lane, fight.attacker_falls)
            case events.HADES, _:
                self._take(seat, f"hz-pile-{seat}", event.secret)
            case events.PERSEPHONE, cards:
                self._take(seat, f"hz-pile-{seat}", cards)
            case events.SIRENS, cards:
                self._take(seat, f"hz-pile-{1 - seat}", cards)
            case events.GOD, (lane, _):
                own[lane].insert(0, self._new(hand))
            case events.PUT, (lane, _):
                other[lane].insert(0, self._new("hz-news"))
            case events.DIONYSUS, (source, target):
                journey = own[lane_of(source)].pop(slot_of(source))
                own[lane_of(target)].insert(slot_of(target), self._changed(journey, "came"))
            case events.PYTHIA_AT_LANE, (lane, *_):
                other[lane] = [self._changed(journey, "turned") for journey in other[lane]]
            case events.PICKED, (card, 0) if card != HOSTAGE:
                self._discard(seat, hand)
            case events.RECALLED, (pegasus, lane):
                self._lose(seat, lane, 1)
                if pegasus != NO_CARD:
                    self._discard(seat, hand)
            case events.PEGASUS_AT_FIGURE, (_, lane):
                self._lose(1 - seat, lane, 1)
            case events.LANE_LOST, (lane, *lost):
                self._lose(seat, lane, len(lost))


def journeys_of(scene: Scene) -> Journeys:
    """Those up to the viewer's turn are kept, so the next board need not follow the game from its start."""
    history = scene.view.history
    end, recent = len(history), len(scene.since_my_turn)
    for step in reversed(history):
        if recent <= 0:
            break
        end, recent = end - 1, recent - len(step)
    steps, settled = scene.parts.pop("journeys", (0, None))
    if not settled or steps > end:
        steps, settled = 0, Journeys()
    settled.follow(history.since(steps)[: end - steps])
    scene.parts["journeys"] = end, settled
    return settled.with_recent(history.since(end))  # type: ignore[no-any-return]
