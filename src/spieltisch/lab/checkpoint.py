"""What an arena leaves on the disk: its standing while it runs, and records on request."""

import contextlib
import hashlib
import json
import time
from importlib.metadata import version
from pathlib import Path

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.files import MEGABYTE, make_folder, parsed_json, read_limited, write_whole
from spieltisch.core.home import home
from spieltisch.lab.arena import Contest, Rotation, RunningScore
from spieltisch.lab.estimates import Shares

SAVE_SECONDS = 1.0


class Checkpoint:
    """The standing's file is named after the contest, so the same command finds it again."""

    def __init__(self, contest: Contest, records: Path | None) -> None:
        self.contest = contest
        self.records = records
        self.terms = contest.terms() | {"version": version("spieltisch")}
        self.name = _digest(self.terms)
        run = [self.name, contest.deals, contest.sprt, records and str(records.resolve())]
        self.path = home() / "arena" / f"{_digest(run)}.json"
        self.saved_at = 0.0
        make_folder(self.path.parent)
        if records:
            make_folder(records)

    def load(self) -> RunningScore:
        if not self.path.exists():
            return RunningScore()
        try:
            data = parsed_json(read_limited(self.path, MEGABYTE))
        except InputError:
            data = None
        match data:
            case {"standing": [int(count), float(total), float(squares), int(unfinished)], "check": check}:
                if check == _digest([self.path.name, count, total, squares, unfinished]):
                    return RunningScore(Shares(count, total, squares), unfinished)
        raise InputError(Phrase("The saved run {path} is damaged. Start anew with --fresh.", path=self.path))

    def write_records(self, deal: int, rotation: Rotation) -> None:
        """The contest's name is in each file's, so that several contests can share a folder."""
        for turn, record in enumerate(rotation.records):
            assert self.records
            write_whole(
                self.records / f"{self.contest.game.id}-{self.name[:8]}-{deal:06}-{turn}.json", record
            )

    def save(self, standing: RunningScore) -> None:
        shares = standing.shares
        numbers = [shares.count, shares.total, shares.squares, standing.unfinished]
        data = self.terms | {"standing": numbers, "check": _digest([self.path.name, *numbers])}
        write_whole(self.path, json.dumps(data, indent=1) + "\n")
        self.saved_at = time.monotonic()

    def save_if_due(self, standing: RunningScore) -> None:
        if time.monotonic() - self.saved_at >= SAVE_SECONDS:
            self.save(standing)

    def delete(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
