"""What a game's folder offers through the entry points `spieltisch.games`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from spieltisch.core.errors import Phrase, quoted, with_nearest
from spieltisch.core.options import Conflict, Option, OptionError, Options, TextOption, Value
from spieltisch.core.position import Knowledge, Position

AnyPosition = TypeVar("AnyPosition", bound=Position, default=Any)


class Responses(NamedTuple):
    """How seats respond to another player's action, so that a table can pass for them on their order."""

    # The step that lets the action pass. It is legal whenever a seat is asked to respond, and only then.
    pass_step: str
    # The number of a position's turn.
    turn: Callable[[Any], int]
    # The `OrderBook`, as "module:name". With one, a player can answer ahead of time.
    orders: str | None = None


class HouseVariant(NamedTuple):
    """A variant that is offered beside the printed game."""

    # For `--variant NAME` and links: lower-case letters, digits and hyphens.
    name: str
    label: Phrase
    options: Options
    # How long a game lasts: about so many minutes, or from the first number to the second.
    minutes: int | tuple[int, int]


class Title(ABC, Generic[AnyPosition]):
    """A game's rules, defined in its package's `__init__.py`. `options` arrive complete and checked."""

    id: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()
    house_variants: ClassVar[tuple[HouseVariant, ...]] = ()
    # As "module:name", so that words and drawing are imported only when the game is shown.
    presenter: ClassVar[str]
    # Draws the table in a terminal. Without it the terminal shows the presenter's lines.
    picture: ClassVar[str | None] = None
    # The `Policy` that steers `easy` and `search`. Without it they play on at random.
    policy: ClassVar[str | None] = None
    # The class of the game's own strongest bot.
    expert: ClassVar[str | None] = None
    # The material options with which the expert still plays well. If another differs, `search` plays for it.
    expert_reads: ClassVar[tuple[str, ...]] = ()
    # The `Levels`: how much `level-1` to `level-6` think and overlook, if the usual settings do not suit.
    levels: ClassVar[str | None] = None
    # The `Features` from which the network learns. Without them it learns from hashed events and cards.
    features: ClassVar[str | None] = None
    # The package of the table in the browser. Without one the browser shows the presenter's lines.
    board: ClassVar[str | None] = None
    # For a game in which players respond to an action out of turn.
    responses: ClassVar[Responses | None] = None
    # The function that gives a view's own keys of `View.observation`. Without it the events stand in.
    observation: ClassVar[str | None] = None
    # The `Encoding` for learning agents, likewise as "module:name". The arena needs none.
    tensor: ClassVar[str | None] = None
    # The class that gives reasons for hints, warns of mistakes and keeps the memory aid.
    coach: ClassVar[str | None] = None
    # The `Foresight` that tells hints and reviews which results are certain, and how near the limit is.
    foresight: ClassVar[str | None] = None
    # The package of the first lesson.
    lesson: ClassVar[str | None] = None
    # The `Paper`: summary card, deck for the braille labels, and any further sheets.
    paper: ClassVar[str | None] = None
    # The `StudyTerms`: what the workshop and a study count. Without them a game's length is in moves.
    study_terms: ClassVar[str | None] = None
    # About how many steps take as long as one sample. `spieltisch check` draws fewer of slow ones.
    sample_cost: ClassVar[int] = 20

    @property
    def package(self) -> str:
        return type(self).__module__

    def option(self, name: str) -> Option:
        for option in self.options:
            if option.name == name:
                return option
        known = [option.name for option in self.options]
        reason = Phrase(
            "{game} has no option {name}. Its options: {known}.",
            game=self.id,
            name=quoted(name),
            known=", ".join(known),
        )
        raise OptionError(with_nearest(reason, name, known), (name,))

    def completed(self, given: Mapping[str, object]) -> dict[str, Value]:
        """Every option, checked and in its tidy spelling. They may still conflict."""
        try:
            chosen = {name: self.option(name).checked(value) for name, value in given.items()}
            options = {option.name: chosen.get(option.name, option.default) for option in self.options}
            for option in self.options:
                if isinstance(option, TextOption) and options[option.name] != option.default:
                    options[option.name] = option.tidied(str(options[option.name]), options)
        except OptionError as error:
            raise OptionError(error.phrase.of(self.package), error.options, error.entry) from None
        return options

    def check_conflicts(self, options: Options) -> None:
        if conflict := self.conflict(options):
            phrase, about = conflict if isinstance(conflict, Conflict) else (conflict, ())
            raise OptionError(phrase.of(self.package), about)

    def conflict(self, options: Options) -> Phrase | Conflict | None:
        """Why these options cannot go together: the condition, and the numbers that break it."""
        return None

    def sides(self, options: Options) -> tuple[tuple[int, ...], ...] | None:
        """The seats that always win together, or None where each plays alone."""
        return None

    def shows_if_forced(self, position: AnyPosition) -> bool:
        """Whether everyone can tell if the actor has just one step. It may go by public facts alone."""
        return False

    def is_pass(self, step: str) -> bool:
        return self.responses is not None and step == self.responses.pass_step

    @abstractmethod
    def start(self, options: Options) -> Position:
        """The position before the first step."""

    @abstractmethod
    def knowledge(self, options: Options) -> Knowledge:
        """The knowledge of someone who has seen nothing yet."""

    @abstractmethod
    def notation(self, options: Options) -> Mapping[int, str]:
        """The step for each action, chance's too. Steps that these options never allow may be listed."""

    @abstractmethod
    def refusal(self, position: AnyPosition, action: int) -> Phrase:
        """The rule that forbids an action of the notation in a running game, from what its actor sees."""
