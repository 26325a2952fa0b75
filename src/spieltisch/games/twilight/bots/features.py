# mypyc: compiled
"""Twilight for the network. Places count from the actor's, and the actor's cult comes first."""

from typing import Any, Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import flag, within
from spieltisch.bots.learned.features import Features, Notes
from spieltisch.bots.learned.inputs import Layout, Rows
from spieltisch.core.bits import bit, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game
from spieltisch.core.position import Sampler
from spieltisch.games.twilight.bots.deal import deal_of
from spieltisch.games.twilight.bots.endgame import Endgame
from spieltisch.games.twilight.bots.hidden import LikelyHands
from spieltisch.games.twilight.bots.stakes import Stakes
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.cards import (
    CARDS,
    PER_CULT,
    RANKS,
    SUN,
    cult_of,
    multiplier,
    of_cult,
    rank,
    score,
    souls,
)
from spieltisch.games.twilight.rules.match import EXACT_GOALS, NEW_MOON, NOBODY, SOLOIST, cult_at, highest
from spieltisch.games.twilight.rules.position import TwilightPosition

# With so few cards left, a playout is solved.
SOLVED_CARDS: Final = 6
# The last deal decides the match if no party leads by more.
CLOSE: Final = 120
# A move is a face, or an ask of the place that is one, two or three further on.
MOVES: Final = PER_CULT + 3
# The notes begin with the cards in the trick, the rank to beat and the place that leads. The moves follow.
TRICK_NOTES: Final = 3
NEW_TRICK: Final = (0, -1, 0)
# For each rank from -1 up, the cards of both cults that beat it.
BEATING: Final = [sum(1 << card for card in range(CARDS) if RANKS[card] > low) for low in range(-1, 8)]

SEEN: Final = Layout(84)
VARIANT: Final = SEEN.table(5, 5, 2)
STAGE: Final = SEEN.table(4, 2, 4, 4)
TO_BEAT: Final = SEEN.table(9, 4, 3, 2)
TIME: Final = SEEN.table(7, 4)
POT_SOULS: Final = SEEN.table(24, 3)
POT_FACTORS: Final = SEEN.table(7, 7, 3)
TAKEN: Final = SEEN.table(2, 21, 7)
LEAD: Final = SEEN.table(41, 7)
# If the pot were shared, or went to the actor's cult, or to the other.
OUTLOOK: Final = SEEN.table(3, 41, 4)
POT_WORTH: Final = SEEN.table(16, 3, 4)
BACKS: Final = SEEN.table(4, 8, 8)
# In the actor's hand, in the New Moon's, or unseen.
CARD: Final = SEEN.table(3, CARDS)
# By who chose it, for whom, how the trick stood, and whether it took the lead or faced a cleric.
EARLIER_MOVE: Final = SEEN.table(3, 4, MOVES, 16)

HIDDEN: Final = Layout(32)
HOLDER: Final = HIDDEN.table(3, CARDS)
BELIEVED: Final[i64] = HIDDEN.size
SUIT: Final = HIDDEN.table(6, 9, 9, 4)
# Only the value sees the match, or the policy would learn that nothing matters once it is won or lost.
MATCH: Final = HIDDEN.table(65, 6)
MATCH_OUTLOOK: Final = HIDDEN.table(65, 6)
NEXT_GOAL: Final = HIDDEN.table(2, 42)

ACTIONS: Final = Layout(6)
MOVE_AT_STAGE: Final = ACTIONS.table(MOVES, 4, 4, 2)
MOVE_ON_RANK: Final = ACTIONS.table(MOVES, 9, 4)
MOVE_ON_POT: Final = ACTIONS.table(MOVES, 5, 3, 3)
CARD_ODDS: Final = ACTIONS.table(16, 4, 4, 4)
CARD_LEAVES: Final = ACTIONS.table(PER_CULT, 4, 2, 2)
ASK_ODDS: Final = ACTIONS.table(3, 5, 4, 5)
ASK_BRINGS: Final = ACTIONS.table(3, 5, 4, 4)
ASK_SPARES: Final = ACTIONS.table(3, 4, 2, 2)


@final
class TwilightFeatures(Features[TwilightPosition]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.shortest_playout = 12
        self.seen_layout, self.hidden_layout, self.action_layout = SEEN, HIDDEN, ACTIONS
        self.believed = BELIEVED
        self.watched = 3
        self.first_notes = NEW_TRICK
        self.solved_cards: i64 = SOLVED_CARDS
        # An endgame for each seat, by the deal and its totals.
        self.endgames: dict[tuple[int, ...], list[Endgame]] = {}

    def noted(self, notes: Notes, kind: str, facts: tuple[int, ...]) -> Notes:
        if kind == events.DEAL_BEGINS:
            return NEW_TRICK
        if kind != events.ASKED and kind != events.PLAYED:
            return notes
        turn: i64 = facts[1]
        down: i64 = notes[0]
        best: i64 = notes[1]
        leader: i64 = notes[2]
        standing = 4 * down + 2 * flag(down != 0 and cult_at(leader) == cult_at(turn))
        other: i64 = facts[2]
        if kind == events.ASKED:
            return (*notes, int(noted_move(turn, turn, asking(turn, other), standing + flag(best > 1))))
        card: i64 = facts[3]
        if rank(card) > best:
            best, leader, standing = rank(card), turn, standing + 1
        trick: Notes = NEW_TRICK if down == 3 else (int(down + 1), int(best), int(leader))
        return (*trick, *notes[TRICK_NOTES:], int(noted_move(other, turn, card % PER_CULT, standing)))

    def write_seen(self, position: TwilightPosition, notes: Notes, row: Rows) -> None:
        own = own_place(position)
        cult, down, pot = cult_at(own), position.cards_in_trick(), position.trick | position.waiting
        leads = 0 if position.best_place == NOBODY else 1 + flag(cult_at(position.best_place) == cult)
        edge = match_lead(position)
        decides = deals_after(position) == 0 and -CLOSE < edge < CLOSE
        edge = edge if decides else 0
        row.on(VARIANT, own + 1 if position.seats == 3 else 0, position.match.parties, flag(decides))
        best_place = (position.best_place - own) & 3 if down else i64(0)
        row.on(STAGE, (position.turn - own) & 3, flag(position.asked != NOBODY), down, best_place)
        row.on(TO_BEAT, position.rank_to_beat() + 1, down, leads, flag(cult_at(position.turn) == cult))
        row.on(TIME, position.played >> 2, down)
        row.on(POT_SOULS, souls(pot), leads)
        row.on(POT_FACTORS, multiplier(pot, cult), multiplier(pot, 1 - cult), leads)
        ours, theirs = position.taken(cult), position.taken(1 - cult)
        row.on(TAKEN, 0, souls(ours) // 3, multiplier(ours, cult))
        row.on(TAKEN, 1, souls(theirs) // 3, multiplier(theirs, 1 - cult))
        row.on(LEAD, (score(ours, cult) - score(theirs, 1 - cult) + edge + 164) >> 3, position.played >> 2)
        deck, phase = position.match.deck, position.played >> 3
        won, lost = outlook(ours | pot, theirs, cult, deck), outlook(ours, theirs | pot, cult, deck)
        row.on(OUTLOOK, 0, (((won + lost) >> 1) + edge + 164) >> 3, phase)
        row.on(OUTLOOK, 1, (won + edge + 164) >> 3, phase)
        row.on(OUTLOOK, 2, (lost + edge + 164) >> 3, phase)
        row.on(POT_WORTH, (won - lost + 6) // 12, leads, down)
        for offset in range(i64(4)):
            place = (own + offset) & 3
            hand = position.hand(place)
            row.on(BACKS, offset, size(of_cult(hand, cult)), size(of_cult(hand, 1 - cult)))
        new_moon = position.hand(NEW_MOON) if position.seats == 3 else i64(0)
        write_cards(0, position.hand(own), cult, row)
        write_cards(1, new_moon, cult, row)
        write_cards(2, unseen(position), cult, row)
        for index in range(len(notes) - 1, TRICK_NOTES - 1, -1):
            move: i64 = notes[index]
            chooser = (move - own) & 3
            if chooser:
                row.on(EARLIER_MOVE, chooser - 1, move >> 2 & 3, move >> 8, move >> 4 & 15)

    def write_hidden(self, position: TwilightPosition, notes: Notes, row: Rows) -> None:
        own = own_place(position)
        write_match(position, cult_at(own), row)
        for offset in range(i64(3)):
            place = (own + offset + 1) & 3
            cards = i64(0) if position.match.is_new_moon(place) else position.hand(place)
            for side in range(i64(2)):
                suit = of_cult(position.hand(place), cult_at(own) ^ side)
                if suit:
                    row.on(SUIT, 2 * offset + side, rank(lowest(suit)), lowest_rank(suit), size(suit) - 1)
            while cards:
                row.on(HOLDER, offset, seen_by(cult_at(own), lowest(cards)))
                cards &= cards - 1

    def write_actions(self, position: TwilightPosition, notes: Notes, options: list[int], rows: Rows) -> None:
        turn, down, to_beat = position.turn, position.cards_in_trick(), position.rank_to_beat()
        cult, pot, hand = cult_at(turn), position.trick | position.waiting, position.playable()
        role = 0 if position.asked == NOBODY else (position.asked - turn) & 3
        leads = flag(down != 0 and cult_at(position.best_place) == cult)
        ours, theirs = of_cult(unseen(position), cult), of_cult(unseen(position), 1 - cult)
        winning, sanctuaries = beating(max(1, to_beat)), ~beating(0)
        for option in options:
            action: i64 = option
            move = asking(turn, action - ASK) if action >= ASK else (action - PLAY) % PER_CULT
            rows.on(MOVE_AT_STAGE, move, role, down, leads)
            rows.on(MOVE_ON_RANK, move, to_beat + 1, role)
            own_factor, other_factor = (multiplier(pot, cult) + 1) >> 1, (multiplier(pot, 1 - cult) + 1) >> 1
            rows.on(MOVE_ON_POT, move, (souls(pot) + 1) >> 2, own_factor, other_factor)
            if action >= ASK:
                whom, held = move - PER_CULT, size(of_cult(position.hand(action - ASK), cult)) - 1
                rows.on(ASK_ODDS, whom, held, size(ours & winning), size(ours & ~winning))
                rows.on(ASK_BRINGS, whom, held, size(ours & sanctuaries), souls(ours & ~beating(1)) // 6)
                rows.on(ASK_SPARES, whom, size(hand), size(hand & winning), size(hand & sanctuaries))
            else:
                card = action - PLAY
                higher = beating(rank(card))
                kind = 2 * rank(card) + flag(rank(card) > to_beat)
                rows.on(CARD_ODDS, kind, size(theirs & higher), down, role)
                rows.on(CARD_LEAVES, move, size(hand) - 1, size(hand & higher), size(hand >> (card + 1)))
            rows.next_row()

    def sampler(self, knowledge: Any, notes: Notes, logits: list[int], dice: Dice) -> Sampler[Any]:
        if not logits:
            return super().sampler(knowledge, notes, logits, dice)
        own = own_place(knowledge.position)
        by_place = [
            logits[HOLDER.at(((place - own) & 3) - 1, seen_by(cult_at(own), card), 0, 0)]
            for place in range(4)
            for card in range(CARDS)
        ]
        return LikelyHands(knowledge, by_place, dice)

    def solved(self, position: TwilightPosition) -> list[float] | None:
        """By the scores of the deal, when the Moon makes the most of it and the Sun the least."""
        if size(in_hands(position)) > self.solved_cards:
            return None
        deal, endgames = deal_of(position), self.endgames_for(position)
        # A smaller deck ends as the printed one does.
        deal.played = CARDS - size(in_hands(position))
        moon = endgames[position.match.seat_at(SOLOIST, position.deal)]
        while deal.cards_left():
            deal.make(moon.best_move(deal))
        shares: list[float] = []
        for endgame in endgames:
            stakes = endgame.stakes
            totals = stakes.totals_after(deal.score(stakes.cult), deal.score(SUN - stakes.cult))
            shares.append(stakes.chance(totals) / float(size(position.match.seats_of(bit(stakes.party)))))
        return shares

    def endgames_for(self, position: TwilightPosition) -> list[Endgame]:
        key = (int(position.deal), *position.totals)
        if key not in self.endgames:
            if len(self.endgames) > 5000:
                self.endgames.clear()
            self.endgames[key] = [
                Endgame(Stakes(position, seat), position.seats == 3, SOLVED_CARDS)
                for seat in range(position.seats)
            ]
        return self.endgames[key]


def own_place(position: TwilightPosition) -> i64:
    return position.match.place_of(position.actor, position.deal)


def in_hands(position: TwilightPosition) -> i64:
    return position.hand(0) | position.hand(1) | position.hand(2) | position.hand(3)


def unseen(position: TwilightPosition) -> i64:
    new_moon = position.hand(NEW_MOON) if position.seats == 3 else i64(0)
    return in_hands(position) & ~position.hand(own_place(position)) & ~new_moon


def beating(low: i64) -> i64:
    return BEATING[low + 1]


def lowest_rank(suit: i64) -> i64:
    while suit & (suit - 1):
        suit &= suit - 1
    return rank(lowest(suit))


def seen_by(cult: i64, card: i64) -> i64:
    return card % PER_CULT + PER_CULT * flag(cult_of(card) != cult)


def asking(turn: i64, place: i64) -> i64:
    return PER_CULT - 1 + ((place - turn) & 3)


def noted_move(chooser: i64, turn: i64, move: i64, standing: i64) -> i64:
    return chooser | ((chooser - turn) & 3) << 2 | standing << 4 | move << 8


def write_cards(where: i64, cards: i64, cult: i64, row: Rows) -> None:
    while cards:
        row.on(CARD, where, seen_by(cult, lowest(cards)))
        cards &= cards - 1


def outlook(ours: i64, theirs: i64, cult: i64, deck: i64) -> i64:
    """The cult's lead in this deal, if each cult got half of all that is not taken."""
    rest = deck & ~ours & ~theirs
    open_souls = souls(rest)
    own = (2 * souls(ours) + open_souls) * (2 * multiplier(ours, cult) + multiplier(rest, cult))
    other = (2 * souls(theirs) + open_souls) * (2 * multiplier(theirs, 1 - cult) + multiplier(rest, 1 - cult))
    return (own - other) >> 2


def match_lead(position: TwilightPosition) -> i64:
    """Of the actor's party, over the best other one."""
    party = position.match.party_of(position.actor)
    theirs: i64 = 0
    for other in range(position.match.parties):
        if other != party:
            theirs = max(theirs, i64(position.totals[other]))
    return i64(position.totals[party]) - theirs


def deals_after(position: TwilightPosition) -> i64:
    """About so many will follow this one."""
    match = position.match
    return within((match.target - i64(highest(position.totals))) // 120, match.max_deals - position.deal - 1)


def write_match(position: TwilightPosition, cult: i64, row: Rows) -> None:
    lead, deals, match = match_lead(position), deals_after(position), position.match
    row.on(MATCH, (lead + 650) // 20, deals)
    expected = outlook(position.taken(cult), position.taken(1 - cult), cult, match.deck)
    row.on(MATCH_OUTLOOK, (lead + expected + 650) // 20, deals)
    if match.exact:
        gap: i64 = EXACT_GOALS[0]
        ours: i64 = position.totals[match.party_of(position.actor)]
        row.on(NEXT_GOAL, 0, (gap - ours % gap) >> 3)
        row.on(NEXT_GOAL, 1, (gap - (ours - lead) % gap) >> 3)
