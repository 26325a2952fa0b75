"""The Detonator table in the browser."""

from spieltisch.authoring.board import Scene
from spieltisch.games.detonator.board.hand import hand_of, yield_note
from spieltisch.games.detonator.board.middle import clock_of, pile_of
from spieltisch.games.detonator.board.news import earlier_turns, news_of
from spieltisch.games.detonator.board.players import players_of
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import count
from spieltisch.games.detonator.text.presenter import DetonatorPresenter


def arrange(scene: Scene[DetonatorPresenter, DetonatorKnowledge]) -> dict[str, object]:
    presenter = scene.presenter
    near, *others = players_of(presenter, scene)
    return {
        "near": near,
        "others": others,
        "hand": hand_of(presenter, scene),
        "yield_note": yield_note(presenter, scene),
        "must_detonate": bool(scene.legal) and all(step.startswith("detonate") for step in scene.legal),
        "pile": pile_of(presenter, scene.view),
        "stock": count(scene.view.knowledge.table.stock),
        "clock": clock_of(presenter, scene.view),
        "earlier": earlier_turns(presenter, scene),
        "news": news_of(presenter, scene),
    }
