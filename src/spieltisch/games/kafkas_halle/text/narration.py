"""The events as sentences. They name squares, which keep their names however the hall is turned."""

from functools import cached_property

from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import (
    ANTICLOCKWISE,
    CLOCKWISE,
    DARK,
    FORWARD,
    LIGHT,
    PULL,
    cost,
)
from spieltisch.games.kafkas_halle.rules.hall import BLOCK, FIRST_DARK, FIRST_LIGHT, WALL, square_name
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition
from spieltisch.games.kafkas_halle.rules.variant import Variant
from spieltisch.games.kafkas_halle.text.names import EDGES, action_count, card_name, card_names, place_name
from spieltisch.text.narrator import Narrator, Sound

RULES = {
    events.RESHUFFLED: Phrase("All discards are face up, so what the new deck holds is known."),
    events.REDREW: Phrase("A redraw costs one action, and cannot be vetoed."),
    events.DESPAIRED: Phrase("A permit given up in despair is never replaced."),
    events.SHOWN: Phrase("After the look, one permit must be traded."),
    events.VETOED: Phrase("A veto costs no action, and a Manipulation Veto can stop it in turn."),
    events.FORBIDDEN: Phrase("The actions for a vetoed permit stay spent."),
    events.GAINED: Phrase("The permit itself cost one action, and all actions must be spent."),
    events.RAN_UP: Phrase("A leap goes over anything, but must land on a free square."),
    events.LAPSED: Phrase("A run-up counts only in the turn in which it is played."),
    events.STUCK: Phrase("A move that cannot land is lost, with its actions and run-ups."),
    events.TURNED: Phrase(
        "Directions are those of your side of the table, so they change as the hall turns."
    ),
}

OF_CARDS = {
    *(events.DRAWN, events.NEW_HAND, events.RESHUFFLED),
    *(events.REDREW, events.DESPAIRED, events.SHOWN, events.TRADED),
}
OF_THE_HALL = {events.MOVED, events.STUCK, events.SLID, events.TURNED}

SOUNDS = {
    events.PLAYED: Sound.CARD,
    events.REDREW: Sound.CARD,
    events.DESPAIRED: Sound.CARD,
    events.TRADED: Sound.CARD,
    events.VETOED: Sound.CAPTURE,
}


class KafkaNarrator(Narrator):
    event_sounds = SOUNDS

    @cached_property
    def variant(self) -> Variant:
        position = self.game.new_position()
        assert isinstance(position, KafkaPosition)
        return position.variant

    def sentence(self, event: Event, seat: int | None) -> str | None:
        if event.kind in OF_THE_HALL:
            return self._of_the_hall(event, seat)
        return self._of_cards(event) if event.kind in OF_CARDS else self._of_turns(event)

    def _card(self, card: int) -> str:
        return card_name(self.words, card)

    def _of_cards(self, event: Event) -> str | None:
        names, secret = self.names, event.secret and card_names(self.words, event.secret)
        match event.kind, event.facts:
            case events.DRAWN, (seat,) if event.secret:
                return self.say("{name} draws {card}.", name=names[seat], card=secret)
            case events.NEW_HAND, (seat,) if event.secret:
                return self.say("{name} gets {cards}.", name=names[seat], cards=secret)
            case events.RESHUFFLED, (size,):
                return self.say("The deck is empty, so the {n} discards are shuffled into a new one.", n=size)
            case events.REDREW, (seat, *cards):
                cards_named = card_names(self.words, cards)
                return self.say("{name} hands in {cards} to redraw.", name=names[seat], cards=cards_named)
            case events.DESPAIRED, (seat, card, left):
                return self.say_n(
                    "{name} despairs: gives up {card} for one more action, and keeps only {n} permit.",
                    "{name} despairs: gives up {card} for one more action, and keeps only {n} permits.",
                    left,
                    name=names[seat],
                    card=self._card(card),
                )
            case events.SHOWN, (seat, other):
                pair = {"name": names[seat], "other": names[other]}
                if event.secret:
                    return self.say("{name} looks at {other}'s hand: {cards}.", cards=secret, **pair)
                return self.say("{name} looks at {other}'s hand.", **pair)
            case events.TRADED, (seat, other):
                pair = {"name": names[seat], "other": names[other]}
                if event.secret:
                    give, take = map(self._card, event.secret)
                    return self.say(
                        "{name} gives {other} {give} and takes {take}.", give=give, take=take, **pair
                    )
                return self.say("{name} trades a permit with {other}.", **pair)
        return None

    def _of_turns(self, event: Event) -> str | None:
        names = self.names
        match event.kind, event.facts:
            case events.TURN_BEGINS, (1, seat) if self.variant.actions > 1:
                return self.say("{name} begins, with only one action in this first turn.", name=names[seat])
            case events.TURN_BEGINS, (number, seat):
                return self.say("Turn {n}: {name}.", n=number, name=names[seat])
            case events.PLAYED, (seat, card, target):
                play = {"name": names[seat], "card": self._card(card)}
                if target == NOBODY:
                    return self.say("{name} plays {card}.", **play)
                return self.say("{name} plays {card} on {other}.", other=names[target], **play)
            case events.VETOED, (seat, veto, other, card):
                return self.say(
                    "{name} plays {veto} against {card} from {other}.",
                    name=names[seat],
                    veto=self._card(veto),
                    card=self._card(card),
                    other=names[other],
                )
            case events.FORBIDDEN, (_, card, 1):
                return self.say("The veto stands, so {card} has no effect.", card=self._card(card))
            case events.FORBIDDEN, (_, card, vetoes):
                return self.say(
                    "After {n} vetoes the first one stands, so {card} has no effect.",
                    n=vetoes,
                    card=self._card(card),
                )
            case events.UPHELD, (_, card, _):
                return self.say(
                    "The first veto is itself vetoed, so {card} takes effect.", card=self._card(card)
                )
            case events.GAINED, (seat, left):
                return self.say(
                    "{name} gains two actions and now has {actions}.",
                    name=names[seat],
                    actions=action_count(self.words, left),
                )
            case events.RAN_UP, (seat, run_ups):
                return self.say(
                    "{name} takes a run-up: the next move in this turn goes {n} squares.",
                    name=names[seat],
                    n=run_ups + 1,
                )
            case events.LAPSED, (seat, _):
                return self.say("The turn is over, so {name} loses the run-up.", name=names[seat])
        return None

    def _of_the_hall(self, event: Event, viewer: int | None) -> str | None:
        match event.kind, event.facts:
            case events.MOVED, (seat, start, end, run_ups):
                move = {"name": self.names[seat], "start": square_name(start), "end": square_name(end)}
                if run_ups:
                    return self.say("With the run-up, {name} leaps from {start} to {end}.", **move)
                return self.say("{name} moves from {start} to {end}.", **move)
            case events.STUCK, (seat, start, end, ground, piece):
                return self.say(
                    "{name} stays on {square}: {reason}.",
                    name=self.names[seat],
                    square=square_name(start),
                    reason=self.hindrance(end, ground, piece),
                )
            case events.SLID, (_, card, target, *changes):
                slides = (self._slid(target, *changes[at : at + 3]) for at in range(0, len(changes), 3))
                return " ".join(reversed([*slides])) or self._held_up(card, target)
            case events.TURNED, (card, quarters):
                return self._turned(card) + ("" if viewer is None else " " + self.facing(viewer, quarters))
        return None

    def hindrance(self, square: int, ground: int, piece: int) -> str:
        """Why a pawn cannot land on the square."""
        if ground == WALL:
            return self.say("the wall is in the way")
        if ground == BLOCK:
            return self.say("there is a block on {square}", square=square_name(square))
        if piece < FIRST_LIGHT:
            return self.say("{name} stands on {square}", name=self.names[piece], square=square_name(square))
        if piece < FIRST_DARK:
            return self.say("there is a light barrier on {square}", square=square_name(square))
        return self.say("there is a dark barrier on {square}", square=square_name(square))

    def _way(self, piece: int, start: int, end: int) -> dict[str, str]:
        hall = self.variant.hall
        return {"start": place_name(hall, piece, start), "end": place_name(hall, piece, end)}

    def _slid(self, pulled: int, piece: int, start: int, end: int) -> str:
        way = self._way(piece, start, end)
        if piece == pulled:
            return self.say("{name} is pulled from {start} to {end}.", name=self.names[piece], **way)
        if piece < FIRST_LIGHT:
            return self.say("{name} is shoved along from {start} to {end}.", name=self.names[piece], **way)
        if piece < FIRST_DARK:
            return self.say("A light barrier slides from {start} to {end}.", **way)
        return self.say("A dark barrier slides from {start} to {end}.", **way)

    def _held_up(self, card: int, target: int) -> str:
        if (
            card != PULL
            and (FIRST_LIGHT if card == LIGHT else FIRST_DARK) + 1 not in self.variant.hall.barriers
        ):
            return self.say("Nothing moves.")
        if card == LIGHT:
            return self.say("Nothing moves: neither light barrier has room to slide.")
        if card == DARK:
            return self.say("Nothing moves: neither dark barrier has room to slide.")
        return self.say("Nothing moves: {name} has no room to slide.", name=self.names[target])

    def _turned(self, card: int) -> str:
        if card == CLOCKWISE:
            return self.say("The hall turns clockwise.")
        if card == ANTICLOCKWISE:
            return self.say("The hall turns anticlockwise.")
        return self.say("The hall turns half round.")

    def facing(self, seat: int, quarters: int) -> str:
        edge = EDGES[self.variant.hall.edge(seat, quarters, FORWARD)]
        return self.say("For {name}, forward is towards {edge}.", name=self.names[seat], edge=edge)

    def brief(self, event: Event, seat: int | None) -> str | None:
        say, words, names = self.say, self.words, self.names
        match event.kind, event.facts:
            case events.PLAYED, (player, card, target) if target == NOBODY:
                return say("{name}: {card}.", name=names[player], card=self._card(card))
            case events.VETOED, (player, *_):
                return say("{name} vetoes.", name=names[player])
            case events.FORBIDDEN, _:
                return say("No effect.")
            case events.TURN_BEGINS, _:
                return None
            case events.UPHELD, (_, card, _):
                return say("{card} stands.", card=self._card(card))
            case events.RESHUFFLED, _:
                return say("New deck.")
            case events.REDREW, (player, *_):
                return say("{name} redraws.", name=names[player])
            case events.DESPAIRED, (player, card, _):
                return say("{name} gives up {card}.", name=names[player], card=self._card(card))
            case events.SHOWN, _ if not event.secret:
                return None
            case events.GAINED, (_, left):
                return say("{actions} left.", actions=action_count(words, left))
            case events.RAN_UP, (_, run_ups):
                return say("Next move: {n} squares.", n=run_ups + 1)
            case events.LAPSED, _:
                return None
            case events.MOVED, (player, _, end, _):
                return say("{name} to {square}.", name=names[player], square=square_name(end))
            case events.STUCK, _:
                return say("Blocked.")
            case events.SLID, (_, _, _, *changes):
                slides = (self._slid_briefly(*changes[at : at + 3]) for at in range(0, len(changes), 3))
                return " ".join(slides) or say("Nothing moves.")
            case events.TURNED, (_, quarters):
                return None if seat is None else self.facing(seat, quarters)
        return self.sentence(event, seat)

    def _slid_briefly(self, piece: int, start: int, end: int) -> str:
        if piece < FIRST_LIGHT:
            return self.say("{name} to {square}.", name=self.names[piece], square=square_name(end))
        return self.say("Barrier {start} to {end}.", **self._way(piece, start, end))

    def rule(self, event: Event) -> Phrase | None:
        match event.kind, event.facts:
            case events.TURN_BEGINS, (1, _) if self.variant.actions == 1:
                return Phrase("Every turn has one action. The first to reach the opposite corner wins.")
            case events.TURN_BEGINS, (1, _):
                return Phrase(
                    "Every later turn has {n} actions. The first to reach the opposite corner wins.",
                    n=self.variant.actions,
                )
            case events.PLAYED, (_, card, _) if cost(card) == 2:
                return Phrase("This permit costs two actions.")
            case events.SLID, (_, card, *_):
                if card == PULL:
                    return Phrase(
                        "A pulled pawn slides towards the permit's player, until something stops it."
                    )
                return Phrase(
                    "Barriers slide towards the permit's player, and shove along what is in their way."
                )
        return RULES.get(event.kind)
