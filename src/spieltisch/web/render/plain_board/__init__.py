"""The board of a game that brings none: its table in words, and its steps as buttons."""

from spieltisch.authoring.board import Scene


def arrange(scene: Scene) -> dict[str, object]:
    presenter, view = scene.presenter, scene.view
    return {
        "table_lines": presenter.table(view),
        "hand_lines": presenter.hand(view),
        "steps": {step: " ".join(presenter.labels(view, step)) for step in scene.legal},
    }
