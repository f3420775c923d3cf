"""Python computes what the program does."""

import pickle

import pint
import pytest

import visviva as vv

SCENE = """
[world]
step = "1/120 s"
duration = "1.5 s"

[air]
temperature = "20 degC"
wind = "(5, 0, 0) mph"

[material.rubber]
restitution = 0.7

[[body]]
name = "ground"
type = "static"
shape = { type = "plane" }

[[body]]
name = "ball"
shape = { type = "sphere", radius = "11 cm" }
material = "rubber"
mass = "430 g"
position = "(0, 1, 0) ft"
velocity = { magnitude = "10 mph", elevation = "30 deg" }

[[body]]
name = "door"
shape = [{ type = "box", size = [1, 2, 0.1] }, { type = "sphere", radius = 0.1, position = [0.4, 0, 0] }]
position = [3, 1.2, 0]
rotation = { axis = [0, 1, 0], angle = "20 deg" }

[[point]]
name = "bob"
position = [3, 3, 1]

[[car]]
name = "car"
position = [0, 0, 20]
throttle = 0.5
gear = 2

[[joint]]
type = "hinge"
between = ["world", "door"]
axis = [0, 1, 0]
limits = ["-1 rad", "0.5 rad"]
motor = { velocity = "2 rad/s", max_torque = "50 N m" }

[[spring]]
between = ["door", "bob"]
stiffness = "2 N/cm"

[[cloth]]
resolution = [4, 4]
position = [-5, 1, 0]
pin = [0, 3]
"""


def built_in_python():
    world = vv.World(step="1/120 s")
    world.set_air(temperature="20 degC", wind="(5, 0, 0) mph")
    world.set_material(name="rubber", restitution=0.7)
    world.add_body(type="static", shape=vv.Plane())
    world.add_body(
        shape=vv.Sphere(radius="11 cm"),
        material="rubber",
        mass="430 g",
        position="(0, 1, 0) ft",
        velocity=vv.polar("10 mph", "30 deg"),
    )
    door = world.add_body(
        shape=[vv.Box((1, 2, 0.1)), vv.Shape(vv.Sphere(0.1)).placed(position=(0.4, 0, 0))],
        position=(3, 1.2, 0),
        rotation=vv.Rotation.about((0, 1, 0), "20 deg"),
    )
    bob = world.add_point(position=(3, 3, 1))
    world.add_car(position=(0, 0, 20), throttle=0.5, gear=2)
    motor = {"velocity": 2, "max_torque": "50 N m"}
    world.add_joint(type=vv.JointType.HINGE, between=("world", door), axis=(0, 1, 0), limits=(-1, 0.5), motor=motor)
    world.add_spring(between=(door, bob), stiffness="2 N/cm")
    world.add_cloth(resolution=(4, 4), position=(-5, 1, 0), pin=[0, 3])
    return world


def test_a_scene_built_by_calls(program, tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE)
    world = built_in_python()
    world.step(90)
    resumed = pickle.loads(pickle.dumps(world))
    for _ in range(90):
        world.step()
    resumed.step(90)
    assert world.state_hash == resumed.state_hash == program(tmp_path / "scene.toml")["state_hash"]


@pytest.mark.parametrize("duration", ["0 s", "0.001 s", "1 s", "2 s"])
def test_a_file_with_changes(program, everything, duration):
    printed = program(everything, "--duration", duration)
    world = vv.load(everything)
    for _ in range(printed["steps"]):
        world.step()
    ran = vv.load(str(everything), threads=2, simd=vv.simd_names()[-1])
    ran.run(duration)
    assert world.state_hash == ran.state_hash == printed["state_hash"]


@pytest.mark.parametrize("name", ["thrown_ball.toml", "robot_arm/arm.urdf", "models/mill.gltf"])
def test_a_file_runs_for_its_own_duration(program, root, name):
    world = vv.load(root / "examples" / name)
    world.run()
    assert world.state_hash == program(root / "examples" / name)["state_hash"]


def test_run_follows_a_change_of_the_step(program, tmp_path):
    file = tmp_path / "scene.toml"
    file.write_text('[world]\nstep = 0.1\nduration = 2\n[[point]]\n[[change]]\ntime = 1\ntarget = "world"\nstep = 0.01')
    world = vv.load(file)
    world.run()
    assert (world.step_count, world.state_hash) == (110, program(file)["state_hash"])


@pytest.mark.parametrize(
    "settings",
    [
        ("point.ball.velocity=[3, 4, 0]", "world.step=0.5 s"),
        (["point.ball.velocity=(3, 4, 0) m/s", "world.step=0.5"],),
        ({"point.ball.velocity": (3, 4, 0), "world.step": pint.Quantity(500, "ms")},),
    ],
)
def test_settings(program, root, settings):
    file = root / "examples/thrown_ball.toml"
    world = vv.load(file, *settings)
    world.run()
    printed = program(file, "--set", "point.ball.velocity=[3, 4, 0]", "--set", "world.step=0.5")
    assert world.state_hash == printed["state_hash"]
    assert world["ball"].position == pytest.approx((15, 20 - 122.5, 0))


def test_snapshot_files_go_both_ways(program, everything, tmp_path):
    expected = program(everything, "--duration", "2 s")["state_hash"]
    program(everything, "--duration", "0.25 s", "--save", tmp_path / "program.vvs")
    world = vv.load(tmp_path / "program.vvs")
    world.run("0.5 s")
    vv.write_snapshot(world, tmp_path / "python.vvs")
    assert program(tmp_path / "python.vvs", "--duration", "1.25 s")["state_hash"] == expected
    assert vv.read_snapshot(tmp_path / "python.vvs").scene.colors["crate"] == vv.Color(255, 128, 0)


def test_a_scene_that_is_rebuilt_from_its_fields(program, everything):
    scene = pickle.loads(pickle.dumps(vv.read_scene(everything)))
    world = vv.make_world(scene.replace(duration="2 s"))
    world.run()
    assert world.state_hash == program(everything, "--duration", "2 s")["state_hash"]
