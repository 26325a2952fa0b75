"""Doubt: two hidden dice, and rising claims about their total."""

from doubt.rules import DOUBT, ROLL, TOTALS, Round, Seen
from spieltisch.authoring import Options, Phrase, Position, Title


class Doubt(Title):
    id = "doubt"
    presenter = "doubt.words:DoubtPresenter"

    def start(self, options: Options) -> Round:
        return Round()

    def knowledge(self, options: Options) -> Seen:
        return Seen(Round())

    def notation(self, options: Options) -> dict[int, str]:
        rolls = {ROLL + face: f"roll {face}" for face in range(1, 7)}
        return {DOUBT: "doubt", **{total: f"claim {total}" for total in TOTALS}, **rolls}

    def refusal(self, position: Position, action: int) -> Phrase:
        return Phrase("First both dice are rolled. Then each claim must be raised or doubted.")
