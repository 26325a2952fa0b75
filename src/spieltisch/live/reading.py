"""Reading a table whose game may be long."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from spieltisch.core.offload import offload
from spieltisch.tables.table import Table

Result = TypeVar("Result")


async def read_from(table: Table, function: Callable[..., Result], *arguments: Any) -> Result:
    """For a function that may go through all of the table's steps. It may run in another thread."""
    return await offload(table.state.step_count, partial(function, *arguments))
