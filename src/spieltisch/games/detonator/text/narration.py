"""The events as sentences, at each level of detail."""

from collections.abc import Sequence

from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.games.detonator.rules.cards import NO_CARD, gathered
from spieltisch.games.detonator.text.names import CardNames


class Story:
    def __init__(self, deck: CardNames, names: Sequence[str]) -> None:
        self.deck, self.names, self.variant = deck, names, deck.variant
        self.say, self.say_n = deck.words.say, deck.words.say_n

    def sentence(self, event: Event) -> str | None:
        name, a_card = self.names[event.facts[0]], self.deck.a_card
        match event.kind, event.facts[1:]:
            case "flipped", (rank,):
                return self.say(
                    "Everyone has ten cards. The first on the pile: {card}. {name} begins.",
                    card=self.deck.name(rank),
                    name=name,
                )
            case "played", (rank, top):
                return self._played(name, rank, top)
            case "detonated", _:
                return self.say("{name} detonates the armed pile with a 7!", name=name)
            case "dumped", ranks:
                return self._dumped(name, len(ranks))
            case "yielded", (top,):
                return self.say(
                    "{name} cannot equal or beat {card}, and yields.", name=name, card=a_card(top)
                )
            case "drew", (left,):
                return self._drew(name, left, event.secret)
            case "put-away", _:
                return self._put_away(name, event.secret)
            case "laid-lowest", (rank,):
                return self.say(
                    "{name} lays {card} on the pile, the lowest card in hand.", name=name, card=a_card(rank)
                )
            case "took-up", (number,):
                return self._took_up(name, number, event.secret)
        return None

    def brief(self, event: Event) -> str | None:
        name, card = self.names[event.facts[0]], self.deck.name
        match event.kind, event.facts[1:]:
            case "flipped", (rank,):
                return self.say("Top card: {card}.", card=card(rank))
            case "played", (rank, _):
                return self.say("{name}: {card}.", name=name, card=card(rank))
            case "detonated", _:
                return self.say("{name} detonates.", name=name)
            case "dumped", ranks:
                return self.say("{name} takes {cards}.", name=name, cards=self.deck.number(len(ranks)))
            case "laid-lowest", (rank,):
                return self.say("{name} yields, and lays {card}.", name=name, card=self.deck.a_card(rank))
            case "drew", (0,):
                return self.say("The stock is empty.")
            case "put-away", _ if event.secret:
                return self.say("{name}: {card} to the reserve.", name=name, card=card(event.secret[0]))
            case "took-up", (number,):
                cards = self._taken_up(number, event.secret)
                return self.say("{name} takes up the reserve: {cards}.", name=name, cards=cards)
        return None

    def rule(self, event: Event) -> Phrase | None:
        match event.kind, event.facts[1:]:
            case "flipped", _:
                return Phrase("Each card must equal or beat the top card. The first with no cards wins.")
            case "played", (rank, top) if rank == top:
                return Phrase("The pile goes to the previous player.")
            case "played", (_, top) if top == NO_CARD:
                return Phrase("On an empty pile any card may be played.")
            case "detonated", _:
                return Phrase(
                    "A pile of five or more cards is armed: a 7 dumps it on anyone, whatever the top card."
                )
            case "dumped", _:
                return Phrase("A reserve cannot be played until the hand is empty.")
            case "yielded", _:
                return Phrase("Whoever yields adds a card to their reserve, but gets rid of their lowest.")
            case "took-up", _:
                return Phrase("A player wins only when both hand and reserve are empty.")
        return None

    def _played(self, name: str, rank: int, top: int) -> str:
        card = self.deck.a_card(rank)
        if top == NO_CARD:
            return self.say("{name} leads {card} to start a new pile.", name=name, card=card)
        values = {"name": name, "card": card, "top": self.deck.a_card(top)}
        if rank == top:
            return self.say("{name} plays {card} on {top}: equal cards dump the pile!", **values)
        return self.say("{name} plays {card} on {top}.", **values)

    def _dumped(self, name: str, number: int) -> str:
        dumped = self.say_n(
            "{name} must take {n} card into the reserve.",
            "{name} must take {n} cards into the reserve.",
            number,
            name=name,
        )
        if self.variant.dumps_all:
            return dumped
        return dumped + " " + self.say("The card just played stays as the new pile.")

    def _drew(self, name: str, left: int, secret: tuple[int, ...]) -> str:
        if secret:
            card = self.deck.a_card(secret[0])
            drew = self.say("{name} draws {card} into the reserve, face down.", name=name, card=card)
        else:
            drew = self.say("{name} draws a card into the reserve, unseen.", name=name)
        return drew if left else drew + " " + self.say("That was the last card of the stock.")

    def _put_away(self, name: str, secret: tuple[int, ...]) -> str:
        if secret:
            return self.say(
                "The stock is empty, so {name} puts {card} into the reserve, the highest card in hand.",
                name=name,
                card=self.deck.a_card(secret[0]),
            )
        return self.say(
            "The stock is empty, so {name} puts the highest card in hand into the reserve.", name=name
        )

    def _took_up(self, name: str, number: int, secret: tuple[int, ...]) -> str:
        cards = self._taken_up(number, secret)
        return self.say("{name} has an empty hand and takes up the reserve: {cards}.", name=name, cards=cards)

    def _taken_up(self, number: int, secret: tuple[int, ...]) -> str:
        return self.deck.listing(gathered(secret)) if secret else self.deck.number(number)
