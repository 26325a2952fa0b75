# mypyc: compiled
"""Twilight for the network. Places count from the actor's, and the actor's cult comes first."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag
from spieltisch.bots.learned.features import Features, Notes
from spieltisch.bots.learned.inputs import Layout, Rows
from spieltisch.core.bits import bit, lowest, size
from spieltisch.core.game import Game
from spieltisch.games.twilight.bots.expert.deal import Deal, deal_of, first
from spieltisch.games.twilight.bots.expert.endgame import Endgame
from spieltisch.games.twilight.bots.expert.stakes import Stakes
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.cards import (
    CARDS,
    MOON,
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
from spieltisch.games.twilight.rules.match import EXACT_GOALS, NEW_MOON, NOBODY, SOLOIST, cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition

# With so few cards left, a playout is solved.
SOLVED_CARDS: Final = 6
# A move is a face, or an ask of the place that is one, two or three further on.
MOVES: Final = PER_CULT + 3
# The notes begin with the cards in the trick, the rank to beat and the place that leads. The moves follow.
TRICK_NOTES: Final = 3
NEW_TRICK: Final = (0, -1, 0)
# For each rank from -1 up, the cards of both cults that beat it.
BEATING: Final = [sum(1 << card for card in range(CARDS) if RANKS[card] > low) for low in range(-1, 8)]

SEEN: Final = Layout(80)
VARIANT: Final = SEEN.table(4, 5)
MATCH: Final = SEEN.table(33, 6)
NEXT_GOAL: Final = SEEN.table(2, 42)
STAGE: Final = SEEN.table(4, 2, 4, 4)
TO_BEAT: Final = SEEN.table(9, 4, 3, 2)
TIME: Final = SEEN.table(7, 4)
POT_SOULS: Final = SEEN.table(24, 3)
POT_FACTORS: Final = SEEN.table(7, 7, 3)
TAKEN: Final = SEEN.table(2, 21, 7)
LEAD: Final = SEEN.table(41, 7)
BACKS: Final = SEEN.table(4, 8, 8)
# In the actor's hand, in the New Moon's, or unseen.
CARD: Final = SEEN.table(3, CARDS)
# By who chose it, for whom, and how the trick stood.
EARLIER_MOVE: Final = SEEN.table(3, 4, MOVES, 8)

HIDDEN: Final = Layout(28)
HOLDER: Final = HIDDEN.table(3, CARDS)
BELIEVED: Final[i64] = HIDDEN.size
SUIT: Final = HIDDEN.table(6, 9, 9, 4)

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
        self.seen_layout, self.hidden_layout, self.action_layout = SEEN, HIDDEN, ACTIONS
        self.believed = BELIEVED
        self.proposals = 24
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
        standing = 2 * down + flag(down != 0 and cult_at(leader) == cult_at(turn))
        other: i64 = facts[2]
        if kind == events.ASKED:
            return (*notes, int(noted_move(turn, turn, asking(turn, other), standing)))
        card: i64 = facts[3]
        if rank(card) > best:
            best, leader = rank(card), turn
        trick: Notes = NEW_TRICK if down == 3 else (int(down + 1), int(best), int(leader))
        return (*trick, *notes[TRICK_NOTES:], int(noted_move(other, turn, card % PER_CULT, standing)))

    def write_seen(self, position: TwilightPosition, notes: Notes, row: Rows) -> None:
        own = own_place(position)
        cult, down, pot = cult_at(own), position.cards_in_trick(), position.trick | position.waiting
        leads = 0 if position.best_place == NOBODY else 1 + flag(cult_at(position.best_place) == cult)
        write_match(position, own, row)
        best_place = (position.best_place - own) & 3 if down else i64(0)
        row.on(STAGE, (position.turn - own) & 3, flag(position.asked != NOBODY), down, best_place)
        row.on(TO_BEAT, position.rank_to_beat() + 1, down, leads, flag(cult_at(position.turn) == cult))
        row.on(TIME, position.played >> 2, down)
        row.on(POT_SOULS, souls(pot), leads)
        row.on(POT_FACTORS, multiplier(pot, cult), multiplier(pot, 1 - cult), leads)
        ours, theirs = position.taken(cult), position.taken(1 - cult)
        row.on(TAKEN, 0, souls(ours) // 3, multiplier(ours, cult))
        row.on(TAKEN, 1, souls(theirs) // 3, multiplier(theirs, 1 - cult))
        row.on(LEAD, (score(ours, cult) - score(theirs, 1 - cult) + 164) >> 3, position.played >> 2)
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
                row.on(EARLIER_MOVE, chooser - 1, move >> 2 & 3, move >> 7, move >> 4 & 7)

    def write_hidden(self, position: TwilightPosition, notes: Notes, row: Rows) -> None:
        own = own_place(position)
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

    def solved(self, position: TwilightPosition) -> list[float] | None:
        """By the scores of the deal, when the Moon makes the most of it and the Sun the least."""
        if size(in_hands(position)) > SOLVED_CARDS:
            return None
        deal, endgames = deal_of(position), self.endgames_for(position)
        # A smaller deck ends as the printed one does.
        deal.played = CARDS - size(in_hands(position))
        moon = endgames[position.match.seat_at(SOLOIST, position.deal)]
        while deal.cards_left():
            deal.make(best_move(deal, moon))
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


def best_move(deal: Deal, moon: Endgame) -> i64:
    moves = deal.moves()
    if moves & (moves - 1) == 0:
        return first(moves)
    sign = 1.0 if cult_at(deal.chooser) == MOON else -1.0
    best: i64 = 0
    most = -1e18
    while moves:
        after = deal.copy()
        after.make(first(moves))
        worth = sign * moon.solve(after, 0, -1e18, 1e18)
        if worth > most:
            best, most = first(moves), worth
        moves &= moves - 1
    return best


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
    return chooser | ((chooser - turn) & 3) << 2 | standing << 4 | move << 7


def write_cards(where: i64, cards: i64, cult: i64, row: Rows) -> None:
    while cards:
        row.on(CARD, where, seen_by(cult, lowest(cards)))
        cards &= cards - 1


def write_match(position: TwilightPosition, own: i64, row: Rows) -> None:
    match = position.match
    party = match.party_of(position.actor)
    ours: i64 = position.totals[party]
    theirs: i64 = 0
    for other in range(match.parties):
        if other != party:
            theirs = max(theirs, i64(position.totals[other]))
    deals = at_most((match.target - max(ours, theirs)) // 120, match.max_deals - position.deal - 1)
    row.on(VARIANT, own if match.players == 3 else 0, match.parties)
    row.on(MATCH, (ours - theirs + 330) // 20, deals)
    if match.exact:
        gap: i64 = EXACT_GOALS[0]
        row.on(NEXT_GOAL, 0, (gap - ours % gap) >> 3)
        row.on(NEXT_GOAL, 1, (gap - theirs % gap) >> 3)
