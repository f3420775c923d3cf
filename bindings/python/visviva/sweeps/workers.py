"""Where runs are made: in local processes, or on a Dask cluster."""

import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Protocol

from . import measures, program, runner, text
from .errors import BadSweepError, SweepFailedError, optional_module
from .runner import Job, Outcome

Report = Callable[[Callable[[], Outcome]], None]


class Workers(Protocol):
    def submit(self, job: Job, names: list[str], report: Report) -> None:
        """When the job is over, calls `report`, on any thread, with a function that gives its outcome."""

    def capacity(self) -> int:
        """How many jobs to keep submitted. Raises SweepFailedError once no more can be done."""


class _Local:
    def __init__(self, path: str, copies: dict[str, Path], jobs: int) -> None:
        self._program, self._copies, self._jobs = path, copies, jobs
        self._pool = ThreadPoolExecutor(jobs)
        self._stop = threading.Event()

    def submit(self, job: Job, names: list[str], report: Report) -> None:
        copies = {name: self._copies[name] for name in names}
        future = self._pool.submit(runner.run_job, self._program, job, copies, self._stop)
        future.add_done_callback(lambda done: report(done.result))

    def capacity(self) -> int:
        return 2 * self._jobs

    def close(self) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def local_workers(path: str, files: dict[str, bytes], jobs: int) -> Iterator[Workers]:
    """They too read copies, so that a scene may be edited while it is swept."""
    with tempfile.TemporaryDirectory(prefix="visviva-files-") as folder:
        workers = _Local(path, runner.write_copies(files, Path(folder)), jobs)
        try:
            yield workers
        finally:
            workers.close()


class _Cluster:
    def __init__(self, client: Any, path: str, files: dict[str, bytes], notify: Callable[[str], None]) -> None:  # noqa: ANN401
        self._client, self._program, self._notify = client, path, notify
        self._version = program.version_of(path)
        self._killed_worker = require_dask().KilledWorker
        self._pending: set[Any] = set()
        self._threads, self._counted_at = -1, -1e9
        # As tasks, and not scattered: the scheduler can then make them again when the worker that had them is lost.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            self._files = {name: client.submit(bytes, data, pure=False) for name, data in files.items()}

    def submit(self, job: Job, names: list[str], report: Report) -> None:
        version, path = self._version, self._program

        # A closure cannot be pickled by name, so the code goes along.
        def visviva_run(*contents: bytes) -> Outcome:
            return runner.run_on_worker(job, names, list(contents), version, path)

        future = self._client.submit(visviva_run, *(self._files[name] for name in names), pure=False)
        self._pending.add(future)
        future.add_done_callback(lambda _: report(lambda: self._outcome_of(future)))

    def _outcome_of(self, future: Future[Outcome]) -> Outcome:
        try:
            return future.result()
        except self._killed_worker:
            return runner.accident("crashed: every worker that tried it died")
        except Exception as error:
            is_lost = getattr(future, "status", "") != "error"
            where = "the Dask scheduler was lost or dropped a run" if is_lost else "a Dask worker cannot make runs"
            raise SweepFailedError(f"{where}: {error}") from error
        finally:
            self._pending.discard(future)

    def capacity(self) -> int:
        if time.monotonic() - self._counted_at > 2:
            try:
                threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise SweepFailedError(f"the Dask scheduler was lost: {error}") from error
            if threads == 0 and self._threads != 0:
                self._notify("the Dask scheduler has no workers; waiting for one")
            self._threads, self._counted_at = threads, time.monotonic()
        # A backlog lets an adaptive cluster see that it should grow.
        return max(200, 4 * self._threads)

    def close(self) -> None:
        if self._client.status == "running":
            for future in (*self._pending, *self._files.values()):
                future.release()


def require_dask() -> Any:  # noqa: ANN401
    return optional_module("distributed", "a sweep on a cluster", "dask[distributed]")


@contextmanager
def cluster_workers(
    scheduler: object, path: str, files: dict[str, bytes], notify: Callable[[str], None]
) -> Iterator[Workers]:
    """`scheduler` is an address, or a Client, which is left open."""
    distributed = require_dask()
    cloudpickle = optional_module("cloudpickle", "a sweep on a cluster", "dask[distributed]")
    for module in (runner, measures, program, text):
        cloudpickle.register_pickle_by_value(module)
    with ExitStack() as stack:
        client = scheduler
        if not isinstance(scheduler, distributed.Client):
            # Given nothing, Client would start a cluster of its own.
            if not isinstance(scheduler, str) or not scheduler.strip():
                raise BadSweepError("the scheduler must be an address, such as tcp://HOST:8786, or a Dask Client")
            try:
                client = distributed.Client(scheduler, set_as_default=False)
            except ValueError as error:
                raise BadSweepError(f'"{scheduler}" is not the address of a Dask scheduler: {error}') from None
            except OSError as error:
                raise SweepFailedError(f"the Dask scheduler at {scheduler} cannot be reached: {error}") from None
            stack.callback(client.close)
        workers = _Cluster(client, path, files, notify)
        stack.callback(workers.close)
        yield workers
