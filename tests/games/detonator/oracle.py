"""Whether a position fits a game's past, decided by playing the game backwards from it.

It is slow, and shares nothing with the engine's knowledge: it reads no events and keeps no bounds.
"""

from collections import Counter

from spieltisch.core.events import seen_by
from spieltisch.core.position import CHANCE
from spieltisch.games.detonator.rules.cards import unpack


def places(position):
    """The stock, then each hand and reserve, as sorted ranks."""
    hidden = (place(seat) for seat in range(position.seats) for place in (position.hand, position.reserve))
    return (unpack(position.stock), *map(unpack, hidden))


def plus(cards, *more):
    return tuple(sorted((*cards, *more)))


def minus(cards, *some):
    """None if they are not all there."""
    left = Counter(cards)
    left.subtract(some)
    return tuple(sorted(left.elements())) if min(left.values(), default=0) >= 0 else None


class Oracle:
    def __init__(self, game, steps, viewer):
        self.position = game.title.start(game.options)
        self.seven = 5 if game.options["deck"] == "bridge" else 6
        self.fuse = game.options["fuse"]
        self.pasts = [[] for _ in range(game.players)]
        self.dumped = [() for _ in range(game.players)]
        self.verdicts = {}
        for step in steps:
            before = self.position.copy()
            self.position.apply(game.actions[step])
            self.watch(before, step.split(), self.position)
            if before.turn == viewer:
                self.pasts[viewer].append(("looked", unpack(self.position.hand(viewer))))

    def watch(self, before, words, after):
        """Note what anyone at the table sees."""
        seat, held, past = before.turn, len(unpack(before.hand(before.turn))), self.pasts[before.turn]
        if words[0] == "deal":
            past.clear()
        elif words[0] in ("play", "detonate"):
            card = self.seven if words[0] == "detonate" else before.variant.names.index(words[1])
            past.append(("laid", card))
            victim = int(words[1]) if words[0] == "detonate" else (seat - 1) % before.seats
            self.dumped[victim] += minus(plus(unpack(before.pile), card), *unpack(after.pile))
            held -= 1
        elif words[0] in ("yield", "draw"):
            if words[0] == "yield":
                past.append(("yielded", before.top, len(unpack(before.pile)) >= self.fuse))
            if not before.stock and held > 1:
                past.append(("put away",))
                held -= 1
            if after.pile != before.pile:
                past += [("lowest", after.top), ("laid", after.top)]
                held -= 1
        if held == 0 and words[0] != "deal":
            past.append(("took up", self.dumped[seat]))
            self.dumped[seat] = ()

    def allows(self, deal):
        """Players do not bind each other: backwards from a whole deck, every earlier deck is whole too."""
        for seat in range(len(self.pasts)):
            key = (seat, *deal[1 + 2 * seat : 3 + 2 * seat])
            if key not in self.verdicts:
                self.verdicts[key] = self.leads_back(*key)
            if not self.verdicts[key]:
                return False
        return True

    def leads_back(self, seat, hand, reserve):
        ways = {(hand, minus(reserve, *self.dumped[seat]))}
        for note in reversed(self.pasts[seat]):
            ways = {earlier for way in ways if way[1] is not None for earlier in self.undone(note, *way)}
        return any(reserve is not None for _, reserve in ways)

    def undone(self, note, hand, reserve):
        """The reserve is without its dumped cards. What is left in it at the end was drawn."""
        match note:
            case "laid", card:
                return [(plus(hand, card), reserve)]
            case "took up", dumped:
                return [((), minus(hand, *dumped))]
            case ["put away"]:
                return [(plus(hand, card), minus(reserve, card)) for card in set(reserve) if card >= hand[-1]]
            case "lowest", card:
                fits = hand[0] == card
            case "yielded", top, armed:
                fits = hand[-1] < top and not (armed and hand[0] == self.seven)
            case "looked", cards:
                fits = hand == cards
        return [(hand, reserve)] if fits else []


def taking(position, action, viewer):
    """The position after the action, and what the viewer sees of it."""
    after = position.copy()
    after.log = []
    after.apply(action)
    return after, seen_by(viewer, tuple(after.log))


def runs_after(runs, sight, viewer):
    """For each deal, its position and the summed odds of the runs that end in it and look the same."""
    found = {}
    for position, odds in runs.values():
        for action in position.legal():
            after, seen = taking(position, action, viewer)
            if seen == sight:
                deal, chance = places(after), position.odds(action) if position.actor == CHANCE else 1
                found[deal] = (after, found.get(deal, (None, 0))[1] + odds * chance)
    return found


def neighbours(deal):
    """Every deal in which two cards have changed places."""
    for here, there in ((a, b) for b in range(len(deal)) for a in range(b)):
        for mine, yours in ((a, b) for a in set(deal[here]) for b in set(deal[there]) if a != b):
            swapped = list(deal)
            swapped[here] = plus(minus(deal[here], mine), yours)
            swapped[there] = plus(minus(deal[there], yours), mine)
            yield tuple(swapped)
