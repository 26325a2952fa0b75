"""Each player's plate, and what was seen of their hidden cards."""

from typing import NamedTuple

from spieltisch.authoring.board import Scene
from spieltisch.core.bits import size
from spieltisch.games.hera_and_zeus.board.faces import DECKS, Face, back, face
from spieltisch.games.hera_and_zeus.board.field import seen_of
from spieltisch.games.hera_and_zeus.board.journeys import Journey, Journeys
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import SeenCard, grouped_by_place
from spieltisch.games.hera_and_zeus.rules.actions import PLACE_NAMES
from spieltisch.games.hera_and_zeus.rules.bags import STOLEN_CARDS
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, NO_CARD
from spieltisch.games.hera_and_zeus.rules.side import Side
from spieltisch.games.hera_and_zeus.text.names import card_list, god_name, in_hand_order
from spieltisch.games.hera_and_zeus.text.presenter import HeraPresenter


class Player(NamedTuple):
    seat: int
    deck: str
    god: str
    acting: bool
    # Both are 0 unless it is this player's turn.
    actions: int
    left: int
    # The deck that each card in the hand comes from.
    backs: tuple[str, ...]
    hand_label: str
    back: Face
    in_deck: int
    discards: int
    top: Face | None
    pile_label: str
    hostage: Face
    # Where the hand's newest card came from, how the top discard came, and what else has gone to the pile.
    supply: str
    top_journey: Journey
    lost: list[str]


class Seen(NamedTuple):
    """Cards that share their whereabouts, each with its number of copies."""

    where: str
    cards: list[tuple[Face, int]]


def is_shown(scene: Scene[HeraPresenter, HeraKnowledge], seat: int) -> bool:
    return seat == scene.seat or not scene.running


def player(scene: Scene[HeraPresenter, HeraKnowledge], journeys: Journeys, seat: int) -> Player:
    words, position = scene.presenter.words, scene.view.imagined
    side = position.side(seat)
    stolen = size(side.hand & STOLEN_CARDS)
    in_turn = scene.running and position.own.seat == seat
    top = None if side.top() == NO_CARD else face(words, seat, side.top())
    pile = side.pile if is_shown(scene, seat) else size(side.pile)
    return Player(
        seat=seat,
        deck=DECKS[seat],
        god=god_name(words, seat),
        acting=scene.actor == seat,
        actions=position.actions if in_turn else 0,
        left=position.actions - position.spent if in_turn else 0,
        backs=(DECKS[seat],) * (size(side.hand) - stolen) + (DECKS[1 - seat],) * stolen,
        hand_label=scene.presenter.hand_size(side),
        back=back(words, seat),
        in_deck=size(side.deck),
        discards=size(side.pile),
        top=top,
        pile_label=scene.kept(("pile", seat), (pile, top), _pile_label, scene, side),
        hostage=face(words, seat, HOSTAGE),
        supply=journeys.supplies[seat],
        top_journey=journeys.tops[seat],
        lost=journeys.lost[seat],
    )


def _pile_label(scene: Scene[HeraPresenter, HeraKnowledge], side: Side) -> str:
    presenter = scene.presenter
    if size(side.pile) <= 1 or not is_shown(scene, side.seat):
        return presenter.pile_size(side)
    pile = card_list(presenter.words, side.seat, presenter.bags.cards_in(side.pile))
    return f"{presenter.pile_size(side)}.\n" + presenter.say("The whole pile: {cards}.", cards=pile)


def seen(scene: Scene[HeraPresenter, HeraKnowledge]) -> list[Seen]:
    """What Pythia showed or a discard pile gave back; at the end, the whole far hand."""
    far = 1 - scene.near
    if not scene.running:
        hand = scene.presenter.bags.cards_in(scene.view.imagined.side(far).hand)
        return [_group(scene, far, True, (), hand)] if hand else []
    groups = []
    for seat in (far, scene.near):
        if known := seen_of(scene, seat):
            groups += scene.kept(("groups", seat), known, _groups, scene, seat, known)
    return groups


def _groups(scene: Scene[HeraPresenter, HeraKnowledge], seat: int, known: list[SeenCard]) -> list[Seen]:
    return [_group(scene, seat, *found) for found in grouped_by_place(known)]


def _group(
    scene: Scene[HeraPresenter, HeraKnowledge],
    seat: int,
    in_hand: bool,
    places: tuple[int, ...],
    cards: list[int],
) -> Seen:
    words, listed = scene.presenter.words, ", ".join(PLACE_NAMES[place] for place in places)
    if not places:
        where = words.say("In {god}'s hand", god=god_name(words, seat))
    elif in_hand:
        where = words.say("In hand or at {places}", places=listed)
    else:
        where = words.say("At {places}", places=listed)
    if places and scene.seat is None:
        where = f"{god_name(words, seat)} · {where}"
    return Seen(where, [(face(words, seat, card), copies) for card, copies in in_hand_order(cards)])
