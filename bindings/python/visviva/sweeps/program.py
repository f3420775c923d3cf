"""Finds and starts the native program."""

import importlib.util
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path


def find_program(*likely: str) -> str | None:
    """The one that VISVIVA_PROGRAM names, or else one of `likely`, or else that on the PATH."""
    named = os.environ.get("VISVIVA_PROGRAM")
    candidates = [named] if named else [*likely, "visviva"]
    return next(filter(None, map(shutil.which, candidates)), None)


def packaged_programs() -> list[str]:
    """Where the Python package would have it. An editable install is in two folders."""
    package = importlib.util.find_spec("visviva")
    folders = (package.submodule_search_locations or []) if package else []
    return [str(Path(folder, "bin", "visviva.exe" if os.name == "nt" else "visviva")) for folder in folders]


def version_of(program: str) -> str:
    return execute([program, "--version"], {}, None, threading.Event()).stdout.strip()


def execute(
    command: Sequence[str], environment: Mapping[str, str], timeout: float | None, stop: threading.Event
) -> subprocess.CompletedProcess[str]:
    """Raises TimeoutError, having killed the program, once the time is up or `stop` is set."""
    start = time.monotonic()
    # In a session of its own, so that Ctrl-C does not look like a run that crashed.
    with subprocess.Popen(
        command,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            while not stop.is_set() and (timeout is None or time.monotonic() - start < timeout):
                try:
                    output, errors = process.communicate(timeout=0.1)
                except subprocess.TimeoutExpired:
                    continue
                return subprocess.CompletedProcess(command, process.returncode, output, errors)
            raise TimeoutError
        finally:
            process.kill()
