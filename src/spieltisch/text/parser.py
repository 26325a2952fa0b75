"""From a typed line to a command. Every front end takes the same ones."""

import difflib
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
    SYNONYMS,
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
    Synonym,
    Undo,
)
from spieltisch.text.detail import LEVEL_NAMES, level_line, level_named
from spieltisch.text.menu import begins, best_fits, grouped, out_of_range, tokens
from spieltisch.text.presenter import Presenter, Question
from spieltisch.text.questions import Questions
from spieltisch.text.words import Words

# No command is longer, and matching many tokens against many words is slow.
MOST_TOKENS = 12
# A move means the same without these.
FILLERS = Phrase("the, a, an, my, i, please")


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
        if card := self._card_with_corner(text):
            return self._step(tokens(card), "")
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
        if meant := self._synonym(typed):
            return meant
        if not best_fits(typed, self._everything):
            bare = self._without_fillers(typed)
            if bare != typed and best_fits(bare, self._everything):
                return self._step(bare, " ".join(bare))
        return self._keyword(typed, text) or self._step(typed, tidy(text))

    def rival_card(self, text: str, step: str) -> str | None:
        """A sentence, if a number picks this step from the menu but also names another card at hand."""
        number = "".join(tokens(text))
        if not number.isdecimal() or number not in self.presenter.names_of_cards:
            return None
        move = self._texts([step])[step]
        if number in tokens(move) or not self._at_hand(number):
            return None
        return self.say(
            "Choice {number} of the menu is “{move}”, not your card {number}.", number=number, move=move
        )

    def _at_hand(self, name: str) -> bool:
        """Whether a card has this name, and is held or can be played."""
        if self.view.seat is None or name not in self.presenter.names_of_cards:
            return False
        lines = [*self.presenter.hand(self.view), *self._texts(self.legal).values()]
        return any(set(tokens(name)) <= set(tokens(line)) for line in lines)

    def _card_with_corner(self, text: str) -> str | None:
        """A lone "K" is the king, and begins no command. So is "k" with a king at hand."""
        name = None if text.strip().isdecimal() else self.presenter.corners().get(text.strip().upper())
        return name if name and (text.isupper() or self._at_hand(name)) else None

    def _without_fillers(self, typed: list[str]) -> list[str]:
        """The last word stays: it may be lane a."""
        return [token for token in typed[:-1] if token not in self._fillers] + typed[-1:]

    @cached_property
    def _fillers(self) -> list[str]:
        return tokens(self.presenter.words.phrase(FILLERS))

    def _synonym(self, typed: list[str]) -> Meaning | None:
        bare = self._without_fillers(typed)
        for step in self._everything:
            if any(
                self._without_fillers(tokens(text)) == bare
                for text in self.presenter.synonyms(self.view, step)
            ):
                return self._move(step) if step in self.legal else self._refused([step])
        synonym = command_synonym(self.presenter.words, typed)
        if synonym is None or self._begins_a_label(typed):
            return None
        if synonym.keyword not in self.questions.keywords:
            return Refusal(self.say('"{word}" is not available here.', word=" ".join(typed)))
        return synonym.command

    def _begins_a_label(self, typed: list[str]) -> bool:
        """During a trade in Kafkas Halle, "take back" names a permit."""
        labels = (label for step in self.legal for label in self.presenter.labels(self.view, step))
        return any(tokens(label)[:1] == typed[:1] for label in labels) and bool(
            best_fits(typed, self._everything)
        )

    def _picked(self, number: str) -> Meaning:
        menu = grouped(self.presenter, self.view, self.offered)
        if not menu:
            return self._out_of_turn()
        if number == "0" and self.offered != self.legal:
            return Narrowed(tuple(self.legal))
        if len(number) > 3 or not 1 <= int(number) <= len(menu):
            if self._at_hand(number):
                return self._step([number], "")
            return Refusal(out_of_range(self.presenter.words, len(menu)))
        step, *others = menu[int(number) - 1]
        if others:
            return Narrowed((step, *others))
        if rival := self.rival_card(number, step):
            return Move(step, f"{rival} {self._move(step, shortened=True).confirm}")
        return self._move(step)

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
        if found := best_fits(typed, everything):
            # "forward" is far more likely "play Forward" than any of the trades that have the word.
            shortest = min(len(self.presenter.labels(self.view, step)) for step in found)
            return self._refused([s for s in found if len(self.presenter.labels(self.view, s)) == shortest])
        return self._reordered(typed) or self._unknown(typed)

    def _reordered(self, typed: list[str]) -> Meaning | None:
        """As in "play 7 moon"."""
        wanted = set(self._without_fillers(typed))
        found = [step for step, text in self._everything.items() if wanted <= set(tokens(text))]
        legal = [step for step in found if step in self.legal]
        if len(legal) > 1:
            return Narrowed(tuple(legal))
        if legal:
            return self._move(legal[0], shortened=True)
        return self._refused(found) if found else None

    def _unknown(self, typed: list[str]) -> Refusal:
        verbs = {tokens(text)[0] for text in self._everything.values()}
        if typed[0] in verbs:
            return Refusal(
                self.say(
                    'There is no “{words}” here. "hand" lists your cards, and "moves" your choices.',
                    words=" ".join(typed[1:])[:60],
                )
            )
        words = [*(question.word for question in self.questions.all()), *self.questions.keywords]
        known = {word.text: word.text for word in words} | {verb: verb for verb in verbs}
        known |= {self._spoken(word): self.presenter.words.phrase(word) for word in words}
        if close := difflib.get_close_matches(typed[0][:30], known, n=1, cutoff=0.7):
            return Refusal(self.say('That is not a command. Do you mean "{word}"?', word=known[close[0]]))
        return self._not_understood()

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


def command_synonym(words: Words, typed: list[str]) -> Synonym | None:
    """In the player's language or in English."""
    for synonym in SYNONYMS:
        if typed in map(tokens, f"{synonym.wordings.text},{words.phrase(synonym.wordings)}".split(",")):
            return synonym
    return None


def means_quit(words: Words, typed: list[str]) -> bool:
    synonym = command_synonym(words, typed)
    return typed in map(tokens, (QUIT.text, words.phrase(QUIT))) or bool(synonym and synonym.keyword == QUIT)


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
