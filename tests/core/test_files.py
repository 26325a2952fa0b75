import json

import pytest

from spieltisch.core.errors import InputError
from spieltisch.core.files import parsed_json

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
