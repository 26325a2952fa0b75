"""The near hand, and the cards to choose from for Hades or after Pandora."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.errors import Phrase
from spieltisch.games.hera_and_zeus.board.faces import Face, face
from spieltisch.games.hera_and_zeus.board.journeys import Journey, Journeys
from spieltisch.games.hera_and_zeus.board.players import is_shown
from spieltisch.games.hera_and_zeus.board.targets import picks_for
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules import cards
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.rules.base_position import OPENING, TOPPING
from spieltisch.games.hera_and_zeus.rules.cards import NAMES
from spieltisch.games.hera_and_zeus.text.names import in_hand_order
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter
from spieltisch.text.words import Words

# For a card that cannot be played: a step that makes the server say why.
ATTEMPTS = {
    cards.GOD: "god a",
    cards.SIRENS: "sirens",
    cards.HADES: "hades pegasus",
    cards.PERSEPHONE: "persephone",
    cards.DIONYSUS: "dionysus a1 a2",
}
HINTS = {
    "god": Phrase("Choose the lane that your figure will close."),
    "sirens": Phrase("Choose the other discard pile to take its top card."),
    "hades": Phrase("Choose a card to take back."),
    "persephone": Phrase("Choose your discard pile to take Pegasi back."),
    "dionysus": Phrase("Choose one of your cards on the field, then its new slot."),
}
MOVES = [f"dionysus/{place}" for place in PLACE_NAMES]


class HandCard(NamedTuple):
    """Like cards lie on one stack."""

    name: str
    face: Face
    copies: int
    playable: bool
    attempt: str
    # What to do next, and the picks during which that holds.
    hint: str
    picks: str
    journey: Journey


class Choice(NamedTuple):
    step: str
    face: Face
    copies: int
    label: str


class Tray(NamedTuple):
    when: str
    title: str
    choices: list[Choice]


def hand(scene: Scene[HeraPresenter, HeraKnowledge], journeys: Journeys, seat: int) -> list[HandCard] | None:
    """None if the viewer sees only its backs."""
    if not is_shown(scene, seat):
        return None
    position, verbs = scene.view.imagined, _verbs(scene.legal)
    lane = LANE_NAMES[position.spent if position.phase == OPENING else 0]
    shown = position.side(seat).hand, verbs, lane, journeys.hands[seat]
    return scene.kept("cards", shown, _cards, scene.presenter, seat, *shown)


def _verbs(legal: tuple[str, ...]) -> dict[str, set[str]]:
    """What each card can do, by its name."""
    verbs: dict[str, set[str]] = {}
    for step in legal:
        for name in picks_for(step):
            verbs.setdefault(name, set()).add(step.partition(" ")[0])
    return verbs


def _cards(
    presenter: HeraPresenter,
    seat: int,
    bag: int,
    verbs: dict[str, set[str]],
    lane: str,
    journeys: dict[int, tuple[Journey, ...]],
) -> list[HandCard]:
    return [
        HandCard(
            name := NAMES[card],
            face(presenter.words, seat, card),
            copies,
            name in verbs,
            ATTEMPTS.get(card) or f"place {name} {lane}1",
            _hint(presenter.words, name, verbs[name]) if name in verbs else "",
            " ".join([name, *MOVES]) if card == cards.DIONYSUS else name,
            journeys[card][-1],
        )
        for card, copies in in_hand_order(presenter.bags.cards_in(bag))
    ]


def _hint(words: Words, name: str, verbs: set[str]) -> str:
    if "pegasus" in verbs or "pythia" in verbs:
        if "place" in verbs:
            return words.say("Choose a slot of your own, or a target on the other side.")
        return words.say("Choose a target on the other side.")
    if name in HINTS:
        return words.phrase(HINTS[name])
    return words.say("Choose a slot. A card that lies there is pushed back.")


def tray(scene: Scene[HeraPresenter, HeraKnowledge]) -> Tray | None:
    steps = [step for step in scene.legal if step.startswith(("hades ", "top "))]
    if not steps or scene.seat is None:
        return None
    presenter, position = scene.presenter, scene.view.imagined
    side, topping = position.side(scene.seat), position.phase == TOPPING
    choices = []
    for step in steps:
        card = NAMES.index(step.split()[1])
        copies = side.bags.count(side.lost if topping else side.pile, card)
        label = " ".join(presenter.labels(scene.view, step))
        choices.append(Choice(step, face(presenter.words, side.seat, card), copies, label))
    if topping:
        return Tray("none", presenter.say("Which lost card goes on top?"), choices)
    return Tray("hades", presenter.say("Your discard pile"), choices)
