"""What arguments take, and what is said of those that are wrong."""

import enum
import math
import re
from fractions import Fraction

import numpy as np
import pint
import pytest

import visviva as vv

Q = pint.UnitRegistry().Quantity


@pytest.mark.parametrize(
    "radius", [0.25, "25 cm", "1/4 m", "0.25", Q(25, "cm"), np.float32(0.25), np.array(0.25), Fraction(1, 4)]
)
def test_quantities(radius):
    assert vv.Sphere(radius=radius).radius == vv.Sphere(radius).radius == 0.25


@pytest.mark.parametrize(
    "velocity",
    [
        (3, 4, 0),
        [3, 4],
        np.array([3, 4, 0]),
        np.array([3.0, 9, 4, 9])[::2],
        "(3, 4, 0) m/s",
        ("300 cm/s", 4, 0),
        Q([10.8, 14.4, 0], "km/h"),
        (Q(3, "m/s"), Q(400, "cm/s")),
        vv.polar(5, math.atan2(4, 3)),
        vv.polar(Q(18, "km/h"), Q(math.degrees(math.atan2(4, 3)), "deg")),
    ],
)
def test_vectors(velocity):
    assert vv.BodyDef(velocity=velocity).velocity == pytest.approx((3, 4, 0))


def test_pint_angles_and_temperatures():
    assert vv.CarDef(steer=Q(30, "deg")).steer == pytest.approx(math.pi / 6)
    assert vv.CarDef(redline=Q(60, "rpm")).redline == pytest.approx(2 * math.pi)
    assert vv.SensorDef(rate=Q(2, "kHz")).rate == 2000
    assert vv.CarDef(torque=Q(50, "N m"), wheel_inertia=Q(2, "kg m^2")).torque == 50
    assert vv.AirDef(temperature=Q(20, "degC")).temperature == pytest.approx(293.15)
    assert vv.AirDef(temperature=Q(32, "degF"), humidity=Q(50, "percent")).humidity == 0.5
    assert vv.PointDef(charge=Q(2, "mC")).charge == pytest.approx(0.002)
    assert vv.SensorDef(elevations=[Q(90, "deg"), 1]).elevations == pytest.approx([math.pi / 2, 1])
    assert vv.Hull(Q(np.eye(3), "ft")).points == pytest.approx(0.3048 * np.eye(3))
    assert vv.BodyDef(force=pint.UnitRegistry(system="cgs").Quantity([1e5, 0, 0], "dyn")).force[0] == pytest.approx(1)


class WithUnit(np.ndarray):
    """As the quantities of other libraries are."""

    unit = "ft"


@pytest.mark.parametrize(
    ("make", "fields", "message"),
    [
        (vv.BodyDef, {"mass": "3 m"}, 'mass = "3 m" is a length; a mass is needed, such as "3 kg"'),
        (vv.BodyDef, {"mass": Q(3, "m")}, "is a length; a mass is needed"),
        (vv.BodyDef, {"position": (1, "2 s", 3)}, 'position[1] = "2 s" is a time'),
        (vv.BodyDef, {"position": Q([1, 2, 3], "kg")}, "is a mass; a length is needed"),
        (vv.BodyDef, {"type": "statik"}, 'did you mean "static"?'),
        (vv.BodyDef, {"layers": -1}, "layers = -1 must be from 0 to 4294967295"),
        (vv.BodyDef, {"layers": 1.5}, "is not a whole number"),
        (vv.BodyDef, {"layers": np.array(1.5)}, "is not a whole number"),
        (vv.BodyDef, {"user_data": 2**64}, "must be from 0 to 18446744073709551615"),
        (vv.BodyDef, {"rotation": (0, 0, 0, 0)}, "rotation: "),
        (vv.BodyDef, {"shape": vv.Sphere(-1)}, "shape: "),
        (vv.BodyDef, {"lock_position": (True, False)}, "must have 3 items"),
        (vv.CarDef, {"redline": Q(100, "Hz")}, "is a frequency; an angular speed is needed"),
        (vv.CarDef, {"steer": "30"}, "has no unit"),
        (vv.CarDef, {"gear": 21}, "is not a valid choice"),
        (vv.CarDef, {"axles": [{}, {"track": "1 kg"}]}, 'axles[1].track = "1 kg" is a mass'),
        (vv.SensorDef, {"rate": Q(60, "rpm")}, "is an angular speed; a frequency is needed"),
        (vv.AirDef, {"temperature": Q(20, "delta_degC")}, "is a difference of temperatures"),
        (vv.AirDef, {"humidity": Q(1, "deg")}, "is an angle; a plain number is needed"),
        (vv.PointDef, {"mass": Q(1, "mol")}, "has a unit that is not of mechanics"),
        (vv.JointDef, {"motor": {"velocity": "3 kg"}}, "or an angular speed"),
        (vv.Mesh, {"triangles": np.array([[0, 1, -2]])}, "triangles[0][2] = -2.0 must be from 0"),
        (vv.Mesh, {"triangles": np.array([[0, 1, np.nan]])}, "is not a whole number"),
        (vv.Visual, {"color": "tomatoe"}, "color: "),
    ],
)
def test_bad_values(make, fields, message):
    with pytest.raises(vv.Error, match=re.escape(message)) as caught:
        make(**fields)
    assert [caught.value.field] == list(fields)


@pytest.mark.parametrize(
    ("make", "fields", "message"),
    [
        (vv.BodyDef, {"mas": 1}, 'BodyDef has no field "mas"; did you mean "mass"?'),
        (vv.JointDef, {"motor": {"velocty": 1}}, 'motor: Motor has no field "velocty"; did you mean "velocity"?'),
        (vv.BodyDef, {"mass": True}, "mass = True is not a number"),
        (vv.BodyDef, {"mass": 1j}, "is not a number"),
        (vv.BodyDef, {"collides": "no"}, "must be True or False"),
        (vv.BodyDef, {"name": 3}, "name = 3 is not text"),
        (vv.BodyDef, {"velocity": 3}, "is not a vector"),
        (vv.BodyDef, {"velocity": None}, "is not a vector"),
        (vv.BodyDef, {"velocity": {1, 2, 3}}, "is not a vector"),
        (vv.BodyDef, {"velocity": {"magnitude": 1, "elevaton": 0}}, 'did you mean "elevation"?'),
        (vv.BodyDef, {"shape": vv.Sphere}, "is not a shape"),
        (vv.BodyDef, {"rotation": "30 deg"}, "is not a rotation"),
        (vv.JointDef, {"motor": vv.Servo()}, "is not of the type Motor"),
        (vv.JointDef, {"between": "ab"}, "is not a list"),
        (vv.JointDef, {"between": (1, 2)}, "is neither a handle nor an id"),
        (vv.Hull, {"points": np.eye(3).view(WithUnit)}, "has a unit of a library other than Pint"),
        (vv.Box, {"size": np.ones(3).view(WithUnit)}, "has a unit of a library other than Pint"),
    ],
)
def test_wrong_types(make, fields, message):
    with pytest.raises(TypeError, match=re.escape(message)) as caught:
        make(**fields)
    assert isinstance(caught.value, vv.Error)


def test_a_list_of_shapes_that_holds_itself():
    parts, compound = [], {"type": "compound"}
    parts.append(parts)
    compound["parts"] = [compound]
    for shape in (parts, compound):
        with pytest.raises(vv.Error, match="nested too deeply"):
            vv.Shape(shape)


def test_a_refused_call_changes_nothing(world):
    with pytest.raises(vv.Error, match='did you mean "velocity"'):
        world.add_body(shape=vv.Box(), velocty=(1, 0, 0))
    with pytest.raises(vv.Error, match=r"ray\.origin = 0 is not a vector"):
        world.cast_ray((0, 5, 0), (0, -1, 0))
    with pytest.raises(vv.Error, match="mass") as caught:
        world.add_body(shape=vv.Box(), mass=math.nan)
    assert (caught.value.field, world.bodies) == ("mass", ())


def test_choices():
    assert vv.BodyDef(type="static").type is vv.BodyType.STATIC == "static"
    assert vv.WorldDef(integrator="rk4").integrator is vv.Integrator.RUNGE_KUTTA4
    assert [vv.CarDef(gear=gear).gear for gear in (-1, 0, 2, 12, "auto")] == ["reverse", "neutral", "2", "12", "auto"]


def test_the_spellings_of_scene_files():
    assert vv.ProjectileDef(drag="G7").drag.model is vv.DragModel.G7
    assert vv.ProjectileDef(drag=0.47).drag == vv.DragLaw(model="constant", coefficient=0.47)
    assert vv.ProjectileDef(drag=[(0.5, 0.1), (1, 0.2)]).drag.table.tolist() == [[0.5, 0.1], [1, 0.2]]
    assert vv.Visual(color="#ff8000").color == vv.Visual(color=(255, 128, 0)).color == vv.Color(255, 128, 0)
    assert vv.Shape({"type": "heightfield", "heights": [[0, 1], [2, 3]]}).geometry.heights[1, 0] == 2
    assert vv.CarDef(torque_curve=[("60 rpm", 100)]).torque_curve[0].speed == pytest.approx(2 * math.pi)
    turn = vv.Pose(rotation={"axis": (0, 0, 1), "angle": "90 deg"}).rotation
    assert turn * (1, 0, 0) == pytest.approx((0, 1, 0))
    assert list(turn * turn) == pytest.approx([0, 0, 1, 0])


def test_whole_numbers_keep_every_bit():
    assert vv.BodyDef(user_data=2**64 - 1).user_data == 2**64 - 1
    assert vv.BodyDef(user_data=np.uint64(2**63 + 1)).user_data == 2**63 + 1
    assert vv.Dimension(time=-2).time == -2
    layer = enum.IntFlag("Layer", "GROUND PLAYER ENEMY")
    assert vv.BodyDef(mask=layer.GROUND | layer.ENEMY).mask == 5


@pytest.mark.parametrize(
    ("value", "read_back"), [(2, 2), ("2 km", "2000 m"), (Q(2, "km"), "2000 m"), ("(1, 2, 3) m/s", "(1, 2, 3) m/s")]
)
def test_a_plotted_value_has_any_unit(value, read_back):
    assert vv.DrawnSeries(value=value).value == read_back


@pytest.mark.parametrize(
    ("kind", "velocity"), [("hinge", 2), ("slider", 2), ("hinge", Q(2, "rad/s")), ("slider", "2 m/s")]
)
def test_a_joint_value_is_of_the_kind_that_its_joint_needs(world, kind, velocity):
    body = world.add_body(shape=vv.Box())
    joint = world.add_joint(type=kind, between=(None, body), motor={"velocity": velocity})
    world.step(32)
    assert joint.velocity == pytest.approx(2, rel=1e-4)


def test_a_joint_refuses_a_value_of_the_other_kind(world):
    body = world.add_body(shape=vv.Box())
    with pytest.raises(vv.Error, match="motor"):
        world.add_joint(type="hinge", between=(None, body), motor={"velocity": "2 m/s"})


def test_keywords_change_a_definition(world):
    crate = vv.BodyDef(shape=vv.Box(), mass=5)
    body = world.add_body(crate, position=(1, 2, 3))
    assert world.add_body({"shape": vv.Box(), "mass": 1}, mass=2).mass == 2
    body.redefine(name="crate")
    assert (body.name, body.mass, body.position.tolist(), crate.position.tolist()) == ("crate", 5, [1, 2, 3], [0, 0, 0])


def test_no_edit_is_lost_on_a_copy(world):
    body = world.add_body(shape=vv.Hull(np.vstack([np.eye(3), np.zeros(3)])))
    edits = [
        lambda: body.position.__setitem__(0, 1),
        lambda: body.shape.geometry.points.__setitem__(0, 1),
        lambda: vv.HeightField([[0, 1], [2, 3]]).heights.__setitem__(0, 1),
        lambda: setattr(body.definition, "mass", 1),
        lambda: setattr(body.pose, "position", (1, 2, 3)),
        lambda: setattr(body, "positon", (1, 2, 3)),
        lambda: setattr(world, "gravity", (0, 0, 0)),
        lambda: vv.CarDef().axles.append(vv.AxleDef()),
        lambda: world.scene.colors.update(ball="red"),
    ]
    for edit in edits:
        with pytest.raises((ValueError, AttributeError), match=r"read-only|attribute|setter"):
            edit()


def test_reprs(world):
    ball = world.add_body(name="ball", shape=vv.Sphere("25 cm"))
    world.step(32)
    assert repr(vv.BodyDef(type="static", shape=vv.Box(), position=(1, 2))) == (
        "BodyDef(type=BodyType.STATIC, shape=Shape(Box(size=[1.0, 1.0, 1.0])), position=[1.0, 2.0, 0.0])"
    )
    assert repr(vv.Hull(np.zeros((1000, 3)))) == "Hull(points=<array of 1000 x 3>)"
    assert (repr(ball), repr(world)) == ("<Body 'ball'>", "<World at 0.5 s>")
    world.close()
    assert (repr(ball), repr(world)) == ("<Body #0, not available>", "<World, closed or in use>")
