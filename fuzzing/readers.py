"""Atheris on the readers of records, commands, variants and weights, interpreted so that it sees the rules.

From the repository's root, after pip install atheris:

    python -m fuzzing.readers records -max_total_time=300
    python -m fuzzing.readers commands -max_total_time=300
    python -m fuzzing.readers variants -max_total_time=300
    python -m fuzzing.readers weights -max_total_time=300

It stops at the first exception that is no `InputError`, and writes that input to a file named crash-...
"""

import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path

import atheris

os.environ["SPIELTISCH_INTERPRETED"] = "1"

import spieltisch
from fuzzing.weights import play_by_weights, some_weights
from spieltisch.text.commands import KEYWORDS, Move
from spieltisch.text.parser import Parser
from spieltisch.text.presenter import presenter_for
from spieltisch.text.seats import shown_names
from spieltisch.text.variant_file import as_toml, from_toml
from spieltisch.text.words import LANGUAGES, Words
from tests.playing import random_state

GAMES = [spieltisch.load(game_id) for game_id in spieltisch.game_ids()]
STATES = [random_state(game, steps, steps) for game in GAMES for steps in (35, 48, 61)]
SITUATIONS = [
    (presenter_for(state.game, Words(language), shown_names([], state.game.players)), state, state.view(seat))
    for state in STATES
    for language in LANGUAGES
    for seat in (0, 1, None)
]
COMMANDS = [Parser(presenter, view, keywords=KEYWORDS) for presenter, _, view in SITUATIONS]


def read_record(data):
    with contextlib.suppress(spieltisch.InputError):
        record = spieltisch.Record.from_json(data)
        state = record.replay()
        record.outcome(state)
        presenter = presenter_for(record.game, Words("en"), shown_names(record.players, record.game.players))
        presenter.sentences(state.view(None).memory.history, None)
        assert spieltisch.Record.from_json(record.to_json().encode("utf-8", "backslashreplace")) == record


def parse_command(data):
    """The first byte picks the situation, and the rest is the typed line."""
    number = (data[0] if data else 0) % len(SITUATIONS)
    state = SITUATIONS[number][1]
    meaning = COMMANDS[number].parse(data[1:].decode("utf-8", "surrogateescape"))
    assert not isinstance(meaning, Move) or meaning.step in state.legal_steps()


def read_variant(data):
    """The first byte picks the game, and the rest is the file."""
    title = GAMES[(data[0] if data else 0) % len(GAMES)].title
    try:
        game = spieltisch.load(title.id, **from_toml(title, data[1:], "variant.toml", {}))
    except spieltisch.InputError as error:
        assert Words("de").phrase(error.phrase)
        return
    assert spieltisch.load(title.id, **from_toml(title, as_toml(game).encode(), "again.toml", {})) == game
    presenter_for(game, Words("fr")).differences()
    random_state(game, 1, 20)


def some_variants():
    for number, game in enumerate(GAMES):
        lines = [f"{name} = {json.dumps(value)}" for name, value in game.options.items()]
        texts = ["\n".join(lines), *lines, 'cards = "all=1"', "[cards]\nall = 2", 'cards = ["all=1"]']
        yield from (bytes([number]) + text.encode() for text in texts)


def some_records():
    more = {"players": ["a", "b"], "ended": {"reason": "resigned", "seat": 1}, "practice": True}
    for game in GAMES:
        for steps in (0, 3, 40):
            record = json.loads(spieltisch.Record.of(random_state(game, 1, steps)).to_json())
            yield from (json.dumps(fields).encode() for fields in (record, record | more))


def some_commands():
    for number, (presenter, _, view) in enumerate(SITUATIONS):
        words = [question.word for question in Parser(presenter, view).questions.all()] + list(KEYWORDS)
        lines = [" ".join(presenter.labels(view, step)) for step in view.legal_steps()[:4]]
        lines += [f"{presenter.words.phrase(word)} 2" for word in words[number % 3 :: 3]]
        yield from (bytes([number]) + line.encode() for line in ["1", *lines])


def main():
    target, samples = {
        "records": (read_record, some_records),
        "commands": (parse_command, some_commands),
        "variants": (read_variant, some_variants),
        "weights": (play_by_weights, some_weights),
    }[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples()):
            target(sample)
            Path(corpus, str(number)).write_bytes(sample)
        atheris.instrument_all()
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]], target)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
