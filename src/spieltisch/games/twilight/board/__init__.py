"""The Twilight table in a browser: four hands round a dial, at dusk."""

from spieltisch.authoring.board import Scene
from spieltisch.games.twilight.board.players import players
from spieltisch.games.twilight.board.tally import cults, sheet
from spieltisch.games.twilight.board.tricks import history, tricks, waiting
from spieltisch.games.twilight.board.viewer import Viewer
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.text.presenter import TwilightPresenter


def arrange(scene: Scene[TwilightPresenter, TwilightKnowledge]) -> dict[str, object]:
    viewer = Viewer(scene)
    trick, last_trick = tricks(viewer)
    return {
        "progress": viewer.presenter.progress(scene.view),
        "history": history(viewer),
        "players": players(viewer),
        "trick": trick,
        "last_trick": last_trick,
        "waiting": waiting(viewer),
        "cults": cults(viewer),
        "sheet": sheet(viewer),
    }
