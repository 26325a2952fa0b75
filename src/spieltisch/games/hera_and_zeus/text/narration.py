"""The events as sentences, at each level of detail."""

from collections.abc import Sequence
from functools import cached_property

from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.rules import events
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.rules.bags import Bags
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
from spieltisch.games.hera_and_zeus.rules.challenges import (
    ATTACKER_FALLS,
    BOTH_FALL,
    DEFENDER_FALLS,
    DEFENDER_STAYS,
    HOSTAGE_FREED,
    LANE_LOST,
    challenge_result,
    pegasus_result,
)
from spieltisch.games.hera_and_zeus.rules.options import bags_of
from spieltisch.games.hera_and_zeus.rules.side import front
from spieltisch.games.hera_and_zeus.text.names import (
    POWERS,
    card_list,
    card_name,
    card_with_strength,
    god_name,
)
from spieltisch.text.narrator import Narrator, Sound
from spieltisch.text.words import capitalised

RULES = {
    events.TURN: Phrase("Each lane that holds a card gives one action; a standing figure gives four in all."),
    events.HAND_LOST: Phrase("Pandora, picked from a hand, takes that whole hand with her."),
    events.TOPPED: Phrase("The top discard matters because the Sirens can steal it."),
    events.PEGASUS_AT_FIGURE: Phrase(
        "Without the figure the lane is open again, and its four actions are gone."
    ),
    events.GOD: Phrase("A figure costs no action. Nobody can challenge in its lane until it leaves."),
    events.PYTHIA_AT_LANE: Phrase("Cards that were turned up stay face up."),
    events.PYTHIA_AT_HAND: Phrase("A 7 that Pythia sees in a hand is discarded."),
    events.SIRENS: Phrase("The Sirens take only the top discard, and only one of strength 1 to 7."),
    events.HADES: Phrase("Hades can fetch any card from the player's own discards."),
    events.PERSEPHONE: Phrase("Persephone fetches up to three Pegasi from the player's own discards."),
    events.DIONYSUS: Phrase("A card that Dionysus moves stays face down, or face up."),
}

SOUNDS = {
    events.DREW: Sound.CARD,
    events.PLACED: Sound.CARD,
    events.GOD: Sound.CARD,
    events.RECALLED: Sound.CARD,
    events.PEGASUS_AT_CARD: Sound.CARD,
    events.PEGASUS_AT_HAND: Sound.CARD,
    events.PUT: Sound.CARD,
    events.PYTHIA_AT_LANE: Sound.CARD,
    events.PYTHIA_AT_HAND: Sound.CARD,
    events.HADES: Sound.CARD,
    events.PERSEPHONE: Sound.CARD,
    events.DIONYSUS: Sound.CARD,
    events.TOPPED: Sound.CARD,
    events.CHALLENGED: Sound.CAPTURE,
    events.PEGASUS_AT_FIGURE: Sound.CAPTURE,
    events.SIRENS: Sound.CAPTURE,
    events.EXPOSED: Sound.CAPTURE,
    events.LANE_LOST: Sound.BOMB,
    events.HAND_LOST: Sound.BOMB,
}


class HeraNarrator(Narrator):
    event_sounds = SOUNDS

    @cached_property
    def bags(self) -> Bags:
        return bags_of(self.game.options)

    def _card(self, seat: int, card: int) -> str:
        return card_with_strength(self.words, seat, card)

    def _in_order(self, seat: int, cards: Sequence[int]) -> str:
        return self.words.listing(self._card(seat, card) for card in cards)

    def sentence(self, event: Event, seat: int | None) -> str | None:
        if event.kind in (events.DEALT, events.DRAWS):
            return None
        player, *facts = event.facts
        name = self.names[player]
        match event.kind, facts:
            case events.TURN, [turn, actions]:
                return self.say_n(
                    "Turn {turn}: {name} has {n} action.",
                    "Turn {turn}: {name} has {n} actions.",
                    actions,
                    turn=turn,
                    name=name,
                )
            case events.DREW, _ if event.secret:
                return self.say("{name} draws {card}.", name=name, card=self._card(player, *event.secret))
            case events.DREW, _:
                return self.say("{name} draws a card.", name=name)
            case events.PLACED, [place, stolen]:
                return self._placed(player, PLACE_NAMES[place], stolen, event.secret)
            case events.CHALLENGED, [lane, attacker, defender]:
                start = self.say("{name} challenges in lane {lane}.", name=name, lane=LANE_NAMES[lane])
                return f"{start} {capitalised(self._challenge(player, attacker, defender))}"
            case events.LANE_LOST, [lane, *cards]:
                lost = self._in_order(player, cards)
                return self.say(
                    "{name} loses lane {lane}: {cards}.", name=name, lane=LANE_NAMES[lane], cards=lost
                )
            case events.HAND_LOST, cards:
                lost = card_list(self.words, player, cards)
                return self.say("{name} loses the whole hand: {cards}.", name=name, cards=lost)
            case events.TOPPED, [card]:
                return self.say(
                    "{name} lays {card} on top of the discard pile.", name=name, card=self._card(player, card)
                )
            case events.NO_ACTION | events.EMPTY_FIELD, _:
                # The ending tells it.
                return None
        return self._of_pegasus(event.kind, player, facts) or self._of_powers(
            event.kind, player, facts, event.secret
        )

    def _placed(self, seat: int, place: str, stolen: int, secret: tuple[int, ...]) -> str:
        values = {"name": self.names[seat], "place": place}
        if secret:
            return self.say(
                "{name} places {card} face down at {place}.", card=self._card(seat, *secret), **values
            )
        if stolen:
            return self.say("{name} places a stolen card face down at {place}.", **values)
        return self.say("{name} places a card face down at {place}.", **values)

    def _challenge(self, seat: int, attacker: int, defender: int) -> str:
        result = challenge_result(attacker, defender)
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

    def _of_pegasus(self, kind: str, seat: int, facts: list[int]) -> str | None:
        values = {"name": self.names[seat], "other": self.names[1 - seat]}
        match kind, facts:
            case events.PEGASUS_AT_HAND, [pegasus]:
                return self.say(
                    "{name} sends {pegasus} to {other}'s hand.", pegasus=self._pegasus(pegasus), **values
                )
            case events.PICKED, [card, to_be_put]:
                return self._picked(seat, card, to_be_put)
            case events.PUT, [lane, card]:
                return self.say(
                    "{name} puts {card} face up at the front of {other}'s lane {lane}.",
                    card=self._card(1 - seat, card),
                    lane=LANE_NAMES[lane],
                    **values,
                )
            case events.PEGASUS_AT_FIGURE, [pegasus, lane]:
                return self.say(
                    "{name} sends {pegasus} to lane {lane} and drives off {god}.",
                    pegasus=self._pegasus(pegasus),
                    lane=LANE_NAMES[lane],
                    god=god_name(self.words, 1 - seat),
                    **values,
                )
            case events.PEGASUS_AT_CARD, [pegasus, lane, card]:
                start = self.say(
                    "{name} sends {pegasus} to lane {lane}.",
                    pegasus=self._pegasus(pegasus),
                    lane=LANE_NAMES[lane],
                    **values,
                )
                return f"{start} {self._pegasus_at_card(1 - seat, card)}"
            case events.RECALLED, [pegasus, lane]:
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
        name = self._card(seat, card)
        if card == HOSTAGE:
            return self.say("Pegasus picks {card}, the hostage.", card=card_name(self.words, seat, card))
        if to_be_put or card == PANDORA:
            return self.say("Pegasus picks {card}.", card=name)
        if strength(card) >= 2:
            return self.say("Pegasus picks {card}. No lane has room, so the card is discarded.", card=name)
        return self.say("Pegasus picks {card}, and the card is discarded.", card=name)

    def _pegasus_at_card(self, seat: int, card: int) -> str:
        result = pegasus_result(card)
        if result == HOSTAGE_FREED:
            return self.say("It finds {card}, the hostage.", card=card_name(self.words, seat, card))
        if result == LANE_LOST:
            return self.say("It finds Pandora, so the lane is lost on both sides.")
        if result == DEFENDER_FALLS:
            return self.say("It finds {card}, and that card is discarded too.", card=self._card(seat, card))
        return self.say("It finds {card}, and that card stays, face up.", card=self._card(seat, card))

    def _of_powers(self, kind: str, seat: int, facts: list[int], secret: tuple[int, ...]) -> str | None:
        values = {"name": self.names[seat], "other": self.names[1 - seat]}
        match kind, facts:
            case events.GOD, [lane, left]:
                return self.say_n(
                    "{name} plays {god}, whose figure closes lane {lane}, and now has {n} action left.",
                    "{name} plays {god}, whose figure closes lane {lane}, and now has {n} actions left.",
                    left,
                    god=god_name(self.words, seat),
                    lane=LANE_NAMES[lane],
                    **values,
                )
            case events.PYTHIA_AT_LANE, [lane, *cards]:
                return self.say(
                    "{name} plays Pythia and turns up {other}'s lane {lane}: {cards}.",
                    lane=LANE_NAMES[lane],
                    cards=self._in_order(1 - seat, cards),
                    **values,
                )
            case events.PYTHIA_AT_HAND, _ if secret:
                seen = card_list(self.words, 1 - seat, secret)
                return self.say("{name} plays Pythia and sees {other}'s hand: {cards}.", cards=seen, **values)
            case events.PYTHIA_AT_HAND, _:
                return self.say("{name} plays Pythia and sees {other}'s hand.", **values)
            case events.EXPOSED, [card]:
                return self.say(
                    "Pythia has seen a 7, so {name} discards {card}.",
                    card=card_name(self.words, seat, card),
                    **values,
                )
            case events.SIRENS, [card]:
                taken = self._card(seat, card) if strength(card) >= 2 else self.say("a Pegasus")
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
            case events.HADES, _ if secret:
                return self.say(
                    "{name} plays Hades and takes back {card}.", card=self._card(seat, *secret), **values
                )
            case events.HADES, [0]:
                return self.say("{name} plays Hades and takes back a discard, unseen.", **values)
            case events.HADES, _:
                return self.say(
                    "{name} plays Hades and takes back a discard with a stolen card's back.", **values
                )
            case events.PERSEPHONE, []:
                return self.say("{name} plays Persephone, but finds no Pegasus to take back.", **values)
            case events.PERSEPHONE, cards:
                taken = card_list(self.words, seat, cards)
                return self.say("{name} plays Persephone and takes back {cards}.", cards=taken, **values)
            case events.DIONYSUS, [source, target]:
                return self.say(
                    "{name} plays Dionysus and moves the card at {source} to {target}.",
                    source=PLACE_NAMES[source],
                    target=PLACE_NAMES[target],
                    **values,
                )
        return None

    def brief(self, event: Event, seat: int | None) -> str | None:
        if event.kind in (events.DEALT, events.DRAWS, events.TURN):
            return None
        player, *facts = event.facts
        name, say = self.names[player], self.say
        match event.kind, facts:
            case events.DREW, _ if not event.secret:
                return say("{name} draws.", name=name)
            case events.PLACED, [place, stolen] if event.secret or not stolen:
                card = self._card(player, *event.secret) if event.secret else say("a card")
                return say("{name}: {card} to {place}.", name=name, card=card, place=PLACE_NAMES[place])
            case events.CHALLENGED, [lane, attacker, defender]:
                return self._brief_attack(
                    player, lane, self._card(player, attacker), defender, challenge_result(attacker, defender)
                )
            case events.PEGASUS_AT_CARD, [pegasus, lane, defender]:
                return self._brief_attack(
                    player, lane, self._card(player, pegasus), defender, pegasus_result(defender)
                )
            case events.PEGASUS_AT_FIGURE, _:
                return say("{name} drives off {god}.", name=name, god=god_name(self.words, 1 - player))
            case events.PEGASUS_AT_HAND, _:
                return None
            case events.PICKED, [card, to_be_put]:
                values = {"name": self.names[1 - player], "card": self._card(player, card)}
                if to_be_put or card in (HOSTAGE, PANDORA):
                    return say("{name}'s Pegasus picks {card}.", **values)
                return say("{name}'s Pegasus picks {card}: discarded.", **values)
            case events.PUT, [lane, _]:
                return say("It goes to {place}, face up.", place=PLACE_NAMES[front(lane)])
            case events.GOD, [lane, _]:
                return say(
                    "{name}: {god} closes lane {lane}.",
                    name=name,
                    god=god_name(self.words, player),
                    lane=LANE_NAMES[lane],
                )
        return self.sentence(event, seat)

    def _brief_attack(self, seat: int, lane: int, attacker: str, defender: int, result: int) -> str:
        values = {
            "name": self.names[seat],
            "lane": LANE_NAMES[lane],
            "card": attacker,
            "other": self._card(1 - seat, defender),
        }
        if result == DEFENDER_FALLS:
            return self.say("{name}, {lane}: {card} beats {other}.", **values)
        if result == ATTACKER_FALLS:
            return self.say("{name}, {lane}: {card} loses to {other}.", **values)
        if result == BOTH_FALL:
            return self.say("{name}, {lane}: {card} and {other} fall.", **values)
        if result == DEFENDER_STAYS:
            return self.say("{name}, {lane}: {card} turns up {other}.", **values)
        return self.say("{name}, {lane}: {card} finds {other}.", **values)

    def rule(self, event: Event) -> Phrase | None:
        match event.kind, event.facts[1:]:
            case events.CHALLENGED, (_, _, defender) if defender in (HOSTAGE, PANDORA):
                return _hostage_or_pandora_rule(defender)
            case events.CHALLENGED, (_, attacker, defender) if defender != MEDUSA and attacker != PYTHIA:
                return Phrase("The weaker card is discarded, and the cards behind it move up.")
            case events.PEGASUS_AT_CARD, (_, _, card):
                return _hostage_or_pandora_rule(card) or Phrase(
                    "A Pegasus from the hand defeats only Pythia or a Pegasus."
                )
            case events.PICKED, (card, _) if card != PANDORA:
                if strength(card) >= 2:
                    return Phrase("A picked card of strength 2 to 7 goes face up to the front of a lane.")
                return _hostage_or_pandora_rule(card) or Phrase("A picked card weaker than 2 is discarded.")
            case events.PLACED, _ if event.secret:
                if event.secret[0] == HOSTAGE:
                    return Phrase("Keep cards in front of the hostage: only a front card can be attacked.")
                return POWERS.get(event.secret[0]) if event.secret[0] in (MEDUSA, PANDORA) else None
            case events.TOPPED, _ if not self.bags.sirens:
                return None
        return RULES.get(event.kind)


def _hostage_or_pandora_rule(card: int) -> Phrase | None:
    if card == HOSTAGE:
        return Phrase("Whoever finds the other side's hostage wins.")
    return (
        Phrase("Any attack on Pandora costs both sides all their cards in that lane.")
        if card == PANDORA
        else None
    )
