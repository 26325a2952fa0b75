"""All that a server has of a player, as a ZIP file that is sent while it is written."""

import io
import json
import time
import zipfile
from collections.abc import AsyncIterator
from typing import Any

from spieltisch.live.players import Players
from spieltisch.live.reading import read_from
from spieltisch.tables.players import Player
from spieltisch.tables.table import Table
from spieltisch.text.words import Words


class Pipe(io.RawIOBase):
    """It cannot seek, so `zipfile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drained(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
        return data


async def archive(player: Player, players: Players, words: Words) -> AsyncIterator[bytes]:
    pipe, tables = Pipe(), []
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as file:
        async for table, seats in players.every_table(player.id):
            tables.append(entry := _entry(table, seats))
            # A record shows every card, so a running game has none.
            if entry["record"]:
                file.writestr(entry["record"], await read_from(table, _record, table, words))
                yield pipe.drained()
        about = player._asdict() | {
            "devices": [device._asdict() for device in await players.devices(player.id)],
            "ratings": {game: each.ratings for game, each in (await players.progress(player.id)).items()},
            "tables": tables,
        }
        file.writestr("player.json", json.dumps(about, ensure_ascii=False, indent=1))
    yield pipe.drained()


def _record(table: Table, words: Words) -> str:
    return table.record(words).to_json()


def _entry(table: Table, seats: list[int]) -> dict[str, Any]:
    day = time.strftime("%Y-%m-%d", time.gmtime(table.waiting_since))
    return {
        "id": table.id,
        "game": table.game.id,
        "status": table.status,
        "your_seats": seats,
        "your_chat": [note.text for note in table.notes if note.kind == "chat" and note.seat in seats],
        "record": f"{table.game.id}/{day}-{table.id}.json" if table.outcome else None,
    }
