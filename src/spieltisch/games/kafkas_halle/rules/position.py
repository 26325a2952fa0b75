# mypyc: compiled
"""The rules of a turn: which steps are legal, drawing, vetoes, and what each permit does.

Hands, deck and discards are heaps (see `cards`). How pieces move and slide is in `hall`.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, lowest
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, Position
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.actions import (
    ALLOW,
    DESPAIR,
    DRAW,
    END,
    NOBODY,
    PLAY,
    REDRAW,
    VETO,
    card_of,
    given,
    is_despair,
    is_draw,
    is_play,
    playing,
    taken,
    target_of,
    trading,
)
from spieltisch.games.kafkas_halle.rules.cards import (
    AIMED,
    EXTRA,
    FOR_ONE_ACTION,
    FOR_TWO_ACTIONS,
    RUN_UP,
    SWAP,
    VETO_MANIPULATE,
    any_card,
    cards_in,
    copies,
    cost,
    distinct,
    is_direction,
    kinds_in,
    nth_card,
    one,
    shifts_pieces,
    total,
    veto_against,
)
from spieltisch.games.kafkas_halle.rules.hall import FLOOR, PIECES, square_of, turned
from spieltisch.games.kafkas_halle.rules.variant import Variant

# The phases.
DEALING: Final = 0
ACTING: Final = 1
ANSWERING: Final = 2
TRADING: Final = 3


@final
class KafkaPosition(Position):
    def __init__(self, variant: Variant) -> None:
        hall = variant.hall
        super().__init__(hall.seats)
        self.variant, self.hall, self.may_despair = variant, hall, variant.may_despair
        self.max_turns: i64 = variant.max_turns
        self.pieces: i64 = hall.opening
        self.quarters: i64 = 0
        self.deck: i64 = variant.deck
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
        self.extras: i64 = 0
        # The card that waits for answers, and the vetoes on top of it.
        self.card: i64 = 0
        self.target: i64 = NOBODY
        self.vetoes: i64 = 0
        # The seat that discarded last, and the cards that it has yet to draw.
        self.drawer: i64 = 0
        self.owed: i64 = variant.hand_size * hall.seats

    def copy(self) -> "KafkaPosition":
        twin = KafkaPosition(self.variant)
        twin.copy_standing(self)
        twin.pieces, twin.quarters = self.pieces, self.quarters
        twin.deck, twin.discards = self.deck, self.discards
        twin.hand_0, twin.hand_1 = self.hand_0, self.hand_1
        twin.hand_2, twin.hand_3 = self.hand_2, self.hand_3
        twin.phase, twin.turns, twin.player = self.phase, self.turns, self.player
        twin.actions, twin.run_ups, twin.extras = self.actions, self.run_ups, self.extras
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
        return i64(0) if seat + 1 == self.seats else seat + 1

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        """The seat's hand as a heap, and while it trades the other hand too."""
        if self.phase == TRADING and seat == self.player:
            return self.hand(seat), self.hand(self.target)
        return (self.hand(seat),)

    # Steps

    def legal(self) -> list[int]:
        if self.actor == CHANCE:
            return [DRAW + card for card in kinds_in(self.deck)]
        if self.phase == ANSWERING:
            return [ALLOW, VETO] if self.can_veto() else [ALLOW]
        if self.phase == TRADING:
            own, other = kinds_in(self.hand(self.player)), kinds_in(self.hand(self.target))
            return [trading(give, take) for give in own for take in other]
        legal = self.legal_plays()
        legal.append(REDRAW if self.actions else END)
        dispensable = self.dispensable()
        for index in range(total(dispensable)):
            legal.append(DESPAIR + nth_card(dispensable, index))
        return legal

    def legal_plays(self) -> list[int]:
        """The cards that need no target, then Pull and Swap on each other player."""
        affordable = self.affordable()
        aimed = distinct(affordable, AIMED)
        plain = affordable - aimed
        plays: list[int] = []
        for index in range(total(plain)):
            plays.append(PLAY + nth_card(plain, index))
        for index in range(total(aimed)):
            for target in range(self.seats):
                if target != self.player:
                    plays.append(playing(nth_card(aimed, index), target))
        return plays

    def affordable(self) -> i64:
        """One of each card in the player's hand for which enough actions are left."""
        if self.actions == 0:
            return 0
        return distinct(self.hand(self.player), FOR_ONE_ACTION if self.actions == 1 else FOR_TWO_ACTIONS)

    def dispensable(self) -> i64:
        """One of each card that the player may give up in despair."""
        hand = self.hand(self.player)
        return distinct(hand) if self.may_despair and total(hand) >= 2 else i64(0)

    def odds(self, action: i64) -> i64:
        return copies(self.deck, card_of(action))

    def apply(self, action: i64) -> None:
        if is_draw(action):
            self.draw(card_of(action))
        elif action == ALLOW:
            self.allow()
        elif is_play(action):
            self.play(card_of(action), target_of(action))
        elif action == REDRAW:
            self.redraw()
        elif is_despair(action):
            self.despair(card_of(action))
        elif action == VETO:
            self.veto()
        elif action == END:
            if self.log is not None:
                self.tell(events.ENDED, (self.player,))
            self.end_turn()
        else:
            self.trade(given(action), taken(action))

    # A turn

    def begin_turn(self, seat: i64, actions: i64) -> None:
        self.phase, self.actor, self.player, self.actions = ACTING, seat, seat, actions
        if self.log is not None:
            self.tell(events.TURN_BEGINS, (self.turns + 1, seat))

    def play(self, card: i64, target: i64) -> None:
        """The card is paid for and replaced. It takes effect only after the others have answered."""
        if self.log is not None:
            self.tell(events.PLAYED, (self.player, card, target))
        self.actions -= cost(card)
        self.phase, self.card, self.target, self.vetoes = ANSWERING, card, target, 0
        self.replace(self.player, one(card))

    def redraw(self) -> None:
        if self.log is not None:
            self.tell(events.REDREW, (self.player, *cards_in(self.hand(self.player))))
        self.actions -= 1
        self.replace(self.player, self.hand(self.player))

    def despair(self, card: i64) -> None:
        self.discard(self.player, one(card))
        self.actions += 1
        if self.log is not None:
            self.tell(events.DESPAIRED, (self.player, card, total(self.hand(self.player))))

    def go_on(self) -> None:
        """The turn ends with its last action. But a player who may despair ends it by a step."""
        self.phase, self.actor = ACTING, self.player
        if self.actions == 0 and not self.may_despair:
            self.end_turn()

    def end_turn(self) -> None:
        if self.run_ups and self.log is not None:
            self.tell(events.LAPSED, (self.player, self.run_ups))
        self.run_ups, self.extras = 0, 0
        self.turns += 1
        if self.turns == self.max_turns:
            self.finish(0, "turn-limit")
        else:
            self.begin_turn(self.next_seat(self.player), self.variant.actions)

    # Discarding and drawing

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
                self.tell(events.RESHUFFLED, (total(self.deck),))

    def draw(self, card: i64) -> None:
        seat = self.drawer
        self.deck -= one(card)
        self.add_to_hand(seat, one(card))
        self.owed -= 1
        if self.log is not None:
            self.tell_draw(seat, card)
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

    def tell_draw(self, seat: i64, card: i64) -> None:
        if self.phase == ANSWERING:
            self.tell(events.DRAWN, (seat,), (card,), bit(seat))
            return
        self.tell(events.DEALT, (seat,), (card,), bit(seat))
        if self.owed < (self.seats if self.phase == DEALING else i64(1)):
            self.tell(events.NEW_HAND, (seat,), cards_in(self.hand(seat)), bit(seat))

    # Vetoes

    def ask_after(self, seat: i64) -> None:
        """Everyone is asked in turn, veto card or not, up to the seat that played the last card."""
        self.actor = self.next_seat(seat)
        if self.actor == self.drawer:
            self.settle()

    def veto_card(self, earlier_vetoes: i64) -> i64:
        """A card is stopped by the veto of its category, and a veto is itself a manipulation."""
        return veto_against(self.card) if earlier_vetoes == 0 else i64(VETO_MANIPULATE)

    def can_veto(self) -> bool:
        return copies(self.hand(self.actor), self.veto_card(self.vetoes)) > 0

    def answered(self) -> i64:
        """The card that is being asked about: the player's, or the last veto."""
        return self.card if self.vetoes == 0 else self.veto_card(self.vetoes - 1)

    def allow(self) -> None:
        if self.log is not None:
            self.tell(events.ALLOWED, (self.actor,))
        self.ask_after(self.actor)

    def veto(self) -> None:
        """It costs no action. It is replaced like any card, and then the others may answer it."""
        card = self.veto_card(self.vetoes)
        if self.log is not None:
            self.tell(events.VETOED, (self.actor, card, self.drawer, self.answered()))
        self.vetoes += 1
        self.replace(self.actor, one(card))

    def is_forbidden(self) -> bool:
        """A vetoed veto forbids nothing, so an odd number of vetoes stops the card."""
        return self.vetoes & 1 == 1

    def settle(self) -> None:
        """Everyone has answered. A forbidden card has no effect, and its cost stays paid."""
        if self.vetoes and self.log is not None:
            self.tell(
                events.FORBIDDEN if self.is_forbidden() else events.UPHELD,
                (self.player, self.card, self.vetoes),
            )
        if self.is_forbidden():
            self.go_on()
        else:
            self.take_effect()

    # What the permits do

    def take_effect(self) -> None:
        if shifts_pieces(self.card):
            self.shift_pieces()
        elif self.card == RUN_UP:
            self.run_up()
        elif self.card == EXTRA:
            self.gain_actions()
        elif self.card == SWAP:
            self.show_hand()
        else:
            self.turn_hall()

    def pieces_after(self, card: i64, target: i64) -> i64:
        return self.hall.after(self.pieces, self.player, card, target, self.quarters, self.run_ups)

    def shift_pieces(self) -> None:
        """A move or a slide. Whoever then stands on their own goal wins."""
        after = self.pieces_after(self.card, self.target)
        if self.log is not None:
            self.tell_shift(after)
        self.pieces = after
        if is_direction(self.card):
            self.run_ups = 0
        winners = self.hall.at_their_goals(after)
        if winners:
            self.finish(winners, "exit")
        else:
            self.go_on()

    def tell_shift(self, after: i64) -> None:
        seat, card, hall, before = self.player, self.card, self.hall, self.pieces
        if not is_direction(card):
            facts: list[int] = [seat, card, self.target]
            for piece in range(PIECES):
                if square_of(before, piece) != square_of(after, piece):
                    facts += [piece, square_of(before, piece), square_of(after, piece)]
            self.tell(events.SLID, tuple(facts))
        elif after != before:
            self.tell(events.MOVED, (seat, square_of(before, seat), square_of(after, seat), self.run_ups))
        else:
            square = hall.landing(before, seat, hall.step(seat, self.quarters, card), self.run_ups)
            ground = hall.ground(square)
            obstacle = lowest(hall.pieces_on(before, square)) if ground == FLOOR else NOBODY
            self.tell(events.STUCK, (seat, square_of(before, seat), square, ground, obstacle))

    def run_up(self) -> None:
        self.run_ups += 1
        if self.log is not None:
            self.tell(events.RAN_UP, (self.player, self.run_ups))
        self.go_on()

    def gain_actions(self) -> None:
        self.actions += 2
        self.extras += 1
        if self.log is not None:
            self.tell(events.GAINED, (self.player, self.actions))
        self.go_on()

    def turn_hall(self) -> None:
        self.quarters = turned(self.quarters, self.card)
        if self.log is not None:
            self.tell(events.TURNED, (self.card, self.quarters))
        self.go_on()

    def show_hand(self) -> None:
        if self.log is not None:
            self.tell(
                events.SHOWN, (self.player, self.target), cards_in(self.hand(self.target)), bit(self.player)
            )
        self.phase, self.actor = TRADING, self.player

    def trade(self, give: i64, take: i64) -> None:
        if self.log is not None:
            self.tell(
                events.TRADED, (self.player, self.target), (give, take), bit(self.player) | bit(self.target)
            )
        self.add_to_hand(self.player, one(take) - one(give))
        self.add_to_hand(self.target, one(give) - one(take))
        self.go_on()

    # For playouts: a seat's `legal()`, without building the list

    def random_action(self, dice: Dice) -> i64:
        if self.actor == CHANCE:
            return DRAW + any_card(self.deck, dice)
        return self.nth_legal(dice.below(self.legal_count()))

    def legal_count(self) -> i64:
        if self.phase == ANSWERING:
            return 2 if self.can_veto() else 1
        if self.phase == TRADING:
            return total(distinct(self.hand(self.player))) * total(distinct(self.hand(self.target)))
        cards = self.affordable()
        return total(cards) + total(distinct(cards, AIMED)) * (self.seats - 2) + 1 + total(self.dispensable())

    def nth_legal(self, index: i64) -> i64:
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
