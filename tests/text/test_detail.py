import random

from spieltisch.text.detail import Detail
from spieltisch.text.parser import Parser
from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.text.moments import every_game, every_language, games, moments, speaker


def told(state, detail, language="en", seat=0, since=0):
    history = state.view(seat).memory.history.since(since)
    return speaker(state, language, detail=detail).sentences(history, seat)


def test_a_trick_at_each_level():
    state = dealt(PLAIN_HANDS)
    trick(state, "ask-2 moon-4 sun-3 moon-obelisk sun-7")
    assert told(state, Detail.BRIEF)[1:] == [
        "Cleo for Anna: Moon 4.",
        "Ben: Sun 3.",
        "Cleo: Moon Obelisk.",
        "Dora: Sun 7.",
        "Anna takes 14 souls and Moon Obelisk.",
    ]
    assert told(state, Detail.TEACHING)[1] == (
        "Anna asks Cleo for a Moon card. Whoever is asked chooses the card, and it counts for the asker."
    )
    commands = Parser(speaker(state, detail=Detail.BRIEF), state.view(0))
    assert commands.parse("last 1").lines == ["Anna takes 14 souls and Moon Obelisk."]


@every_game
@every_language
def test_brief_is_shorter_and_teaching_adds_each_rule_once(game_id, language):
    for *_, end in games(game_id):
        brief, normal, teaching = (told(end, level, language) for level in Detail)
        assert len("".join(brief)) < 0.7 * len("".join(normal))
        rules = [taught.removeprefix(plain) for plain, taught in zip(normal, teaching, strict=True)]
        rules = [rule for rule in rules if rule]
        assert len(set(rules)) == len(rules) >= 4
        assert not set(rules) & set(teaching)


@every_game
def test_brief_tells_apart_any_two_steps_that_leave_different_tables(game_id):
    for state in moments(game_id, every=6):
        for seat in {state.actor, (state.actor + 1) % state.game.players}:
            words, tables = speaker(state), {}
            for step in state.legal_steps()[-8:]:
                after = state.copy()
                after.play(step)
                after.play_chance(random.Random(1))
                view = after.view(seat)
                task = words.ending(view) if view.outcome else words.task(view)
                heard = (*told(after, Detail.BRIEF, seat=seat, since=state.step_count), task)
                table = words.table(view) + words.hand(view)
                assert tables.setdefault(heard, table) == table
