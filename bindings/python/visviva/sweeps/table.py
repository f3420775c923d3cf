"""Puts the runs together as one table, and writes that."""

import errno
import os
import shutil
import sys
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from .errors import BadSweepError, optional_module
from .measures import SUMMARY, Cell, Row
from .plan import Plan
from .text import csv_text, printable
from .values import Quantity, as_quantity, as_vector, plain_number

# By heading.
Table = dict[str, list[Cell]]

_TEXT_COLUMNS = ("error", "state_hash", "warnings")


def make_table(plan: Plan, results: Mapping[int, Row]) -> Table:
    rows = [results[run] for run in range(len(plan.runs))]
    table: Table = {"run": list(range(len(rows)))}
    for index, key in enumerate(plan.keys):
        table |= _parameter_columns(key, [values[index] for values in plan.runs])
    measured = dict.fromkeys(heading for row in rows for heading in row if heading != "warnings")
    for heading in dict.fromkeys(("error", *SUMMARY, *measured, "warnings")):
        table[heading] = [row.get(heading) for row in rows]
    return table


def rows_of(table: Table) -> list[Row]:
    return [dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True)]


def _parameter_columns(key: str, values: list[str]) -> Table:
    """The values as they were set and, to plot against, as numbers if they have one unit."""
    columns: Table = {key: list(values)}
    distinct = list(dict.fromkeys(values))

    def add_numbers(name: str, quantities: Sequence[Quantity | None]) -> None:
        found = [quantity for quantity in quantities if quantity]
        units = {quantity.unit for quantity in found}
        if len(found) == len(distinct) and len(units) <= 1:
            numbers = {value: plain_number(quantity.number) for value, quantity in zip(distinct, found, strict=True)}
            columns[name + "".join(f" [{unit}]" for unit in units if unit)] = [numbers[value] for value in values]

    add_numbers(key, [as_quantity(value) for value in distinct])
    vectors = [as_vector(value) or [] for value in distinct]
    if {len(vector) for vector in vectors} in ({2}, {3}):
        for axis, components in zip("xyz", zip(*vectors, strict=True), strict=False):
            if len(set(components)) > 1:
                add_numbers(f"{key}.{axis}", components)
    return columns


def require_pyarrow() -> Any:  # noqa: ANN401
    optional_module("pyarrow.parquet", "a Parquet table", "pyarrow")
    return sys.modules["pyarrow"]


def write_csv(table: Table, file: BinaryIO) -> None:
    for cells in (table, *zip(*table.values(), strict=True)):
        line = ",".join(csv_text(c) if isinstance(c, str) else "" if c is None else repr(c) for c in cells)
        file.write(f"{line}\n".encode())


def write_parquet(table: Table, file: BinaryIO) -> None:
    pyarrow = require_pyarrow()
    columns = {}
    for heading, cells in table.items():
        kinds = {type(cell) for cell in cells if cell is not None}
        # The types are named, since a column may be empty.
        if str in kinds or heading in _TEXT_COLUMNS:
            column = pyarrow.array([None if c is None else printable(str(c), "\t\n") for c in cells], pyarrow.string())
        else:
            column = pyarrow.array(
                cells, pyarrow.int64() if kinds == {int} or heading == "steps" else pyarrow.float64()
            )
        columns[printable(heading)] = column
    pyarrow.parquet.write_table(pyarrow.table(columns), file)


@dataclass(frozen=True)
class Destination:
    path: Path
    is_parquet: bool

    def is_stream(self) -> bool:
        """Whether it is a device, a pipe or a name for standard output, which are not replaced and have no journal."""
        is_descriptor = str(self.path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
        return is_descriptor or (self.path.exists() and not self.path.is_file())

    def check(self, inputs: Iterable[str]) -> None:
        if self.path.is_dir():
            raise BadSweepError(f"{self.path} is a folder; the table needs the name of a file")
        if self.path.exists() and any(map(self.path.samefile, inputs)):
            raise BadSweepError(f"{self.path} would replace a file of the scene")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(self.path))

    def write(self, table: Table) -> None:
        """A file is replaced only by a complete one."""
        write = write_parquet if self.is_parquet else write_csv
        if self.is_stream():
            with self.path.open("ab") as stream:
                write(table, stream)
            return
        target = self.path.resolve()
        draft = target.with_name(f".visviva-{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                write(table, file)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
