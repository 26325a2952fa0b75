"""Good players can stop each other for ever, and then nobody wins. So a long game makes the expert bolder."""

from spieltisch.games.detonator.expert.features import FAR_OFF
from spieltisch.games.detonator.expert.lookahead import Lookahead
from spieltisch.games.detonator.rules import DetonatorPosition

PATIENT_TURNS = 200
# The share of its chance that it will risk for a quicker end grows by this with each further turn.
RISK_A_TURN = 0.001
# It never gives a game away.
GREATEST_RISK = 0.75


def risk(table: DetonatorPosition) -> float:
    variant = table.variant
    if variant.fewest_wins and variant.max_turns - table.turns_played < FAR_OFF:
        return 0.0
    return min(GREATEST_RISK, RISK_A_TURN * max(0, int(table.turns_played) - PATIENT_TURNS))


def fewest_after(position: DetonatorPosition, action: int) -> int:
    after = position.copy()
    after.apply(action)
    return min(after.cards_left(seat) for seat in range(after.seats))


def ranking(lookahead: Lookahead) -> list[int]:
    """The actions by their worth. Of those within the risk, the one that keeps the end nearest goes first."""
    actions, position = lookahead.ranking(), lookahead.deals[0].position
    if not risk(position):
        return actions
    chances = {candidate.action: candidate.total / lookahead.samples for candidate in lookahead.candidates}
    close = [action for action in actions if chances[action] >= chances[actions[0]] * (1 - risk(position))]
    boldest = min(close, key=lambda action: fewest_after(position, action))
    return sorted(actions, key=lambda action: action != boldest)
