"""The events in brief, and the rules behind them."""

from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, MEDUSA, PANDORA, PYTHIA, strength
from spieltisch.games.hera_and_zeus.rules.clashes import (
    ATTACKER_FALLS,
    BOTH_FALL,
    DEFENDER_FALLS,
    DEFENDER_STAYS,
    clash,
    swoop,
)
from spieltisch.games.hera_and_zeus.rules.side import front
from spieltisch.games.hera_and_zeus.rules.steps import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.text.names import POWERS, god_name
from spieltisch.games.hera_and_zeus.text.narration import Narrator

RULES = {
    "turn": Phrase("Each lane that holds a card gives one action; a standing figure gives four in all."),
    "hand-lost": Phrase("Pandora, picked from a hand, takes that whole hand with her."),
    "topped": Phrase("The top discard matters because the Sirens can steal it."),
    "pegasus-at-figure": Phrase("Without the figure the lane is open again, and its four actions are gone."),
    "god": Phrase("A figure costs no action. Nobody can challenge in its lane until it leaves."),
    "pythia-at-lane": Phrase("Cards that were turned up stay face up."),
    "pythia-at-hand": Phrase("A 7 that Pythia sees in a hand is discarded."),
    "sirens": Phrase("The Sirens take only the top discard, and only one of strength 1 to 7."),
    "hades": Phrase("Hades can fetch any card from the player's own discards."),
    "persephone": Phrase("Persephone fetches up to three Pegasi from the player's own discards."),
    "dionysus": Phrase("A card that Dionysus moves stays face down, or face up."),
}


def rule_behind(event: Event) -> Phrase | None:
    match event.kind, event.facts[1:]:
        case "challenged", (_, _, defender) if defender in (HOSTAGE, PANDORA):
            return _of_a_find(defender)
        case "challenged", (_, attacker, defender) if defender != MEDUSA and attacker != PYTHIA:
            return Phrase("The weaker card is discarded, and the cards behind it move up.")
        case "pegasus-at-card", (_, _, card):
            return _of_a_find(card) or Phrase("A Pegasus from the hand defeats only Pythia or a Pegasus.")
        case "picked", (card, _) if card != PANDORA:
            if strength(card) >= 2:
                return Phrase("A picked card of strength 2 to 7 goes face up to the front of a lane.")
            return _of_a_find(card) or Phrase("A picked card weaker than 2 is discarded.")
        case "placed", _ if event.secret:
            if event.secret[0] == HOSTAGE:
                return Phrase("Keep cards in front of the hostage: only a front card can be attacked.")
            return POWERS.get(event.secret[0]) if event.secret[0] in (MEDUSA, PANDORA) else None
    return RULES.get(event.kind)


def _of_a_find(card: int) -> Phrase | None:
    if card == HOSTAGE:
        return Phrase("Whoever finds the other side's hostage wins.")
    return (
        Phrase("Any attack on Pandora costs both sides all their cards in that lane.")
        if card == PANDORA
        else None
    )


class Herald(Narrator):
    """Tells what happened without its cause."""

    def sentence(self, event: Event) -> str | None:
        if event.kind in ("dealt", "draws", "turn"):
            return None
        seat, *facts = event.facts
        name, say = self.names[seat], self.say
        match event.kind, facts:
            case "drew", _ if not event.secret:
                return say("{name} draws.", name=name)
            case "placed", [place, stolen] if event.secret or not stolen:
                card = self.card(seat, *event.secret) if event.secret else say("a card")
                return say("{name}: {card} to {place}.", name=name, card=card, place=PLACE_NAMES[place])
            case "challenged", [lane, attacker, defender]:
                return self._attack(
                    seat, lane, self.card(seat, attacker), defender, clash(attacker, defender)
                )
            case "pegasus-at-card", [pegasus, lane, defender]:
                return self._attack(seat, lane, self.card(seat, pegasus), defender, swoop(defender))
            case "pegasus-at-figure", _:
                return say("{name} drives off {god}.", name=name, god=god_name(self.words, 1 - seat))
            case "pegasus-at-hand", _:
                return None
            case "picked", [card, to_be_put]:
                values = {"name": self.names[1 - seat], "card": self.card(seat, card)}
                if to_be_put or card in (HOSTAGE, PANDORA):
                    return say("{name}'s Pegasus picks {card}.", **values)
                return say("{name}'s Pegasus picks {card}: discarded.", **values)
            case "put", [lane, _]:
                return say("It goes to {place}, face up.", place=PLACE_NAMES[front(lane)])
            case "god", [lane, _]:
                return say(
                    "{name}: {god} closes lane {lane}.",
                    name=name,
                    god=god_name(self.words, seat),
                    lane=LANE_NAMES[lane],
                )
        return super().sentence(event)

    def _attack(self, seat: int, lane: int, attacker: str, defender: int, result: int) -> str:
        values = {
            "name": self.names[seat],
            "lane": LANE_NAMES[lane],
            "card": attacker,
            "other": self.card(1 - seat, defender),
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
