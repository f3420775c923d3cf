"""Tells how far a sweep is, on standard error."""

import datetime
import sys
import time

from .text import printable

_BAR_WIDTH = 20


class Progress:
    """Redraws one line on a terminal or in a notebook. A log gets a line for each tenth."""

    def __init__(self, total: int, done: int, failed: int, shown: bool) -> None:
        self._total, self._done, self._failed, self._shown = total, done, failed, shown
        self._resumed = done
        self._start = self._drawn_at = time.monotonic()
        self._redraws = shown and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._width = 0
        if done:
            self.note(f"resuming: {done} of {total} runs are done")
        if self._redraws:
            self._draw()

    def advance(self, failed: bool) -> None:
        self._done += 1
        self._failed += failed
        if self._redraws:
            if time.monotonic() - self._drawn_at > 0.1 or self._done == self._total:
                self._draw()
        elif 10 * self._done // self._total > 10 * (self._done - 1) // self._total:
            self.note(self._status())

    def note(self, line: str) -> None:
        self.close()
        if self._shown:
            print(printable(line), file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print(file=sys.stderr, flush=True)
        self._width = 0

    def _status(self) -> str:
        status = f"{self._done} of {self._total} runs" + (f", {self._failed} failed" if self._failed else "")
        if self._resumed < self._done < self._total:
            left = (time.monotonic() - self._start) * (self._total - self._done) / (self._done - self._resumed)
            status += f", {datetime.timedelta(seconds=round(left))} left"
        return status

    def _draw(self) -> None:
        line = f"[{'#' * (_BAR_WIDTH * self._done // self._total):{_BAR_WIDTH}}] {self._status()}"
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        self._width, self._drawn_at = len(line), time.monotonic()
