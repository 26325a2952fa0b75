"""The events as sentences. They name squares, which keep their names however the hall is turned."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import ANTICLOCKWISE, CLOCKWISE, DARK, FORWARD, LIGHT
from spieltisch.games.kafkas_halle.rules.hall import BLOCK, FIRST_DARK, FIRST_LIGHT, WALL, Hall, square_name
from spieltisch.games.kafkas_halle.text.names import EDGES, action_count, card_name, card_names
from spieltisch.games.kafkas_halle.text.perspective import place_name
from spieltisch.text.words import Words


class Story:
    def __init__(self, words: Words, names: Sequence[str]) -> None:
        self.words, self.names = words, names
        self.say, self.say_n = words.say, words.say_n

    def sentence(self, event: Event, viewer: int | None) -> str | None:
        return self._of_cards(event) or self._of_turns(event) or self._of_the_hall(event, viewer)

    def _card(self, card: int) -> str:
        return card_name(self.words, card)

    def _of_cards(self, event: Event) -> str | None:
        names, secret = self.names, card_names(self.words, event.secret)
        match event.kind, event.facts:
            case "drawn", (seat,) if event.secret:
                return self.say("{name} draws {card}.", name=names[seat], card=secret)
            case "new-hand", (seat,) if event.secret:
                return self.say("{name} gets {cards}.", name=names[seat], cards=secret)
            case "reshuffled", (size,):
                return self.say("The deck is empty, so the {n} discards are shuffled into a new one.", n=size)
            case "redrew", (seat, *cards):
                cards_named = card_names(self.words, cards)
                return self.say("{name} hands in {cards} to redraw.", name=names[seat], cards=cards_named)
            case "despaired", (seat, card, left):
                return self.say_n(
                    "{name} despairs: gives up {card} for one more action, and keeps only {n} permit.",
                    "{name} despairs: gives up {card} for one more action, and keeps only {n} permits.",
                    left,
                    name=names[seat],
                    card=self._card(card),
                )
            case "shown", (seat, other):
                pair = {"name": names[seat], "other": names[other]}
                if event.secret:
                    return self.say("{name} looks at {other}'s hand: {cards}.", cards=secret, **pair)
                return self.say("{name} looks at {other}'s hand.", **pair)
            case "traded", (seat, other):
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
            case "turn-begins", (1, seat):
                return self.say("{name} begins, with only one action in this first turn.", name=names[seat])
            case "turn-begins", (number, seat):
                return self.say("Turn {n}: {name}.", n=number, name=names[seat])
            case "played", (seat, card, target):
                play = {"name": names[seat], "card": self._card(card)}
                if target == NOBODY:
                    return self.say("{name} plays {card}.", **play)
                return self.say("{name} plays {card} on {other}.", other=names[target], **play)
            case "vetoed", (seat, veto, other, card):
                return self.say(
                    "{name} plays {veto} against {card} from {other}.",
                    name=names[seat],
                    veto=self._card(veto),
                    card=self._card(card),
                    other=names[other],
                )
            case "forbidden", (_, card, 1):
                return self.say("The veto stands, so {card} has no effect.", card=self._card(card))
            case "forbidden", (_, card, vetoes):
                return self.say(
                    "After {n} vetoes the first one stands, so {card} has no effect.",
                    n=vetoes,
                    card=self._card(card),
                )
            case "upheld", (_, card, _):
                return self.say(
                    "The first veto is itself vetoed, so {card} takes effect.", card=self._card(card)
                )
            case "gained", (seat, left):
                return self.say(
                    "{name} gains two actions and now has {actions}.",
                    name=names[seat],
                    actions=action_count(self.words, left),
                )
            case "ran-up", (seat, run_ups):
                return self.say(
                    "{name} takes a run-up: the next move in this turn goes {n} squares.",
                    name=names[seat],
                    n=run_ups + 1,
                )
            case "lapsed", (seat, _):
                return self.say("The turn is over, so {name} loses the run-up.", name=names[seat])
        return None

    def _of_the_hall(self, event: Event, viewer: int | None) -> str | None:
        match event.kind, event.facts:
            case "moved", (seat, start, end, run_ups):
                move = {"name": self.names[seat], "start": square_name(start), "end": square_name(end)}
                if run_ups:
                    return self.say("With the run-up, {name} leaps from {start} to {end}.", **move)
                return self.say("{name} moves from {start} to {end}.", **move)
            case "stuck", (seat, start, end, ground, piece):
                return self.say(
                    "{name} stays on {square}: {reason}.",
                    name=self.names[seat],
                    square=square_name(start),
                    reason=self.hindrance(end, ground, piece),
                )
            case "slid", (_, card, target, *changes):
                slides = (self._slid(target, *changes[at : at + 3]) for at in range(0, len(changes), 3))
                return " ".join(reversed([*slides])) or self._held_up(card, target)
            case "turned", (card, quarters):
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

    def _slid(self, pulled: int, piece: int, start: int, end: int) -> str:
        way = {"start": place_name(piece, start), "end": place_name(piece, end)}
        if piece == pulled:
            return self.say("{name} is pulled from {start} to {end}.", name=self.names[piece], **way)
        if piece < FIRST_LIGHT:
            return self.say("{name} is shoved along from {start} to {end}.", name=self.names[piece], **way)
        if piece < FIRST_DARK:
            return self.say("A light barrier slides from {start} to {end}.", **way)
        return self.say("A dark barrier slides from {start} to {end}.", **way)

    def _held_up(self, card: int, target: int) -> str:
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
        edge = EDGES[Hall(len(self.names)).edge(seat, quarters, FORWARD)]
        return self.say("For {name}, forward is towards {edge}.", name=self.names[seat], edge=edge)
