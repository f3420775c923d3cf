"""Runs the real program, whose path is in VISVIVA_TESTED, in a scratch folder."""

import csv
import importlib
import importlib.util
import io
import os
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

PROGRAM = Path(os.environ["VISVIVA_TESTED"]).absolute()
SOURCE = Path(__file__).resolve().parents[2]

THROW = """
[world]
gravity = "(0, -10, 0) m/s^2"
step = "0.125 s"
duration = "2 s"

[[point]]
name = "ball"
mass = "2 kg"
velocity = "(20, 10, 0) m/s"
"""


def module(name: str) -> ModuleType:
    """Of the sweeps as the program has them, which need no compiled Python package."""
    folder = str(PROGRAM.parents[1] / "share/visviva")
    if folder not in sys.path:
        sys.path.append(folder)
    return importlib.import_module(f"visviva_sweeps.{name}")


def has(package: str) -> bool:
    return importlib.util.find_spec(package) is not None


def rows_in(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text, newline="")))


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 240
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


class SweepTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        (self.folder / "tmp").mkdir()
        self.environment = {**os.environ, "VISVIVA_PYTHON": sys.executable, "TMPDIR": str(self.folder / "tmp")}
        self.environment.pop("VISVIVA_PROGRAM", None)
        self.write("throw.toml", THROW)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name: str) -> str:
        path = self.folder / name
        return path.read_text() if path.exists() else ""

    def visviva(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [str(PROGRAM), *arguments]
        return subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)

    def table(self, *arguments: str) -> str:
        done = self.visviva("sweep", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def rows(self, *arguments: str) -> list[dict[str, str]]:
        return rows_in(self.table(*arguments))

    def assert_fails(self, status: int, message: str, *arguments: str) -> None:
        done = self.visviva("sweep", *arguments)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        self.assertIn(message, done.stderr)
        self.assertNotIn("Traceback", done.stderr)

    def start(self, log: str, *command: str) -> subprocess.Popen[bytes]:
        with (self.folder / log).open("wb") as file:
            process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=file, stderr=file)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def intercept(self, setting: str, action: str) -> None:
        """Each run then adds its parent's id and its arguments to runs.log, and one with `setting` does `action`."""
        script = self.write(
            "intercepted",
            f"""#!/bin/sh
cd '{self.folder}'
case "$*" in *--map-inputs*)
  echo "$PPID $*" >>runs.log
  case "$*" in *'--set={setting} '*) {action} ;; esac
esac
exec '{PROGRAM}' "$@"
""",
        )
        script.chmod(0o755)
        self.environment["VISVIVA_PROGRAM"] = str(script)

    def hold(self, setting: str) -> Path:
        """A run with this setting waits until the returned file is removed."""
        self.intercept(setting, "while [ -e gate ]; do sleep 0.05; done")
        return self.write("gate", "")
