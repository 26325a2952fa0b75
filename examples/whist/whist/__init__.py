"""Pocket Whist: five tricks, in which you must follow suit."""

from spieltisch import CHANCE
from spieltisch.authoring import Option, Options, Phrase, Title
from whist.knowledge import Seen
from whist.rules import CARDS, DEAL, Table, code


class Whist(Title):
    id = "whist"
    options = (Option("players", 3, (2, 3, 4)), Option("trumps", False, (False, True)))
    presenter = "whist.words:WhistPresenter"
    # These three are optional.
    board = "whist.board"
    policy = "whist.bots:RulesOfThumb"
    tensor = "whist.bots:ENCODING"

    def start(self, options: Options) -> Table:
        return Table(int(options["players"]), bool(options["trumps"]))

    def knowledge(self, options: Options) -> Seen:
        return Seen(self.start(options))

    def notation(self, options: Options) -> dict[int, str]:
        plays = {card: f"play {code(card)}" for card in CARDS}
        return plays | {DEAL + card: f"deal {code(card)}" for card in CARDS}

    def refusal(self, position: Table, action: int) -> Phrase:
        if position.actor == CHANCE or action >= DEAL:
            return Phrase("First the cards are dealt, each once. Then they are played.")
        if action not in position.hands[position.actor]:
            return Phrase("That card is not in your hand.")
        return Phrase("You must follow suit.")
