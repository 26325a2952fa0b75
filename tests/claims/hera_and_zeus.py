"""What each sentence of the coach of Hera and Zeus claims. A duel in it is staged by the rules."""

from collections import Counter
from functools import cache
from statistics import fmean

from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING, TOPPING
from spieltisch.games.hera_and_zeus.rules.cards import (
    GOD,
    HOSTAGE,
    MEDUSA,
    NAMES,
    PANDORA,
    PEGASUS,
    PYTHIA,
    SEVEN,
    SIRENS,
    STOLEN,
    TWO,
    kind_of,
    strength,
)
from spieltisch.games.hera_and_zeus.rules.side import FACE_UP, is_face_up
from tests.claims.harness import Case, Claims, applied
from tests.games.hera_and_zeus.situations import draws, opened, situation

TABLES = [{}, {"recall": "action"}, {"recall": "pegasus"}]
LANES = range(3)
FIELD_KINDS = range(HOSTAGE + 1)
claim = Claims()


def by_hand():
    hera, zeus = "s5 s3 s2 pythia god pegasus s6 s4 s4", "s4 pandora s7 god s3 pegasus pegasus s2 hades"
    full = opened(hera, zeus, draws("s2 s2 s2 s5 s5 s5 s3 s3 s3 s2 s2 s2"))
    yield Case(full, "place s6 a1", ["place s4 b2"])
    figures = opened(hera, zeus, f"god a, {draws('s2 s2 s2 s2')}, god a, {draws('s5 s5 s5 s2')}")
    yield Case(figures, "pegasus a", [])
    doomed = opened(hera, zeus, f"{draws('hostage')}, place hostage b2, pythia b, {draws('s5 s5 s5')}")
    yield Case(doomed, "challenge b", [])
    yield Case(doomed, "draw", ["challenge b"])


def after(case, deal, action=None):
    """With the top cards chosen, if a lane is lost."""
    end = applied(deal, case.action if action is None else action)
    while end.phase == TOPPING and end.actor != OVER and deal.phase != TOPPING:
        end.apply(end.legal()[0])
    return end


def own(case, position):
    return position.side(case.seat)


def other(case, position):
    return position.side(1 - case.seat)


def in_game(position, card):
    return card in position.own.bags.cards_in(position.own.bags.deck)


def hand(side):
    return side.bags.cards_in(side.hand)


def field(side):
    return [card for lane in LANES for card in side.lane_cards(lane)]


def discarded(side, later):
    return Counter(side.bags.cards_in(later.pile)) - Counter(side.bags.cards_in(side.pile))


def won(case, end):
    return end.winners == 1 << case.seat


def on_turn(position, seat):
    """The same table in a later turn of this seat, with actions to spare."""
    position = position.copy()
    position.own, position.other = position.side(seat), position.side(1 - seat)
    position.phase, position.actor, position.winners, position.reason = ACTING, seat, 0, ""
    position.turn, position.spent, position.actions = 9, 0, 9
    position.own.deck = position.own.bags.deck
    return position


def may_challenge(position, seat, lane):
    return actions.CHALLENGE + lane in on_turn(position, seat).legal()


def actions_next_turn(position, seat):
    """As the rules count them when the other side's turn ends."""
    position = on_turn(position, 1 - seat)
    position.actions, position.own.hand = 1, 0
    position.apply(actions.DRAW)
    position.apply(position.legal()[0])
    return position.actions


def struck(position, seat, lane, attacker):
    """After this seat has put the attacker in front, and challenged with it."""
    position = on_turn(position, seat)
    if position.own.length(lane) == 4:
        position.own.remove(4 * lane + 3)
    position.own.insert(4 * lane, attacker)
    position.apply(actions.CHALLENGE + lane)
    return position


@cache
def duel(attacker, defender):
    """Whether the attacker falls and whether the defender does, or None if it cannot challenge."""
    if strength(attacker) < 0:
        return None
    position = situation({"a": NAMES[attacker]}, {"a": NAMES[defender]})._position
    if actions.CHALLENGE not in position.legal():
        return None
    position.apply(actions.CHALLENGE)
    return not position.side(0).length(0), not position.side(1).length(0) or position.winners == 1


def beats(attacker, defender):
    return duel(attacker, defender) == (False, True)


def front_of(side, lane):
    return side.lane_cards(lane)[0] if side.length(lane) and not side.has_figure_in(lane) else None


def attacked(case, action=None):
    return actions.lane_attacked(case.action if action is None else action)


def defeats(case, deal):
    """The step takes the front card, and no card of the own field."""
    end = after(case, deal)
    gone = other(case, end).length(attacked(case)) < other(case, deal).length(attacked(case))
    took_pandora = front_of(other(case, deal), attacked(case)) == PANDORA
    return end.reason == "hostage" or (
        gone and not took_pandora and field(own(case, end)) == field(own(case, deal))
    )


def arrivals(case, deal, card):
    """The lanes, with the slot, where the step has brought this card or has left it in front."""
    side, lane = own(case, after(case, deal)), actions.target_of(case.action) // 4
    places = [actions.target_of(case.action)]
    if case.action < actions.PLACE:
        places.append(actions.source_of(case.action) // 4 * 4)
    return [divmod(place, 4) for place in places if side.length(place // 4) and side.card(place) == card] or [
        (lane, None)
    ]


def in_front(case, deal, card):
    return [lane for lane, slot in arrivals(case, deal, card) if slot == 0]


def outlasts(case, deal, lane, slot):
    """Whether the card in this slot gets to the front when those before it are beaten one by one."""
    end = after(case, deal).copy()
    for side in (end.own, end.other):
        if side.figure:
            side.remove_figure()
            slot -= side.seat == case.seat and own(case, after(case, deal)).has_figure_in(lane)
    behind = own(case, end).lane_cards(lane)[slot:]
    for card in own(case, end).lane_cards(lane)[:slot]:
        end = struck(end, 1 - case.seat, lane, TWO if card == MEDUSA else SEVEN)
        if end.actor == OVER:
            return False
    return own(case, end).lane_cards(lane) == behind


# Attacks


@claim("frees")
def frees(case, deal):
    return won(case, end := after(case, deal)) and end.reason == "hostage"


@claim("beats")
def sure_to_beat(case, deal, card, defender):
    attacker = PEGASUS if case.action >= actions.PEGASUS else front_of(own(case, deal), attacked(case))
    return (attacker, front_of(other(case, deal), attacked(case))) == (card, defender) and defeats(case, deal)


@claim("trades")
def trades(case, deal, card, defender):
    end = after(case, deal)
    return [discarded(side(case, deal), side(case, end)) for side in (own, other)] == [
        {card: 1},
        {defender: 1},
    ]


@claim("blows-up")
def blows_up(case, deal, lane, theirs, ours):
    end = after(case, deal)
    losses = [len(field(side(case, deal))) - len(field(side(case, end))) for side in (other, own)]
    return (
        losses == [theirs, ours]
        and not other(case, end).length(lane)
        and HOSTAGE not in own(case, deal).lane_cards(lane)
    )


@claim("makes-way")
def makes_way(case, deal, card, behind):
    side = own(case, after(case, deal))
    return discarded(own(case, deal), side) == {card: 1} and front_of(side, attacked(case)) == behind


@claim.odds("may-free")
def may_free(case, share):
    return case.has_odds(share, lambda deal: frees(case, deal))


@claim.odds("likely-beats")
def likely_beats(case, card, share):
    return front_of(own(case, case.truth), attacked(case)) == card and case.has_odds(
        share, lambda deal: defeats(case, deal)
    )


@claim.odds("probes")
def probes(case, card, share):
    risked = (discarded(own(case, deal), own(case, after(case, deal))) for deal in case.samples)
    return likely_beats(case, card, share) and all(cards <= Counter([card]) for cards in risked)


@claim.odds("scouts")
def scouts(case, lane, share):
    return case.action == actions.PEGASUS + lane and case.has_odds(share, lambda deal: defeats(case, deal))


@claim("last-card")
def last_card(case, deal):
    return len(field(other(case, deal))) == other(case, deal).length(attacked(case)) == 1


@claim("empties")
def empties(case, deal, lane):
    emptied = deal.copy()
    other(case, emptied).remove(4 * lane)
    return actions_next_turn(emptied, 1 - case.seat) == actions_next_turn(deal, 1 - case.seat) - 1


@claim.odds("hostage-near")
def hostage_near(case, lane, share):
    return case.has_odds(share, lambda deal: HOSTAGE in other(case, deal).lane_cards(lane))


@claim("costs-actions")
def costs_actions(case, deal, left):
    end = after(case, deal)
    before, now = (actions_next_turn(position, 1 - case.seat) for position in (deal, end))
    return not other(case, end).figure and now == left and (before == 4 or not left)


@claim("opens")
def opens(case, deal, lane):
    return deal.closed_lanes() >> lane & 1 and not after(case, deal).closed_lanes() >> lane & 1


@claim("drives-off")
def drives_off(case, deal, lane, left):
    return opens(case, deal, lane) and costs_actions(case, deal, left)


def picks_of(case, deal):
    picking = after(case, deal)
    return [(card, applied(picking, actions.PICK + card)) for card in hand(other(case, deal))]


@claim.odds("may-pick")
def may_pick(case, held, share):
    return len(hand(other(case, case.truth))) == held and case.has_odds(
        share,
        lambda deal: fmean(
            won(case, end) and end.reason in ("hostage", "pandora") for _, end in picks_of(case, deal)
        ),
    )


@claim("picks")
def picks(case, deal, held):
    before = hand(other(case, deal))
    return all(hand(other(case, end)).count(card) < before.count(card) for card, end in picks_of(case, deal))


# Powers


@claim.odds("may-expose")
def may_expose(case, share):
    return case.has_odds(
        share, lambda deal: bool(discarded(other(case, deal), other(case, after(case, deal))))
    )


def told(case, deal):
    end = deal.copy()
    end.log = []
    end.apply(case.action)
    return end.log


@claim("looks")
def looks(case, deal, held):
    shown = told(case, deal)[0]
    return (
        list(shown.secret) == hand(other(case, deal))
        and len(shown.secret) == held
        and shown.witnesses == 1 << case.seat
    )


@claim("turns-up")
def turns_up(case, deal, lane, hidden):
    before, now = (
        sum(is_face_up(other(case, position).piece(4 * lane + slot)) for slot in range(4))
        for position in (deal, after(case, deal))
    )
    return now - before == hidden


@claim("god")
def god(case, deal, now, before):
    end = after(case, deal)
    return (end.spent, end.actions, actions_next_turn(end, case.seat), deal.actions) == (
        deal.spent,
        now,
        now,
        before,
    )


@claim("closes-for-hostage")
def closes_for_hostage(case, deal, lane):
    end = after(case, deal)
    return end.closed_lanes() >> lane & 1 and HOSTAGE in own(case, end).lane_cards(lane)


@claim("closes")
def closes(case, deal, lane, card, threat):
    fronts = front_of(own(case, deal), lane), front_of(other(case, deal), lane)
    before, now = (may_challenge(position, 1 - case.seat, lane) for position in (deal, after(case, deal)))
    return fronts == (card, threat) and beats(threat, card) and before and not now


def gained(case, deal):
    return Counter(hand(own(case, after(case, deal)))) - Counter(hand(own(case, deal)))


@claim("steals")
def steals(case, deal, card):
    return gained(case, deal) == {card ^ STOLEN: 1} and discarded(
        other(case, after(case, deal)), other(case, deal)
    ) == {card: 1}


@claim("pegasi")
def pegasi(case, deal, number):
    return [kind_of(card) for card in gained(case, deal).elements()] == [PEGASUS] * number


@claim("fetches")
def fetches(case, deal, card):
    event = told(case, deal)[0]
    return gained(case, deal) == {card: 1} and (event.secret, event.witnesses) == ((card,), 1 << case.seat)


@claim("answers")
def answers(case, deal, card, defender):
    end = after(case, deal)
    open_fronts = [other(case, end).piece(4 * lane) for lane in LANES if not end.closed_lanes() >> lane & 1]
    return beats(card, defender) and defender | FACE_UP in [piece % 64 for piece in open_fronts]


def loot(case, deal):
    """What the other side's Sirens could take."""
    end = on_turn(after(case, deal), 1 - case.seat)
    end.own.hand = end.own.bags.sirens
    return hand(applied(end, actions.SIRENS).own) if actions.SIRENS in end.legal() else []


@claim("no-theft")
def no_theft(case, deal, card):
    return in_game(deal, SIRENS) and own(case, after(case, deal)).top() == card and not loot(case, deal)


@claim("least-theft")
def least_theft(case, deal, card):
    return loot(case, deal) == [card ^ STOLEN]


# The hand


@claim("nothing-to-place")
def nothing_to_place(case, deal):
    return all(strength(card) < 0 for card in hand(own(case, deal)))


def drawn(case, deal):
    drawing = after(case, deal)
    assert drawing.actor == CHANCE
    return own(case, applied(drawing, drawing.random_action(case.dice)))


@claim("stocks")
def stocks(case, deal, held):
    return len(hand(side := drawn(case, deal))) == held and field(side) == field(own(case, deal))


@claim("dilutes")
def dilutes(case, deal, held):
    return in_game(deal, PEGASUS) and HOSTAGE in hand(own(case, deal)) and stocks(case, deal, held)


@claim("small-hand")
def small_hand(case, deal, held):
    return len(hand(own(case, deal))) == held


def deck_has(case, deal, wanted, number, size):
    """By the odds of the draw."""
    drawing = after(case, deal)
    odds = {action - actions.CARD: drawing.odds(action) for action in drawing.legal()}
    return sum(odds.values()) == size and sum(n for card, n in odds.items() if wanted(card)) == number > 0


@claim("seeks-pegasus")
def seeks_pegasus(case, deal, number, size):
    return other(case, deal).figure and deck_has(case, deal, lambda card: card == PEGASUS, number, size)


@claim("seeks-answer")
def seeks_answer(case, deal, threat, number, size):
    return (
        threat in [front_of(other(case, deal), lane) for lane in LANES]
        and not any(beats(card, threat) for card in hand(own(case, deal)))
        and deck_has(case, deal, lambda card: beats(card, threat), number, size)
    )


@claim("seeks-strength")
def seeks_strength(case, deal, best, number, size):
    held = hand(own(case, deal))
    strongest = best in held and strength(best) == max(map(strength, held))
    return strongest and deck_has(case, deal, lambda card: strength(card) > strength(best), number, size)


@claim("seeks-god")
def seeks_god(case, deal):
    return actions.CARD + GOD in after(case, deal).legal()


def hostage_at(side):
    return next((divmod(p, 4) for p in range(12) if side.taken >> p & 1 and side.card(p) == HOSTAGE), None)


def is_covered(case, deal, depth):
    lane, slot = hostage_at(own(case, after(case, deal)))
    return slot == depth > 0 and outlasts(case, deal, lane, slot)


@claim("hides")
def hides(case, deal, depth, held):
    return (
        in_game(deal, PEGASUS)
        and HOSTAGE in hand(own(case, deal))
        and small_hand(case, deal, held)
        and is_covered(case, deal, depth)
    )


@claim("covers")
def covers(case, deal, depth):
    return hostage_at(own(case, deal))[1] < depth and is_covered(case, deal, depth)


@claim("pandora-out")
def pandora_out(case, deal, held):
    raid = on_turn(deal, 1 - case.seat)
    raid.own.hand = raid.own.bags.one(PEGASUS)
    raid = applied(raid, actions.PEGASUS_HAND, actions.PICK + PANDORA)
    return (
        small_hand(case, deal, held)
        and not hand(own(case, raid))
        and PANDORA in field(own(case, after(case, deal)))
    )


@claim("seven-out")
def seven_out(case, deal, card):
    look = on_turn(after(case, deal), 1 - case.seat)
    look.own.hand = look.own.bags.one(PYTHIA)
    look.apply(actions.PYTHIA_HAND)
    return strength(card) == 7 and card in hand(own(case, deal)) and card in field(own(case, look))


@claim("room")
def room(case, deal):
    later = on_turn(end := after(case, deal), case.seat)
    later.own.deck = own(case, end).deck
    return actions.DRAW not in deal.legal() and actions.DRAW in later.legal()


# The lanes


@claim("fills")
def fills(case, deal, lane, now, before):
    counts = [actions_next_turn(position, case.seat) for position in (after(case, deal), deal)]
    return not own(case, deal).length(lane) and counts == [now, before]


@claim("behind-figure")
def behind_figure(case, deal, card):
    end, (lane, slot) = after(case, deal), arrivals(case, deal, card)[0]
    return slot and own(case, end).has_figure_in(lane) and not may_challenge(end, 1 - case.seat, lane)


def moves_up(case, deal, card, ahead=None):
    side, (lane, slot) = own(case, after(case, deal)), arrivals(case, deal, card)[0]
    return slot and ahead in (None, side.card(4 * lane + slot - 1)) and outlasts(case, deal, lane, slot)


def is_hidden(case, deal):
    return not is_face_up(own(case, after(case, deal)).piece(actions.target_of(case.action)))


@claim("avenges")
def avenges(case, deal, card, ahead, threat):
    end, lane = after(case, deal), actions.target_of(case.action) // 4
    if front_of(other(case, end), lane) != threat or not may_challenge(end, 1 - case.seat, lane):
        return False
    end = applied(on_turn(end, 1 - case.seat), actions.CHALLENGE + lane)
    fronts = front_of(own(case, end), lane), front_of(other(case, end), lane)
    return moves_up(case, deal, card, ahead) and fronts == (card, threat) and beats(card, threat)


@claim("backs")
def backs(case, deal, lane, ahead):
    side = own(case, after(case, deal))
    return side.lane_cards(lane)[0] == ahead and not side.figure and outlasts(case, deal, lane, 1)


@claim("decoy")
def decoy(case, deal, card):
    return is_hidden(case, deal) and moves_up(case, deal, card)


@claim("waits")
def waits(case, deal, card, ahead):
    return is_hidden(case, deal) and moves_up(case, deal, card, ahead)


def facing(case, deal):
    """In the lane where the picked card is put."""
    end, lane = after(case, deal), case.action - actions.PUT
    return front_of(own(case, end), lane), front_of(other(case, end), lane)


@claim("serves")
def serves(case, deal, picked, card):
    return facing(case, deal) == (card, picked) and beats(card, picked)


@claim("stalls")
def stalls(case, deal, picked):
    return facing(case, deal) == (MEDUSA, picked) and not beats(picked, MEDUSA)


@claim("parks")
def parks(case, deal, picked, lane):
    return facing(case, deal)[1] == picked and not may_challenge(after(case, deal), 1 - case.seat, lane)


@claim("covers-theirs")
def covers_theirs(case, deal, picked, covered):
    return other(case, after(case, deal)).lane_cards(case.action - actions.PUT)[:2] == (picked, covered)


# The fronts


@claim("faces")
def faces(case, deal, card, defender):
    end, lanes = after(case, deal), in_front(case, deal, card)
    opposite = [front_of(other(case, end), lane) for lane in lanes if may_challenge(end, case.seat, lane)]
    return defender in opposite and beats(card, defender)


@claim("medusa")
def medusa(case, deal, lane):
    survivors = [card for card in FIELD_KINDS if duel(card, MEDUSA) not in (None, (True, False))]
    return lane in in_front(case, deal, MEDUSA) and survivors == [TWO]


@claim("trap")
def trap(case, deal, lane, theirs, ours):
    end = on_turn(after(case, deal), 1 - case.seat)
    end.own.hand = end.own.bags.one(STOLEN + PEGASUS)
    blown = applied(end, actions.PEGASUS + lane)
    losses = [len(field(side(case, end))) - len(field(side(case, blown))) for side in (other, own)]
    return losses == [theirs, ours] and blown.winners != 1 << 1 - case.seat


@claim.odds("strong-front")
def strong_front(case, card, share=None):
    if share is None:
        cards = [
            each for each in case.truth.own.bags.cards_in(case.truth.own.bags.deck) if each in FIELD_KINDS
        ]
        return in_front(case, case.truth, card) and fmean(beats(card, each) for each in cards) > 0.5
    return any(
        case.has_odds(share, lambda deal, lane=lane: beats(card, front_of(other(case, deal), lane)))
        for lane in in_front(case, case.truth, card)
        if front_of(other(case, case.truth), lane) is not None
    )


@claim("shields", "fronts")
def shields(case, deal, card, behind):
    side = own(case, after(case, deal))
    return any(
        side.lane_cards(lane)[:2] == (card, behind) and outlasts(case, deal, lane, 1)
        for lane in in_front(case, deal, card)
    )


@claim("cheap-front")
def cheap_front(case, deal, card):
    return in_front(case, deal, card) and strength(card) <= 3 and duel(card, MEDUSA)


@claim("two-front")
def two_front(case, deal, card):
    victors = {strength(each) for each in FIELD_KINDS if beats(each, MEDUSA)}
    return cheap_front(case, deal, card) and victors == {strength(card)} and in_game(deal, MEDUSA)


@claim("pythia-front")
def pythia_front(case, deal):
    return cheap_front(case, deal, PYTHIA) and beats(PYTHIA, SEVEN) and in_game(deal, SEVEN)


# Rivals and warnings


@claim("rival-loses")
def rival_loses(case, deal, rival):
    return after(case, deal, rival).winners == 1 << 1 - case.seat


@claim("rival-empties", "Your turn will end with no card on your field, and an empty field loses.")
def leaves_no_card(case, deal, action=None):
    end = after(case, deal, action)
    return end.actor == 1 - case.seat and end.turn == deal.turn + 1 and not field(own(case, end))


@claim("rival-exposes", "Your hostage will be at the front, where one attack loses you the game.")
def exposes(case, deal, action=None):
    end = on_turn(after(case, deal, action), 1 - case.seat)
    end.own.hand = end.own.bags.one(STOLEN + PEGASUS)
    attacks = (actions.PEGASUS + lane for lane in LANES if actions.PEGASUS + lane in end.legal())
    return any(applied(end, attack).reason == "hostage" for attack in attacks)


@claim.odds("rival-risks")
def rival_risks(case, rival, card, share):
    return front_of(own(case, case.truth), attacked(case, rival)) == card and case.has_odds(
        share, lambda deal: card in discarded(own(case, deal), own(case, after(case, deal, rival)))
    )


@claim("Pandora will take your hostage with her, and you will lose.")
def loses_to_pandora(case, deal):
    return rival_loses(case, deal, case.action) and after(case, deal).reason == "pandora"


@claim("You will have an action left and no way to spend it, and lose.")
def gets_stuck(case, deal):
    return rival_loses(case, deal, case.action) and after(case, deal).reason == "no-action"


@claim("You will lose a card, and gain nothing by it.")
def futile(case, deal):
    end = after(case, deal)
    before, now = (len(hand(own(case, position)) + field(own(case, position))) for position in (deal, end))
    theirs = [[side.hand, *map(side.pieces, LANES)] for side in (other(case, deal), other(case, end))]
    return now == before - 1 and theirs[0] == theirs[1]
