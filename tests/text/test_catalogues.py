import string

import pytest

import spieltisch
from scripts import catalogues
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words, system_language
from tests.twins import NAMES


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
@pytest.mark.parametrize("domain", catalogues.domains(), ids=lambda domain: domain.name)
def test_every_sentence_is_translated_with_the_same_fields(domain, language):
    stored = {
        (message.id, message.context): message
        for message in catalogues.stored(domain, language)
        if message.id
    }
    assert stored.keys() == {
        (message.id, message.context) for message in catalogues.extracted(domain) if message.id
    }
    for message in stored.values():
        assert catalogues.is_translated(message), message.id
        if message.pluralizable:
            assert all(fields(form) | {"n"} == fields(message.id[1]) | {"n"} for form in message.string), (
                message.id
            )
        else:
            assert fields(message.string) == fields(message.id), message.id
        "".join(message.string).encode("cp1252")


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_each_rules_page_names_every_option_in_every_language(game_id):
    game = spieltisch.load(game_id)
    presenters = [presenter_for(game, Words(language), NAMES) for language in LANGUAGES]
    assert len({presenter.rules() for presenter in presenters}) == len(LANGUAGES)
    for presenter in presenters:
        for option in game.options:
            assert f"**{presenter.words.phrase(presenter.about.option_names[option])}**" in presenter.rules()
            assert f"`{option}`" not in presenter.rules()


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "fr_CA.UTF-8"}, "fr"),
        ({"LANGUAGE": "nl:fr:en", "LANG": "nl_BE"}, "fr"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_default_language_follows_the_locale(monkeypatch, environment, language):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(variable, environment.get(variable, ""))
    assert system_language() == language
