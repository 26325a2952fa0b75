"""The table in a browser. `arrange` returns the variables of board.html."""

from spieltisch.authoring import Scene
from whist.rules import RANKS, code, rank, suit


def arrange(scene: Scene) -> dict[str, object]:
    table = scene.view.knowledge.table

    def face(card: int) -> dict[str, object]:
        corner = RANKS[rank(card)]
        return {
            "id": code(card),
            "step": f"play {code(card)}",
            "name": scene.presenter.card(card),
            "corner": corner if corner.isdigit() else corner[0].upper(),
            "sign": "♣♦♥♠"[suit(card)],
        }

    return {
        "won": table.won,
        "trick": {seat: face(card) for seat, card in table.trick},
        "hand": [] if scene.seat is None else [face(card) for card in table.own_cards(scene.seat)],
    }
