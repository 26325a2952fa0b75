"""The permits that a player can leave standing orders for."""

from collections.abc import Callable
from functools import cache

from spieltisch.authoring.orders import ALLOW, ASK, VETO, Case, OrderBook
from spieltisch.core.errors import Phrase
from spieltisch.games.kafkas_halle.rules.cards import category, shifts_pieces
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition
from spieltisch.games.kafkas_halle.text.names import CATEGORY_NAMES
from spieltisch.games.kafkas_halle.text.perspective import Perspective

CLOSE_STEPS = 3
# In the order of the categories.
KINDS = {
    "move": Phrase("Any move or run-up"),
    "turn": Phrase("Any turning of the hall"),
    "push": Phrase("Any sliding of barriers, or a pull"),
    "manipulation": Phrase("Any extra action or swap"),
}

# Of the position as it is, and as the permit would leave it.
Test = Callable[[KafkaPosition, KafkaPosition], bool]


def _distance(position: KafkaPosition, seat: int) -> tuple[int, int]:
    """The pieces on the seat's way to the exit, and its steps."""
    squares = [square for leg in Perspective(position, seat).way() for square in leg.squares]
    return sum(not position.hall.is_free(position.pieces, square) for square in squares), len(squares)


def _against(seat: int, test: Test) -> Callable[[KafkaPosition], bool]:
    """Only where a veto would stop another player's permit, and not one that lets this seat win."""

    def applies(position: KafkaPosition) -> bool:
        if position.player == seat or position.is_forbidden():
            return False
        after = position.copy()
        if shifts_pieces(position.card):
            after.pieces = position.pieces_after(position.card, position.target)
        return not after.hall.at_their_goals(after.pieces) >> seat & 1 and test(position, after)

    return applies


def _wins(_: KafkaPosition, after: KafkaPosition) -> bool:
    return after.hall.at_their_goals(after.pieces) != 0


def _nearer(seats: list[int], within: int | None = None) -> Test:
    def test(now: KafkaPosition, after: KafkaPosition) -> bool:
        ways = ((_distance(now, seat), _distance(after, seat)) for seat in seats)
        return any(new < old and (within is None or new[1] <= within) for old, new in ways)

    return test


def _of_kind(kind: int) -> Test:
    return lambda now, _: category(now.card) == kind


@cache
def cases(players: int, seat: int) -> list[Case]:
    others = [other for other in range(players) if other != seat]
    return [
        Case(
            "win",
            Phrase("win"),
            Phrase("A permit that lets someone else win"),
            _against(seat, _wins),
            default=VETO,
        ),
        Case(
            "close",
            Phrase("close"),
            Phrase("One that brings someone else within {n} steps of the exit", n=CLOSE_STEPS),
            _against(seat, _nearer(others, CLOSE_STEPS)),
        ),
        *(
            Case(
                "nearer",
                Phrase("nearer {n}", n=other + 1),
                Phrase("One that brings {name} nearer the exit"),
                _against(seat, _nearer([other])),
                about=other,
            )
            for other in others
            if len(others) > 1
        ),
        Case(
            "nearer",
            Phrase("nearer"),
            Phrase("One that brings someone else nearer the exit"),
            _against(seat, _nearer(others)),
        ),
        Case(
            "setback",
            Phrase("setback"),
            Phrase("One that lengthens or blocks my way"),
            _against(seat, lambda now, after: _distance(after, seat) > _distance(now, seat)),
        ),
        *(
            Case(name, CATEGORY_NAMES[kind], text, _against(seat, _of_kind(kind)))
            for kind, (name, text) in enumerate(KINDS.items())
        ),
        Case(
            "mine",
            Phrase("mine"),
            Phrase("A veto that stops my own permit"),
            lambda position: position.player == seat and position.is_forbidden(),
        ),
        # A veto here could revive a permit that someone else has stopped.
        Case(
            "rest", Phrase("rest"), Phrase("Anything else"), lambda _: True, default=ASK, answers=(ALLOW, ASK)
        ),
    ]


def next_turn(position: KafkaPosition, seat: int) -> int:
    return position.turns + (seat - position.player - 1) % position.seats + 1


ORDER_BOOK = OrderBook(cases, "veto", next_turn, usual={"win": VETO, "close": VETO, "rest": ALLOW})
