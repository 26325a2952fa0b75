"""A game in words. Every front end shows these sentences, and all are built from one seat's view."""

import pkgutil
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from spieltisch.core.errors import Phrase
from spieltisch.core.events import StepEvents, seen_by
from spieltisch.core.game import Game, View
from spieltisch.core.options import CardCounts, Option, Options
from spieltisch.core.outcome import Outcome
from spieltisch.core.position import Knowledge
from spieltisch.core.record import RESIGNED, Ending
from spieltisch.core.registry import find_title, game_ids, is_sound, loading
from spieltisch.core.title import HouseVariant, Title
from spieltisch.text.detail import Detail
from spieltisch.text.narrator import Narrator
from spieltisch.text.seats import short_names
from spieltisch.text.variants import DIFFERENCES, CardField, as_lines, card_differences, section
from spieltisch.text.words import Words, capitalised

_resolved = cache(pkgutil.resolve_name)

# How long a game lasts: about so many, or from the first number to the second.
Minutes = int | tuple[int, int]


class ShortForm(NamedTuple):
    name: Phrase
    minutes: Minutes
    # The options that shorten the game, for a number of players.
    options: Callable[[int], Options]


@dataclass(frozen=True)
class About:
    """A game as a list of games shows it."""

    name: Phrase
    pitch: Phrase
    credit: Phrase
    minutes: Minutes
    # What each option means, and for an option whose values are words, what each of those means.
    options: Mapping[str, Phrase]
    values: Mapping[str, Mapping[str, Phrase]] = field(default_factory=dict)
    short_form: ShortForm | None = None
    # What players see in place of each option's key.
    option_names: Mapping[str, Phrase] = field(default_factory=dict)
    # What to know of the full game's length beside its minutes.
    length_note: Phrase | None = None

    def full_length(self, words: Words) -> str:
        length = minutes_text(self.minutes, words)
        return f"{length}, {words.phrase(self.length_note)}" if self.length_note else length

    def option_name(self, key: str, words: Words) -> str:
        name = self.option_names.get(key)
        return words.phrase(name) if name else capitalised(key.replace("_", " "))


class CardNote(NamedTuple):
    name: str
    text: str


class Question(NamedTuple):
    """Something a player may ask at any time. `answer` gets the view and the rest of what was typed."""

    word: Phrase
    help: Phrase
    answer: Callable[[View[Any], str], list[str]]


class Section(NamedTuple):
    """A part of the memory aid. It has at least one item."""

    heading: str
    items: tuple[str, ...]


class Standing(NamedTuple):
    """A line of a result or of a sum: how a player or a side did."""

    name: str
    seats: tuple[int, ...]
    # Such as "204" or "3 cards left".
    figure: str = ""
    detail: str = ""
    # The cards that were hidden, such as a hand.
    hidden: tuple[Section, ...] = ()


class Pause(NamedTuple):
    """A sum to look at before the game goes on."""

    heading: str
    # What led to it, its figures, and how the game stands now.
    before: str
    standings: tuple[Standing, ...]
    after: str
    # The label of the way on, such as "Next deal".
    go_on: str


class BaseCoach:
    """What a presenter asks of a coach. This class itself serves a game that has no coach."""

    def __init__(self, presenter: "Presenter") -> None:
        self.presenter = presenter
        self.words, self.names, self.say = presenter.words, presenter.names, presenter.say

    def warning(self, view: View[Any], step: str) -> str | None:
        return None

    def memory(self, view: View[Any]) -> list[Section]:
        """The cards not yet seen, and what is known of each hand."""
        lines = self.presenter.players(view)
        return [Section(self.say("Players"), tuple(line.rstrip(".") for line in lines))]


AnyKnowledge = TypeVar("AnyKnowledge", bound=Knowledge, default=Any)


class Presenter(Narrator, Generic[AnyKnowledge]):
    """Speaks of one table, in one language. Players are named in the third person, except in `task`."""

    about: ClassVar[About]

    @cached_property
    def coach(self) -> BaseCoach:
        name = self.game.title.coach
        kind: type[BaseCoach] = _resolved(name) if name else BaseCoach
        return kind(self)

    @abstractmethod
    def task(self, view: View[AnyKnowledge]) -> str:
        """Who must do what, while a seat is to act. The view's own seat is addressed as "you"."""

    @abstractmethod
    def status(self, view: View[AnyKnowledge]) -> str:
        """The key facts for a prompt line, in 24 characters or fewer."""

    def prompt(self, view: View[AnyKnowledge]) -> str:
        """For the seat that is to act. With the sign that follows it, it fits a line of 40 braille cells."""
        return self.say("{status}, your turn", status=self.status(view))

    @abstractmethod
    def labels(self, view: View[AnyKnowledge], step: str) -> tuple[str, ...]:
        """A step of the notation, legal or not, as the player types it: one label for each stage of the menu.

        No two legal steps have the same labels. A step of chance has none.
        """

    def short_labels(self, view: View[AnyKnowledge], step: str) -> tuple[str, ...]:
        """The labels for a braille line, where a capital takes a cell more."""
        return tuple(label.lower() for label in self._with_short_names.labels(view, step))

    @cached_property
    def _with_short_names(self) -> "Presenter":
        return type(self)(self.game, self.words, short_names(self.names))

    def step_text(self, view: View[AnyKnowledge], step: str) -> str:
        return " ".join(self.labels(view, step))

    def synonyms(self, view: View[AnyKnowledge], step: str) -> list[str]:
        """Other ways to type a step in full. No menu shows them."""
        return []

    def note(self, view: View[AnyKnowledge], step: str) -> str:
        """What a legal step would do, in a few words."""
        return ""

    def warning(self, view: View[AnyKnowledge], step: str) -> str | None:
        """The question to confirm before a legal step that costs dearly."""
        return self.coach.warning(view, step)

    @abstractmethod
    def hand(self, view: View[AnyKnowledge]) -> list[str]:
        """The seat's own cards, in a stable order; with an open view, everyone's."""

    @abstractmethod
    def table(self, view: View[AnyKnowledge]) -> list[str]:
        """What lies on the table. With `hand`, it is all that is needed to play."""

    @abstractmethod
    def players(self, view: View[AnyKnowledge]) -> list[str]:
        """A line for each player."""

    @abstractmethod
    def score(self, view: View[AnyKnowledge]) -> list[str]:
        """How the game stands."""

    @abstractmethod
    def cards(self) -> list[CardNote]:
        """Every kind of card, explained."""

    @abstractmethod
    def ending(self, view: View[AnyKnowledge]) -> str:
        """Why the rules ended the game."""

    def standings(self, view: View[AnyKnowledge]) -> list[Standing]:
        """For the open view of a finished game. Without any, the ending shows `score` and `hand`."""
        return []

    def pause(self, events: StepEvents) -> Pause | None:
        """For a step that ends a round, from its public events. Each player goes on when they are ready."""
        return None

    @property
    def has_pauses(self) -> bool:
        return type(self).pause is not Presenter.pause

    def pause_after(self, events: StepEvents) -> Pause | None:
        return self.pause(seen_by(None, events))

    def corners(self) -> dict[str, str]:
        """The names of cards by the sign in their corner, which a player may type instead."""
        return {}

    def questions(self) -> list[Question]:
        """This game's own, beside those that every game answers."""
        return []

    def why_ended(self, view: View[AnyKnowledge], ended: Ending | None) -> str:
        if not ended or (view.outcome and view.outcome.reason != ended.reason):
            return self.ending(view)
        if ended.reason == RESIGNED:
            return self.say("{name} resigns.", name=self.names[ended.seat])
        return self.say("{name} has ended the game.", name=self.names[ended.seat])

    def verdict(self, outcome: Outcome) -> str:
        if not outcome.winners:
            return self.say("No player wins.")
        names = self.words.listing(self.names[seat] for seat in outcome.winners)
        return self.say_n("{names} wins.", "{names} win.", len(outcome.winners), names=names)

    def rules(self) -> str:
        """The rules page, as Markdown: with what differs before its first section, and the house variants."""
        title = self.game.title
        opening, mark, rest = self.words.page(title.package, "rules", self.passages()).partition("\n## ")
        houses = [
            " ".join(
                [
                    f"**{self.words.phrase(house.label)}** (`{house.name}`).",
                    *presenter_for(Game(title, house.options), self.words).differences(),
                ]
            )
            for house in title.house_variants
        ]
        differences = section(self.words.phrase(DIFFERENCES), self.differences())
        return opening + differences + mark + rest + section(self.say("House variants"), houses)

    def passages(self) -> dict[str, str]:
        """By NAME, what replaces `<span class="NAME">...</span>` in the rules page and the summary card."""
        return {name: str(self.game.options[name]) for name in self.game.changed_material()}

    def differences(self) -> list[str]:
        """All that differs from the printed game, in plain sentences. The number of players is no part."""
        changed = (self.game.title.option(name) for name in self.game.changed_options() if name != "players")
        return [sentence for option in changed for sentence in self.difference(option)]

    def variant_lines(self) -> list[str]:
        """The differences under their heading, but only if the material has changed."""
        return as_lines(self.differences(), self.words) if self.game.changed_material() else []

    def difference(self, option: Option) -> list[str]:
        """For an option that is not at its default. A game words its own `TextOption` here."""
        if isinstance(option, CardCounts):
            return card_differences(self.card_fields(option), self.words)
        name, value = self.about.option_name(option.name, self.words), self.game.options[option.name]
        if isinstance(value, bool):
            return [self.say("{name}: on.", name=name) if value else self.say("{name}: off.", name=name)]
        if meaning := self.about.values.get(option.name, {}).get(str(value)):
            return [self.say("{name}: {value}.", name=name, value=meaning)]
        now, printed = (self.say("none") if one == "" else one for one in (value, option.default))
        return [self.say("{name}: {value} instead of {printed}.", name=name, value=now, printed=printed)]

    def card_fields(self, option: CardCounts) -> list[CardField]:
        counts = option.counts(self.game.options)
        return [
            CardField(code, self.card_name(code), printed, most, counts[code])
            for code, printed, most in option.settable(self.game.options)
        ]

    @cached_property
    def names_of_cards(self) -> tuple[str, ...]:
        return _names_of_cards(type(self), self.game, self.words)

    def card_name(self, code: str) -> str:
        """In the player's language, for a card of a `CardCounts` option."""
        return code


@lru_cache(maxsize=256)
def _names_of_cards(kind: type[Presenter], game: Game, words: Words) -> tuple[str, ...]:
    return tuple(card.name for card in kind(game, words, ()).cards())


def presenter_class(title: Title) -> type[Presenter]:
    with loading(title.id):
        found: type[Presenter] = _resolved(title.presenter)
    return found


def shown_titles() -> list[Title]:
    """The games that a list can offer: their texts load too."""
    return [find_title(game) for game in game_ids() if is_sound(game, _about)]


def _about(game: str) -> About:
    presenter = presenter_class(find_title(game))
    with loading(game):
        return presenter.about


def presenter_for(
    game: Game, words: Words, names: Sequence[str] = (), detail: Detail = Detail.NORMAL
) -> Presenter:
    """Without names it can speak of the rules and the cards, but of no table."""
    presenter = presenter_class(game.title)(game, words.including(game.title.package), names)
    presenter.detail = detail
    return presenter


def about_of(title: Title, words: Words) -> tuple[About, Words]:
    """A game's description, and the words that can say it."""
    return presenter_class(title).about, words.including(title.package)


def other_house_variants(title: Title) -> list[HouseVariant]:
    """For a menu that has the short game: those that are not the short game."""
    short = presenter_class(title).about.short_form

    def is_short(game: Game) -> bool:
        players = {name: value for name, value in game.options.items() if name == "players"}
        return short is not None and dict(game.options) == title.completed(
            {**players, **short.options(game.players)}
        )

    return [house for house in title.house_variants if not is_short(Game(title, house.options))]


def player_counts(title: Title) -> list[int]:
    """The usual number first."""
    usual = Game(title, {}).players
    values = next((option.values for option in title.options if option.name == "players"), ())
    return [usual, *(int(count) for count in values if count != usual)]


def players_text(title: Title, words: Words) -> str:
    counts = player_counts(title)
    if len(counts) == 1:
        return words.say_n("{n} player", "{n} players", counts[0])
    return words.say("{low} to {high} players", low=min(counts), high=max(counts))


def minutes_text(minutes: Minutes, words: Words) -> str:
    if isinstance(minutes, int):
        return words.say_n("about {n} minute", "about {n} minutes", minutes)
    return words.say("{low} to {high} minutes", low=minutes[0], high=minutes[1])
