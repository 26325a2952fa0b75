"""The workshop's editor of the hall, and its warnings."""

from spieltisch.core.options import Options
from spieltisch.games.kafkas_halle.rules.cards import FORWARD, LEFT, copies
from spieltisch.games.kafkas_halle.rules.hall import CORNERS, square_name
from spieltisch.games.kafkas_halle.rules.layout import LAYOUT
from spieltisch.games.kafkas_halle.rules.reach import can_reach, longest_move
from spieltisch.games.kafkas_halle.text.names import barrier_letters
from spieltisch.games.kafkas_halle.text.presenter import KafkaPresenter

OPTIONS = tuple(option.name for option in LAYOUT)


def arrange(presenter: KafkaPresenter, values: Options) -> dict[str, object]:
    about, words = presenter.about, presenter.words
    return {
        "letters": barrier_letters(words),
        "layout": LAYOUT,
        "labels": {name: about.option_name(name, words) for name in OPTIONS},
    }


def warnings(presenter: KafkaPresenter) -> list[str]:
    variant, found = presenter.variant, []
    # Opposite seats go the same way in reverse.
    for seat in range(1 if variant.hall.seats <= 2 else 2):
        ends = {"start": square_name(CORNERS[seat]), "goal": square_name(variant.hall.goal(seat))}
        if not can_reach(variant, seat, longest_move(variant)):
            found.append(
                presenter.say(
                    "No way leads between {start} and {goal}, so these exits cannot be reached.", **ends
                )
            )
        elif not can_reach(variant, seat, 1):
            found.append(
                presenter.say(
                    "The way between {start} and {goal} is shut. Only a leap with a run-up gets through.",
                    **ends,
                )
            )
    if not any(copies(variant.deck, card) for card in range(LEFT, FORWARD + 1)):
        found.append(presenter.say("No permit in the deck lets players move their own pawn."))
    return found
