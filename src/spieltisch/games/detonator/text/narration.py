"""The events as sentences, at each level of detail."""

from functools import cached_property, lru_cache

from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.rules.cards import NO_CARD, pack
from spieltisch.games.detonator.rules.variant import Variant
from spieltisch.games.detonator.text.names import CardNames
from spieltisch.text.narrator import Narrator, Sound
from spieltisch.text.words import Words

SOUNDS = {
    events.PLAYED: Sound.CARD,
    events.LAID_LOWEST: Sound.CARD,
    events.DUMPED: Sound.CAPTURE,
    events.DETONATED: Sound.BOMB,
}


@lru_cache(maxsize=16)
def _card_names(words: Words, game: Game) -> CardNames:
    return CardNames(words, Variant(game.options))


class DetonatorNarrator(Narrator):
    event_sounds = SOUNDS

    @cached_property
    def variant(self) -> Variant:
        return self.card_names.variant

    @cached_property
    def card_names(self) -> CardNames:
        return _card_names(self.words, self.game)

    def number_of_cards(self, number: int) -> str:
        return self.say_n("{n} card", "{n} cards", number)

    def sentence(self, event: Event, seat: int | None) -> str | None:
        name, a_card = self.names[event.facts[0]], self.card_names.a_card
        match event.kind, event.facts[1:]:
            case events.FLIPPED, (rank,):
                return self.say(
                    "Everyone has {cards}. The first on the pile: {card}. {name} begins.",
                    cards=self.number_of_cards(self.variant.hand_size),
                    card=self.card_names.name(rank),
                    name=name,
                )
            case events.PLAYED, (rank, top):
                return self._played(name, rank, top)
            case events.DETONATED, _:
                return self.say("{name} detonates the armed pile with a 7!", name=name)
            case events.DUMPED, ranks:
                return self._dumped(name, len(ranks))
            case events.YIELDED, (top,):
                return self.say(
                    "{name} cannot equal or beat {card}, and yields.", name=name, card=a_card(top)
                )
            case events.DREW, (left,):
                return self._drew(name, left, event.secret)
            case events.PUT_AWAY, _:
                return self._put_away(name, event.secret)
            case events.LAID_LOWEST, (rank,):
                return self.say(
                    "{name} lays {card} on the pile, the lowest card in hand.", name=name, card=a_card(rank)
                )
            case events.TOOK_UP, (number,):
                return self._took_up(name, number, event.secret)
        return None

    def brief(self, event: Event, seat: int | None) -> str | None:
        name, card = self.names[event.facts[0]], self.card_names.name
        match event.kind, event.facts[1:]:
            case events.FLIPPED, (rank,):
                return self.say("Top card: {card}.", card=card(rank))
            case events.PLAYED, (rank, _):
                return self.say("{name}: {card}.", name=name, card=card(rank))
            case events.DETONATED, _:
                return self.say("{name} detonates.", name=name)
            case events.DUMPED, ranks:
                return self.say("{name} takes {cards}.", name=name, cards=self.number_of_cards(len(ranks)))
            case events.LAID_LOWEST, (rank,):
                return self.say(
                    "{name} yields, and lays {card}.", name=name, card=self.card_names.a_card(rank)
                )
            case events.DREW, (0,):
                return self.say("The stock is empty.")
            case events.PUT_AWAY, _ if event.secret:
                return self.say("{name}: {card} to the reserve.", name=name, card=card(event.secret[0]))
            case events.TOOK_UP, (number,):
                cards = self._taken_up(number, event.secret)
                return self.say("{name} takes up the reserve: {cards}.", name=name, cards=cards)
        return None

    def rule(self, event: Event) -> Phrase | None:
        match event.kind, event.facts[1:]:
            case events.FLIPPED, _:
                return Phrase("Each card must equal or beat the top card. The first with no cards wins.")
            case events.PLAYED, (rank, top) if rank == top:
                return Phrase("The pile goes to the previous player.")
            case events.PLAYED, (_, top) if top == NO_CARD:
                return Phrase("On an empty pile any card may be played.")
            case events.DETONATED, _:
                return Phrase(
                    "A pile of {n} or more cards is armed: a 7 dumps it on anyone, whatever the top card.",
                    n=self.variant.fuse,
                )
            case events.DUMPED, _:
                return Phrase("A reserve cannot be played until the hand is empty.")
            case events.YIELDED, _:
                return Phrase("Whoever yields adds a card to their reserve, but gets rid of their lowest.")
            case events.TOOK_UP, _:
                return Phrase("A player wins only when both hand and reserve are empty.")
        return None

    def _played(self, name: str, rank: int, top: int) -> str:
        card = self.card_names.a_card(rank)
        if top == NO_CARD:
            return self.say("{name} leads {card} to start a new pile.", name=name, card=card)
        values = {"name": name, "card": card, "top": self.card_names.a_card(top)}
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
            card = self.card_names.a_card(secret[0])
            drew = self.say("{name} draws {card} into the reserve, face down.", name=name, card=card)
        else:
            drew = self.say("{name} draws a card into the reserve, unseen.", name=name)
        return drew if left else drew + " " + self.say("That was the last card of the stock.")

    def _put_away(self, name: str, secret: tuple[int, ...]) -> str:
        if secret:
            return self.say(
                "The stock is empty, so {name} puts {card} into the reserve, the highest card in hand.",
                name=name,
                card=self.card_names.a_card(secret[0]),
            )
        return self.say(
            "The stock is empty, so {name} puts the highest card in hand into the reserve.", name=name
        )

    def _took_up(self, name: str, number: int, secret: tuple[int, ...]) -> str:
        cards = self._taken_up(number, secret)
        return self.say("{name} has an empty hand and takes up the reserve: {cards}.", name=name, cards=cards)

    def _taken_up(self, number: int, secret: tuple[int, ...]) -> str:
        return self.card_names.listing(pack(secret)) if secret else self.number_of_cards(number)
