# mypyc: compiled
"""What a seat knows, as numbers. Places are listed clockwise from the seat's own."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.core.tensor import Encoding, TensorWriter, seen_from
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.cards import CARDS, MOON, SUN
from spieltisch.games.twilight.rules.match import NOBODY, TRICKS, cult_at


def write(tensor: TensorWriter, knowledge: TwilightKnowledge, seat: i64) -> None:
    position, match = knowledge.position, knowledge.position.match
    own = match.place_of(seat, position.deal)
    tensor.one_of("place", own, 4)
    for offset in range(i64(4)):
        tensor.members("hands", knowledge.seen_in((own + offset) & 3), CARDS)
    tensor.members("unseen", knowledge.unseen, CARDS)
    for offset in range(i64(4)):
        tensor.field("backs", 2)
        tensor.put(MOON, knowledge.backs((own + offset) & 3, MOON), TRICKS)
        tensor.put(SUN, knowledge.backs((own + offset) & 3, SUN), TRICKS)
    tensor.one_of("turn", seen_from(own, position.turn, 4), 4)
    tensor.one_of("asked", seen_from(own, position.asked, 4), 4)
    tensor.members("trick", position.trick, CARDS)
    tensor.one_of("trick_size", position.cards_in_trick(), 4)
    tensor.one_of("best_card", i64(NOBODY) if position.best_place == NOBODY else position.best_card, CARDS)
    tensor.one_of("best_place", seen_from(own, position.best_place, 4), 4)
    tensor.members("waiting", position.waiting, CARDS)
    tensor.members("taken", position.taken(cult_at(own)), CARDS)
    tensor.members("taken", position.taken(1 - cult_at(own)), CARDS)
    tensor.field("totals", match.parties)
    for party in range(match.parties):
        tensor.put(
            seen_from(match.party_of(seat), party, match.parties), position.totals[party], 2 * match.target
        )
    tensor.share("deal", position.deal, match.max_deals)


def longest(options: Options) -> int:
    """Each card is dealt, perhaps asked for, and played."""
    return 3 * CARDS * int(options["max_deals"])


ENCODING: Final = Encoding(write, ("deal",), longest)
