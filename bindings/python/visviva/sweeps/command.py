"""`visviva sweep`."""

import argparse
import json
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from .driver import Execution, Finished, run_sweep
from .errors import BadSweepError, SweepFailedError
from .plan import Plan, about, make_plan
from .table import Destination, rows_of, write_csv
from .text import printable
from .values import parse_values

_EPILOG = """values:
  1 kg, 500 g                 a list
  1, 2, 5 kg                  a list with one unit
  10..80 deg step 5           a range
  1..1000 kg count 4 log      a range of so many values, here in equal ratios
  (1..5 count 9, 0, 0) m      a range within a vector
  0.1..0.9                    with --samples: any number between

measures:
  ball                        an object's final state
  ball.x_m, ball.speed_mps    one column of it
  max(ball.y_m)               also min and mean, over all steps
  joints.knee.position        a part of what run --json reports

A run that fails is a row with its error. The same command resumes a sweep that was interrupted.
Exit status: 0 done, 1 the job could not be done or every run failed, 2 bad input or usage."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized") and " -" not in message:
            message += "; a value with a space needs quotes"
        raise BadSweepError(f"{message}; see visviva sweep --help")


class _Interrupted(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="visviva sweep",
        usage="%(prog)s FILE --vary KEY=VALUES [OPTIONS]",
        description="Run a scene over a grid or a random sample of parameters, and write a row for each run",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="A scene (.toml), a model (.gltf, .glb, .urdf) or a snapshot (.vvs)")
    add("--vary", action="append", default=[], metavar="KEY=VALUES", help="A key as for --set (repeatable)")
    add("--samples", type=int, metavar="N", help="Make N runs with random values, in place of the grid")
    add("--seed", type=int, metavar="N", help="Choose the sample; by default 0")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="Override a key in all runs (repeatable)")
    add("--duration", metavar="TIME", help="How long each run is, such as '5 s'")
    add("--step", metavar="TIME", help="The length of a step, such as '1/240 s'")
    add("--measure", action="append", default=[], metavar="WHAT", help="Columns to add (repeatable)")
    table = parser.add_mutually_exclusive_group()
    table.add_argument("--csv", metavar="FILE", help="Write the table here; by default, or with -, standard output")
    table.add_argument("--parquet", metavar="FILE", help="Write it as Parquet; needs pyarrow")
    add("--restart", action="store_true", help="Discard what an interrupted sweep has done")
    add("--jobs", type=int, metavar="N", help="Local runs at a time; by default as many as keep all cores busy")
    add("--threads", type=int, default=1, metavar="N", help="Threads of each run; by default 1")
    add("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster of this scheduler")
    add("--timeout", type=float, metavar="SECONDS", help="End a run that takes longer, as a row with an error")
    add("--quiet", action="store_true", help="Show no progress")
    add("--json", action="store_true", help="Print one JSON object and nothing else")
    return parser


def _split(option: str, text: str, example: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise BadSweepError(f"{option} '{text}' must look like {option} '{example}'")
    return key.strip(), value.strip()


def _plan(options: argparse.Namespace) -> Plan:
    varied = []
    for text in options.vary:
        key, values = _split("--vary", text, "body.ball.mass=1, 2, 5 kg")
        with about(f"--vary '{text}'"):
            varied.append((key, parse_values(values)))
    fixed = [_split("--set", text, "body.ball.mass=2 kg") for text in options.set]
    fixed += [(f"world.{key}", value) for key in ("step", "duration") if (value := getattr(options, key)) is not None]
    return make_plan(Path(options.file), varied, fixed, options.measure, options.samples, options.seed)


def _destination(options: argparse.Namespace) -> Destination | None:
    if options.csv == "-" and options.json:
        raise BadSweepError("--csv - and --json cannot both use standard output")
    if options.parquet in ("", "-") or options.csv == "":
        raise BadSweepError("the table needs the name of a file")
    if options.csv and options.csv.lower().endswith(".parquet"):
        raise BadSweepError(f"--csv {options.csv} would not be Parquet; use --parquet")
    name = options.parquet or options.csv
    return None if name in (None, "-") else Destination(Path(name), options.parquet is not None)


def _report(finished: Finished, destination: Destination | None, as_json: bool) -> int:
    table = finished.table
    runs = len(table["run"])
    errors = [(run, error) for run, error in enumerate(table["error"]) if error is not None]
    warnings = [f"{len(errors)} of {runs} runs failed; run {run}: {error}" for run, error in errors[:1]]
    if warned := sum(warning is not None for warning in table["warnings"]):
        warnings.append(f"{warned} of {runs} runs have warnings; see that column")
    for warning in warnings:
        print(printable(f"warning: {warning}"), file=sys.stderr)
    if as_json:
        report = {"runs": runs, "failed": len(errors), "resumed": finished.resumed, "columns": list(table)}
        rows = {} if destination else {"rows": rows_of(table)}
        print(json.dumps({**report, **rows, "warnings": warnings}, indent=2))
    elif destination is None:
        write_csv(table, sys.stdout.buffer)
    sys.stdout.flush()
    return 1 if len(errors) == runs else 0


def _interrupt(number: int, _frame: object) -> None:
    raise _Interrupted(number)


def main(arguments: Sequence[str], program: str | None = None) -> int:
    """Returns the exit status, or ends by the signal that interrupted it, as the program does."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _interrupt)
    destination = None
    try:
        options = _parser().parse_args(arguments)
        destination = _destination(options)
        execution = Execution(
            options.jobs,
            options.threads,
            options.scheduler,
            options.timeout,
            options.restart,
            not options.quiet,
            program,
        )
        return _report(run_sweep(_plan(options), destination, execution), destination, options.json)
    except _Interrupted as interruption:
        if destination and not destination.is_stream():
            print("interrupted; the same command resumes the sweep", file=sys.stderr, flush=True)
        signal.signal(interruption.number, signal.SIG_DFL)
        signal.raise_signal(interruption.number)
        return 1
    except BadSweepError as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    except (SweepFailedError, ImportError) as error:
        print(printable(str(error)), file=sys.stderr)
        return 1
    except OSError as error:
        subject = error.filename or (destination.path if destination else "standard output")
        print(printable(f"{subject}: {error.strerror or error}"), file=sys.stderr)
        # Python would try again to flush what a closed pipe or a full disk refused.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1
