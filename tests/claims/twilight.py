"""What each sentence of Twilight's coach claims. One about the trick is tried in every way to finish it."""

import math
from statistics import fmean, stdev
from typing import NamedTuple

from spieltisch.authoring.coach import SAMPLES
from spieltisch.core.bits import listed
from spieltisch.core.position import OVER
from spieltisch.games.twilight.bots.expert import played_on
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.actions import ASK
from spieltisch.games.twilight.rules.cards import (
    MULTIPLIERS,
    SOULS,
    cult_of,
    multiplier,
    rank,
    score,
    souls,
)
from tests.claims.harness import MANY, Claims, applied

TABLES = [
    {"max_deals": 1},
    {"players": 3, "max_deals": 1},
    {"players": 3, "fixed_teams": True, "target": 30, "max_deals": 2},
]
claim = Claims()


def by_hand():
    return ()


class Trick(NamedTuple):
    # None if it waits.
    taker: int | None
    leader: int
    top: int
    cards: int


def cult(case):
    return case.truth.match.place_of(case.seat, case.truth.deal) % 2


def logged(position, action):
    end = position.copy()
    end.log = []
    end.apply(action)
    return end, end.log


def trick_ends(position, action):
    """Any card of the turn's cult can be brought, by playing it or by asking its holder."""
    end, told = logged(position, action)
    for kind, facts in [(event.kind, event.facts) for event in told]:
        if kind in (events.TRICK_TAKEN, events.TRICK_WAITS):
            cards = position.trick | position.waiting | 1 << action
            return {
                Trick(facts[1] % 2 if kind == events.TRICK_TAKEN else None, facts[1] % 2, facts[2], cards)
            }
    held = [card for place in range(4) for card in listed(end.hand(place))]
    return set().union(*(trick_ends(end, card) for card in held if cult_of(card) == end.turn % 2))


def card_brought(case, deal):
    if case.action < ASK:
        return case.action
    [card] = applied(deal, case.action).legal()
    return card


def tricks(case, deal, card=None):
    """Who holds which card makes no difference to them."""
    card, known = card_brought(case, deal) if card is None else card, vars(case).setdefault("tricks", {})
    if card not in known:
        known[card] = trick_ends(deal, card)
    return known[card]


def takers(case, deal, card=None):
    return {trick.taker for trick in tricks(case, deal, card)}


def pot(case, deal):
    return deal.trick | deal.waiting | 1 << card_brought(case, deal)


def on_top(case, deal, card=None):
    """The top card so far, and its cult."""
    card = card_brought(case, deal) if card is None else card
    if deal.cards_in_trick() == 3:
        [trick] = tricks(case, deal, card)
        return trick.top, trick.leader
    end = logged(deal, card)[0]
    return end.best_card, end.best_place % 2


def is_last(deal):
    return deal.played >= deal.match.cards - 4


def stays_out(case, deal, card):
    """The card could have been played, and need not come into this trick."""
    return (
        card in deal.legal() and any(not trick.cards >> card & 1 for trick in tricks(case, deal))
        if case.action < ASK
        else card in deal.legal() and not is_last(deal)
    )


def finished(deal, action, choose):
    """The deal played to its end: the position, the first trick's taker, and the cards of each cult."""
    (end, told), taken = logged(deal, action), [deal.taken(0), deal.taken(1)]
    while end.actor >= 0:
        end.apply(choose(end))
    ended = [event for event in told if event.kind in (events.TRICK_TAKEN, events.TRICK_WAITS)]
    for event in ended:
        if event.kind == events.TRICK_TAKEN:
            taken[event.facts[1] % 2] |= event.facts[3] | event.facts[4]
    return end, ended[0].facts[1] % 2 if ended[0].kind == events.TRICK_TAKEN else None, taken


def at_random(case, deal, action):
    return finished(deal, action, lambda position: position.random_action(case.dice))


# Taking


@claim("saves-match", "You will lose the game with this trick.")
def loses(case, deal, action=None):
    end = at_random(case, deal, case.action if action is None else action)[0]
    return end.actor == OVER and end.winners and not end.winners >> case.seat & 1


@claim("takes", "adds")
def takes(case, deal, taken, *_):
    return takers(case, deal) == {cult(case)} and souls(pot(case, deal)) == taken


@claim("multiplies")
def multiplies(case, deal, cards, before, now, taken):
    old = deal.taken(cult(case))
    new = old | pot(case, deal)
    figures = multiplier(old, cult(case)), multiplier(new, cult(case)), souls(new)
    return (
        takers(case, deal) == {cult(case)}
        and not cards & ~pot(case, deal)
        and figures == (before, now, taken)
    )


@claim("captures")
def captures(case, deal, cards, taken):
    theirs = all(MULTIPLIERS[card] and cult_of(card) != cult(case) for card in listed(cards))
    return takes(case, deal, taken) and theirs and not cards & ~pot(case, deal)


@claim("tops")
def tops(case, deal, cards, threats):
    lost = [trick for trick in tricks(case, deal) if trick.taker != cult(case)]
    leads = on_top(case, deal) == (card_brought(case, deal), cult(case))
    return leads and pot(case, deal) == cards and {trick.top for trick in lost} <= set(listed(threats))


@claim("overtakes")
def overtakes(case, deal, card, cards):
    return (
        deal.best_card == card
        and on_top(case, deal)[0] == card_brought(case, deal)
        and pot(case, deal) == cards
    )


@claim("first-soul")
def first_soul(case, deal):
    lost = [trick for trick in tricks(case, deal) if trick.taker == 1 - cult(case)]
    return SOULS[card_brought(case, deal)] > 1 and all(SOULS[trick.top] == 1 for trick in lost)


@claim("stakes")
def stakes(case, deal, cards, leader):
    ends = {trick[:2] for trick in tricks(case, deal)}
    return ends == {(None, leader)} and pot(case, deal) == cards and not is_last(deal)


@claim("waits", "denies")
def waits(case, deal, cards):
    return stakes(case, deal, cards, cult(case)) and on_top(case, deal)[0] == card_brought(case, deal)


@claim("stalls")
def stalls(case, deal, cards):
    return stakes(case, deal, cards, 1 - cult(case)) and on_top(case, deal)[0] == case.action


@claim("moot")
def moot(case, deal):
    return is_last(deal) and at_random(case, deal, case.action)[2] == [deal.taken(0), deal.taken(1)]


@claim("voids")
def voids(case, deal, cards):
    return moot(case, deal) and pot(case, deal) == cards


# Giving


@claim("cheap")
def cheap(case, deal, number):
    return takers(case, deal) == {1 - cult(case)} and SOULS[card_brought(case, deal)] == number <= 1


@claim("feeds")
def feeds(case, deal, card, top):
    return card == card_brought(case, deal) != top and SOULS[card] and on_top(case, deal) == (top, cult(case))


@claim("buries")
def buries(case, deal, card):
    return (
        case.action == card
        and cult_of(card) != cult(case)
        and all(trick.top != card for trick in tricks(case, deal))
    )


@claim("wastes")
def wastes(case, deal, card, taken):
    return case.action == card and cult_of(card) != cult(case) and souls(pot(case, deal)) == taken


@claim("exposes")
def exposes(case, deal, card):
    return case.action == card and takers(case, deal) != {1 - cult(case)}


@claim("lesser")
def lesser(case, deal, card):
    return stays_out(case, deal, card) and rank(card) > rank(case.action)


@claim("withholds")
def withholds(case, deal, card):
    return stays_out(case, deal, card) and on_top(case, deal, card) == (card, 1 - cult(case))


@claim("strands")
def strands(case, deal, card):
    return stays_out(case, deal, card) and takers(case, deal) != {cult(case)}


@claim("frugal")
def frugal(case, deal, card):
    return strands(case, deal, card) and SOULS[card] > SOULS[case.action]


@claim("saves")
def saves(case, deal, card):
    return stays_out(case, deal, card)


@claim("holds-back")
def holds_back(case, deal, card):
    safe = case.action < ASK and takers(case, deal) == {cult(case)}
    return stays_out(case, deal, card) and takers(case, deal, card) != {cult(case)} and not safe


@claim("Your cult will lose its last sanctuary, and score nothing in this deal.")
def forfeits(case, deal):
    return score(at_random(case, deal, case.action)[2][cult(case)], cult(case)) == 0


# Asking


def offered(case, deal, place):
    assert case.action == ASK + place
    return applied(deal, case.action).legal()


@claim("brings")
def brings(case, deal, place, card):
    return offered(case, deal, place) == [card]


@claim("partner-chooses")
def partner_chooses(case, deal, place, held):
    return place % 2 == cult(case) and len(offered(case, deal, place)) == held


@claim("drains")
def drains(case, deal, place, held):
    return place % 2 != cult(case) and len(offered(case, deal, place)) == held


def beating(case, deal, place, top):
    assert deal.best_card == top
    return [on_top(case, deal, card)[0] == card for card in offered(case, deal, place)]


@claim.odds("partner-beats")
def partner_beats(case, place, top, share):
    return place % 2 == cult(case) and case.has_odds(share, lambda deal: any(beating(case, deal, place, top)))


@claim.odds("forced-to-beat")
def forced_to_beat(case, place, top, share):
    return case.has_odds(share, lambda deal: all(beating(case, deal, place, top)))


# Trials, in which everyone follows the expert's policy


def trials(case, action):
    known = vars(case).setdefault("trials", {})
    if action not in known:
        lines = played_on(case.view, case.samples, action, case.dice.below(1 << 30))
        known[action] = {
            deal: finished(deal, line.pop(0), lambda _, line=line: line.pop(0))[1:]
            for deal, line in zip(case.samples, lines, strict=True)
        }
    return known[action]


def takes_trick(case, action, share):
    results = trials(case, action)
    return case.has_odds(share, lambda deal: results[deal][0] == cult(case))


def takes_card(case, action, card, share):
    results = trials(case, action)
    return case.has_odds(share, lambda deal: results[deal][1][cult(case)] >> card & 1)


def scores(case, action, ours, theirs):
    for stated, side in ((ours, cult(case)), (theirs, 1 - cult(case))):
        points = [score(taken[side], side) for _, taken in trials(case, action).values()]
        if abs(fmean(points) - stated) > 2 + 4.5 * stdev(points) * math.sqrt(1 / MANY + 1 / SAMPLES):
            return False
    return True


@claim.odds("trick-odds")
def trick_odds(case, share, rival, other):
    return takes_trick(case, case.action, share) and takes_trick(case, rival, other)


def card_odds(case, card, share, rival, other):
    return takes_card(case, case.action, card, share) and takes_card(case, rival, card, other)


@claim.odds("home-odds")
def home_odds(case, card, *facts):
    return cult_of(card) == cult(case) and card_odds(case, card, *facts)


@claim.odds("capture-odds")
def capture_odds(case, card, *facts):
    return cult_of(card) != cult(case) and card_odds(case, card, *facts)


@claim.odds("outlook")
def outlook(case, share, ours, theirs):
    return takes_trick(case, case.action, share) and scores(case, case.action, ours, theirs)


@claim.odds("points")
def points(case, ours, theirs, rival, *others):
    return scores(case, case.action, ours, theirs) and scores(case, rival, *others)
