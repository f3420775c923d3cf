"""The conditions that a run must meet for its time to count."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

Figures = Mapping[str, float]

# At other seeds and sizes than 1, a figure may be this much worse than the reference engine's.
TOLERANCE = 0.1


def reference_engine(scene: str) -> str:
    return {"lj": "lammps", "cars": "jolt", "cloth": "jolt"}.get(scene, "box3d")


@dataclass(frozen=True)
class Condition:
    figure: str
    limit: float
    at_least: bool = False
    within: float | None = None  # if given, the figure must be this near the limit, on either side

    def holds(self, figures: Figures) -> bool:
        """False also if the figure is missing or NaN."""
        value = figures.get(self.figure, math.nan)
        if self.within is not None:
            return abs(value - self.limit) <= self.within
        return value >= self.limit if self.at_least else value <= self.limit

    def relative_to(self, reference: Figures) -> "Condition":
        value = reference[self.figure]
        margin = TOLERANCE * abs(value) if self.within is None and self.limit < math.inf else 0
        return replace(self, limit=value - margin if self.at_least else value + margin)

    def __str__(self) -> str:
        if self.within is not None:
            return f"{self.figure} = {self.limit:.7g} ± {self.within:g}"
        return f"{self.figure} {'>=' if self.at_least else '<='} {self.limit:.4g}"


# An infinite limit stands for the reference engine's own figure, with no tolerance.
STANDARD = {
    "pyramid": (Condition("fallen", 0), Condition("sink_m", 0.010)),
    "stacks": (Condition("fallen", 0), Condition("sink_m", 0.0075)),
    "pile": (Condition("lost", 0), Condition("mean_y", 1.58, at_least=True)),
    "terrain": (Condition("lost", 0),),
    "net": (Condition("gap_m", 0.050),),
    "chains": (Condition("gap_m", 0.055), Condition("over_limit_deg", 6)),
    "few": (Condition("lost", 0),),
    "robots": (Condition("lost", 0), Condition("gap_m", math.inf)),
    "sleepers": (Condition("lost", 0),),
    "ragdolls": (Condition("lost", 0), Condition("gap_m", math.inf)),
    "churn": (Condition("lost", 0),),
    "rays_camera": (Condition("hits", 660783, within=10),),
    "rays_random": (Condition("hits", 372226, within=10),),
    "terrain_flow": (Condition("lost", 0),),
    "cloth": (Condition("mean_stretch_pct", 8.5), Condition("top_y", 3.45, at_least=True)),
    "lj": (Condition("drift_pct", 0.2),),
    "cars": (Condition("lost", 0), Condition("overturned", 0)),
}


def conditions(scene: str, seed: int, size: float, reference: Figures | None) -> list[Condition]:
    """Without the reference engine's figures, another seed or size has only the conditions that a count be zero."""
    if seed == 1 and size == 1 and all(condition.limit < math.inf for condition in STANDARD[scene]):
        return list(STANDARD[scene])
    if reference is None:
        return [condition for condition in STANDARD[scene] if condition.limit == 0]
    return [condition.relative_to(reference) for condition in STANDARD[scene]]
