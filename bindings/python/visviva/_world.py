"""Worlds, and the files and scenes that they come from."""

from __future__ import annotations

import copy
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from visviva import _core
from visviva._base import DEFAULT, Handle, bound, merged, object_of
from visviva._core import calls
from visviva._errors import Error, WrongType
from visviva._generated.classes import Interaction, SnapshotBase, WorldBase
from visviva._generated.records import SceneBase
from visviva._input import fields_of, shown
from visviva._replay import Replay
from visviva.sweeps.spelling import spell

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from visviva._generated.keywords import ReplayDefKeywords, WorldDefKeywords
    from visviva._generated.records import BodyState, JointState, PointState, WorldDef
    from visviva._types import (
        Columns,
        Fields,
        Floats,
        IdLike,
        PathLike,
        PintQuantity,
        QuantityLike,
        Rows,
        Settings,
        VectorLike,
    )
    from visviva._values import ObjectId

    ForceLaw = Callable[["PointBatch"], Iterable[VectorLike] | PintQuantity]


class PointBatch(NamedTuple):
    """Some points at a moment within a step, in SI units. Each array has a row for each point."""

    time: float
    ids: Rows
    masses: Floats
    charges: Floats
    positions: Floats
    velocities: Floats


PointBatch.__module__ = "visviva"


class _Law:
    """The engine refers to this weakly and the world strongly, so a law that refers to its world can be collected."""

    def __init__(self, function: ForceLaw) -> None:
        self.function = function

    def __call__(self, *batch: Any) -> object:  # noqa: ANN401
        return self.function(PointBatch(*batch))


@bound
class Scene(SceneBase):
    """What a scene file holds, as definitions. `replace` gives one that differs, and `make_world` a world.

    It also carries the file's changes, which cannot be read or compared.
    """

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        if not _core.has_changes(self):
            return super().__reduce__()
        with make_world(self, threads=1) as world:
            return scene_of, (snapshot_bytes(world), self._items())


def scene_of(snapshot: bytes, fields: dict[str, Any]) -> Scene:
    """With the changes that the snapshot holds. Pickles refer to this by name."""
    with parse_snapshot(snapshot, threads=1) as world:
        return world.scene.replace(**fields)


@bound
class Snapshot(SnapshotBase):
    """All that steers a world's future, as `World.save` found it."""

    __slots__ = ("_laws",)
    _laws: dict[ObjectId, _Law]

    def __init__(self) -> None:
        raise TypeError("a Snapshot comes from World.save")

    def __reduce__(self) -> tuple[Any, ...]:
        world = World(threads=1)
        world.restore(self)
        return World.save, (world,)


@bound
class World(WorldBase):
    """Holds objects and moves them through time.

    Worlds are independent of each other. Each takes one call at a time: a second, from another thread, raises `Error`.
    `world[name]` and `world[id]` give the handle of any object.
    """

    __slots__ = ("_execution", "_laws", "_scene")
    _execution: dict[str, Any]
    _laws: dict[ObjectId, _Law]
    _scene: Scene

    def __init__(
        self,
        definition: WorldDef | Fields = DEFAULT,
        *,
        threads: int = 0,
        simd: str = "",
        **fields: Unpack[WorldDefKeywords],
    ) -> None:
        """Keywords give fields of `WorldDef`, such as gravity and step.

        Neither `threads` (zero is one for each core) nor `simd` (one of `simd_names()`) changes a result.
        """
        execution = {"threads": threads, "simd": simd}
        super().__init__(self._type, calls["World.create"](merged(definition, fields), execution))
        self._begin(Scene(), execution)

    def _begin(self, scene: Scene, execution: dict[str, Any]) -> Self:
        self._scene, self._execution, self._laws = scene, execution, {}
        return self

    @property
    def scene(self) -> Scene:
        """The scene that it was made from, with its duration, colors, visuals and warnings.

        That of a snapshot or a pickle has no objects, and a world that began empty has an empty one.
        """
        return self._scene

    # Time

    def step(self, count: int = 1) -> None:
        """Moves everything on by one step, or by `count`. `events` then has those of the last."""
        _core.step(self, count)

    def run(self, duration: QuantityLike | None = None) -> None:
        """Takes the steps that `visviva run` would for `duration`, which by default is the scene's."""
        _core.step(self, self._steps_in(duration))

    def record(self, duration: QuantityLike | None = None, **fields: Unpack[ReplayDefKeywords]) -> Replay:
        """Runs, and returns a replay of that with the scene's looks. Keywords give fields of `ReplayDef`."""
        steps = self._steps_in(duration)
        replay = Replay({"colors": self._scene.colors, "visuals": self._scene.visuals, **fields})
        replay.record(self)
        for _ in range(steps):
            self.step()
            replay.record(self)
        return replay

    def _steps_in(self, duration: QuantityLike | None) -> int:
        return _core.steps_in(self, self._scene.duration if duration is None else duration)

    # Objects

    def __getitem__(self, which: str | IdLike) -> Any:  # noqa: ANN401
        found = self.find(which) if isinstance(which, str) else _core.object_id(which)
        # The engine explains best what is missing.
        return getattr(self, found.kind.name.lower() if found and found.kind else "body")(which)

    def __contains__(self, which: str | IdLike) -> bool:
        if isinstance(which, Handle):
            return which.world is self and which.exists
        return self.find(which) is not None if isinstance(which, str) else self.contains(which)

    __iter__ = None

    def remove(self, which: str | IdLike) -> None:
        """Removes any object, along with the joints, springs and sensors on it."""
        if isinstance(which, Handle):
            calls[f"World.remove_{which.id.kind.name.lower()}"](self, which)
        else:
            calls["World.remove"](self, self[which].id)

    def set_force_law(self, name: str, law: ForceLaw) -> Interaction:
        """Attaches a function to the interaction of that name, which is added if there is none.

        It takes a `PointBatch` and returns the force on each point, as an array of shape (n, 3). It must be pure: it is
        called for trial states, in any order and from any thread, and cannot use the world. If it raises, the step
        goes on without those forces, and then raises the same.
        """
        if not callable(law):
            raise WrongType(f"law = {shown(law)} is not a function", "law")
        owner = _Law(law)
        interaction: Interaction = calls["World.set_force_law"](self, name, weakref.proxy(owner))
        self._laws = {**self._live_laws(), interaction.id: owner}
        return interaction

    def _live_laws(self) -> dict[ObjectId, _Law]:
        return {id_: law for id_, law in self._laws.items() if self.contains(id_)}

    # Many objects at once

    def read_body_states(self, bodies: Iterable[IdLike] | None = None) -> Rows:
        """A new array with the fields of `BodyState`, for these bodies or for all."""
        return cast("Rows", calls["World.read_body_states"](self, self.bodies if bodies is None else bodies))

    def write_body_states(
        self, bodies: Iterable[IdLike], states: Iterable[BodyState | Fields] | Columns = DEFAULT, **fields: object
    ) -> None:
        """Teleports bodies, to states such as `read_body_states` gives, or with keywords for fields of `BodyState`.

        A keyword has a value for each body, or one for all. The fields that are not given stay as they are.
        """
        ids = tuple(bodies)
        calls["World.write_body_states"](
            self, ids, _columns(states, fields, len(ids), lambda: self.read_body_states(ids))
        )

    def read_point_states(self, points: Iterable[IdLike] | None = None) -> Rows:
        """A new array with the fields of `PointState`, for these points or for all."""
        return cast("Rows", calls["World.read_point_states"](self, self.points if points is None else points))

    def write_point_states(
        self, points: Iterable[IdLike], states: Iterable[PointState | Fields] | Columns = DEFAULT, **fields: object
    ) -> None:
        """As `write_body_states`, for points."""
        ids = tuple(points)
        columns = _columns(states, fields, len(ids), lambda: self.read_point_states(ids))
        calls["World.write_point_states"](self, ids, columns)

    def read_joint_states(self, joints: Iterable[IdLike] | None = None) -> Rows:
        """A new array with the position and the velocity of these joints, or of all."""
        states = calls["World.read_joint_states"](self, self.joints if joints is None else joints)
        rows = [(state.position, state.velocity) for state in states]
        return np.array(rows, [("position", float), ("velocity", float)]).view(np.recarray)

    def write_joint_states(
        self, joints: Iterable[IdLike], states: Iterable[JointState | Fields] | Columns = DEFAULT, **fields: object
    ) -> None:
        """Poses a mechanism: teleports bodies so that these hinges and sliders have these positions and velocities.

        They are given as for `write_body_states`. Its other joints keep theirs. Raises `Error` if it has a closed loop.
        """
        ids = tuple(joints)
        columns = _columns(states, fields, len(ids), lambda: self.read_joint_states(ids))
        calls["World.write_joint_states"](self, ids, columns)

    # State

    @property
    def state_hash(self) -> str:
        """Equal for worlds whose objects are in the same state, on any machine. It is what the program prints."""
        return f"{calls['World.state_hash'](self):016x}"

    def save(self) -> Snapshot:
        """All that steers its future, in memory. It is quick, as shapes are shared."""
        snapshot: Snapshot = calls["World.save"](self)
        snapshot._laws = self._laws
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Becomes the world that was saved, be it this one or another, and goes on exactly as that would have.

        Handles to objects that this world saved in the snapshot work again; all others are dead.
        """
        calls["World.restore"](self, snapshot)
        self._laws = snapshot._laws

    def close(self) -> None:
        """Frees its memory and threads now. Any later use of it, or of its handles, raises `Error`."""
        _core.close(self)
        self._begin(Scene(), self._execution)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        try:
            name = f" {self.definition.name!r}" if self.definition.name else ""
            return f"<{type(self).__name__}{name} at {self.time:g} s>"
        except Error:
            return f"<{type(self).__name__}, closed or in use>"

    def __getstate__(self) -> dict[str, Any]:
        """What C++ does not save."""
        laws = {self.interaction(id_): law.function for id_, law in self._live_laws().items()}
        return {
            "laws": {
                interaction.name: law for interaction, law in laws.items() if interaction.definition.type == "law"
            },
            "attributes": getattr(self, "__dict__", {}),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, law in state["laws"].items():
            self.set_force_law(name, law)
        for name, value in state["attributes"].items():
            setattr(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return world_of, (type(self), snapshot_bytes(self), self._execution["threads"]), self.__getstate__()

    def _clone(self) -> Self:
        clone = object_of(type(self), World(**self._execution))._begin(self._scene, self._execution)
        clone.restore(self.save())
        return clone

    def __copy__(self) -> Self:
        clone = self._clone()
        clone.__setstate__(self.__getstate__())
        return clone

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        clone = memo[id(self)] = self._clone()
        clone.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return clone


def world_of(cls: type[World], snapshot: bytes, threads: int) -> World:
    """Pickles refer to this by name."""
    loaded = parse_snapshot(snapshot, threads=threads)
    return object_of(cls, loaded)._begin(loaded.scene, loaded._execution)


def _columns(states: object, fields: Mapping[str, object], count: int, present: Callable[[], Rows]) -> object:
    """States as the extension takes them, with the present values of the fields that are not given."""
    given = fields_of(merged(fields_of(states) or states, fields))
    if given is None:
        return states
    rows = present()
    return {None: count, **{name: rows[name] for name in rows.dtype.names or ()}, **given}


def step_all(worlds: Iterable[World], count: int = 1, *, threads: int = 0) -> None:
    """Takes `count` steps in each world, on `threads` threads, or one for each core. Python's other threads run too.

    If a step raises, that world stops there, the others finish, and the first such error is raised.
    """
    all_worlds = tuple(worlds)
    if len(set(map(id, all_worlds))) < len(all_worlds):
        raise Error("worlds has the same world twice", "worlds")
    _core.step_all(all_worlds, count, threads)


def _texts(settings: Settings, more: tuple[str, ...]) -> list[str]:
    if isinstance(settings, Mapping):
        try:
            settings = [f"{key}={spell(value)}" for key, value in settings.items()]
        except ValueError as error:
            raise WrongType(f"settings: {error}", "settings") from None
    return [settings, *more] if isinstance(settings, str) else [*settings, *more]


def _loaded(function: str, *arguments: object, **execution: object) -> World:
    world, scene = calls[function](*arguments, execution)
    return cast("World", world)._begin(scene, execution)


def load(file: PathLike, settings: Settings = (), *more: str, threads: int = 0, simd: str = "") -> World:
    """The world of any file that `visviva run` takes: a scene file, a model or a snapshot.

    Settings override the file's keys: "body.ball.mass=2 kg", a list of those, or {"body.ball.mass": "2 kg"}.
    """
    return _loaded("load", file, _texts(settings, more), threads=threads, simd=simd)


def read_scene(file: PathLike, settings: Settings = (), *more: str) -> Scene:
    """Reads a scene file, or a model: .gltf, .glb or .urdf. Settings are as for `load`."""
    return cast("Scene", calls["read_scene"](file, _texts(settings, more)))


def parse_scene(text: str, settings: Settings = (), *more: str) -> Scene:
    """As `read_scene`, for the text of a scene file. Its paths begin in the working folder."""
    return cast("Scene", calls["parse_scene"](text, _texts(settings, more)))


def make_world(scene: Scene, *, threads: int = 0, simd: str = "") -> World:
    """A world that holds the scene, and whose steps make the scene's changes as they fall due."""
    execution = {"threads": threads, "simd": simd}
    checked = object_of(Scene, scene)
    return cast("World", calls["make_world"](checked, execution))._begin(checked, execution)


def write_snapshot(world: World, file: PathLike, scene: Scene | None = None) -> None:
    """Saves a world in one .vvs file, for any machine and every later release. Force laws are left out.

    The duration and the looks are those of `scene`, by default the world's own.
    """
    calls["write_snapshot"](world, file, scene or getattr(world, "scene", None))


def read_snapshot(file: PathLike, *, threads: int = 0, simd: str = "") -> World:
    """The world that `write_snapshot` saved. Its force laws must be attached again."""
    return _loaded("read_snapshot", file, threads=threads, simd=simd)


def snapshot_bytes(world: World, scene: Scene | None = None) -> bytes:
    """What `write_snapshot` would write."""
    return cast("bytes", calls["snapshot_bytes"](world, scene or getattr(world, "scene", None)))


def parse_snapshot(data: bytes, *, threads: int = 0, simd: str = "") -> World:
    """As `read_snapshot`, for the bytes of such a file."""
    return _loaded("parse_snapshot", data, threads=threads, simd=simd)
