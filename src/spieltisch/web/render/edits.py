# mypyc: compiled
"""A long text as its difference from the one before. static/table/socket.js puts it together again."""

from array import array

# A new line, or the start and end of a slice of the lines before.
Edit = str | list[int]


class Editor:
    def __init__(self) -> None:
        # The lines themselves would take much of a table's memory.
        self._hashes = array("q")

    def edits(self, text: str) -> list[Edit]:
        """None at all if it is the same text."""
        lines = text.split("\n")
        before: list[int | None] = [*self._hashes]
        hashes = list(map(hash, lines))
        if hashes == before:
            return []
        before.append(None)
        self._hashes = array("q", hashes)
        places = dict(zip(before, range(len(before)), strict=True))
        edits: list[Edit] = []
        kept: list[int] | None = None
        for line, code in zip(lines, hashes, strict=True):
            if kept and before[kept[1]] == code:
                kept[1] += 1
            else:
                kept = [places[code], places[code] + 1] if code in places else None
                edits.append(kept or line)
        return edits
