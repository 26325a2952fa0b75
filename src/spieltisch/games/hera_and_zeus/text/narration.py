"""Each event as a sentence, with its cause."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.rules.cards import (
    HOSTAGE,
    MEDUSA,
    NO_CARD,
    PANDORA,
    PEGASUS,
    PYTHIA,
    is_stolen,
    strength,
)
from spieltisch.games.hera_and_zeus.rules.clashes import (
    BOTH_FALL,
    DEFENDER_FALLS,
    HOSTAGE_FREED,
    LANE_LOST,
    clash,
    swoop,
)
from spieltisch.games.hera_and_zeus.rules.steps import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.text.names import card_list, card_name, card_with_strength, god_name
from spieltisch.text.words import Words, capitalised


class Narrator:
    def __init__(self, words: Words, names: Sequence[str]) -> None:
        self.words = words
        self.names = names
        self.say, self.say_n = words.say, words.say_n

    def card(self, seat: int, card: int) -> str:
        return card_with_strength(self.words, seat, card)

    def in_order(self, seat: int, cards: Sequence[int]) -> str:
        return self.words.listing(self.card(seat, card) for card in cards)

    def sentence(self, event: Event) -> str | None:
        if event.kind in ("dealt", "draws"):
            return None
        seat, *facts = event.facts
        name = self.names[seat]
        match event.kind, facts:
            case "turn", [turn, actions]:
                return self.say_n(
                    "Turn {turn}: {name} has {n} action.",
                    "Turn {turn}: {name} has {n} actions.",
                    actions,
                    turn=turn,
                    name=name,
                )
            case "drew", _ if event.secret:
                return self.say("{name} draws {card}.", name=name, card=self.card(seat, *event.secret))
            case "drew", _:
                return self.say("{name} draws a card.", name=name)
            case "placed", [place, stolen]:
                return self._placed(seat, PLACE_NAMES[place], stolen, event.secret)
            case "challenged", [lane, attacker, defender]:
                start = self.say("{name} challenges in lane {lane}.", name=name, lane=LANE_NAMES[lane])
                return f"{start} {capitalised(self._clash(seat, attacker, defender))}"
            case "lane-lost", [lane, *cards]:
                lost = self.in_order(seat, cards)
                return self.say(
                    "{name} loses lane {lane}: {cards}.", name=name, lane=LANE_NAMES[lane], cards=lost
                )
            case "hand-lost", cards:
                lost = card_list(self.words, seat, cards)
                return self.say("{name} loses the whole hand: {cards}.", name=name, cards=lost)
            case "topped", [card]:
                return self.say(
                    "{name} lays {card} on top of the discard pile.", name=name, card=self.card(seat, card)
                )
            case "no-action" | "empty-field", _:
                # The ending tells it.
                return None
        return self._flight(event.kind, seat, facts) or self._myth(event.kind, seat, facts, event.secret)

    def _placed(self, seat: int, place: str, stolen: int, secret: tuple[int, ...]) -> str:
        values = {"name": self.names[seat], "place": place}
        if secret:
            return self.say(
                "{name} places {card} face down at {place}.", card=self.card(seat, *secret), **values
            )
        if stolen:
            return self.say("{name} places a stolen card face down at {place}.", **values)
        return self.say("{name} places a card face down at {place}.", **values)

    def _clash(self, seat: int, attacker: int, defender: int) -> str:
        result = clash(attacker, defender)
        one, two = card_name(self.words, seat, attacker), card_name(self.words, 1 - seat, defender)
        values = {"card": one, "n": strength(attacker), "other": two, "m": strength(defender)}
        if result == HOSTAGE_FREED:
            return self.say("{card}, {n}, finds {other}, the hostage.", **values)
        if result == LANE_LOST:
            return self.say("{card}, {n}, meets Pandora, so the lane is lost on both sides.", **values)
        if defender == MEDUSA and result == DEFENDER_FALLS:
            return self.say("{card}, 2, beats Medusa, as only a 2 can.", card=one)
        if defender == MEDUSA:
            return self.say("{card}, {n}, loses to Medusa, whom only a 2 can beat.", **values)
        if result == BOTH_FALL:
            return self.say("{card}, {n}, ties with {other}, {m}, so both are discarded.", **values)
        if result == DEFENDER_FALLS and attacker == PYTHIA:
            return self.say("Pythia beats {other}, 7, because she is the challenger.", other=two)
        if result == DEFENDER_FALLS:
            return self.say("{card}, {n}, beats {other}, {m}.", **values)
        return self.say("{card}, {n}, loses to {other}, {m}.", **values)

    def _flight(self, kind: str, seat: int, facts: list[int]) -> str | None:
        values = {"name": self.names[seat], "other": self.names[1 - seat]}
        match kind, facts:
            case "pegasus-at-hand", [pegasus]:
                return self.say(
                    "{name} sends {pegasus} to {other}'s hand.", pegasus=self._pegasus(pegasus), **values
                )
            case "picked", [card, to_be_put]:
                return self._picked(seat, card, to_be_put)
            case "put", [lane, card]:
                return self.say(
                    "{name} puts {card} face up at the front of {other}'s lane {lane}.",
                    card=self.card(1 - seat, card),
                    lane=LANE_NAMES[lane],
                    **values,
                )
            case "pegasus-at-figure", [pegasus, lane]:
                return self.say(
                    "{name} sends {pegasus} to lane {lane} and drives off {god}.",
                    pegasus=self._pegasus(pegasus),
                    lane=LANE_NAMES[lane],
                    god=god_name(self.words, 1 - seat),
                    **values,
                )
            case "pegasus-at-card", [pegasus, lane, card]:
                start = self.say(
                    "{name} sends {pegasus} to lane {lane}.",
                    pegasus=self._pegasus(pegasus),
                    lane=LANE_NAMES[lane],
                    **values,
                )
                return f"{start} {self._swoop(1 - seat, card)}"
            case "recalled", [pegasus, lane]:
                values |= {"god": god_name(self.words, seat), "lane": LANE_NAMES[lane]}
                if pegasus == NO_CARD:
                    return self.say("{name} recalls {god} from lane {lane}.", **values)
                return self.say(
                    "{name} spends {pegasus} to recall {god} from lane {lane}.",
                    pegasus=self._pegasus(pegasus),
                    **values,
                )
        return None

    def _pegasus(self, card: int) -> str:
        return self.say("a Pegasus") if card == PEGASUS else self.say("a stolen Pegasus")

    def _picked(self, seat: int, card: int, to_be_put: int) -> str:
        name = self.card(seat, card)
        if card == HOSTAGE:
            return self.say("Pegasus picks {card}, the hostage.", card=card_name(self.words, seat, card))
        if to_be_put or card == PANDORA:
            return self.say("Pegasus picks {card}.", card=name)
        if strength(card) >= 2:
            return self.say("Pegasus picks {card}. No lane has room, so the card is discarded.", card=name)
        return self.say("Pegasus picks {card}, and the card is discarded.", card=name)

    def _swoop(self, seat: int, card: int) -> str:
        result = swoop(card)
        if result == HOSTAGE_FREED:
            return self.say("It finds {card}, the hostage.", card=card_name(self.words, seat, card))
        if result == LANE_LOST:
            return self.say("It finds Pandora, so the lane is lost on both sides.")
        if result == DEFENDER_FALLS:
            return self.say("It finds {card}, and that card is discarded too.", card=self.card(seat, card))
        return self.say("It finds {card}, and that card stays, face up.", card=self.card(seat, card))

    def _myth(self, kind: str, seat: int, facts: list[int], secret: tuple[int, ...]) -> str | None:
        values = {"name": self.names[seat], "other": self.names[1 - seat]}
        match kind, facts:
            case "god", [lane, left]:
                return self.say_n(
                    "{name} plays {god}, whose figure closes lane {lane}, and now has {n} action left.",
                    "{name} plays {god}, whose figure closes lane {lane}, and now has {n} actions left.",
                    left,
                    god=god_name(self.words, seat),
                    lane=LANE_NAMES[lane],
                    **values,
                )
            case "pythia-at-lane", [lane, *cards]:
                return self.say(
                    "{name} plays Pythia and turns up {other}'s lane {lane}: {cards}.",
                    lane=LANE_NAMES[lane],
                    cards=self.in_order(1 - seat, cards),
                    **values,
                )
            case "pythia-at-hand", _ if secret:
                seen = card_list(self.words, 1 - seat, secret)
                return self.say("{name} plays Pythia and sees {other}'s hand: {cards}.", cards=seen, **values)
            case "pythia-at-hand", _:
                return self.say("{name} plays Pythia and sees {other}'s hand.", **values)
            case "exposed", [card]:
                return self.say(
                    "Pythia has seen a 7, so {name} discards {card}.",
                    card=card_name(self.words, seat, card),
                    **values,
                )
            case "sirens", [card]:
                taken = self.card(seat, card) if strength(card) >= 2 else self.say("a Pegasus")
                if is_stolen(card):
                    return self.say(
                        "{name} plays the Sirens and steals {card} from {other}'s discard pile.",
                        card=taken,
                        **values,
                    )
                return self.say(
                    "{name} plays the Sirens and wins back {card} from {other}'s discard pile.",
                    card=taken,
                    **values,
                )
            case "hades", _ if secret:
                return self.say(
                    "{name} plays Hades and takes back {card}.", card=self.card(seat, *secret), **values
                )
            case "hades", [0]:
                return self.say("{name} plays Hades and takes back a discard, unseen.", **values)
            case "hades", _:
                return self.say(
                    "{name} plays Hades and takes back a discard with a stolen card's back.", **values
                )
            case "persephone", []:
                return self.say("{name} plays Persephone, but finds no Pegasus to take back.", **values)
            case "persephone", cards:
                taken = card_list(self.words, seat, cards)
                return self.say("{name} plays Persephone and takes back {cards}.", cards=taken, **values)
            case "dionysus", [source, target]:
                return self.say(
                    "{name} plays Dionysus and moves the card at {source} to {target}.",
                    source=PLACE_NAMES[source],
                    target=PLACE_NAMES[target],
                    **values,
                )
        return None
