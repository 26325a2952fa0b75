"""Kafkas Halle in the browser: a grey office, a hall that turns, and stamped permits."""

from spieltisch.authoring.board import Scene
from spieltisch.games.kafkas_halle.board.case_file import case_file
from spieltisch.games.kafkas_halle.board.hall import drawn_hall
from spieltisch.games.kafkas_halle.board.hand import hand
from spieltisch.games.kafkas_halle.board.players import players
from spieltisch.games.kafkas_halle.board.viewer import Viewer
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.cards import total
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter


def arrange(scene: Scene[KafkaPresenter, KafkaKnowledge]) -> dict[str, object]:
    viewer = Viewer(scene)
    position = viewer.position
    return {
        "hall": drawn_hall(viewer),
        "players": players(viewer),
        "file": case_file(viewer),
        "hand": hand(viewer),
        "hand_size": position.variant.hand_size,
        "letters": viewer.letters,
        "turn": min(position.turns + 1, position.max_turns),
        "deck": total(position.deck),
        "discards": total(position.discards),
    }
