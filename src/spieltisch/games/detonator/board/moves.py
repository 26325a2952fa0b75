"""What each player has done, and been handed, since the viewer's turn."""

from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.detonator.board.faces import Face, face
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

# Each turn has one of these, which puts its card on the pile.
LAYING = (events.PLAYED, events.DETONATED, events.LAID_LOWEST)
# A card laid, with the dump that it caused.
Turn = tuple[Event, Event | None]


class Move(NamedTuple):
    card: Face
    verb: str
    text: str
    blast: bool


class Hit(NamedTuple):
    cards: int
    # Of the latest blast. In an id, it makes an animation play once.
    turn: int


def moves_of(scene: DetonatorScene, turns: list[Turn]) -> dict[int, Move]:
    """By seat, but for the viewer's."""
    return {
        laid.facts[0]: _move(scene.presenter, laid, dumped)
        for laid, dumped in turns
        if laid.facts[0] != scene.seat
    }


def hits_of(scene: DetonatorScene, turns: list[Turn]) -> dict[int, Hit]:
    """By the victim's seat."""
    hits: dict[int, Hit] = {}
    for turn, (_, dumped) in enumerate(turns, scene.view.knowledge.position.turns_played - len(turns)):
        if dumped:
            victim, *cards = dumped.facts
            hits[victim] = Hit(len(cards) + (hits[victim].cards if victim in hits else 0), turn)
    return hits


def turns_of(scene: DetonatorScene) -> list[Turn]:
    turns: list[Turn] = []
    for event in scene.since_my_turn:
        if event.kind in LAYING:
            turns.append((event, None))
        elif event.kind == events.DUMPED and turns:
            turns[-1] = turns[-1][0], event
    return turns


def _move(presenter: DetonatorPresenter, laid: Event, dumped: Event | None) -> Move:
    seat, rank = laid.facts[:2]
    values = {"name": presenter.names[seat], "card": presenter.card_names.name(rank)}
    if dumped:
        victim, *cards = dumped.facts
        verb = presenter.say("detonates") if laid.kind == events.DETONATED else presenter.say("dumps")
        text = presenter.say(
            "{name} plays {card}: +{n} for {victim}", n=len(cards), victim=presenter.names[victim], **values
        )
    elif laid.kind == events.LAID_LOWEST:
        verb, text = presenter.say("yields"), presenter.say("{name} yields: {card}", **values)
    else:
        verb, text = presenter.say("plays"), presenter.say("{name} plays {card}", **values)
    return Move(face(presenter, rank), verb, text, blast=dumped is not None)
