"""Drawing a round. It goes by who has met whom, so members may come, go and sit a round out."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product

# In place of a member's id.
BOT = ""
# Two who have never met come before any evening out of the others' meetings.
MET_BEFORE = 1000
# Two bots are kept apart wherever they can be, so that nobody is left alone with them.
BOTS_TOGETHER = 1_000_000
# A search starts afresh until it has looked at about so many exchanges.
EXCHANGES = 20_000

Sides = Sequence[Sequence[int]]
Costs = list[list[int]]
Groups = list[list[int]]


class History:
    """Of the rounds so far."""

    def __init__(self) -> None:
        self.met: Counter[tuple[str, str]] = Counter()
        self.partnered: Counter[tuple[str, str]] = Counter()
        self.sat: Counter[tuple[str, int]] = Counter()

    def add(self, seating: Sequence[str], sides: Sides) -> None:
        self.met.update(permutations(seating, 2))
        for side in sides:
            self.partnered.update(permutations([seating[seat] for seat in side], 2))
        self.sat.update((member, seat) for seat, member in enumerate(seating) if member)


def draw(members: Sequence[str], sides: Sides, history: History, rng: random.Random) -> list[list[str]]:
    """For each table, who takes each seat. The members must come in the same order in every round."""
    seats = sum(map(len, sides))
    everyone = [*members, *[BOT] * (-len(members) % seats)]
    if len(sides) > 1 and all(len(side) == 2 for side in sides):
        tables = _in_teams(everyone, len(sides), history, rng)
        return [_seated(_team_orders(teams, sides), sides, history, rng) for teams in tables]
    groups = _grouped(_costs(everyone, history.met), seats, rng)
    return [_seated(permutations(everyone[n] for n in group), sides, history, rng) for group in groups]


def _cost(one: str, other: str, counts: Counter[tuple[str, str]]) -> int:
    count = counts[one, other]
    return count + MET_BEFORE * bool(count and one and other)


def _costs(everyone: Sequence[str], counts: Counter[tuple[str, str]]) -> Costs:
    return [
        [_cost(one, other, counts) if one or other else BOTS_TOGETHER for other in everyone]
        for one in everyone
    ]


def _in_teams(
    everyone: Sequence[str], at_a_table: int, history: History, rng: random.Random
) -> list[list[list[str]]]:
    """Partners first, and then their opponents."""
    teams = [[everyone[n] for n in pair] for pair in _grouped(_costs(everyone, history.partnered), 2, rng)]
    costs = [
        [sum(_cost(*pair, history.met) for pair in product(one, other) if all(pair)) for other in teams]
        for one in teams
    ]
    return [[teams[n] for n in group] for group in _grouped(costs, at_a_table, rng)]


def _team_orders(teams: Sequence[Sequence[str]], sides: Sides) -> Iterator[list[str]]:
    seats = [seat for side in sides for seat in side]
    for order in permutations(teams):
        for turned in product(*map(permutations, order)):
            sitters = dict(zip(seats, (member for team in turned for member in team), strict=True))
            yield [sitters[seat] for seat in sorted(sitters)]


def _seated(orders: Iterable[Sequence[str]], sides: Sides, history: History, rng: random.Random) -> list[str]:
    """With new partners, and in the seats that each has had least."""

    def repeats(order: Sequence[str]) -> tuple[int, int, float]:
        partners = (pair for side in sides for pair in combinations([order[seat] for seat in side], 2))
        sat = sum(history.sat[member, seat] for seat, member in enumerate(order))
        return sum(history.partnered[pair] for pair in partners), sat, rng.random()

    return list(min(orders, key=repeats))


def _grouped(costs: Costs, size: int, rng: random.Random) -> Groups:
    """The cheapest that is found. The circle's rounds win a tie, since they never lead into a dead end."""

    def total(groups: Groups) -> int:
        return sum(costs[one][other] for group in groups for one, other in combinations(group, 2))

    count = len(costs)
    circle = list(_circle(count)) if size == 2 else []
    rng.shuffle(circle)
    best = min(circle, key=total, default=None)
    for _ in range(min(50, 1 + EXCHANGES // count**2)):
        if best and not total(best):
            break
        order = rng.sample(range(count), count)
        groups = [order[start : start + size] for start in range(0, count, size)]
        while _exchange(groups, costs):
            pass
        best = min(best or groups, groups, key=total)
    assert best
    return best


def _circle(count: int) -> Iterator[Groups]:
    """The rounds of a round robin: the last one stays put, and the others move around."""
    ring = count - 1
    for turn in range(ring):
        yield [[turn, ring], *([(turn + n) % ring, (turn - n) % ring] for n in range(1, count // 2))]


def _exchange(groups: Groups, costs: Costs) -> bool:
    """Lets any two change places where that is cheaper. Whether any did."""
    improved = False
    for here, there in combinations(groups, 2):
        for mine, theirs in product(range(len(here)), range(len(there))):
            one, other = here[mine], there[theirs]
            gain = sum(costs[one][n] - costs[other][n] for n in here if n != one)
            gain += sum(costs[other][n] - costs[one][n] for n in there if n != other)
            if gain > 0:
                here[mine], there[theirs], improved = other, one, True
    return improved
