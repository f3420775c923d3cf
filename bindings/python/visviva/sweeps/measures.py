"""Takes the columns that the user asked for from a run's states and its report."""

import csv
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .text import without_guard

Cell = str | int | float | None
Row = dict[str, Cell]

SUMMARY = ("steps", "time_s", "state_hash", "kinetic_energy_j", "potential_energy_j")
MOTION = ("x_m", "y_m", "z_m", "vx_mps", "vy_mps", "vz_mps")
STATE = (*MOTION, "qx", "qy", "qz", "qw", "wx_radps", "wy_radps", "wz_radps")
COLUMNS = (*STATE, "speed_mps")

_SMALL_SCENE = 10
_LAST_STEP_ONLY = f"--every={10**15}"


def is_reported(measure: str) -> bool:
    """Whether it is a path in the JSON of `visviva run`, and not about an object's state."""
    return measure == "ms_per_step" or measure.startswith(("joints.", "molecules."))


def parts_of(measure: str) -> tuple[str, str, str]:
    """`max(ball.y_m)` is "max", "ball" and "y_m". The first and the last may be empty."""
    call = re.fullmatch(r"(min|max|mean)\((.*)\)", measure)
    reduction, subject = (call[1], call[2].strip()) if call else ("", measure)
    name, _, column = subject.rpartition(".")
    return (reduction, name, column) if column in COLUMNS else (reduction, subject, "")


def recording_options(measures: Sequence[str], states: Path) -> list[str]:
    wanted = [parts_of(measure) for measure in measures if not is_reported(measure)]
    if measures and not wanted:
        return []
    options = [f"--csv={states}", *(f"--only={name}" for _, name, _ in wanted)]
    return options if any(reduction for reduction, _, _ in wanted) else [*options, _LAST_STEP_ONLY]


def take_measures(measures: Sequence[str], report: dict[str, Any], states: Path) -> Row:
    row: Row = {key: report[key] for key in SUMMARY}
    tracks = _read_tracks(states, math.inf if measures else _SMALL_SCENE) if states.exists() else {}
    if not measures:
        for name, track in tracks.items():
            row |= {f"{name}.{column}": track.value("", column, report["time_s"]) for column in MOTION}
    for measure in measures:
        if is_reported(measure):
            row |= {path: cell for path, cell in flatten(report) if f"{path}.".startswith(f"{measure}.")}
            continue
        reduction, whole, chosen = parts_of(measure)
        names = [whole] if whole in tracks else [n for n in tracks if n.startswith((f"{whole}[", f"{whole}.wheel["))]
        for name in names:
            for column in [chosen] if chosen else STATE:
                heading = f"{reduction}({name}.{column})" if reduction else f"{name}.{column}"
                row[heading] = tracks[name].value(reduction, column, report["time_s"])
    return row


def flatten(value: object, path: str = "") -> Iterator[tuple[str, Cell]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from flatten(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from flatten(item, f"{path}.{'xyz'[index] if len(value) == 3 else index}")
    elif isinstance(value, str | int | float | None):
        yield path, value


class _Track:
    """One object's states, in the order of COLUMNS."""

    def __init__(self, time: float, state: list[float]) -> None:
        self.time, self.count = time, 1
        self.last = self.least = self.most = self.total = state

    def add(self, time: float, state: list[float]) -> None:
        self.time, self.last = time, state
        self.count += 1
        self.least = list(map(min, self.least, state))
        self.most = list(map(max, self.most, state))
        self.total = [total + value for total, value in zip(self.total, state, strict=True)]

    def value(self, reduction: str, column: str, end: float) -> float | None:
        index = COLUMNS.index(column)
        if not reduction:
            return self.last[index] if self.time == end else None
        return {"min": self.least[index], "max": self.most[index], "mean": self.total[index] / self.count}[reduction]


def _read_tracks(states: Path, most: float) -> dict[str, _Track]:
    """None at all if there are more than `most`."""
    tracks: dict[str, _Track] = {}
    with states.open(encoding="utf-8", newline="") as file:
        for record in csv.DictReader(file):
            state = [float(record[column]) for column in STATE]
            vx, vy, vz = state[3:6]
            # Not hypot, whose last digit depends on the release of Python.
            state.append(math.sqrt(vx * vx + vy * vy + vz * vz))
            name, time = without_guard(record["name"]), float(record["time_s"])
            if name in tracks:
                tracks[name].add(time, state)
            elif len(tracks) < most:
                tracks[name] = _Track(time, state)
            else:
                return {}
    return tracks
