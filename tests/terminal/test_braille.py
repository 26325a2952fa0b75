"""The layout for a display of 40 cells, measured by liblouis itself."""

import re

import pytest

import spieltisch
from spieltisch import Record
from spieltisch.text.presenter import presenter_for
from spieltisch.text.questions import Questions
from spieltisch.text.words import Words
from tests.printing.louis import louis, needs_liblouis
from tests.running import run
from tests.terminal.pty import pexpect, terminal

pytestmark = needs_liblouis
LIMITS = {"max_deals": 1, "max_turns": 12}


def too_long(text, language):
    lines = text.splitlines()
    return [line for line, cells in zip(lines, louis(lines, language), strict=True) if len(cells) > 40]


def arguments(game, language, save):
    options = [f"-o{name}={limit}" for name, limit in LIMITS.items() if name in game.options]
    return ["play", game.id, *options, "--lang", language, "--effort=10", "--seed=1", "--save", save]


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_whole_game_with_every_question_fits_a_narrow_terminal(game_id, language, tmp_path):
    game, save = spieltisch.load(game_id), tmp_path / "game.json"
    presenter = presenter_for(game, Words(language), ["A", "B", "C", "D"][: game.players])
    questions = [presenter.words.phrase(question.word) for question in Questions(presenter, 0, ()).all()]
    command = [*arguments(game, language, save), "--braille", "--detail=teaching", "--pace=0"]
    prompts = []
    with terminal(*command, columns=40) as child:
        child.setecho(False)
        while child.expect([r"[^\n]*> $", pexpect.EOF]) == 0:
            prompts.append(child.after)
            child.sendline(questions.pop() if questions else "1")
    told = child.told.getvalue().replace("> ", "> \n")
    assert Record.read(save).replay().outcome
    assert too_long(told, language) == []
    assert not re.search("[\x1b\b\u2190-\U0010ffff]", told)
    state = Record.read(save).game.new_state()
    for step in Record.read(save).steps:
        if state.actor == 0 and len(state.legal_steps()) > 1:
            assert f"{presenter.prompt(state.view(0))}> " in prompts
        state.play(step)


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_wrapping_cuts_nothing_from_the_rules(game_id):
    wrapped = run("rules", game_id, "--braille", "--lang=fr").stdout
    assert too_long(wrapped, "fr") == []
    assert "".join(wrapped.split()) == "".join(run("rules", game_id, "--lang=fr").stdout.split())


def test_without_liblouis_the_lines_fit_too(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        command = arguments(spieltisch.load("kafkas-halle"), "de", tmp_path / "game.json")
        told = run(
            *command, "--braille", "--names=ÄÖÜ 12345 MAXIMILIANE", typed="hilfe\n" + "1\n" * 500
        ).stdout
    assert too_long(told, "de") == []
