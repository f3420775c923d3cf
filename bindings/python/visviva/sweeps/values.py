"""The values of one parameter, from a list or a range. Each value is text, as --set takes it."""

import itertools
import math
import re
from dataclasses import dataclass
from fractions import Fraction

from .errors import BadSweepError

MOST_RUNS = 1_000_000

# Three digits of exponent span all floats, and keep an exact fraction small.
_DECIMAL = r"(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d{1,3})?"
_NUMBER = rf"[+\-\u2212]?{_DECIMAL}(?:/{_DECIMAL})?"
_QUANTITY = re.compile(rf"({_NUMBER})\s*((?:(?:[^\W\d_]|[°%/]|(?<=\s)1/)[^.,:;=()\[\]{{}}\"']*)?)")
_VECTOR = re.compile(r"([(\[])([^()\[\]{}]*)([)\]])\s*([^,]*)")
_RANGE_START = re.compile(rf"{_NUMBER}[^.,\"']*(?:\.\.|…)")
_MISSPELLED_RANGE = re.compile(rf"{_NUMBER}[^.,\"']*?(?:[-:\u2013\u2014]|\bto\b)\s*{_NUMBER}.*\s(?:count|step)\b", re.I)
_RANGE_FORM = "a range looks like 1..5 kg, followed by count N or step X, and perhaps log"


@dataclass(frozen=True)
class Quantity:
    number: Fraction
    unit: str


def as_quantity(text: str) -> Quantity | None:
    """Whether the unit exists is for the program to say."""
    found = _QUANTITY.fullmatch(text.strip())
    if found is None:
        return None
    numerator, _, denominator = found[1].replace("\u2212", "-").partition("/")
    try:
        number = Fraction(numerator) / Fraction(denominator or 1)
        float(number)
    except (ZeroDivisionError, OverflowError):
        return None
    return Quantity(number, found[2])


def as_vector(text: str) -> list[Quantity] | None:
    found = _VECTOR.fullmatch(text.strip())
    parts = [as_quantity(part.strip().strip("\"'")) for part in found[2].split(",")] if found else []
    if not found or None in parts:
        return None
    return [Quantity(part.number, part.unit or found[4]) for part in parts if part]


def plain_number(number: Fraction | float) -> int | float:
    return int(number) if number == int(number) and -(2**53) < number < 2**53 else float(number)


@dataclass(frozen=True)
class Interval:
    """The numbers from `low` to `high`, each written between `before` and `after`."""

    low: Fraction
    high: Fraction
    logarithmic: bool
    before: str
    after: str

    def spell(self, number: Fraction | float) -> str:
        return f"{self.before}{plain_number(number)}{self.after}"

    def at(self, share: Fraction) -> str:
        if not self.logarithmic or share in (0, 1):
            return self.spell(self.low + (self.high - self.low) * share)
        exponent = math.log(abs(self.low)) * (1 - share) + math.log(abs(self.high)) * share
        # Rounded, so that 10 comes out as 10, and alike from every math library.
        return self.spell(math.copysign(float(f"{math.exp(exponent):.12g}"), self.low))


Values = list[str] | Interval


def parse_values(text: str) -> Values:
    """`1 kg, 2 kg`; `1, 2, 5 kg`; `1..5 kg count 9`; `(1..5 step 2, 0, 0) m`; or, to draw from, `1..5 kg`."""
    items = _split_list(text)
    parsed = [_parse_item(item) for item in _share_unit(items)]
    if len(parsed) == 1:
        return parsed[0]
    values: list[str] = []
    for part in parsed:
        if isinstance(part, Interval):
            raise BadSweepError("a range within a list needs count N or step X")
        values += part
    return values


def _split_list(text: str) -> list[str]:
    """At the commas outside brackets and quotes."""
    items, depth, start = [], 0, 0
    for token in re.finditer(r""""(?:\\.|[^"\\])*"|(?<!\w)'[^']*'|[()\[\]{},;]""", text):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == ";":
            raise BadSweepError("values are separated by commas, and decimals are written with a point")
        if token[0] == "," and depth == 0:
            items.append(text[start : token.start()])
            start = token.end()
    items.append(text[start:])
    if depth != 0:
        raise BadSweepError("its brackets do not match")
    if len(items) > 1 and not items[-1].strip():
        items.pop()
    if not all(item.strip() for item in items):
        raise BadSweepError("a value is missing")
    _reject_commas_in_numbers(items)
    return [item.strip() for item in items]


def _reject_commas_in_numbers(items: list[str]) -> None:
    # 1,2,5 kg is a list. These are not: 1,5 kg; 0,5 kg, 1,5 kg; 1,000 kg; 0..10 step 2,5.
    is_suspect = any(item[0].isspace() for item in items[1:]) or any(map(_RANGE_START.search, items))
    is_suspect |= len(items) == 2 and items[0].isdigit() and bool(re.match(r"\d+\s*(?![eE][+-]?\d)[^\d\s./]", items[1]))
    for left, right in itertools.pairwise(items):
        if left[-1].isdigit() and right[0].isdigit() and (is_suspect or re.match(r"0\d", right)):
            raise BadSweepError(
                f'"{left.strip()},{right}" may be one number or two; write decimals with a point, no separators of '
                "thousands, and a space after each comma of a list"
            )


def _share_unit(items: list[str]) -> list[str]:
    """Among values with units, a bare number is hardly meant as SI."""
    if len(items) == 1:
        return items
    units = [unit for unit in map(_unit_of, items) if unit]
    only_the_last = len(units) == 1 and as_quantity(items[-1]) and _unit_of(items[-1])
    shared = []
    for item in items:
        quantity = as_quantity(item)
        if not units or quantity is None or quantity.unit:
            shared.append(item)
        elif only_the_last or quantity.number == 0:
            shared.append(f"{item} {units[0]}")
        else:
            raise BadSweepError(f"{item} has no unit; give one to every value, or to the last alone")
    return shared


def _unit_of(item: str) -> str:
    if _RANGE_START.match(item):
        values = _parse_range(item)
        item = values.at(Fraction(0)) if isinstance(values, Interval) else values[0]
    quantity = as_quantity(item)
    return quantity.unit if quantity else ""


def _parse_item(item: str) -> Values:
    if _RANGE_START.match(item):
        return _parse_range(item)
    if _MISSPELLED_RANGE.match(item):
        raise BadSweepError(_RANGE_FORM)
    vector = _VECTOR.fullmatch(item)
    parts = [part.strip() for part in vector[2].split(",")] if vector else []
    ranges = [index for index, part in enumerate(parts) if _RANGE_START.match(part)]
    if not vector or not ranges:
        return [item]
    if len(ranges) > 1:
        raise BadSweepError("only one component of a vector can be a range")
    index = ranges[0]
    if _unit_of(parts[index]):
        raise BadSweepError("the unit of a vector comes after it, as in (1..5 count 9, 0, 0) m")
    before = vector[1] + "".join(f"{part}, " for part in parts[:index])
    after = "".join(f", {part}" for part in parts[index + 1 :]) + f"{vector[3]} {vector[4]}".rstrip()
    return _parse_range(parts[index], before, after)


def _parse_range(text: str, before: str = "", after: str = "") -> Values:
    bounds, *words = re.split(r"\s+(count|step|log)\b", text, flags=re.IGNORECASE)
    options = {word.lower(): value.strip(" =") for word, value in zip(words[::2], words[1::2], strict=True)}
    ends = [as_quantity(end) for end in re.split(r"\.\.\.?|…", bounds)]
    if len(ends) != 2 or not ends[0] or not ends[1] or 2 * len(options) != len(words) or options.get("log"):
        raise BadSweepError(_RANGE_FORM)
    step = as_quantity(options["step"]) if "step" in options else None
    units = {quantity.unit for quantity in (*ends, step) if quantity and quantity.unit}
    if len(units) > 1:
        raise BadSweepError(f"a range has one unit, not {' and '.join(sorted(units))}")
    unit = "".join(f" {name}" for name in units)
    interval = Interval(ends[0].number, ends[1].number, "log" in options, before, unit + after)
    low, high = sorted([float(interval.low), float(interval.high)])
    if interval.logarithmic and low <= 0 <= high:
        raise BadSweepError("a log range cannot reach or cross zero")
    if "step" in options:
        if len(options) > 1:
            raise BadSweepError("step goes with neither count nor log")
        return _stepped(interval, step)
    return _counted(interval, options["count"]) if "count" in options else interval


def _counted(interval: Interval, count: str) -> list[str]:
    if not re.fullmatch(r"[0-9]{1,7}", count) or not 2 <= int(count) <= MOST_RUNS:
        raise BadSweepError(f"count must be a whole number from 2 to {MOST_RUNS}")
    return [interval.at(Fraction(index, int(count) - 1)) for index in range(int(count))]


def _stepped(interval: Interval, step: Quantity | None) -> list[str]:
    if step is None or step.number == 0:
        raise BadSweepError("step must be a number other than zero")
    # Exact, so that 0..0.3 step 0.1 ends at 0.3.
    stride = abs(step.number) if interval.high >= interval.low else -abs(step.number)
    count = (interval.high - interval.low) // stride + 1
    if count > MOST_RUNS:
        raise BadSweepError(f"that step makes more than {MOST_RUNS} values")
    return [interval.spell(interval.low + stride * index) for index in range(count)]
