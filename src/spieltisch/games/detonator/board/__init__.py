"""The Detonator table in the browser."""

from spieltisch.games.detonator.board.hand import hand_of, yield_note
from spieltisch.games.detonator.board.middle import clock_of, pile_of
from spieltisch.games.detonator.board.news import earlier_turns, news_of
from spieltisch.games.detonator.board.players import players_of
from spieltisch.games.detonator.cards import count
from spieltisch.games.detonator.presenter import DetonatorPresenter, knowledge_of
from spieltisch.kit.scene import Scene


def arrange(scene: Scene) -> dict[str, object]:
    presenter = scene.presenter
    assert isinstance(presenter, DetonatorPresenter)
    near, *others = players_of(presenter, scene)
    return {
        "near": near,
        "others": others,
        "hand": hand_of(presenter, scene),
        "yield_note": yield_note(presenter, scene),
        "must_detonate": bool(scene.legal) and all(step.startswith("detonate") for step in scene.legal),
        "pile": pile_of(presenter, scene.view),
        "stock": count(knowledge_of(scene.view).table.stock),
        "clock": clock_of(presenter, scene.view),
        "earlier": earlier_turns(presenter, scene),
        "news": news_of(presenter, scene),
    }
