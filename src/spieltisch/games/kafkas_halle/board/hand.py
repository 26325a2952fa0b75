"""The viewer's hand, and the steps that it offers."""

from functools import cache, lru_cache
from typing import NamedTuple

from spieltisch.games.kafkas_halle.board.marks import Marks, foreseen
from spieltisch.games.kafkas_halle.board.viewer import Permit, Viewer
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import NAMES, PULL, SWAP, cost
from spieltisch.games.kafkas_halle.rules.position import ACTING, ANSWERING, TRADING
from spieltisch.games.kafkas_halle.text.presenter import known_cards
from spieltisch.text.words import capitalised


class Play(NamedTuple):
    step: str
    target: int | None
    legal: bool
    # What it would do, if it is legal and there is a choice of targets.
    note: str


class HeldPermit(NamedTuple):
    permit: Permit
    # The same while the permit stays in the hand, wherever it lies.
    identity: str
    # One for each seat that it can be played on.
    plays: tuple[Play, ...]
    usable: bool
    # What it would do. Only for a player who is choosing an action.
    effect: str
    marks: Marks


class Hand(NamedTuple):
    # acting, answering or trading; empty unless the viewer has to choose a step
    task: str
    permits: list[HeldPermit]
    # The other hand in a trade.
    offered: list[Permit]
    # Whose that is, or with whom the last step traded.
    partner: int | None
    # The identities of the permits that the last step may have handed in or traded away.
    parted: tuple[str, ...]
    # None in a game without that rule.
    may_despair: bool | None


TASKS = {ACTING: "acting", ANSWERING: "answering", TRADING: "trading"}


def hand(viewer: Viewer) -> Hand:
    scene, position = viewer.scene, viewer.position
    task = TASKS[position.phase] if scene.legal else ""
    cards = () if scene.seat is None else known_cards(scene.view, scene.seat)
    offered = known_cards(scene.view, position.target) if task == "trading" else ()
    partner, parted = _parting(viewer)
    return Hand(
        task=task,
        permits=[_held(viewer, task, card, cards[:index].count(card)) for index, card in enumerate(cards)],
        offered=[viewer.permit(card) for card in offered],
        partner=position.target if offered else partner,
        parted=_identities(parted, position.variant.hand_size) if parted else (),
        may_despair=any(step.startswith("despair") for step in scene.legal) if position.may_despair else None,
    )


def _identity(card: int, copy: int) -> str:
    return f"{NAMES[card]}-{copy}"


def _identities(cards: tuple[int, ...], copies: int) -> tuple[str, ...]:
    return tuple(_identity(card, copy) for card in dict.fromkeys(cards) for copy in range(copies))


def _parting(viewer: Viewer) -> tuple[int | None, tuple[int, ...]]:
    """Who got cards from the viewer in the last step, None for the discards, and which."""
    for event in viewer.scene.latest:
        match event.kind, event.facts, event.secret:
            case events.REDREW, (seat, *cards), _ if seat == viewer.scene.seat:
                return None, tuple(cards)
            case events.TRADED, (seat, other), (given, taken):
                return (other, (given,)) if seat == viewer.scene.seat else (seat, (taken,))
    return None, ()


def _held(viewer: Viewer, task: str, card: int, copy: int) -> HeldPermit:
    position, permit = viewer.position, viewer.permit(card)
    targets = viewer.others if card in (PULL, SWAP) else (NOBODY,)
    if task != "acting":
        vetoes = task == "answering" and card == position.veto_card(position.vetoes)
        return _unplayed(permit, card, copy, targets, vetoes, task == "trading")
    plays = tuple([_play(viewer, card, target, len(targets) > 1) for target in targets or (NOBODY,)])
    marks = tuple([mark for target in targets for mark in foreseen(viewer, card, target)])
    usable = any(play.legal for play in plays)
    return HeldPermit(permit, _identity(card, copy), plays, usable, _effect(viewer, card, targets), marks)


@lru_cache(maxsize=1000)
def _unplayed(
    permit: Permit, card: int, copy: int, targets: tuple[int, ...], vetoes: bool, traded: bool
) -> HeldPermit:
    """For a player who is not choosing an action."""
    plays = (
        [Play("veto", None, True, "")]
        if vetoes
        else [_illegal(card, target) for target in targets or (NOBODY,)]
    )
    return HeldPermit(permit, _identity(card, copy), tuple(plays), vetoes or traded, "", ())


@cache
def _illegal(card: int, target: int) -> Play:
    if target == NOBODY:
        return Play(f"play {NAMES[card]}", None, False, "")
    return Play(f"play {NAMES[card]} {target}", target, False, "")


def _play(viewer: Viewer, card: int, target: int, noted: bool) -> Play:
    play = _illegal(card, target)
    if play.step not in viewer.scene.legal:
        return play
    return Play(
        play.step, play.target, True, viewer.presenter.note(viewer.scene.view, play.step) if noted else ""
    )


def _effect(viewer: Viewer, card: int, targets: tuple[int, ...]) -> str:
    if cost(card) == 0:
        return capitalised(viewer.words.say("only as an answer"))
    if not targets:
        return capitalised(viewer.words.say("needs another player"))
    effects = dict.fromkeys(viewer.describer.effect(viewer.scene.near, card, target) for target in targets)
    if len(effects) > 1:
        return viewer.rule(card)
    effect = next(iter(effects))
    # A name keeps its own spelling.
    return effect if effect.startswith(tuple(viewer.presenter.names)) else capitalised(effect)
