"""The events in brief, and the rules behind them."""

from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import PULL, cost
from spieltisch.games.kafkas_halle.rules.hall import square_name
from spieltisch.games.kafkas_halle.text.names import action_count, card_name
from spieltisch.games.kafkas_halle.text.narration import Story
from spieltisch.games.kafkas_halle.text.perspective import place_name

RULES = {
    "reshuffled": Phrase("All discards are face up, so what the new deck holds is known."),
    "redrew": Phrase("A redraw costs one action, and cannot be vetoed."),
    "despaired": Phrase("A permit given up in despair is never replaced."),
    "shown": Phrase("After the look, one permit must be traded."),
    "vetoed": Phrase("A veto costs no action, and a Manipulation Veto can stop it in turn."),
    "forbidden": Phrase("The actions for a vetoed permit stay spent."),
    "gained": Phrase("The permit itself cost one action, and all actions must be spent."),
    "ran-up": Phrase("A leap goes over anything, but must land on a free square."),
    "lapsed": Phrase("A run-up counts only in the turn in which it is played."),
    "stuck": Phrase("A move that cannot land is lost, with its actions and run-ups."),
    "turned": Phrase("Directions are those of your side of the table, so they change as the hall turns."),
}


def rule_behind(event: Event) -> Phrase | None:
    match event.kind, event.facts:
        case "turn-begins", (1, _):
            return Phrase("Every later turn has two actions. The first to reach the opposite corner wins.")
        case "played", (_, card, _) if cost(card) == 2:
            return Phrase("This permit costs two actions.")
        case "slid", (_, card, *_):
            if card == PULL:
                return Phrase("A pulled pawn slides towards the permit's player, until something stops it.")
            return Phrase("Barriers slide towards the permit's player, and shove along what is in their way.")
    return RULES.get(event.kind)


def briefly(story: Story, event: Event, viewer: int | None) -> str | None:
    say, words, names = story.say, story.words, story.names
    match event.kind, event.facts:
        case "played", (seat, card, target) if target == NOBODY:
            return say("{name}: {card}.", name=names[seat], card=card_name(words, card))
        case "vetoed", (seat, *_):
            return say("{name} vetoes.", name=names[seat])
        case "forbidden", _:
            return say("No effect.")
        case "turn-begins", _:
            return None
        case "upheld", (_, card, _):
            return say("{card} stands.", card=card_name(words, card))
        case "reshuffled", _:
            return say("New deck.")
        case "redrew", (seat, *_):
            return say("{name} redraws.", name=names[seat])
        case "despaired", (seat, card, _):
            return say("{name} gives up {card}.", name=names[seat], card=card_name(words, card))
        case "shown", _ if not event.secret:
            return None
        case "gained", (_, left):
            return say("{actions} left.", actions=action_count(words, left))
        case "ran-up", (_, run_ups):
            return say("Next move: {n} squares.", n=run_ups + 1)
        case "lapsed", _:
            return None
        case "moved", (seat, _, end, _):
            return say("{name} to {square}.", name=names[seat], square=square_name(end))
        case "stuck", _:
            return say("Blocked.")
        case "slid", (_, _, _, *changes):
            slides = (_slid(story, *changes[at : at + 3]) for at in range(0, len(changes), 3))
            return " ".join(slides) or say("Nothing moves.")
        case "turned", (_, quarters):
            return None if viewer is None else story.facing(viewer, quarters)
    return story.sentence(event, viewer)


def _slid(story: Story, piece: int, start: int, end: int) -> str:
    if piece < len(story.names):
        return story.say("{name} to {square}.", name=story.names[piece], square=square_name(end))
    return story.say("Barrier {start} to {end}.", start=place_name(piece, start), end=place_name(piece, end))
