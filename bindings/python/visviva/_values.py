"""Ids, and throws in a vacuum."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from visviva._base import Handle, bound, brief
from visviva._generated.classes import ProjectileBase
from visviva._generated.records import ObjectIdBase

if TYPE_CHECKING:
    from numpy.typing import NDArray


@bound
class ObjectId(ObjectIdBase):
    """Names an object of any kind, as events and hits do. It equals the object's handle, which `world[id]` gives.

    An array of ids can be compared with either: `image.objects == ball`.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ObjectId | Handle):
            return NotImplemented
        return self._identity()[:3] == other._identity()[:3]

    def __hash__(self) -> int:
        return hash(self._identity()[:3])

    def __array__(self, dtype: None = None, copy: bool | None = None) -> NDArray[np.void]:
        return np.array(self._identity()[:3], [(name, np.uint32) for name in self._fields])


@bound
class Projectile(ProjectileBase):
    """A throw in a vacuum. It is a value that belongs to no world, and may be derived from.

    Times count from the launch. Heights are measured from the origin against gravity, which by default is along y.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({brief(self.position())}, {brief(self.velocity())}, {brief(self.gravity)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            projectile_of,
            (type(self), self.position(), self.velocity(), self.gravity),
            getattr(self, "__dict__", None),
        )


def projectile_of(cls: type[Projectile], *launch: NDArray[np.float64]) -> Projectile:
    """Pickles refer to this by name."""
    projectile = cls.__new__(cls)
    Projectile.__init__(projectile, *launch)
    return projectile
