"""The public API as plain data, which every language's writer reads."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


class Dimension(NamedTuple):
    length: int = 0
    mass: int = 0
    time: int = 0
    angle: int = 0
    temperature: int = 0
    current: int = 0


@dataclass(frozen=True)
class Type:
    cpp: str = field(compare=False)
    """How C++ spells it in the namespace visviva, without const or a reference."""


@dataclass(frozen=True)
class Flag(Type):
    pass


@dataclass(frozen=True)
class Integer(Type):
    bits: int
    signed: bool
    is_size: bool = False


@dataclass(frozen=True)
class Real(Type):
    """A plain number or a quantity. One whose dimension is temperature is a reading, not a difference."""

    dimension: Dimension = field(default=Dimension())
    bits: int = 64


@dataclass(frozen=True)
class JointValue(Type):
    """A quantity of either kind, as its joint or interaction needs."""

    linear: Real
    angular: Real


@dataclass(frozen=True)
class Vector(Type):
    component: Real
    size: int


@dataclass(frozen=True)
class Text(Type):
    is_path: bool = False


@dataclass(frozen=True)
class Id(Type):
    kind: str | None
    """An enumerator of ObjectKind, or None if any will do."""


@dataclass(frozen=True)
class Named(Type):
    """Refers to an entry of `Api.enums`, `Api.records` or `Api.classes`."""

    name: str


@dataclass(frozen=True)
class Special(Type):
    """Rotation, ForceLaw, JobSystem or Plottable, which each language spells by hand."""

    name: str


@dataclass(frozen=True)
class Optional(Type):
    """std::optional, or a shared pointer to a constant."""

    item: Type


@dataclass(frozen=True)
class List(Type):
    """std::vector, or a span of constants."""

    item: Type


@dataclass(frozen=True)
class Array(Type):
    item: Type
    size: int


@dataclass(frozen=True)
class OutSpan(Type):
    """A parameter that the call fills."""

    item: Type


@dataclass(frozen=True)
class Mapping(Type):
    """From text."""

    item: Type


def parts(whole: Type) -> Iterator[Type]:
    """The type and those inside it, innermost first. It does not look into records."""
    if isinstance(whole, Optional | List | Array | OutSpan | Mapping):
        yield from parts(whole.item)
    yield whole


@dataclass
class Field:
    name: str
    type: Type
    doc: str
    default: str | None = None
    """As written in C++."""


@dataclass
class Function:
    name: str
    """Its name in C++, which overloads share. Empty for a constructor."""
    unique_name: str
    """For languages without overloads."""
    parameters: list[Field]
    result: Type | None
    doc: str
    topic: str
    """The stem of its header."""
    owner: str | None = None
    """The class, the record or "Rotation" that it belongs to."""
    is_static: bool = False
    """Also true of a constructor."""
    changes_state: bool = False
    is_extra: bool = False
    """It is a free function of `capi/extras.hpp`. If it has an owner and is not static, that is its first argument."""
    accesses: str | None = None
    """If set, it only gets or sets that field of its owner."""


@dataclass
class Enum:
    name: str
    doc: str
    topic: str
    values: list[tuple[str, int, str]]
    """The name, number and doc of each."""
    choices: list[str] = field(default_factory=list)
    """What scene files call each number, if they have any."""


@dataclass
class Record:
    name: str
    doc: str
    topic: str
    fields: list[Field]
    is_fixed: bool
    """Whether it will never get another field, and so can be a value of a set size."""


@dataclass
class Class:
    name: str
    doc: str
    topic: str
    kind: str | None = None
    """Of a handle, its enumerator of ObjectKind. Any other class owns what it holds."""
    is_copyable: bool = True


@dataclass
class Api:
    """Each collection is in an order in which things are declared before they are used by value."""

    enums: dict[str, Enum] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)
    classes: dict[str, Class] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def functions_of(self, owner: str | None) -> list[Function]:
        return [function for function in self.functions if function.owner == owner]

    def is_handle(self, type_: Type) -> bool:
        return isinstance(type_, Named) and type_.name in self.classes and self.classes[type_.name].kind is not None

    def is_object(self, type_: Type) -> bool:
        return isinstance(type_, Named) and type_.name in self.classes and not self.is_handle(type_)

    def is_growable(self, type_: Type) -> bool:
        return isinstance(type_, Named) and type_.name in self.records and not self.records[type_.name].is_fixed


class ApiError(Exception):
    """The headers hold something that the bindings cannot follow."""
