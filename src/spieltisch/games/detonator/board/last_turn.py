"""The last turn in full, and in short the others since the viewer's own."""

from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.detonator.board.faces import Face, face
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

# The kinds of event that a turn begins with, and those that put its card on the pile.
OPENING = (events.PLAYED, events.DETONATED, events.YIELDED)
LAYING = (events.FLIPPED, events.PLAYED, events.DETONATED, events.LAID_LOWEST)
# The player's step, and chance's for a card drawn.
STEPS_A_TURN = 2


class EarlierTurn(NamedTuple):
    text: str
    blast: bool


class LastTurn(NamedTuple):
    # In an id, it makes an animation play once a turn.
    turn: int
    sentences: list[str]
    # The card that went to the pile, and the id of the place it came from.
    card: Face
    source: str
    # "dump", "detonation" or empty.
    blast: str
    victim: int | None
    dumped: int
    # Who put a card into their own reserve, and the id of the place it came from.
    yielder: int | None
    penalty_source: str
    took_up: int | None


def last_turn_of(scene: DetonatorScene) -> LastTurn:
    presenter, knowledge = scene.presenter, scene.view.knowledge
    facts = {event.kind: event.facts for event in knowledge.last_turn}
    laid = next(kind for kind in LAYING if kind in facts)
    seat, rank = facts[laid][:2]
    hand = "dt-hand" if seat == scene.seat else f"dt-hand-{seat}"
    victim, *dumped = facts.get(events.DUMPED, (None,))
    # The cards taken up are in plain sight, and their list would be long.
    told = tuple(
        event.without_secret() if event.kind == events.TOOK_UP else event for event in knowledge.last_turn
    )
    return LastTurn(
        turn=knowledge.position.turns_played,
        sentences=presenter.sentences([told], scene.seat),
        card=face(presenter, rank),
        source="dt-stock" if laid == events.FLIPPED else hand,
        blast="detonation" if laid == events.DETONATED else "dump" if dumped else "",
        victim=victim,
        dumped=len(dumped),
        yielder=seat if events.DREW in facts or events.PUT_AWAY in facts else None,
        penalty_source="dt-stock" if events.DREW in facts else hand,
        took_up=seat if events.TOOK_UP in facts else None,
    )


def earlier_turns(scene: DetonatorScene) -> list[EarlierTurn]:
    players = scene.view.game.players
    turns: list[dict[str, Event]] = []
    for _, event in scene.recent(STEPS_A_TURN * players):
        if event.kind in OPENING:
            turns.append({})
        if turns:
            turns[-1][event.kind] = event
    return [
        EarlierTurn(_in_short(scene.presenter, turn), events.DUMPED in turn)
        for turn in turns[1 - players : -1]
    ]


def _in_short(presenter: DetonatorPresenter, turn: dict[str, Event]) -> str:
    laid = next(turn[kind] for kind in LAYING if kind in turn)
    values = {"name": presenter.names[laid.facts[0]], "card": presenter.card_names.name(laid.facts[1])}
    if events.DUMPED in turn:
        victim, *cards = turn[events.DUMPED].facts
        return presenter.say(
            "{name} plays {card}: +{n} for {victim}", n=len(cards), victim=presenter.names[victim], **values
        )
    if events.YIELDED in turn:
        return presenter.say("{name} yields: {card}", **values)
    return presenter.say("{name} plays {card}", **values)
