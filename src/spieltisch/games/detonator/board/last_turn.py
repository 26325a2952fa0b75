"""The last turn: its caption, and which cards travel where."""

from typing import NamedTuple

from spieltisch.games.detonator.board.faces import Face, face
from spieltisch.games.detonator.board.moves import LAYING
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.rules.cards import copies

MOST_HANDED_OVER = 7


class LastTurn(NamedTuple):
    # In an id, it makes an animation play once a turn.
    turn: int
    sentences: list[str]
    # The card that went to the pile, the name that it travels by, and the id of the place it came from.
    card: Face
    fly: str
    source: str
    # "dump", "detonation" or empty.
    blast: str
    victim: int | None
    # The cards that are seen to fly to the victim.
    dumped: list[Face]
    # Who put a card into their own reserve, and the id of the place it came from.
    yielder: int | None
    penalty_source: str
    took_up: int | None


def last_turn_of(scene: DetonatorScene) -> LastTurn:
    presenter, knowledge = scene.presenter, scene.view.knowledge
    facts = {event.kind: event.facts for event in knowledge.last_turn}
    laid = next(kind for kind in (events.FLIPPED, *LAYING) if kind in facts)
    seat, rank = facts[laid][:2]
    hand = "dt-hand" if seat == scene.seat else f"dt-hand-{seat}"
    card, turn = face(presenter, rank), knowledge.position.turns_played
    fly, source = f"top-{turn}", hand
    if laid == events.FLIPPED:
        source = "dt-stock"
    elif seat == scene.seat and copies(knowledge.holdings[seat].known_hand(), rank):
        source = f"dt-held-{card.code}"
    elif seat == scene.seat:
        fly = f"held-{card.code}"
    victim, *dumped = facts.get(events.DUMPED, (None,))
    return LastTurn(
        turn=turn,
        sentences=_caption(scene),
        card=card,
        fly=fly,
        source=source,
        blast="detonation" if laid == events.DETONATED else "dump" if dumped else "",
        victim=victim,
        dumped=[face(presenter, rank) for rank in dumped[-MOST_HANDED_OVER:]],
        yielder=seat if events.DREW in facts or events.PUT_AWAY in facts else None,
        penalty_source="dt-stock" if events.DREW in facts else hand,
        took_up=seat if events.TOOK_UP in facts else None,
    )


def _caption(scene: DetonatorScene) -> list[str]:
    """The card played in full, and the rest in brief, since its room is small."""
    presenter, in_full = scene.presenter, (events.FLIPPED, events.PLAYED, events.DETONATED)
    sentences = (
        (presenter.sentence if event.kind in in_full else presenter.brief)(event.without_secret(), scene.seat)
        for event in scene.view.knowledge.last_turn
    )
    return [sentence for sentence in sentences if sentence]
