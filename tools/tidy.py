"""Runs clang-tidy, skipping every source that has passed before, in any checkout, with exactly the same inputs."""

import functools
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CLANG_TIDY = "clang-tidy-19"
SCAN_DEPS = "clang-scan-deps-19"

# Wide code is checked once and not once for each instruction set. Assertions are checked too.
EXTRA_ARGUMENTS = ("-DHWY_COMPILE_ONLY_STATIC", "-UNDEBUG")

FORGET_AFTER_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Unit:
    """A source file, with all that the compiler is told about it and all that it reads."""

    source: Path
    arguments: tuple[str, ...]
    inputs: frozenset[Path]


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@functools.cache
def configurations(folder: Path) -> tuple[Path, ...]:
    """The .clang-tidy files that can apply in a folder."""
    return tuple(path for parent in (folder, *folder.parents) if (path := parent / ".clang-tidy").exists())


def key(unit: Unit, root: Path) -> str:
    """Differs if the verdict could, but not with the place of the checkout."""
    settings = {path for read in unit.inputs if read.is_relative_to(root) for path in configurations(read.parent)}
    tools = {Path(shutil.which(CLANG_TIDY) or CLANG_TIDY).resolve()}
    files = sorted(f"{path} {digest(path)}".replace(str(root), "") for path in unit.inputs | settings | tools)
    arguments = [argument.replace(str(root), "") for argument in unit.arguments]
    return hashlib.sha256(json.dumps([digest(Path(__file__)), arguments, files]).encode()).hexdigest()


def scan(build: Path, scratch: Path, jobs: int) -> list[Unit]:
    """Finds what each source reads, and leaves the commands for clang-tidy in `scratch`."""
    entries = {
        entry["file"]: {
            "file": entry["file"],
            "directory": entry["directory"],
            "arguments": [*shlex.split(entry["command"]), *EXTRA_ARGUMENTS],
        }
        for entry in json.loads((build / "compile_commands.json").read_text())
    }
    database = scratch / "compile_commands.json"
    database.write_text(json.dumps(list(entries.values())))
    command = [SCAN_DEPS, f"-compilation-database={database}", "-format=experimental-full", "-j", str(jobs)]
    found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    resolve = functools.cache(lambda name: Path(name).resolve())
    return [
        Unit(
            resolve(job["input-file"]),
            tuple(entries[job["input-file"]]["arguments"]),
            frozenset(map(resolve, job["file-deps"])),
        )
        for unit in found["translation-units"]
        for job in unit["commands"]
    ]


def select(units: Sequence[Unit], files: Sequence[Path]) -> list[Unit]:
    """Enough units to cover the files. A header is checked as part of a source that includes it."""
    chosen = [unit for unit in units if unit.source in files]
    for file in files:
        if any(file in unit.inputs for unit in chosen):
            continue
        if readers := [unit for unit in units if file in unit.inputs]:
            chosen.append(min(readers, key=lambda unit: len(unit.inputs)))
        else:
            print(f"clang-tidy: skipping {os.path.relpath(file)}, which this build does not compile")
    return chosen


def forget_unused(passed: Path) -> None:
    for mark in passed.iterdir():
        if time.time() - mark.stat().st_mtime > FORGET_AFTER_SECONDS:
            mark.unlink(missing_ok=True)


def check(files: Sequence[Path], root: Path, build: Path, cache: Path, jobs: int) -> bool:
    passed = cache / "clang-tidy"
    passed.mkdir(parents=True, exist_ok=True)
    started = time.time()

    def check_unit(unit: Unit, mark: Path, scratch: str) -> bool:
        if not mark.exists():
            print(f"clang-tidy: {unit.source.relative_to(root)}", flush=True)
            command = [CLANG_TIDY, "--quiet", "-p", scratch, str(unit.source)]
            # clang-tidy reads its header filter from the working folder's settings.
            done = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            if done.returncode != 0:
                print(done.stdout, flush=True)
                return False
            if any(path.stat().st_mtime > started for path in unit.inputs):
                return True  # edited meanwhile, so what passed may not be what the key describes
        mark.touch()
        return True

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        try:
            units = select(scan(build, Path(scratch), jobs), files)
        except subprocess.CalledProcessError:
            return False  # the scanner has said which include it cannot find
        verdicts = list(pool.map(lambda unit: check_unit(unit, passed / key(unit, root), scratch), units))
    forget_unused(passed)
    return all(verdicts)
