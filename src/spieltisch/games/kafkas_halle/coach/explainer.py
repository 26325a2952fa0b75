"""The reasons as sentences."""

from collections.abc import Callable, Iterable
from functools import reduce

from spieltisch.authoring.coach import Explainer, Reason
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.hall import square_name
from spieltisch.games.kafkas_halle.text.names import action_count, card_name


class KafkaExplainer(Explainer[KafkaKnowledge]):
    def topics(self) -> Iterable[Callable[[Reason], str | None]]:
        return self._of_the_ways, self._of_the_turn, self._of_the_hands, self._of_answers

    def card(self, card: int) -> str:
        return self.words.say_as("permit in a sentence", "{card}", card=card_name(self.words, card))

    def cards(self, cards: Iterable[int]) -> str:
        return self.words.listing(map(self.card, cards))

    def any_of(self, cards: Iterable[int]) -> str:
        return reduce(
            lambda one, other: self.say("{one} or {other}", one=one, other=other), map(self.card, cards)
        )

    def plan(self, moves: Iterable[int]) -> str:
        return self.words.listing(self.move(action) for action in moves)

    def steps(self, number: int) -> str:
        return self.say_n("{n} step", "{n} steps", number)

    def _of_the_ways(self, reason: Reason) -> str | None:
        say, names, steps = self.say, self.names, self.steps
        match reason:
            case "exit", _:
                return say("It reaches the exit, and wins the game.")
            case "exit-unless-vetoed", _:
                return say("It reaches the exit, and wins unless it is vetoed.")
            case "vetoes-out", (0,):
                return say("Nobody can hold a veto against it.")
            case "vetoes-out", (left,):
                return self.say_n(
                    "{n} veto that could stop it is still about.",
                    "{n} vetoes that could stop it are still about.",
                    left,
                )
            case "nearer", (square, new, old):
                return say(
                    "On {square}, the exit is then {steps} away instead of {old}.",
                    square=square_name(square),
                    steps=steps(new),
                    old=old,
                )
            case "closes-in", (square, off):
                return say(
                    "On {square}, the exit would be only {steps} away if nothing stood between.",
                    square=square_name(square),
                    steps=steps(off),
                )
            case "clears", _:
                return say("It clears a way to the exit, where there was none.")
            case "blocks", (other,):
                return say("It leaves {name} with no clear way to the exit.", name=names[other])
            case "sets-back", (other, new, old):
                return say(
                    "{name} is then {steps} from the exit instead of {old}.",
                    name=names[other],
                    steps=steps(new),
                    old=old,
                )
            case "averts", (other, new, old):
                return say(
                    "The risk that {name} already holds the permits to win next turn "
                    "falls to {odds}, from {before}.",
                    name=names[other],
                    odds=self.odds(new),
                    before=self.odds(old),
                )
            case "rival-loses", (rival, other):
                return say(
                    "After {move}, {name} would reach the exit.",
                    move=self.move(rival),
                    name=names[other],
                )
        return None

    def _of_the_turn(self, reason: Reason) -> str | None:
        say, names, steps = self.say, self.names, self.steps
        match reason:
            case "plan-exit", moves:
                return say("The exit can then be reached in this turn, with {moves}.", moves=self.plan(moves))
            case "plan-nearer", (square, new, old, *moves):
                return say(
                    "It prepares {moves}: on {square}, the exit is {steps} away instead of {old}.",
                    moves=self.plan(moves),
                    square=square_name(square),
                    steps=steps(new),
                    old=old,
                )
            case "plan-sets-back", (other, new, old, *moves):
                return say(
                    "It prepares {moves}, which leaves {name} {steps} from the exit instead of {old}.",
                    moves=self.plan(moves),
                    name=names[other],
                    steps=steps(new),
                    old=old,
                )
            case "gains", (after, before):
                return say(
                    "It leaves {actions} instead of {n}, and draws a new permit.",
                    actions=action_count(self.words, after),
                    n=before,
                )
            case "leap-hope", (squares,):
                return say("A move that is drawn now would leap {n} squares.", n=squares)
            case "aligns", cards:
                return say(
                    "In the turned hall, the hand has a way nearer to the exit: {cards}.",
                    cards=self.cards(cards),
                )
            case "cheap-ways", cards if cards:
                return say(
                    "The way on then needs {cards}, and no longer Forward, which costs two actions.",
                    cards=self.any_of(cards),
                )
            case "dear-ways", (other, ways):
                return self.say_n(
                    "For {name}, the only way on is then Forward, which costs two actions.",
                    "For {name}, one of {n} ways on is then Forward, which costs two actions.",
                    ways,
                    name=names[other],
                )
            case "spoils", (other, card):
                return say(
                    "{name} holds {card}, which then no longer leads to the exit.",
                    name=names[other],
                    card=self.card(card),
                )
        return None

    def _of_the_hands(self, reason: Reason) -> str | None:
        say, names, card = self.say, self.names, self.card
        match reason:
            case "idles", (played,):
                return say("It moves nothing, but replaces {card} with a new permit.", card=card(played))
            case "idles", (played, *kept):
                return say(
                    "It moves nothing, but replaces {card}, and unlike a redraw it keeps {cards}.",
                    card=card(played),
                    cards=self.cards(kept),
                )
            case "cycles", (played,):
                return say(
                    "It adds no step to the way, and replaces {card} with a new permit.", card=card(played)
                )
            case "cycles", (played, *kept):
                return say(
                    "It replaces {card}, adds no step to the way, and unlike a redraw it keeps {cards}.",
                    card=card(played),
                    cards=self.cards(kept),
                )
            case "no-way-on", _:
                return say("No move permit in the hand leads nearer to the exit.")
            case "too-dear", _:
                return say("In the hand, only Forward leads nearer to the exit, and it needs two actions.")
            case "fishes", (left, unseen, *cards):
                return say(
                    "The way on needs {cards}: {n} of the {unseen} permits not yet seen.",
                    cards=self.any_of(cards),
                    n=left,
                    unseen=unseen,
                )
            case "new-hand", (held,):
                return self.say_n(
                    "It brings {n} new permit, and cannot be vetoed.",
                    "It brings {n} new permits, and cannot be vetoed.",
                    held,
                )
            case "keeps-permits", (held,):
                return say(
                    "It keeps all {n} permits; despairing would cost one for the rest of the game.", n=held
                )
            case "knows", (other, wanted):
                return say(
                    "{name} is known to hold {card}, which is worth taking.",
                    name=names[other],
                    card=card(wanted),
                )
            case "looks", (other,):
                return say(
                    "It shows what {name} holds, and trades the worst permit for the best.", name=names[other]
                )
            case "takes-useful", (taken,):
                return say("{card} leads nearer to the exit.", card=card(taken))
            case "disarms", (other, taken):
                return say(
                    "{name} could have used {card} to get nearer to the exit.",
                    name=names[other],
                    card=card(taken),
                )
            case "takes-strong", (other, taken):
                return say(
                    "{card} is useful wherever the pawns stand, and {name} loses it.",
                    name=names[other],
                    card=card(taken),
                )
            case "gives-useless", (other, given):
                return say(
                    "{card} does not bring {name} nearer to the exit now.",
                    name=names[other],
                    card=card(given),
                )
            case "gives-spare", (given,):
                return say("{card} is no step towards the exit, and can be spared.", card=card(given))
            case "same-trade", _:
                return say("Both hands stay as they are.")
        return None

    def _of_answers(self, reason: Reason) -> str | None:
        say, names, card, steps = self.say, self.names, self.card, self.steps
        match reason:
            case "stops-exit", (other,):
                return say("Otherwise {name} reaches the exit, and wins.", name=names[other])
            case "stops-nearer", (other, now, then):
                return say(
                    "It keeps {name} {steps} from the exit, instead of {n}.",
                    name=names[other],
                    steps=steps(now),
                    n=then,
                )
            case "stops-setback", (now, then):
                return say(
                    "Otherwise the exit would be {steps} away instead of {n}.", steps=steps(then), n=now
                )
            case "stops-block", _:
                return say("Otherwise no way to the exit would be clear.")
            case "stays-useful", cards:
                return say("The hand keeps its way nearer to the exit: {cards}.", cards=self.cards(cards))
            case "wastes", (other, vetoed):
                return say(
                    "{name} has then paid for {card} in vain, while the veto is free and is replaced.",
                    name=names[other],
                    card=card(vetoed),
                )
            case "upholds", (own,):
                return say("It cancels the veto, so {card} takes effect after all.", card=card(own))
            case "harmless", (played,):
                return say("{card} moves nothing anyway.", card=card(played))
            case "no-gain", (other, played):
                return say("{card} gains {name} no ground.", card=card(played), name=names[other])
            case "saves-veto", (veto, other, left):
                return say(
                    "It saves {card} for later; {name} is still {steps} from the exit.",
                    card=card(veto),
                    name=names[other],
                    steps=steps(left),
                )
        return None
