"""Follows each card through the viewer's events, so that the page can let it travel."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event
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


@lru_cache(maxsize=4000)
def _settled(name: str, number: int) -> Journey:
    return Journey(f"{name}-{number}")


class Journeys:
    """The attributes are lists by seat."""

    def __init__(self, scene: Scene) -> None:
        self.lanes: list[list[list[Journey]]] = [[[] for _ in range(LANES)] for _ in (0, 1)]
        # By card, the newest copy last. Spent copies stay, since like cards need not be told apart.
        self.hands: list[dict[int, list[Journey]]] = [defaultdict(list), defaultdict(list)]
        # Where the hand's newest card came from.
        self.supplies = ["", ""]
        self.tops = [Journey("top-0"), Journey("top-1")]
        # The names of what has left the field since the viewer's turn, other than by a duel.
        self.lost: list[list[str]] = [[], []]
        past = [event for step in scene.view.history.since(0) for event in step]
        # The number of the first event of `scene.since_my_turn`.
        self.first_recent = len(past) - len(scene.since_my_turn)
        for number, event in enumerate(past):
            if event.kind not in MOVING_NOTHING:
                self._number, self._recent = number, number >= self.first_recent
                self._follow(event)

    def _new(self, source: str, change: str = "came", name: str = "card") -> Journey:
        settled = _settled(name, self._number)
        return Journey(settled.name, source, change) if self._recent else settled

    def _changed(self, journey: Journey, change: str) -> Journey:
        return journey._replace(change=change) if self._recent else journey

    def _take(self, seat: int, source: str, cards: tuple[int, ...]) -> None:
        self.supplies[seat] = source
        for index, card in enumerate(cards):
            self.hands[seat][card].append(self._new(source, name=f"held{index}"))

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
                known = (
                    self.hands[seat][event.secret[0]].pop()
                    if event.secret
                    else _settled("card", self._number)
                )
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
