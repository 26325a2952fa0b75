"""Beginners' mistakes in the manual's example. Each must be named by its method, and in the right words."""

import pytest

import spieltisch
from tests.checking.installing import EXAMPLE, RELEASED, checked, install, mutated

TITLE, RULES, KNOWLEDGE, WORDS, BOTS = "__init__.py", "rules.py", "knowledge.py", "words.py", "bots.py"
DEAL_ONE = "rest.pop(dice.below(len(rest)))"
FINISH = 'self.finish(sum(1 << seat for seat in best), "tricks")'
TELL_DEAL = 'self.tell("deal", (seat,), secret=(card,), witnesses=1 << seat)'
TELL_PLAY = 'self.tell("play", (seat, card))'
RANDOM = ("from spieltisch import CHANCE", "import random\nfrom spieltisch import CHANCE")

# fmt: off
MISTAKES = {
    "unknown_cards": ("Seen.sample", "leaves cards unknown", KNOWLEDGE, DEAL_ONE, "card"),
    "played_again": ("Seen.sample", "already been played", KNOWLEDGE, "self.table.rest()",
        "[card for card in range(24) if all(card not in hand for hand in self.table.hands)]"),
    "card_twice": ("Seen.sample", "more often than", KNOWLEDGE, DEAL_ONE, "rest[dice.below(len(rest))]"),
    "short_hand": ("Seen.sample", "number of cards", KNOWLEDGE, "else card for card in hand]",
        "else card for card in (hand[1:] if UNSEEN in hand else hand)]"),
    "forgotten_void": ("Seen.sample", "You must follow suit", KNOWLEDGE, "self.voids.add((seat, led))",
        "pass"),
    "void_for_one_trick": ("Seen.sample", "could not have happened", KNOWLEDGE,
        "        if card not in hand:",
        "        if led is None:\n            self.voids.clear()\n        if card not in hand:"),
    "own_hand_redealt": ("Seen.sample", "own cards", KNOWLEDGE, f"{DEAL_ONE} if card == UNSEEN else card",
        "dice.below(24)"),
    "sample_in_place": ("Seen.sample", "changes the knowledge", KNOWLEDGE, "rest = self.table.copy(),",
        "rest = self.table,"),
    "sample_by_random": ("Seen.sample", "same dice", KNOWLEDGE, "dice.below",
        "__import__('random').randrange"),
    "sample_without_dice": ("Seen.sample", "same hands", KNOWLEDGE, DEAL_ONE, "rest.pop()",
        "self.voids.add((seat, led))", "pass"),
    "secret_ignored": ("Seen.sample", "keeps the secrets", KNOWLEDGE,
        "event.secret[0] if event.secret else UNSEEN", "UNSEEN"),
    "secret_assumed": ("Seen.observe", "IndexError", KNOWLEDGE, " if event.secret else UNSEEN", ""),
    "play_ignored": ("Seen.observe", "actor", KNOWLEDGE, "        seat, card = event.facts\n",
        "        return\n        seat, card = event.facts\n"),
    "shared_table": ("Seen.copy", "shares table", KNOWLEDGE, "Seen(self.table.copy())", "Seen(self.table)"),
    "voids_not_copied": ("Seen.copy", "voids", KNOWLEDGE, "twin.voids = set(self.voids)", "pass"),
    "learns_nothing": ("Seen.learn", "after learn", KNOWLEDGE, "self.table.hands[seat] = list(own_cards)",
        "pass"),
    "no_learn": ("Seen.learn", "lacks", KNOWLEDGE, "def learn", "def lern"),
    "winner_as_seat": ("Table.apply", "finish(1 << seat", RULES, FINISH, 'self.finish(best[0], "tricks")'),
    "winner_too_high": ("Table.apply", "bit set", RULES, FINISH, 'self.finish(2 << self.seats, "tricks")'),
    "no_finish": ("Table.legal", "call finish", RULES, FINISH, "pass"),
    "endless": ("Table.apply", "has not ended", RULES, FINISH,
        "self.actor, self.played, self.won = CHANCE, [], [0] * self.seats"),
    "random_in_apply": ("Table.apply", "module random", RULES, *RANDOM, "self.actor = 0",
        "self.actor = random.randrange(self.seats)"),
    "random_in_start": ("Whist.start", "module random", RULES, *RANDOM, "self.trumps = trumps",
        "self.trumps = random.random() < 0.5"),
    "global_counter": ("Table.apply", "another game", RULES, "HAND = 5",
        "HAND = 5\nGAMES = iter(range(10**6))",
        "self.actor = 0", "self.actor = next(GAMES) // 5 % self.seats"),
    "shallow_copy": ("Table.copy", "shares hands", RULES, "[list(hand) for hand in self.hands]",
        "list(self.hands)"),
    "field_not_copied": ("Table.copy", "won", RULES, "twin.won = list(self.won)", "pass"),
    "no_copy_standing": ("Table.copy", "opy", RULES, "twin.copy_standing(self)", "pass"),
    "class_attribute": ("Whist.start", "share the field played", RULES, "self.played: list[int] = []", "pass",
        "class Table(Position):", "class Table(Position):\n    played = []"),
    "no_super_init": ("Table.__init__", "super().__init__", RULES, "super().__init__(seats)", "pass"),
    "no_own_cards": ("Table.own_cards", "lacks", RULES, "def own_cards", "def my_cards"),
    "no_event": ("Table.apply", "tells no event", RULES, TELL_PLAY, "pass"),
    "no_witness": ("Table.apply", "witnesses=1 << seat", RULES, ", witnesses=1 << seat", ""),
    "witness_as_seat": ("Table.apply", "witnesses=1 << seat", RULES, "witnesses=1 << seat", "witnesses=seat"),
    "card_in_facts": ("Table.apply", "public facts", RULES, TELL_DEAL, 'self.tell("deal", (seat, card))'),
    "list_in_facts": ("Table.apply", "tuples of numbers", RULES, TELL_PLAY,
        'self.tell("play", (seat, self.won))'),
    "no_such_seat": ("Table.apply", "sets actor to 3", RULES, "(seat + 1) % self.seats", "seat + 1"),
    "legal_as_set": ("Table.legal", "list[int]", RULES, "return following or hand",
        "return set(following or hand)"),
    "void_cannot_play": ("Table.legal", "no action", RULES, "following or hand",
        "following if self.trick else hand"),
    "legal_twice": ("Table.legal", "twice", RULES, "following or hand", "following + hand"),
    "crash_with_trumps": ("Table.apply", "NameError", RULES, "suit(card) == SPADES", "suit(card) == TRUMPS"),
    "syntax_error": ("syntax_error:Whist", "SyntaxError", RULES, "HAND = 5", "HAND = = 5"),
    "no_refusal": ("Whist.refusal", "lacks", TITLE, "def refusal", "def refuse"),
    "refusal_as_text": ("Whist.refusal", "Phrase", TITLE, 'Phrase("You must follow suit.")',
        '"Follow suit."'),
    "capital_step": ("Whist.notation", "lower case", TITLE, '"play {code(card)}"', '"Play {code(card)}"'),
    "one_step_for_two": ("Whist.notation", "stands for", TITLE, '"play {code(card)}"', '"play {card % 6}"'),
    "no_steps_of_chance": ("Whist.notation", "not in the notation", TITLE, "return plays |",
        "return plays or"),
    "other_id": ("Whist.id", "entry point", TITLE, 'id = "whist"', 'id = "tricks"'),
    "odd_default": ("Whist.options", "default of players", TITLE, '"players", 3,', '"players", 5,'),
    "option_ignored": ("Whist.start", "option players", TITLE, 'int(options["players"])', "3"),
    "option_without_words": ("WhistPresenter.about", "trumps has no words", WORDS,
        ', "trumps": Phrase("Spades are trumps.")', ""),
    "step_without_words": ("WhistPresenter.labels", "no words", WORDS, "action in CARDS",
        "action in CARDS[1:]"),
    "same_labels": ("WhistPresenter.labels", "same labels", WORDS, "self.card(action)",
        "SUITS[suit(action)]"),
    "move_untold": ("WhistPresenter.sentence", "event “play”", WORDS, 'kind == "play"', 'kind == "played"'),
    "no_score": ("WhistPresenter.score", "lacks", WORDS, "def score", "def scores"),
    "field_unfilled": ("WhistPresenter.sentence", "KeyError", WORDS, 'the trick.", name=name', 'the trick."'),
    "text_for_lines": ("WhistPresenter.table", "list[str]", WORDS,
        'lines or [self.say("No card lies on the table.")]',
        '" ".join(lines)'),
    "no_rules_page": ("locale/rules.en.md", "missing", "locale/rules.en.md"),
    "illegal_advice": ("RulesOfThumb.playout_action", "position.legal()", BOTS, "position.legal()",
        "position.hands[position.actor]"),
    "tensor_grows": ("Encoding.write", "fields change", BOTS, "table.played), len(CARDS))",
        "table.played), len(CARDS) + len(table.played))"),
    "board_variable": ("board.html", "UndefinedError", "board/board.html", "won[loop", "tricks[loop"),
    "board_without_steps": ("board.html", "No button", "board/board.html", "data-step", "data-move"),
}
# fmt: on


@pytest.fixture
def fault_of(tmp_path, monkeypatch):
    def fault(mistake, name=None):
        name = name or mistake
        mutated(tmp_path, name, *MISTAKES[mistake][2:])
        monkeypatch.syspath_prepend(tmp_path)
        install(monkeypatch, name, f"{name}:Whist")
        return checked(name).fault

    return fault


@pytest.mark.parametrize("mistake", MISTAKES)
def test_it_is_named(mistake, fault_of):
    method, words = MISTAKES[mistake][:2]
    fault = fault_of(mistake)
    assert (fault.method, words in str(fault.problem)) == (method, True), str(fault.problem)


def test_the_record_is_as_short_as_can_be_and_replays(fault_of):
    """A seat can first show a void with the second card of the game."""
    fault = fault_of("forgotten_void", "shortest")
    assert spieltisch.Record.from_json(fault.record).replay().steps == list(fault.steps)
    assert len(fault.steps) == 15 + 2


@pytest.mark.parametrize(
    ("mistake", "file", "code"),
    [("crash_with_trumps", "rules.py", "== TRUMPS"), ("board_variable", "board.html", "tricks[loop")],
)
def test_an_exception_comes_with_the_authors_line(fault_of, mistake, file, code):
    place = fault_of(mistake, f"line_of_{mistake}").place
    assert place.file.endswith(file)
    assert code in place.code


@pytest.mark.parametrize(
    ("folder", "game", "title"), [(EXAMPLE, "whist", "Whist"), (RELEASED, "doubt", "Doubt")]
)
def test_the_examples_of_this_manual_and_the_released_one_are_sound(monkeypatch, folder, game, title):
    monkeypatch.syspath_prepend(folder)
    install(monkeypatch, game, f"{game}:{title}")
    report = checked(game)
    assert (report.fault, report.notes) == (None, [])
