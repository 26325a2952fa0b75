"""Twilight in words."""

from spieltisch.core.bits import listed, size
from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.core.view import View
from spieltisch.games.twilight.cards import (
    DECK,
    MOON,
    MULTIPLIERS,
    NAMES,
    PER_CULT,
    PURGATORY_RANK,
    SOULS,
    SUN,
    multiplier,
    of_cult,
    rank,
    score,
    souls,
)
from spieltisch.games.twilight.knowledge import TwilightKnowledge
from spieltisch.games.twilight.match import NEW_MOON, NEW_MOON_PARTY, Match, cult_at
from spieltisch.games.twilight.names import card_name, card_names, card_text, cult_name, face_name
from spieltisch.games.twilight.rules import NOBODY, TRICKS
from spieltisch.kit.presenter import About, CardNote, Presenter, ShortForm


def knowledge_of(view: View) -> TwilightKnowledge:
    assert isinstance(view.memory.knowledge, TwilightKnowledge)
    return view.memory.knowledge


class TwilightPresenter(Presenter):
    about = About(
        name=Phrase("Twilight"),
        pitch=Phrase(
            "Sun and Moon compete for souls, trick by trick. You may make others play your card for you."
        ),
        credit=Phrase("Wolfgang Werner, Bambus Spieleverlag, 1997"),
        minutes=60,
        options={
            "players": Phrase(
                "Four play in pairs. With three, a soloist also plays the New Moon's open hand."
            ),
            "fixed_teams": Phrase("With three players, the same player is always the soloist."),
            "new_moon_scores": Phrase(
                "With three players and no fixed teams, the New Moon keeps a total too."
            ),
            "exact": Phrase("A total of exactly 333, 666 or 999 also wins."),
            "target": Phrase("The total that wins."),
            "max_deals": Phrase("After this many deals the highest total wins."),
        },
        short_form=ShortForm(Phrase("Short game: one deal for each player"), 15, lambda n: {"max_deals": n}),
    )

    @property
    def match(self) -> Match:
        return Match(self.game.options)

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
            case "deal-begins", (deal, leader):
                return self._deal_begins(deal, leader)
            case "asked", (deal, asker, asked):
                name, other = self.who(asker, deal), self.who(asked, deal)
                if cult_at(asker) == MOON:
                    return self.say("{name} asks {other} for a Moon card.", name=name, other=other)
                return self.say("{name} asks {other} for a Sun card.", name=name, other=other)
            case "played", (deal, turn, holder, card):
                name, played = self.who(holder, deal), card_name(self.words, card)
                if holder == turn:
                    return self.say("{name} plays {card}.", name=name, card=played)
                return self.say(
                    "{name} plays {card} for {other}.", name=name, card=played, other=self.who(turn, deal)
                )
            case "trick-taken", (deal, place, card, trick, waiting):
                return self._trick_taken(self.who(place, deal), card, trick, waiting)
            case "trick-waits", (deal, place, _, number):
                if number == TRICKS:
                    return self.say("A Purgatory tops the last trick, so what still waits counts for nobody.")
                return self.say(
                    "A Purgatory tops the trick, so it waits for the next taker. {name} leads.",
                    name=self.who(place, deal),
                )
            case "scored", (_, cult, taken, factor):
                return self._scored(cult, taken, factor)
            case "totals", totals:
                return self._totals(totals)
        return None

    def brief(self, event: Event, seat: int | None) -> str | None:
        match event.kind, event.facts:
            case "asked", _:
                return None
            case "played", (deal, turn, holder, card):
                values = {"name": self.who(holder, deal), "card": card_name(self.words, card)}
                if holder == turn:
                    return self.say("{name}: {card}.", **values)
                return self.say("{name} for {other}: {card}.", other=self.who(turn, deal), **values)
            case "trick-taken", (deal, place, _, trick, waiting):
                return self.say(
                    "{name} takes {haul}.", name=self.who(place, deal), haul=self.haul(trick | waiting)
                )
            case "trick-waits", (_, _, _, number):
                return (
                    self.say("Nobody takes the trick.") if number == TRICKS else self.say("The trick waits.")
                )
            case "scored", (_, cult, taken, factor):
                return self.say(
                    "{cult} scores {points}.", cult=cult_name(self.words, cult), points=taken * factor
                )
        return self.sentence(event, seat)

    def rule(self, event: Event, seat: int | None) -> str | None:
        match event.kind, event.facts:
            case "deal-begins", _:
                return self.say("In each trick everyone brings a card of their own cult, or asks for one.")
            case "asked", _:
                return self.say("Whoever is asked chooses the card, and it counts for the asker.")
            case "trick-taken", (_, place, _, trick, waiting):
                if multiplier(trick | waiting, 1 - cult_at(place)):
                    return self.say("A sanctuary that the other cult takes counts for nobody.")
                if multiplier(trick | waiting, cult_at(place)):
                    return self.say("A cult's own sanctuaries multiply all its souls.")
                return self.say("Clerics beat souls, and souls beat sanctuaries. The taker leads next.")
            case "trick-waits", _:
                return self.say("A Purgatory is the highest card, but never takes a trick.")
            case "scored", (_, cult, _, _) if cult == SUN:
                return self.say(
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
        values = {"name": name, "card": card_name(self.words, card), "haul": self.haul(trick | waiting)}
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

    def _scored(self, cult: int, taken: int, factor: int) -> str:
        values = {"cult": cult_name(self.words, cult), "souls": self.souls(taken)}
        if factor == 0:
            return self.say("{cult} scores 0: {souls}, but no sanctuary of its own.", **values)
        return self.say(
            "{cult} scores {points}: {souls} times {factor}.", points=taken * factor, factor=factor, **values
        )

    def _totals(self, totals: tuple[int, ...]) -> str:
        entries = ", ".join(f"{self.party_name(party)} {total}" for party, total in enumerate(totals))
        return self.say("Totals: {totals}.", totals=entries)

    def souls(self, number: int) -> str:
        return self.say_n("{n} soul", "{n} souls", number)

    def haul(self, cards: int) -> str:
        """The souls and sanctuaries among these cards."""
        sanctuaries = [card_name(self.words, card) for card in listed(cards) if MULTIPLIERS[card]]
        return self.words.listing([self.souls(souls(cards)), *sanctuaries])

    def task(self, view: View) -> str:
        table = knowledge_of(view).table
        cult, asker = cult_name(self.words, cult_at(table.turn)), self.who(table.turn, table.deal)
        if view.actor != view.seat:
            name = self.names[table.actor]
            if table.asked != NOBODY:
                return self.say(
                    "{name} must choose a card for {other} ({cult}).", name=name, other=asker, cult=cult
                )
            return self.say("{name} must play or ask for a card ({cult}).", name=name, cult=cult)
        if table.asked != NOBODY:
            if cult_at(table.asked) == cult_at(table.turn):
                return self.say("Choose a card for your partner {other} ({cult}).", other=asker, cult=cult)
            if self.match.is_new_moon(table.asked):
                return self.say("Choose a Sun card of the New Moon for your opponent {other}.", other=asker)
            return self.say("Choose a card for your opponent {other} ({cult}).", other=asker, cult=cult)
        if self.match.is_new_moon(table.turn):
            return self.say("The New Moon's turn is yours too: play a Moon card, or ask someone for one.")
        if cult_at(table.turn) == MOON:
            return self.say("Your turn: play a Moon card, or ask someone for one.")
        return self.say("Your turn: play a Sun card, or ask someone for one.")

    def status(self, view: View) -> str:
        table = knowledge_of(view).table
        if table.best_place == NOBODY:
            return self.say("trick {n}", n=min(table.played // 4 + 1, TRICKS))
        return self.say("top {face}", face=face_name(self.words, table.best_card))

    def labels(self, view: View, step: str) -> tuple[str, ...]:
        verb, what = step.split()
        if verb == "play":
            return (self.say("play {card}", card=card_name(self.words, NAMES.index(what))),)
        if verb == "ask":
            return (self.say("ask {name}", name=self.who(int(what), knowledge_of(view).table.deal)),)
        return ()

    def note(self, view: View, step: str) -> str:
        verb, what = step.split()
        known = knowledge_of(view)
        table = known.table
        if verb == "ask":
            held = known.backs(int(what), cult_at(table.turn))
            if cult_at(int(what)) == cult_at(table.turn):
                return self.say_n("partner, has {n} such card", "partner, has {n} such cards", held)
            return self.say_n("opponent, has {n} such card", "opponent, has {n} such cards", held)
        card = NAMES.index(what)
        notes = [self.souls(SOULS[card])] if SOULS[card] else []
        if MULTIPLIERS[card]:
            notes.append(self.say("multiplier {n}", n=MULTIPLIERS[card]))
        if rank(card) > table.rank_to_beat():
            if rank(card) == PURGATORY_RANK:
                notes.append(self.say("makes the trick wait"))
            elif table.best_place != NOBODY:
                notes.append(self.say("highest so far"))
        if self.match.is_new_moon(table.holder(card)):
            notes.append(self.say("from the New Moon"))
        return ", ".join(notes)

    def hand(self, view: View) -> list[str]:
        known = knowledge_of(view)
        if view.seat is None:
            return [self._open_hand(known, place) for place in range(4) if known.seen_in(place)]
        place = self.match.place_of(view.seat, known.table.deal)
        return [
            self.say(
                "Your hand ({cult} cult): {cards}.",
                cult=cult_name(self.words, cult_at(place)),
                cards=card_names(self.words, listed(known.seen_in(place))),
            )
        ]

    def _open_hand(self, known: TwilightKnowledge, place: int) -> str:
        cards = card_names(self.words, listed(known.seen_in(place)))
        return self.say("{name} holds {cards}.", name=self.who(place, known.table.deal), cards=cards)

    def table(self, view: View) -> list[str]:
        known = knowledge_of(view)
        table = known.table
        lines = [self.progress(view)]
        if known.trick:
            lines.append(
                self.say("In the trick: {cards}.", cards="; ".join(map(self._in_trick, known.trick)))
            )
        if table.waiting:
            lines.append(self.say("Waiting for the next taker: {haul}.", haul=self.haul(table.waiting)))
        if self.game.players == 3 and known.seen_in(NEW_MOON):
            lines.append(self._open_hand(known, NEW_MOON))
        return [*lines, *self.players(view), *(self.gains(view, cult) for cult in (MOON, SUN))]

    def progress(self, view: View) -> str:
        table = knowledge_of(view).table
        return self.say(
            "Deal {deal}, trick {n} of 7.", deal=table.deal + 1, n=min(table.played // 4 + 1, TRICKS)
        )

    def _in_trick(self, played: Event) -> str:
        deal, turn, holder, card = played.facts
        values = {"card": card_name(self.words, card), "name": self.who(turn, deal)}
        if holder == turn:
            return self.say("{card} for {name}", **values)
        return self.say("{card} for {name}, from {other}", other=self.who(holder, deal), **values)

    def gains(self, view: View, cult: int) -> str:
        taken = knowledge_of(view).table.taken(cult)
        return self.say(
            "{cult} has taken {haul}; multiplier {n}.",
            cult=cult_name(self.words, cult),
            haul=self.haul(taken),
            n=multiplier(taken, cult),
        )

    def players(self, view: View) -> list[str]:
        table = knowledge_of(view).table
        return [
            self.say(
                "{name}, {cult} cult: holds {moon} Moon and {sun} Sun.",
                name=self.who(place, table.deal),
                cult=cult_name(self.words, cult_at(place)),
                moon=size(of_cult(table.hand(place), MOON)),
                sun=size(of_cult(table.hand(place), SUN)),
            )
            for place in range(4)
        ]

    def score(self, view: View) -> list[str]:
        known = knowledge_of(view)
        sheet = [
            self.say("Deal {n}:", n=event.facts[0] + 1) + " " + self._scored(*event.facts[1:])
            for event in known.sheet
        ]
        return [*sheet, self._totals(tuple(known.table.totals)), self.goal()]

    def goal(self) -> str:
        match, deals = self.match, self.match.max_deals
        if deals == 1 or (not match.exact and deals * score(DECK, MOON) < match.target):
            goal = self.say_n(
                "The highest total after {n} deal wins.", "The highest total after {n} deals wins.", deals
            )
        else:
            goal = self.say(
                "The game ends at {target} points, or after {n} deals.", target=match.target, n=deals
            )
        return f"{goal} {self.words.phrase(self.about.options['exact'])}" if match.exact else goal

    def cards(self) -> list[CardNote]:
        return [
            CardNote(face_name(self.words, card), card_text(self.words, card)) for card in range(PER_CULT)
        ]

    def ending(self, view: View) -> str:
        assert view.outcome
        totals = knowledge_of(view).table.totals
        if view.outcome.reason == "deal-limit":
            return self.say("The last deal has been played, so the highest total decides.")
        total = self.match.best_goal(totals)
        name = self.party_name(totals.index(total))
        if view.outcome.reason == "exact":
            return self.say("{name} has exactly {n} points.", name=name, n=total)
        return self.say("{name} has reached the target, with {n} points.", name=name, n=total)
