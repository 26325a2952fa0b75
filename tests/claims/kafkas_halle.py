"""What each sentence of the coach of Kafkas Halle claims. Unless it speaks of vetoes, everyone allows."""

import heapq
from collections import Counter
from functools import cache

from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.kafkas_halle.rules import actions
from spieltisch.games.kafkas_halle.rules.cards import (
    EXTRA,
    FORWARD,
    LEFT,
    SWAP,
    VETO_MOVE,
    cards_in,
    one,
)
from spieltisch.games.kafkas_halle.rules.hall import BLOCK, WALL, square_of
from spieltisch.games.kafkas_halle.rules.position import ACTING, ANSWERING, TRADING
from tests.claims.harness import Case, Claims, applied
from tests.games.kafkas_halle.situations import dealt, on_turn, until
from tests.twins import NAMES

TABLES = [{}, {"players": 3, "despair": True}, {"max_turns": 40}, {"players": 4}, {"players": 1}, {}]
MOVES = range(LEFT, FORWARD + 1)
claim = Claims()


def by_hand():
    pulling = on_turn("pull clockwise clockwise clockwise", "", pawns="c2 b1", quarters=3)
    yield Case(pulling, "play pull 1", [])
    yield Case(pulling, "play clockwise", ["play pull 1"])
    yield Case(dealt("right veto-move veto-move", "", pawns="g8 a3"), "play right", [])
    yield Case(until(dealt("right", "veto-move", pawns="g8 a3"), "play right"), "allow", ["veto"])
    yield Case(until(dealt("right", "veto-move", pawns="g8 a3"), "play right"), "veto", ["allow"])
    yield Case(until(dealt("right", "veto-move", "", pawns="g8 a3 h7"), "play right"), "allow", ["veto"])
    yield Case(until(dealt("right", "veto-move", "", pawns="g8 a3 h7"), "play right"), "veto", ["allow"])
    near = dealt("clockwise anticlockwise dark dark", "", pawns="c6 b1")
    yield from (Case(near, step, []) for step in ("play clockwise", "play anticlockwise"))


def settled(case, position):
    while position.actor == CHANCE or (position.actor != OVER and position.phase == ANSWERING):
        position.apply(position.random_action(case.dice) if position.actor == CHANCE else actions.ALLOW)
    return position


def after(case, deal, *steps):
    for action in steps or [case.action]:
        deal = settled(case, applied(deal, action))
    return deal


def otherwise(case, deal):
    return after(case, deal, actions.ALLOW if case.action == actions.VETO else actions.VETO)


def hand(position, seat):
    return cards_in(position.hand(seat))


@cache
def walk(hall, pieces, seat, impassable=BLOCK):
    queue, seen = [(0, 0, square_of(pieces, seat))], set()
    while queue[0][2] != hall.goal(seat):
        met, steps, square = heapq.heappop(queue)
        for ahead in {square + 1, square - 1, square + 16, square - 16} if square not in seen else ():
            if hall.ground(ahead) < impassable:
                heapq.heappush(queue, (met + (not hall.is_free(pieces, ahead)), steps + 1, ahead))
        seen.add(square)
        if not queue:
            return walk(hall, pieces, seat, WALL)
    return queue[0][0] > 0, queue[0][1]


def way(position, seat):
    """Whether it is blocked, and its steps. It passes the fewest pieces, and is the shortest such way."""
    return walk(position.hall, position.pieces, seat)


def shorter(one_position, other_position, seat, steps, other_steps):
    """A way that is shorter only because it is blocked does not count."""
    short, long = way(one_position, seat), way(other_position, seat)
    return (short[1], long[1]) == (steps, other_steps) and steps < other_steps and short[0] <= long[0]


def with_turn(position, seat, action_count=None):
    position = position.copy()
    position.run_ups *= position.player == seat
    position.turns = 0
    position.begin_turn(seat, action_count or position.variant.actions)
    return position


def leads_nearer(case, position, seat, card):
    """Were the seat to play it now."""
    if card not in MOVES:
        return False
    start = with_turn(position, seat, 3)
    start.add_to_hand(seat, one(card))
    old, new = way(start, seat), way(after(case, start, actions.PLAY + card), seat)
    return new[1] < old[1] and new[0] <= old[0]


def ways_on(case, position, seat):
    return [card for card in MOVES if leads_nearer(case, position, seat, card)]


def endings(case, position):
    """The winners after each way in which the others can answer."""
    if position.actor == CHANCE:
        return endings(case, applied(position, position.random_action(case.dice)))
    if position.actor == OVER or position.phase != ANSWERING:
        return {position.winners}
    answers = [actions.ALLOW] if position.actor == case.seat else position.legal()
    return set().union(*(endings(case, applied(position, answer)) for answer in answers))


# The ways to the exits


@claim("exit")
def exit_(case, deal):
    return all(winners >> case.seat & 1 for winners in endings(case, applied(deal, case.action)))


@claim("exit-unless-vetoed")
def exit_unless_vetoed(case, deal):
    return after(case, deal).winners >> case.seat & 1


@claim.odds("vetoes-out")
def vetoes_out(case, number):
    played = applied(case.truth, case.action)
    veto, others = played.veto_card(0), [seat for seat in range(played.seats) if seat != case.seat]
    held = [sum(hand(deal, seat).count(veto) for seat in others) for deal in [*case.deals, *case.samples]]
    about = held[0] + cards_in(case.truth.deck).count(veto)
    return max(held) <= number <= about and any(held) == bool(number)


@claim("nearer")
def nearer(case, deal, square, new, old):
    end = after(case, deal)
    return square_of(end.pieces, case.seat) == square and shorter(end, deal, case.seat, new, old)


@claim("closes-in")
def closes_in(case, deal, square, off):
    (rank, file), (goal_rank, goal_file) = divmod(square, 16), divmod(deal.hall.goal(case.seat), 16)
    return (
        square_of(after(case, deal).pieces, case.seat) == square
        and abs(rank - goal_rank) + abs(file - goal_file) == off
    )


@claim("clears")
def clears(case, deal):
    return way(deal, case.seat)[0] and not way(after(case, deal), case.seat)[0]


@claim("blocks")
def blocks(case, deal, other):
    return way(after(case, deal), other)[0] and not way(deal, other)[0]


@claim("sets-back")
def sets_back(case, deal, other, new, old):
    return shorter(deal, after(case, deal), other, old, new)


def can_win(case, position, seat, permits):
    if position.actor != seat or position.turns or position.phase != ACTING:
        return bool(position.winners >> seat & 1)
    usable = (
        a for a in position.legal() if a not in (actions.REDRAW, actions.END) and permits[actions.card_of(a)]
    )
    return any(
        can_win(case, after(case, position, action), seat, permits - Counter([actions.card_of(action)]))
        for action in usable
    )


@claim.odds("averts")
def averts(case, other, new, old):
    def holds_win(position):
        return can_win(case, with_turn(position, other), other, Counter(hand(position, other)))

    return (
        case.truth.turns + (other - case.seat) % case.truth.seats < case.truth.max_turns
        and case.has_odds(old, holds_win)
        and case.has_odds(new, lambda deal: holds_win(after(case, deal)))
    )


@claim("rival-loses")
def rival_loses(case, deal, rival, other):
    return after(case, deal, rival).winners >> other & 1


# The turn


def planned(case, deal, moves):
    """In this turn, and with permits that are in the hand already."""
    position = after(case, deal)
    for action in moves:
        assert (position.actor, position.turns) == (case.seat, deal.turns)
        position = after(case, position, action)
    return position


@claim("plan-exit")
def plan_exit(case, deal, *moves):
    return moves and planned(case, deal, moves).winners >> case.seat & 1


@claim("plan-nearer")
def plan_nearer(case, deal, square, new, old, *moves):
    end = planned(case, deal, moves)
    return square_of(end.pieces, case.seat) == square and shorter(end, after(case, deal), case.seat, new, old)


@claim("plan-sets-back")
def plan_sets_back(case, deal, other, new, old, *moves):
    return shorter(after(case, deal), planned(case, deal, moves), other, old, new)


@claim("gains")
def gains(case, deal, now, before):
    end = after(case, deal)
    return (end.actions, deal.actions, len(hand(end, case.seat))) == (now, before, len(hand(deal, case.seat)))


@claim("leap-hope")
def leap_hope(case, deal, squares):
    end = after(case, deal)
    return (end.actor, end.turns, end.run_ups + 1) == (case.seat, deal.turns, squares)


@claim("aligns")
def aligns(case, deal, *cards):
    end = after(case, deal)
    return cards and all(
        card in hand(end, case.seat) and leads_nearer(case, end, case.seat, card) for card in cards
    )


@claim("cheap-ways")
def cheap_ways(case, deal, *cards):
    new = ways_on(case, after(case, deal), case.seat)
    return FORWARD in ways_on(case, deal, case.seat) and FORWARD not in cards and list(cards) == new


@claim("dear-ways")
def dear_ways(case, deal, other, number):
    new = ways_on(case, after(case, deal), other)
    return FORWARD in new and len(new) == number


@claim("spoils")
def spoils(case, deal, other, card):
    before, now = (leads_nearer(case, position, other, card) for position in (deal, after(case, deal)))
    return card in hand(deal, other) and before and not now


# The hands


def replaces(case, deal, card, kept):
    end = after(case, deal)
    held = hand(end, case.seat)
    return (
        actions.card_of(case.action) == card
        and len(held) == len(hand(deal, case.seat))
        and set(kept) <= set(held)
    )


@claim("idles")
def idles(case, deal, card, *kept):
    end = after(case, deal)
    return (end.pieces, end.quarters) == (deal.pieces, deal.quarters) and replaces(case, deal, card, kept)


@claim("cycles")
def cycles(case, deal, card, *kept):
    old, new = way(deal, case.seat), way(after(case, deal), case.seat)
    return new[0] <= old[0] and new[1] <= old[1] and replaces(case, deal, card, kept)


def held_ways_on(case, deal):
    return set(ways_on(case, deal, case.seat)) & set(hand(deal, case.seat))


@claim("no-way-on")
def no_way_on(case, deal):
    return not held_ways_on(case, deal)


@claim("too-dear")
def too_dear(case, deal):
    return held_ways_on(case, deal) == {FORWARD} and actions.PLAY + FORWARD not in deal.legal()


@claim("fishes")
def fishes(case, deal, number, unseen, *cards):
    pool = Counter(cards_in(deal.deck))
    for seat in range(deal.seats):
        pool += Counter(hand(deal, seat)) - Counter(cards_in(case.view.knowledge.hands.certain(seat)))
    return list(cards) == ways_on(case, deal, case.seat) and (
        sum(pool[card] for card in cards),
        pool.total(),
    ) == (number, unseen)


@claim("new-hand")
def new_hand(case, deal, held):
    position, draws = applied(deal, case.action), 0
    while position.actor == CHANCE:
        position, draws = applied(position, position.random_action(case.dice)), draws + 1
    return draws == held and position.phase != ANSWERING


@claim("keeps-permits")
def keeps_permits(case, deal, held):
    despair = next(filter(actions.is_despair, deal.legal()))
    return (
        len(hand(after(case, deal), case.seat))
        == held
        == len(hand(after(case, deal, despair), case.seat)) + 1
    )


@claim("knows")
def knows(case, deal, other, card):
    return any(actions.taken(trade) == card for trade in after(case, deal).legal()) and looks(
        case, deal, other
    )


@claim("looks")
def looks(case, deal, other):
    end = after(case, deal)
    return (end.card, end.phase, end.target) == (SWAP, TRADING, other)


def passes(case, deal, card, giver, taker):
    end = after(case, deal)
    return [hand(end, seat).count(card) - hand(deal, seat).count(card) for seat in (giver, taker)] == [-1, 1]


@claim("takes-useful")
def takes_useful(case, deal, card):
    return passes(case, deal, card, deal.target, case.seat) and leads_nearer(
        case, after(case, deal), case.seat, card
    )


@claim("disarms")
def disarms(case, deal, other, card):
    return passes(case, deal, card, other, case.seat) and leads_nearer(case, deal, other, card)


@claim("takes-strong")
def takes_strong(case, deal, other, card):
    return passes(case, deal, card, other, case.seat) and (card == EXTRA or card >= VETO_MOVE)


@claim("gives-useless")
def gives_useless(case, deal, other, card):
    return passes(case, deal, card, case.seat, other) and not leads_nearer(case, deal, other, card)


@claim("gives-spare")
def gives_spare(case, deal, card):
    return passes(case, deal, card, case.seat, deal.target) and not leads_nearer(
        case, after(case, deal), case.seat, card
    )


@claim("same-trade")
def same_trade(case, deal):
    return all(after(case, deal).hand(seat) == deal.hand(seat) for seat in range(deal.seats))


# Answers


@claim("stops-exit")
def stops_exit(case, deal, other):
    return otherwise(case, deal).winners >> other & 1 and not after(case, deal).winners


@claim("stops-nearer")
def stops_nearer(case, deal, other, now, then):
    return shorter(otherwise(case, deal), after(case, deal), other, then, now)


@claim("stops-setback")
def stops_setback(case, deal, now, then):
    return shorter(after(case, deal), otherwise(case, deal), case.seat, now, then)


@claim("stops-block")
def stops_block(case, deal):
    return way(otherwise(case, deal), case.seat)[0] and not way(after(case, deal), case.seat)[0]


@claim("stays-useful")
def stays_useful(case, deal, *cards):
    return aligns(case, deal, *cards) and not set(cards) & set(
        ways_on(case, otherwise(case, deal), case.seat)
    )


@claim("wastes")
def wastes(case, deal, other, card):
    end = after(case, deal)
    return (
        (deal.player, deal.card, end.pieces, end.quarters) == (other, card, deal.pieces, deal.quarters)
        and end.is_forbidden()
        and len(hand(end, case.seat)) == len(hand(deal, case.seat))
    )


@claim("upholds")
def upholds(case, deal, card):
    return deal.card == card and deal.is_forbidden() and not after(case, deal).is_forbidden()


@claim("harmless")
def harmless(case, deal, card):
    return deal.card == card and after(case, deal).pieces == deal.pieces


@claim("no-gain")
def no_gain(case, deal, other, card):
    end = after(case, deal)
    return (
        deal.card == card
        and way(end, other) >= way(deal, other)
        and way(end, case.seat) <= way(deal, case.seat)
    )


@claim("saves-veto")
def saves_veto(case, deal, veto, other, steps):
    end = after(case, deal)
    return end.actor != OVER and veto in hand(end, case.seat) and way(end, other)[1] == steps


# Warnings


def winners_named(winners, names):
    return all((name in names) == bool(winners >> seat & 1) for seat, name in enumerate(NAMES))


@claim("This opens the exit for {names}, and you lose.")
def opens_exit(case, deal, names):
    """The winner would not veto."""
    position = applied(deal, case.action)
    while position.actor != OVER:
        if position.actor >= 0 and NAMES[position.actor] not in names and position.legal() != [actions.ALLOW]:
            return False
        position.apply(position.random_action(case.dice) if position.actor == CHANCE else actions.ALLOW)
    return winners_named(position.winners, names) and NAMES[case.seat] not in names


@claim("Unless another player vetoes, {names} will reach the exit, and you lose.")
def may_open_exit(case, deal, names):
    return winners_named(after(case, deal).winners, names) and NAMES[case.seat] not in names


@claim("{card} would move nothing anyway.")
def vetoes_in_vain(case, deal, name):
    return otherwise(case, deal).pieces == deal.pieces


@claim("Your pawn will not move: {reason}.", "Nothing will move: there is no room to slide.")
def moves_nothing(case, deal, reason=None):
    return after(case, deal).pieces == deal.pieces and (actions.card_of(case.action) in MOVES) == bool(reason)


@claim("Your turn will end before a move can use the run-up.")
def lapses(case, deal):
    return after(case, deal).turns > deal.turns
