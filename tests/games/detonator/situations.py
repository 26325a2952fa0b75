"""Ways to set up a situation, with cards written as in the notation."""

import spieltisch
from spieltisch.games.detonator.rules.cards import DECKS, NO_CARD, pack, unpack
from tests.playing import played, rearranged

FACES = DECKS["bridge"]


def packed(text, faces=FACES):
    return pack(tuple(faces.index(face) for face in text.split()))


def written(cards):
    return " ".join(FACES[rank] for rank in unpack(cards))


def set_up(*hands, pile="", reserves=(), stock="2 3 4", **options):
    """A state with seat 0 to act and the pile's last card on top. It has no past, and so no views."""
    state = spieltisch.load("detonator", players=len(hands), **options).new_state()
    state._position = position = dealt(*["2 3 4 5 6 7 8 9 10 j"] * len(hands), flip="q", **options)._position
    faces = position.variant.names
    for seat, hand in enumerate(hands):
        position.set_hand(seat, packed(hand, faces))
    for seat, reserve in enumerate(reserves):
        position.set_reserve(seat, packed(reserve, faces))
    position.stock, position.pile = packed(stock, faces), packed(pile, faces)
    position.top = faces.index(pile.split()[-1]) if pile else NO_CARD
    return rearranged(state)


def dealt(*hands, flip, then="", **options):
    """A game from its first step. `then` holds further steps, separated by commas."""
    game = spieltisch.load("detonator", players=len(hands), **options)
    faces = dict(zip(FACES, DECKS[game.options["deck"]], strict=False))
    steps = [f"deal {faces[face]}" for cards in zip(*map(str.split, hands), strict=True) for face in cards]
    return play(played(game, [*steps, f"flip {faces[flip]}"]), then)


def play(state, steps):
    for step in filter(None, steps.split(",")):
        state.play(step)
    return state


def hand(state, seat):
    return written(state._position.hand(seat))


def reserve(state, seat):
    return written(state._position.reserve(seat))


def pile(state):
    """Its cards from low to high, and the top one."""
    position = state._position
    return written(position.pile), FACES[position.top] if position.pile else None
