"""The board of a game that brings none: its table in words, and its steps as buttons."""

from spieltisch.authoring.board import Scene


def arrange(scene: Scene) -> dict[str, object]:
    presenter, view = scene.presenter, scene.view
    return {
        "lines": [*presenter.table(view), *presenter.hand(view)],
        "steps": {step: " ".join(presenter.labels(view, step)) for step in scene.legal},
    }
