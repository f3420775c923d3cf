"""A sweep from its plan to its table."""

import math
import os
import queue
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial

from .errors import BadSweepError, SweepFailedError
from .inputs import Inputs, gather_inputs
from .journal import Journal, identity_of
from .measures import Row
from .plan import Plan
from .program import find_program, packaged_programs, version_of
from .progress import Progress
from .runner import Job, Outcome
from .table import Destination, Table, make_table, require_pyarrow
from .workers import Workers, cluster_workers, local_workers, require_dask

# With these a URDF file finds its meshes.
_SEARCH_PATHS = ("ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH")


@dataclass(frozen=True)
class Execution:
    """How the runs are made, which changes no result."""

    jobs: int | None
    threads: int
    scheduler: object
    timeout: float | None
    restart: bool
    progress: bool
    program: str | None = None

    def __post_init__(self) -> None:
        for name, count in (("jobs", self.jobs), ("threads", self.threads)):
            if count is not None and not 1 <= count <= 1024:
                raise BadSweepError(f"the number of {name} must be from 1 to 1024")
        if self.jobs is not None and self.scheduler is not None:
            raise BadSweepError("the number of jobs is for local runs; a cluster makes one for each of its threads")
        if self.timeout is not None and not 0 < self.timeout < math.inf:
            raise BadSweepError("the timeout must be a number of seconds above zero")

    def local_jobs(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return self.jobs or max(1, cores // self.threads)


@dataclass(frozen=True)
class Finished:
    table: Table
    # How many runs an earlier attempt had made.
    resumed: int


def run_sweep(plan: Plan, destination: Destination | None, execution: Execution) -> Finished:
    # Now, and not after hours of runs.
    if destination and destination.is_parquet:
        require_pyarrow()
    if execution.scheduler is not None:
        require_dask()
    program = find_program(execution.program) if execution.program else find_program(*packaged_programs())
    if program is None:
        raise SweepFailedError("the visviva program was not found; put it on the PATH, or name it in VISVIVA_PROGRAM")

    job_of = partial(_job, plan, execution, {name: os.environ.get(name, "") for name in _SEARCH_PATHS})
    inputs = gather_inputs(program, plan, job_of, execution.local_jobs())
    journal = None
    if destination:
        destination.check(inputs.files)
        if not destination.is_stream():
            path = destination.path.with_name(destination.path.name + ".progress")
            journal = Journal(path, identity_of(plan, inputs.files, version_of(program)), execution.restart)

    is_written = False
    try:
        results = dict(journal.rows) if journal else {}
        resumed = len(results)
        with ExitStack() as stack:
            failed = sum("error" in row for row in results.values())
            progress = stack.enter_context(closing(Progress(len(plan.runs), resumed, failed, execution.progress)))
            workers = stack.enter_context(
                local_workers(program, inputs.files, execution.local_jobs())
                if execution.scheduler is None
                else cluster_workers(execution.scheduler, program, inputs.files, progress.note)
            )
            for run, outcome in _outcomes(workers, _missing(plan, results), job_of, inputs):
                results[run] = outcome["cells"]
                if journal and not outcome["accident"]:
                    journal.add(run, outcome["cells"])
                progress.advance("error" in outcome["cells"])
        table = make_table(plan, results)
        if destination:
            destination.write(table)
        is_written = True
        return Finished(table, resumed)
    finally:
        if journal:
            journal.close(keep=not is_written)


def _job(plan: Plan, execution: Execution, environment: dict[str, str], run: int) -> Job:
    return {
        "scene": str(plan.scene),
        "settings": plan.settings(run),
        "measures": plan.measures,
        "environment": environment,
        "threads": execution.threads,
        "timeout": execution.timeout,
    }


def _missing(plan: Plan, results: dict[int, Row]) -> list[int]:
    return [run for run in range(len(plan.runs)) if run not in results]


def _outcomes(
    workers: Workers, runs: list[int], job_of: Callable[[int], Job], inputs: Inputs
) -> Iterator[tuple[int, Outcome]]:
    """As they come."""
    over: queue.SimpleQueue[tuple[int, Callable[[], Outcome]]] = queue.SimpleQueue()

    def report(run: int, outcome: Callable[[], Outcome]) -> None:
        over.put((run, outcome))

    submitted = received = 0
    while received < len(runs):
        capacity = workers.capacity()
        # What is over comes first, so that an interruption loses little.
        while submitted < min(len(runs), received + capacity) and over.empty():
            run = runs[submitted]
            workers.submit(job_of(run), inputs.names[run], partial(report, run))
            submitted += 1
        try:
            run, outcome = over.get(timeout=1)
        except queue.Empty:
            continue
        received += 1
        yield run, outcome()
