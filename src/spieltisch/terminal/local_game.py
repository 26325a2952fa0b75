"""A game at one terminal, with any mix of people and bots."""

import random
import time
from dataclasses import dataclass, replace

from spieltisch.bots.base import Bot, bot
from spieltisch.bots.expert import check_plays
from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.core.record import RESIGNED, Ending, Record
from spieltisch.terminal.asking import Asking, show_table
from spieltisch.terminal.replay import tell_end
from spieltisch.terminal.screen import Screen, is_typing
from spieltisch.text.presenter import presenter_for
from spieltisch.text.questions import HINT, QUIT, RESIGN, UNDO
from spieltisch.text.seats import HUMAN, STAND_IN, seat_kind, shown_names

THINKING_SECONDS = 0.3
SEEDED_EFFORT = 2000
# Every step of a bot takes this long for someone watching, so that a quick one does not betray its hand.
PACE_SECONDS = 0.5


@dataclass(frozen=True)
class Thinking:
    """With a seed the bots count simulations, not seconds, so that the same input gives the same game."""

    seed: int | None = None
    effort: int | None = None
    seconds: float | None = None
    pace: float = PACE_SECONDS

    def bot(self, name: str, seat: int) -> Bot:
        if self.effort is not None or self.seconds is not None:
            effort, seconds = self.effort, self.seconds
        else:
            effort, seconds = (None, THINKING_SECONDS) if self.seed is None else (SEEDED_EFFORT, None)
        seed = None if self.seed is None else self.seed * 100 + seat
        return bot(name, seed=seed, effort=effort, seconds=seconds)


class LocalGame:
    def __init__(self, screen: Screen, start: Record, thinking: Thinking, hints: bool = False) -> None:
        self.screen = screen
        self.start = start
        self.thinking = thinking
        self.state = start.replay()
        self.ended = start.ended
        self.seats = list(start.seats)
        for kind in self.seats:
            check_plays(kind, start.game.title)
        self.bots = {seat: thinking.bot(kind, seat) for seat, kind in enumerate(self.seats) if kind != HUMAN}
        names = shown_names(start.players, len(self.seats))
        self.presenter = presenter_for(start.game, screen.words, names, screen.detail)
        self.practice = start.practice
        self.wishes = (HINT, UNDO) if len(self.people) == 1 else (HINT,) if hints else ()
        self.say = self.presenter.say
        self.deck = None if thinking.seed is None else random.Random(f"{thinking.seed} {len(start.steps)}")
        # Whose view is on the screen. None is the spectator's.
        self.viewer = self.people[0] if len(self.people) == 1 else None
        # For each viewer, the number of steps told so far, and told before their latest decision.
        self.told = dict.fromkeys([None, *self.people], len(start.steps))
        self.decided = dict(self.told)
        self.on_turn: int | None = None

    @property
    def people(self) -> list[int]:
        return [seat for seat, kind in enumerate(self.seats) if kind == HUMAN]

    @property
    def over(self) -> bool:
        return self.ended is not None or self.state.actor is None

    def record(self) -> Record:
        steps, seats = tuple(self.state.steps), tuple(self.seats)
        return replace(self.start, steps=steps, seats=seats, ended=self.ended, practice=self.practice)

    def play(self) -> None:
        """Until the game is over or someone quits."""
        self._introduce()
        self.state.play_chance(self.deck)
        while (actor := self.state.actor) is not None and not self.ended:
            view = self.state.view(actor)
            wish = self._bots_step(actor, view) if actor in self.bots else self._persons_step(actor, view)
            if isinstance(wish, str):
                self.on_turn = self.on_turn if view.is_answer else actor
                self.state.play(wish)
                self.state.play_chance(self.deck)
            elif wish is RESIGN:
                self._resign(actor)
            elif wish is UNDO:
                self._take_back(actor)
            else:
                return
        self._tell_news()
        tell_end(self.screen, self.presenter, self.record(), self.state)

    def _introduce(self) -> None:
        about, words = self.presenter.about, self.presenter.words
        self.screen.write()
        self.screen.write(words.phrase(about.name), "bold underline")
        self.screen.write(words.phrase(about.pitch))
        seated = (
            f"{name} ({seat_kind(words, kind)})"
            for name, kind in zip(self.presenter.names, self.seats, strict=True)
        )
        self.screen.write(self.say("At the table: {players}.", players=words.listing(seated)))
        if self.people:
            self.screen.write(self.say('Type "rules" to learn the game, or "help" for all commands.'), "dim")
        if len(self.people) > 1 and self.screen.plain:
            self.screen.write(self.say("Plain text cannot clear the screen, so earlier cards stay readable."))
        self.screen.write()

    def _tell_news(self) -> None:
        history = self.state.view(self.viewer).memory.history
        for sentence in self.presenter.sentences(history.since(self.told[self.viewer]), self.viewer):
            self.screen.write(sentence)
        self.told[self.viewer] = len(history)

    def _bots_step(self, seat: int, view: View) -> str:
        self._tell_news()
        began = time.monotonic()
        step = self.bots[seat].choose(view)
        if self.people and is_typing():
            time.sleep(
                max(0.0, began + max(self.thinking.pace, self.thinking.seconds or 0) - time.monotonic())
            )
        return step

    def _persons_step(self, seat: int, view: View) -> str | Phrase:
        if len(self.people) == 1 and self.presenter.is_formality(view):
            return view.legal_steps()[0]
        if seat != self.viewer and not self._hand_over(seat):
            return QUIT
        self._tell_news()
        # Plain text is read aloud, so it gives the table once a turn, and not for a mere answer.
        if not self.screen.plain or not (view.is_answer or self.on_turn == seat):
            show_table(self.screen, self.presenter, view)
        wish = Asking(self.screen, self.presenter, view, self.decided[seat], self.wishes).step()
        self.decided[seat] = self.told[None] = self.told[seat]
        self.screen.write()
        return wish

    def _hand_over(self, seat: int) -> bool:
        """Only public news stays on the screen. The last player hears the rest at their next turn."""
        if self.viewer is not None:
            self.screen.clear()
        self.viewer = None
        public = Asking(self.screen, self.presenter, self.state.view(None), self.told[None])
        self._tell_news()
        name = self.presenter.names[seat]
        self.screen.write(self.say("{name} is next. Everyone else, look away.", name=name), "bold")
        if not public.ready(self.say("{name}, press Enter", name=name)):
            return False
        self.screen.clear()
        self.viewer = seat
        return True

    def _take_back(self, seat: int) -> None:
        """To the person's last choice among several steps."""
        state, earlier = self.state.game.new_state(), None
        for step in self.state.steps:
            if state.actor == seat and len(state.legal_steps()) > 1:
                earlier = state.copy()
            state.play(step)
        if earlier is None:
            self.screen.write(self.say("You have made no move that could be taken back."), "red")
            return
        self.state, self.practice, self.on_turn = earlier, True, None
        self.told = dict.fromkeys(self.told, earlier.step_count)
        self.decided = dict(self.told)
        self.screen.write(self.say("Your last move is taken back. This game now counts as practice."))

    def _resign(self, seat: int) -> None:
        if len(self.state.game.sides) == 2 or self.people == [seat]:
            self.ended = Ending(RESIGNED, seat)
            return
        self.bots[seat] = self.thinking.bot(STAND_IN, seat)
        self.seats[seat] = STAND_IN
        self.screen.clear()
        self.viewer = None
        self.screen.write(self.say("A bot plays on for {name}.", name=self.presenter.names[seat]))
