#include <string>
#include <vector>

#include "cli/program.hpp"
#include "gltf/model.hpp"
#include "support/german_locale.hpp"
#include "support/refusal.hpp"
#include "visviva/animation.hpp"
#include "visviva/shape_files.hpp"

namespace visviva::detail {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* bodies = R"(
world = { gravity = [0.5, -5, 0], step = "1/100 s", duration = 1.5 }
air = { density = 2 }
material.ice = { friction = 0.05, density = 900 }
material.lead = { static_friction = 0.9, kinetic_friction = 0.7, restitution = 0.4, density = 11000, rolling_resistance = 0.02 }
material_pair = [{ between = ["ice", "lead"], restitution = 0.1 }]
exclusion = [{ between = ["twin", "twin"] }]
body = [
  { name = "ground", type = "static", material = "ice", shape = [{ type = "plane" }, { type = "box", position = [0, 0, 9] }] },
  { name = "ball", shape = { type = "sphere" }, material = "lead", position = [0, 1, 0], velocity = [1, 0, 0], color = "teal" },
  { name = "rod", shape = { type = "capsule", position = [0.2, 0, 0] }, position = [4, 2, 0], rotation = [1, 2, 3, 4], linear_damping = 0.3 },
  { name = "can", shape = { type = "cylinder" }, position = [8, 1, 0], mass = 2, inertia = [1, 2, 2.5], principal_axes = [1, 1, 0, 2], angular_velocity = "(1, 2, 3) rad/s" },
  { name = "hammer", shape = [{ type = "cone", material = "lead" }, { type = "box", position = [1, 0, 0] }], position = [12, 1, 0], torque = [0, 900, 0] },
  { name = "rock", shape = { type = "hull", points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] }, position = [16, 1, 0], gravity_scale = 2 },
  { name = "shell", shape = { type = "mesh", points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], triangles = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]] }, position = [20, 1, 0] },
  { name = "ghost", shape = { type = "box" }, position = [24, 1, 0], layers = 2, mask = 2 },
  { name = "shade", shape = { type = "box" }, position = [28, 1, 0], collides = false, lock_position = [true, false, false] },
  { name = "twin", shape = { type = "box" }, position = [32, 0.5, 0], repeat = { count = [2, 1, 1], spacing = [0.5, 0, 0] } },
  { name = "lift", type = "kinematic", shape = { type = "box" }, position = [36, 1, 0], rotation = [0, 1, 1, 1], velocity = [0, 1, 0] },
  { name = "gate", type = "static", trigger = true, shape = { type = "box", position = [0, 1, 0] } },
  { name = "mark", type = "static" },
])";

constexpr const char* joints = R"(
body = [{ name = "b", shape = { type = "box", size = [1, 0.5, 0.25] }, mass = 1, rotation = [1, 2, 3, 9], velocity = [0.3, 0, 1], angular_velocity = "(1, 2, 1) rad/s", repeat = { count = [12, 1, 1], spacing = [5, 0, 0] } }]
joint = [
  { type = "fixed", between = ["b[0]", "b[1]"] },
  { type = "ball", between = ["world", "b[1]"], anchor = [2, 1, 0], axis = [0, 1, 1], cone = "20 deg", limits = ["-5 deg", "10 deg"] },
  { type = "hinge", between = ["world", "b[2]"], anchor = [9, 0, 0], axis = [0, 1, 2], offset = "10 deg", limits = ["-30 deg", "40 deg"], friction = "0.5 N m" },
  { name = "crank", type = "hinge", between = ["b[3]", "world"], motor = { velocity = "2 rad/s", max_torque = 3 } },
  { name = "rack", type = "slider", between = ["world", "b[4]"], axis = [1, 1, 0], damping = 2 },
  { type = "gear", between = ["crank", "rack"], ratio = 0.1 },
  { type = "slider", between = ["world", "b[5]"], axis = [0, 1, 0], offset = 0.2, servo = { target = 0.5, frequency = 1, damping_ratio = 0.2 } },
  { type = "distance", between = ["world", "b[6]"], anchors = [[29, 1, 0], [30, 0.2, 0]] },
  { type = "rope", between = ["world", "b[7]"], anchor = [35, 1, 0], length = 2 },
  { type = "universal", between = ["world", "b[8]"], anchor = [39, 0, 0], axis = [0, 0, 1], second_axis = [0, 1, 0], servo = { stiffness = "9 N m/rad" } },
  { type = "general", between = ["world", "b[9]"], axis = [1, 1, 0], axes = [{ axis = "turn_z", limits = ["-9 deg", "9 deg"] }, { axis = "x", friction = 1 }] },
  { type = "distance", between = ["world", "b[10]"], anchor = [50, 1, 0], servo = { stiffness = 20 } },
  { type = "hinge", between = ["world", "b[11]"], anchor = [54, 0, 0], break_force = 5 },
])";

void expect_same_motion(const Scene& original, const Scene& copy, double tolerance) {
  const World expected = after(original, 1.5);
  const World found = after(copy, 1.5);
  ASSERT_EQ(found.bodies().size(), expected.bodies().size());
  EXPECT_EQ(found.joints().size(), expected.joints().size());
  for (const Body& body : expected.bodies()) {
    const Body twin = found.body(body.name());
    EXPECT_TRUE(is_near(twin.position(), raw(body.position()), tolerance)) << body.name();
    EXPECT_LE(to_si((twin.rotation().inverse() * body.rotation()).angle()), tolerance) << body.name();
  }
}

TEST_F(Gltf, BodiesLoadBackToTheSameMotion) {
  const Scene scene = parse_scene(bodies);
  for (const char* name : {"a.gltf", "a.GLB"}) {
    EXPECT_THAT(write_scene(scene, folder_ / name),
                ElementsAre(HasSubstr("air, body.linear_damping, body.lock_position")));
    const Scene copy = read_scene(folder_ / name);
    expect_same_motion(scene, copy, 1e-5);
    EXPECT_EQ(copy.duration, scene.duration);
    EXPECT_EQ(copy.colors, scene.colors);
    EXPECT_TRUE(copy.visuals.empty());
    EXPECT_THAT(copy.warnings, ElementsAre());
    EXPECT_TRUE(make_world(copy).body("gate").definition().trigger);
  }
}

TEST_F(Gltf, JointsLoadBackToTheSameMotion) {
  const Scene scene = parse_scene(joints);
  write_scene(scene, folder_ / "a.glb");
  const Scene copy = read_scene(folder_ / "a.glb");
  expect_same_motion(scene, copy, 1e-5);
  EXPECT_THAT(copy.warnings, ElementsAre());
}

TEST_F(Gltf, TheStandardPartAloneHoldsLimitsAndDrives) {
  Scene scene = parse_scene(joints);
  std::erase_if(scene.joints, [](const JointDef& def) {
    return def.type == JointType::Gear || (def.type == JointType::Distance && def.servo);
  });
  for (JointDef& def : scene.joints) {
    def.friction = {};
    def.damping = {};
    def.break_force.reset();
    for (FreeAxis& axis : def.axes) axis.friction = {};
  }
  EXPECT_THAT(write_scene(scene, folder_ / "a.gltf"), ElementsAre());
  folder_.write("a.gltf", replaced_all(folder_.read("a.gltf"), R"("visviva")", R"("other")"));
  expect_same_motion(scene, read_scene(folder_ / "a.gltf"), 1e-5);
}

TEST_F(Gltf, ASpringBecomesASoftLimit) {
  const Scene scene = parse_scene(R"(world.gravity = [0, 0, 0]
body = [{ name = "a", shape = { type = "sphere" }, mass = 2, position = [3, 0, 0] }]
spring = [{ between = ["world", "a"], frequency = 1, rest_length = 2 }])");
  EXPECT_THAT(write_scene(scene, folder_ / "a.glb"),
              ElementsAre(HasSubstr("world.gravity"), HasSubstr("springs become joints")));
  EXPECT_TRUE(is_near(after(read_scene(folder_ / "a.glb"), 0.5).body("a").position(), {1, 0, 0}, 1e-3));
}

TEST_F(Gltf, WhatItCannotHoldIsListed) {
  const Scene scene = parse_scene(
      "point = [{}, {}]\ncar = [{}]\nbody = [{ type = 'static', shape = { type = 'heightfield', heights = [[0, 1], [2, "
      "3]] } }]");
  EXPECT_THAT(write_scene(scene, folder_ / "a.glb"),
              ElementsAre(HasSubstr("points (2), cars (1)"), HasSubstr("height fields")));
  EXPECT_REFUSED(write_scene(scene, folder_ / "a.fbx"), "", "a.fbx: is of no format");
}

TEST_F(Gltf, AnImportMovesAsTheModelDoesWhereItIsPut) {
  const Scene model = parse_scene(joints, {"world.gravity=[0, 0, 0]"});
  write_scene(model, folder_ / "a.glb");
  folder_.write("a.toml",
                "world.gravity = [0, 0, 0]\n[[import]]\nfile = 'a.glb'\nprefix = 'x'\nposition = [1, 2, 3]\nrotation = "
                "[1, 2, 3, 4]");
  const World alone = after(model, 0.5);
  const World placed = after(read_scene(folder_ / "a.toml"), 0.5);
  const Transform pose{{1, 2, 3}, normalized(Quatd{{1, 2, 3}, 4})};
  for (const Body& body : alone.bodies())
    EXPECT_TRUE(is_near(placed.body("x" + body.name()).position(), pose.apply(raw(body.position())), 1e-4))
        << body.name();
}

TEST_F(Gltf, ImportedJointsAreDrivenByName) {
  const World world =
      after(read_scene(VISVIVA_SOURCE_DIR "/examples/two_mills.toml", {"joint.axle.servo.target=1 rad"}), 3);
  EXPECT_NEAR(to_si(world.joint("big_axle").velocity()), 2 * half_turn / 3, 1e-3);
  EXPECT_NEAR(to_si(world.joint("axle").position()), 1, 1e-3);
}

TEST_F(Gltf, ADecimalCommaChangesNothing) {
  const auto convert = [&] {
    write_scene(parse_scene(joints), folder_ / "a.gltf");
    const World world = after(read_scene(folder_ / "a.gltf"), 0.1);
    Animation animation;
    animation.record(world);
    return std::pair(folder_.read("a.gltf") + animation.gltf().bytes, world.state_hash());
  };
  const auto expected = convert();
  const test::GermanLocale german;
  if (!test::GermanLocale::holds()) GTEST_SKIP() << test::GermanLocale::excuse;
  EXPECT_TRUE(convert() == expected);
  EXPECT_TRUE(test::GermanLocale::holds());
}

TEST_F(Gltf, AnAnimationShowsVisualsWhereTheyStart) {
  World world;
  world.add_body({.name = "a", .shape = Sphere{}, .position = with_unit<Length>({0, 7, 0})});
  Animation animation({.visuals = {{.body = "a", .shape = Box{}}}});
  EXPECT_REFUSED(animation.glb(), "", "no frames");
  for (int i = 0; i < 5; ++i, world.step()) animation.record(world);
  EXPECT_REFUSED(animation.write(folder_ / "a.html"), "", ".gltf or .glb is needed");
  EXPECT_THAT(animation.write(folder_ / "a.glb"), ElementsAre());
  const Shape shown = read_mesh(folder_ / "a.glb");
  EXPECT_NEAR(to_si(shown.volume()), 1, 1e-12);
  EXPECT_TRUE(is_near(shown.mass_properties(from_si<Density>(1)).center_of_mass, {0, 7, 0}, 1e-12));
}

// This runs VISVIVA_PROGRAM.
TEST_F(Program, ConvertsChecksAndRunsModels) {
  EXPECT_EQ(visviva("convert crates.toml crates.glb --json").json()["bodies"], 13);
  const nlohmann::json checked = visviva("check crates.glb --json").json();
  EXPECT_EQ(checked["bodies"], 13);
  EXPECT_EQ(checked["mass_kg"], 12'000);
  EXPECT_EQ(visviva("run crates.glb --every 30 --csv -").out, visviva("run crates.toml --every 30 --csv -").out);
  EXPECT_THAT(visviva("convert point.toml point.gltf").err, HasSubstr("left out: points (1)"));
  expect_failure("convert crates.toml", 2, "two files are needed");
  expect_failure("convert crates.glb ./crates.glb", 2, "would replace");
  expect_failure("convert crates.toml none/a.glb", 1, "none/a.glb");

  // A file without physics is both a level and a mesh.
  ASSERT_EQ(visviva("run crates.toml --duration '1 s' --gltf film.glb").status, 0);
  const nlohmann::json level = visviva("check film.glb --json").json();
  EXPECT_EQ(level["bodies"], 13);
  EXPECT_EQ(level["triangles"], 12 * 12 + 2);
}

}  // namespace
}  // namespace visviva::detail
