# mypyc: compiled
"""Rules of thumb, for the easy bot, for playouts and for a search's shortlist.

They give some of the legal steps a merit, which depends on no card that the player cannot see.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.bots.prospects import NOWHERE, place_of
from spieltisch.games.hera_and_zeus.rules import choices, steps
from spieltisch.games.hera_and_zeus.rules.cards import (
    FIELD_CARDS,
    HOSTAGE,
    MEDUSA,
    NO_CARD,
    PANDORA,
    PASSIVE_CARDS,
    PEGASI,
    PERSEPHONE,
    card_at,
    holds,
    is_passive,
    strength,
)
from spieltisch.games.hera_and_zeus.rules.clashes import (
    BOTH_FALL,
    DEFENDER_FALLS,
    HOSTAGE_FREED,
    LANE_LOST,
    clash,
    swoop,
)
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
from spieltisch.games.hera_and_zeus.rules.table import ACTING, OPENING, PUTTING, Table

# The most that luck adds to a merit.
PLAYOUT_WHIM: Final = 20
BEGINNERS_WHIM: Final = 200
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
class Scales:
    """Keeps the best step offered, and without dice the merits of all."""

    def __init__(self, table: Table, dice: Dice | None, whim: i64) -> None:
        self.dice = dice
        self.whim: i64 = whim
        self.best: i64 = NO_STEP
        self.best_merit: i64 = 2 * SUICIDE
        self.merits: dict[int, int] | None = {} if dice is None else None
        self.hostage: i64 = place_of(table.own, HOSTAGE)

    def offer(self, action: i64, merit: i64) -> None:
        if self.dice is not None:
            merit += self.dice.below(self.whim)
        if self.merits is not None:
            self.merits[action] = merit
        if merit > self.best_merit:
            self.best, self.best_merit = action, merit

    def hides_hostage(self, lane: i64) -> bool:
        return self.hostage != NOWHERE and lane_of(self.hostage) == lane


def habitual_step(table: Table, dice: Dice, whim: i64) -> i64:
    scales = Scales(table, dice, whim)
    weigh(table, scales)
    return choices.random_step(table, dice) if scales.best == NO_STEP else scales.best


def shortlist(table: Table) -> list[int]:
    scales = Scales(table, None, 0)
    weigh(table, scales)
    if scales.merits is None or scales.best_merit <= ABSURD:
        return choices.legal(table)
    least = scales.best_merit - SHORTLIST_MARGIN
    return [action for action, merit in scales.merits.items() if merit >= least or may_win(table, action)]


def may_win(table: Table, action: i64) -> bool:
    """Whether the step goes for the hostage, as this position has it.

    In a search that is a guess, so the step is tried as often as the player has reason to make that guess.
    """
    if action == steps.PEGASUS_HAND:
        return holds(table.other.hand, HOSTAGE)
    if steps.CHALLENGE <= action < steps.PEGASUS_HAND:
        return table.other.card(front(steps.lane_attacked(action))) == HOSTAGE
    return False


def weigh(table: Table, scales: Scales) -> None:
    if table.phase == ACTING:
        actions = choices.short_steps(table)
        while actions:
            scales.offer(lowest(actions), merit_of(table, scales, lowest(actions)))
            actions &= actions - 1
        for lane in range(i64(LANES)):
            if table.own.length(lane) < SLOTS:
                weigh_placing(table, scales, lane)
        if choices.dionysus_sources(table.own):
            weigh_dionysus(table.own, scales)
    elif table.phase == OPENING:
        cards = choices.placeable(table.own)
        while cards:
            card = card_at(lowest(cards))
            scales.offer(
                steps.placing(card, front(table.spent)), 25 if card == MEDUSA else 6 * strength(card)
            )
            cards &= cards - 1
    elif table.phase == PUTTING:
        for lane in range(i64(LANES)):
            if has(choices.put_lanes(table.other), lane):
                scales.offer(steps.PUT + lane, putting_merit(table, scales, lane))


def facing(table: Table, lane: i64) -> i64:
    """The other's front card, if it is face up in an open lane."""
    piece = table.other.piece(front(lane))
    return card_of(piece) if is_face_up(piece) and not has(table.closed_lanes(), lane) else NO_CARD


def merit_of(table: Table, scales: Scales, action: i64) -> i64:
    own, other = table.own, table.other
    if action == steps.DRAW:
        return 95 - 10 * size(own.hand & FIELD_CARDS & ~PEGASI)
    if action < steps.PEGASUS:
        return challenge_merit(table, scales, action - steps.CHALLENGE)
    if action < steps.PEGASUS_HAND:
        return pegasus_merit(table, scales, action - steps.PEGASUS)
    if action == steps.PEGASUS_HAND:
        return 80 - 3 * size(other.deck) - 2 * size(other.hand)
    if action < steps.PYTHIA_HAND:
        return 8 * other.length(action - steps.PYTHIA)
    if action == steps.PYTHIA_HAND:
        return -20
    if action < steps.SIRENS:
        return -30 if scales.hides_hostage(action - steps.GOD) else -55
    if action == steps.SIRENS:
        return 20 + 15 * strength(other.top())
    if action == steps.PERSEPHONE:
        return 55 if size(own.pile & PEGASI) >= 3 else -70 if own.pile & PEGASI else WASTE
    if action == steps.RECALL:
        return ABSURD if scales.hostage == lowest(own.figure) + 1 else 40
    card = action - steps.HADES
    return 20 if card == PERSEPHONE else 15 * strength(card) if strength(card) >= 4 else ABSURD


def challenge_merit(table: Table, scales: Scales, lane: i64) -> i64:
    attacker, defender = table.own.card(front(lane)), facing(table, lane)
    last_guard = scales.hostage == front(lane) + 1 or size(table.own.card_places()) == 1
    if defender == NO_CARD:
        if last_guard:
            return WASTE
        risk: i64 = 100 if scales.hides_hostage(lane) else 0
        lead = size(table.own.taken) - size(table.other.taken)
        return 25 + 3 * strength(attacker) + 20 * lead - risk
    result = clash(attacker, defender)
    if result in (HOSTAGE_FREED, LANE_LOST):
        return upheaval_merit(table, scales, lane, result)
    if result == DEFENDER_FALLS:
        return 105
    if last_guard:
        return ABSURD
    return 50 if result == BOTH_FALL else WASTE


def pegasus_merit(table: Table, scales: Scales, lane: i64) -> i64:
    if table.other.has_figure_in(lane):
        return -10
    defender = facing(table, lane)
    if defender == NO_CARD:
        return -10 if scales.hides_hostage(lane) else 20
    result = swoop(defender)
    if result in (HOSTAGE_FREED, LANE_LOST):
        return upheaval_merit(table, scales, lane, result)
    return 0 if result == DEFENDER_FALLS else WASTE


def upheaval_merit(table: Table, scales: Scales, lane: i64, result: i64) -> i64:
    """Of an attack on a face-up hostage or Pandora."""
    if result == HOSTAGE_FREED:
        return WINS
    if scales.hides_hostage(lane):
        return SUICIDE
    for place in range(front(lane), front(lane) + SLOTS):
        if is_face_up(table.other.piece(place)) and table.other.card(place) == HOSTAGE:
            return WINS
    return 30 + 15 * (table.other.length(lane) - table.own.length(lane))


def need_for_a_card(own: Side, scales: Scales, lane: i64) -> i64:
    """A thin field needs one, and so do an empty lane and the hostage."""
    if own.card_places() == 0 or scales.hostage == front(lane):
        return URGENT
    need = 80 // size(own.card_places()) - 13 * own.length(lane) + (60 if own.length(lane) == 0 else 0)
    return need + 55 - 10 * slot_of(scales.hostage) if scales.hides_hostage(lane) else need


def weigh_placing(table: Table, scales: Scales, lane: i64) -> None:
    own, defender = table.own, facing(table, lane)
    length, cards, need = own.length(lane), choices.placeable(own), need_for_a_card(own, scales, lane)
    back, first = front(lane) + length, front(lane) + (1 if own.has_figure_in(lane) else 0)
    fighters = cards & ~PASSIVE_CARDS
    if fighters:
        card = best_fighter(fighters, defender)
        gain = threat(card, defender)
        if has(own.taken, first) and not is_passive(own.card(first)):
            gain -= threat(own.card(first), defender) // 2
        scales.offer(steps.placing(card, first), need + gain - 5)
        if has(own.taken, first) and not scales.hides_hostage(lane):
            card = best_fighter(fighters, NO_CARD)
            scales.offer(steps.placing(card, back), need + 2 * strength(card) - 35)
    if holds(cards, MEDUSA):
        scales.offer(steps.placing(MEDUSA, first), need)
    if holds(cards, PANDORA):
        merit: i64 = ABSURD if scales.hides_hostage(lane) else 20 + need - 12 * length
        scales.offer(steps.placing(PANDORA, first), merit)
    if holds(cards, HOSTAGE):
        pandora = place_of(own, PANDORA)
        unsafe = length == 0 or (pandora != NOWHERE and lane_of(pandora) == lane)
        scales.offer(steps.placing(HOSTAGE, back), ABSURD if unsafe else 35 + 30 * length)


def threat(card: i64, defender: i64) -> i64:
    """What a card is worth at the front of a lane."""
    if defender == NO_CARD:
        return 13 * strength(card) if strength(card) >= 2 else 0
    result = clash(card, defender)
    if result == HOSTAGE_FREED:
        return URGENT
    return 120 - strength(card) if result == DEFENDER_FALLS else 25 if result == BOTH_FALL else -90


def best_fighter(cards: i64, defender: i64) -> i64:
    best = card_at(lowest(cards))
    while cards:
        if threat(card_at(lowest(cards)), defender) > threat(best, defender):
            best = card_at(lowest(cards))
        cards &= cards - 1
    return best


def weigh_dionysus(own: Side, scales: Scales) -> None:
    """The hostage goes further back; any other move only uses up an action."""
    pandora = place_of(own, PANDORA)
    for lane in range(i64(LANES)):
        if scales.hostage != NOWHERE and (pandora == NOWHERE or lane_of(pandora) != lane):
            target = front(lane) + own.length(lane) - (1 if scales.hides_hostage(lane) else 0)
            gain = target - front(lane) - slot_of(scales.hostage)
            if gain > 0 and lane_of(target) == lane:
                merit = 30 + 25 * gain + (URGENT if slot_of(scales.hostage) == 0 else 0)
                scales.offer(steps.moving(scales.hostage, target), merit)
    sources = own.card_places() & ~(0 if scales.hostage == NOWHERE else bit(scales.hostage))
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        if slot_of(source) < SLOTS - 1 and has(sources, source + 1):
            scales.offer(steps.moving(source + 1, source), 0)
            return


def putting_merit(table: Table, scales: Scales, lane: i64) -> i64:
    """Best in front of a card that can beat it."""
    own = table.own
    merit: i64 = -60 if scales.hides_hostage(lane) else 0
    if facing(table, lane) == HOSTAGE:
        return ABSURD
    if own.length(lane) == 0 or has(table.closed_lanes(), lane):
        return 20
    guard = own.card(front(lane))
    if is_passive(guard):
        return merit + (30 if guard == MEDUSA else 0)
    return merit + threat(guard, table.picked)
