"""The Detonator table in the browser."""

from spieltisch.games.detonator.board.fuse import cords
from spieltisch.games.detonator.board.hand import hand_of, yield_note
from spieltisch.games.detonator.board.last_turn import last_turn_of
from spieltisch.games.detonator.board.middle import countdown_of, pile_of
from spieltisch.games.detonator.board.moves import hits_of, moves_of, turns_of
from spieltisch.games.detonator.board.players import players_of
from spieltisch.games.detonator.board.scene import DetonatorScene
from spieltisch.games.detonator.rules.cards import count


def arrange(scene: DetonatorScene) -> dict[str, object]:
    near, *others = players_of(scene)
    turns = turns_of(scene)
    return {
        "near": near,
        "others": others,
        "hand": hand_of(scene),
        "yield_note": yield_note(scene),
        "must_detonate": bool(scene.legal) and all(step.startswith("detonate") for step in scene.legal),
        "pile": pile_of(scene),
        "cords": cords(scene.presenter.variant.fuse),
        "stock": count(scene.view.knowledge.position.stock),
        "countdown": countdown_of(scene),
        "moves": moves_of(scene, turns),
        "hits": hits_of(scene, turns),
        "last_turn": last_turn_of(scene),
    }
