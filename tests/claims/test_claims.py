from itertools import chain, islice

from spieltisch.authoring.coach import Reason
from spieltisch.games.hera_and_zeus.coach.reasons import HeraReasonFinder
from spieltisch.games.hera_and_zeus.rules.cards import NAMES
from tests.claims.harness import Case, checked, claims_of, seeded_cases, sentences_of, stored_cases
from tests.games.hera_and_zeus.situations import opened
from tests.text.moments import every_game


@every_game
def test_every_sentence_has_a_check_and_occurs_and_is_true(game_id):
    claims = claims_of(game_id)
    assert set(claims.claim.checks) == sentences_of(game_id)
    seeded = (islice(seeded_cases(game_id, seed), 0, 120, 12) for seed in range(len(claims.TABLES)))
    cases = chain(stored_cases(game_id), claims.by_hand(), *seeded)
    results = [result for case in cases for result in checked(case)]
    assert [fault for _, fault in results if fault] == []
    assert {key for key, _ in results} == sentences_of(game_id)


def test_pandora_is_not_said_to_shield_a_card_and_such_a_reason_would_be_caught(monkeypatch):
    state = opened("pegasus medusa s3 pandora s2 s2 s4 s4 s5", "s4 medusa pegasus s3 s3 s2 s2 s5 s5")
    case = Case(state, "place pandora c1", [])
    assert list(checked(case)) == [("pandora-out", None)]
    shields = Reason("shields", (NAMES.index("pandora"), NAMES.index("s3")))
    monkeypatch.setattr(HeraReasonFinder, "reasons", lambda _: [shields])
    [(_, fault)] = checked(case)
    assert fault.endswith("Pandora takes the first blow, and keeps Fury 3 for later.")
