import spieltisch
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.twins import NAMES


def presenter(state, language="en"):
    return presenter_for(state.game, Words(language), NAMES[: state.game.players])


def told(state, language="en"):
    return presenter(state, language).sentences(state.view(None).history, None)


def test_a_trick_is_told_with_who_played_for_whom_and_why_it_was_won():
    state = dealt(PLAIN_HANDS)
    trick(state, "ask-2 moon-4 sun-3 moon-obelisk sun-7")
    assert told(state) == [
        "Deal 1: Anna leads.",
        "Anna asks Cleo for a Moon card.",
        "Cleo plays Moon 4 for Anna.",
        "Ben plays Sun 3.",
        "Cleo plays Moon Obelisk.",
        "Dora plays Sun 7.",
        "Anna takes the trick with Moon 4, the first of equal cards: 14 souls and Moon Obelisk.",
    ]
    assert told(state, "de")[1] == "Anna fordert von Cleo eine Mondkarte."
    assert told(state, "fr")[2] == "Cleo joue le 4 de Lune pour Anna."
    assert told(state, "fr")[4] == "Cleo joue l'Obélisque de Lune."
    assert presenter(state, "fr").gains(state.view(0), 0).startswith("La Lune a remporté 14 âmes et l'Obé")


def test_the_table_tells_each_hands_backs_and_the_trick():
    state = dealt(PLAIN_HANDS)
    trick(state, "ask-2 moon-4")
    lines = presenter(state).table(state.view(1))
    assert "In the trick: Moon 4 for Anna, from Cleo." in lines
    assert "Cleo, Moon cult: holds 6 Moon and 0 Sun." in lines


def test_the_goal_leaves_out_a_target_that_cannot_matter():
    def goal(**options):
        return presenter(spieltisch.load("twilight", **options).new_state()).goal()

    assert goal() == "The game ends at 1000 points, or after 100 deals."
    assert goal(max_deals=1, target=50) == "The highest total after 1 deal wins."
    assert goal(max_deals=2) == "The highest total after 2 deals wins."
    assert goal(max_deals=2, target=200) == "The game ends at 200 points, or after 2 deals."
