"""What can be checked without playing: that the parts load, have their methods, and name everything."""

import pickle
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from spieltisch.checking.probe import Probe
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game, tidy
from spieltisch.core.options import Option, Options
from spieltisch.core.position import Knowledge, Position
from spieltisch.core.registry import GAMES, installed
from spieltisch.core.title import Title
from spieltisch.text.presenter import About, Presenter
from spieltisch.text.seats import CALL_SIGNS
from spieltisch.text.words import Words

# Reads the options that the user gave.
Chooser = Callable[[Title], Options]
# Of an option with more values, only the first and the last are tried.
FEW_VALUES = 4


def overrides(thing: object, base: type, name: str) -> bool:
    return any(name in vars(kind) for kind in type(thing).__mro__ if kind not in base.__mro__)


def require(probe: Probe, owner: object, missing: Iterable[str]) -> None:
    if names := sorted(missing):
        problem = Phrase("The class lacks this, so add it: {names}.", names=", ".join(names))
        raise probe.fault(owner, names[0], problem)


def resolved(probe: Probe, title: Title, hook: str) -> Any:
    """What a "module:name" of the title names, or None if it has none."""
    name = getattr(title, hook)
    return name and probe.run(title, hook, lambda: pkgutil.resolve_name(name))


def load_title(probe: Probe, game_id: str) -> Title:
    point = installed(GAMES)[game_id]
    probe.package = point.module.partition(".")[0]
    kind = probe.run(point.value, "", point.load)
    require(probe, kind, getattr(kind, "__abstractmethods__", ()))
    title = probe.run(point.value, "", kind)
    if not isinstance(title, Title):
        raise probe.wrong_type(point.value, "", title, "Title")
    require(probe, title, (name for name in ("id", "presenter") if not hasattr(title, name)))
    if title.id != game_id:
        problem = Phrase(
            "It is {id}, but the entry point is named {name}. Give both the same name.",
            id=quoted(title.id),
            name=quoted(game_id),
        )
        raise probe.fault(title, "id", problem)
    probe.sample_cost = probe.run(title, "sample_cost", lambda: max(1, int(title.sample_cost)))
    return title


def games_to_check(probe: Probe, title: Title, choose: Chooser) -> list[Game]:
    """The game with the user's options. Without any: the defaults, and then each option changed in turn."""

    def refusable(work: Callable[[], Any]) -> Any:
        """Its result, or its `InputError`, which need not be the game's fault."""

        def attempt() -> Any:
            try:
                return work()
            except InputError as error:
                return error

        return probe.run(title, "start", attempt)

    _check_options(probe, title)
    _check_start(probe, title, {option.name: option.default for option in title.options})
    usual, given = refusable(partial(Game, title, {})), refusable(partial(choose, title))
    if isinstance(usual, InputError):
        raise probe.fault(title, "options", usual.phrase)
    if given:
        wanted = given if isinstance(given, InputError) else refusable(partial(Game, title, given))
        if isinstance(wanted, InputError):
            raise wanted
        return [wanted]
    changes = [{option.name: value} for option in title.options for value in _other_values(option)]
    changes += [dict(variant.options) for variant in title.house_variants]
    others = (refusable(partial(Game, title, change)) for change in changes)
    return [usual, *(game for game in others if isinstance(game, Game))]


def _other_values(option: Option) -> list[Any]:
    values = option.values
    few = values if len(values) <= FEW_VALUES else (values[0], values[-1])
    return [value for value in few if value != option.default]


def _check_options(probe: Probe, title: Title) -> None:
    options: Any = title.options
    if not (isinstance(options, tuple | list) and all(isinstance(option, Option) for option in options)):
        raise probe.wrong_type(title, "options", options, "tuple[Option, ...]")
    for option in options:
        try:
            option.checked(option.default)
        except InputError:
            problem = Phrase(
                "The default of {name} is not among its values. Add it to them.", name=option.name
            )
            raise probe.fault(title, "options", problem) from None


def _check_start(probe: Probe, title: Title, options: Options) -> None:
    position = probe.typed("Position", title, "start", options)
    if getattr(position, "seats", None) not in range(1, len(CALL_SIGNS) + 1):
        problem = Phrase("Call super().__init__(seats) in it, with 1 to {most} seats.", most=len(CALL_SIGNS))
        raise probe.fault(position, "__init__", problem)
    needed = ("apply", "copy", "legal", "own_cards")
    require(probe, position, (name for name in needed if not overrides(position, Position, name)))


def check_game(probe: Probe, game: Game) -> None:
    title = game.title
    probe.enter(game)
    if game.options.get("players", game.players) != game.players:
        problem = Phrase(
            "The position has {seats} seats, whatever the option players says. Pass the option on.",
            seats=game.players,
        )
        raise probe.fault(title, "start", problem)
    knowledge = probe.typed("Knowledge", title, "knowledge", game.options)
    needed = ("copy", "learn", "observe", "sample")
    require(probe, knowledge, (name for name in needed if not overrides(knowledge, Knowledge, name)))
    _check_notation(probe, game)
    # Bots think in other processes.
    probe.run(title, "__init__", lambda: pickle.dumps(game))


def _check_notation(probe: Probe, game: Game) -> None:
    notation = probe.call(game.title, "notation", game.options)
    pairs = notation.items() if isinstance(notation, Mapping) else ()
    if not pairs or not all(isinstance(action, int) and isinstance(step, str) for action, step in pairs):
        raise probe.wrong_type(game.title, "notation", notation, "dict[int, str]")
    for action, step in pairs:
        if not step or step != tidy(step):
            problem = Phrase(
                "The step {step} does not read back from a record. Write it in lower case, with single "
                "spaces.",
                step=quoted(step),
            )
            raise probe.fault(game.title, "notation", problem)
        if game.actions[step] != action:
            problem = Phrase(
                "The step {step} does not read back: it stands for the actions {one} and {other}. "
                "Give each a step of its own.",
                step=quoted(step),
                one=action,
                other=game.actions[step],
            )
            raise probe.fault(game.title, "notation", problem)


def check_about(probe: Probe, title: Title) -> None:
    probe.enter(None)
    kind = resolved(probe, title, "presenter")
    if not (isinstance(kind, type) and issubclass(kind, Presenter)):
        raise probe.wrong_type(title, "presenter", kind, "Presenter")
    require(probe, kind, [*kind.__abstractmethods__, *([] if hasattr(kind, "about") else ["about"])])
    about = kind.about
    if not isinstance(about, About):
        raise probe.wrong_type(kind, "about", about, "About")
    for option in title.options:
        if option.name not in about.options:
            problem = Phrase(
                "The option {name} has no words. Say in About.options what it means.", name=option.name
            )
            raise probe.fault(kind, "about", problem)
    words = probe.run(title, "package", lambda: Words("en", title.package))
    phrases = [about.name, about.pitch, about.credit, *about.options.values(), *about.option_names.values()]
    for phrase in [*phrases, *(phrase for values in about.values.values() for phrase in values.values())]:
        if not (isinstance(phrase, Phrase) and phrase.text):
            raise probe.wrong_type(kind, "about", getattr(phrase, "text", phrase), 'Phrase("...")')
        probe.run(kind, "about", partial(words.phrase, phrase))
    probe.run(kind, "about", lambda: about.full_length(words))
    try:
        words.page(title.package, "rules")
    except StopIteration:
        problem = Phrase("The rules page is missing. Write it, and list it in the package's data.")
        raise probe.fault("locale/rules.en.md", "", problem) from None
