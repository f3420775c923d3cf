"""The runs that are done, kept beside the table until that is written.

The first line says which sweep it is, and each further line holds one run. All are JSON.
"""

import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any, BinaryIO

from .errors import BadSweepError, SweepFailedError
from .measures import Row
from .plan import Plan

_FORMAT = "visviva sweep progress 1"


def identity_of(plan: Plan, files: dict[str, bytes], version: str) -> dict[str, str]:
    """Digests of all that results depend on, by the words that a message calls them."""

    def digest(value: object) -> str:
        return hashlib.sha256(value if isinstance(value, bytes) else json.dumps(value).encode()).hexdigest()

    identity = {
        "format": _FORMAT,
        "the version of Visviva": version,
        "the choice of scene": plan.scene.name,
        "the grid or sample": digest([plan.keys, plan.runs]),
        "the fixed settings": digest(plan.fixed),
        "the measures": digest(plan.measures),
    }
    # Relative, so that the folder may be moved.
    folder = f"{plan.scene.parent}{os.sep}"
    return identity | {f"the file {name.removeprefix(folder)}": digest(data) for name, data in files.items()}


class Journal:
    def __init__(self, path: Path, identity: dict[str, str], restart: bool) -> None:
        self.path = path
        self.rows: dict[int, Row] = {}
        self._file = path.open("a+b", buffering=0)
        try:
            _lock(self._file, path)
            self._file.seek(0)
            self._file.truncate(self._read(self._file.read(), identity, restart))
            if not self.rows:
                self._append(identity)
        except BaseException:
            self._file.close()
            raise

    def add(self, run: int, cells: Row) -> None:
        self._append([run, cells])
        self.rows[run] = cells

    def close(self, keep: bool) -> None:
        self._file.close()
        if not keep or not self.rows:
            self.path.unlink(missing_ok=True)

    def _append(self, entry: object) -> None:
        line = json.dumps(entry).encode() + b"\n"
        while line:
            line = line[self._file.write(line) :]

    def _read(self, data: bytes, identity: dict[str, str], restart: bool) -> int:
        """Returns how many bytes to keep. A kill or a power cut may have spoiled the last ones."""
        mark = json.dumps({"format": _FORMAT}).encode()[:-1]
        if not data.startswith(mark[: len(data)]):
            raise BadSweepError(f"{self.path} is in the way: it does not hold the progress of a sweep; move it")
        entries: list[Any] = []
        length = 0
        for line in [] if restart else data.split(b"\n")[:-1]:
            try:
                entry = json.loads(line)
            except ValueError:
                break
            if entries and not _is_run(entry):
                break
            entries.append(entry)
            length += len(line) + 1
        if len(entries) < 2:
            return 0
        if changed := [key for key in identity | entries[0] if identity.get(key) != entries[0].get(key)]:
            raise BadSweepError(
                f"{self.path} holds {len(entries) - 1} of the runs of a sweep that differs from this one in "
                f"{', '.join(changed[:5])}; undo that, write to another file, or discard them with --restart"
            )
        self.rows = dict(entries[1:])
        return length


def _is_run(entry: object) -> bool:
    return isinstance(entry, list) and [type(part) for part in entry] == [int, dict]


def _lock(file: BinaryIO, path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SweepFailedError(f"{path} is in use by another sweep") from None
        except OSError:
            pass  # Some network file systems have no locks.
