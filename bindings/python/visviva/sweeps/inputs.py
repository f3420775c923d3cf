"""Learns which files the runs read, by letting the program load the scene, and keeps what they hold."""

import json
import os
import random
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .errors import BadSweepError
from .measures import COLUMNS, flatten, is_reported, parts_of
from .plan import Plan
from .program import execute
from .runner import Job, command_for, complaint_of
from .values import as_quantity, as_vector

# Runs of one kind that must all fail to load before the kind is given up.
_MOST_TRIES = 50


@dataclass(frozen=True)
class Inputs:
    # By their paths as the program spells them.
    files: dict[str, bytes]
    # For each run, the paths that it needs.
    names: list[list[str]]


@dataclass(frozen=True)
class _Trial:
    asked: list[str]
    error: str | None
    reported: list[str]


def gather_inputs(program: str, plan: Plan, job_of: Callable[[int], Job], jobs: int) -> Inputs:
    """Raises BadSweepError if no run loads: that is a mistake in the scene or a key, and not a result."""
    kinds: dict[tuple[str, ...], list[int]] = {}
    for run, values in enumerate(plan.runs):
        kinds.setdefault(tuple(map(_naming_part, plan.keys, values)), []).append(run)

    stop = threading.Event()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            trials = list(pool.map(lambda runs: _try_kind(program, runs, job_of, stop), kinds.values()))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    _reject_mistakes(plan, trials)

    files: dict[str, bytes] = {}
    names: list[list[str]] = [[]] * len(plan.runs)
    for runs, trial in zip(kinds.values(), trials, strict=True):
        for name in trial.asked:
            if name not in files and os.access(name, os.R_OK) and Path(name).is_file():
                files[name] = Path(name).read_bytes()
        needed = [name for name in trial.asked if name in files]
        for run in runs:
            names[run] = needed
    return Inputs(files, names)


def _naming_part(key: str, value: str) -> str:
    """Runs that differ only in numbers read the same files."""
    is_numeric = not key.endswith("file") and (as_quantity(value) or as_vector(value))
    return "" if is_numeric else value


def _try_kind(program: str, runs: list[int], job_of: Callable[[int], Job], stop: threading.Event) -> _Trial:
    """One that fails to load may stop short of some files, so others are tried, from all over the grid."""
    asked: list[str] = []
    errors: list[str] = []
    for run in [runs[0], *random.Random(0).sample(runs[1:], min(len(runs), _MOST_TRIES) - 1)]:
        trial = _load(program, job_of(run), stop)
        asked = list(dict.fromkeys(asked + trial.asked))
        if trial.error is None:
            return _Trial(asked, None, trial.reported)
        errors.append(trial.error)
    return _Trial(asked, errors[0], [])


def _load(program: str, job: Job, stop: threading.Event) -> _Trial:
    with tempfile.TemporaryDirectory(prefix="visviva-load-") as folder:
        listing = Path(folder, "inputs")
        listing.touch()
        command = [*command_for(program, job, Path(folder, "states.csv")), "--duration=0", f"--list-inputs={listing}"]
        done = execute(command, job["environment"], None, stop)
        asked = [os.fsdecode(name) for name in listing.read_bytes().split(b"\0")[:-1]]
    if done.returncode != 0:
        return _Trial(asked, complaint_of(done), [])
    return _Trial(asked, None, [path for path, _ in flatten(json.loads(done.stdout)) if is_reported(path)])


def _reject_mistakes(plan: Plan, trials: list[_Trial]) -> None:
    if all(trial.error for trial in trials):
        error = trials[0].error or ""
        if "--only:" in error:
            error = error.replace("--only:", "a measure:")
            if any("." in parts_of(measure)[1] for measure in plan.measures):
                error += f" (an object's columns are {', '.join(COLUMNS)})"
        raise BadSweepError(error)
    reported = list(dict.fromkeys(path for trial in trials for path in trial.reported))
    for measure in filter(is_reported, plan.measures):
        if not any(f"{path}.".startswith(f"{measure}.") for path in reported):
            choices = ", ".join(reported[:20]) + (", ..." if len(reported) > 20 else "")
            raise BadSweepError(f'a run reports no "{measure}"; it reports {choices}')
