"""The Hera and Zeus table in the browser: three friezes of a painted vase."""

from spieltisch.authoring.board import Scene
from spieltisch.games.hera_and_zeus.board import field, hand, last_turn, players, targets
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter


def arrange(scene: Scene[HeraPresenter, HeraKnowledge]) -> dict[str, object]:
    return {
        "near": players.player(scene, scene.near),
        "far": players.player(scene, 1 - scene.near),
        "seen": players.seen(scene),
        "lanes": field.lanes(scene),
        "rows": field.rows(scene),
        "stages": targets.stages(scene),
        "hand": hand.hand(scene, scene.near),
        "tray": hand.tray(scene),
        "last_turn": last_turn.last_turn(scene),
    }
