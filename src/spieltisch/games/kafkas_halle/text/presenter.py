"""Kafkas Halle in words."""

from functools import cached_property

from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.core.game import View
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import steps
from spieltisch.games.kafkas_halle.rules.cards import KINDS, PULL, SWAP, cards_in, cost, distinct, total
from spieltisch.games.kafkas_halle.rules.hall import square_name, square_of
from spieltisch.games.kafkas_halle.text.detail import briefly, rule_behind
from spieltisch.games.kafkas_halle.text.guide import Guide
from spieltisch.games.kafkas_halle.text.names import (
    EFFECTS,
    actions,
    card_name,
    card_names,
    card_text,
    counted,
)
from spieltisch.games.kafkas_halle.text.narration import Story
from spieltisch.text.presenter import About, CardNote, Presenter, Question


def not_yet_seen(view: View[KafkaKnowledge]) -> int:
    """The heap of the deck and of all held cards that are not known."""
    known = view.knowledge
    hands = (known.table.hand(seat) - known.hands.certain(seat) for seat in range(view.game.players))
    return known.table.deck + sum(hands)


def known_cards(view: View[KafkaKnowledge], seat: int) -> tuple[int, ...]:
    """The cards that the seat is sure to hold, by what the view shows."""
    return cards_in(view.knowledge.hands.certain(seat))


class KafkaPresenter(Presenter[KafkaKnowledge]):
    about = About(
        name=Phrase("Kafkas Halle"),
        pitch=Phrase("Race to the exit of a hall that keeps turning. Every step needs a permit."),
        credit=Phrase("Published by its author at zeromant.wordpress.com, 2009"),
        minutes=20,
        options={
            "players": Phrase(
                "The game is for two. One is a solo trial; three and four are a house variant."
            ),
            "despair": Phrase("You may give up a permit for good, to get one more action."),
            "max_turns": Phrase(
                "After this many turns, of all players together, the game ends with no winner."
            ),
        },
    )

    @cached_property
    def story(self) -> Story:
        return Story(self.words, self.names[: self.game.players])

    def guide(self, view: View[KafkaKnowledge]) -> Guide:
        """A spectator looks over the shoulder of the first seat."""
        return Guide(self.story, view.knowledge.table, view.seat or 0)

    def sentence(self, event: Event, seat: int | None) -> str | None:
        return self.story.sentence(event, seat)

    def brief(self, event: Event, seat: int | None) -> str | None:
        return briefly(self.story, event, seat)

    def rule(self, event: Event) -> Phrase | None:
        return rule_behind(event)

    def task(self, view: View[KafkaKnowledge]) -> str:
        table = view.knowledge.table
        yours, name = view.actor == view.seat, self.names[table.actor]
        if table.phase == steps.ANSWERING:
            asked = {"card": card_name(self.words, table.answered()), "other": self.names[table.drawer]}
            if not yours:
                return self.say("{name} must answer {card} from {other}.", name=name, **asked)
            if self.is_formality(view):
                return self.say("You hold no veto against {card} from {other}, so allow it.", **asked)
            return self.say("Allow {card} from {other}, or veto it.", **asked)
        if table.phase == steps.TRADING:
            other = self.names[table.target]
            if yours:
                return self.say("Give {other} one of your permits, and take one in return.", other=other)
            return self.say("{name} must trade a permit with {other}.", name=name, other=other)
        if table.actions == 0:
            if not yours:
                return self.say("{name} has no action left, and must end the turn or despair.", name=name)
            if self.is_formality(view):
                return self.say("You have no action left. End your turn.")
            return self.say("You have no action left. End your turn, or despair for one more.")
        left = actions(self.words, table.actions)
        if yours:
            return self.say("Your turn, with {actions}: play a permit or redraw.", actions=left)
        return self.say("{name} is to play, with {actions}.", name=name, actions=left)

    def status(self, view: View[KafkaKnowledge]) -> str:
        table = view.knowledge.table
        square = square_name(square_of(table.pieces, table.player if view.seat is None else view.seat))
        if view.outcome:
            return square
        if table.phase == steps.ANSWERING:
            return self.say("answer a veto") if table.vetoes else card_name(self.words, table.card)
        if table.phase == steps.TRADING:
            return card_name(self.words, SWAP)
        return f"{square}, {actions(self.words, table.actions)}"

    def labels(self, view: View[KafkaKnowledge], step: str) -> tuple[str, ...]:
        action = self.game.actions[step]
        if action < steps.DESPAIR:
            return ()
        if action < steps.PLAY:
            return self.say("despair"), card_name(self.words, steps.card_of(action))
        if steps.is_play(action):
            play = self.say("play {card}", card=card_name(self.words, steps.card_of(action)))
            target = steps.target_of(action)
            if target == steps.NOBODY:
                return (play,)
            return play, self.say(
                "on {name}", name=self.names[target] if target < self.game.players else target
            )
        if action >= steps.TRADE:
            return (
                self.say("give {card}", card=card_name(self.words, steps.given(action))),
                self.say("take {card}", card=card_name(self.words, steps.taken(action))),
            )
        if action == steps.REDRAW:
            return (self.say("redraw"),)
        if action == steps.END:
            return (self.say("end turn"),)
        return (self.say("allow") if action == steps.ALLOW else self.say("veto"),)

    def short_labels(self, view: View[KafkaKnowledge], step: str) -> tuple[str, ...]:
        """Without the verb where a name follows, and without the gift where there is no choice of it."""
        action, labels = self.game.actions[step], super().short_labels(view, step)
        if steps.is_play(action) and len(labels) > 1:
            return card_name(self.words, steps.card_of(action)).lower(), labels[1]
        if (
            action >= steps.TRADE
            and len({steps.given(self.game.actions[legal]) for legal in view.legal_steps()}) == 1
        ):
            return "", labels[1]
        return labels

    def note(self, view: View[KafkaKnowledge], step: str) -> str:
        table, action = view.knowledge.table, self.game.actions[step]
        if steps.is_play(action):
            return self._preview(view, table.player, steps.card_of(action), steps.target_of(action))
        if action in (steps.ALLOW, steps.VETO):
            if table.is_forbidden() == (action == steps.ALLOW):
                return self.say("{card} has no effect", card=card_name(self.words, table.card))
            return self.guide(view).effect(table.player, table.card, table.target)
        if action == steps.REDRAW:
            return self.say("a whole new hand, for one action")
        if steps.DESPAIR <= action < steps.PLAY:
            return self.say("one more action, one permit fewer for good")
        return ""

    def _preview(self, view: View[KafkaKnowledge], seat: int, card: int, target: int) -> str:
        effect = self.guide(view).effect(seat, card, target)
        return effect if cost(card) == 1 else f"{effect} ({actions(self.words, cost(card))})"

    def warning(self, view: View[KafkaKnowledge], step: str) -> str | None:
        if not steps.DESPAIR <= self.game.actions[step] < steps.PLAY:
            return super().warning(view, step)
        table = view.knowledge.table
        return self.say_n(
            "You will have only {n} permit for the rest of the game. Really despair?",
            "You will have only {n} permits for the rest of the game. Really despair?",
            total(table.hand(table.player)) - 1,
        )

    def is_formality(self, view: View[KafkaKnowledge]) -> bool:
        return view.legal_steps() in (["allow"], ["end"])

    def hand(self, view: View[KafkaKnowledge]) -> list[str]:
        if view.seat is None:
            return [line for seat in range(self.game.players) if (line := self.holdings(view, seat))]
        lines = [
            self.say("Your permits: {cards}.", cards=card_names(self.words, known_cards(view, view.seat)))
        ]
        table = view.knowledge.table
        if table.phase == steps.TRADING and view.actor == view.seat:
            lines.append(self.holdings(view, table.target))
        return lines

    def holdings(self, view: View[KafkaKnowledge], seat: int) -> str:
        """Empty if none of the seat's cards is known."""
        cards = known_cards(view, seat)
        values = {"name": self.names[seat], "cards": card_names(self.words, cards)}
        if len(cards) == total(view.knowledge.table.hand(seat)):
            return self.say("{name} holds {cards}.", **values)
        return self.say("{name} is known to hold {cards}.", **values) if cards else ""

    def table(self, view: View[KafkaKnowledge]) -> list[str]:
        guide = self.guide(view)
        lines = [self.progress(view), *self.pending(view), *guide.pieces()]
        return [*lines, " ".join(guide.neighbours()), self.piles(view)]

    def progress(self, view: View[KafkaKnowledge]) -> str:
        table = view.knowledge.table
        if view.outcome:
            return self.say("The game ended in turn {n}.", n=min(table.turns + 1, table.max_turns))
        return self.say(
            "Turn {n}: {name}, {actions} left.",
            n=table.turns + 1,
            name=self.names[table.player],
            actions=actions(self.words, table.actions),
        )

    def pending(self, view: View[KafkaKnowledge]) -> list[str]:
        """The run-ups, and the card that waits for answers with the vetoes on top of it."""
        known = view.knowledge
        table, lines = known.table, []
        if table.run_ups and not view.outcome:
            lines.append(self.say("With the run-up, the next move goes {n} squares.", n=table.run_ups + 1))
        if table.phase == steps.ANSWERING and not view.outcome:
            lines += self.sentences([known.chain], view.seat)
            effect = self.guide(view).effect(table.player, table.card, table.target)
            if table.vetoes:
                card = card_name(self.words, table.card)
                lines.append(self.say("If {card} takes effect: {effect}.", card=card, effect=effect))
            else:
                lines.append(self.say("If it takes effect: {effect}.", effect=effect))
        return lines

    def piles(self, view: View[KafkaKnowledge]) -> str:
        table = view.knowledge.table
        return self.say(
            "Deck {deck}, discards {discards}.", deck=total(table.deck), discards=total(table.discards)
        )

    def players(self, view: View[KafkaKnowledge]) -> list[str]:
        table, lines = view.knowledge.table, []
        for seat in range(self.game.players):
            line = self.say_n(
                "{name}: on {square}, exit {goal}, {n} permit.",
                "{name}: on {square}, exit {goal}, {n} permits.",
                total(table.hand(seat)),
                name=self.names[seat],
                square=square_name(square_of(table.pieces, seat)),
                goal=square_name(table.hall.goal(seat)),
            )
            lines.append(line if seat == view.seat else f"{line} {self.holdings(view, seat)}".rstrip())
        return lines

    def score(self, view: View[KafkaKnowledge]) -> list[str]:
        table = view.knowledge.table
        limit = self.say_n(
            "The first to reach their exit wins. The game lasts at most {n} turn.",
            "The first to reach their exit wins. The game lasts at most {n} turns.",
            table.max_turns,
        )
        race = [Guide(self.story, table, seat).steps_to_go() for seat in range(self.game.players)]
        return [*race, self.progress(view), limit]

    def cards(self) -> list[CardNote]:
        return [CardNote(card_name(self.words, card), card_text(self.words, card)) for card in range(KINDS)]

    def ending(self, view: View[KafkaKnowledge]) -> str:
        assert view.outcome
        table = view.knowledge.table
        if not view.outcome.winners:
            return self.say("Turn {n} was the last, and nobody has reached their exit.", n=table.max_turns)
        return self.say_n(
            "{names} has reached the exit, in turn {turn}.",
            "{names} have reached their exits together, in turn {turn}.",
            len(view.outcome.winners),
            names=self.words.listing(self.names[seat] for seat in view.outcome.winners),
            turn=table.turns + 1,
        )

    def questions(self) -> list[Question]:
        return [
            Question(
                Phrase("pieces"),
                Phrase("where the pawns, barriers and blocks are"),
                lambda view, _: [*self.guide(view).pieces(), self.guide(view).blocks()],
            ),
            Question(
                Phrase("neighbours"),
                Phrase("the four squares next to your pawn"),
                lambda view, _: self.guide(view).neighbours(),
            ),
            Question(
                Phrase("scan"),
                Phrase("every square from your pawn to the wall; add a direction, such as left"),
                lambda view, typed: self.guide(view).scan(typed),
            ),
            Question(Phrase("way"), Phrase("the way to your exit"), lambda view, _: self.guide(view).way()),
            Question(Phrase("effects"), Phrase("what each of your permits would do now"), self._effects),
            Question(Phrase("discards"), Phrase("the permits on the discard pile"), self._discards),
        ]

    def _effects(self, view: View[KafkaKnowledge], _: str) -> list[str]:
        if view.seat is None:
            return [self.say("A spectator holds no permits.")]
        seat, lines = view.seat, []
        others = [other for other in range(self.game.players) if other != seat]
        for card in cards_in(distinct(view.knowledge.hands.certain(seat))):
            name = card_name(self.words, card)
            if cost(card) == 0:
                effects = [(name, self.words.phrase(EFFECTS[card]).rstrip("."))]
            elif card not in (PULL, SWAP):
                effects = [(name, self._preview(view, seat, card, steps.NOBODY))]
            else:
                effects = [
                    (
                        name + " " + self.say("on {name}", name=self.names[other]),
                        self._preview(view, seat, card, other),
                    )
                    for other in others
                ] or [(name, self.say("needs another player"))]
            lines += [self.say("{heading}: {text}.", heading=heading, text=text) for heading, text in effects]
        return lines

    def _discards(self, view: View[KafkaKnowledge], _: str) -> list[str]:
        discards = self.words.listing(counted(self.words, view.knowledge.table.discards))
        return [self.piles(view), self.say("Discarded: {cards}.", cards=discards)]
