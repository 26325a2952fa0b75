"""The places that light up, for each card that can be picked."""

from functools import cache
from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.bits import has, lowest
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.actions import PLACE_NAMES
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter
from spieltisch.text.words import capitalised

NO_PICK = "none"


class Target(NamedTuple):
    # A step, or for the card that Dionysus is to move a further pick.
    step: str
    pick: str
    # Where on the field it lies, as classes, and the sign that it bears.
    at: str
    sign: str
    label: str
    tip: str


class Stage(NamedTuple):
    """The targets that show during certain picks."""

    when: str
    targets: list[Target]


@cache
def picks_for(step: str) -> tuple[str, ...]:
    """The cards in the hand, by name, that lead to the step."""
    match step.split():
        case ["place", name, _]:
            return (name,)
        case ["pegasus", _]:
            return "pegasus", "stolen-pegasus"
        case ["pythia" | "god" | "sirens" | "hades" | "persephone" | "dionysus" as name, *_]:
            return (name,)
    return ()


def stages(scene: Scene[HeraPresenter, HeraKnowledge]) -> dict[str, list[Stage]]:
    """By the part of the board that they lie on: field, hand (the far one), far-pile and near-pile."""
    found: dict[str, dict[str, list[Target]]] = {"field": {}, "hand": {}, "far-pile": {}, "near-pile": {}}
    for step in scene.legal:
        if aim := _aim(scene, step):
            part, at, sign = aim
            verb, *words = step.split()
            when = f"dionysus/{words[0]}" if verb == "dionysus" else " ".join(picks_for(step)) or NO_PICK
            label = ", ".join(scene.presenter.labels(scene.view, step))
            # There may be a hundred of these, and the sign says enough.
            tip = "" if verb in ("place", "dionysus") else _tip(scene, step, label)
            found[part].setdefault(when, []).append(Target(step, "", at, sign, label, tip))
    for when in [when for when in found["field"] if when.startswith("dionysus/")]:
        place = when.partition("/")[2]
        label = scene.presenter.say("move the card at {place}", place=place)
        source = Target("", when, _cell("near", place), "move", label, "")
        found["field"].setdefault("dionysus", []).append(source)
        found["field"][when].append(source)
    return {part: [Stage(*stage) for stage in staged.items()] for part, staged in found.items()}


def _tip(scene: Scene[HeraPresenter, HeraKnowledge], step: str, label: str) -> str:
    return "\n".join(map(capitalised, filter(None, (label, scene.presenter.note(scene.view, step)))))


def _aim(scene: Scene[HeraPresenter, HeraKnowledge], step: str) -> tuple[str, str, str] | None:
    """The part of the board, the cell and the sign; None for a step that has a button of its own."""
    own = scene.view.imagined.own
    match step.split():
        case ["place" | "dionysus", _, place]:
            return (
                "field",
                _cell("near", place),
                "push" if has(own.taken, PLACE_NAMES.index(place)) else "add",
            )
        case ["god", lane]:
            return "field", _cell("near", f"{lane}1"), "push"
        case ["put", lane]:
            return "field", _cell("far", f"{lane}1"), "push"
        case ["pegasus" | "pythia" as verb, "hand"]:
            return "hand", "", "aim" if verb == "pegasus" else "look"
        case ["pegasus", lane]:
            return "field", _cell("far", f"{lane}1"), "aim"
        case ["pythia", lane]:
            return "field", f"hz-{lane} hz-far-all", "look"
        case ["sirens"]:
            return "far-pile", "", "take"
        case ["persephone"]:
            return "near-pile", "", "take"
        case ["recall"]:
            return "field", _cell("near", PLACE_NAMES[lowest(own.figure)]), "recall"
    return None


def _cell(side: str, place: str) -> str:
    return f"hz-{place[0]} hz-{side}{place[1]}"
