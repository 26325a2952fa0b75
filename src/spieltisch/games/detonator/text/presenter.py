"""Detonator in words."""

from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import NO_CARD, copies, count, highest, lowest, one_of_each
from spieltisch.games.detonator.rules.house import pocket
from spieltisch.games.detonator.rules.position import DetonatorPosition
from spieltisch.games.detonator.text.narration import DetonatorNarrator
from spieltisch.text.presenter import About, CardNote, Presenter, Question, Section, ShortForm, Standing

# The turn limit is named once fewer turns than this are left.
LIMIT_NAMED_FROM = 100


class DetonatorPresenter(DetonatorNarrator, Presenter[DetonatorKnowledge]):
    about = About(
        name=Phrase("Detonator"),
        pitch=Phrase("Beat the top card, and dump the pile on the others. The first with no cards wins."),
        credit=Phrase("Jarrid Steward"),
        minutes=(1, 70),
        length_note=Phrase("often over an hour against strong bots"),
        option_names={
            "players": Phrase("Number of players"),
            "deck": Phrase("Deck"),
            "jokers": Phrase("Jokers"),
            "dump": Phrase("What a dump hands over"),
            "max_turns": Phrase("Turn limit"),
            "fewest_wins": Phrase("Fewest cards win"),
            "cards": Phrase("Copies of each card"),
            "hand": Phrase("Cards dealt to each player"),
            "fuse": Phrase("Cards that arm the pile"),
        },
        options={
            "players": Phrase("Two to four, each on their own."),
            "deck": Phrase("The cards to play with, four of each rank."),
            "jokers": Phrase("Jokers in the bridge deck. They are the highest cards."),
            "dump": Phrase("Which cards a dump hands over."),
            "max_turns": Phrase("The game ends after this many turns, counting all players."),
            "fewest_wins": Phrase("At the turn limit, whoever alone has the fewest cards wins."),
            "cards": Phrase("0 to 4 of each rank, as in “2=0 k=3”."),
            "hand": Phrase("Each player is dealt this many cards."),
            "fuse": Phrase("The pile is armed with this many cards or more."),
        },
        values={
            "deck": {
                "bridge": Phrase("2 to 10, jack, queen, king and ace"),
                "numbers": Phrase("the numbers 1 to 13"),
            },
            "dump": {
                "all": Phrase("the whole pile"),
                "under": Phrase("all but the card just played, which starts the new pile"),
            },
        },
        short_form=ShortForm(Phrase("Pocket game, with only 22 cards"), 1, pocket),
    )

    def task(self, view: View[DetonatorKnowledge]) -> str:
        position = view.imagined
        if view.actor != view.seat:
            name = self.names[position.turn]
            if position.top == NO_CARD:
                return self.say("{name} must start a new pile.", name=name)
            return self.say(
                "{name} must equal or beat {card}.", name=name, card=self.card_names.a_card(position.top)
            )
        if position.top == NO_CARD:
            return self.say("Your turn: start a new pile with any card.")
        card = self.card_names.a_card(position.top)
        if position.playable():
            if position.may_detonate():
                return self.say("Your turn: equal or beat {card}, or detonate with your 7.", card=card)
            return self.say("Your turn: equal or beat {card}.", card=card)
        if not position.may_detonate():
            return self.say("You cannot equal or beat {card}, so you must yield.", card=card)
        if position.may_yield():
            return self.say("You cannot equal or beat {card}: detonate with your 7, or yield.", card=card)
        return self.say("You must detonate with your 7: choose who gets the pile.")

    def status(self, view: View[DetonatorKnowledge]) -> str:
        position = view.knowledge.position
        if position.top == NO_CARD:
            return self.say("pile empty")
        return self.say(
            "top {card}, pile {n}", card=self.card_names.name(position.top), n=count(position.pile)
        )

    def labels(self, view: View[DetonatorKnowledge], step: str) -> tuple[str, ...]:
        match step.split():
            case "play", face:
                return (self.say("play {card}", card=self.card_names.name(self.variant.names.index(face))),)
            case "detonate", seat:
                name = self.names[int(seat)] if int(seat) < self.game.players else seat
                return (self.say("detonate on {name}", name=name),)
            case ["yield"]:
                return (self.say("yield"),)
        return ()

    def synonyms(self, view: View[DetonatorKnowledge], step: str) -> list[str]:
        verb, _, face = step.partition(" ")
        if verb != "play":
            return []
        rank = self.variant.names.index(face)
        cards = (self.card_names.name(rank), self.card_names.a_card(rank))
        return [
            wording
            for card in cards
            for wording in self.say("play {card}, lay {card}", card=card).split(", ")
        ]

    def note(self, view: View[DetonatorKnowledge], step: str) -> str:
        position = view.imagined
        match step.split():
            case "play", face:
                rank = self.variant.names.index(face)
                if rank == position.top:
                    return self._dump_note(position, rank, position.previous_seat())
                return self.say("arms the pile") if count(position.pile) + 1 == self.variant.fuse else ""
            case "detonate", victim:
                return self._dump_note(position, self.variant.seven, int(victim))
        return self._yield_note(position)

    def _dump_note(self, position: DetonatorPosition, rank: int, victim: int) -> str:
        return self.say_n(
            "dumps {n} card on {name}, who has {left}",
            "dumps {n} cards on {name}, who has {left}",
            count(position.dumped_with(rank)),
            name=self.names[victim],
            left=position.cards_left(victim),
        )

    def _yield_note(self, position: DetonatorPosition) -> str:
        hand = position.hand(position.turn)
        low = self.card_names.name(lowest(hand))
        if position.stock:
            return self.say("draw a card, {low} to the pile", low=low)
        if count(hand) > 1:
            return self.say(
                "{high} to the reserve, {low} to the pile", high=self.card_names.name(highest(hand)), low=low
            )
        return self.say("{low} to the pile", low=low)

    def hand(self, view: View[DetonatorKnowledge]) -> list[str]:
        knowledge = view.knowledge
        if view.seat is not None:
            own = self.card_names.listing(knowledge.holdings[view.seat].known_hand())
            return [self.say("Your hand: {cards}.", cards=own)]
        return [
            self.say("{name} holds {cards}.", name=name, cards=self.card_names.listing(cards))
            for seat, name in enumerate(self.names)
            if (cards := knowledge.holdings[seat].known_hand())
            and count(cards) == count(knowledge.position.hand(seat))
        ]

    def table(self, view: View[DetonatorKnowledge]) -> list[str]:
        return [self.pile(view), self.stock(view), *self.players(view)]

    def pile(self, view: View[DetonatorKnowledge]) -> str:
        position = view.knowledge.position
        if position.top == NO_CARD:
            return self.say("The pile is empty.")
        values = {
            "card": self.card_names.name(position.top),
            "cards": self.number_of_cards(count(position.pile)),
        }
        if position.armed():
            return self.say("Top card: {card}. The pile has {cards} and is armed.", **values)
        return self.say("Top card: {card}. The pile has {cards}.", **values)

    def stock(self, view: View[DetonatorKnowledge]) -> str:
        left = count(view.knowledge.position.stock)
        if not left:
            return self.say("The stock is empty.")
        return self.say("The stock has {cards}.", cards=self.number_of_cards(left))

    def players(self, view: View[DetonatorKnowledge]) -> list[str]:
        position = view.knowledge.position
        return [
            self.say(
                "{name}: {hand} in hand, {reserve} in reserve.",
                name=name,
                hand=count(position.hand(seat)),
                reserve=count(position.reserve(seat)),
            )
            for seat, name in enumerate(self.names)
        ]

    def score(self, view: View[DetonatorKnowledge]) -> list[str]:
        position = view.knowledge.position
        seats = sorted(range(self.game.players), key=position.cards_left)
        entries = ", ".join(f"{self.names[seat]} {position.cards_left(seat)}" for seat in seats)
        lines = [self.say("Cards left: {entries}.", entries=entries), self.progress(view)]
        if self.variant.fewest_wins:
            lines.append(self.words.phrase(self.about.options["fewest_wins"]))
        return lines

    def progress(self, view: View[DetonatorKnowledge]) -> str:
        turn = view.knowledge.position.turns_played + (view.outcome is None)
        if self.variant.max_turns - turn >= LIMIT_NAMED_FROM and not self.variant.fewest_wins:
            return self.say("Turn {n}.", n=turn)
        return self.say("Turn {n} of at most {limit}.", n=turn, limit=self.variant.max_turns)

    def questions(self) -> list[Question]:
        return [
            Question(Phrase("pile"), Phrase("all the cards in the pile"), self.pile_cards),
            Question(Phrase("known"), Phrase("what is known of each hand and reserve"), self._known_cards),
        ]

    def pile_cards(self, view: View[DetonatorKnowledge], _: str = "") -> list[str]:
        pile = view.knowledge.position.pile
        if count(pile) < 2:
            return [self.pile(view)]
        return [self.pile(view), self.say("From low to high: {cards}.", cards=self.card_names.listing(pile))]

    def _known_cards(self, view: View[DetonatorKnowledge], _: str) -> list[str]:
        lines = []
        for seat in range(self.game.players):
            lines.append(self.known_hand(view, seat))
            if view.knowledge.position.reserve(seat):
                lines.append(self.known_reserve(view, seat))
        return lines

    def known_hand(self, view: View[DetonatorKnowledge], seat: int) -> str:
        knowledge, span = view.knowledge, self.hand_span(view, seat)
        cards = self._partly_known(knowledge.holdings[seat].known_hand(), knowledge.position.hand(seat), span)
        return self.say("{name}, hand: {cards}.", name=self.names[seat], cards=cards)

    def known_reserve(self, view: View[DetonatorKnowledge], seat: int) -> str:
        knowledge = view.knowledge
        cards = self._partly_known(
            knowledge.holdings[seat].known_reserve(), knowledge.position.reserve(seat), None
        )
        return self.say("{name}, reserve: {cards}.", name=self.names[seat], cards=cards)

    def hand_span(self, view: View[DetonatorKnowledge], seat: int) -> tuple[int, int] | None:
        """The ranks between which a hand's unknown cards lie, if that says anything."""
        knowledge, worst, best = view.knowledge, lowest(self.variant.deck), highest(self.variant.deck)
        if count(knowledge.holdings[seat].known_hand()) == count(knowledge.position.hand(seat)):
            return None
        low, high = knowledge.holdings[seat].hand_span()
        return None if low <= worst and high >= best else (max(low, worst), min(high, best))

    def unknown_cards(self, number: int, span: tuple[int, int] | None) -> str:
        unknown = self.say_n("{n} unknown card", "{n} unknown cards", number)
        if not span:
            return unknown
        low, high = map(self.card_names.name, span)
        return self.say("{unknown}, at least {low}, at most {high}", unknown=unknown, low=low, high=high)

    def _partly_known(self, cards: int, stand_ins: int, span: tuple[int, int] | None) -> str:
        others = count(stand_ins) - count(cards)
        if not others:
            return self.card_names.listing(cards)
        unknown = self.unknown_cards(others, span)
        return (
            self.say("{cards}; also {unknown}", cards=self.card_names.listing(cards), unknown=unknown)
            if cards
            else unknown
        )

    def cards(self) -> list[CardNote]:
        ranks = [rank for rank in range(len(self.variant.names)) if copies(self.variant.deck, rank)]
        return [CardNote(self.card_names.name(rank), self.card_names.text(rank)) for rank in ranks]

    def card_name(self, code: str) -> str:
        return self.card_names.name(self.variant.names.index(code))

    def passages(self) -> dict[str, str]:
        changed, variant = self.game.changed_options(), self.variant
        passages: dict[str, str] = {
            name: self.number_of_cards(int(changed[name])) for name in ("hand", "fuse") if name in changed
        }
        if changed.keys() & {"cards", "deck", "jokers"}:
            passages["ranks"] = self.card_names.listing(one_of_each(variant.deck))
            passages["cards"] = self.say(
                "There are {n} cards. From low to high: {cards}.",
                n=count(variant.deck),
                cards=self.card_names.listing(variant.deck),
            )
        return passages

    def corners(self) -> dict[str, str]:
        ranks = (rank for rank in range(len(self.variant.names)) if copies(self.variant.deck, rank))
        return {self.card_names.index(rank): self.card_names.name(rank) for rank in ranks}

    def standings(self, view: View[DetonatorKnowledge]) -> list[Standing]:
        position = view.knowledge.position
        return [
            Standing(
                self.names[seat],
                (seat,),
                self.say_n("{n} card left", "{n} cards left", left)
                if (left := position.cards_left(seat))
                else self.say("No cards left"),
                hidden=self._hidden(view, seat),
            )
            for seat in sorted(range(self.game.players), key=position.cards_left)
        ]

    def _hidden(self, view: View[DetonatorKnowledge], seat: int) -> tuple[Section, ...]:
        holding = view.knowledge.holdings[seat]
        parts = {self.say("In hand"): holding.known_hand(), self.say("In reserve"): holding.known_reserve()}
        return tuple(
            Section(heading, tuple(self.card_names.runs(cards))) for heading, cards in parts.items() if cards
        )

    def ending(self, view: View[DetonatorKnowledge]) -> str:
        assert view.outcome
        position, winners = view.knowledge.position, view.outcome.winners
        if view.outcome.reason == "out":
            return self.say("{name} has no cards left, in hand or in reserve.", name=self.names[winners[0]])
        if winners:
            return self.say(
                "The turn limit is reached, and {name} has the fewest cards: {n}.",
                name=self.names[winners[0]],
                n=position.cards_left(winners[0]),
            )
        if self.variant.fewest_wins:
            return self.say("The turn limit is reached, and nobody is alone with the fewest cards.")
        return self.say("The turn limit is reached, and everyone still has cards.")
