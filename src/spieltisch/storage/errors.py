"""What can be wrong with a database, in words that a player may read."""

from enum import Enum

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError


class Fault(Enum):
    full = Phrase("its disk is full")
    locked = Phrase("another program has locked it")
    silent = Phrase("it does not answer")
    unreachable = Phrase("there is no connection to it")
    unopenable = Phrase("its file cannot be opened")
    gone = Phrase("its file has been moved or deleted")
    damaged = Phrase("it is damaged")
    unwritable = Phrase("it cannot be read or written; its disk may be full or faulty")
    empty = Phrase("no Spieltisch server has used it yet")
    foreign = Phrase("it belongs to another program, and has been left as it is")
    newer = Phrase("it was written by a newer Spieltisch, and has been left as it is")
    # It concerns one statement, and others may well succeed.
    refused = Phrase("it refused this request")

    @property
    def phrase(self) -> Phrase:
        return self.value


class StorageError(TableError):
    """`detail` is for the operator: the driver's words, which may name a path or a host."""

    def __init__(self, fault: Fault, detail: str | Phrase = "") -> None:
        super().__init__(
            Code.storage_failed, Phrase("The database cannot be used: {cause}.", cause=fault.phrase)
        )
        self.fault = fault
        self.detail = detail

    def detailed(self, name: str) -> Phrase:
        if self.detail:
            phrase = Phrase(
                "The database {name} cannot be used: {cause} ({detail}).",
                name=name,
                cause=self.fault.phrase,
                detail=self.detail,
            )
        else:
            phrase = Phrase(
                "The database {name} cannot be used: {cause}.", name=name, cause=self.fault.phrase
            )
        return phrase
