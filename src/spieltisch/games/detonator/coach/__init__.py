"""Reasons for hints, warnings and the memory aid."""

from collections.abc import Iterable, Sequence

from spieltisch.core.view import View
from spieltisch.games.detonator.cards import count, gathered
from spieltisch.games.detonator.coach.foresight import loses_at_once
from spieltisch.games.detonator.coach.reasons import Weighing
from spieltisch.games.detonator.presenter import DetonatorPresenter, imagined, knowledge_of
from spieltisch.kit.coach import Coach, Gravity, Mistake, Reason, Section


class DetonatorCoach(Coach):
    presenter: DetonatorPresenter

    @classmethod
    def reasons(cls, view: View, step: str, rivals: Sequence[str], seed: int) -> Iterable[Reason]:
        actions = view.game.actions
        return Weighing(view, actions[step], [actions[rival] for rival in rivals], seed).reasons()

    def sentence(self, view: View, reason: Reason) -> str | None:
        return self._of_dumps(reason) or self._of_the_next(view, reason) or self._of_the_hand(reason)

    def _of_dumps(self, reason: Reason) -> str | None:
        say, deck = self.say, self.presenter.deck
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
                    cards=deck.listing(gathered(tuple(ranks))),
                )
            case "no-gift", (victim, *ranks):
                return say(
                    "A dump would hand {name} strong cards: {cards}.",
                    name=self.names[victim],
                    cards=deck.listing(gathered(tuple(ranks))),
                )
            case "no-free-lead", (seat, top):
                return say(
                    "After a dump {name} could lead any card, but now must equal or beat {card}.",
                    name=self.names[seat],
                    card=deck.a_card(top),
                )
        return None

    def _of_the_next(self, view: View, reason: Reason) -> str | None:
        say, name = self.say, self.names[imagined(view).next_seat()]
        match reason:
            case "stops", (share, rival, other):
                return say(
                    "{name} has one card left, and a chance of {odds} to go out with it; "
                    "after {move}, {other}.",
                    name=name,
                    odds=self.odds(share),
                    move=self.rival(view, rival),
                    other=self.odds(other),
                )
            case "no-match", (top,):
                return say(
                    "{name} cannot hold {card}, and so cannot dump the pile with an equal card.",
                    name=name,
                    card=self.presenter.deck.a_card(top),
                )
            case "safer", (share, rival, other):
                return say(
                    "The risk that {name} can dump the pile with an equal card is {odds}; "
                    "after {move}, {other}.",
                    name=name,
                    odds=self.odds(share),
                    move=self.rival(view, rival),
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
                    card=self.presenter.deck.a_card(top),
                )
            case "forces", (top, share):
                return say(
                    "The chance is {odds} that {name} cannot equal or beat {card}.",
                    name=name,
                    odds=self.odds(share),
                    card=self.presenter.deck.a_card(top),
                )
        return None

    def _of_the_hand(self, reason: Reason) -> str | None:
        say, deck = self.say, self.presenter.deck
        match reason:
            case "one-left", (rank,):
                return say("It leaves only {card} to get rid of.", card=deck.a_card(rank))
            case "keeps-seven", _:
                return say("It keeps the 7 to detonate later.")
            case "sheds", (rank,):
                return say(
                    "It gets rid of {card}: the lower a card, the less often it can be played.",
                    card=deck.a_card(rank),
                )
            case "saves", (rank,):
                return say("It saves {card} for a higher top card.", card=deck.a_card(rank))
            case "twin", _:
                return say("An equal card stays in the hand, for a later dump.")
        return None

    def mistake(self, view: View, step: str) -> Mistake | None:
        if not (lost := loses_at_once(view, view.game.actions[step])):
            return None
        winner, reason = lost
        if reason == "out":
            text = self.say("{name} can then go out with their last card, and win.", name=self.names[winner])
        else:
            text = self.say(
                "{name} then wins at the turn limit, with the fewest cards.", name=self.names[winner]
            )
        return Mistake(Gravity.FATAL, text)

    def memory(self, view: View) -> list[Section]:
        known, runs = knowledge_of(view), self.presenter.deck.runs
        sections = [self.section(self.say("Not yet seen"), runs(known.unseen()))]
        for seat in range(view.game.players):
            holding, name = known.holdings[seat], self.names[seat]
            if seat != view.seat:
                span = self.presenter.hand_span(view, seat)
                items = self._partly_known(holding.known_hand(), known.table.hand(seat), span)
                sections.append(self.section(self.say("{name}, hand", name=name), items))
            if known.table.reserve(seat):
                items = self._partly_known(holding.known_reserve(), known.table.reserve(seat), None)
                sections.append(self.section(self.say("{name}, reserve", name=name), items))
        return [*sections, self.section(self.say("In the pile"), runs(known.table.pile))]

    def _partly_known(self, cards: int, stand_ins: int, span: tuple[int, int] | None) -> list[str]:
        others, items = count(stand_ins) - count(cards), self.presenter.deck.runs(cards)
        return [*items, self.presenter.unknown_cards(others, span)] if others else items
