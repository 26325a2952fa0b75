"""What an arena or a tournament leaves on the disk: its standing while it runs, and records on request."""

import contextlib
import hashlib
import itertools
import json
import os
import sys
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any, Generic

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.files import (
    MEGABYTE,
    check_writable,
    make_folder,
    parsed_json,
    read_limited,
    write_whole,
)
from spieltisch.core.home import home
from spieltisch.lab.experiment import Experiment, Rotation, Standing
from spieltisch.lab.sources import Source, Sources, changed_since, clash
from spieltisch.text.words import printable

SAVE_SECONDS = 1.0
SIZE_LIMIT = 64 * MEGABYTE


class Checkpoint(Generic[Standing]):
    """The standing's file is named after the contest, so the same command finds it again."""

    def __init__(self, contest: Experiment[Standing], records: Path | None, replace: bool) -> None:
        self.contest = contest
        self.records = records
        self.replace = replace
        self.terms = contest.terms() | {"version": version("spieltisch")}
        self.name = _digest(self.terms)
        run = [self.name, *contest.ending(), records and os.path.realpath(records)]
        self.path = home() / "arena" / f"{_digest(run)}.json"
        self.saved_at = 0.0
        self.sources = self._admitted = contest.sources()
        make_folder(self.path.parent)
        check_writable(self.path, replace=True)
        if records:
            make_folder(records)
            self.name = self.name if replace else self._unused_name()
            check_writable(self._record_path(contest.record_name(0, 0)), replace=replace)

    def _unused_name(self) -> str:
        """The contest's name is in each record's, so that several runs can share a folder."""
        assert self.records
        taken = {path.name.rsplit("-", 3)[-3] for path in self.records.glob("*-*-*-*.json")}
        names = itertools.chain([self.name], (_digest([self.name, number]) for number in itertools.count()))
        return next(name for name in names if name[:8] not in taken)

    def _record_path(self, name: str) -> Path:
        assert self.records
        return self.records / f"{self.contest.game.id}-{self.name[:8]}-{name}.json"

    def load(self) -> Standing:
        """The saved standing, unless it was played with other code."""
        if not self.path.exists():
            return self.contest.standing()
        saved = self._read()
        sources = {name: Source(*source) for name, source in saved.get("sources", {}).items()}
        if changed := changed_since(sources, self.sources) if sources else "Spieltisch":
            print(printable(f"Starting anew: {changed} has changed since the saved run."), file=sys.stderr)
            return self.contest.standing()
        # The records from here on are this run's own, though it may have written some already.
        self.name, self.sources, self.replace = saved["name"], sources | self.sources, True
        return self.contest.standing(saved["standing"])

    def _read(self) -> dict[str, Any]:
        try:
            data = parsed_json(read_limited(self.path, SIZE_LIMIT))
        except InputError:
            data = None
        if isinstance(data, dict) and "standing" in data:
            check = data.pop("check", None)
            if "sources" not in data or check == _digest([self.path.name, data]):
                return data
        raise InputError(Phrase("The saved run {path} is damaged. Start anew with --fresh.", path=self.path))

    def admit(self, sources: Sources) -> None:
        """Before a rotation counts: it must have been played with the code of those before it."""
        if sources is self._admitted:
            return
        if module := clash(self.sources, sources):
            raise InputError(
                Phrase(
                    "A worker has another version of {module}. Restart the workers, or add --fresh.",
                    module=module,
                )
            )
        self.sources, self._admitted = sources | self.sources, sources

    def write_records(self, number: int, rotation: Rotation) -> None:
        for turn, record in enumerate(rotation.records):
            path = self._record_path(self.contest.record_name(number, turn))
            write_whole(path, record, replace=self.replace)

    def save(self, standing: Standing) -> None:
        data = self.terms | {"name": self.name, "standing": standing.numbers(), "sources": self.sources}
        write_whole(self.path, json.dumps(data | {"check": _digest([self.path.name, data])}) + "\n")
        self.saved_at = time.monotonic()

    def save_if_due(self, standing: Standing) -> None:
        if time.monotonic() - self.saved_at >= SAVE_SECONDS:
            self.save(standing)

    def delete(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
