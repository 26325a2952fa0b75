"""The parts that a game may leave out: rules of thumb, a tensor and a board."""

import html
import importlib
import re
from functools import partial

from spieltisch.authoring.board import Scene
from spieltisch.bots.policy import Policy
from spieltisch.checking.definition import resolved
from spieltisch.checking.knowledge import SAMPLED_STEPS, blank, follow
from spieltisch.checking.probe import Probe
from spieltisch.checking.traces import Trace, choices, look_at, walk
from spieltisch.checking.words import presenter_in, views
from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.position import CHANCE, OVER, Knowledge, Position
from spieltisch.core.tensor import Encoding, TensorWriter
from spieltisch.text.words import LANGUAGES

PLAYOUT_STEPS = 60


def check_policy(probe: Probe, trace: Trace) -> None:
    game, kind = trace.game, resolved(probe, trace.game.title, "policy")
    if not (isinstance(kind, type) and issubclass(kind, Policy)):
        raise probe.wrong_type(game.title, "policy", kind, "Policy")
    for moment, position in walk(probe, trace, trace.moments(3, SAMPLED_STEPS)):
        [(_, knowledge)] = follow(probe, trace, position.actor, [moment])
        policy = probe.run(kind, "__init__", partial(kind, knowledge))
        if not hasattr(policy, "playout_steps"):
            raise probe.fault(kind, "__init__", Phrase("Call super().__init__(knowledge) in it."))
        steps, dice, twin = trace.steps[:moment], Dice((trace.seed, moment)), probe.call(position, "copy")
        probe.enter(game, steps)
        for _ in range(PLAYOUT_STEPS):
            probe.at = len(steps)
            if twin.actor != CHANCE or probe.call(policy, "at_horizon", twin):
                for seat in range(game.players):
                    probe.typed("0 <= float <= 1", policy, "value", twin, seat)
            if twin.actor == OVER:
                break
            if twin.actor == CHANCE:
                choices(probe, game, twin)
                action = probe.call(twin, "random_action", dice)
            else:
                action = dice.choice(_advised(probe, game, policy, twin, dice))
            steps.append(game.notation[action])
            probe.at = len(steps)
            probe.call(twin, "apply", action)
        probe.enter(game, trace.steps)


def _advised(probe: Probe, game: Game, policy: Policy, position: Position, dice: Dice) -> list[int]:
    look, advised = look_at(probe, game, position), []
    for name in ("candidates", "playout_action", "easy_action"):
        if name == "candidates":
            actions = probe.typed("list[int]", policy, name, position)
        else:
            actions = [probe.call(policy, name, position, dice)]
            advised += actions
        if look_at(probe, game, position) != look:
            raise probe.fault(policy, name, Phrase("It changes the position. Try steps on position.copy()."))
        if not actions or any(action not in look.legal for action in actions):
            problem = Phrase("It chooses {actions}. Choose from position.legal().", actions=quoted(actions))
            raise probe.fault(policy, name, problem)
    return advised


def check_tensor(probe: Probe, trace: Trace) -> None:
    game, encoding = trace.game, resolved(probe, trace.game.title, "tensor")
    for step, look in enumerate(trace.looks[:-1]):
        if (trace.steps[step].split()[0] in encoding.chance_verbs) != (look.actor == CHANCE):
            probe.at = step + 1
            problem = Phrase(
                "It is wrong about the last step. List the first words of chance's steps, and of no others."
            )
            raise probe.fault("Encoding.chance_verbs", "", problem)
    layout = _layout(probe, encoding, blank(probe, trace), 0)
    moments = [*trace.moments(8), *([trace.length] if trace.looks[-1].actor == OVER else [])]
    for seat in (trace.seed % game.players, (trace.seed + 1) % game.players):
        for _, knowledge in follow(probe, trace, seat, moments):
            if _layout(probe, encoding, knowledge, seat) != layout:
                problem = Phrase(
                    "Its fields change during the game. Always write the same ones, with the same sizes."
                )
                raise probe.fault(encoding, "write", problem)


def _layout(probe: Probe, encoding: Encoding, knowledge: Knowledge, seat: int) -> list[tuple[str, int]]:
    fields: list[tuple[str, int]] = []
    probe.call(encoding, "write", TensorWriter(bytearray(), fields), knowledge, seat)
    return fields


def check_board(probe: Probe, trace: Trace) -> None:
    from spieltisch.web.render.templates import board_file, board_html

    game = trace.game
    board = probe.run(game.title, "board", lambda: importlib.import_module(game.title.board or ""))
    for name in ("board.html", "board.css"):
        if probe.run(game.title, "board", partial(board_file, game.id, name)) is None:
            problem = Phrase(
                "The file is missing. Put it in the board's folder, and list it in the package's data."
            )
            raise probe.fault(name, "", problem)
    presenter = presenter_in(probe, game, list(LANGUAGES)[trace.seed % len(LANGUAGES)])
    shown = list(views(probe, trace, trace.moments(3)))
    for view in shown:
        moment = probe.at = len(view.history)
        probe.look_as(view.seat)
        latest = tuple(event for events in view.history.since(moment - 1) for event in events)
        scene = Scene(
            presenter,
            # When a game is over, everyone sees the open view.
            shown[-1] if view.outcome else view,
            view.seat,
            tuple(view.legal_steps()),
            view.actor,
            latest,
            moment,
            ("",) * game.players,
            since_my_turn=latest,
        )
        probe.typed("dict", board, "arrange", scene)
        page = probe.run("board.html", "", partial(board_html, scene))
        buttons = {html.unescape(step) for _, step in re.findall(r"""data-step=(["'])(.*?)\1""", page)}
        for step in (step for step in scene.legal if step not in buttons):
            problem = Phrase("No button takes the legal step “{step}”. Give one that data-step.", step=step)
            raise probe.fault("board.html", "", problem)
