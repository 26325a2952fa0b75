"""The reasons as sentences."""

from collections.abc import Callable, Iterable

from spieltisch.authoring.coach import Explainer, Reason
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES
from spieltisch.games.hera_and_zeus.text.names import card_with_strength, god_name
from spieltisch.text.presenter import Presenter


class HeraExplainer(Explainer[HeraKnowledge]):
    def __init__(self, presenter: Presenter[HeraKnowledge], view: View[HeraKnowledge]) -> None:
        super().__init__(presenter, view)
        self.seat = view.imagined.actor
        self.name = self.names[1 - self.seat]

    def topics(self) -> Iterable[Callable[[Reason], str | None]]:
        return (
            self._of_attacks,
            self._of_powers,
            self._of_the_hand,
            self._of_lanes,
            self._of_fronts,
            self._of_rivals,
        )

    def own(self, card: int) -> str:
        return card_with_strength(self.words, self.seat, card)

    def other(self, card: int) -> str:
        return card_with_strength(self.words, 1 - self.seat, card)

    def cards(self, number: int) -> str:
        return self.say_n("{n} card", "{n} cards", number)

    def _of_attacks(self, reason: Reason) -> str | None:
        say, own, other, odds, name = self.say, self.own, self.other, self.odds, self.name
        match reason:
            case "frees", _:
                return say("It frees the hostage, and wins the game.")
            case "beats", (card, defender):
                return say("{card} is sure to beat {other}.", card=own(card), other=other(defender))
            case "trades", (card, defender):
                return say(
                    "{card} takes {other} along to the discards.", card=own(card), other=other(defender)
                )
            case "blows-up", (lane, theirs, ours):
                return say(
                    "Pandora clears lane {lane}: {name} loses {cards}, against {n} on this side.",
                    lane=LANE_NAMES[lane],
                    name=name,
                    cards=self.cards(theirs),
                    n=ours,
                )
            case "makes-way", (card, behind):
                return say(
                    "It gives up {card}, so that {behind} moves to the front.",
                    card=own(card),
                    behind=own(behind),
                )
            case "may-free", (share,):
                return say(
                    "In {odds} of the deals that fit, {name} hides the hostage there.",
                    name=name,
                    odds=odds(share),
                )
            case "likely-beats", (card, share):
                return say(
                    "{card} beats {odds} of the cards that can lie there.", card=own(card), odds=odds(share)
                )
            case "probes", (card, share):
                return say(
                    "It turns up the hidden card and risks only {card}, with a chance of {odds} to beat it.",
                    card=own(card),
                    odds=odds(share),
                )
            case "scouts", (lane, share):
                return say(
                    "It turns up the front of lane {lane} without a challenge, "
                    "and defeats {odds} of the cards that can lie there.",
                    lane=LANE_NAMES[lane],
                    odds=odds(share),
                )
            case "last-card", _:
                return say(
                    "It is the last card that {name} has on the field, and an empty field loses.", name=name
                )
            case "empties", (lane,):
                return say(
                    "If lane {lane} is emptied, {name} has one action fewer.",
                    lane=LANE_NAMES[lane],
                    name=name,
                )
            case "hostage-near", (lane, share):
                return say(
                    "In {odds} of the deals that fit, {name} hides the hostage in lane {lane}.",
                    name=name,
                    lane=LANE_NAMES[lane],
                    odds=odds(share),
                )
            case "drives-off", (lane, actions):
                return self.say_n(
                    "It drives off {god}: lane {lane} opens, and {name} has {n} action instead of 4.",
                    "It drives off {god}: lane {lane} opens, and {name} has {n} actions instead of 4.",
                    actions,
                    god=god_name(self.words, 1 - self.seat),
                    lane=LANE_NAMES[lane],
                    name=name,
                )
            case "costs-actions", (actions,):
                return self.say_n(
                    "It drives off {god}, and {name} has {n} action instead of 4.",
                    "It drives off {god}, and {name} has {n} actions instead of 4.",
                    actions,
                    god=god_name(self.words, 1 - self.seat),
                    name=name,
                )
            case "may-pick", (held, share):
                return say(
                    "{name} holds {cards}, and the pick wins the game in {odds} of the deals that fit.",
                    name=name,
                    cards=self.cards(held),
                    odds=odds(share),
                )
            case "picks", _:
                return say("{name} loses the picked card, or has it put face up in a lane.", name=name)
        return None

    def _of_powers(self, reason: Reason) -> str | None:
        say, own, other, name = self.say, self.own, self.other, self.name
        match reason:
            case "may-expose", (share,):
                return say(
                    "The chance is {odds} that {name} holds a 7, and must discard it.",
                    odds=self.odds(share),
                    name=name,
                )
            case "looks", (held,):
                return say("It shows all that {name} holds: {cards}.", name=name, cards=self.cards(held))
            case "turns-up", (lane, hidden):
                return say(
                    "It turns up {cards} in lane {lane}, for good.",
                    cards=self.cards(hidden),
                    lane=LANE_NAMES[lane],
                )
            case "god", (actions, before):
                return say(
                    "It costs no action, and gives {n} a turn instead of {before}.", n=actions, before=before
                )
            case "closes-for-hostage", (lane,):
                return say("It closes lane {lane}, where the hostage lies.", lane=LANE_NAMES[lane])
            case "closes", (lane, card, threat):
                return say(
                    "It closes lane {lane}, where {other} would beat {card}.",
                    lane=LANE_NAMES[lane],
                    card=own(card),
                    other=other(threat),
                )
            case "opens", (lane,):
                return say("It opens lane {lane} for challenges again.", lane=LANE_NAMES[lane])
            case "steals", (card,):
                return say(
                    "It takes {card} from the discards of {name} into the hand.", card=other(card), name=name
                )
            case "pegasi", (number,):
                return self.say_n(
                    "It brings back {n} Pegasus for one action.",
                    "It brings back {n} Pegasi for one action.",
                    number,
                )
            case "fetches", (card,):
                return say(
                    "It brings back {card}, and {name} does not see which card.", card=own(card), name=name
                )
            case "answers", (card, defender):
                return say(
                    "{card} can beat {other}, which lies face up.", card=own(card), other=other(defender)
                )
            case "no-theft", (card,):
                return say("The Sirens cannot steal {card}.", card=own(card))
            case "least-theft", (card,):
                return say("The Sirens could then steal only {card}.", card=own(card))
        return None

    def _of_the_hand(self, reason: Reason) -> str | None:
        say = self.say
        match reason:
            case "nothing-to-place", _:
                return say("The hand holds no card that can go on the field.")
            case "dilutes", (held,):
                return say(
                    "The hostage is in the hand, and harder to pick among {cards}.", cards=self.cards(held)
                )
            case "small-hand", (held,):
                return say("The hand is down to {cards}, and most actions need one.", cards=self.cards(held))
            case "seeks-pegasus", (pegasi, deck):
                return say(
                    "Only a Pegasus drives off {god}, and the deck has {n} among its {cards}.",
                    god=god_name(self.words, 1 - self.seat),
                    n=pegasi,
                    cards=self.cards(deck),
                )
            case "seeks-answer", (threat, answers, deck):
                return say(
                    "Nothing in the hand beats {other}; the deck has {n} that would, among its {cards}.",
                    other=self.other(threat),
                    n=answers,
                    cards=self.cards(deck),
                )
            case "seeks-strength", (best, stronger, deck):
                return say(
                    "The strongest card in hand is {card}; the deck has {n} stronger, among its {cards}.",
                    card=self.own(best),
                    n=stronger,
                    cards=self.cards(deck),
                )
            case "stocks", (held,):
                return say(
                    "It risks no card on the field, and brings the hand to {cards}.", cards=self.cards(held)
                )
            case "seeks-god", _:
                return say(
                    "{god} is still in the deck, and gives four actions a turn.",
                    god=god_name(self.words, self.seat),
                )
            case "hides", (depth, held):
                return say(
                    "In a hand of {cards}, a Pegasus could pick the hostage. In slot {slot} it is covered.",
                    cards=self.cards(held),
                    slot=depth + 1,
                )
            case "pandora-out", (held,):
                return say(
                    "It takes Pandora out of the hand, where one pick could cost all {cards}.",
                    cards=self.cards(held),
                )
            case "seven-out", (card,):
                return say(
                    "On the field, {card} is safe from Pythia's look at the hand.", card=self.own(card)
                )
            case "room", _:
                return say("The hand is full, and this makes room to draw.")
        return None

    def _of_lanes(self, reason: Reason) -> str | None:
        say, own, other = self.say, self.own, self.other
        match reason:
            case "covers", (depth,):
                return say("It moves the hostage further from the front, to slot {slot}.", slot=depth + 1)
            case "fills", (lane, actions, before):
                return say(
                    "It fills the empty lane {lane}, for {n} actions next turn instead of {before}.",
                    lane=LANE_NAMES[lane],
                    n=actions,
                    before=before,
                )
            case "behind-figure", (card,):
                return say("Behind the figure, {card} cannot be attacked.", card=own(card))
            case "avenges", (card, ahead, threat):
                return say(
                    "If {other} beats {ahead}, {card} moves up and can strike back.",
                    card=own(card),
                    ahead=own(ahead),
                    other=other(threat),
                )
            case "backs", (lane, ahead):
                return say(
                    "If {ahead} falls, lane {lane} still holds a card, and gives its action.",
                    ahead=own(ahead),
                    lane=LANE_NAMES[lane],
                )
            case "decoy", (card,):
                return say(
                    "{card} is one more face-down card that {name} must get past.",
                    card=own(card),
                    name=self.name,
                )
            case "waits", (card, ahead):
                return say(
                    "{card} stays hidden behind {ahead}, ready to move up.", card=own(card), ahead=own(ahead)
                )
            case "serves", (picked, card):
                return say("There {card} can beat {other}.", card=own(card), other=other(picked))
            case "stalls", (picked,):
                return say("There {other} faces Medusa, and cannot beat her.", other=other(picked))
            case "parks", (picked, lane):
                return say(
                    "In lane {lane}, {other} has nothing to challenge.",
                    other=other(picked),
                    lane=LANE_NAMES[lane],
                )
            case "covers-theirs", (picked, covered):
                return say(
                    "{other} then stands in the way of {covered}.",
                    other=other(picked),
                    covered=other(covered),
                )
        return None

    def _of_fronts(self, reason: Reason) -> str | None:
        say, own = self.say, self.own
        match reason:
            case "faces", (card, defender):
                return say(
                    "{card} then faces {other}, and wins that challenge.",
                    card=own(card),
                    other=self.other(defender),
                )
            case "medusa", (lane,):
                return say(
                    "Medusa guards lane {lane}: every challenger but a 2 falls.", lane=LANE_NAMES[lane]
                )
            case "trap", (lane, theirs, ours):
                return say(
                    "An attack on Pandora in lane {lane} would cost {name} {cards}, "
                    "against {n} on this side.",
                    lane=LANE_NAMES[lane],
                    name=self.name,
                    cards=self.cards(theirs),
                    n=ours,
                )
            case "strong-front", (card, share):
                return say(
                    "{card} beats {odds} of the cards that can lie opposite.",
                    card=own(card),
                    odds=self.odds(share),
                )
            case "strong-front", (card,):
                return say("{card} beats most cards that can be put opposite.", card=own(card))
            case "shields", (card, behind):
                return say(
                    "{card} takes the first blow, and keeps {behind} for later.",
                    card=own(card),
                    behind=own(behind),
                )
            case "two-front", (card,):
                return say("{card} is cheap to lose, and the one strength that beats Medusa.", card=own(card))
            case "pythia-front", _:
                return say("Pythia is cheap to lose, and beats a 7 if she challenges it.")
            case "fronts", (card, behind):
                return say(
                    "{card} covers {behind}, since only a front card can be attacked.",
                    card=own(card),
                    behind=own(behind),
                )
            case "cheap-front", (card,):
                return say("{card} is cheap to lose, and turns up whatever it meets.", card=own(card))
        return None

    def _of_rivals(self, reason: Reason) -> str | None:
        match reason:
            case "rival-loses", (rival,):
                return self.say("After {move} the game would be lost.", move=self.move(rival))
            case "rival-empties", (rival,):
                return self.say(
                    "After {move} the turn would end with no card on the field, and an empty field loses.",
                    move=self.move(rival),
                )
            case "rival-exposes", (rival,):
                return self.say("After {move} the hostage would be at the front.", move=self.move(rival))
            case "rival-risks", (rival, card, share):
                return self.say(
                    "With {move}, {card} would fall to {odds} of the cards that can lie there.",
                    move=self.move(rival),
                    card=self.own(card),
                    odds=self.odds(share),
                )
        return None
