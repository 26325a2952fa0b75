"""The events as sentences, at each level of detail."""

from functools import cached_property

from spieltisch.core.bits import listed
from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.cards import MOON, MULTIPLIERS, SUN, multiplier, rank, souls
from spieltisch.games.twilight.rules.match import NEW_MOON_PARTY, Match, cult_at
from spieltisch.games.twilight.rules.options import match_of
from spieltisch.games.twilight.text.names import card_name, cult_name, the_card, the_cult
from spieltisch.text.narrator import Narrator, Sound
from spieltisch.text.words import capitalised

SOUNDS = {
    events.PLAYED: Sound.CARD,
    events.TRICK_TAKEN: Sound.CAPTURE,
}


class TwilightNarrator(Narrator):
    event_sounds = SOUNDS

    @cached_property
    def match(self) -> Match:
        return match_of(self.game.options)

    def who(self, place: int, deal: int) -> str:
        if self.match.is_new_moon(place):
            return self.say("New Moon")
        return self.names[self.match.seat_at(place, deal)]

    def party_name(self, party: int) -> str:
        if not self.match.rotating:
            return cult_name(self.words, party)
        return self.say("New Moon") if party == NEW_MOON_PARTY else self.names[party]

    def sentence(self, event: Event, seat: int | None) -> str | None:
        match event.kind, event.facts:
            case events.DEAL_BEGINS, (deal, leader):
                return self._deal_begins(deal, leader)
            case events.ASKED, (deal, asker, asked):
                name, other = self.who(asker, deal), self.who(asked, deal)
                if cult_at(asker) == MOON:
                    return self.say("{name} asks {other} for a Moon card.", name=name, other=other)
                return self.say("{name} asks {other} for a Sun card.", name=name, other=other)
            case events.PLAYED, (deal, turn, holder, card):
                name, played = self.who(holder, deal), the_card(self.words, card)
                if holder == turn:
                    return self.say("{name} plays {card}.", name=name, card=played)
                return self.say(
                    "{name} plays {card} for {other}.", name=name, card=played, other=self.who(turn, deal)
                )
            case events.TRICK_TAKEN, (deal, place, card, trick, waiting):
                return self._trick_taken(self.who(place, deal), card, trick, waiting)
            case events.TRICK_WAITS, (deal, place, _, number):
                if number == self.match.tricks:
                    return self.say("A Purgatory tops the last trick, so what still waits counts for nobody.")
                return self.say(
                    "A Purgatory tops the trick, so it waits for the next taker. {name} leads.",
                    name=self.who(place, deal),
                )
            case events.SCORED, (_, cult, taken, factor):
                return self.scored_text(cult, taken, factor)
            case events.TOTALS, totals:
                return self.totals_text(totals)
        return None

    def brief(self, event: Event, seat: int | None) -> str | None:
        match event.kind, event.facts:
            case events.ASKED, _:
                return None
            case events.PLAYED, (deal, turn, holder, card):
                values = {"name": self.who(holder, deal), "card": card_name(self.words, card)}
                if holder == turn:
                    return self.say("{name}: {card}.", **values)
                return self.say("{name} for {other}: {card}.", other=self.who(turn, deal), **values)
            case events.TRICK_TAKEN, (deal, place, _, trick, waiting):
                return self.say(
                    "{name} takes {haul}.", name=self.who(place, deal), haul=self.haul(trick | waiting)
                )
            case events.TRICK_WAITS, (_, _, _, number):
                last = number == self.match.tricks
                return self.say("Nobody takes the trick.") if last else self.say("The trick waits.")
            case events.SCORED, (_, cult, taken, factor):
                return self.say(
                    "{cult} scores {points}.",
                    cult=capitalised(the_cult(self.words, cult)),
                    points=taken * factor,
                )
        return self.sentence(event, seat)

    def rule(self, event: Event) -> Phrase | None:
        match event.kind, event.facts:
            case events.DEAL_BEGINS, _:
                return Phrase("In each trick everyone brings a card of their own cult, or asks for one.")
            case events.ASKED, _:
                return Phrase("Whoever is asked chooses the card, and it counts for the asker.")
            case events.TRICK_TAKEN, (_, place, _, trick, waiting):
                if multiplier(trick | waiting, 1 - cult_at(place)):
                    return Phrase("A sanctuary that the other cult takes counts for nobody.")
                if multiplier(trick | waiting, cult_at(place)):
                    return Phrase("A cult's own sanctuaries multiply all its souls.")
                return Phrase("Clerics beat souls, and souls beat sanctuaries. The taker leads next.")
            case events.TRICK_WAITS, _:
                return Phrase("A Purgatory is the highest card, but never takes a trick.")
            case events.SCORED, (_, cult, _, _) if cult == SUN:
                return Phrase(
                    "A cult scores its souls times the sum of its sanctuaries: Altar 1, Temple 2, Obelisk 3."
                )
        return None

    def _deal_begins(self, deal: int, leader: int) -> str:
        if self.game.players == 3:
            return self.say(
                "Deal {n}: {name} plays alone for the Moon, and leads.", n=deal + 1, name=self.who(0, deal)
            )
        return self.say("Deal {n}: {name} leads.", n=deal + 1, name=self.who(leader, deal))

    def _trick_taken(self, name: str, card: int, trick: int, waiting: int) -> str:
        values = {"name": name, "card": the_card(self.words, card), "haul": self.haul(trick | waiting)}
        if sum(rank(other) == rank(card) for other in listed(trick)) > 1:
            cause = self.say("the first of equal cards")
        else:
            cause = self.say("the highest card")
        if waiting:
            return self.say(
                "{name} takes the trick and the waiting cards with {card}, {cause}: {haul}.",
                cause=cause,
                **values,
            )
        return self.say("{name} takes the trick with {card}, {cause}: {haul}.", cause=cause, **values)

    def scored_text(self, cult: int, taken: int, factor: int) -> str:
        values = {"cult": capitalised(the_cult(self.words, cult)), "souls": self.souls(taken)}
        if factor == 0:
            return self.say("{cult} scores 0: {souls}, but no sanctuary of its own.", **values)
        return self.say(
            "{cult} scores {points}: {souls} times {factor}.", points=taken * factor, factor=factor, **values
        )

    def totals_text(self, totals: tuple[int, ...]) -> str:
        entries = ", ".join(f"{self.party_name(party)} {total}" for party, total in enumerate(totals))
        return self.say("Totals: {totals}.", totals=entries)

    def souls(self, number: int) -> str:
        return self.say_n("{n} soul", "{n} souls", number)

    def haul(self, cards: int) -> str:
        """The souls and sanctuaries among these cards."""
        sanctuaries = [the_card(self.words, card) for card in listed(cards) if MULTIPLIERS[card]]
        return self.words.listing([self.souls(souls(cards)), *sanctuaries])
