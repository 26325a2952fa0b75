# mypyc: compiled
"""The position, and the rules: what is legal, and what each action does."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.bits import bit, listed
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, Position
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.rules.actions import (
    DEAL,
    DETONATE,
    DRAW,
    FLIP,
    PLAY,
    YIELD,
    detonations,
    rank_of,
    verb_of,
    with_each,
    with_rank,
)
from spieltisch.games.detonator.rules.cards import (
    NO_CARD,
    at_least,
    copies,
    count,
    highest,
    lowest,
    one,
    one_of_each,
    random_card,
    unpack,
)
from spieltisch.games.detonator.rules.variant import Variant


@final
class DetonatorPosition(Position):
    def __init__(self, variant: Variant) -> None:
        super().__init__(variant.players)
        self.variant = variant
        # Whose turn it is, also while chance deals or draws for them.
        self.turn: i64 = 0
        self.turns_played: i64 = 0
        self.chance_verb: i64 = DEAL
        self.stock: i64 = variant.deck
        self.pile: i64 = 0
        self.top: i64 = NO_CARD
        # Fields and not lists, which would box the cards and slow down every copy.
        self.hand_0: i64 = 0
        self.hand_1: i64 = 0
        self.hand_2: i64 = 0
        self.hand_3: i64 = 0
        self.reserve_0: i64 = 0
        self.reserve_1: i64 = 0
        self.reserve_2: i64 = 0
        self.reserve_3: i64 = 0

    def copy(self) -> "DetonatorPosition":
        twin = DetonatorPosition(self.variant)
        twin.copy_standing(self)
        twin.turn, twin.turns_played, twin.chance_verb = self.turn, self.turns_played, self.chance_verb
        twin.stock, twin.pile, twin.top = self.stock, self.pile, self.top
        for seat in range(self.seats):
            twin.set_hand(seat, self.hand(seat))
            twin.set_reserve(seat, self.reserve(seat))
        return twin

    def hand(self, seat: i64) -> i64:
        if seat < 2:
            return self.hand_0 if seat == 0 else self.hand_1
        return self.hand_2 if seat == 2 else self.hand_3

    def reserve(self, seat: i64) -> i64:
        if seat < 2:
            return self.reserve_0 if seat == 0 else self.reserve_1
        return self.reserve_2 if seat == 2 else self.reserve_3

    def set_hand(self, seat: i64, cards: i64) -> None:
        if seat == 0:
            self.hand_0 = cards
        elif seat == 1:
            self.hand_1 = cards
        elif seat == 2:
            self.hand_2 = cards
        else:
            self.hand_3 = cards

    def set_reserve(self, seat: i64, cards: i64) -> None:
        if seat == 0:
            self.reserve_0 = cards
        elif seat == 1:
            self.reserve_1 = cards
        elif seat == 2:
            self.reserve_2 = cards
        else:
            self.reserve_3 = cards

    def add_to_reserve(self, seat: i64, cards: i64) -> None:
        self.set_reserve(seat, self.reserve(seat) + cards)

    def take_from_hand(self, rank: i64) -> None:
        self.set_hand(self.turn, self.hand(self.turn) - one(rank))

    def cards_left(self, seat: i64) -> i64:
        return count(self.hand(seat) + self.reserve(seat))

    def next_seat(self) -> i64:
        return i64(0) if self.turn + 1 == self.seats else self.turn + 1

    def previous_seat(self) -> i64:
        return (self.seats if self.turn == 0 else self.turn) - 1

    def other_seats(self) -> i64:
        """All but the one on turn, as a bit set."""
        return bit(self.seats) - 1 - bit(self.turn)

    def armed(self) -> bool:
        return count(self.pile) >= self.variant.fuse

    def high_enough(self) -> i64:
        """The cards of the hand that equal or beat the top card. On an empty pile, all do."""
        hand = self.hand(self.turn)
        return hand if self.top == NO_CARD else at_least(hand, self.top)

    def may_detonate(self) -> bool:
        return self.armed() and copies(self.hand(self.turn), self.variant.seven) > 0

    def playable(self) -> i64:
        """One card of each rank that may be played. On an armed pile a 7 can only detonate."""
        cards = one_of_each(self.high_enough())
        return cards & ~one(self.variant.seven) if self.armed() else cards

    def may_yield(self) -> bool:
        """Not if it would put a 7 on the armed pile."""
        if self.high_enough():
            return False
        return not (self.armed() and lowest(self.hand(self.turn)) == self.variant.seven)

    def choices(self) -> i64:
        """The legal actions, as a bit set."""
        if self.actor == CHANCE:
            return with_each(self.chance_verb, one_of_each(self.stock))
        actions = with_each(PLAY, self.playable())
        if self.may_detonate():
            actions |= detonations(self.other_seats())
        return actions | bit(YIELD) if self.may_yield() else actions

    def legal(self) -> list[int]:
        return listed(self.choices())

    def odds(self, action: i64) -> i64:
        return copies(self.stock, rank_of(action))

    def apply(self, action: i64) -> None:
        if action == YIELD:
            self.yield_turn()
        elif action >= DETONATE:
            self.detonate(action - DETONATE)
        elif verb_of(action) == PLAY:
            self.play(rank_of(action))
        elif verb_of(action) == DRAW:
            self.draw(rank_of(action))
        elif verb_of(action) == DEAL:
            self.deal(rank_of(action))
        else:
            self.flip(rank_of(action))

    def deal(self, rank: i64) -> None:
        if self.log is not None:
            self.tell(events.DEALT, (self.turn,), (rank,), bit(self.turn))
        self.stock -= one(rank)
        self.set_hand(self.turn, self.hand(self.turn) + one(rank))
        self.turn = self.next_seat()
        if count(self.hand(self.turn)) == self.variant.hand_size:
            self.chance_verb = FLIP

    def flip(self, rank: i64) -> None:
        if self.log is not None:
            self.tell(events.FLIPPED, (self.turn, rank))
        self.stock -= one(rank)
        self.put_on_pile(rank)
        self.chance_verb = DRAW
        self.actor = self.turn

    def put_on_pile(self, rank: i64) -> None:
        self.pile += one(rank)
        self.top = rank

    def play(self, rank: i64) -> None:
        """A card equal to the top card dumps the pile on the previous player."""
        if self.log is not None:
            self.tell(events.PLAYED, (self.turn, rank, self.top))
        self.take_from_hand(rank)
        if rank == self.top:
            self.dump(rank, self.previous_seat())
        else:
            self.put_on_pile(rank)
        self.end_turn()

    def detonate(self, victim: i64) -> None:
        if self.log is not None:
            self.tell(events.DETONATED, (self.turn, self.variant.seven, victim))
        self.take_from_hand(self.variant.seven)
        self.dump(self.variant.seven, victim)
        self.end_turn()

    def dumped_with(self, rank: i64) -> i64:
        """What the victim gets if this card dumps the pile."""
        return self.pile + one(rank) if self.variant.dumps_all else self.pile

    def dump(self, rank: i64, victim: i64) -> None:
        cards = self.dumped_with(rank)
        if self.log is not None:
            self.tell(events.DUMPED, (victim, *unpack(cards)))
        self.add_to_reserve(victim, cards)
        self.pile, self.top = 0, NO_CARD
        if not self.variant.dumps_all:
            self.put_on_pile(rank)

    def yield_turn(self) -> None:
        """It costs a card from the stock, and after that the hand's highest, unless that is its only one."""
        if self.log is not None:
            self.tell(events.YIELDED, (self.turn, self.top))
        if self.stock:
            self.actor = CHANCE
            return
        if count(self.hand(self.turn)) > 1:
            self.put_away_highest()
        self.lay_lowest()

    def draw(self, rank: i64) -> None:
        """Nobody sees the card, not even its owner."""
        self.stock -= one(rank)
        if self.log is not None:
            self.tell(events.DREW, (self.turn, count(self.stock)), (rank,))
        self.add_to_reserve(self.turn, one(rank))
        self.lay_lowest()

    def put_away_highest(self) -> None:
        rank = highest(self.hand(self.turn))
        if self.log is not None:
            self.tell(events.PUT_AWAY, (self.turn,), (rank,), bit(self.turn))
        self.take_from_hand(rank)
        self.add_to_reserve(self.turn, one(rank))

    def lay_lowest(self) -> None:
        rank = lowest(self.hand(self.turn))
        if self.log is not None:
            self.tell(events.LAID_LOWEST, (self.turn, rank))
        self.take_from_hand(rank)
        self.put_on_pile(rank)
        self.end_turn()

    def end_turn(self) -> None:
        self.turns_played += 1
        if self.hand(self.turn) == 0:
            if self.reserve(self.turn) == 0:
                self.finish(bit(self.turn), "out")
                return
            self.take_up_reserve()
        if self.turns_played == self.variant.max_turns:
            self.finish(self.alone_with_fewest() if self.variant.fewest_wins else 0, "turn-limit")
        else:
            self.turn = self.next_seat()
            self.actor = self.turn

    def take_up_reserve(self) -> None:
        cards = self.reserve(self.turn)
        if self.log is not None:
            self.tell(events.TOOK_UP, (self.turn, count(cards)), unpack(cards), bit(self.turn))
        self.set_hand(self.turn, cards)
        self.set_reserve(self.turn, 0)

    def alone_with_fewest(self) -> i64:
        """The one seat with the fewest cards, as a bit set; empty if there are several."""
        fewest = self.cards_left(0)
        winner = bit(0)
        for seat in range(1, self.seats):
            left = self.cards_left(seat)
            if left < fewest:
                fewest, winner = left, bit(seat)
            elif left == fewest:
                winner = 0
        return winner

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        return unpack(self.hand(seat))

    def random_action(self, dice: Dice) -> i64:
        if self.actor == CHANCE:
            return with_rank(self.chance_verb, random_card(self.stock, dice))
        return dice.member(self.choices())
