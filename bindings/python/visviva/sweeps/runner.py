"""One run, here or on a worker. What goes in and out is plain data, since a worker need not have this package."""

import json
import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

from .measures import Row, recording_options, take_measures
from .program import execute, find_program, packaged_programs, version_of


class Job(TypedDict):
    scene: str
    settings: list[str]
    measures: list[str]
    environment: dict[str, str]
    threads: int
    timeout: float | None


class Outcome(TypedDict):
    cells: Row
    # Whether the machine or the moment is to blame, so that a resumed sweep tries again.
    accident: bool


def accident(error: str) -> Outcome:
    return {"cells": {"error": error}, "accident": True}


def command_for(program: str, job: Job, states: Path) -> list[str]:
    settings = [f"--set={setting}" for setting in job["settings"]]
    recording = recording_options(job["measures"], states)
    return [program, "run", job["scene"], "--json", f"--threads={job['threads']}", *settings, *recording]


def complaint_of(done: subprocess.CompletedProcess[str]) -> str:
    if done.returncode < 0:
        return f"crashed: {signal.strsignal(-done.returncode)}"
    lines = [line for line in done.stderr.splitlines() if not line.startswith("warning: ")]
    return " ".join(lines) or f"ended with the status {done.returncode}"


def run_job(program: str, job: Job, copies: Mapping[str, Path], stop: threading.Event) -> Outcome:
    """The program reads no file but `copies`, each in place of its key."""
    with tempfile.TemporaryDirectory(prefix="visviva-run-") as folder:
        states, inputs = Path(folder, "states.csv"), Path(folder, "inputs")
        inputs.write_bytes(b"".join(os.fsencode(path) + b"\0" for pair in copies.items() for path in pair))
        command = [*command_for(program, job, states), f"--map-inputs={inputs}"]
        try:
            done = execute(command, job["environment"], job["timeout"], stop)
            # Whoever kills a worker often gets its runs a moment sooner. Then this one never reports.
            if done.returncode < 0 and -done.returncode in (signal.SIGTERM, signal.SIGKILL, signal.SIGHUP):
                done = execute(command, job["environment"], job["timeout"], stop)
        except TimeoutError:
            return accident(f"took more than {job['timeout'] or 0:g} s")

        def portable(message: str) -> str:
            scene_folder = job["scene"].removesuffix(Path(job["scene"]).name)
            return message.replace(scene_folder, "") if len(scene_folder) > 1 else message

        if done.returncode != 0:
            error = portable(complaint_of(done))
            return {"cells": {"error": error}, "accident": done.returncode != 2 and " diverged at " not in error}
        report = json.loads(done.stdout)
        cells = take_measures(job["measures"], report, states)
        cells["warnings"] = portable("; ".join(report["warnings"])) or None
        return {"cells": cells, "accident": False}


def run_on_worker(job: Job, names: list[str], contents: list[bytes], version: str, clients_program: str) -> Outcome:
    program = find_program(*packaged_programs(), clients_program)
    if program is None:
        raise RuntimeError("it has no visviva program; install Visviva there, or set VISVIVA_PROGRAM for it")
    if (found := version_of(program)) != version:
        raise RuntimeError(f"its {program} is {found or 'broken'}, but here it is {version}; results would differ")
    with tempfile.TemporaryDirectory(prefix="visviva-files-") as folder:
        copies = write_copies(dict(zip(names, contents, strict=True)), Path(folder))
        return run_job(program, job, copies, threading.Event())


def write_copies(files: Mapping[str, bytes], folder: Path) -> dict[str, Path]:
    copies = {name: folder / str(index) for index, name in enumerate(files)}
    for name, copy in copies.items():
        copy.write_bytes(files[name])
    return copies
