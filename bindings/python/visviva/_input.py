"""What the extension asks of Python about NumPy's and Pint's objects."""

import numbers
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

# In the order of C++'s Dimension: what Pint reduces each unit to, and the SI unit.
BASE_UNITS = {
    "meter": "meter",
    "gram": "kilogram",
    "second": "second",
    "radian": "radian",
    "kelvin": "kelvin",
    "ampere": "ampere",
}

_brief = reprlib.Repr()
_brief.maxother = _brief.maxstring = 60


def shown(value: object) -> str:
    return " ".join(_brief.repr(value).split())


def is_number(value: object) -> bool:
    if type(value) is np.ndarray:
        return value.ndim == 0 and value.dtype.kind in "fiu"
    return isinstance(value, numbers.Real) and not isinstance(value, bool | np.timedelta64)


def fields_of(value: object) -> dict[Any, Any] | None:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, np.ndarray | np.void) and value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    return None


def pint_to_si(quantity: Any) -> tuple[object, list[int]] | str:  # noqa: ANN401
    """The magnitude and the exponents, or else a complaint.

    Pint's dimensions leave angles out, so that 60 rpm would equal 6.28 Hz. Its root units keep the radian.
    """
    powers = dict(quantity.to_root_units().unit_items())
    if not powers.keys() <= BASE_UNITS.keys() or any(power % 1 for power in powers.values()):
        return "has a unit that is not of mechanics"
    if powers == {"kelvin": 1} and any(name.startswith("delta_") for name, _ in quantity.unit_items()):
        return "is a difference of temperatures; a temperature is needed"
    unit = " * ".join(f"{BASE_UNITS[name]} ** {power}" for name, power in powers.items())
    return quantity.m_as(unit), [int(powers.get(name, 0)) for name in BASE_UNITS]


def as_doubles(value: object) -> NDArray[np.float64] | None:
    """None unless it is an array of plain numbers. Converting one with a unit would drop that."""
    if not hasattr(value, "__array__") or hasattr(value, "unit") or hasattr(value, "units"):
        return None
    array = np.asarray(value)
    return np.asarray(array, np.float64, order="C") if array.dtype.kind in "fiu" else None


def is_many(value: object, rank: int) -> bool:
    """Whether it is a list of values that each have `rank` dimensions, rather than one of those."""
    if hasattr(value, "ndim"):
        return bool(value.ndim > rank)
    if isinstance(value, str) or not isinstance(value, Sequence):
        return False
    if rank == 0 or not value:
        return True
    first = value[0]
    if isinstance(first, str):
        return first.lstrip().startswith(("(", "["))
    return not isinstance(first, numbers.Real) and getattr(first, "ndim", 1) > 0


def array_on(memory: Any, count: int, dtype: np.dtype[Any]) -> NDArray[Any]:  # noqa: ANN401
    return np.recarray(count, dtype, memory) if dtype.names else np.ndarray(count, dtype, memory)


def grid(rows: tuple[NDArray[Any], ...]) -> object:
    """One read-only array, unless the rows differ in length."""
    if len({len(row) for row in rows}) > 1:
        return rows
    array = np.array(rows) if rows else np.empty((0, 0))
    array.flags.writeable = False
    return array
