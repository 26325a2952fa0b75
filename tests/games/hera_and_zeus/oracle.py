"""Whether a side's hidden cards could lie a certain way, proved by a whole game that the real rules accept.

It shares nothing with the engine's knowledge. It matches each card that left the hand with one that
entered it, rewrites the hidden steps to suit, and asks the referee whether the viewer would notice.
"""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

from spieltisch.games.hera_and_zeus.rules.cards import KINDS
from spieltisch.games.hera_and_zeus.rules.side import MARK, is_face_up, mark_of
from tests.games.hera_and_zeus import referee
from tests.games.hera_and_zeus.referee import back, field, names
from tests.twins import glimpses

ANY = None
NO_STRENGTH = {name for name, _, strength in KINDS if strength < 0}


class Layout(NamedTuple):
    hand: tuple
    face_down: tuple
    deck: tuple
    pile: tuple


def layout_of(position, seat):
    side = position.side(seat)
    face_down = tuple(name for place, name in field(side).items() if not is_face_up(side.piece(place)))
    hand, deck, pile = (tuple(sorted(names(bag, side.bags))) for bag in (side.hand, side.deck, side.pile))
    return Layout(hand, face_down, deck, pile)


class Oracle:
    def __init__(self, state, viewer, seat):
        self.game, self.steps, self.viewer, self.seat = state.game, state.steps, viewer, seat
        self.seen = glimpses(self.game, self.steps, viewer, referee)
        self.truth = layout_of(state._position, seat)
        self.entries, self.exits, self.pythias, self.hades = [], [], [], None
        position, placings = self.game.title.start(self.game.options), []
        side = position.side(seat)
        for time, step in enumerate(self.steps):
            verb, *what = step.split()
            own, before = position.own is side, Counter(names(side.hand, side.bags))
            position.apply(self.game.actions[step])
            now = Counter(names(side.hand, side.bags))
            if own and verb == "card":
                self.entries.append((time, ANY))
            elif own and verb == "hades":
                self.exits.append((time, "hades"))
                self.hades = time
            elif step == "pythia hand" and not own and viewer is not None:
                self.exits += [(time, name) for name in before.elements()]
                self.entries += [(time, name) for name in now.elements()]
            else:
                self.exits += [(time, name) for name in (before - now).elements()]
                self.entries += [(time, name) for name in (now - before).elements()]
            if step == "pythia hand" and not own:
                self.pythias.append(time)
            if own and verb == "place":
                placings.append(time)
                place = 4 * "abc".index(what[1][0]) + int(what[1][1]) - 1
                side.replace(place, side.piece(place) + MARK * len(placings))
        hidden = [side.piece(place) for place in field(side) if not is_face_up(side.piece(place))]
        self.placings = [placings[mark_of(piece) - 1] for piece in hidden]

    def allows(self, layout):
        steps = self.history(layout)
        if steps is None or glimpses(self.game, steps, self.viewer, referee) != self.seen:
            return False
        position = self.game.title.start(self.game.options)
        for step in steps:
            position.apply(self.game.actions[step])
        return layout_of(position, self.seat) == layout

    def history(self, layout):
        steps, entries = list(self.steps), list(self.entries)
        placed = dict(zip(self.placings, layout.face_down, strict=True))
        for time, name in placed.items():
            steps[time] = f"place {name} {steps[time][-2:]}"
        if self.hades is not None:
            [fetched] = Counter([*self.truth.pile, steps[self.hades][6:]]) - Counter(layout.pile)
            steps[self.hades] = f"hades {fetched}"
            entries.append((self.hades, fetched))
        exits = [(time, placed.get(time, name)) for time, name in self.exits]
        exits += [(len(steps), name) for name in layout.hand]
        matched = {}

        def match(leaving, tried):
            for index, entry in enumerate(entries):
                if index not in tried and self.may_be(entry, leaving):
                    tried.add(index)
                    if index not in matched or match(matched[index], tried):
                        matched[index] = leaving
                        return True
            return False

        if not all(match(leaving, set()) for leaving in exits):
            return None
        for index, (time, name) in enumerate(entries):
            if name is ANY:
                steps[time] = f"card {matched[index][1]}"
        return steps

    def may_be(self, entry, leaving):
        (entered, came_as), (left, name) = entry, leaving
        if entered >= left or (name.endswith("s7") and any(entered < time < left for time in self.pythias)):
            return False
        if came_as is ANY:
            return back(name) == "plain" and not (
                name == "hostage" and entered < 2 * self.game.options["hand"]
            )
        return came_as == name

    def unseen(self):
        return len(self.truth.hand + self.truth.face_down + self.truth.deck)

    def all_layouts(self):
        """Every way to share out the unseen cards, whatever Hades took."""
        truth, layouts = self.truth, set()
        fetched = [] if self.hades is None else [self.steps[self.hades][6:]]
        for pick in {*truth.pile, *fetched} if fetched else [None]:
            pile = Counter([*truth.pile, *fetched]) - Counter([pick])
            unseen = Counter(truth.hand + truth.face_down + truth.deck + truth.pile) - pile
            if unseen.total() == self.unseen():
                for order in set(permutations(unseen.elements())):
                    layouts.add(shared_out(order, truth, pile.elements()))
        return {layout for layout in layouts if not NO_STRENGTH & set(layout.face_down)}


def shared_out(order, like, pile):
    hand, field_end = len(like.hand), len(like.hand) + len(like.face_down)
    return Layout(
        tuple(sorted(order[:hand])),
        tuple(order[hand:field_end]),
        tuple(sorted(order[field_end:])),
        tuple(sorted(pile)),
    )
