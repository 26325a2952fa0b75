"""Twilight in words."""

from spieltisch.core.bits import listed, size
from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event, StepEvents
from spieltisch.core.game import View
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.cards import (
    MOON,
    MULTIPLIERS,
    NAMES,
    PURGATORY_RANK,
    SOULS,
    SUN,
    cult_of,
    multiplier,
    of_cult,
    rank,
)
from spieltisch.games.twilight.rules.events import SCORED, TOTALS
from spieltisch.games.twilight.rules.match import NEW_MOON, NOBODY, cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition
from spieltisch.games.twilight.text.names import (
    card_name,
    card_names,
    card_text,
    cult_name,
    face_name,
    faces_in,
    the_cult,
)
from spieltisch.games.twilight.text.narration import TwilightNarrator
from spieltisch.games.twilight.text.passages import passages
from spieltisch.text.presenter import About, CardNote, Pause, Presenter, Section, ShortForm, Standing
from spieltisch.text.words import capitalised


class TwilightPresenter(TwilightNarrator, Presenter[TwilightKnowledge]):
    about = About(
        name=Phrase("Twilight"),
        pitch=Phrase(
            "Sun and Moon compete for souls, trick by trick. You may make others play your card for you."
        ),
        credit=Phrase("Wolfgang Werner, Bambus Spieleverlag, 1997"),
        minutes=(10, 25),
        option_names={
            "players": Phrase("Number of players"),
            "fixed_teams": Phrase("Fixed teams"),
            "new_moon_scores": Phrase("The New Moon scores"),
            "exact": Phrase("Exact totals"),
            "target": Phrase("Target"),
            "max_deals": Phrase("Deal limit"),
            "cards": Phrase("Copies of each card"),
        },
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
            "cards": Phrase("0 or 1, for both cults alike, as in “3=0 novice=0”."),
        },
        short_form=ShortForm(Phrase("Short game: one deal for each player"), 7, lambda n: {"max_deals": n}),
    )

    def task(self, view: View[TwilightKnowledge]) -> str:
        position = view.knowledge.position
        cult, asker = cult_name(self.words, cult_at(position.turn)), self.who(position.turn, position.deal)
        if view.actor != view.seat:
            name = self.names[position.actor]
            if position.asked != NOBODY:
                return self.say(
                    "{name} must choose a card for {other} ({cult}).", name=name, other=asker, cult=cult
                )
            return self.say("{name} must play or ask for a card ({cult}).", name=name, cult=cult)
        if position.asked != NOBODY:
            if cult_at(position.asked) == cult_at(position.turn):
                return self.say("Choose a card for your partner {other} ({cult}).", other=asker, cult=cult)
            if self.match.is_new_moon(position.asked):
                return self.say("Choose a Sun card of the New Moon for your opponent {other}.", other=asker)
            return self.say("Choose a card for your opponent {other} ({cult}).", other=asker, cult=cult)
        if self.match.is_new_moon(position.turn):
            return self.say("The New Moon's turn is yours too: play a Moon card, or ask someone for one.")
        if cult_at(position.turn) == MOON:
            return self.say("Your turn: play a Moon card, or ask someone for one.")
        return self.say("Your turn: play a Sun card, or ask someone for one.")

    def status(self, view: View[TwilightKnowledge]) -> str:
        position = view.knowledge.position
        if position.best_place == NOBODY:
            return self.say("trick {n}", n=_trick_number(position))
        return self.say("top {face}", face=face_name(self.words, position.best_card))

    def labels(self, view: View[TwilightKnowledge], step: str) -> tuple[str, ...]:
        verb, what = step.split()
        if verb == "play":
            return (self.say("play {card}", card=card_name(self.words, NAMES.index(what))),)
        if verb == "ask":
            return (self.say("ask {name}", name=self.who(int(what), view.knowledge.position.deal)),)
        return ()

    def synonyms(self, view: View[TwilightKnowledge], step: str) -> list[str]:
        """A card's name may inflect its cult ("Sonnen-7"). The plain word is taken too."""
        verb, what = step.split()
        if verb != "play":
            return []
        card = NAMES.index(what)
        name = f"{cult_name(self.words, cult_of(card))} {face_name(self.words, card)}"
        return [self.say("play {card}", card=name)]

    def note(self, view: View[TwilightKnowledge], step: str) -> str:
        verb, what = step.split()
        knowledge = view.knowledge
        position = knowledge.position
        if verb == "ask":
            held = knowledge.backs(int(what), cult_at(position.turn))
            if cult_at(int(what)) == cult_at(position.turn):
                return self.say_n("partner, has {n} such card", "partner, has {n} such cards", held)
            return self.say_n("opponent, has {n} such card", "opponent, has {n} such cards", held)
        card = NAMES.index(what)
        notes = [self.souls(SOULS[card])] if SOULS[card] else []
        if MULTIPLIERS[card]:
            notes.append(self.say("multiplier {n}", n=MULTIPLIERS[card]))
        if rank(card) > position.rank_to_beat():
            if rank(card) == PURGATORY_RANK:
                notes.append(self.say("makes the trick wait"))
            elif position.best_place != NOBODY:
                notes.append(self.say("highest so far"))
        if self.match.is_new_moon(position.holder(card)):
            notes.append(self.say("from the New Moon"))
        return ", ".join(notes)

    def hand(self, view: View[TwilightKnowledge]) -> list[str]:
        knowledge = view.knowledge
        if view.seat is None:
            return [self._open_hand(knowledge, place) for place in range(4) if knowledge.seen_in(place)]
        place = self.match.place_of(view.seat, knowledge.position.deal)
        return [
            self.say(
                "Your hand ({cult} cult): {cards}.",
                cult=cult_name(self.words, cult_at(place)),
                cards=card_names(self.words, listed(knowledge.seen_in(place))),
            )
        ]

    def _open_hand(self, knowledge: TwilightKnowledge, place: int) -> str:
        cards = card_names(self.words, listed(knowledge.seen_in(place)))
        return self.say("{name} holds {cards}.", name=self.who(place, knowledge.position.deal), cards=cards)

    def table(self, view: View[TwilightKnowledge]) -> list[str]:
        knowledge = view.knowledge
        position = knowledge.position
        lines = [self.progress(view)]
        if knowledge.trick:
            cards = f"{self.words.mark(';')} ".join(map(self._in_trick, knowledge.trick))
            lines.append(self.say("In the trick: {cards}.", cards=cards))
        if position.waiting and not view.outcome:
            lines.append(self.say("Waiting for the next taker: {haul}.", haul=self.haul(position.waiting)))
        if self.game.players == 3 and knowledge.seen_in(NEW_MOON):
            lines.append(self._open_hand(knowledge, NEW_MOON))
        return [*lines, *self.players(view), *(self.gains(view, cult) for cult in (MOON, SUN))]

    def progress(self, view: View[TwilightKnowledge]) -> str:
        position = view.knowledge.position
        deal, trick = position.deal + 1, _trick_number(position)
        return self.say("Deal {deal}, trick {n} of {tricks}.", deal=deal, n=trick, tricks=self.match.tricks)

    def _in_trick(self, played: Event) -> str:
        deal, turn, holder, card = played.facts
        values = {"card": card_name(self.words, card), "name": self.who(turn, deal)}
        if holder == turn:
            return self.say("{card} for {name}", **values)
        return self.say("{card} for {name}, from {other}", other=self.who(holder, deal), **values)

    def gains(self, view: View[TwilightKnowledge], cult: int) -> str:
        taken = view.knowledge.position.taken(cult)
        return self.say(
            "{cult} has taken {haul}; multiplier {n}.",
            cult=capitalised(the_cult(self.words, cult)),
            haul=self.haul(taken),
            n=multiplier(taken, cult),
        )

    def players(self, view: View[TwilightKnowledge]) -> list[str]:
        position = view.knowledge.position
        return [
            self.say(
                "{name}, {cult} cult: holds {moon} Moon and {sun} Sun.",
                name=self.who(place, position.deal),
                cult=cult_name(self.words, cult_at(place)),
                moon=size(of_cult(position.hand(place), MOON)),
                sun=size(of_cult(position.hand(place), SUN)),
            )
            for place in range(4)
        ]

    def score(self, view: View[TwilightKnowledge]) -> list[str]:
        knowledge = view.knowledge
        sheet = [
            self.say("Deal {n}:", n=event.facts[0] + 1) + " " + self.scored_text(*event.facts[1:])
            for event in knowledge.sheet
        ]
        return [*sheet, *self.totals_and_goal(view)]

    def totals_and_goal(self, view: View[TwilightKnowledge]) -> list[str]:
        totals = self.totals_text(tuple(view.knowledge.position.totals))
        return [totals] if view.outcome else [totals, self.goal()]

    def goal(self) -> str:
        match, deals = self.match, self.match.max_deals
        if deals == 1 or (not match.exact and deals * match.best_score < match.target):
            goal = self.say_n(
                "The highest total after {n} deal wins.", "The highest total after {n} deals wins.", deals
            )
        else:
            goal = self.say(
                "The game ends at {target} points, or after {n} deals.", target=match.target, n=deals
            )
        return f"{goal} {self.words.phrase(self.about.options['exact'])}" if match.exact else goal

    def cards(self) -> list[CardNote]:
        words, deck = self.words, self.match.deck
        return [CardNote(face_name(words, card), card_text(words, card, deck)) for card in faces_in(deck)]

    def card_name(self, code: str) -> str:
        return face_name(self.words, NAMES.index(f"moon-{code}"))

    def passages(self) -> dict[str, str]:
        return passages(self.words, self.match) if self.game.changed_material() else {}

    def pause(self, events: StepEvents) -> Pause | None:
        if events[-1].kind != TOTALS:
            return None
        scored = [event.facts for event in events if event.kind == SCORED]
        standings = []
        for deal, cult, taken, factor in scored:
            places = (cult, cult + 2)
            players = self.words.listing(self.who(at, deal) for at in places)
            name = f"{cult_name(self.words, cult)}{self.words.mark(':')} {players}"
            seats = tuple(self.match.seat_at(place, deal) for place in places)
            standings.append(Standing(name, seats, f"+{taken * factor}", self._product(taken, factor)))
        last_trick = tuple(event for event in events if event.kind not in (SCORED, TOTALS))
        return Pause(
            self.say("Deal {n} is over", n=scored[0][0] + 1),
            " ".join(filter(None, (self.sentence(event, None) for event in last_trick))),
            tuple(standings),
            self.totals_text(events[-1].facts),
            self.say("Next deal"),
        )

    def _product(self, taken: int, factor: int) -> str:
        if not factor:
            return self.say("{souls}, but no sanctuary of its own", souls=self.souls(taken))
        return self.say("{souls} times {factor}", souls=self.souls(taken), factor=factor)

    def standings(self, view: View[TwilightKnowledge]) -> list[Standing]:
        totals = view.knowledge.position.totals
        parties = sorted(range(self.match.parties), key=lambda party: -totals[party])
        return [self._standing(view.knowledge, party) for party in parties]

    def _standing(self, knowledge: TwilightKnowledge, party: int) -> Standing:
        match, position = self.match, knowledge.position
        seats = tuple(seat for seat in range(self.game.players) if match.party_of(seat) == party)
        name, detail = self.party_name(party), ""
        if not match.rotating:
            name += self.words.mark(":") + " " + self.words.listing(self.names[seat] for seat in seats)
        for deal, cult, taken, factor in (event.facts for event in knowledge.sheet[-2:]):
            if cult == match.cult_served(party, deal):
                detail = self.say("Deal {n}:", n=deal + 1) + " " + self._product(taken, factor)
        hands = {self.names[seat]: knowledge.seen_in(match.place_of(seat, position.deal)) for seat in seats}
        hidden = tuple(
            Section(holder, tuple(card_name(self.words, card) for card in listed(cards)))
            for holder, cards in hands.items()
            if cards
        )
        return Standing(name, seats, str(position.totals[party]), detail, hidden)

    def ending(self, view: View[TwilightKnowledge]) -> str:
        assert view.outcome
        totals = view.knowledge.position.totals
        if view.outcome.reason == "deal-limit":
            best = [self.party_name(party) for party, total in enumerate(totals) if total == max(totals)]
            return self.say_n(
                "The last deal has been played, and {names} has the highest total: {total}.",
                "A tie: after the last deal, {names} have {total} points each.",
                len(best),
                names=self.words.listing(best),
                total=max(totals),
            )
        total = self.match.best_goal(totals)
        name = self.party_name(totals.index(total))
        if view.outcome.reason == "exact":
            return self.say("{name} has exactly {n} points.", name=name, n=total)
        return self.say("{name} has reached the target, with {n} points.", name=name, n=total)


def _trick_number(position: TwilightPosition) -> int:
    return min(position.played // 4 + 1, position.match.tricks)
