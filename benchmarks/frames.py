"""What it costs the server's event loop to bring one page up to date.

From the repository's root: python -m benchmarks.frames
"""

import random
import statistics
import time

import spieltisch
from spieltisch.live.room import system_context
from spieltisch.tables.playing import advance, chat
from spieltisch.web.routes.sockets import JSON
from tests.storage.databases import prepared
from tests.web.reading import reader

STEPS = 200


def tables(game, rng):
    """Games between people, one after another: the table after each step, and whether it is a new one."""
    while True:
        state = game.new_state()
        state.play_chance(rng)
        table, secrets = prepared(state, ["human"] * game.players)
        yield table, secrets
        while table.actor is not None:
            table = advance(table, rng.choice(table.state.legal_steps()), system_context())
            yield table, None


def cost(page, table):
    began = time.process_time()
    text = JSON.dump_json(page.frame(table, frozenset()))
    return 1000 * (time.process_time() - began), len(text) / 1000


def main():
    for game in map(spieltisch.load, spieltisch.game_ids()):
        steps, chats = [], []
        for _, (table, secrets) in zip(range(STEPS), tables(game, random.Random(1)), strict=False):
            if secrets:
                pages = [reader(secret, language="de") for secret in secrets.values()]
                for page in pages:
                    cost(page, table)
            else:
                steps += [cost(page, table) for page in pages]
                chats += [cost(page, chat(table, 0, "Hallo")) for page in pages]
        (step_ms, size), (chat_ms, _) = (
            map(statistics.mean, zip(*kept, strict=True)) for kept in (steps, chats)
        )
        print(f"{game.id}: {step_ms:.2f} CPU ms and {size:.1f} KB a step, {chat_ms:.2f} ms a line of chat")


if __name__ == "__main__":
    main()
