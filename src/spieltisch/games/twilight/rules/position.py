# mypyc: compiled
"""The position, and the rules of a deal: what is legal, and what each action does."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, listed
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER, Position
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.actions import ASK, DEAL, PLAY
from spieltisch.games.twilight.rules.cards import (
    MOON,
    PURGATORY_RANK,
    SUN,
    cult_of,
    multiplier,
    of_cult,
    rank,
    score,
    souls,
)
from spieltisch.games.twilight.rules.match import (
    NEW_MOON,
    NOBODY,
    SOLOIST,
    Match,
    alone_at,
    cult_at,
    highest,
    left_of,
)


@final
class TwilightPosition(Position):
    def __init__(self, match: Match) -> None:
        super().__init__(match.players)
        self.match = match
        self.deal: i64 = 0
        # Replaced, never changed, so copies share it.
        self.totals = match.no_points
        # The Moon's score less the Sun's in the last deal that was scored.
        self.moon_lead: i64 = 0
        self.deck: i64 = match.deck
        # A field for each place, since a compiled list would box its numbers.
        self.hand_0: i64 = 0
        self.hand_1: i64 = 0
        self.hand_2: i64 = 0
        self.hand_3: i64 = 0
        self.turn: i64 = 0
        self.asked: i64 = NOBODY
        self.played: i64 = 0
        self.trick: i64 = 0
        self.best_card: i64 = 0
        self.best_place: i64 = NOBODY
        self.waiting: i64 = 0
        self.moon_taken: i64 = 0
        self.sun_taken: i64 = 0

    def copy(self) -> "TwilightPosition":
        twin = TwilightPosition(self.match)
        twin.copy_standing(self)
        twin.deal, twin.totals, twin.moon_lead = self.deal, self.totals, self.moon_lead
        twin.deck, twin.hand_0, twin.hand_1 = self.deck, self.hand_0, self.hand_1
        twin.hand_2, twin.hand_3 = self.hand_2, self.hand_3
        twin.turn, twin.asked, twin.played = self.turn, self.asked, self.played
        twin.trick, twin.best_card, twin.best_place = self.trick, self.best_card, self.best_place
        twin.waiting, twin.moon_taken, twin.sun_taken = self.waiting, self.moon_taken, self.sun_taken
        return twin

    def hand(self, place: i64) -> i64:
        if cult_at(place) == MOON:
            return self.hand_0 if place == 0 else self.hand_2
        return self.hand_1 if place == 1 else self.hand_3

    def toggle(self, place: i64, cards: i64) -> None:
        """Put cards into a hand, or take them out of it."""
        if place == 0:
            self.hand_0 ^= cards
        elif place == 1:
            self.hand_1 ^= cards
        elif place == 2:
            self.hand_2 ^= cards
        else:
            self.hand_3 ^= cards

    def holder(self, card: i64) -> i64:
        place: i64 = 0
        while place < 4:
            if has(self.hand(place), card):
                return place
            place += 1
        return NOBODY

    def taken(self, cult: i64) -> i64:
        return self.moon_taken if cult == MOON else self.sun_taken

    def cards_in_trick(self) -> i64:
        return self.played & 3

    def soloists_turn(self) -> bool:
        return self.seats == 3 and cult_at(self.turn) == MOON

    def playable(self) -> i64:
        """The cards of the turn's cult that the actor may bring."""
        if self.asked != NOBODY:
            cards = self.hand(self.asked)
        elif self.soloists_turn():
            cards = self.hand(SOLOIST) | self.hand(NEW_MOON)
        else:
            cards = self.hand(self.turn)
        return of_cult(cards, cult_at(self.turn))

    def askable(self) -> i64:
        """The other places that hold a card of the turn's cult."""
        places: i64 = 0
        if self.asked == NOBODY:
            place = left_of(self.turn)
            while place != self.turn:
                if of_cult(self.hand(place), cult_at(self.turn)):
                    places |= bit(place)
                place = left_of(place)
        return places & ~(bit(SOLOIST) | bit(NEW_MOON)) if self.soloists_turn() else places

    def rank_to_beat(self) -> i64:
        return i64(-1) if self.best_place == NOBODY else rank(self.best_card)

    def choices(self) -> i64:
        """The legal actions, as a bit set."""
        if self.actor == CHANCE:
            return self.deck << DEAL
        return self.playable() << PLAY | self.askable() << ASK

    def legal(self) -> list[int]:
        return listed(self.choices())

    def apply(self, action: i64) -> None:
        if action >= DEAL:
            self.deal_card(action - DEAL)
        elif action >= ASK:
            self.ask(action - ASK)
        else:
            self.play(action - PLAY)

    def call_on(self, place: i64) -> None:
        self.actor = self.match.seat_at(place, self.deal)

    def deal_card(self, card: i64) -> None:
        """Cards go round from the first leader, so the last one leaves the turn with the leader again."""
        if self.log is not None:
            self.tell_dealt(card)
        self.deck ^= bit(card)
        self.toggle(self.turn, bit(card))
        self.turn = left_of(self.turn)
        if self.deck == 0:
            self.call_on(self.turn)
            if self.log is not None:
                self.tell(events.DEAL_BEGINS, (self.deal, self.turn))

    def tell_dealt(self, card: i64) -> None:
        if self.match.is_new_moon(self.turn):
            self.tell(events.DEALT_OPEN, (self.turn, card))
        else:
            holder = self.match.seat_at(self.turn, self.deal)
            self.tell(events.DEALT, (self.turn, cult_of(card)), (card,), bit(holder))

    def ask(self, place: i64) -> None:
        if self.log is not None:
            self.tell(events.ASKED, (self.deal, self.turn, place))
        self.asked = place
        self.call_on(place)

    def play(self, card: i64) -> None:
        """The card counts for the place whose turn it is, whoever held it."""
        holder = self.holder(card)
        if self.log is not None:
            self.tell(events.PLAYED, (self.deal, self.turn, holder, card))
        self.toggle(holder, bit(card))
        self.trick |= bit(card)
        self.played += 1
        self.asked = NOBODY
        if self.best_place == NOBODY or rank(card) > rank(self.best_card):
            self.best_card, self.best_place = card, self.turn
        self.turn = left_of(self.turn)
        if self.cards_in_trick() == 0:
            self.take_trick()
        if self.played == self.match.cards:
            self.score_deal()
        else:
            self.call_on(self.turn)

    def take_trick(self) -> None:
        """A purgatory wins the lead but leaves the trick waiting for the next taker."""
        if rank(self.best_card) == PURGATORY_RANK:
            if self.log is not None:
                self.tell(events.TRICK_WAITS, (self.deal, self.best_place, self.best_card, self.played // 4))
            self.waiting |= self.trick
        else:
            if self.log is not None:
                self.tell(
                    events.TRICK_TAKEN, (self.deal, self.best_place, self.best_card, self.trick, self.waiting)
                )
            if cult_at(self.best_place) == MOON:
                self.moon_taken |= self.trick | self.waiting
            else:
                self.sun_taken |= self.trick | self.waiting
            self.waiting = 0
        self.turn, self.best_place, self.trick = self.best_place, NOBODY, 0

    def score_deal(self) -> None:
        moon, sun = score(self.moon_taken, MOON), score(self.sun_taken, SUN)
        self.moon_lead = moon - sun
        self.totals = [
            self.totals[party] + int(moon if self.match.cult_served(party, self.deal) == MOON else sun)
            for party in range(self.match.parties)
        ]
        if self.log is not None:
            for cult in (MOON, SUN):
                taken = self.taken(cult)
                self.tell(events.SCORED, (self.deal, cult, souls(taken), multiplier(taken, cult)))
            self.tell(events.TOTALS, tuple(self.totals))
        self.judge_match()
        if self.actor != OVER:
            self.next_deal()

    def judge_match(self) -> None:
        """A goal that several parties share decides nothing."""
        goal = self.match.best_goal(self.totals)
        winner = alone_at(goal, self.totals)
        if winner:
            self.finish(self.match.seats_of(winner), "target" if goal >= self.match.target else "exact")
        elif self.deal + 1 == self.match.max_deals:
            self.finish(self.match.seats_of(alone_at(highest(self.totals), self.totals)), "deal-limit")

    def next_deal(self) -> None:
        self.deal += 1
        self.actor = CHANCE
        self.deck = self.match.deck
        self.turn = self.match.first_leader(self.deal)
        self.played = self.waiting = self.moon_taken = self.sun_taken = 0

    def scores(self) -> tuple[int, ...]:
        return tuple([self.totals[self.match.party_of(seat)] for seat in range(self.seats)])

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        return tuple(listed(self.hand(self.match.place_of(seat, self.deal))))

    def random_action(self, dice: Dice) -> i64:
        return dice.member(self.choices())
