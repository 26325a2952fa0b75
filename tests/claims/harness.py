"""Checks all that a coach says against the rules, by playing the step in the true deal and in sampled ones.

Each game has a module here with a check for each sentence. The tests run them on a few seeded games, on
situations made by hand, and on the positions in the game's JSON file. A long run rewrites that file:

    python -m tests.claims.harness GAME GAMES
"""

import ast
import importlib
import inspect
import json
import math
import random
import re
import sys
from collections import Counter, defaultdict
from functools import cached_property
from pathlib import Path
from statistics import fmean

import spieltisch
from spieltisch.authoring.coach import SAMPLES, coach_class
from spieltisch.core.dice import Dice
from tests.playing import policy_of
from tests.text.moments import speaker

# A certain claim is tried in so many deals, and odds in so many.
FEW, MANY = 12, 200
LONGEST = 400


class Case:
    """A decision, and a step that is weighed against its rivals."""

    def __init__(self, state, step, rivals):
        self.state, self.step, self.rival_steps = state, step, rivals
        self.seat, self.view, self.truth = state.actor, state.view(state.actor), state._position
        self.action, *self.rivals = (state.game.actions[each] for each in (step, *rivals))
        self.dice = Dice(("claims", state.step_count))

    @cached_property
    def deals(self):
        return [self.truth, *(self.view.knowledge.sample(self.dice) for _ in range(FEW))]

    @cached_property
    def samples(self):
        return [self.view.knowledge.sample(self.dice) for _ in range(MANY)]

    def has_odds(self, stated, chance_in):
        """Both are estimates, and the stated one is rounded to 5 in 100."""
        found = fmean(chance_in(deal) for deal in self.samples)
        mean = min(0.95, max(0.05, (found + stated / 100) / 2))
        return abs(found - stated / 100) <= 0.025 + 4.5 * math.sqrt(
            mean * (1 - mean) * (1 / MANY + 1 / SAMPLES)
        )


class Claims:
    """A check returns whether its sentence is true. One that is `sure` must hold in each deal."""

    def __init__(self):
        self.checks = {}

    def __call__(self, *sentences, sure=True):
        """A reason goes by its kind, a warning by its English sentence."""

        def register(check):
            def in_each_deal(case, *facts):
                return all(check(case, deal, *facts) for deal in case.deals)

            self.checks |= dict.fromkeys(sentences, in_each_deal if sure else check)
            return check

        return register

    def odds(self, *sentences):
        return self(*sentences, sure=False)


def applied(position, *actions):
    position = position.copy()
    for action in actions:
        assert action in position.legal()
        position.apply(action)
    return position


def claims_of(game_id):
    return importlib.import_module(f"tests.claims.{game_id.replace('-', '_')}")


def positions_file(game_id):
    return Path(claims_of(game_id).__file__).with_suffix(".json")


def nodes(cls, kind):
    return [node for node in ast.walk(ast.parse(inspect.getsource(cls))) if isinstance(node, kind)]


def sentences_of(game_id):
    """From the source: each kind of reason that is worded, and each whole sentence of the coach's own."""
    coach = coach_class(spieltisch.load(game_id).title)
    kinds = {
        node.patterns[0].value.value for node in nodes(coach.explainer, ast.MatchSequence) if is_kind(node)
    }
    said = (call.args[0].value for call in nodes(coach, ast.Call) if ast.unparse(call.func).endswith("say"))
    return kinds | {text for text in said if text.endswith(".")}


def is_kind(pattern):
    return isinstance(first := pattern.patterns[0], ast.MatchValue) and isinstance(first.value.value, str)


def said_in(case):
    """Every reason, not only those that a hint has room for, and the warning: key, facts and words."""
    words, view = speaker(case.state), case.view
    explainer = words.coach.explainer(words, view)
    for reason in words.coach.reason_finder(view, case.action, case.rivals, 0).reasons():
        yield *reason, explainer.sentence(reason)
    if mistake := words.coach.mistake(view, case.action):
        for sentence in claims_of(case.state.game.id).claim.checks:
            if found := re.fullmatch(re.sub(r"\\\{\w+\\\}", "(.+)", re.escape(sentence)), mistake.text):
                yield sentence, found.groups(), mistake.text
                return
        raise AssertionError(f"No check for: {mistake.text}")


def checked(case):
    """The key of each sentence, and its words if it is false."""
    checks = claims_of(case.state.game.id).claim.checks
    for key, facts, text in said_in(case):
        holds = text and checks[key](case, *facts)
        yield key, None if holds else f"{case.step} against {case.rival_steps}: {text or key}"


def seeded_cases(game_id, seed):
    """From a game of partly sensible steps. Each verb is as likely as another, so that rare steps occur."""
    claims, rng, dice = claims_of(game_id), random.Random(seed), Dice(seed)
    state = spieltisch.load(game_id, **claims.TABLES[seed % len(claims.TABLES)]).new_state()
    whim = rng.choice([0.1, 0.3, 0.6])

    def any_step(steps):
        verb = rng.choice(sorted({step.split()[0] for step in steps}))
        return rng.choice([step for step in steps if step.split()[0] == verb])

    for _ in range(LONGEST):
        state.play_chance(rng)
        if state.actor is None:
            return
        steps = state.legal_steps()
        sensible = state.game.notation[policy_of(state).easy_action(state._position, dice)]
        state.view(state.actor)
        for step in dict.fromkeys([sensible, any_step(steps)]):
            others = [other for other in steps if other != step]
            rivals = list(dict.fromkeys(any_step(others) for _ in range(rng.randrange(3)) if others))
            yield Case(state.copy(), step, rivals)
        state.play(any_step(steps) if rng.random() < whim else sensible)


def stored_cases(game_id):
    for options, steps, decisions in json.loads(positions_file(game_id).read_text()):
        state, steps = spieltisch.load(game_id, **options).new_state(), steps.split(",")
        for at, step, rivals in decisions:
            for earlier in steps[state.step_count : at]:
                state.play(earlier)
            state.view(state.actor)
            yield Case(state.copy(), step, rivals)


def store(game_id, found):
    """Each sentence in up to three positions, from the games that have the most that are still wanted."""
    wanted, lines = Counter(dict.fromkeys(sentences_of(game_id), 3)), []
    while any(count == 3 for count in wanted.values()) and found:
        missing = {key for key, count in wanted.items() if count == 3}
        seed = max(found, key=lambda seed: len(missing & set().union(*(keys for _, keys in found[seed]))))
        kept = []
        for case, keys in found.pop(seed):
            if any(wanted[key] > 0 for key in keys):
                wanted.subtract(keys)
                kept.append(case)
        if not any(wanted[key] < 3 for key in missing):
            break
        decisions = [(case.state.step_count, case.step, case.rival_steps) for case in kept]
        lines.append(
            json.dumps([dict(kept[-1].state.game.options), ",".join(kept[-1].state.steps), decisions])
        )
    positions_file(game_id).write_text("[\n" + ",\n".join(lines) + "\n]\n")


def main(game_id, games):
    counts, false, found = Counter(), defaultdict(list), defaultdict(list)
    for seed in range(int(games)):
        for case in seeded_cases(game_id, seed):
            results = list(checked(case))
            counts.update(key for key, _ in results)
            for key, fault in results:
                false[key] += [f"seed {seed}, step {case.state.step_count}, {fault}"] * bool(fault)
            found[seed].append((Case(case.state, case.step, case.rival_steps), {key for key, _ in results}))
    print(f"{sum(map(len, found.values()))} steps, {counts.total()} sentences")
    print("never said:", sorted(sentences_of(game_id) - set(counts)))
    for key in filter(false.get, false):
        print(f"{key}: {len(false[key])} of {counts[key]} false, as in {false[key][0]}")
    store(game_id, found)
    return any(false.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
