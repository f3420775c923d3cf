"""Which runs a sweep makes."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from .errors import BadSweepError
from .values import MOST_RUNS, Interval, Values

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Plan:
    scene: Path
    keys: list[str]
    # For each run, the value of each key.
    runs: list[tuple[str, ...]]
    fixed: Pairs
    measures: list[str]

    def settings(self, run: int) -> list[str]:
        return [f"{key}={value}" for key, value in (*self.fixed, *zip(self.keys, self.runs[run], strict=True))]


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Puts `subject` before any complaint."""
    try:
        yield
    except BadSweepError as error:
        raise BadSweepError(f"{subject}: {error}") from None


def make_plan(
    scene: Path,
    varied: Sequence[tuple[str, Values]],
    fixed: Pairs,
    measures: Sequence[str],
    samples: int | None,
    seed: int | None,
) -> Plan:
    if not scene.is_file():
        raise BadSweepError(f"{scene}: {'is not a plain file' if scene.exists() else 'there is no such file'}")
    if not varied:
        raise BadSweepError("something must vary, as in --vary 'body.ball.mass=1, 2, 5 kg'")
    keys = [key for key, _ in varied]
    for key, values in varied:
        if keys.count(key) > 1 or key in dict(fixed):
            raise BadSweepError(f"{key} varies, so it cannot be given a second time")
        if not values:
            raise BadSweepError(f"{key} has no values")
    if samples is None and seed is not None:
        raise BadSweepError("a seed is for a random sample; give the number of samples too")
    runs = _grid(varied) if samples is None else _sample(varied, samples, seed or 0)
    # Not resolved: paths in a scene start from where its link is.
    return Plan(scene.absolute(), keys, runs, fixed, list(dict.fromkeys(measures)))


def _grid(varied: Sequence[tuple[str, Values]]) -> list[tuple[str, ...]]:
    lists = []
    for key, values in varied:
        if isinstance(values, Interval):
            raise BadSweepError(f"{key}: in a grid a range needs count N or step X; or ask for a number of samples")
        lists.append(values)
    count = math.prod(map(len, lists))
    if count > MOST_RUNS:
        raise BadSweepError(f"the grid has {count} runs, and {MOST_RUNS} is the most; take a random sample of it")
    return list(itertools.product(*lists))


def _sample(varied: Sequence[tuple[str, Values]], samples: int, seed: int) -> list[tuple[str, ...]]:
    if not 1 <= samples <= MOST_RUNS:
        raise BadSweepError(f"the number of samples must be from 1 to {MOST_RUNS}")
    columns = []
    for key, values in varied:
        # A stream for each key, so that more keys or samples leave the others as they were. Of all methods, Python
        # promises only random() to give the same numbers in every release.
        stream = random.Random(ascii((seed, key)))
        shares = (Fraction(stream.random()) for _ in range(samples))
        columns.append([values.at(s) if isinstance(values, Interval) else values[int(s * len(values))] for s in shares])
    return list(zip(*columns, strict=True))
