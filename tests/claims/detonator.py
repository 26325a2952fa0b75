"""What each sentence of Detonator's coach claims."""

from collections import Counter

from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.detonator.rules.cards import unpack
from tests.claims.harness import Claims, applied
from tests.twins import NAMES

TABLES = [
    {"players": 2, "max_turns": 150},
    {"players": 3, "max_turns": 12, "fewest_wins": True},
    {"players": 4, "jokers": 2, "max_turns": 150},
    {"players": 2, "dump": "under", "deck": "numbers", "max_turns": 100, "fewest_wins": True},
]
claim = Claims()


def by_hand():
    return ()


def after(case, deal, action=None):
    end = applied(deal, case.action if action is None else action)
    return applied(end, end.random_action(case.dice)) if end.actor == CHANCE else end


def cards(position, seat):
    return Counter(unpack(position.hand(seat)) + unpack(position.reserve(seat)))


def replies(case, end):
    return [] if end.actor == OVER else [after(case, end, action) for action in end.legal()]


def next_hand(end):
    return () if end.actor == OVER else unpack(end.hand(end.actor))


def goes_out(case, end):
    return any((reply.winners, reply.reason) == (1 << end.actor, "out") for reply in replies(case, end))


def can_dump(case, end):
    """With an equal card."""
    return any(
        cards(end, end.actor) - cards(reply, end.actor) == {end.top: 1}
        and len(unpack(reply.pile)) <= len(unpack(end.pile))
        for reply in replies(case, end)
    )


@claim("out")
def out(case, deal):
    end = after(case, deal)
    return end.winners == 1 << case.seat and not cards(end, case.seat)


@claim("fewest")
def fewest(case, deal):
    end = after(case, deal)
    return (end.winners, end.reason) == (1 << case.seat, "turn-limit")


@claim("dumps")
def dumps(case, deal, victim, before, now):
    return cards(deal, victim).total() == before < now == cards(after(case, deal), victim).total()


@claim("dumps-on-leader")
def dumps_on_leader(case, deal, victim, before, now):
    others = (cards(deal, seat).total() for seat in range(deal.seats) if seat != victim)
    return dumps(case, deal, victim, before, now) and before < min(others)


@claim("low-load")
def low_load(case, deal, victim, *ranks):
    load = cards(after(case, deal), victim) - cards(deal, victim)
    return Counter(ranks) <= load and max(ranks) < deal.variant.seven


@claim("no-gift")
def no_gift(case, deal, victim, *ranks):
    loads = (cards(after(case, deal, rival), victim) - cards(deal, victim) for rival in case.rivals)
    kept = cards(after(case, deal), victim) == cards(deal, victim)
    return kept and min(ranks) >= deal.variant.seven and any(Counter(ranks) <= load for load in loads)


@claim("no-free-lead")
def no_free_lead(case, deal, seat, top):
    end, others = after(case, deal), (after(case, deal, rival) for rival in case.rivals)
    return (end.actor, end.top) == (seat, top) and any(o.actor == seat and not o.pile for o in others)


@claim.odds("stops")
def stops(case, share, rival, other):
    end = after(case, case.truth)
    return (
        cards(end, end.actor).total() == 1
        and case.has_odds(share, lambda deal: goes_out(case, after(case, deal)))
        and case.has_odds(other, lambda deal: goes_out(case, after(case, deal, rival)))
    )


@claim("no-match")
def no_match(case, deal, top):
    end = after(case, deal)
    return end.top == top and top not in next_hand(end) and not can_dump(case, end)


@claim.odds("risk")
def risk(case, share, action=None):
    return case.has_odds(share, lambda deal: can_dump(case, after(case, deal, action)))


@claim.odds("safer")
def safer(case, share, rival, other):
    return risk(case, share) and risk(case, other, rival)


@claim("too-high")
def too_high(case, deal, top):
    end = after(case, deal)
    return end.top == top > max(next_hand(end))


@claim.odds("forces")
def forces(case, top, share):
    return case.has_odds(share, lambda deal: too_high(case, deal, top))


@claim("one-left")
def one_left(case, deal, rank):
    return cards(after(case, deal), case.seat) == {rank: 1}


@claim("saves")
def saves(case, deal, rank):
    return rank in unpack(after(case, deal).hand(case.seat)) and any(
        rank in unpack(deal.hand(case.seat)) and laid(case, deal, rival) == rank for rival in case.rivals
    )


def laid(case, deal, action=None):
    """The card that leaves the player."""
    end = after(case, deal, action)
    [rank] = cards(deal, case.seat) + Counter(unpack(deal.stock - end.stock)) - cards(end, case.seat)
    return rank


@claim("keeps-seven")
def keeps_seven(case, deal):
    return saves(case, deal, deal.variant.seven)


@claim("sheds")
def sheds(case, deal, rank):
    return laid(case, deal) == rank < deal.variant.seven


@claim("twin")
def twin(case, deal):
    return laid(case, deal) in unpack(after(case, deal).hand(case.seat))


@claim("{name} can then go out with their last card, and win.")
def lets_out(case, deal, name):
    end = after(case, deal)
    return NAMES[end.actor] == name and goes_out(case, end)


@claim("{name} then wins at the turn limit, with the fewest cards.")
def lets_win(case, deal, name):
    end = after(case, deal)
    ends = replies(case, end) or [end]
    return all((end.winners, end.reason) == (1 << NAMES.index(name), "turn-limit") for end in ends)
