"""The last turn in full, and in short the others since the viewer's own."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.events import Event
from spieltisch.games.detonator.board.faces import Face, face
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

OPENERS = ("played", "detonated", "yielded")
# The player's step, and chance's for a card drawn.
STEPS_A_TURN = 2


class Turn(NamedTuple):
    text: str
    blast: bool


class News(NamedTuple):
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


def news_of(presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge]) -> News:
    known = scene.view.knowledge
    facts = {event.kind: event.facts for event in known.last_turn}
    laid = next(kind for kind in ("flipped", "played", "detonated", "laid-lowest") if kind in facts)
    seat, rank = facts[laid][:2]
    hand = "dt-hand" if seat == scene.seat else f"dt-hand-{seat}"
    victim, *dumped = facts.get("dumped", (None,))
    # The cards taken up are in plain sight, and their list would be long.
    told = tuple(event._replace(secret=()) if event.kind == "took-up" else event for event in known.last_turn)
    return News(
        turn=known.table.turns_played,
        sentences=presenter.sentences([told], scene.seat),
        card=face(presenter, rank),
        source="dt-stock" if laid == "flipped" else hand,
        blast="detonation" if laid == "detonated" else "dump" if dumped else "",
        victim=victim,
        dumped=len(dumped),
        yielder=seat if "drew" in facts or "put-away" in facts else None,
        penalty_source="dt-stock" if "drew" in facts else hand,
        took_up=seat if "took-up" in facts else None,
    )


def earlier_turns(
    presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge]
) -> list[Turn]:
    players, history = presenter.game.players, scene.view.history
    turns: list[dict[str, Event]] = []
    for sight in history.since(max(0, len(history) - STEPS_A_TURN * players)):
        for event in sight:
            if event.kind in OPENERS:
                turns.append({})
            if turns:
                turns[-1][event.kind] = event
    return [Turn(_in_short(presenter, turn), "dumped" in turn) for turn in turns[1 - players : -1]]


def _in_short(presenter: DetonatorPresenter, turn: dict[str, Event]) -> str:
    laid = next(turn[kind] for kind in ("played", "detonated", "laid-lowest") if kind in turn)
    values = {"name": presenter.names[laid.facts[0]], "card": presenter.deck.name(laid.facts[1])}
    if "dumped" in turn:
        victim, *cards = turn["dumped"].facts
        return presenter.say(
            "{name} plays {card}: +{n} for {victim}", n=len(cards), victim=presenter.names[victim], **values
        )
    if "yielded" in turn:
        return presenter.say("{name} yields: {card}", **values)
    return presenter.say("{name} plays {card}", **values)
