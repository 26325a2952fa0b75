"""The reasons as sentences."""

from collections.abc import Callable, Iterable

from spieltisch.authoring.coach import Explainer, Reason
from spieltisch.core.bits import listed
from spieltisch.core.game import View
from spieltisch.games.twilight.coach.foresight import actors_cult
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.text.names import cult_name, the_card, the_cult
from spieltisch.games.twilight.text.presenter import TwilightPresenter


class TwilightExplainer(Explainer[TwilightKnowledge]):
    presenter: TwilightPresenter

    def __init__(self, presenter: TwilightPresenter, view: View[TwilightKnowledge]) -> None:
        super().__init__(presenter, view)
        self.position = view.knowledge.position
        cult = actors_cult(self.position)
        self.cult_name = cult_name(self.words, cult)
        self.cults = {"cult": the_cult(self.words, cult), "other": the_cult(self.words, 1 - cult)}

    def topics(self) -> Iterable[Callable[[Reason], str | None]]:
        return self._of_taking, self._of_giving, self._of_asking, self._of_trials

    def _card(self, card: int) -> str:
        return the_card(self.words, card)

    def _cards(self, cards: int) -> str:
        return self.words.listing(map(self._card, listed(cards)))

    def _of_taking(self, reason: Reason) -> str | None:
        say, cults, souls, haul = self.say, self.cults, self.presenter.souls, self.presenter.haul
        match reason:
            case "saves-match", (rival,):
                return say("After {move} the game would be lost.", move=self.move(rival))
            case "multiplies", (cards, before, after, taken):
                return say(
                    "It secures the trick with {cards} in it, so the multiplier of {cult} rises "
                    "from {before} to {after}, on {souls} so far.",
                    cards=self._cards(cards),
                    before=before,
                    after=after,
                    souls=souls(taken),
                    **cults,
                )
            case "captures", (cards, taken):
                return say(
                    "It secures the trick for {cult}, with {souls}, and {other} loses {cards}.",
                    souls=souls(taken),
                    cards=self._cards(cards),
                    **cults,
                )
            case "adds", (taken, _):
                return say(
                    "The trick is safe for {cult}, and this card brings it to {souls}.",
                    souls=souls(taken),
                    **cults,
                )
            case "takes", (taken, _):
                return say("It secures the trick for {cult}, with {souls}.", souls=souls(taken), **cults)
            case "tops", (pot, threats):
                return say(
                    "It puts {cult} on top of the trick, which holds {haul}. "
                    "Nothing can change that but {cards}.",
                    haul=haul(pot),
                    cards=self._cards(threats),
                    **cults,
                )
            case "overtakes", (card, pot):
                return say(
                    "It beats {card}, in a trick that holds {haul}.", card=self._card(card), haul=haul(pot)
                )
            case "first-soul", _:
                return say(
                    "Of equal cards the first wins, so {other} needs a cleric to take these souls.", **cults
                )
            case "denies", (pot,):
                return say(
                    "It keeps {haul} from {other}: the trick waits, and {cult} leads.",
                    haul=haul(pot),
                    **cults,
                )
            case "waits", _:
                return say("It makes the trick wait for the next taker, and {cult} leads.", **cults)
            case "voids", (pot,):
                return say("It makes the last trick count for nobody: {haul}.", haul=haul(pot))
        return None

    def _of_giving(self, reason: Reason) -> str | None:
        say, cults = self.say, self.cults
        match reason:
            case "cheap", (0,):
                return say("{other} takes this trick, but gets no soul from this card.", **cults)
            case "cheap", _:
                return say("{other} takes this trick, but gets only one soul from this card.", **cults)
            case "feeds", (card, top):
                return say(
                    "{top} tops the trick for {cult}, and {card} adds its souls.",
                    top=self._card(top),
                    card=self._card(card),
                    **cults,
                )
            case "moot", _:
                return say("A Purgatory tops the last trick, so no card in it will count.")
            case "stakes", (pot, leader):
                return say(
                    "The trick will wait, with {haul} so far, and {cult} leads the next.",
                    haul=self.presenter.haul(pot),
                    cult=the_cult(self.words, leader),
                )
            case "stalls", (pot,):
                return say(
                    "It makes the trick wait, so {other} cannot take {haul} now.",
                    haul=self.presenter.haul(pot),
                    **cults,
                )
            case "buries", (card,):
                return say(
                    "It makes {other} spend {card} where it takes nothing.", card=self._card(card), **cults
                )
            case "lesser", (card,):
                return say("It keeps back the stronger {card}.", card=self._card(card))
            case "strands", (card,):
                return say(
                    "It keeps {card} out of a trick that {other} may take.", card=self._card(card), **cults
                )
            case "wastes", (card, 0):
                return say(
                    "It makes {other} spend {card} on a trick with no soul yet.",
                    card=self._card(card),
                    **cults,
                )
            case "frugal", (card,):
                return say(
                    "It puts fewer souls within reach of {other} than {card} would.",
                    card=self._card(card),
                    **cults,
                )
            case "wastes", (card, taken):
                return say(
                    "It makes {other} spend {card} on a trick with only {souls} so far.",
                    card=self._card(card),
                    souls=self.presenter.souls(taken),
                    **cults,
                )
            case "exposes", (card,):
                return say(
                    "It puts {card} into a trick that is not safe for {other}.",
                    card=self._card(card),
                    **cults,
                )
            case "withholds", (card,):
                return say(
                    "It keeps back {card}, which would top the trick for {other}.",
                    card=self._card(card),
                    **cults,
                )
            case "saves", (card,):
                return say("It saves {card} for a later trick.", card=self._card(card))
            case "holds-back", (card,):
                return say("It holds back {card}, since this trick is not safe.", card=self._card(card))
        return None

    def _of_asking(self, reason: Reason) -> str | None:
        def who(place: int) -> str:
            return self.presenter.who(place, self.position.deal)

        say, odds = self.say, self.odds
        match reason:
            case "brings", (place, card):
                return say(
                    "{name} has no choice but to bring {card}.", name=who(place), card=self._card(card)
                )
            case "partner-beats", (place, card, share):
                return say(
                    "The chance is {odds} that {name}, the partner, can beat {card}.",
                    odds=odds(share),
                    name=who(place),
                    card=self._card(card),
                )
            case "forced-to-beat", (place, card, share):
                return say(
                    "The chance is {odds} that {name} can only bring a card that beats {card}.",
                    odds=odds(share),
                    name=who(place),
                    card=self._card(card),
                )
            case "partner-chooses", (place, held):
                return self.say_n(
                    "{name}, the partner, holds one {cult} card and brings that.",
                    "{name}, the partner, can choose the best of {n} {cult} cards.",
                    held,
                    name=who(place),
                    cult=self.cult_name,
                )
            case "drains", (place, held):
                return self.say_n(
                    "{name} holds only one {cult} card, and so must give it up, however good it is.",
                    "It uses up one of the {n} {cult} cards that {name} holds, and none of the team's own.",
                    held,
                    name=who(place),
                    cult=self.cult_name,
                )
        return None

    def _of_trials(self, reason: Reason) -> str | None:
        def compared(share: int, rival: int, worse: int) -> dict[str, str]:
            odds, move = self.odds, self.move(rival)
            return {"odds": odds(share), "move": move, "worse": odds(worse), **self.cults}

        match reason:
            case "trick-odds", facts:
                return self.say(
                    "{cult} then takes this trick in {odds} of the trials; after {move}, in {worse}.",
                    **compared(*facts),
                )
            case "home-odds", (card, *facts):
                return self.say(
                    "{cult} then brings home {card} in {odds} of the trials; after {move}, in {worse}.",
                    card=self._card(card),
                    **compared(*facts),
                )
            case "capture-odds", (card, *facts):
                return self.say(
                    "{cult} then captures {card} in {odds} of the trials; after {move}, in {worse}.",
                    card=self._card(card),
                    **compared(*facts),
                )
            case "outlook", (share, ours, theirs):
                return self.say(
                    "{cult} then takes this trick in {odds} of the trials, "
                    "and on average scores {ours} in this deal against {theirs}.",
                    odds=self.odds(share),
                    ours=ours,
                    theirs=theirs,
                    **self.cults,
                )
            case "points", (ours, theirs, rival, rival_ours, rival_theirs):
                return self.say(
                    "In the trials {cult} scores {ours} in this deal and {other} {theirs}, on average; "
                    "after {move}, {rival_ours} and {rival_theirs}.",
                    ours=ours,
                    theirs=theirs,
                    move=self.move(rival),
                    rival_ours=rival_ours,
                    rival_theirs=rival_theirs,
                    **self.cults,
                )
        return None
