import os
import subprocess
import sys

import pytest

from spieltisch.core.home import home
from spieltisch.storage.database import default_url, open_database
from spieltisch.text.shell import shell_word


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take only text as a name")
def test_the_data_folder_may_have_a_name_that_is_no_text(tmp_path, monkeypatch):
    monkeypatch.setenv("SPIELTISCH_HOME", str(tmp_path / os.fsdecode(b"j\xf6rg's 100%41")))
    assert open_database(default_url()).path == home() / "tables.sqlite"
    pasted = subprocess.run(["bash", "-c", f"ls {shell_word(home())}"], capture_output=True, timeout=60)
    assert pasted.stdout == b"tables.sqlite\n"


def test_the_tilde_of_an_unknown_user_is_part_of_the_name(monkeypatch):
    monkeypatch.setenv("SPIELTISCH_HOME", "~nobody-at-all/games")
    assert home().name == "games"
