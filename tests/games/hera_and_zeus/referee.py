"""Hera and Zeus for the suite that every game must pass, said again without the engine's events."""

from collections import Counter
from functools import partial

from spieltisch.core.bits import listed
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.cards import KINDS, NAMES, NO_CARD
from spieltisch.games.hera_and_zeus.rules.side import is_face_up
from tests.playing import copies

# Random games of at most this many steps reach every phase.
STEPS = 220
OPTIONS = {}


def names(bag, bags=PRINTED):
    return [NAMES[card] for card in bags.cards_in(bag)]


def field(side):
    return {place: NAMES[side.card(place)] for place in listed(side.card_places())}


def deck(game):
    counts = copies(game, {name: printed for name, printed, _ in KINDS})
    return Counter({(seat, name): n for seat in (0, 1) for name, n in counts.items() if n})


def census(position):
    """Every card, wherever it lies, by the deck that it came from."""
    found = Counter()
    for side in (position.own, position.other):
        held = [
            name for bag in (side.deck, side.hand, side.pile, side.lost) for name in names(bag, side.bags)
        ]
        if side is position.other and position.picked != NO_CARD:
            held.append(NAMES[position.picked])
        for name in [*held, *field(side).values()]:
            found[side.seat ^ name.startswith("stolen"), name.removeprefix("stolen-")] += 1
    return found


def back(name):
    return "stolen" if name.startswith("stolen") else "plain"


def glimpse(before, step, after, seat):
    """What a seat, or a spectator, gets to see of a step, beyond what follows from earlier glimpses."""
    verb, *what = step.split()
    own, other = before.own, before.other
    named = partial(names, bags=own.bags)
    if verb in ("card", "place", "hades"):
        return step if seat == own.seat else (verb, back(what[0]), what[1:])
    seen = [step]
    for side in (own, other):
        now = after.side(side.seat)
        seen.append({place: name for place, name in field(now).items() if is_face_up(now.piece(place))})
        seen.append(Counter(named(now.pile) + named(now.lost)) - Counter(named(side.pile) + named(side.lost)))
    if verb == "persephone":
        seen.append(Counter(named(own.pile)) - Counter(named(after.side(own.seat).pile)))
    if step == "pythia hand" and seat == own.seat:
        seen.append(named(other.hand))
    if verb in ("challenge", "pegasus") and what != ["hand"]:
        lane = "abc".index(what[0])
        if field(other).get(4 * lane) == "pandora" and not other.has_figure_in(lane):
            seen += [own.lane_cards(lane), other.lane_cards(lane)]
    return seen
