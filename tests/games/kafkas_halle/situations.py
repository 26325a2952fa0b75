"""Games that begin in the situation that a test is about."""

import spieltisch
from spieltisch.core.game import Game
from spieltisch.games.kafkas_halle import KafkasHalle
from spieltisch.games.kafkas_halle.knowledge.hands import Hands
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.knowledge.patterns import Pattern
from spieltisch.games.kafkas_halle.rules.cards import NAMES, heap_of
from spieltisch.games.kafkas_halle.rules.hall import shifted, square_name, square_of
from tests.games.kafkas_halle.referee import names_in

# Cards that a test does not name are taken from these, in this order.
FILLERS = ["anticlockwise", "clockwise", "half-turn", "dark", "light", "back", "right", "left", "forward"]


def square(name):
    return "abcdefgh".index(name[0]) + 16 * (int(name[1]) - 1)


class Arranged(KafkasHalle):
    """With the pieces elsewhere, the hall turned, or another deck. A barrier's square is its end near a1."""

    package = KafkasHalle.__module__

    def __init__(self, pawns="", light="", dark="", quarters=0, deck=""):
        groups = ((0, pawns), (4, light), (6, dark))
        self.places = [place for first, names in groups for place in enumerate(names.split(), first)]
        self.quarters, self.deck = quarters, heap_of(tuple(map(NAMES.index, deck.split())))

    def start(self, options):
        position = super().start(options)
        for piece, name in self.places:
            position.pieces = shifted(
                position.pieces, piece, square(name) - square_of(position.pieces, piece)
            )
        position.quarters, position.deck = self.quarters, self.deck or position.deck
        return position

    def knowledge(self, options):
        position = self.start(options)
        return KafkaKnowledge(position, Hands([Pattern([0] * position.seats, [position.deck], [0], 1.0)]))


def dealt(*hands, despair=False, max_turns=1000, variant=None, **arrangement):
    """A game for as many players as there are hands, at its first turn."""
    options = {"players": len(hands), "despair": despair, "max_turns": max_turns, **(variant or {})}
    state = Game(Arranged(**arrangement), options).new_state()
    named = [hand.split() for hand in hands]
    for index in range(state.game.options["hand"] * len(hands)):
        if cards := named[index % len(hands)]:
            state.play(f"card {cards.pop(0)}")
        else:
            draw(state, spare=[card for cards in named for card in cards])
    return state


def on_turn(first, *others, **arguments):
    """The same, but the first player has had an extra action, and so has the usual two."""
    *kept, last = first.split()
    return do(dealt(" ".join(["extra", *kept]), *others, **arguments), "play extra", f"card {last}")


def draw(state, spare=()):
    odds = state.odds()
    fillers = (f"card {name}" for name in FILLERS if odds.get(f"card {name}", 0) > spare.count(name))
    state.play(next(fillers, next(iter(odds))))


def until(state, *steps):
    """Take the steps. Between them, fillers are drawn and everyone allows, unless the steps say otherwise."""
    for step in steps:
        verb = step.split()[0]
        while True:
            if state.actor == spieltisch.CHANCE and verb != "card":
                draw(state)
            elif "allow" in state.legal_steps() and verb not in ("allow", "veto"):
                state.play("allow")
            else:
                break
        if step != "...":
            state.play(step)
    while state.actor == spieltisch.CHANCE:
        draw(state)
    return state


def do(state, *steps):
    """The same, and the last card takes effect."""
    return until(state, *steps, "...")


def places(state, pieces):
    return " ".join(square_name(square_of(state._position.pieces, piece)) for piece in pieces)


def pawns(state):
    return places(state, range(state.game.players))


def light(state):
    return places(state, (4, 5))


def dark(state):
    return places(state, (6, 7))


def hand(state, seat):
    return names_in(state._position.hand(seat))


def actions_left(state):
    return state._position.actions
