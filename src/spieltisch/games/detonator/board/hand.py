"""The viewer's cards, and what a click on each would do."""

from functools import lru_cache
from typing import NamedTuple

from spieltisch.games.detonator.board.faces import Face, stacked
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.text.names import CardNames
from spieltisch.text.words import capitalised


class HandCard(NamedTuple):
    face: Face
    label: str
    tip: str
    # "idle" off turn, else "low", "plays", "dumps" or "detonates".
    use: str
    # None for a 7 whose victim has yet to be chosen.
    step: str | None


def hand_of(scene: DetonatorScene) -> list[HandCard]:
    if scene.seat is None:
        return []
    names = scene.presenter.card_names
    faces = stacked(names, scene.view.knowledge.holdings[scene.seat].known_hand())
    if not scene.legal:
        return [_worded(names, face, "idle", f"play {face.code}", "") for face in faces]
    detonations = [step for step in scene.legal if step.startswith("detonate")]
    return [_hand_card(scene, face, detonations) for face in faces]


def yield_note(scene: DetonatorScene) -> str:
    """Empty unless the viewer may yield."""
    return scene.presenter.note(scene.view, "yield") if "yield" in scene.legal else ""


def _hand_card(scene: DetonatorScene, face: Face, detonations: list[str]) -> HandCard:
    presenter = scene.presenter
    use, step = _use(scene, face, detonations)
    if step is None:
        note = presenter.say("Choose who gets the pile.")
    else:
        note = presenter.note(scene.view, step) if step in scene.legal else ""
    return _worded(presenter.card_names, face, use, step, note)


@lru_cache(maxsize=2000)
def _worded(names: CardNames, face: Face, use: str, step: str | None, note: str) -> HandCard:
    name = names.name(face.rank)
    if face.copies > 1:
        name += f" \N{MULTIPLICATION SIGN}{face.copies}"
    # Never the bare name: Orca drops one of a single character, and its braille does not say "greyed".
    if note:
        label = names.words.say("{card}: {effect}", card=name, effect=note)
    elif use == "low":
        label = names.words.say("{card}: cannot be played now", card=name)
    else:
        label = names.words.say("play {card}", card=name)
    text = names.text(face.rank)
    return HandCard(face, label, f"{capitalised(label)}\n{text}", use, step)


def _use(scene: DetonatorScene, face: Face, detonations: list[str]) -> tuple[str, str | None]:
    play = f"play {face.code}"
    if detonations and face.rank == scene.presenter.variant.seven:
        return "detonates", detonations[0] if len(detonations) == 1 else None
    if play not in scene.legal:
        return "low", play
    return "dumps" if face.rank == scene.view.knowledge.position.top else "plays", play
