import json
from unittest.mock import Mock

import pytest

from spieltisch.core.errors import InputError
from spieltisch.core.files import (
    FileTakenError,
    check_writable,
    free_path,
    parsed_json,
    write_whole,
    written_whole,
)
from spieltisch.text.words import Words

UTFS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
# Guessing from the look of the text gets these wrong.
NAMES = [["Jörg"], ["Ö", "ÉLÉÉ"], ["Søren€", "é", "Jörg", "Ö"], ["Þór", "Ñandú¿"], ["coding: cp1252 ü"]]


@pytest.mark.parametrize("encoding", [*UTFS, "cp1252"])
def test_names_in_a_short_file_are_read_as_they_were_written(encoding):
    for names in NAMES if encoding == "cp1252" else [*NAMES, ["李雷", "Дима", "😀"]]:
        for spaces in (0, 1, 40):
            text = " " * spaces + json.dumps({"players": names}, ensure_ascii=False)
            assert parsed_json(text.encode(encoding)) == {"players": names}


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(InputError, match="not text"):
        parsed_json(b'{"players": ["\x81"]}')


def test_a_file_that_comes_during_the_writing_is_not_replaced(tmp_path):
    path = tmp_path / "notes.txt"
    check_writable(path, replace=False)
    with pytest.raises(FileTakenError), written_whole(path, replace=False) as file:
        file.write(b"ours")
        path.write_text("theirs")
    with pytest.raises(FileTakenError, match="--replace"):
        check_writable(path, replace=False)
    assert (path.read_text(), [*tmp_path.iterdir()]) == ("theirs", [path])


@pytest.mark.parametrize("links", [True, False])
def test_only_an_empty_file_is_replaced_unasked(tmp_path, monkeypatch, links):
    if not links:
        monkeypatch.setattr("os.link", Mock(side_effect=PermissionError))
    new, empty = tmp_path / "new", tmp_path / "empty"
    empty.touch()
    for path in (new, empty):
        write_whole(path, "first", replace=False)
        with pytest.raises(FileTakenError):
            write_whole(path, "second", replace=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first", "first"]


def test_a_free_name_is_free_with_every_ending(tmp_path):
    assert free_path(tmp_path / "a.html", ".csv").name == "a.html"
    (tmp_path / "a.html").touch()
    (tmp_path / "a-2.csv").touch()
    assert free_path(tmp_path / "a.html", ".csv").name == "a-3.html"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"steps": ["dea', "die Datei ist unvollständig"),
        ('{"steps": [1, ', "die Datei ist unvollständig"),
        ('{"a": 1 "b": 2}', "ein Komma oder eine schließende Klammer fehlt"),
        ('{"a": "\\q"}', "das gehört nicht hierher"),
    ],
)
def test_what_is_wrong_with_json_is_said_in_the_players_language(text, cause):
    with pytest.raises(InputError) as refusal:
        parsed_json(text)
    assert Words("de").phrase(refusal.value.phrase).endswith(f": {cause}.")
