#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numbers>
#include <string>
#include <variant>
#include <vector>

#include "io/scratch_folder.hpp"
#include "robots/robot_support.hpp"
#include "support/refusal.hpp"
#include "visviva/units.hpp"

namespace visviva::test {
namespace {

using namespace units;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double gravity = 9.80665;
constexpr double pi = std::numbers::pi;

std::string inertial(double mass, const std::string& origin = "",
                     const std::string& moments = "ixx='1' iyy='1' izz='1'") {
  return fmt::format("<inertial><origin {}/><mass value='{}'/><inertia {}/></inertial>", origin, mass, moments);
}

std::string link(const std::string& name, const std::string& content = inertial(1)) {
  return fmt::format("<link name='{}'>{}</link>\n", name, content);
}

std::string joint(const std::string& name, const std::string& type, const std::string& parent, const std::string& child,
                  const std::string& content = "") {
  return fmt::format("<joint name='{}' type='{}'><parent link='{}'/><child link='{}'/>{}</joint>\n", name, type, parent,
                     child, content);
}

std::string collision(const std::string& geometry, const std::string& origin = "") {
  return fmt::format("<collision><origin {}/><geometry>{}</geometry></collision>", origin, geometry);
}

const char* const corner_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

class Urdf : public testing::Test {
 protected:
  /// `content` begins on line 2.
  Scene read(const std::string& content, const std::vector<std::string>& settings = {}) {
    return read_text("<robot name='r'>\n" + content + "</robot>\n", settings);
  }
  Scene read_text(const std::string& text, const std::vector<std::string>& settings = {}) {
    folder_.write("r.urdf", text);
    return read_scene(folder_ / "r.urdf", settings);
  }
  std::string error_of(const std::string& content, const std::vector<std::string>& settings = {}) {
    try {
      const World world = make_world(read(content, settings));
      return "no error";
    } catch (const Error& error) {
      return error.what();
    }
  }

  detail::ScratchFolder folder_;
};

TEST_F(Urdf, StandsUpWithTheAnglesAndSignsOfTheFile) {
  const Scene scene =
      read(link("world", "") + link("arm") + link("tip", "") +
           joint("pan", "continuous", "world", "arm",
                 "<origin xyz='1 2 3' rpy='1.5707963267948966 0 1.5707963267948966'/><axis xyz='0 0 2'/>") +
           joint("mount", "fixed", "arm", "tip", "<origin xyz='1 0 0'/>"));
  EXPECT_THAT(scene.warnings, IsEmpty());
  World world = make_world(scene);
  // The arm's x, y and z lie along the file's y, z and x. The file's (x, y, z) is (x, z, −y) here.
  EXPECT_LT(distance(world.body("tip").position(), {1, 3, -3}), 1e-12);
  world.joint("pan").set_servo(Servo{.target = 90 * deg, .frequency = 100 * Hz});
  run(world, 1);
  EXPECT_LT(distance(world.body("tip").position(), {1, 4, -2}), 1e-4);
  EXPECT_NEAR(total_mass(world), 1, 1e-12);
}

TEST_F(Urdf, KeepsAFullInertiaTensorInATurnedFrame) {
  World world = make_world(read(link("a", inertial(2, "xyz='0.1 0.2 0.3' rpy='0 0 1.5707963267948966'",
                                                   "ixx='3' ixy='0.1' ixz='0.2' iyy='4' iyz='0.3' izz='5'"))));
  const Body body = world.body("a");
  BodyDef def = body.definition();
  def.angular_velocity = def.rotation * (Vec3{1, 0, 0} * (rad / s));
  body.redefine(def);
  // The link's x is the inertial frame's −y.
  const Vec3 momentum = def.rotation.inverse() * to_si(body.angular_momentum());
  EXPECT_LT(magnitude(momentum - Vec3{4, -0.1, -0.3}), 1e-12);
  EXPECT_LT(distance(body.center_of_mass(), {0.1, 0.3, -0.2}), 1e-12);
}

TEST_F(Urdf, APointMassOnAMasslessArmSwingsAsAPendulum) {
  const Scene scene = read(link("world", "") + link("arm", "") + link("bob", inertial(3, "", "")) +
                               joint("pivot", "continuous", "world", "arm", "<axis xyz='0 1 0'/>") +
                               joint("tie", "fixed", "arm", "bob", "<origin xyz='0 0 -1'/>"),
                           {"import.model.pose.pivot=0.05 rad"});
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr(R"(r.urdf:4: link "bob": its inertia is zero)")));
  World world = make_world(scene);
  run(world, 20.5);
  // After ten swings, this allows the period to be off by 0.016 %.
  EXPECT_NEAR(coordinate(world, "pivot"), 0.05 * std::cos(20.5 * std::sqrt(gravity) * (1 - 0.05 * 0.05 / 16)), 5e-4);
  EXPECT_NEAR(total_mass(world), 3, 1e-12);
}

TEST_F(Urdf, MasslessLinksOfAGimbalAddNoMass) {
  World world = make_world(read(link("world", "") + link("ring", "") + link("bob", inertial(2, "xyz='1 0 0'")) +
                                joint("yaw", "continuous", "world", "ring", "<axis xyz='0 0 1'/>") +
                                joint("pitch", "continuous", "ring", "bob", "<axis xyz='0 1 0'/>")));
  EXPECT_NEAR(total_mass(world), 2, 1e-12);
  world.joint("pitch").set_motor(Motor{});
  for (int step = 0; step < 60; ++step) {
    world.joint("yaw").apply_effort(3 * N * m);
    world.step();
  }
  EXPECT_NEAR(to_si(world.joint("yaw").velocity()), 1, 1e-3);
  EXPECT_NEAR(to_si(world.joint("pitch").effort()), -2 * gravity, 1e-2);
}

TEST_F(Urdf, AMasslessFootBearsTheRobot) {
  Scene scene = read(link("trunk", inertial(50)) + link("foot", collision("<box size='0.4 0.4 0.1'/>")) +
                     joint("ankle", "fixed", "trunk", "foot", "<origin xyz='0 0 -0.2'/>"));
  scene.bodies.push_back(
      {.name = "floor", .type = BodyType::Static, .shape = Plane{}, .position = Vec3{0, -0.3, 0} * m});
  World world = make_world(scene);
  run(world, 2);
  EXPECT_NEAR(to_si(world.body("trunk").position().y), -0.05, 1e-3);
  EXPECT_NEAR(total_mass(world), 50, 1e-12);
}

TEST_F(Urdf, ALinkWithManyFramesIsHeldExactly) {
  std::string robot = link("world", "") + link("hub", inertial(1, "xyz='1 0 0'")) +
                      joint("axle", "continuous", "world", "hub", "<axis xyz='0 1 0'/>");
  for (int i = 0; i < 30; ++i) {
    const std::string frame = fmt::format("frame{}", i);
    robot += link(frame, "") + joint(frame + "_mount", "fixed", "hub", frame, fmt::format("<origin xyz='1 {} 0'/>", i));
  }
  World world = make_world(read(robot, {"joint.axle.motor.velocity=0"}));
  run(world, 0.2);
  EXPECT_LT(distance(world.body("frame29").position(), {1, 0, -29}), 1e-6);
  EXPECT_NEAR(to_si(world.joint("axle").effort()), -gravity, 1e-4);
}

TEST_F(Urdf, ALandingOnALightLinkDoesNotBounce) {
  Scene scene = read(link("trunk", inertial(50)) + link("foot", inertial(0.1) + collision("<sphere radius='0.1'/>")) +
                     joint("leg", "prismatic", "trunk", "foot", "<axis xyz='0 0 1'/><limit lower='-1' upper='0'/>"));
  scene.bodies.push_back(
      {.name = "floor", .type = BodyType::Static, .shape = Plane{}, .position = Vec3{0, -0.6, 0} * m});
  World world = make_world(scene);
  run(world, 0.35);
  for (int step = 0; step < 30; ++step) {
    world.step();
    ASSERT_NEAR(to_si(world.body("trunk").position().y), -0.502, 3e-3) << step;
  }
}

TEST_F(Urdf, StartsWithinLimitsAndMimicsWithAnOffset) {
  World world =
      make_world(read(link("world", "") + link("a", inertial(1, "xyz='1 0 0'")) + link("b") +
                      joint("knee", "revolute", "world", "a",
                            "<axis xyz='0 1 0'/><limit lower='0.5' upper='1'/><dynamics damping='10'/>") +
                      joint("rod", "prismatic", "world", "b",
                            "<limit lower='-9' upper='9'/><mimic joint='knee' multiplier='-2' offset='0.25'/>")));
  EXPECT_NEAR(coordinate(world, "knee"), 0.5, 1e-12);
  EXPECT_LT(distance(world.body("a").center_of_mass(), {std::cos(0.5), -std::sin(0.5), 0}), 1e-12);
  EXPECT_LT(distance(world.body("b").position(), {-0.75, 0, 0}), 1e-12);
  run(world, 4);
  EXPECT_NEAR(coordinate(world, "knee"), 1, 1e-6);
  EXPECT_NEAR(coordinate(world, "rod"), -1.75, 1e-6);
  EXPECT_LT(distance(world.body("b").position(), {-1.75, 0, 0}), 1e-6);
}

TEST_F(Urdf, DampingAndFrictionResist) {
  World world =
      make_world(read(link("world", "") + link("a") +
                      joint("lift", "prismatic", "world", "a",
                            "<axis xyz='0 0 1'/><limit lower='-99' upper='99'/><dynamics damping='5' friction='2'/>")));
  run(world, 3);
  EXPECT_NEAR(to_si(world.joint("lift").velocity()), -(gravity - 2) / 5, 1e-4);
}

TEST_F(Urdf, EffortAndVelocityBoundTheDrives) {
  const std::string wheel =
      link("world", "") + link("a") + joint("axle", "continuous", "world", "a", "<limit effort='2' velocity='3'/>");
  for (const char* drive : {"joint.axle.motor.velocity=50 rad/s", "joint.axle.servo.target=100 rad"}) {
    World world = make_world(read(wheel, {drive}));
    run(world, 1);
    EXPECT_NEAR(to_si(world.joint("axle").velocity()), 2, 1e-4) << drive;
    run(world, 2);
    EXPECT_NEAR(to_si(world.joint("axle").velocity()), 3, 1e-4) << drive;
  }
  World world = make_world(read(wheel, {"joint.axle.motor={ velocity = '1 rad/s', max_torque = 0.5 }"}));
  run(world, 1);
  EXPECT_NEAR(to_si(world.joint("axle").velocity()), 0.5, 1e-4);

  JointDef def = world.joint("axle").definition();
  def.max_effort = 1 * N;
  EXPECT_REFUSED(world.joint("axle").redefine(def), "max_effort", "angular units");
  EXPECT_REFUSED(world.add_joint({.type = JointType::Ball, .between = {"world", "a"}, .offset = 1 * rad}), "offset");
}

TEST_F(Urdf, PlanarSphericalAndFloatingJointsLeaveTheirFreedoms) {
  World world =
      make_world(read(link("world", "") + link("puck") + link("bob", inertial(1, "xyz='1 0 0'")) + link("stone") +
                      joint("ramp", "planar", "world", "puck", "<axis xyz='1 0 1'/>") +
                      joint("socket", "spherical", "world", "bob") + joint("free", "floating", "world", "stone")));
  run(world, 1);
  EXPECT_LT(distance(world.body("puck").position(), {gravity / 4, -gravity / 4, 0}), 1e-4);
  EXPECT_LT(distance(world.body("stone").position(), {0, -gravity / 2, 0}), 1e-4);
  EXPECT_LT(distance(world.body("bob").position(), {}), 1e-6);
  EXPECT_LT(to_si(world.body("bob").center_of_mass().y), -0.5);
}

TEST_F(Urdf, RoundShapesLieAlongZ) {
  const World world = make_world(read(link("a", inertial(1) + collision("<capsule radius='0.1' length='2'/>") +
                                                    collision("<cylinder radius='0.1' length='4'/>", "xyz='1 0 0'"))));
  for (const auto& [x, top] : {std::pair(0.0, 1.1), std::pair(1.0, 2.0)}) {
    const Hit hit = world.cast_ray({Vec3{x, 9, 0} * m, {0, -1, 0}}).value_or(Hit{});
    EXPECT_NEAR(to_si(hit.position.y), top, 1e-6);
  }
}

TEST_F(Urdf, FindsAndScalesMeshes) {
  for (const char* name : {"kit/urdf", "kit/my meshes", "other"}) std::filesystem::create_directories(folder_ / name);
  folder_.write("kit/my meshes/a.obj", corner_obj);
  folder_.write("other/b.obj", corner_obj);
  for (const std::string& reference : std::vector<std::string>{
           "package://kit/my%20meshes/a.obj", "package://renamed/my meshes/a.obj", "package://other/b.obj",
           R"(..\my meshes\a.obj)", "my meshes/a.obj", "file://" + (folder_ / "other/b.obj").string()}) {
    folder_.write("kit/urdf/r.urdf",
                  "<robot>" +
                      link("a", inertial(1) + collision("<mesh filename='" + reference + "' scale='1 -2 3'/>")) +
                      "</robot>");
    const Shape shape = read_scene(folder_ / "kit/urdf/r.urdf").bodies.at(0).shape;
    EXPECT_TRUE(std::holds_alternative<Hull>(shape.geometry()));
    EXPECT_LT(distance(shape.mass_properties(from_si<Density>(1)).center_of_mass, {0.25, -0.5, 0.75}), 1e-12);
  }
}

TEST_F(Urdf, AMissingMeshIsAnErrorOnlyIfItCollides) {
  EXPECT_THAT(error_of(link("a", collision("<mesh filename='package://kit/gone.stl'/>"))),
              AllOf(HasSubstr(R"(r.urdf:2: link "a")"), HasSubstr((folder_ / "kit/gone.stl").string()),
                    HasSubstr((folder_ / "gone.stl").string())));
  const Scene scene = read(
      "<material name='red'><color rgba='1 0 0 0.5'/></material>" +
      link("a", inertial(1) + "<visual><geometry><mesh filename='gone.dae'/></geometry><material name='red'/></visual>"
                              "<visual><geometry><sphere radius='1'/></geometry><material name='red'/></visual>"));
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("gone.dae")));
  ASSERT_EQ(scene.visuals.size(), 1);
  EXPECT_EQ(scene.visuals[0].color, (Color{255, 0, 0}));
  EXPECT_EQ(scene.visuals[0].opacity, 0.5);
}

TEST_F(Urdf, NeighborsDoNotCollideButOthersDo) {
  const std::string ball = inertial(1) + collision("<sphere radius='0.1'/>");
  const std::string robot = link("base", ball) + link("spacer", "") + link("near", ball) + link("far", ball) +
                            joint("a", "continuous", "base", "spacer") +
                            joint("b", "fixed", "spacer", "near", "<origin xyz='0 0 3'/>") +
                            joint("drop", "prismatic", "near", "far",
                                  "<origin xyz='0 0 -2'/><axis xyz='0 0 1'/><limit lower='-2' upper='0'/>");
  const std::vector<std::string> held{"import.model.fixed=true", "joint.a.motor.velocity=0"};
  const Scene scene = read(robot, held);
  ASSERT_EQ(scene.exclusions.size(), 1);
  EXPECT_THAT(scene.exclusions[0].between, ElementsAre("base", "near"));
  World world = make_world(scene);
  run(world, 2);
  EXPECT_NEAR(coordinate(world, "drop"), -0.8, 1e-3);
  World ghost = make_world(read(robot, {held[0], held[1], "import.model.self_collision=false"}));
  run(ghost, 2);
  EXPECT_NEAR(coordinate(ghost, "drop"), -2, 1e-3);
}

TEST_F(Urdf, RepairsImpossibleInertias) {
  for (const char* moments :
       {"ixx='1' iyy='1' izz='5'", "ixx='-1' iyy='1' izz='1'", "ixx='1' ixy='1' ixz='1' iyy='1' iyz='1' izz='1'"}) {
    const Scene scene = read(link("a", inertial(1, "", moments)));
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("impossible")));
    const Vec3 i = to_si(make_world(scene).body("a").mass_properties().inertia);
    EXPECT_GT(std::min({i.x, i.y, i.z}), 0);
    EXPECT_LE(2 * std::max({i.x, i.y, i.z}), (i.x + i.y + i.z) * (1 + 1e-4));
  }
}

TEST_F(Urdf, ToleratesSmallFlaws) {
  using namespace std::string_literals;
  const Scene scene =
      read_text("\xEF\xBB\xBF\r\n<!-- caf\xE9 -->\r\n<?xml version='1.0'?>\r\n<robot xmlns:xacro='x'>\r\n" + link("a") +
                link("b") +
                joint("b", "revolute", "a", "b", "<origin xyz=' 1, 0,\t+.5e0 ' rpy=''/><limit lower='0' upper='-1'/>") +
                "</robot>\n\0\0>"s);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("r.urdf:9: what follows </robot>"),
                                          HasSubstr("lower limit is above"), HasSubstr(R"(it is called "b_joint")")));
  EXPECT_LT(distance(make_world(scene).body("b").position(), {1, 0.5, 0}), 1e-12);
}

TEST_F(Urdf, ListsWhatItLeavesOut) {
  EXPECT_THAT(read(link("a", inertial(1, "xzy='1 0 0'") + "<colision/>") + "<transmission/><transmission/>").warnings,
              Contains(AllOf(HasSubstr("<colision> in <link> (line 2)"), HasSubstr("xzy of <origin>"),
                             HasSubstr("<transmission> (line 3 and 1 more)"))));
}

TEST_F(Urdf, WarnsOfAnUnknownVersion) {
  const auto warnings = [&](const char* version) {
    return read_text(fmt::format("<robot name='r' version='{}'>{}</robot>", version, link("a"))).warnings;
  };
  for (const char* version : {"1.0", "1.1", "1.2"}) EXPECT_THAT(warnings(version), IsEmpty());
  EXPECT_THAT(warnings("2.0"), ElementsAre(HasSubstr(R"(version "2.0" of URDF is unknown)")));
}

TEST_F(Urdf, NamesTheLineOfAMistake) {
  const std::string two = link("base") + link("arm");
  const std::string loop = "<mimic joint='j'/>";
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "r.urdf:1: the robot has no <link>"},
           {"<link name='a'>", "r.urdf:2: is not valid XML"},
           {"<xacro:include filename='a'/>", "r.urdf:2: this is a xacro file, not plain URDF; run xacro"},
           {link("a", collision("<sphere radius='${r}'/>")), "run xacro"},
           {link("a", collision("<sphere radius='0,5'/>")), R"(link "a": <sphere> radius="0,5" has a comma)"},
           {link("a", collision("<box size='1 nan 1'/>")), "not a number"},
           {link("a", collision("<box size='1 1'/>")), "must be 3 numbers"},
           {link("a", collision("<sphere radius='-1'/>")), "r.urdf:2"},
           {link("a", inertial(-1)), "must not be negative"},
           {two + link("arm"), "the link on line 3 has this name too"},
           {two + joint("j", "fixed", "bsae", "arm"),
            R"(r.urdf:4: joint "j": its parent "bsae" is not a link; did you mean "base")"},
           {two + joint("j", "revolte", "base", "arm"), R"(did you mean "revolute")"},
           {two + joint("j", "continuous", "base", "arm", "<axis xyz='0 0 0'/>"), "<axis> must not be zero"},
           {two + joint("j", "continuous", "base", "arm", loop), "in a circle"},
           {two + joint("j", "fixed", "base", "arm") + joint("k", "fixed", "base", "arm"), "must form a tree"},
           {two + joint("j", "fixed", "base", "arm") + joint("k", "fixed", "arm", "base"), "must form a tree"}}) {
    EXPECT_THAT(error_of(content), HasSubstr(words));
  }
  const std::string arm = two + joint("elbow", "revolute", "base", "arm", "<limit lower='0' upper='1'/>");
  EXPECT_THAT(error_of(arm, {"import.model.pose.elbw=1 rad"}), HasSubstr(R"(did you mean "elbow")"));
  EXPECT_THAT(error_of(arm, {"import.model.pose.elbow=2 rad"}), HasSubstr("limits of 0 to 1 rad"));
  EXPECT_THAT(error_of(arm, {"import.model.pose.elbow=0.5"}), HasSubstr("needs an angle"));
}

TEST(ExampleArm, MovesTheBlockAQuarterTurn) {
  const Scene scene = read_scene(source_folder / "examples" / "robot_arm.toml");
  EXPECT_THAT(scene.warnings, IsEmpty());
  World world = make_world(scene);
  EXPECT_NEAR(coordinate(world, "elbow"), pi / 2, 1e-12);
  run(world, 6);
  EXPECT_LT(distance(world.body("block").position(), {0, 0.03, -0.39}), 5e-3);
}

}  // namespace
}  // namespace visviva::test
