"""Ids, and throws in a vacuum."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from visviva._base import Handle, bound, brief, differs, has_id
from visviva._generated.classes import ProjectileBase
from visviva._generated.records import ObjectIdBase

if TYPE_CHECKING:
    from visviva._types import Floats


@bound
class ObjectId(ObjectIdBase):
    """Names an object of any kind, as events and hits do. It equals the object's handle, which `world[id]` gives.

    An array of ids can be compared with either: `image.objects == ball`.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> Any:  # noqa: ANN401
        if not isinstance(other, ObjectId | Handle):
            return has_id(self, other)
        return self._identity()[:3] == other._identity()[:3]

    __ne__ = differs
    __array_ufunc__ = None  # Makes NumPy leave comparisons to this class.

    def __hash__(self) -> int:
        return hash(self._identity()[:3])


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


def projectile_of(cls: type[Projectile], *launch: Floats) -> Projectile:
    """Pickles refer to this by name."""
    projectile = cls.__new__(cls)
    Projectile.__init__(projectile, *launch)
    return projectile
