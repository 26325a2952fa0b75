"""The Hera and Zeus table in the browser: three friezes of a painted vase."""

from spieltisch.authoring.board import Scene
from spieltisch.games.hera_and_zeus.board import field, hand, news, players, targets
from spieltisch.games.hera_and_zeus.board.journeys import journeys_of
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter


def arrange(scene: Scene[HeraPresenter, HeraKnowledge]) -> dict[str, object]:
    journeys = journeys_of(scene)
    held = hand.hand(scene, journeys, scene.near)
    return {
        "near": players.player(scene, journeys, scene.near),
        "far": players.player(scene, journeys, 1 - scene.near),
        "seen": players.seen(scene),
        "lanes": field.lanes(scene, journeys),
        "stages": targets.stages(scene),
        "hand": held,
        "playable": [card for card in held or () if card.playable],
        "tray": hand.tray(scene),
        "news": news.news(scene, journeys.first_recent),
    }
