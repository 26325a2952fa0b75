import spieltisch
from tests.games.twilight.situations import dealt, trick


def test_easy_gives_an_opponent_a_poor_card_and_takes_a_rich_trick():
    state = dealt(["moon-7 moon-6", "moon-hierarch moon-altar", "moon-5", "sun-hierarch sun-3 sun-altar"])
    trick(state, "moon-7 ask-3 sun-3 ask-1")
    for seed in range(10):
        assert spieltisch.bot("easy", seed=seed).choose(state.view(1)) != "play moon-hierarch"
    trick(state, "moon-altar")
    for seed in range(10):
        assert spieltisch.bot("easy", seed=seed).choose(state.view(3)) == "play sun-hierarch"
