"""What each cult has won in this deal, and the score sheet."""

from typing import NamedTuple

from spieltisch.core.bits import has, listed
from spieltisch.games.twilight.board.viewer import Viewer
from spieltisch.games.twilight.rules.cards import (
    CULTS,
    FACES,
    MOON,
    MULTIPLIERS,
    PER_CULT,
    SUN,
    cult_of,
    multiplier,
    of_cult,
    souls,
)
from spieltisch.games.twilight.text.names import card_name, card_text, cult_name

# The board is sent after every step, so a very long match shows only its latest deals.
DEALS_SHOWN = 20


class Sanctuary(NamedTuple):
    face: str
    factor: int
    fate: str
    label: str
    text: str


class Cult(NamedTuple):
    id: str
    name: str
    souls: int
    factor: int
    sanctuaries: list[Sanctuary]
    text: str


class Score(NamedTuple):
    cult: str
    souls: int
    factor: int

    @property
    def points(self) -> int:
        return self.souls * self.factor


class Row(NamedTuple):
    deal: int
    scores: list[Score]


class Sheet(NamedTuple):
    parties: list[str]
    rows: list[Row]
    totals: list[int]
    goal: str
    # The cults' scores in the deal just ended, until the next deal's first trick is over.
    fresh: Row | None


def cults(viewer: Viewer) -> list[Cult]:
    return [_cult(viewer, cult) for cult in (MOON, SUN)]


def _cult(viewer: Viewer, cult: int) -> Cult:
    taken = viewer.position.taken(cult)
    return Cult(
        id=CULTS[cult],
        name=cult_name(viewer.presenter.words, cult),
        souls=souls(taken),
        factor=multiplier(taken, cult),
        sanctuaries=[
            _sanctuary(viewer, card) for card in listed(of_cult(viewer.match.deck, cult)) if MULTIPLIERS[card]
        ],
        text=viewer.presenter.gains(viewer.scene.view, cult),
    )


def _sanctuary(viewer: Viewer, card: int) -> Sanctuary:
    position, words = viewer.position, viewer.presenter.words
    name = card_name(words, card)
    if has(position.taken(cult_of(card)), card):
        fate, label = "won", words.say("{card}: won", card=name)
    elif has(position.moon_taken | position.sun_taken, card):
        fate, label = "lost", words.say("{card}: lost to the other cult", card=name)
    else:
        fate, label = "open", words.say("{card}: not taken", card=name)
    text = card_text(words, card, viewer.match.deck)
    return Sanctuary(FACES[card % PER_CULT][0], MULTIPLIERS[card], fate, label, text)


def sheet(viewer: Viewer) -> Sheet:
    position, match = viewer.position, viewer.match
    deals: dict[int, list[Score]] = {}
    for deal, cult, taken, factor in (event.facts for event in viewer.knowledge.sheet[-2 * DEALS_SHOWN :]):
        deals.setdefault(deal, []).append(Score(CULTS[cult], taken, factor))
    parties = range(match.parties)
    return Sheet(
        parties=[viewer.presenter.party_name(party) for party in parties],
        rows=[
            Row(deal + 1, [scores[match.cult_served(party, deal)] for party in parties])
            for deal, scores in deals.items()
        ],
        totals=list(position.totals),
        goal=viewer.presenter.goal(),
        fresh=Row(position.deal, deals[position.deal - 1]) if position.deal and position.played < 4 else None,
    )
