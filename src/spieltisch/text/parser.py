"""From a typed line to a command. Every front end takes the same ones."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from spieltisch.core.errors import Phrase
from spieltisch.core.game import View, tidy
from spieltisch.text.commands import (
    DETAIL,
    HINT,
    KEYWORDS,
    MUTE,
    QUIT,
    RESIGN,
    RULES,
    SAY,
    UNDO,
    USUAL_KEYWORDS,
    Answer,
    Chat,
    Command,
    Move,
    Mute,
    Narrowed,
    Quit,
    Refusal,
    Resign,
    SetDetail,
    ShowHint,
    ShowRules,
    Undo,
)
from spieltisch.text.detail import LEVEL_NAMES, level_line, level_named
from spieltisch.text.menu import begins, best_fits, choices, out_of_range, tokens
from spieltisch.text.presenter import Presenter, Question
from spieltisch.text.questions import Questions
from spieltisch.text.words import Words

# No command is longer, and matching many tokens against many words is slow.
MOST_TOKENS = 12


BARE_COMMANDS = {
    RULES: ShowRules(),
    RESIGN: Resign(),
    QUIT: Quit(),
    HINT: ShowHint(),
    UNDO: Undo(),
    MUTE: Mute(),
}

Meaning = Command | Answer | Refusal | Narrowed


class Parser:
    """`offered` are the steps of the menu that the player has before them; by default, all legal ones.

    `keywords` name the commands that the front end takes. No other is listed, completed or returned.
    `advised` is the step of a hint that the player has just been given: the coach does not warn of it.
    """

    def __init__(
        self,
        presenter: Presenter,
        view: View,
        since: int = 0,
        offered: Sequence[str] = (),
        keywords: Collection[Phrase] = USUAL_KEYWORDS,
        advised: str | None = None,
    ) -> None:
        self.advised = advised
        self.presenter = presenter
        self.view = view
        self.say = presenter.say
        self.legal = view.legal_steps()
        self.offered = [step for step in self.legal if step in offered] or self.legal
        self.questions = Questions(presenter, since, self.offered, keywords)

    def parse(self, text: str) -> Meaning:
        typed = tokens(text)
        if text.strip() == "?":
            return Answer(self.questions.help(self.view, ""))
        if not typed:
            return self._not_understood()
        if typed[0] in (SAY.text, self._spoken(SAY)):
            return self._command(SAY, text)
        if len(typed) > MOST_TOKENS:
            meant = self._keyword(typed[:MOST_TOKENS], text)
            return meant if isinstance(meant, Chat) else self._not_understood()
        if len(typed) == 1 and typed[0].isdecimal():
            return self._picked(typed[0]) if not text.strip().startswith("-") else self._not_understood()
        if tidy(text) in self.legal:
            return self._move(tidy(text))
        return self._keyword(typed, text) or self._step(typed, tidy(text))

    def _picked(self, number: str) -> Meaning:
        menu = choices(self.presenter, self.view, self.offered)
        if not menu:
            return self._out_of_turn()
        if number == "0" and self.offered != self.legal:
            return Narrowed(tuple(self.legal))
        if len(number) > 3 or not 1 <= int(number) <= len(menu):
            return Refusal(out_of_range(self.presenter.words, len(menu)))
        steps = menu[int(number) - 1].steps
        return Narrowed(steps) if len(steps) > 1 else self._move(steps[0])

    def _spoken(self, word: Phrase) -> str:
        return "".join(tokens(self.presenter.words.phrase(word)))

    def _keyword(self, typed: list[str], line: str) -> Meaning | None:
        """A question or command, by its word in the player's language, or else by the whole English one."""
        commands: dict[Phrase, Question | None] = {
            question.word: question for question in self.questions.all()
        }
        commands |= dict.fromkeys(
            keyword
            for keyword in KEYWORDS
            if keyword in self.questions.keywords or typed[0] in (keyword.text, self._spoken(keyword))
        )
        spoken = {word: self._spoken(word) for word in commands}
        whole = [word for word in commands if spoken[word] == typed[0]]
        # "lane a" is a question, but not while a menu asks which lane.
        narrowed = self.offered if self.offered != self.legal else ()
        steps = self._texts(narrowed) if whole else self._everything
        if len(typed) > 1 and best_fits(typed, steps):
            return None
        if not whole and any(tokens(text)[0] == typed[0] for text in steps.values()):
            return None
        found = (
            whole
            or [word for word in commands if begins(spoken[word], typed[0])]
            or [word for word in commands if word.text == typed[0]]
        )
        if not found:
            return None
        # A question does no harm, but "q" for a queen must not quit.
        reach = 1 if commands[found[0]] else None
        names = {name for text in self._texts(self.legal).values() for name in text.split()[:reach]}
        rivals = [] if whole else sorted(name for name in names if begins("".join(tokens(name)), typed[0]))
        if len(found) + len(rivals) > 1:
            meant = [*map(self.presenter.words.phrase, found), *rivals]
            return Refusal(self.say("That could begin several commands: {words}.", words=", ".join(meant)))
        question = commands[found[0]]
        return (
            Answer(question.answer(self.view, " ".join(typed[1:])))
            if question
            else self._command(found[0], line)
        )

    def _command(self, word: Phrase, line: str) -> Meaning:
        if word not in self.questions.keywords:
            return Refusal(self.say('"{word}" is not available here.', word=word))
        rest = re.sub(r"^[\W_]*\w+(:\s)?", "", line, count=1).strip()
        if word is SAY:
            return Chat(rest) if rest else Refusal(self.say('Type your message after "{word}".', word=SAY))
        return self._detail("".join(tokens(line)[1:])) if word is DETAIL else BARE_COMMANDS[word]

    def _detail(self, typed: str) -> Meaning:
        words = self.presenter.words
        levels = ", ".join(map(words.phrase, LEVEL_NAMES.values()))
        how = self.say('To change it, type "{word}" and one of: {levels}.', word=DETAIL, levels=levels)
        if not typed:
            return Answer([level_line(words, self.presenter.detail), how])
        if level := level_named(words, typed):
            return SetDetail(level)
        return Refusal(self.say("There is no such level of detail. The levels: {levels}.", levels=levels))

    def _step(self, typed: list[str], notation: str) -> Meaning:
        everything = self._everything
        spelled_out = [step for step, text in everything.items() if tokens(text) == typed]
        if legal := [step for step in spelled_out if step in self.legal]:
            return self._move(legal[0])
        if spelled_out or notation in self.view.game.actions:
            return self._refused(spelled_out or [notation])
        for steps in (self.offered, self.legal):
            found = best_fits(typed, {step: everything[step] for step in steps})
            if len(found) > 1:
                return Narrowed(tuple(found))
            if found:
                return self._move(found[0], shortened=True)
        found = best_fits(typed, everything)
        return self._refused(found) if found else self._not_understood()

    @cached_property
    def _everything(self) -> dict[str, str]:
        return self._texts(self.view.game.actions)

    def _texts(self, steps: Iterable[str]) -> dict[str, str]:
        return {step: text for step in steps if (text := self.presenter.step_text(self.view, step))}

    def _move(self, step: str, shortened: bool = False) -> Move:
        warning = self.presenter.warning(self.view, step)
        if step == self.advised and warning == self.presenter.coach.warning(self.view, step):
            warning = None
        if shortened:
            meant = self.say("Do you mean: {move}?", move=self._texts([step])[step])
            return Move(step, f"{meant} {warning}" if warning else meant)
        return Move(step, warning)

    def _refused(self, steps: list[str]) -> Refusal:
        """The rule that forbids most of the steps that may have been meant."""
        if not self.legal:
            return self._out_of_turn()
        reasons = [refusal(self.presenter, self.view, step) for step in steps]
        return Refusal(max(reasons, key=reasons.count))

    def _out_of_turn(self) -> Refusal:
        return Refusal(
            self.say("The game is over.") if self.view.outcome else self.say("It is not your turn.")
        )

    def _not_understood(self) -> Refusal:
        return Refusal(self.say('That is not a command. Type the number of a choice, or "help".'))


def refusal(presenter: Presenter, view: View, step: str) -> str:
    """Why the seat that is to act may not take a step of the notation."""
    return presenter.words.phrase(view.game.title.refusal(view.imagined, view.game.actions[step]))


def yes_and_no(words: Words) -> tuple[str, str]:
    return words.say("yes"), words.say("no")


def confirmation_prompt(words: Words) -> str:
    return "1 {}, 2 {}".format(*yes_and_no(words))


def agreement(words: Words, text: str) -> bool | None:
    """Whether a line says yes or no; None if it says neither."""
    typed = "".join(tokens(text))
    yes, no = yes_and_no(words)
    for verdict, answers in ((True, ("1", "yes", yes)), (False, ("2", "no", no))):
        if typed and any(answer.startswith(typed) for answer in answers):
            return verdict
    return None
