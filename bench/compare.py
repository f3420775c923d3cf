"""Runs Visviva and the other installed engines on the same scenes, interleaved, and prints time, memory and quality.

Exits with status 1 if Visviva misses a quality condition or cannot run a scene.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import chart, report, scenes
from bench.quality import Figures
from bench.report import VISVIVA, Result, Results

UNSUPPORTED = 3  # an adapter's exit status if its engine cannot do a scene or thread count
REPEAT_BELOW_SECONDS = 30


class RunError(Exception):
    pass


def run(program: Path, scene: Path, threads: int, args: argparse.Namespace) -> Figures | None:
    """None if the engine cannot do this."""
    command = [str(program), str(scene), str(threads), str(args.iterations)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=args.timeout)
    except subprocess.TimeoutExpired as error:
        raise RunError(f"over {args.timeout:g} s") from error
    if done.returncode == UNSUPPORTED:
        return None
    if done.returncode != 0:
        raise RunError(f"exit status {done.returncode} {' '.join(done.stderr.split())[-120:]}")
    try:
        figures: Figures = json.loads(done.stdout.splitlines()[-1])
    except (IndexError, ValueError) as error:
        raise RunError("printed no figures") from error
    return figures


def measure(scene: Path, programs: dict[str, Path], args: argparse.Namespace) -> Results:
    """Takes the engines in turn in each round, so that a slow spell of the machine falls on all alike."""
    results = {engine: Result() for engine in programs}
    jobs = [(engine, threads) for threads in args.threads for engine in programs]
    for _ in range(args.runs):
        for engine, threads in list(jobs):
            start = time.monotonic()
            try:
                figures = run(programs[engine], scene, threads, args)
                if figures is None and engine == VISVIVA:
                    raise RunError("not supported")
            except RunError as error:
                figures = None
                results[engine].errors.append(f"{report.on_threads(threads)}: {error}")
            if figures is not None:
                results[engine].runs.setdefault(threads, []).append(figures)
            if figures is None or time.monotonic() - start > REPEAT_BELOW_SECONDS:
                jobs.remove((engine, threads))
    return {engine: result for engine, result in results.items() if result.runs or result.errors}


def count(text: str) -> int:
    if (value := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return value


def positive(text: str) -> float:
    if not 0 < (value := float(text)) < math.inf:
        raise argparse.ArgumentTypeError("must be above 0")
    return value


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--programs", type=Path, required=True, help=argparse.SUPPRESS)  # the list that the build writes
    add("--only", nargs="+", choices=scenes.SCENES, default=list(scenes.SCENES), help="these scenes")
    add("--engines", nargs="+", metavar="NAME", help="these engines, of those found")
    add("--threads", type=count, nargs="+", default=[1, 2], metavar="N", help="default: 1 2")
    add("--seed", type=int, default=1, help="default: 1")
    add("--size", type=positive, default=1.0, help="multiplies the number of bodies")
    add("--runs", type=count, default=3, metavar="N", help="the fastest counts; default: 3")
    add("--iterations", type=count, default=0, metavar="N", help="replaces each engine's iteration or substep count")
    add("--timeout", type=positive, default=300, metavar="SECONDS", help="for one run; default: 300")
    add("--profile", action="store_true", help="also print the engines' own profiles, as means per step")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the ratios")
    add("--keep-scenes", type=Path, metavar="FOLDER", help="leave the scene files here")
    return parser


def main() -> int:
    parser = make_parser()
    args = parser.parse_args()
    args.threads = sorted(set(args.threads))
    found = {path.stem.removeprefix("speed_"): path for path in map(Path, args.programs.read_text().splitlines())}
    if missing := [engine for engine in args.engines or [] if engine not in found]:
        parser.error(f"{', '.join(missing)}: not among the engines found, which are {', '.join(found)}")
    programs = {engine: found[engine] for engine in args.engines or found}
    print(f"Engines: {', '.join(programs)}. CMAKE_PREFIX_PATH says where to look for more.", flush=True)

    status = 0
    leads: dict[str, dict[int, float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep_scenes or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in args.only:
            scene = folder / f"{name}.scene"
            scene.write_text(scenes.make(name, args.seed, args.size))
            results = measure(scene, programs, args)
            lines, passed = report.summarize(name, args.seed, args.size, results, args.threads)
            print("", *lines, *(report.profiles(results) if args.profile else []), sep="\n", flush=True)
            status |= not passed
            if ratios := {count: lead[0] for count in args.threads if (lead := report.lead(results, count))}:
                leads[name] = ratios
    if means := report.means(leads, [scene.__name__ for scene in scenes.RIGID], args.threads):
        print("", *means, sep="\n")
    if args.chart:
        args.chart.write_text(chart.draw(leads))
    return status


if __name__ == "__main__":
    sys.exit(main())
