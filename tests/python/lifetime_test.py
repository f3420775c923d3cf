"""Closing, collecting, copying and pickling."""

import copy
import gc
import itertools
import pickle
import sys
import weakref

import numpy as np
import pytest

import visviva as vv

NAMES = ("world", "shape", "a", "b", "joint")


def two_joined_bodies():
    world, shape = vv.World(), vv.Shape(vv.Box())
    a, b = world.add_body(shape=shape), world.add_body(shape=shape, position=(2, 0, 0))
    return dict(zip(NAMES, (world, shape, a, b, world.add_joint(between=(a, b))), strict=True))


def test_releasing_in_every_order_twice():
    for order in itertools.permutations(NAMES):
        things = two_joined_bodies()
        for name in (name for name in order for _ in range(2)):
            if name == "shape":
                things.pop(name, None)
            elif name == "world":
                things[name].close()
            elif things[name].exists:
                things["world"].remove(things[name])
            else:
                with pytest.raises(vv.Error):
                    things["world"].remove(things[name])
            if name != "shape":
                with pytest.raises(vv.Error):
                    things[name].definition  # noqa: B018


def test_dropping_in_every_order_leaves_the_rest_working_and_nothing_behind():
    for order in itertools.permutations(NAMES):
        things = two_joined_bodies()
        references = [weakref.ref(thing) for thing in things.values()]
        for name in order:
            assert getattr(things[name], "volume" if name == "shape" else "definition")
            del things[name]
        assert [reference() for reference in references] == [None] * 5


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_thousand_worlds_with_a_mesh_leak_nothing(script):
    growth = script("""
        import os, numpy as np, visviva as vv

        x, z = np.mgrid[:101, :51]
        points = np.stack([x, np.sin(x + z), z], axis=-1).reshape(-1, 3)
        first = np.arange(101 * 51).reshape(101, 51)[:-1, :-1].reshape(-1, 1)
        triangles = np.vstack([first + [0, 1, 51], first + [1, 52, 51]])
        assert len(triangles) == 10_000
        sizes = []
        for _ in range(1000):
            world = vv.World()
            world.add_body(type="static", shape=vv.Mesh(points, triangles))
            world.add_body(shape=vv.Sphere(), position=(5, 0.5, 5))
            world.step()
            with open("/proc/self/statm") as file:
                sizes.append(int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
        print(max(sizes[100:]) - sizes[99])
    """)
    assert int(growth) < 5e6


def test_a_handle_works_again_after_a_restore(world):
    ball = world.add_body(shape=vv.Sphere())
    saved = world.save()
    world.remove(ball)
    heir = world.add_body(shape=vv.Box())
    assert not ball.exists
    world.restore(saved)
    assert (ball.exists, heir.exists, ball.shape.type) == (True, False, "sphere")


@pytest.mark.filterwarnings("ignore:nanobind")
def test_an_instance_that_was_never_constructed_is_refused(world):
    with pytest.raises(TypeError):
        vv.World.__new__(vv.World).step()
    with pytest.raises(TypeError):
        world.add_body(vv.BodyDef.__new__(vv.BodyDef))
    with pytest.raises(TypeError, match="comes from a world"):
        vv.Body()


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("clone", [through_pickle, copy.deepcopy])
def test_a_copy_goes_on_alike_and_its_handles_follow_it(everything, clone):
    world = vv.load(everything, threads=1)
    world.step(20)
    puck, other, hinge = clone((world["puck"], world, world["driver"]))
    assert puck.world is other is hinge.world is not world
    assert (other.threads, other.scene.colors) == (1, world.scene.colors)
    other.step(100)
    assert (world.step_count, "doomed" in world, "doomed" in other) == (20, True, False)
    world.step(100)
    assert other.state_hash == world.state_hash
    assert puck.position.tolist() == world["puck"].position.tolist()


class Lab(vv.World):
    def __init__(self):
        super().__init__(gravity=(0, 0, 0))
        self.pull = 2
        self.bead = self.add_point(mass=1)
        self.set_force_law("pull", self.law)

    def law(self, points):
        return np.full_like(points.positions, self.pull)


@pytest.mark.parametrize("clone", [through_pickle, copy.deepcopy])
def test_a_subclass_keeps_its_attributes_and_its_law(clone):
    lab = Lab()
    other = clone(lab)
    other.pull = 4
    vv.step_all([lab, other], 60)
    assert (lab.bead.position[0], other.bead.position[0]) == pytest.approx((1, 2))


def test_a_law_that_refers_to_its_world_is_collected():
    lab = Lab()
    lab.saved = lab.save()
    lab.step()
    reference = weakref.ref(lab)
    del lab
    gc.collect()
    assert reference() is None


def test_a_snapshot_keeps_its_laws():
    saved = Lab().save()
    gc.collect()
    for snapshot in (saved, through_pickle(saved)):
        world = vv.World()
        world.restore(snapshot)
        world.step(60)
        assert world.points[0].position[0] == pytest.approx(1)


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_values_survive_pickling(everything, protocol):
    world = vv.load(everything)
    world.step(30)
    names = [
        definition.name for group in world.scene._items().values() if isinstance(group, tuple) for definition in group
    ]
    values = [world[name].definition for name in names if name in world]
    assert len(values) > 25
    values += [world.scene, world["eye"].image, world["lidar"].scan, *world.contacts, *world["car"].wheels]
    values += [vv.Shape(vv.Cone()).placed(rotation=(1, 2, 3, 4)), vv.Shape(), vv.BodyType.STATIC, world["car"].id]
    for value in values:
        restored = pickle.loads(pickle.dumps(value, protocol))
        assert (restored, hash(restored), repr(restored)) == (value, hash(value), repr(value))
    assert vv.Sphere(1) != vv.Sphere(2) != vv.Shape(vv.Sphere(2)) != vv.Shape(vv.Sphere(1))
    assert through_pickle(vv.Projectile((1, 2), (3, 4), (0, -2))).position(1).tolist() == [4, 5, 0]


def test_an_error_survives_pickling():
    with pytest.raises(vv.Error) as caught:
        vv.Sphere("1 kg")
    restored = through_pickle(caught.value)
    assert (str(restored), restored.field) == (str(caught.value), "radius")


def test_a_dead_handle_is_not_pickled_as_the_heir_of_its_id(world):
    saved = world.save()
    dead = world.add_point()
    world.restore(saved)
    world.add_point()
    with pytest.raises(vv.Error, match="cannot be pickled"):
        pickle.dumps(dead)
