"""What a page's live region says: each event once, and a burst of them together."""

from typing import Any

from spieltisch.web.render.table import LogEntry, TableRenderer


class Announcer:
    """For a page that has read up to `version`. One that reconnects has `heard` an announcement before."""

    def __init__(self, version: int, heard: int | None) -> None:
        self.version = version if heard is None else heard
        self.resumed = heard is not None
        # The number of steps announced, and the status with which that ended.
        self.steps: int | None = None
        self.status = ""
        self.requests: list[str] = []

    def start_at(self, steps: int) -> None:
        """The page has a new log, whose earlier steps are no news."""
        self.steps, self.status, self.resumed = steps, "", False

    def news(self, renderer: TableRenderer, notes: list[LogEntry]) -> dict[str, Any]:
        """Bots' steps wait until a person is to act, and then end with what must be done."""
        table, status, requests = renderer.table, renderer.status(), renderer.requests()
        steps = table.state.step_count
        if self.steps is None:
            announced = table.steps_at(self.version)
            self.steps = steps if announced is None else announced
            if self.resumed and self.version == table.version:
                self.status, self.requests = status, requests
        if notes and renderer.visitor.switched_on("mute"):
            notes = [note for note in notes if note.kind != "chat"]
        lines = [note.line(renderer.words) for note in notes]
        lines += [request for request in requests if request not in self.requests]
        self.requests = requests
        news: dict[str, Any] = {}
        at_rest = table.actor is None or table.deciding is not None or not table.people
        if at_rest and (self.steps != steps or self.status != status):
            lines += [*(event.text for event in renderer.events(self.steps)), status]
            # On a page that has just been opened, "last" tells what was missed.
            opened = not self.resumed and not self.status and self.steps == steps and table.timing.slow
            news = {"since": renderer.missed()[0] if opened else self.steps, "heard": table.version}
            self.steps, self.status = steps, status
        return news | {"announce": " ".join(lines)} if lines else news
