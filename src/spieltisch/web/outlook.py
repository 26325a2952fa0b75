"""A table as one visitor finds it, as far as steps leave that alone."""

from spieltisch.tables.table import Table
from spieltisch.text.detail import Detail
from spieltisch.text.presenter import Presenter, about_of, presenter_for
from spieltisch.text.seats import seat_kind
from spieltisch.text.words import Words, isolated


class Outlook:
    """A connection keeps it from frame to frame."""

    def __init__(self, table: Table, secret: str, words: Words, for_terminal: bool) -> None:
        self.own = table.seats_of(secret)
        self.names = table.names(words) if for_terminal else [*map(isolated, table.names(words))]
        bots = map(table.bot_at, range(len(table.seats)))
        self.tags = tuple(seat_kind(words, bot) if bot else "" for bot in bots)
        about, its_words = about_of(table.game.title, words)
        name = its_words.phrase(about.name)
        # The page's, without and with a decision to make.
        self.titles = name, words.say("Your turn · {game}", game=name)
        self._game, self._words = table.game, words
        self._presenters: dict[Detail, Presenter] = {}

    def presenter(self, detail: Detail) -> Presenter:
        if detail not in self._presenters:
            self._presenters[detail] = presenter_for(self._game, self._words, self.names, detail)
        return self._presenters[detail]
