"""Kafkas Halle in words."""

from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.core.options import Option
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import actions
from spieltisch.games.kafkas_halle.rules.cards import NAMES, PULL, SWAP, cards_in, cost, kinds_in, total
from spieltisch.games.kafkas_halle.rules.hall import square_name, square_of
from spieltisch.games.kafkas_halle.rules.layout import Blocks
from spieltisch.games.kafkas_halle.rules.options import NO_PULL
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, TRADING
from spieltisch.games.kafkas_halle.text import variants
from spieltisch.games.kafkas_halle.text.hall import HallDescriber
from spieltisch.games.kafkas_halle.text.names import (
    EFFECTS,
    WORDINGS,
    action_count,
    card_name,
    card_names,
    card_text,
    counted,
)
from spieltisch.games.kafkas_halle.text.narration import KafkaNarrator
from spieltisch.text.presenter import About, CardNote, Presenter, Question, Section, ShortForm, Standing


def not_yet_seen(view: View[KafkaKnowledge]) -> int:
    """The heap of the deck and of all held cards that are not known."""
    knowledge = view.knowledge
    hands = (
        knowledge.position.hand(seat) - knowledge.hands.certain(seat) for seat in range(view.game.players)
    )
    return knowledge.position.deck + sum(hands)


def known_cards(view: View[KafkaKnowledge], seat: int) -> tuple[int, ...]:
    """The cards that the seat is sure to hold, by what the view shows."""
    return cards_in(view.knowledge.hands.certain(seat))


class KafkaPresenter(KafkaNarrator, Presenter[KafkaKnowledge]):
    about = About(
        name=Phrase("Kafkas Halle"),
        pitch=Phrase("Race to the exit of a hall that keeps turning. Every step needs a permit."),
        credit=Phrase("Published by its author at zeromant.wordpress.com, 2009"),
        minutes=(8, 25),
        short_form=ShortForm(Phrase("Short game: without the two Pull permits"), (6, 14), lambda _: NO_PULL),
        option_names={
            "players": Phrase("Number of players"),
            "despair": Phrase("Despair allowed"),
            "max_turns": Phrase("Turn limit"),
            "cards": Phrase("Copies of each permit"),
            "hand": Phrase("Permits in each hand"),
            "actions": Phrase("Actions in a turn"),
            "blocks": Phrase("Blocks"),
            "light": Phrase("Light barriers"),
            "dark": Phrase("Dark barriers"),
        },
        options={
            "players": Phrase(
                "The game is for two. One is a solo trial; three and four are a house variant."
            ),
            "despair": Phrase("You may give up a permit for good, to get one more action."),
            "max_turns": Phrase(
                "After this many turns, of all players together, the game ends with no winner."
            ),
            "cards": Phrase("0 to 7 of each permit and at most 70 in all, as in “left=6 swap=0”."),
            "hand": Phrase("Each player holds this many permits."),
            "actions": Phrase("A turn has this many actions. The first of the game has only one."),
            "blocks": Phrase("The squares with a block, as in “b2 g7”."),
            "light": Phrase("Up to two barriers, as in “b2-c2 g6-g7”."),
            "dark": Phrase("Up to two barriers, as in “b2-c2 g6-g7”."),
        },
    )

    def describer(self, view: View[KafkaKnowledge]) -> HallDescriber:
        """A spectator looks over the shoulder of the first seat."""
        return HallDescriber(self, view.knowledge.position, view.seat or 0)

    def task(self, view: View[KafkaKnowledge]) -> str:
        position = view.knowledge.position
        yours, name = view.actor == view.seat, self.names[position.actor]
        if position.phase == ANSWERING:
            asked = {"card": card_name(self.words, position.answered()), "other": self.names[position.drawer]}
            if not yours:
                return self.say("{name} must answer {card} from {other}.", name=name, **asked)
            if len(view.legal_steps()) == 1:
                return self.say("You hold no veto against {card} from {other}, so allow it.", **asked)
            return self.say("Allow {card} from {other}, or veto it.", **asked)
        if position.phase == TRADING:
            other = self.names[position.target]
            if yours:
                return self.say("Give {other} one of your permits, and take one in return.", other=other)
            return self.say("{name} must trade a permit with {other}.", name=name, other=other)
        if position.actions == 0:
            if not yours:
                return self.say("{name} has no action left, and must end the turn or despair.", name=name)
            if len(view.legal_steps()) == 1:
                return self.say("You have no action left. End your turn.")
            return self.say("You have no action left. End your turn, or despair for one more.")
        left = action_count(self.words, position.actions)
        if yours:
            return self.say("Your turn, with {actions}: play a permit or redraw.", actions=left)
        return self.say("{name} is to play, with {actions}.", name=name, actions=left)

    def status(self, view: View[KafkaKnowledge]) -> str:
        position = view.knowledge.position
        square = square_name(square_of(position.pieces, position.player if view.seat is None else view.seat))
        if view.outcome:
            return square
        if position.phase == ANSWERING:
            return self.say("answer a veto") if position.vetoes else card_name(self.words, position.card)
        if position.phase == TRADING:
            return card_name(self.words, SWAP)
        return f"{square}, {action_count(self.words, position.actions)}"

    def labels(self, view: View[KafkaKnowledge], step: str) -> tuple[str, ...]:
        action = self.game.actions[step]
        if actions.is_draw(action):
            return ()
        if actions.is_despair(action):
            return self.say("despair"), card_name(self.words, actions.card_of(action))
        if actions.is_play(action):
            play = self.say("play {card}", card=card_name(self.words, actions.card_of(action)))
            target = actions.target_of(action)
            if target == actions.NOBODY:
                return (play,)
            return play, self.say(
                "on {name}", name=self.names[target] if target < self.game.players else target
            )
        if actions.is_trade(action):
            return (
                self.say("give {card}", card=card_name(self.words, actions.given(action))),
                self.say("take {card}", card=card_name(self.words, actions.taken(action))),
            )
        if action == actions.REDRAW:
            return (self.say("redraw"),)
        if action == actions.END:
            return (self.say("end turn"),)
        return (self.say("allow") if action == actions.ALLOW else self.say("veto"),)

    def short_labels(self, view: View[KafkaKnowledge], step: str) -> tuple[str, ...]:
        """Without the verb where a name follows, and without the gift where there is no choice of it."""
        action, labels = self.game.actions[step], super().short_labels(view, step)
        if actions.is_play(action) and len(labels) > 1:
            return card_name(self.words, actions.card_of(action)).lower(), labels[1]
        if (
            actions.is_trade(action)
            and len({actions.given(self.game.actions[legal]) for legal in view.legal_steps()}) == 1
        ):
            return "", labels[1]
        return labels

    def synonyms(self, view: View[KafkaKnowledge], step: str) -> list[str]:
        action = self.game.actions[step]
        if actions.is_play(action) and actions.card_of(action) < len(WORDINGS):
            return self.words.phrase(WORDINGS[actions.card_of(action)]).split(", ")
        return []

    def note(self, view: View[KafkaKnowledge], step: str) -> str:
        position, action = view.knowledge.position, self.game.actions[step]
        if actions.is_play(action):
            return self._preview(view, position.player, actions.card_of(action), actions.target_of(action))
        if action in (actions.ALLOW, actions.VETO):
            if position.is_forbidden() == (action == actions.ALLOW):
                return self.say("{card} has no effect", card=card_name(self.words, position.card))
            return self.describer(view).effect(position.player, position.card, position.target)
        if action == actions.REDRAW:
            return self.say("a whole new hand, for one action")
        if actions.is_despair(action):
            return self.say("one more action, one permit fewer for good")
        return ""

    def _preview(self, view: View[KafkaKnowledge], seat: int, card: int, target: int) -> str:
        effect = self.describer(view).effect(seat, card, target)
        return effect if cost(card) == 1 else f"{effect} ({action_count(self.words, cost(card))})"

    def warning(self, view: View[KafkaKnowledge], step: str) -> str | None:
        if not actions.is_despair(self.game.actions[step]):
            return super().warning(view, step)
        position = view.knowledge.position
        return self.say_n(
            "You will have only {n} permit for the rest of the game. Really despair?",
            "You will have only {n} permits for the rest of the game. Really despair?",
            total(position.hand(position.player)) - 1,
        )

    def hand(self, view: View[KafkaKnowledge]) -> list[str]:
        if view.seat is None:
            return [line for seat in range(self.game.players) if (line := self.holdings(view, seat))]
        lines = [
            self.say("Your permits: {cards}.", cards=card_names(self.words, known_cards(view, view.seat)))
        ]
        position = view.knowledge.position
        if position.phase == TRADING and view.actor == view.seat:
            lines.append(self.holdings(view, position.target))
        return lines

    def holdings(self, view: View[KafkaKnowledge], seat: int) -> str:
        """Empty if none of the seat's cards is known."""
        cards = known_cards(view, seat)
        values = {"name": self.names[seat], "cards": card_names(self.words, cards)}
        if len(cards) == total(view.knowledge.position.hand(seat)):
            return self.say("{name} holds {cards}.", **values)
        return self.say("{name} is known to hold {cards}.", **values) if cards else ""

    def table(self, view: View[KafkaKnowledge]) -> list[str]:
        describer = self.describer(view)
        lines = [self.progress(view), *self.pending(view), *describer.pieces()]
        return [*lines, " ".join(describer.neighbours()), self.piles(view)]

    def progress(self, view: View[KafkaKnowledge]) -> str:
        position = view.knowledge.position
        if view.outcome:
            return self.say("The game ended in turn {n}.", n=min(position.turns + 1, position.max_turns))
        return self.say(
            "Turn {n}: {name}, {actions} left.",
            n=position.turns + 1,
            name=self.names[position.player],
            actions=action_count(self.words, position.actions),
        )

    def pending(self, view: View[KafkaKnowledge]) -> list[str]:
        """The run-ups, and the card that waits for answers with the vetoes on top of it."""
        knowledge = view.knowledge
        position, lines = knowledge.position, []
        if position.run_ups and not view.outcome:
            lines.append(self.say("With the run-up, the next move goes {n} squares.", n=position.run_ups + 1))
        if position.phase == ANSWERING and not view.outcome:
            lines += self.sentences([knowledge.chain], view.seat)
            effect = self.describer(view).effect(position.player, position.card, position.target)
            if position.vetoes:
                card = card_name(self.words, position.card)
                lines.append(self.say("If {card} takes effect: {effect}.", card=card, effect=effect))
            else:
                lines.append(self.say("If it takes effect: {effect}.", effect=effect))
        return lines

    def piles(self, view: View[KafkaKnowledge]) -> str:
        position = view.knowledge.position
        return self.say(
            "Deck {deck}, discards {discards}.", deck=total(position.deck), discards=total(position.discards)
        )

    def players(self, view: View[KafkaKnowledge]) -> list[str]:
        position, lines = view.knowledge.position, []
        for seat in range(self.game.players):
            line = self.say_n(
                "{name}: on {square}, exit {goal}, {n} permit.",
                "{name}: on {square}, exit {goal}, {n} permits.",
                total(position.hand(seat)),
                name=self.names[seat],
                square=square_name(square_of(position.pieces, seat)),
                goal=square_name(position.hall.goal(seat)),
            )
            lines.append(line if seat == view.seat else f"{line} {self.holdings(view, seat)}".rstrip())
        return lines

    def score(self, view: View[KafkaKnowledge]) -> list[str]:
        position = view.knowledge.position
        limit = self.say_n(
            "The first to reach their exit wins. The game lasts at most {n} turn.",
            "The first to reach their exit wins. The game lasts at most {n} turns.",
            position.max_turns,
        )
        race = [HallDescriber(self, position, seat).steps_to_go() for seat in range(self.game.players)]
        return [*race, self.progress(view), *([] if view.outcome else [limit])]

    def cards(self) -> list[CardNote]:
        words, deck = self.words, self.variant.deck
        return [CardNote(card_name(words, card), card_text(words, card, deck)) for card in kinds_in(deck)]

    def card_name(self, code: str) -> str:
        return card_name(self.words, NAMES.index(code))

    def rules(self) -> str:
        return variants.with_hall(super().rules(), self.variant.hall, self.words)

    def passages(self) -> dict[str, str]:
        return variants.passages(self.game, self.words)

    def difference(self, option: Option) -> list[str]:
        if isinstance(option, Blocks):
            return variants.hall_differences(option, self.game.options, self.words)
        return super().difference(option)

    def standings(self, view: View[KafkaKnowledge]) -> list[Standing]:
        position, found = view.knowledge.position, []
        steps = {
            seat: sum(len(leg.squares) for leg in HallDescriber(self, position, seat).perspective.way())
            for seat in range(self.game.players)
        }
        for seat in sorted(steps, key=steps.__getitem__):
            permits = tuple(card_name(self.words, card) for card in known_cards(view, seat))
            distance = self.say_n("{n} step from the exit", "{n} steps from the exit", steps[seat])
            hidden = (Section(self.say("In hand"), permits),) if permits else ()
            figure = distance if steps[seat] else self.say("at the exit")
            found.append(Standing(self.names[seat], (seat,), figure, hidden=hidden))
        return found

    def ending(self, view: View[KafkaKnowledge]) -> str:
        assert view.outcome
        position = view.knowledge.position
        if not view.outcome.winners:
            return self.say(
                "The turn limit is reached: after turn {n}, nobody is at their exit.", n=position.max_turns
            )
        return self.say_n(
            "{names} has reached the exit, in turn {turn}.",
            "A tie: {names} have reached their exits together, in turn {turn}.",
            len(view.outcome.winners),
            names=self.words.listing(self.names[seat] for seat in view.outcome.winners),
            turn=position.turns + 1,
        )

    def questions(self) -> list[Question]:
        return [
            Question(
                Phrase("pieces"),
                Phrase("where the pawns, barriers and blocks are"),
                lambda view, _: [*self.describer(view).pieces(), self.describer(view).blocks()],
            ),
            Question(
                Phrase("neighbours"),
                Phrase("the four squares next to your pawn"),
                lambda view, _: self.describer(view).neighbours(),
            ),
            Question(
                Phrase("scan"),
                Phrase("every square from your pawn to the wall; add a direction, such as left"),
                lambda view, typed: self.describer(view).scan(typed),
            ),
            Question(
                Phrase("way"), Phrase("the way to your exit"), lambda view, _: self.describer(view).way()
            ),
            Question(Phrase("effects"), Phrase("what each of your permits would do now"), self._effects),
            Question(Phrase("discards"), Phrase("the permits on the discard pile"), self._discards),
        ]

    def _effects(self, view: View[KafkaKnowledge], _: str) -> list[str]:
        if view.seat is None:
            return [self.say("A spectator holds no permits.")]
        seat, lines = view.seat, []
        others = [other for other in range(self.game.players) if other != seat]
        for card in kinds_in(view.knowledge.hands.certain(seat)):
            name = card_name(self.words, card)
            if cost(card) == 0:
                effects = [(name, self.words.phrase(EFFECTS[card]).rstrip("."))]
            elif card not in (PULL, SWAP):
                effects = [(name, self._preview(view, seat, card, actions.NOBODY))]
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
        discards = self.words.listing(counted(self.words, view.knowledge.position.discards))
        return [self.piles(view), self.say("Discarded: {cards}.", cards=discards)]
