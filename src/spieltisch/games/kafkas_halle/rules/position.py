# mypyc: compiled
"""The rules of a turn: permits, answers and their effects."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, Position
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.actions import (
    ACTING,
    ALLOW,
    ANSWERING,
    DEALING,
    DESPAIR,
    DRAW,
    END,
    NOBODY,
    PLAY,
    REDRAW,
    TRADING,
    VETO,
    card_of,
    given,
    playing,
    taken,
    target_of,
    trading,
)
from spieltisch.games.kafkas_halle.rules.cards import (
    AIMED,
    DECK,
    EXTRA,
    FOR_ONE_ACTION,
    FOR_TWO_ACTIONS,
    FORWARD,
    HAND_SIZE,
    RUN_UP,
    SWAP,
    TURN,
    VETO_MANIPULATE,
    any_card,
    cards_in,
    category,
    copies,
    cost,
    distinct,
    nth_card,
    one,
    shifts_pieces,
    total,
    veto_against,
)
from spieltisch.games.kafkas_halle.rules.hall import Hall, turned

ACTIONS_A_TURN: Final = 2


@final
class KafkaPosition(Position):
    def __init__(self, hall: Hall, pieces: i64, may_despair: bool, max_turns: i64) -> None:
        super().__init__(hall.seats)
        self.hall, self.may_despair = hall, may_despair
        self.max_turns: i64 = max_turns
        self.pieces: i64 = pieces
        self.quarters: i64 = 0
        self.deck: i64 = DECK
        self.discards: i64 = 0
        self.hand_0: i64 = 0
        self.hand_1: i64 = 0
        self.hand_2: i64 = 0
        self.hand_3: i64 = 0
        self.phase: i64 = DEALING
        # The turns that have ended, and the one in progress.
        self.turns: i64 = 0
        self.player: i64 = 0
        self.actions: i64 = 1
        self.run_ups: i64 = 0
        # The card that waits for answers, and the vetoes on top of it.
        self.card: i64 = 0
        self.target: i64 = NOBODY
        self.vetoes: i64 = 0
        # The seat that discarded last, and the cards that it has yet to draw.
        self.drawer: i64 = 0
        self.owed: i64 = HAND_SIZE * hall.seats

    def copy(self) -> "KafkaPosition":
        twin = KafkaPosition(self.hall, self.pieces, self.may_despair, self.max_turns)
        twin.copy_standing(self)
        twin.quarters, twin.deck, twin.discards = self.quarters, self.deck, self.discards
        twin.hand_0, twin.hand_1 = self.hand_0, self.hand_1
        twin.hand_2, twin.hand_3 = self.hand_2, self.hand_3
        twin.phase, twin.turns, twin.player = self.phase, self.turns, self.player
        twin.actions, twin.run_ups = self.actions, self.run_ups
        twin.card, twin.target, twin.vetoes = self.card, self.target, self.vetoes
        twin.drawer, twin.owed = self.drawer, self.owed
        return twin

    def hand(self, seat: i64) -> i64:
        if seat < 2:
            return self.hand_0 if seat == 0 else self.hand_1
        return self.hand_2 if seat == 2 else self.hand_3

    def add_to_hand(self, seat: i64, cards: i64) -> None:
        if seat == 0:
            self.hand_0 += cards
        elif seat == 1:
            self.hand_1 += cards
        elif seat == 2:
            self.hand_2 += cards
        else:
            self.hand_3 += cards

    def next_seat(self, seat: i64) -> i64:
        return 0 if seat + 1 == self.seats else seat + 1

    def affordable(self) -> i64:
        """One of each card in the player's hand for which enough actions are left."""
        if self.actions == 0:
            return 0
        return distinct(self.hand(self.player), FOR_ONE_ACTION if self.actions == 1 else FOR_TWO_ACTIONS)

    def dispensable(self) -> i64:
        """One of each card that the player may give up in despair."""
        hand = self.hand(self.player)
        return distinct(hand) if self.may_despair and total(hand) >= 2 else 0

    def answered(self) -> i64:
        """The card that is being asked about: the player's, or the last veto."""
        return self.card if self.vetoes == 0 else self.veto_card(self.vetoes - 1)

    def veto_card(self, earlier_vetoes: i64) -> i64:
        return veto_against(self.card) if earlier_vetoes == 0 else VETO_MANIPULATE

    def legal_count(self) -> i64:
        """How many steps the seat that is to act has."""
        if self.phase == ANSWERING:
            return 2 if copies(self.hand(self.actor), self.veto_card(self.vetoes)) else 1
        if self.phase == TRADING:
            return total(distinct(self.hand(self.player))) * total(distinct(self.hand(self.target)))
        cards = self.affordable()
        return total(cards) + total(distinct(cards, AIMED)) * (self.seats - 2) + 1 + total(self.dispensable())

    def nth_legal(self, index: i64) -> i64:
        """Those steps, counted in the order of the menu."""
        if self.phase == ANSWERING:
            return VETO if index else ALLOW
        if self.phase == TRADING:
            own, other = distinct(self.hand(self.player)), distinct(self.hand(self.target))
            return trading(nth_card(own, index // total(other)), nth_card(other, index % total(other)))
        aimed = distinct(self.affordable(), AIMED)
        plain = self.affordable() - aimed
        if index < total(plain):
            return PLAY + nth_card(plain, index)
        index -= total(plain)
        others = self.seats - 1
        if index < total(aimed) * others:
            target = index % others
            return playing(nth_card(aimed, index // others), target + 1 if target >= self.player else target)
        index -= total(aimed) * others
        if index == 0:
            return REDRAW if self.actions else END
        return DESPAIR + nth_card(self.dispensable(), index - 1)

    def legal(self) -> list[int]:
        if self.actor == CHANCE:
            return [DRAW + card for card in cards_in(distinct(self.deck))]
        return [self.nth_legal(index) for index in range(self.legal_count())]

    def odds(self, action: i64) -> i64:
        return copies(self.deck, card_of(action))

    def apply(self, action: i64) -> None:
        if action < DESPAIR:
            self.draw(card_of(action))
        elif action == ALLOW:
            self.allow()
        elif action < PLAY:
            self.despair(card_of(action))
        elif action < REDRAW:
            self.play(card_of(action), target_of(action))
        elif action == REDRAW:
            self.redraw()
        elif action == VETO:
            self.veto()
        elif action == END:
            if self.log is not None:
                self.tell("ended", (self.player,))
            self.end_turn()
        else:
            self.trade(given(action), taken(action))

    def discard(self, seat: i64, cards: i64) -> None:
        self.add_to_hand(seat, -cards)
        self.discards += cards

    def replace(self, seat: i64, cards: i64) -> None:
        self.discard(seat, cards)
        self.drawer, self.owed = seat, total(cards)
        self.call_for_card()

    def call_for_card(self) -> None:
        self.actor = CHANCE
        if self.deck == 0:
            self.deck, self.discards = self.discards, 0
            if self.log is not None:
                self.tell("reshuffled", (total(self.deck),))

    def draw(self, card: i64) -> None:
        seat = self.drawer
        self.deck -= one(card)
        self.add_to_hand(seat, one(card))
        self.owed -= 1
        if self.log is not None:
            events.drawn(self, seat, card)
        if self.phase == DEALING:
            self.drawer = self.next_seat(seat)
        if self.owed:
            self.call_for_card()
        elif self.phase == ANSWERING:
            self.ask_after(seat)
        elif self.phase == DEALING:
            self.begin_turn(0, 1)
        else:
            self.go_on()

    def play(self, card: i64, target: i64) -> None:
        if self.log is not None:
            self.tell("played", (self.player, card, target))
        self.actions -= cost(card)
        self.phase, self.card, self.target, self.vetoes = ANSWERING, card, target, 0
        self.replace(self.player, one(card))

    def redraw(self) -> None:
        if self.log is not None:
            self.tell("redrew", (self.player, *cards_in(self.hand(self.player))))
        self.actions -= 1
        self.replace(self.player, self.hand(self.player))

    def despair(self, card: i64) -> None:
        self.discard(self.player, one(card))
        self.actions += 1
        if self.log is not None:
            self.tell("despaired", (self.player, card, total(self.hand(self.player))))

    def ask_after(self, seat: i64) -> None:
        """Everyone is asked in turn, up to the seat that played the card in question."""
        self.actor = self.next_seat(seat)
        if self.actor == self.drawer:
            self.settle()

    def allow(self) -> None:
        if self.log is not None:
            self.tell("allowed", (self.actor,))
        self.ask_after(self.actor)

    def veto(self) -> None:
        card = self.veto_card(self.vetoes)
        if self.log is not None:
            self.tell("vetoed", (self.actor, card, self.drawer, self.answered()))
        self.vetoes += 1
        self.replace(self.actor, one(card))

    def is_forbidden(self) -> bool:
        """A vetoed veto forbids nothing."""
        return self.vetoes & 1 == 1

    def settle(self) -> None:
        if self.vetoes and self.log is not None:
            self.tell("forbidden" if self.is_forbidden() else "upheld", (self.player, self.card, self.vetoes))
        if self.is_forbidden():
            self.go_on()
        elif self.card == SWAP:
            self.show_hand()
        elif shifts_pieces(self.card):
            self.shift_pieces()
        else:
            self.prepare()

    def pieces_after(self, card: i64, target: i64) -> i64:
        return self.hall.after(self.pieces, self.player, card, target, self.quarters, self.run_ups)

    def shift_pieces(self) -> None:
        """A move or a slide. Whoever then stands on their own goal wins."""
        after = self.pieces_after(self.card, self.target)
        if self.log is not None:
            events.shifted(self, after)
        self.pieces = after
        if self.card <= FORWARD:
            self.run_ups = 0
        winners = self.hall.at_their_goals(after)
        if winners:
            self.finish(winners, "exit")
        else:
            self.go_on()

    def prepare(self) -> None:
        """The cards that move no piece."""
        if self.card == RUN_UP:
            self.run_ups += 1
        elif self.card == EXTRA:
            self.actions += 2
        elif category(self.card) == TURN:
            self.quarters = turned(self.quarters, self.card)
        if self.log is not None:
            events.prepared(self)
        self.go_on()

    def show_hand(self) -> None:
        if self.log is not None:
            self.tell("shown", (self.player, self.target), cards_in(self.hand(self.target)), bit(self.player))
        self.phase, self.actor = TRADING, self.player

    def trade(self, give: i64, take: i64) -> None:
        if self.log is not None:
            self.tell("traded", (self.player, self.target), (give, take), bit(self.player) | bit(self.target))
        self.add_to_hand(self.player, one(take) - one(give))
        self.add_to_hand(self.target, one(give) - one(take))
        self.go_on()

    def go_on(self) -> None:
        """A player who may despair ends the turn by a step."""
        self.phase, self.actor = ACTING, self.player
        if self.actions == 0 and not self.may_despair:
            self.end_turn()

    def end_turn(self) -> None:
        if self.run_ups and self.log is not None:
            self.tell("lapsed", (self.player, self.run_ups))
        self.run_ups = 0
        self.turns += 1
        if self.turns == self.max_turns:
            self.finish(0, "turn-limit")
        else:
            self.begin_turn(self.next_seat(self.player), ACTIONS_A_TURN)

    def begin_turn(self, seat: i64, actions: i64) -> None:
        self.phase, self.actor, self.player, self.actions = ACTING, seat, seat, actions
        if self.log is not None:
            self.tell("turn-begins", (self.turns + 1, seat))

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        """The seat's hand as a heap, and while it trades the other hand too."""
        if self.phase == TRADING and seat == self.player:
            return self.hand(seat), self.hand(self.target)
        return (self.hand(seat),)

    def random_action(self, dice: Dice) -> i64:
        if self.actor == CHANCE:
            return DRAW + any_card(self.deck, dice)
        return self.nth_legal(dice.below(self.legal_count()))
