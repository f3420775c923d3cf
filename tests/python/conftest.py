import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import visviva

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def everything():
    """A scene with an object of every kind, and with changes."""
    return ROOT / "tests/snapshots/everything.toml"


@pytest.fixture
def world():
    with visviva.World(gravity=(0, -10, 0), step="1/64 s", threads=1) as world:
        yield world


@pytest.fixture
def program():
    """Gives what `visviva run` prints."""
    path = os.environ.get("VISVIVA_TESTED", ROOT / "build/release/bin/visviva")
    return lambda *arguments: json.loads(subprocess.check_output([path, "run", *arguments, "--json"]))


@pytest.fixture
def script():
    """Runs code in a process of its own, which must end well and quietly, and gives what it printed."""

    def run(code):
        done = subprocess.run(
            [sys.executable, "-c", textwrap.dedent(code)], capture_output=True, text=True, timeout=300
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run
