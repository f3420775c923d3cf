"""Python's values, as --set takes them."""

import json
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

from .errors import BadSweepError

_BASE_UNITS = {"meter": "m", "kilogram": "kg", "second": "s", "radian": "rad", "kelvin": "K"}


def spell(value: object) -> str:
    """Text passes as it is, so it may hold any form of a scene file."""
    return _spell(value, nested=False)


def _spell(value: object, nested: bool) -> str:
    if hasattr(value, "to_root_units"):
        value = _spell_pint(value)
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if nested else value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, numbers.Real):
        return str(value) if isinstance(value, int) else repr(float(value))
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{json.dumps(key)} = {_spell(item, True)}" for key, item in value.items()) + " }"
    if isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset):
        return "[" + ", ".join(_spell(item, True) for item in value) + "]"
    raise BadSweepError(f"{value!r} is no value of a scene: a number, text, a quantity, a list or a dict is needed")


def _spell_pint(quantity: Any) -> str:  # noqa: ANN401
    """In SI units, since Pint knows many that the program does not, and gives some of its symbols other meanings."""
    powers = dict(quantity.to_root_units().unit_items())
    if "gram" in powers:
        powers = {"kilogram": powers.pop("gram"), **powers}
    converted = quantity.to(" * ".join(f"{name} ** {power}" for name, power in powers.items()))
    unit = " ".join(
        _BASE_UNITS.get(name, name) + ("" if power == 1 else f"^{power:g}") for name, power in powers.items()
    )
    magnitude = spell(converted.magnitude)
    if magnitude.startswith("[") and unit:
        magnitude = f"({magnitude[1:-1]})"
    return f"{magnitude} {unit}".rstrip()
