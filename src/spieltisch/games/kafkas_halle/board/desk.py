"""The viewer's hand, and the steps that it offers."""

from typing import NamedTuple

from spieltisch.games.kafkas_halle.board.marks import Mark, foreseen
from spieltisch.games.kafkas_halle.board.office import Office, Permit
from spieltisch.games.kafkas_halle.rules.cards import NAMES, PULL, SWAP, cost
from spieltisch.games.kafkas_halle.rules.steps import ACTING, ANSWERING, NOBODY, TRADING
from spieltisch.games.kafkas_halle.text.presenter import known_cards
from spieltisch.text.words import capitalised


class Play(NamedTuple):
    step: str
    target: int | None
    legal: bool
    # What it would do, if it is legal.
    note: str


class Held(NamedTuple):
    permit: Permit
    # The same while the permit stays in the hand, wherever it lies.
    identity: str
    # One for each seat that it can be played on.
    plays: list[Play]
    usable: bool
    # What it would do. Only for a player who is choosing an action.
    effect: str
    marks: list[Mark]


class Desk(NamedTuple):
    # acting, answering or trading; empty unless the viewer has to choose a step
    task: str
    hand: list[Held]
    # The other hand in a trade.
    offered: list[Permit]
    # What may be given up in despair; None in a game without that rule.
    dispensable: list[Permit] | None


TASKS = {ACTING: "acting", ANSWERING: "answering", TRADING: "trading"}


def desk(office: Office) -> Desk:
    scene, table = office.scene, office.table
    task = TASKS[table.phase] if scene.legal else ""
    cards = () if scene.seat is None else known_cards(scene.view, scene.seat)
    offered = known_cards(scene.view, table.target) if task == "trading" else ()
    dispensable = [card for card in dict.fromkeys(cards) if f"despair {NAMES[card]}" in scene.legal]
    return Desk(
        task=task,
        hand=[_held(office, task, card, cards[:index].count(card)) for index, card in enumerate(cards)],
        offered=[office.permit(card) for card in offered],
        dispensable=[office.permit(card) for card in dispensable] if table.may_despair else None,
    )


def _held(office: Office, task: str, card: int, copy: int) -> Held:
    table = office.table
    others = [seat for seat in range(table.seats) if seat != office.near]
    targets = others if card in (PULL, SWAP) else [NOBODY]
    if task == "answering" and card == table.veto_card(table.vetoes):
        plays = [Play("veto", None, True, "")]
    else:
        plays = [_play(office, card, target) for target in targets or [NOBODY]]
    usable = task == "trading" or any(play.legal for play in plays)
    effect, marks = "", []
    if task == "acting":
        effect = _effect(office, card, targets)
        marks = [mark for target in targets for mark in foreseen(office, card, target)]
    return Held(office.permit(card), f"{NAMES[card]}-{copy}", plays, usable, effect, marks)


def _play(office: Office, card: int, target: int) -> Play:
    step = f"play {NAMES[card]}" + ("" if target == NOBODY else f" {target}")
    legal = step in office.scene.legal
    note = office.presenter.note(office.scene.view, step) if legal else ""
    return Play(step, None if target == NOBODY else target, legal, note)


def _effect(office: Office, card: int, targets: list[int]) -> str:
    if cost(card) == 0:
        return capitalised(office.words.say("only as an answer"))
    if not targets:
        return capitalised(office.words.say("needs another player"))
    effects = dict.fromkeys(office.guide.effect(office.near, card, target) for target in targets)
    if len(effects) > 1:
        return office.rule(card)
    effect = next(iter(effects))
    # A name keeps its own spelling.
    return effect if effect.startswith(tuple(office.presenter.names)) else capitalised(effect)
