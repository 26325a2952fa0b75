"""`tests.twins` checks that an observation holds nothing hidden. These check that what it holds is true."""

import json
import random
import re
from collections import Counter

import pytest

import spieltisch
from spieltisch.core.bits import listed, size
from spieltisch.core.game import Game
from spieltisch.games.detonator.rules import cards as detonator
from spieltisch.games.hera_and_zeus.rules import cards as hera
from spieltisch.games.hera_and_zeus.rules.actions import PLACE_NAMES
from spieltisch.games.kafkas_halle.rules import cards as kafka
from spieltisch.games.kafkas_halle.rules.hall import square_name, square_of
from spieltisch.games.twilight.rules import cards as twilight
from tests.lab.contestants import Coin
from tests.playing import play_on, played, viewers
from tests.test_manual import ROOT, examples

GAMES = [
    ("twilight", {"max_deals": 2}),
    ("twilight", {"players": 3, "new_moon_scores": True, "max_deals": 2}),
    ("detonator", {"players": 4, "jokers": 2, "max_turns": 90}),
    ("detonator", {"players": 2, "deck": "numbers", "max_turns": 150}),
    *[("hera-and-zeus", {"recall": recall}) for recall in ("never", "pegasus", "action")],
    ("kafkas-halle", {"max_turns": 25}),
    ("kafkas-halle", {"players": 3, "despair": True, "max_turns": 6}),
]
# Dicts whose keys are values, such as a lane's name.
BY_NAME = {"taken", "players[].lanes"}
LEAVES = {"options", "outcome", "barriers", "positions[].backs", "players[].directions"}


def is_part(cards, whole):
    return not Counter(cards) - Counter(whole)


def true_of_twilight(now, position):
    def names(cards):
        return [twilight.NAMES[card] for card in listed(cards)]

    hands = [names(position.hand(place)) for place in range(4)]
    assert now["hand"] == ([] if now["seat"] is None else hands[now["position"]])
    hidden = names(position.deck)
    for told, hand in zip(now["positions"], hands, strict=True):
        assert told["known"] in ([], hand)
        assert +Counter(told["backs"]) == Counter(card.partition("-")[0] for card in hand)
        hidden += [] if told["known"] else hand
    assert sorted(now["unseen"]) == sorted(hidden)
    assert sorted(play["card"] for play in now["trick"]) == sorted(names(position.trick))
    assert (now["waiting"], now["taken"]["sun"]["cards"]) == (
        names(position.waiting),
        names(position.sun_taken),
    )
    assert (now["totals"], now["deal"]) == (list(position.scores()), position.deal)
    if now["legal"]:
        assert now["positions"][now["turn"] if now["asked"] is None else now["asked"]]["seat"] == now["seat"]


def true_of_detonator(now, position):
    def names(cards):
        return [position.variant.names[rank] for rank in detonator.unpack(cards)]

    assert now["hand"] == ([] if now["seat"] is None else names(position.hand(now["seat"])))
    for seat, told in enumerate(now["players"]):
        hand, reserve = names(position.hand(seat)), names(position.reserve(seat))
        assert (told["hand_size"], told["reserve_size"]) == (len(hand), len(reserve))
        assert is_part(told["known"], hand) and is_part(told["known_reserve"], reserve)
        others = Counter(hand) - Counter(told["known"])
        assert bool(others) == bool(told["others_between"])
        for card in others:
            low, high = map(now["ranks"].index, told["others_between"])
            assert low <= now["ranks"].index(card) <= high
    assert (now["pile"], now["stock_size"]) == (names(position.pile), len(names(position.stock)))
    assert is_part(names(position.stock), now["unseen"])
    assert now["top"] == (position.variant.names[position.top] if position.pile else None)


def true_of_hera_and_zeus(now, position):
    def names(bag):
        return [hera.NAMES[card] for card in position.own.bags.cards_in(bag)]

    assert now["hand"] == ([] if now["seat"] is None else names(position.side(now["seat"]).hand))
    for seat, told in enumerate(now["players"]):
        side = position.side(seat)
        hand = names(side.hand)
        field = {PLACE_NAMES[place]: hera.NAMES[side.card(place)] for place in listed(side.card_places())}
        field |= {PLACE_NAMES[place]: "figure" for place in listed(side.figure)}
        pieces = {
            f"{name}{slot}": p for name, lane in told["lanes"].items() for slot, p in enumerate(lane, 1)
        }
        assert pieces.keys() == field.keys()
        for place, piece in pieces.items():
            assert piece["card"] == (field[place] if piece["face_up"] or seat == now["seat"] else None)
            assert piece["stolen"] == field[place].startswith("stolen")
        assert (told["hand_size"], told["deck_size"]) == (len(hand), size(side.deck))
        assert told["known"] == hand if seat == now["seat"] else is_part(told["known"], hand)
        for traced in told["traced"]:
            assert any(traced["card"] in (hand if at == "hand" else [field[at]]) for at in traced["places"])
        assert is_part(names(side.pile), told["discards"])
        assert len(told["discards"]) == size(side.pile) + told["hades_took_one"]
        assert told["top_discard"] == (hera.NAMES[side.top()] if side.pile else None)
        assert told["lost"] == names(side.lost)
        assert told["hades_took_one"] or is_part(names(side.deck), told["unseen"])
    assert now["turn"] == position.own.seat
    assert now["actions_left"] or now["phase"] != "acting" or now["outcome"]


def true_of_kafkas_halle(now, position):
    def names(heap):
        return [kafka.NAMES[card] for card in kafka.cards_in(heap)]

    assert now["hand"] == ([] if now["seat"] is None else names(position.hand(now["seat"])))
    hidden = Counter(names(position.deck))
    for seat, told in enumerate(now["players"]):
        hand = names(position.hand(seat))
        assert told["hand_size"] == len(hand) and is_part(told["known"], hand)
        hidden += Counter(hand) - Counter(told["known"])
        assert told["pawn"] == square_name(square_of(position.pieces, seat))
        for card, (files, ranks) in told["directions"].items():
            assert files + 16 * ranks == position.hall.step(seat, position.quarters, kafka.NAMES.index(card))
    assert Counter(now["unseen"]) == hidden
    assert (now["discards"], now["deck_size"]) == (names(position.discards), kafka.total(position.deck))
    assert (now["phase"] == "answering" and bool(now["legal"])) == ("allow" in now["legal"])
    if now["phase"] == "trading" and now["legal"]:
        assert now["players"][now["pending"]["target"]]["known"] == names(position.hand(position.target))


def keys_in(value, path=""):
    if isinstance(value, list):
        return {key for entry in value for key in keys_in(entry, f"{path}[]")}
    if not isinstance(value, dict) or path in LEAVES:
        return set()
    if path in BY_NAME:
        return {key for entry in value.values() for key in keys_in(entry, f"{path}.*")}
    paths = {f"{path}.{key}".lstrip("."): entry for key, entry in value.items()}
    return {*paths, *(key for inner, entry in paths.items() for key in keys_in(entry, inner))}


def documented(heading):
    sections = (ROOT / "docs" / "observations.md").read_text("utf-8").split("\n## ")
    [section] = [text for text in sections if heading in text.partition("\n")[0]]
    return {
        key for cell in re.findall(r"^\| (`.*?) \|", section, re.M) for key in re.findall("`(.*?)`", cell)
    }


@pytest.mark.parametrize("game_id", dict(GAMES))
def test_an_observation_agrees_with_the_true_state_and_with_the_manual(game_id):
    check, keys = globals()[f"true_of_{game_id.replace('-', '_')}"], set()
    for seed, options in enumerate(options for one, options in GAMES if one == game_id):
        state, rng = spieltisch.load(game_id, **options).new_state(), random.Random(seed)
        while True:
            for seat in viewers(state.game):
                now = state.view(seat).observation()
                assert json.loads(json.dumps(now)) == now
                assert (now["seat"], now["actor"]) == (seat, state.actor)
                assert now["legal"] == (state.legal_steps() if seat == state.actor else [])
                check(now, state._position)
                keys |= keys_in(now)
            if state.outcome:
                break
            play_on(state, rng, rng.randint(1, 3))
        assert now["outcome"]["winners"] == list(state.outcome.winners)
    assert keys == documented("Every game") | documented(f"`{game_id}`")


@pytest.mark.parametrize("game_id", dict(GAMES))
def test_an_observation_may_be_changed_and_is_true_in_a_sample(game_id):
    view = play_on(spieltisch.load(game_id).new_state(), random.Random(1), 60).view(0)
    before = json.dumps(view.observation())
    for value in view.observation().values():
        if isinstance(value, list | dict):
            value.clear()
    sample = view.sample(1)
    assert json.dumps(view.observation()) == before == json.dumps(sample.view(0).observation())
    globals()[f"true_of_{game_id.replace('-', '_')}"](sample.view(1).observation(), sample._position)


def test_a_game_without_keys_of_its_own_gives_its_events():
    now = played(Game(Coin(), {}), ["toss tails"]).view(0).observation()
    assert now.keys() == documented("Every game") | {"events"}
    assert now["events"] == [{"kind": "step", "facts": [1], "secret": []}]


def test_the_manuals_example_runs(capsys):
    exec(*examples("observations.md", "python"), {})
    assert "'play " in capsys.readouterr().out
