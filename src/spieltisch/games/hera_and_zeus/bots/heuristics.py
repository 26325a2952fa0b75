# mypyc: compiled
"""Rules of thumb, for the easy bot, for playouts and for a search's shortlist.

They give some of the legal steps a merit, which depends on no card that the player cannot see.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.bots.evaluation import NOWHERE, place_of
from spieltisch.games.hera_and_zeus.rules import actions, legal
from spieltisch.games.hera_and_zeus.rules.bags import Bags
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING, OPENING, PUTTING
from spieltisch.games.hera_and_zeus.rules.cards import (
    HOSTAGE,
    MEDUSA,
    NO_CARD,
    PANDORA,
    PERSEPHONE,
    is_passive,
    strength,
)
from spieltisch.games.hera_and_zeus.rules.challenges import (
    BOTH_FALL,
    DEFENDER_FALLS,
    HOSTAGE_FREED,
    LANE_LOST,
    challenge_result,
    pegasus_result,
)
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import (
    LANES,
    SLOTS,
    Side,
    card_of,
    front,
    is_face_up,
    lane_of,
    slot_of,
)

# The most that noise adds to a merit.
PLAYOUT_NOISE: Final = 20
EASY_NOISE: Final = 200
# A search tries the steps that come this near to the best merit.
SHORTLIST_MARGIN: Final = 40

# Other merits were tuned in self-play, and lie between about -200 and 200.
WINS: Final = 2000
URGENT: Final = 500
WASTE: Final = -500
ABSURD: Final = -1000
SUICIDE: Final = -1500
NO_STEP: Final = -1


@final
class Ranking:
    """Keeps the best step offered, and without dice the merits of all."""

    def __init__(self, position: HeraPosition, dice: Dice | None, noise: i64) -> None:
        self.dice = dice
        self.noise: i64 = noise
        self.best: i64 = NO_STEP
        self.best_merit: i64 = 2 * SUICIDE
        self.merits: dict[int, int] | None = {} if dice is None else None
        self.hostage: i64 = place_of(position.own, HOSTAGE)

    def offer(self, action: i64, merit: i64) -> None:
        if self.dice is not None:
            merit += self.dice.below(self.noise)
        if self.merits is not None:
            self.merits[action] = merit
        if merit > self.best_merit:
            self.best, self.best_merit = action, merit

    def hides_hostage(self, lane: i64) -> bool:
        return self.hostage != NOWHERE and lane_of(self.hostage) == lane


def heuristic_step(position: HeraPosition, dice: Dice, noise: i64) -> i64:
    ranking = Ranking(position, dice, noise)
    rate_steps(position, ranking)
    return legal.random_step(position, dice) if ranking.best == NO_STEP else ranking.best


def shortlist(position: HeraPosition) -> list[int]:
    ranking = Ranking(position, None, 0)
    rate_steps(position, ranking)
    if ranking.merits is None or ranking.best_merit <= ABSURD:
        return legal.legal_actions(position)
    least = ranking.best_merit - SHORTLIST_MARGIN
    return [action for action, merit in ranking.merits.items() if merit >= least or may_win(position, action)]


def may_win(position: HeraPosition, action: i64) -> bool:
    """Whether the step goes for the hostage, as this position has it.

    In a search that is a guess, so the step is tried as often as the player has reason to make that guess.
    """
    if action == actions.PEGASUS_HAND:
        return position.own.bags.holds(position.other.hand, HOSTAGE)
    if actions.CHALLENGE <= action < actions.PEGASUS_HAND:
        return position.other.card(front(actions.lane_attacked(action))) == HOSTAGE
    return False


def rate_steps(position: HeraPosition, ranking: Ranking) -> None:
    if position.phase == ACTING:
        remaining = legal.basic_steps(position)
        while remaining:
            ranking.offer(lowest(remaining), merit_of(position, ranking, lowest(remaining)))
            remaining &= remaining - 1
        for lane in range(i64(LANES)):
            if position.own.length(lane) < SLOTS:
                rate_placing(position, ranking, lane)
        if legal.dionysus_sources(position.own):
            rate_dionysus(position.own, ranking)
    elif position.phase == OPENING:
        cards = legal.placeable(position.own)
        while cards:
            card = position.own.bags.card_at(lowest(cards))
            ranking.offer(
                actions.placing(card, front(position.spent)), 25 if card == MEDUSA else 6 * strength(card)
            )
            cards &= cards - 1
    elif position.phase == PUTTING:
        for lane in range(i64(LANES)):
            if has(legal.put_lanes(position.other), lane):
                ranking.offer(actions.PUT + lane, putting_merit(position, ranking, lane))


def facing(position: HeraPosition, lane: i64) -> i64:
    """The other's front card, if it is face up in an open lane."""
    piece = position.other.piece(front(lane))
    return card_of(piece) if is_face_up(piece) and not has(position.closed_lanes(), lane) else NO_CARD


def merit_of(position: HeraPosition, ranking: Ranking, action: i64) -> i64:
    own, other = position.own, position.other
    if action == actions.DRAW:
        return 95 - 10 * size(own.hand & own.bags.field_cards & ~own.bags.pegasi)
    if action < actions.PEGASUS:
        return challenge_merit(position, ranking, action - actions.CHALLENGE)
    if action < actions.PEGASUS_HAND:
        return pegasus_merit(position, ranking, action - actions.PEGASUS)
    if action == actions.PEGASUS_HAND:
        return 80 - 3 * size(other.deck) - 2 * size(other.hand)
    if action < actions.PYTHIA_HAND:
        return 8 * other.length(action - actions.PYTHIA)
    if action == actions.PYTHIA_HAND:
        return -20
    if action < actions.SIRENS:
        return -30 if ranking.hides_hostage(action - actions.GOD) else -55
    if action == actions.SIRENS:
        return 20 + 15 * strength(other.top())
    if action == actions.PERSEPHONE:
        return 55 if size(own.pile & own.bags.pegasi) >= 3 else -70 if own.pile & own.bags.pegasi else WASTE
    if action == actions.RECALL:
        return ABSURD if ranking.hostage == lowest(own.figure) + 1 else 40
    card = action - actions.HADES
    return 20 if card == PERSEPHONE else 15 * strength(card) if strength(card) >= 4 else ABSURD


def challenge_merit(position: HeraPosition, ranking: Ranking, lane: i64) -> i64:
    attacker, defender = position.own.card(front(lane)), facing(position, lane)
    last_guard = ranking.hostage == front(lane) + 1 or size(position.own.card_places()) == 1
    if defender == NO_CARD:
        if last_guard:
            return WASTE
        risk: i64 = 100 if ranking.hides_hostage(lane) else 0
        lead = size(position.own.taken) - size(position.other.taken)
        return 25 + 3 * strength(attacker) + 20 * lead - risk
    result = challenge_result(attacker, defender)
    if result in (HOSTAGE_FREED, LANE_LOST):
        return hostage_or_pandora_merit(position, ranking, lane, result)
    if result == DEFENDER_FALLS:
        return 105
    if last_guard:
        return ABSURD
    return 50 if result == BOTH_FALL else WASTE


def pegasus_merit(position: HeraPosition, ranking: Ranking, lane: i64) -> i64:
    if position.other.has_figure_in(lane):
        return -10
    defender = facing(position, lane)
    if defender == NO_CARD:
        return -10 if ranking.hides_hostage(lane) else 20
    result = pegasus_result(defender)
    if result in (HOSTAGE_FREED, LANE_LOST):
        return hostage_or_pandora_merit(position, ranking, lane, result)
    return 0 if result == DEFENDER_FALLS else WASTE


def hostage_or_pandora_merit(position: HeraPosition, ranking: Ranking, lane: i64, result: i64) -> i64:
    """Of an attack on a face-up hostage or Pandora."""
    if result == HOSTAGE_FREED:
        return WINS
    if ranking.hides_hostage(lane):
        return SUICIDE
    for place in range(front(lane), front(lane) + SLOTS):
        if is_face_up(position.other.piece(place)) and position.other.card(place) == HOSTAGE:
            return WINS
    return 30 + 15 * (position.other.length(lane) - position.own.length(lane))


def need_for_a_card(own: Side, ranking: Ranking, lane: i64) -> i64:
    """A thin field needs one, and so do an empty lane and the hostage."""
    if own.card_places() == 0 or ranking.hostage == front(lane):
        return URGENT
    need = 80 // size(own.card_places()) - 13 * own.length(lane) + (60 if own.length(lane) == 0 else 0)
    return need + 55 - 10 * slot_of(ranking.hostage) if ranking.hides_hostage(lane) else need


def rate_placing(position: HeraPosition, ranking: Ranking, lane: i64) -> None:
    own, defender = position.own, facing(position, lane)
    length, cards, need = own.length(lane), legal.placeable(own), need_for_a_card(own, ranking, lane)
    back, first = front(lane) + length, front(lane) + (1 if own.has_figure_in(lane) else 0)
    fighters = cards & ~own.bags.passive_cards
    if fighters:
        card = best_fighter(own.bags, fighters, defender)
        gain = threat(card, defender)
        if has(own.taken, first) and not is_passive(own.card(first)):
            gain -= threat(own.card(first), defender) // 2
        ranking.offer(actions.placing(card, first), need + gain - 5)
        if has(own.taken, first) and not ranking.hides_hostage(lane):
            card = best_fighter(own.bags, fighters, NO_CARD)
            ranking.offer(actions.placing(card, back), need + 2 * strength(card) - 35)
    if cards & own.bags.medusa:
        ranking.offer(actions.placing(MEDUSA, first), need)
    if cards & own.bags.pandora:
        merit: i64 = ABSURD if ranking.hides_hostage(lane) else 20 + need - 12 * length
        ranking.offer(actions.placing(PANDORA, first), merit)
    if cards & own.bags.hostage:
        pandora = place_of(own, PANDORA)
        unsafe = length == 0 or (pandora != NOWHERE and lane_of(pandora) == lane)
        ranking.offer(actions.placing(HOSTAGE, back), ABSURD if unsafe else 35 + 30 * length)


def threat(card: i64, defender: i64) -> i64:
    """What a card is worth at the front of a lane."""
    if defender == NO_CARD:
        return 13 * strength(card) if strength(card) >= 2 else 0
    result = challenge_result(card, defender)
    if result == HOSTAGE_FREED:
        return URGENT
    return 120 - strength(card) if result == DEFENDER_FALLS else 25 if result == BOTH_FALL else -90


def best_fighter(bags: Bags, cards: i64, defender: i64) -> i64:
    best = bags.card_at(lowest(cards))
    while cards:
        card = bags.card_at(lowest(cards))
        if threat(card, defender) > threat(best, defender):
            best = card
        cards &= cards - 1
    return best


def rate_dionysus(own: Side, ranking: Ranking) -> None:
    """The hostage goes further back; any other move only uses up an action."""
    pandora = place_of(own, PANDORA)
    for lane in range(i64(LANES)):
        if ranking.hostage != NOWHERE and (pandora == NOWHERE or lane_of(pandora) != lane):
            target = front(lane) + own.length(lane) - (1 if ranking.hides_hostage(lane) else 0)
            gain = target - front(lane) - slot_of(ranking.hostage)
            if gain > 0 and lane_of(target) == lane:
                merit = 30 + 25 * gain + (URGENT if slot_of(ranking.hostage) == 0 else 0)
                ranking.offer(actions.moving(ranking.hostage, target), merit)
    sources = own.card_places() & ~(0 if ranking.hostage == NOWHERE else bit(ranking.hostage))
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        if slot_of(source) < SLOTS - 1 and has(sources, source + 1):
            ranking.offer(actions.moving(source + 1, source), 0)
            return


def putting_merit(position: HeraPosition, ranking: Ranking, lane: i64) -> i64:
    """Best in front of a card that can beat it."""
    own = position.own
    merit: i64 = -60 if ranking.hides_hostage(lane) else 0
    if facing(position, lane) == HOSTAGE:
        return ABSURD
    if own.length(lane) == 0 or has(position.closed_lanes(), lane):
        return 20
    guard = own.card(front(lane))
    if is_passive(guard):
        return merit + (30 if guard == MEDUSA else 0)
    return merit + threat(guard, position.picked)
