"""Reasons for hints, warnings and the memory aid."""

from spieltisch.authoring.coach import Coach, Mistake, Severity
from spieltisch.authoring.coach import Reason as Reason
from spieltisch.core.bits import has, listed
from spieltisch.core.game import View
from spieltisch.games.kafkas_halle.bots.heuristics import is_idle_play
from spieltisch.games.kafkas_halle.coach.explainer import KafkaExplainer
from spieltisch.games.kafkas_halle.coach.foresight import WON, lead, possible_vetoers, resolved
from spieltisch.games.kafkas_halle.coach.reasons import KafkaReasonFinder
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import actions
from spieltisch.games.kafkas_halle.rules.cards import RUN_UP, is_direction, shifts_pieces, total
from spieltisch.games.kafkas_halle.text.names import card_name, counted
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter, not_yet_seen
from spieltisch.text.presenter import Section


class KafkaCoach(Coach[KafkaKnowledge]):
    reason_finder = KafkaReasonFinder
    explainer = KafkaExplainer
    presenter: KafkaPresenter

    def mistake(self, view: View[KafkaKnowledge], action: int) -> Mistake | None:
        position = view.imagined
        if not (actions.is_play(action) or action in (actions.ALLOW, actions.VETO)):
            return None
        after = resolved(position, action)
        if after.winners and not has(after.winners, position.actor):
            names = self.words.listing(self.names[seat] for seat in listed(after.winners))
            if all(has(after.winners, seat) for seat in possible_vetoers(view, action)):
                text = self.say("This opens the exit for {names}, and you lose.", names=names)
            else:
                text = self.say(
                    "Unless another player vetoes, {names} will reach the exit, and you lose.", names=names
                )
            return Mistake(Severity.FATAL, text)
        if in_vain := self._in_vain(view, action):
            return Mistake(Severity.IDLE, in_vain)
        return None

    def _in_vain(self, view: View[KafkaKnowledge], action: int) -> str | None:
        position = view.imagined
        if action == actions.VETO:
            idle = (
                shifts_pieces(position.card)
                and position.pieces_after(position.card, position.target) == position.pieces
            )
            name = card_name(self.words, position.card)
            return (
                self.say("{card} would move nothing anyway.", card=name)
                if idle and not position.vetoes
                else None
            )
        if action == actions.ALLOW or not is_idle_play(position, action):
            return None
        card, describer = actions.card_of(action), self.presenter.describer(view)
        others = [
            play for play in position.legal() if actions.is_play(play) and not is_idle_play(position, play)
        ]
        gain = max((lead(resolved(position, play), position.actor) for play in others), default=-WON)
        gain -= lead(position, position.actor)
        # An idle permit is a fair way to spend an action and draw. But a blocked move is mostly a slip.
        if gain < 0 or (gain == 0 and not is_direction(card)):
            return None
        if is_direction(card):
            reason = describer.why_stuck(position.player, card, position.run_ups)
            return self.say("Your pawn will not move: {reason}.", reason=reason)
        if card == RUN_UP:
            return self.say("Your turn will end before a move can use the run-up.")
        return self.say("Nothing will move: there is no room to slide.")

    def memory(self, view: View[KafkaKnowledge]) -> list[Section]:
        knowledge = view.knowledge
        sections = [self.section(self.say("Not yet seen"), counted(self.words, not_yet_seen(view)))]
        for seat in range(view.game.players):
            if seat != view.seat:
                sure = knowledge.hands.certain(seat)
                items = counted(self.words, sure)
                if unknown := total(knowledge.position.hand(seat)) - total(sure):
                    items.append(self.words.say_n("{n} unknown permit", "{n} unknown permits", unknown))
                sections.append(self.section(self.names[seat], items))
        return [
            *sections,
            self.section(self.say("Discarded"), counted(self.words, knowledge.position.discards)),
        ]
