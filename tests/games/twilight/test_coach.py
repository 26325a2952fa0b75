import re

from spieltisch.games.twilight.coach.foresight import sure_hand, trick_with
from spieltisch.games.twilight.rules.match import cult_at
from tests.coaching import memory, warnings, why
from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.text.moments import game_of, moments


def test_a_sanctuary_is_explained_by_the_souls_that_it_multiplies():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-3 sun-hierarch moon-7")
    assert why(state, "play sun-obelisk").startswith(
        "It secures the trick with Sun Obelisk in it, so the multiplier of Sun rises from 0 to 3, on 11 souls"
    )


def test_an_unsafe_trick_names_the_cards_that_can_still_take_it():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-3 sun-3 ask-0")
    assert why(state, "play moon-high-priest").endswith(
        "Nothing can change that but Sun Purgatory and Sun Hierarch."
    )


def test_the_trials_tell_what_a_rival_would_cost():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-3 sun-hierarch")
    text = why(state, "play moon-4", "play moon-obelisk")
    assert text.startswith("It holds back Moon Obelisk, since this trick is not safe. In the trials Moon")
    ours, theirs, rival_ours, rival_theirs = map(int, re.findall(r"\d+", text))
    assert ours - theirs > rival_ours - rival_theirs
    assert 'after "play Moon Obelisk"' in text


def test_throwing_away_the_last_sanctuary_is_warned_of_but_not_the_first():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-purgatory sun-purgatory moon-4 sun-4 moon-3 sun-hierarch")
    assert warnings(state) == {}
    trick(state, "moon-altar sun-5 sun-high-priest moon-temple sun-6 moon-novice")
    trick(state, "sun-3 moon-5 sun-7 moon-hierarch moon-adept sun-priest")
    assert "play moon-obelisk" in state.legal_steps()
    assert warnings(state) == {
        "play moon-obelisk": "Your cult will lose its last sanctuary, and score nothing in this deal. "
        "Go ahead?"
    }


def test_a_card_that_loses_the_match_is_warned_of_and_does_lose_it():
    warned = 0
    for seed in range(40):
        for state in list(game_of("twilight", {"max_deals": 1}, seed))[-9:-1]:
            for step, warning in warnings(state).items():
                if "lose the game" in warning:
                    end = state.copy()
                    end.play(step)
                    while end.actor is not None:
                        end.play(end.legal_steps()[-1])
                    assert end.outcome.winners
                    assert state.actor not in end.outcome.winners
                    warned += 1
    assert warned


def test_a_trick_that_is_called_safe_is_taken_and_a_deduced_card_is_held():
    safe = deduced = 0
    for state in moments("twilight"):
        knowledge, position = state.view(state.actor).knowledge, state._position
        for place in range(4):
            assert sure_hand(knowledge, place) & ~position.hand(place) == 0
            deduced += sure_hand(knowledge, place) != knowledge.seen_in(place)
        for card in (action for action in position.legal() if action < 28):
            outlook = trick_with(knowledge.position, card)
            if outlook.falls_to(outlook.leader):
                assert takers(position, card) == {outlook.leader}
                safe += 1
    assert min(safe, deduced) > 10


def takers(position, action):
    """The cults that can end up with the trick."""
    after = position.copy()
    after.log = events = []
    after.apply(action)
    ends = [event for event in events if event.kind.startswith("trick")]
    if ends:
        return {cult_at(ends[0].facts[1]) if ends[0].kind == "trick-taken" else None}
    return set().union(*(takers(after, following) for following in after.legal()))


def test_the_memory_aid_lists_the_unseen_cards_and_what_the_backs_betray():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-3 sun-hierarch")
    aid = memory(state, 0)
    assert aid["Moon cards not yet seen"] == "4, 5, 6, 7, Altar, Temple, Obelisk"
    assert aid["Cleo"] == "Moon 4, Moon 5, Moon 6, Moon 7, Moon Altar, Moon Temple, Moon Obelisk"
    assert aid["Ben"] == "6 unknown Sun cards"
    assert "Anna" not in aid
