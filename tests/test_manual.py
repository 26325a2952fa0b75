import re
from pathlib import Path

import pytest

import spieltisch

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_python_example_plays_a_whole_game(capsys):
    [example] = examples("python.md", "python")
    exec(example, {})
    assert spieltisch.Record.from_json(capsys.readouterr().out.partition("\n")[2]).replay().outcome


def test_the_example_record_replays():
    [example] = examples("records.md", "json")
    assert spieltisch.Record.from_json(example).replay().steps == ["deal 7", "deal k"]


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in spieltisch.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
