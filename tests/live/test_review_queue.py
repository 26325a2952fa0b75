import json
from pathlib import Path

from spieltisch.live.review_queue import STORED_REVIEW


def test_the_reviews_that_the_first_release_stored_open_whole():
    texts = Path(__file__).with_name("reviews-1.jsonl").read_text("utf-8").splitlines()
    assert len(texts) == 4
    for text in texts:
        review = STORED_REVIEW.validate_json(text)
        assert json.loads(STORED_REVIEW.dump_json(review)) == json.loads(text)
        assert all(verdict.taken.step == verdict.played for verdict in review.verdicts)
        assert any(reason.kind and reason.facts for verdict in review.verdicts for reason in verdict.reasons)
