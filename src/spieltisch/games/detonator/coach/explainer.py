"""The reasons as sentences."""

from collections.abc import Callable, Iterable

from spieltisch.authoring.coach import Explainer, Reason
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import pack
from spieltisch.games.detonator.text.presenter import DetonatorPresenter


class DetonatorExplainer(Explainer[DetonatorKnowledge]):
    presenter: DetonatorPresenter

    def topics(self) -> Iterable[Callable[[Reason], str | None]]:
        return self._of_dumps, self._of_the_next_player, self._of_the_hand

    def _of_dumps(self, reason: Reason) -> str | None:
        say, card_names = self.say, self.presenter.card_names
        match reason:
            case "out", _:
                return say("It is the last card, and wins the game.")
            case "fewest", _:
                return say("It wins the game, with the fewest cards at the turn limit.")
            case "dumps", (victim, before, after):
                return say(
                    "It dumps the pile on {name}, who then has {after} cards instead of {before}.",
                    name=self.names[victim],
                    before=before,
                    after=after,
                )
            case "dumps-on-leader", (victim, before, after):
                return say(
                    "It dumps the pile on {name}, who is nearest to going out, "
                    "and then has {after} cards instead of {before}.",
                    name=self.names[victim],
                    before=before,
                    after=after,
                )
            case "low-load", (victim, *ranks):
                return say(
                    "{name} gets low cards, which are hard to get rid of: {cards}.",
                    name=self.names[victim],
                    cards=card_names.listing(pack(tuple(ranks))),
                )
            case "no-gift", (victim, *ranks):
                return say(
                    "A dump would hand {name} strong cards: {cards}.",
                    name=self.names[victim],
                    cards=card_names.listing(pack(tuple(ranks))),
                )
            case "no-free-lead", (seat, top):
                return say(
                    "After a dump {name} could lead any card, but now must equal or beat {card}.",
                    name=self.names[seat],
                    card=card_names.a_card(top),
                )
        return None

    def _of_the_next_player(self, reason: Reason) -> str | None:
        say, name = self.say, self.names[self.view.imagined.next_seat()]
        match reason:
            case "stops", (share, rival, other):
                return say(
                    "{name} has one card left, and a chance of {odds} to go out with it; "
                    "after {move}, {other}.",
                    name=name,
                    odds=self.odds(share),
                    move=self.move(rival),
                    other=self.odds(other),
                )
            case "no-match", (top,):
                return say(
                    "{name} cannot hold {card}, and so cannot dump the pile with an equal card.",
                    name=name,
                    card=self.presenter.card_names.a_card(top),
                )
            case "safer", (share, rival, other):
                return say(
                    "The risk that {name} can dump the pile with an equal card is {odds}; "
                    "after {move}, {other}.",
                    name=name,
                    odds=self.odds(share),
                    move=self.move(rival),
                    other=self.odds(other),
                )
            case "risk", (share,):
                return say(
                    "The risk that {name} can dump the pile with an equal card is {odds}.",
                    name=name,
                    odds=self.odds(share),
                )
            case "too-high", (top,):
                return say(
                    "{name} cannot hold a card as high as {card}.",
                    name=name,
                    card=self.presenter.card_names.a_card(top),
                )
            case "forces", (top, share):
                return say(
                    "The chance is {odds} that {name} cannot equal or beat {card}.",
                    name=name,
                    odds=self.odds(share),
                    card=self.presenter.card_names.a_card(top),
                )
        return None

    def _of_the_hand(self, reason: Reason) -> str | None:
        say, card_names = self.say, self.presenter.card_names
        match reason:
            case "one-left", (rank,):
                return say("It leaves only {card} to get rid of.", card=card_names.a_card(rank))
            case "keeps-seven", _:
                return say("It keeps the 7 to detonate later.")
            case "sheds", (rank,):
                return say(
                    "It gets rid of {card}: the lower a card, the less often it can be played.",
                    card=card_names.a_card(rank),
                )
            case "saves", (rank,):
                return say("It saves {card} for a higher top card.", card=card_names.a_card(rank))
            case "twin", _:
                return say("An equal card stays in the hand, for a later dump.")
        return None
