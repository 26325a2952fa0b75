"""What a typed line means in a review. Both front ends take the same commands."""

from dataclasses import replace

from spieltisch.analysis.commentary import Commentary
from spieltisch.analysis.cursor import Cursor
from spieltisch.core.errors import Phrase
from spieltisch.text.commands import QUIT, RULES, Answer, Refusal
from spieltisch.text.menu import Choice, best_fits, out_of_range, tokens
from spieltisch.text.parser import Parser, command_synonym

NEXT, PREVIOUS, DECISION, MISTAKE = Phrase("next"), Phrase("previous"), Phrase("decision"), Phrase("mistake")
GO, OPEN, SEAT = Phrase("jump"), Phrase("reveal"), Phrase("seat")
SUMMARY = Phrase("summary")
# Games have this word too, in another form.
PLAY = Phrase("play").of("spieltisch")
COMMANDS = {
    NEXT: Phrase("one move on; Enter does the same"),
    PREVIOUS: Phrase("one move back"),
    DECISION: Phrase("on to this player's next decision"),
    MISTAKE: Phrase("on to the next mistake"),
    GO: Phrase("to any move; add its number"),
    OPEN: Phrase("show all cards, or hide them again"),
    SEAT: Phrase("review the next player, or add a name"),
    SUMMARY: Phrase("the chances and the costliest decisions"),
    PLAY: Phrase("play on from here against bots"),
    QUIT: Phrase("leave the review"),
}
# Of the questions at a table, these ask what one can do there.
NOT_ASKED = ("moves", "help")


class ReviewParser:
    def __init__(self, commentary: Commentary) -> None:
        self.commentary = commentary
        self.cursor = commentary.cursor
        self.words = commentary.words
        self.say = commentary.say
        self.asked = Parser(commentary.presenter, self.cursor.view, self.cursor.before, keywords=(RULES,))

    def menu(self) -> list[Choice]:
        phrase = self.words.phrase
        return [Choice(phrase(word), phrase(text), ()) for word, text in COMMANDS.items()]

    def meaning(self, text: str) -> Cursor | Answer | Refusal | Phrase:
        """A phrase is for the front end to carry out: SUMMARY, PLAY, RULES or QUIT."""
        first, *rest = tokens(text)[:4] or ["help" if text.strip() else "1"]
        if first.isdecimal():
            if len(first) > 2 or not 1 <= int(first) <= len(COMMANDS):
                return Refusal(out_of_range(self.words, len(COMMANDS)))
            return self._follow(list(COMMANDS)[int(first) - 1], rest)
        if (synonym := command_synonym(self.words, [first, *rest])) and synonym.keyword is QUIT:
            return QUIT
        questions = {question.word: question for question in self.asked.questions.all()}
        known = {word.text: word for word in (*questions, RULES, *COMMANDS)}
        spoken = {english: "".join(tokens(self.words.phrase(word))) for english, word in known.items()}
        found = best_fits([first], spoken) or [english for english in known if english == first]
        if len(found) > 1:
            meant = ", ".join(self.words.phrase(known[english]) for english in found)
            return Refusal(self.say("That could begin several commands: {words}.", words=meant))
        if not found:
            return Refusal(self.say('That is not a command. Type the number of a choice, or "help".'))
        word = known[found[0]]
        if word.text in NOT_ASKED:
            return Answer(self.help())
        if word in questions:
            return Answer(questions[word].answer(self.cursor.view, " ".join(rest)))
        return self._follow(word, rest)

    def help(self) -> list[str]:
        asked = [each.word for each in self.asked.questions.all() if each.word.text not in NOT_ASKED]
        return [
            *(f"{number}. {choice.line}" for number, choice in enumerate(self.menu(), 1)),
            self.say("You can also ask: {words}.", words=", ".join(map(self.words.phrase, [*asked, RULES]))),
        ]

    def _follow(self, word: Phrase, rest: list[str]) -> Cursor | Refusal | Phrase:
        cursor = self.cursor
        if word is NEXT:
            return (
                Refusal(self.say("This is the last move.")) if cursor.at_end else cursor.to(cursor.move + 1)
            )
        if word is PREVIOUS:
            return (
                Refusal(self.say("This is the first move."))
                if cursor.move == 1
                else cursor.to(cursor.move - 1)
            )
        if word is DECISION:
            move = cursor.following(cursor.timeline.decisions(cursor.seat))
            return cursor.to(move) if move else Refusal(self.say("No decision follows."))
        if word is MISTAKE:
            return self._mistake()
        if word is GO:
            return self._jump("".join(rest[-1:]))
        if word is OPEN:
            return replace(cursor, all_open=not cursor.all_open)
        if word is SEAT:
            return self._seat(rest)
        if word is PLAY and cursor.at not in cursor.timeline.turns:
            return Refusal(self.say("The game is over here. Go back to an earlier move to play on."))
        return word

    def _mistake(self) -> Cursor | Refusal:
        """After the last comes the first."""
        moments = [verdict.at for verdict in self.commentary.review.mistakes()]
        if not moments:
            return Refusal(self.say("No clear mistake was found."))
        return self.cursor.to(self.cursor.following(moments) or self.cursor.move_at(moments[0]))

    def _jump(self, number: str) -> Cursor | Refusal:
        last = len(self.cursor.stops)
        if number.isdecimal() and len(number) < 9 and 1 <= int(number) <= last:
            return self.cursor.to(int(number))
        word = self.words.phrase(GO)
        return Refusal(self.say("Type “{word}” and a number from 1 to {last}.", word=word, last=last))

    def _seat(self, typed: list[str]) -> Cursor | Refusal:
        names = self.commentary.presenter.names
        if not typed:
            return self.cursor.seated((self.cursor.seat + 1) % len(names))
        found = best_fits(typed, {str(seat): name for seat, name in enumerate(names)})
        if len(found) == 1:
            return self.cursor.seated(int(found[0]))
        return Refusal(self.say("At the table: {players}.", players=self.words.listing(names)))
