"""The viewer's cards, and what a click on each would do."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.games.detonator.board.faces import Face, stacked
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import highest
from spieltisch.games.detonator.text.presenter import DetonatorPresenter
from spieltisch.text.words import capitalised


class Held(NamedTuple):
    face: Face
    label: str
    tip: str
    # "idle" off turn, else "low", "plays", "dumps" or "detonates".
    use: str
    # None for a 7 whose victim has yet to be chosen.
    step: str | None


def hand_of(
    presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge]
) -> list[Held]:
    if scene.seat is None:
        return []
    cards = scene.view.knowledge.holdings[scene.seat].known_hand()
    return [_held(presenter, scene, face) for face in stacked(presenter, cards)]


def yield_note(presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge]) -> str:
    """Empty unless the viewer may yield."""
    return presenter.note(scene.view, "yield") if "yield" in scene.legal else ""


def _held(
    presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge], face: Face
) -> Held:
    use, step = _use(presenter, scene, face)
    if step is None:
        note = presenter.say("Choose who gets the pile.")
    else:
        note = presenter.note(scene.view, step) if step in scene.legal else ""
    name = presenter.deck.name(face.rank)
    if face.copies > 1:
        name += f" \N{MULTIPLICATION SIGN}{face.copies}"
    # Never the bare name: Orca drops one of a single character, and its braille does not say "greyed".
    if note:
        label = presenter.say("{card}: {effect}", card=name, effect=note)
    elif use == "low":
        label = presenter.say("{card}: cannot be played now", card=name)
    else:
        label = presenter.say("play {card}", card=name)
    text = presenter.deck.text(face.rank, highest(presenter.variant.deck))
    return Held(face, label, f"{capitalised(label)}\n{text}", use, step)


def _use(
    presenter: DetonatorPresenter, scene: Scene[DetonatorPresenter, DetonatorKnowledge], face: Face
) -> tuple[str, str | None]:
    play = f"play {face.code}"
    detonations = [step for step in scene.legal if step.startswith("detonate")]
    if detonations and face.rank == presenter.variant.seven:
        return "detonates", detonations[0] if len(detonations) == 1 else None
    if play not in scene.legal:
        return "low" if scene.legal else "idle", play
    return "dumps" if face.rank == scene.view.knowledge.table.top else "plays", play
