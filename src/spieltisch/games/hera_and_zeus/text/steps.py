"""A step as the player chooses it: its labels, and what it would do."""

from functools import lru_cache

from spieltisch.core.bits import has, size
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import FOR_A_PEGASUS, GOD_ACTIONS, OPENING
from spieltisch.games.hera_and_zeus.rules.cards import NAMES, NO_STRENGTH, PEGASUS, SEVEN, strength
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
from spieltisch.games.hera_and_zeus.rules.effects import persephones_pegasi
from spieltisch.games.hera_and_zeus.rules.legal import may_be_stolen
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import Side, front, is_face_up, lane_of
from spieltisch.games.hera_and_zeus.text.names import card_name, card_with_strength, god_name
from spieltisch.text.words import Words


@lru_cache(maxsize=4000)
def labels(words: Words, seat: int, step: str) -> tuple[str, ...]:
    say = words.say

    def card(name: str) -> str:
        return card_name(words, seat, NAMES.index(name))

    def lane(name: str) -> str:
        return say("at the hand") if name == "hand" else say("lane {lane}", lane=name)

    match step.split():
        case ["draw"]:
            return (say("draw"),)
        case ["place", name, place]:
            return say("place {card}", card=card(name)), lane(place[0]), say("slot {n}", n=place[1])
        case ["challenge", target]:
            return (say("challenge lane {lane}", lane=target),)
        case ["put", target]:
            return (say("put in lane {lane}", lane=target),)
        case ["top", name]:
            return (say("{card} on top", card=card(name)),)
        case ["recall"]:
            return (say("recall {god}", god=god_name(words, seat)),)
        case ["pegasus" | "pythia" | "god" as name, target]:
            return say("play {card}", card=card(name)), lane(target)
        case ["sirens" | "persephone" as name]:
            return (say("play {card}", card=card(name)),)
        case ["hades", name]:
            return say("play {card}", card=card("hades")), say("for {card}", card=card(name))
        case ["dionysus", source, target]:
            return (
                say("play {card}", card=card("dionysus")),
                say("from {place}", place=source),
                say("to lane {lane}", lane=target[0]),
                say("slot {n}", n=target[1]),
            )
    return ()


def note(words: Words, position: HeraPosition, step: str) -> str:
    """It reads only what the actor can see of the table."""
    say, own, other = words.say, position.own, position.other
    match step.split():
        case ["draw"]:
            return words.say_n("{n} card in the deck", "{n} cards in the deck", size(own.deck))
        case ["place", name, _] if position.phase == OPENING:
            return _strength(words, NAMES.index(name))
        case ["place", _, place]:
            return _neighbour(words, own, actions.PLACE_NAMES.index(place))
        case ["dionysus", source, target]:
            rest = own.copy()
            moved = _named(words, own, actions.PLACE_NAMES.index(source))
            rest.remove(actions.PLACE_NAMES.index(source))
            return f"{moved} {_neighbour(words, rest, actions.PLACE_NAMES.index(target))}"
        case ["pegasus", "hand"]:
            return words.say_n("picks the only card", "picks one of {n} cards", size(other.hand))
        case ["pythia", "hand"] if own.bags.holds(own.bags.deck, SEVEN):
            return say("shows you the hand, which loses its 7")
        case ["pythia", "hand"]:
            return say("shows you the hand")
        case ["pythia", _]:
            return say("turns up the lane")
        case ["challenge" | "pegasus" | "put" as verb, lane]:
            return _lane_note(words, position, verb, actions.LANE_NAMES.index(lane))
        case ["god", _]:
            return say("closes the lane; {n} actions to spend every turn", n=GOD_ACTIONS)
        case ["sirens"]:
            return say("takes {card}", card=card_with_strength(words, other.seat, other.top()))
        case ["persephone"]:
            pegasi = size(persephones_pegasi(own.pile & own.bags.pegasi, size(own.hand) - 1))
            return words.say_n("takes back {n} Pegasus", "takes back {n} Pegasi", pegasi)
        case ["hades", name]:
            return _strength(words, NAMES.index(name))
        case ["top", name]:
            return (
                say("the Sirens could take it")
                if own.bags.sirens and may_be_stolen(NAMES.index(name))
                else ""
            )
        case ["recall"] if position.recall == FOR_A_PEGASUS:
            return say("costs {card}", card=card_name(words, own.seat, PEGASUS))
    return ""


def _strength(words: Words, card: int) -> str:
    return "" if strength(card) == NO_STRENGTH else words.say("strength {n}", n=strength(card))


def _named(words: Words, side: Side, place: int) -> str:
    if has(side.figure, place):
        return god_name(words, side.seat)
    return card_with_strength(words, side.seat, side.card(place))


def _neighbour(words: Words, side: Side, place: int) -> str:
    if has(side.taken, place):
        return words.say("in front of {card}", card=_named(words, side, place))
    if side.length(lane_of(place)):
        return words.say("behind {card}", card=_named(words, side, place - 1))
    return words.say("alone in the lane")


def _lane_note(words: Words, position: HeraPosition, verb: str, lane: int) -> str:
    say, own, other = words.say, position.own, position.other
    if verb == "put":
        if not own.length(lane):
            return say("facing nothing")
        return say("facing {card}", card=_named(words, own, front(lane)))
    if other.has_figure_in(lane):
        return say("drives off {god}", god=god_name(words, other.seat))
    attacker = _named(words, own, front(lane)) if verb == "challenge" else card_name(words, own.seat, PEGASUS)
    if not is_face_up(other.piece(front(lane))):
        return say("{card} against a face-down card", card=attacker)
    defender = other.card(front(lane))
    results = {
        HOSTAGE_FREED: say("wins the game"),
        LANE_LOST: say("both sides lose the lane"),
        DEFENDER_FALLS: say("wins"),
        ATTACKER_FALLS: say("loses"),
        BOTH_FALL: say("both fall"),
        DEFENDER_STAYS: say("no effect"),
    }
    result = (
        challenge_result(own.card(front(lane)), defender) if verb == "challenge" else pegasus_result(defender)
    )
    return say(
        "{card} against {other}: {result}",
        card=attacker,
        other=_named(words, other, front(lane)),
        result=results[result],
    )
