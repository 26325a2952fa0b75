"""A card game that is written unlike the manual's example, with rules and mistakes to switch on.

Hands are bit sets, dealt one after the other. Cards may be buried, turned up, discarded unseen, or drawn.
"""

from typing import ClassVar

from spieltisch import CHANCE
from spieltisch.authoring import About, Knowledge, Option, Phrase, Position, Presenter, Title

DEAL, DISCARD, CARDS = 16, 32, 16
MISTAKES = ("none", "void", "played", "shown")
SWITCHES = ("bury", "turn_up", "discarding", "drawing")


def members(cards):
    return [card for card in range(CARDS) if cards >> card & 1]


def of_suit(card):
    return 15 << card // 4 * 4


class Round(Position):
    def __init__(self, options):
        super().__init__(2)
        self.options = options
        self.deck, self.hands, self.led, self.draws = (1 << CARDS) - 1, [0, 0], None, 2 * options["drawing"]
        self.todo = [("bury", 0)] * options["bury"] + [("deal", 0)] * 4 + [("deal", 1)] * 4
        self.todo += [("turn", 0)] * options["turn_up"] + [("discard", 0), ("discard", 1)] * options[
            "discarding"
        ]

    def copy(self):
        twin = Round(self.options)
        twin.copy_standing(self)
        twin.deck, twin.led, twin.draws = self.deck, self.led, self.draws
        twin.hands, twin.todo = list(self.hands), list(self.todo)
        return twin

    def legal(self):
        if self.actor == CHANCE:
            return [DEAL + card for card in members(self.deck)]
        hand = self.hands[self.actor]
        if self.todo:
            return [DISCARD + card for card in members(hand)]
        return members(hand if self.led is None else hand & of_suit(self.led) or hand)

    def apply(self, action):
        card = action % CARDS
        kind, seat = self.todo.pop(0) if self.todo else ("play", self.actor)
        if kind in ("play", "turn"):
            self.tell(kind, (seat, card))
        else:
            self.tell(kind, (seat,), (card,), 0 if kind == "bury" else 1 << seat)
        self.deck &= ~(1 << card)
        if kind not in ("bury", "turn"):
            self.hands[seat] ^= 1 << card
        if kind == "play":
            self.led = card if seat == 0 else None
            if seat == 1 and self.draws:
                self.todo, self.draws = [("deal", 0), ("deal", 1)], self.draws - 1
        if self.todo:
            self.actor = self.todo[0][1] if self.todo[0][0] == "discard" else CHANCE
        elif any(self.hands):
            self.actor = int(self.led is not None)
        else:
            self.finish(1 << card % 2, "last")

    def own_cards(self, seat):
        return (self.hands[seat],)


class Replaying(Knowledge):
    """Keeps the events, and works out the hands for each sample."""

    def __init__(self, options, seen=()):
        self.options, self.seen = options, seen

    def copy(self):
        return Replaying(self.options, self.seen)

    def observe(self, events):
        self.seen += tuple(
            (event.kind, event.facts[0], (*event.facts[1:], *event.secret)) for event in events
        )

    def learn(self, seat, own_cards):
        self.seen += (("holds", seat, own_cards),)

    def sample(self, dice):
        mistake, round_ = self.options["mistake"], Round(self.options)
        # For each card of a hand, the set of those that it may be.
        hands, out = [[], []], 0
        for kind, seat, cards in self.seen:
            hand = hands[seat]
            if kind == "holds":
                hands[seat] = [1 << card for card in members(cards[0])]
                continue
            if kind == "deal":
                hand.append(1 << cards[0] if cards else (1 << CARDS) - 1)
            elif kind in ("play", "discard"):
                if kind == "play" and round_.led is not None and mistake != "void":
                    void = 0 if of_suit(round_.led) >> cards[0] & 1 else of_suit(round_.led)
                    hand[:] = [may & ~void for may in hand]
                hand.remove(min((may for may in hand if not cards or may >> cards[0] & 1), key=int.bit_count))
            if cards and kind != "deal" and (mistake, kind) not in (("played", "play"), ("shown", "turn")):
                out |= 1 << cards[0]
            round_.hands = [(1 << CARDS) - 1] * 2
            round_.apply(cards[0] if cards else 0)
        while True:
            left, round_.hands = (1 << CARDS) - 1 & ~out, [0, 0]
            slots = sorted((may.bit_count(), may, seat) for seat in (0, 1) for may in hands[seat])
            for _, may, seat in slots:
                if not may & left:
                    break
                card = 1 << dice.choice(members(may & left))
                left, round_.hands[seat] = left ^ card, round_.hands[seat] | card
            else:
                round_.deck = left
                return round_


class Words(Presenter):
    about = About(*[Phrase("Cards")] * 3, 1, dict.fromkeys(("mistake", *SWITCHES), Phrase("A rule")))

    def sentence(self, event, seat):
        return event.kind

    def labels(self, view, step):
        return (step,)

    def cards(self):
        return []

    task = status = ending = lambda self, view: "text"
    hand = table = players = score = lambda self, view: ["text"]


class Cards(Title):
    id = "cards"
    options: ClassVar = (
        Option("mistake", "none", MISTAKES),
        *(Option(name, False, (False, True)) for name in SWITCHES),
    )
    presenter = f"{__name__}:Words"

    def start(self, options):
        return Round(dict(options))

    def knowledge(self, options):
        return Replaying(dict(options))

    def notation(self, options):
        verbs = ("play", "deal", "discard")
        return {
            CARDS * index + card: f"{verb} c{card}"
            for index, verb in enumerate(verbs)
            for card in range(CARDS)
        }

    def refusal(self, position, action):
        return Phrase("Follow suit.")
