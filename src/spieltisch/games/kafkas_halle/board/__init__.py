"""Kafkas Halle in the browser: a grey office, a hall that turns, and stamped permits."""

from spieltisch.authoring.board import Scene
from spieltisch.games.kafkas_halle.board.desk import desk
from spieltisch.games.kafkas_halle.board.docket import docket
from spieltisch.games.kafkas_halle.board.floor import floor
from spieltisch.games.kafkas_halle.board.office import Office
from spieltisch.games.kafkas_halle.board.people import people
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.cards import total
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter


def arrange(scene: Scene[KafkaPresenter, KafkaKnowledge]) -> dict[str, object]:
    office = Office(scene)
    table = office.table
    return {
        "floor": floor(office),
        "people": people(office),
        "docket": docket(office),
        "desk": desk(office),
        "letters": office.letters,
        "turn": min(table.turns + 1, table.max_turns),
        "deck": total(table.deck),
        "discards": total(table.discards),
    }
