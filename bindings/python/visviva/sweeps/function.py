"""`visviva.sweep`."""

import operator
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from .driver import Execution, run_sweep
from .errors import BadSweepError
from .plan import about, make_plan
from .spelling import spell
from .table import Destination, rows_of
from .values import Values, parse_values


def sweep(
    scene: str | os.PathLike[str],
    vary: Mapping[str, str | Iterable[object]],
    *,
    samples: int | None = None,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    measure: str | Iterable[str] = (),
    out: str | os.PathLike[str] | None = None,
    restart: bool = False,
    jobs: int | None = None,
    threads: int = 1,
    scheduler: object = None,
    timeout: float | None = None,
    progress: bool = True,
) -> list[dict[str, str | int | float | None]]:
    """Runs a scene for every combination of values, or for a random sample, and returns a row for each run.

    A run that fails is a row with its `error`. `pandas.DataFrame` takes the rows as they are.

    Args:
        scene: A scene file, a model or a snapshot.
        vary: For each key, such as "body.ball.mass", a list of values: SI numbers, text with units, Pint quantities,
            vectors or dicts. Or one string as for `visviva sweep --vary`, such as "1..5 kg count 9".
        samples: Makes so many runs with random values, in place of the grid.
        seed: Chooses the sample. By default 0.
        settings: Keys that have one value in all runs, such as {"world.duration": "5 s"}.
        measure: Columns such as "ball", "ball.x_m", "max(ball.y_m)" or "joints.knee.position". By default the final
            positions and velocities, if the scene is small.
        out: A .csv or .parquet file for the table. With one, the same call resumes a sweep that was interrupted.
        restart: Discards what an interrupted sweep has done.
        jobs: Local runs at a time. By default as many as keep all cores busy.
        threads: Threads of each run.
        scheduler: The address of a Dask scheduler, or a `distributed.Client`, in place of local processes.
        timeout: Seconds after which a run is ended, as a row with an error.
        progress: Whether to show progress on standard error.

    Raises:
        ValueError: For bad input, a scene that no run can load, or progress that is of another sweep.
        RuntimeError: If the program or the cluster cannot be used.
        ImportError: If Dask or pyarrow is needed and missing.
        OSError: If the table cannot be written.
    """
    varied = [(key, _values_of(key, values)) for key, values in vary.items()]
    fixed = [(key, spell(value)) for key, value in (settings or {}).items()]
    measures = [measure] if isinstance(measure, str) else list(measure)
    samples, seed = (None if number is None else operator.index(number) for number in (samples, seed))
    plan = make_plan(Path(scene), varied, fixed, measures, samples, seed)
    destination = None
    if out is not None:
        extension = Path(out).suffix.lower()
        if extension not in (".csv", ".parquet"):
            raise BadSweepError(f"{os.fspath(out)}: the name of the table must end in .csv or .parquet")
        destination = Destination(Path(out), extension == ".parquet")
    execution = Execution(jobs, threads, scheduler, timeout, restart, progress)
    return rows_of(run_sweep(plan, destination, execution).table)


def _values_of(key: str, values: str | Iterable[object]) -> Values:
    with about(key):
        if isinstance(values, str):
            return parse_values(values)
        # A set's order may change from one process to the next, and a resumed sweep with it.
        if not isinstance(values, Iterable) or isinstance(values, Mapping | set | frozenset):
            raise BadSweepError(f"a list of values or a string is needed, not {type(values).__name__}")
        return [spell(value) for value in values]
