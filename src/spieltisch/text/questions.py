"""The questions that every game answers, at any time and without changing anything."""

from collections.abc import Callable, Collection, Sequence

from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.text.commands import KEYWORDS, USUAL_KEYWORDS
from spieltisch.text.menu import best_fits, choices, tokens
from spieltisch.text.presenter import Presenter, Question


class Questions:
    """`since` is the number of steps before the latest news; `offered` are the steps of the open menu."""

    def __init__(
        self,
        presenter: Presenter,
        since: int,
        offered: Sequence[str],
        keywords: Collection[Phrase] = USUAL_KEYWORDS,
    ) -> None:
        self.keywords = [keyword for keyword in KEYWORDS if keyword in keywords]
        self.offered = offered
        self.presenter = presenter
        self.since = since
        self.say = presenter.say
        # On the commands of a table.
        self.more_help: Callable[[], list[Phrase]] = list

    def all(self) -> list[Question]:
        presenter = self.presenter
        return [
            Question(Phrase("turn"), Phrase("who must do what"), self.turn),
            Question(Phrase("hand"), Phrase("your cards"), self.hand),
            Question(
                Phrase("table"), Phrase("what lies on the table"), lambda view, _: presenter.table(view)
            ),
            Question(Phrase("players"), Phrase("who holds what"), lambda view, _: presenter.players(view)),
            Question(Phrase("score"), Phrase("how the game stands"), lambda view, _: presenter.score(view)),
            Question(Phrase("last"), Phrase("the latest news again; add a number for more"), self.last),
            Question(Phrase("moves"), Phrase("what you can do now"), self.moves),
            Question(Phrase("card"), Phrase("what a card does; add its name"), self.card),
            Question(
                Phrase("memory"), Phrase("cards not yet seen, and what is known of each hand"), self.memory
            ),
            *presenter.questions(),
            Question(Phrase("help"), Phrase("this list"), self.help),
        ]

    def turn(self, view: View, _: str) -> list[str]:
        return [self.say("The game is over.") if view.outcome else self.presenter.task(view)]

    def hand(self, view: View, _: str) -> list[str]:
        return self.presenter.hand(view) or [self.say("You see no hand.")]

    def last(self, view: View, number: str) -> list[str]:
        if number.isdecimal() and len(number) < 9 and int(number):
            told = self.presenter.sentences(view.history, view.seat)[-int(number) :]
        else:
            told = self.presenter.sentences(view.history.since(self.since), view.seat)
            told = told or self.presenter.sentences(view.history, view.seat)[-1:]
        return told or [self.say("Nothing has happened yet.")]

    def moves(self, view: View, _: str) -> list[str]:
        menu = choices(self.presenter, view, self.offered)
        lines = [f"{number}. {choice.line}" for number, choice in enumerate(menu, 1)]
        if len(self.offered) < len(view.legal_steps()):
            lines.append(self.say("0 goes back."))
        return lines or [self.say("It is not your turn.")]

    def card(self, _: View, name: str) -> list[str]:
        notes = {note.name: note.text for note in self.presenter.cards()}
        names = {name: name for name in notes}
        # A name may come with words that do not matter, such as its suit.
        found = best_fits(tokens(name), names) or [
            known for token in tokens(name) for known in best_fits([token], names)
        ]
        if not found:
            return [self.say("There is no such card. The cards: {names}.", names=", ".join(names))]
        return [self.say("{name}: {text}", name=known, text=notes[known]) for known in dict.fromkeys(found)]

    def memory(self, view: View, _: str) -> list[str]:
        return [
            self.say("{heading}: {text}.", heading=heading, text=", ".join(items))
            for heading, items in self.presenter.coach.memory(view)
        ]

    def help(self, view: View, _: str, /) -> list[str]:
        phrase = self.presenter.words.phrase
        entries = [(question.word, question.help) for question in self.all()]
        entries += [(keyword, KEYWORDS[keyword]) for keyword in self.keywords]
        return [
            self.say("Type the number of a choice, or its words. The beginning of a word is enough."),
            *(self.say("{name}: {text}", name=phrase(word), text=phrase(text)) for word, text in entries),
            *map(phrase, self.more_help()),
        ]
