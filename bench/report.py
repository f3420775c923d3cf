"""Turns the runs of one scene into a table and a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean

from bench import quality
from bench.quality import Condition, Figures

VISVIVA = "visviva"
PROFILE = "profile."
# A ray tracer is a ceiling for a physics engine, not a peer.
RAY_TRACERS = ("embree", "embree_packets")


@dataclass
class Result:
    """All runs of one engine on one scene. A run is listed under its thread count."""

    runs: dict[int, list[Figures]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)

    def all_runs(self) -> list[Figures]:
        return [figures for threads in sorted(self.runs) for figures in self.runs[threads]]

    def fastest(self, threads: int) -> Figures:
        return min(self.runs[threads], key=lambda figures: figures["ms"])

    def ms(self, threads: int) -> float:
        return self.fastest(threads)["ms"]

    def meets(self, conditions: Sequence[Condition]) -> bool:
        return not self.errors and all(rule.holds(figures) for rule in conditions for figures in self.all_runs())


Results = dict[str, Result]


def on_threads(count: int) -> str:
    return "1 thread" if count == 1 else f"{count} threads"


def align(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]


def row(engine: str, result: Result, threads: Sequence[int], conditions: Sequence[Condition]) -> list[str]:
    times = [f"{result.ms(count):.4g}" if count in result.runs else "-" for count in threads]
    runs = result.all_runs()
    # The best run's, as a single step is easily disturbed.
    worst = [min(run.get("worst_ms", 0) for run in result.runs.get(count, [{}])) for count in threads]
    times.append(" / ".join(f"{ms:.3g}" if ms else "-" for ms in worst))
    memory = f"{max(figures['peak_mb'] for figures in runs):.1f}" if runs else "-"
    cells = []
    for rule in conditions:
        shown = [figures for figures in runs if not rule.holds(figures)] or runs
        digits = 4 if rule.within is None else 7
        cells.append(f"{shown[0][rule.figure]:.{digits}g}" if shown and rule.figure in shown[0] else "-")
    verdict = "; ".join(result.errors) or ("met" if result.meets(conditions) else "missed")
    return [engine, *times, memory, *cells, verdict]


def lead(results: Results, count: int, tracers: bool = False) -> tuple[float, str] | None:
    """How many times as fast Visviva is as the fastest other engine, or ray tracer, and which that is."""
    times = {name: result.ms(count) for name, result in results.items() if count in result.runs}
    others = [(ms, name) for name, ms in times.items() if name != VISVIVA and (name in RAY_TRACERS) == tracers]
    if not others or VISVIVA not in times:
        return None
    ms, name = min(others)
    return ms / times[VISVIVA], name


def ratios(results: Results, threads: Sequence[int]) -> list[str]:
    return [
        f"{on_threads(count)}: Visviva is {found[0]:.2f} times as fast as the fastest {noun}, {found[1]}"
        for count in threads
        for tracers, noun in ((False, "other"), (True, "ray tracer"))
        if (found := lead(results, count, tracers))
    ]


def means(leads: Mapping[str, Mapping[int, float]], scenes: Sequence[str], threads: Sequence[int]) -> list[str]:
    """Over the rigid scenes, at each thread count at which all have a ratio."""
    found = {count: [leads[scene][count] for scene in scenes if count in leads.get(scene, {})] for count in threads}
    return [
        f"{on_threads(count)}: over the rigid scenes, a geometric mean of {geometric_mean(all_of):.2f} times as fast"
        for count, all_of in found.items()
        if len(all_of) == len(scenes)
    ]


def profiles(results: Results) -> list[str]:
    lines = []
    for engine, result in results.items():
        for count in sorted(result.runs):
            figures = result.fastest(count)
            phases = [f"{key.removeprefix(PROFILE)}={figures[key]:.5g}" for key in figures if key.startswith(PROFILE)]
            if phases:
                lines.append(f"profile of {engine}, {on_threads(count)}: {' '.join(phases)}")
    return lines


def summarize(scene: str, seed: int, size: float, results: Results, threads: Sequence[int]) -> tuple[list[str], bool]:
    """The lines to print, and whether Visviva, if it was run, met the scene's conditions."""
    reference_engine = quality.reference_engine(scene)
    reference = results.get(reference_engine, Result()).all_runs()
    conditions = quality.conditions(scene, seed, size, reference[0] if reference else None)
    heads = ["engine", *(f"ms, {on_threads(count)}" for count in threads), "worst step", "MB"]
    heads += [*map(str, conditions), "quality"]
    rows = [row(engine, result, threads, conditions) for engine, result in results.items()]
    lines = [f"{scene} (seed {seed}, size {size:g})", *align([heads, *rows]), *ratios(results, threads)]
    if len(conditions) < len(quality.STANDARD[scene]):
        lines.append(f"Quality is checked only in part: at this seed and size the limits come from {reference_engine}")
    passed = VISVIVA not in results or results[VISVIVA].meets(conditions)
    if not passed:
        lines.append("FAILED: Visviva does not meet this scene's conditions, so its times do not count")
    return lines, passed
