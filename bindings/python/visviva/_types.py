"""What the user may give, and what arrays are returned. Only type checkers import this."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from visviva._base import Handle
from visviva._generated import records
from visviva._generated.enums import DragModel
from visviva._geometry import Rotation, Shape
from visviva._values import ObjectId


class PintQuantity(Protocol):
    def to_root_units(self) -> object: ...


Floats: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = np.recarray[Any, np.dtype[Any]]

Fields: TypeAlias = Mapping[str, Any] | Sequence[Any] | np.void
Columns: TypeAlias = Mapping[str, Any] | NDArray[Any]
PathLike: TypeAlias = str | os.PathLike[str]
IntegerLike: TypeAlias = int | np.integer[Any]
QuantityLike: TypeAlias = float | str | np.floating[Any] | np.integer[Any] | PintQuantity
VectorLike: TypeAlias = Sequence[QuantityLike] | NDArray[Any] | str | PintQuantity | Mapping[str, Any]
RotationLike: TypeAlias = Rotation | Sequence[float] | NDArray[Any] | Mapping[str, Any]
IdLike: TypeAlias = Handle | ObjectId | np.void
RefLike: TypeAlias = IdLike | str | None
ColorLike: TypeAlias = records.Color | str | Sequence[int] | NDArray[Any]
DragLike: TypeAlias = records.DragLaw | DragModel | str | float | Iterable[Sequence[float]] | Mapping[str, Any]
Geometry: TypeAlias = (
    records.Sphere
    | records.Box
    | records.Capsule
    | records.Cylinder
    | records.Cone
    | records.Plane
    | records.Hull
    | records.Mesh
    | records.HeightField
    | records.Compound
)
ShapeLike: TypeAlias = Shape | Geometry | Mapping[str, Any] | Sequence["ShapeLike"] | None
Settings: TypeAlias = str | Iterable[str] | Mapping[str, object]
