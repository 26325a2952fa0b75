"""The Hera and Zeus table in the browser: three friezes of a painted vase."""

from spieltisch.authoring.board import Scene
from spieltisch.games.hera_and_zeus.board import field, hand, news, players, targets
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.table import HERA
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter


def arrange(scene: Scene[HeraPresenter, HeraKnowledge]) -> dict[str, object]:
    near = HERA if scene.seat is None else scene.seat
    return {
        "near": players.player(scene, near),
        "far": players.player(scene, 1 - near),
        "seen": players.seen(scene, near),
        "lanes": field.lanes(scene, near),
        "rows": field.rows(scene, near),
        "stages": targets.stages(scene),
        "hand": hand.hand(scene, near),
        "tray": hand.tray(scene),
        "news": news.news(scene, near),
    }
