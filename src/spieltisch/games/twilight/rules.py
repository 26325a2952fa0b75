# mypyc: compiled
"""The rules of a deal."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, listed
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER, Position
from spieltisch.games.twilight.cards import (
    CARDS,
    DECK,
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
from spieltisch.games.twilight.habits import card_by_habit, worth
from spieltisch.games.twilight.match import NEW_MOON, SOLOIST, Match, alone_at, cult_at, highest, left_of

# An action is one of these plus a card or a place.
PLAY: Final = 0
ASK: Final = CARDS
DEAL: Final = 32

NOBODY: Final = -1
TRICKS: Final = 7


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
        self.deck: i64 = DECK
        # The two hands of each cult's places, 32 bits apart.
        self.moon_hands: i64 = 0
        self.sun_hands: i64 = 0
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
        twin.deck, twin.moon_hands, twin.sun_hands = self.deck, self.moon_hands, self.sun_hands
        twin.turn, twin.asked, twin.played = self.turn, self.asked, self.played
        twin.trick, twin.best_card, twin.best_place = self.trick, self.best_card, self.best_place
        twin.waiting, twin.moon_taken, twin.sun_taken = self.waiting, self.moon_taken, self.sun_taken
        return twin

    def hand(self, place: i64) -> i64:
        hands = self.moon_hands if cult_at(place) == MOON else self.sun_hands
        return (hands >> (16 * (place & 2))) & DECK

    def toggle(self, place: i64, cards: i64) -> None:
        """Put cards into a hand, or take them out of it."""
        if cult_at(place) == MOON:
            self.moon_hands ^= cards << (16 * (place & 2))
        else:
            self.sun_hands ^= cards << (16 * (place & 2))

    def holder(self, card: i64) -> i64:
        place: i64 = 0
        while place < 4:
            if has(self.hand(place), card):
                return place
            place += 1
        return NOBODY

    def taken(self, cult: i64) -> i64:
        return self.moon_taken if cult == MOON else self.sun_taken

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

    def choices(self) -> i64:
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
                self.tell("deal-begins", (self.deal, self.turn))

    def tell_dealt(self, card: i64) -> None:
        if self.match.is_new_moon(self.turn):
            self.tell("dealt-open", (self.turn, card))
        else:
            holder = self.match.seat_at(self.turn, self.deal)
            self.tell("dealt", (self.turn, cult_of(card)), (card,), bit(holder))

    def ask(self, place: i64) -> None:
        if self.log is not None:
            self.tell("asked", (self.deal, self.turn, place))
        self.asked = place
        self.call_on(place)

    def play(self, card: i64) -> None:
        """The card counts for the place whose turn it is, whoever held it."""
        holder = self.holder(card)
        if self.log is not None:
            self.tell("played", (self.deal, self.turn, holder, card))
        self.toggle(holder, bit(card))
        self.trick |= bit(card)
        self.played += 1
        self.asked = NOBODY
        if self.best_place == NOBODY or rank(card) > rank(self.best_card):
            self.best_card, self.best_place = card, self.turn
        self.turn = left_of(self.turn)
        if self.played & 3 == 0:
            self.take_trick()
        if self.played == CARDS:
            self.score_deal()
        else:
            self.call_on(self.turn)

    def take_trick(self) -> None:
        """A purgatory wins the lead but leaves the trick waiting for the next taker."""
        if rank(self.best_card) == PURGATORY_RANK:
            if self.log is not None:
                self.tell("trick-waits", (self.deal, self.best_place, self.best_card, self.played // 4))
            self.waiting |= self.trick
        else:
            if self.log is not None:
                self.tell(
                    "trick-taken", (self.deal, self.best_place, self.best_card, self.trick, self.waiting)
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
                self.tell("scored", (self.deal, cult, souls(taken), multiplier(taken, cult)))
            self.tell("totals", tuple(self.totals))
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
        self.deck = DECK
        self.turn = self.match.first_leader(self.deal)
        self.played = self.waiting = self.moon_taken = self.sun_taken = 0

    def scores(self) -> tuple[int, ...]:
        return tuple([self.totals[self.match.party_of(seat)] for seat in range(self.seats)])

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        return tuple(listed(self.hand(self.match.place_of(seat, self.deal))))

    def random_action(self, dice: Dice) -> i64:
        return dice.member(self.choices())

    def playout_action(self, dice: Dice) -> i64:
        """An asked opponent brings the least helpful card; all else is random."""
        if self.asked != NOBODY and cult_at(self.asked) != cult_at(self.turn):
            return PLAY + self.habitual_card(dice)
        return dice.member(self.choices())

    def easy_action(self, dice: Dice) -> i64:
        """Bring a card that is good for the cult, and with none ask someone else."""
        if self.playable() == 0:
            return ASK + dice.member(self.askable())
        card = self.habitual_card(dice)
        if self.askable() and worth(card, self.rank_to_beat(), self.cult_leads(), self.played & 3) < 0:
            return ASK + dice.member(self.askable())
        return PLAY + card

    def rank_to_beat(self) -> i64:
        return -1 if self.best_place == NOBODY else rank(self.best_card)

    def cult_leads(self) -> bool:
        return self.best_place != NOBODY and cult_at(self.best_place) == cult_at(self.turn)

    def habitual_card(self, dice: Dice) -> i64:
        willing = self.asked == NOBODY or cult_at(self.asked) == cult_at(self.turn)
        return card_by_habit(
            self.playable(), willing, self.rank_to_beat(), self.cult_leads(), self.played & 3, dice
        )

    def at_horizon(self) -> bool:
        return self.actor == CHANCE

    def value(self, seat: i64) -> float:
        """Half for the match and half for the deal just scored, so a lost match is still played well."""
        deal = self.deal if self.actor == OVER else self.deal - 1
        lead = self.moon_lead if cult_at(self.match.place_of(seat, deal)) == MOON else -self.moon_lead
        match = 0.5 if self.winners == 0 else 1.0 if has(self.winners, seat) else 0.0
        return 0.5 * match + 0.25 + float(lead) / 1440.0
