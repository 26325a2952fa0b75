import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.printing.louis import needs_liblouis
from tests.running import complaint, run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


def test_a_pdf_follows_the_options(folder):
    result = run("print", "Hera and Zeus", "--output=a.PDF", "--paper=letter", "--large-print", "--lang=de")
    assert (result.exit_code, result.stdout) == (0, "Gespeichert in a.PDF.\n")
    pdf = PdfReader(folder / "a.PDF")
    assert (pdf.metadata.title, round(pdf.pages[0].mediabox.width)) == ("Blitz und Donner", 612)
    assert len(pdf.pages) > 8


@needs_liblouis
def test_the_ending_chooses_the_kind_of_braille(folder):
    for name in ("a.brf", "a.txt"):
        assert run("print", "detonator", "--output", name, "--cells=20", "--lines=10").exit_code == 0
    assert (folder / "a.brf").read_bytes().startswith(b",DETONATOR3 KEY TO\r\n")
    first = (folder / "a.txt").read_text("utf-8").partition("\f")[0].splitlines()
    assert (first[0], len(first)) == ("⠠⠙⠑⠞⠕⠝⠁⠞⠕⠗⠒⠀⠅⠑⠽⠀⠞⠕", 10)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--output=old.pdf --paper=A5", "There is no paper size 'A5'. The sizes: A4, Letter."),
        ("--output=a.brf --paper=", "There is no paper size ''."),
        (
            "--output=a.doc",
            "must end in .pdf, in .brf for an embosser, or in .txt for Unicode braille, not in '.doc'",
        ),
        ("--output=a", "needs an ending"),
        ("--output=a.brf --cells=11", "A braille line takes 12 to 100 cells, not '11'."),
        ("--output=a.brf --cells=wide", "A braille line takes 12 to 100 cells, not 'wide'."),
        ("--output=a.txt --lines=0", "A braille page takes 4 to 100 lines, not '0'."),
        ("--output=a.txt --lines=101", "A braille page takes 4 to 100 lines, not '101'."),
        ("--output=nowhere/a.pdf", "Cannot write nowhere"),
        ("--output=old.pdf/a.pdf", "Cannot write old.pdf"),
        ("--output=folder.pdf", "Cannot write folder.pdf: it is not a regular file."),
        ("--output=a.pdf --paper=B4 --lang=fr", "Format de papier inconnu\xa0: 'B4'."),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(folder, arguments, message):
    (folder / "old.pdf").write_text("old")
    (folder / "folder.pdf").mkdir()
    assert message in complaint("print", "twilight", *arguments.split())
    assert sorted(path.name for path in folder.rglob("*")) == ["folder.pdf", "old.pdf"]
    assert (folder / "old.pdf").read_text() == "old"


def test_without_liblouis_labels_and_key_say_how_to_get_it(folder, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "apt install liblouis-bin" in complaint("print", "detonator", "--output=a.brf")
    assert [*folder.iterdir()] == []
    assert run("print", "detonator", "--output=a.pdf").exit_code == 0
    key = " ".join(PdfReader(folder / "a.pdf").pages[-1].extract_text().split())
    assert "liblouis-bin" in key
    assert "q queen 4" in key


@needs_liblouis
def test_only_the_pdf_needs_the_extra(folder):
    def without_reportlab(name):
        program = "import sys; sys.modules['reportlab'] = None; from spieltisch.cli import main; main()"
        command = [sys.executable, "-c", program, "print", "kafkas-halle", "--output", name]
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    assert without_reportlab("a.brf").returncode == 0
    refused = without_reportlab("a.pdf")
    assert refused.returncode == 2
    assert 'pip install ".[print]"' in refused.stderr
    assert [path.name for path in folder.iterdir()] == ["a.brf"]


def test_a_file_is_replaced_only_on_request(folder):
    (folder / "notes.pdf").write_text("mine")
    assert "--replace" in complaint("print", "detonator", "--output=notes.pdf")
    assert (folder / "notes.pdf").read_text() == "mine"
    assert run("print", "detonator", "--output=notes.pdf", "--replace").exit_code == 0
    assert (folder / "notes.pdf").read_bytes().startswith(b"%PDF")
