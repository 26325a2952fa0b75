"""Rules of thumb for the bots `easy` and `search`, and a tensor for agents that learn."""

from spieltisch.authoring import Dice, Encoding, Policy, TensorWriter
from whist.knowledge import UNSEEN, Seen
from whist.rules import CARDS, HAND, SUITS, Table


class RulesOfThumb(Policy):
    def playout_action(self, position: Table, dice: Dice) -> int:
        """Lead the best card. Then beat the trick as cheaply as possible, or else throw the worst card."""
        cards = sorted(position.legal(), key=position.strength)
        if not position.trick:
            return cards[-1]
        best = max(position.strength(card) for _, card in position.trick)
        return next((card for card in cards if position.strength(card) > best), cards[0])


def write(tensor: TensorWriter, seen: Seen, seat: int) -> None:
    table = seen.table
    tensor.members("hand", sum(1 << card for card in table.hands[seat] if card != UNSEEN), len(CARDS))
    tensor.members("played", sum(1 << card for card in table.played), len(CARDS))
    clockwise = [(seat + offset) % table.seats for offset in range(table.seats)]
    for other in clockwise:
        tensor.one_of("trick", dict(table.trick).get(other, -1), len(CARDS))
    for other in clockwise:
        tensor.members("voids", sum(1 << void for who, void in seen.voids if who == other), len(SUITS))
    for other in clockwise:
        tensor.share("won", table.won[other], HAND)


ENCODING = Encoding(write, chance_verbs=("deal",), longest=lambda options: 2 * len(CARDS))
