#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "io/scratch_folder.hpp"
#include "robots/robot_support.hpp"
#include "visviva/units.hpp"

namespace visviva::test {
namespace {

using namespace units;
using Angles = std::map<std::string, double>;

struct Model {
  const char* file;
  /// Without the one that stands for the world.
  std::size_t links;
  double mass;
  /// From which it is dropped.
  double height;
};

constexpr Model ur5{"example-robot-data/robots/ur_description/urdf/ur5_robot.urdf", 10, 20.9939, 0.3};
constexpr Model panda{"franka_panda/panda.urdf", 13, 17.96, 0.05};
constexpr Model solo{"example-robot-data/robots/solo_description/robots/solo12.urdf", 17, 2.5, 1.2};
constexpr Model hyq{"example-robot-data/robots/hyq_description/robots/hyq_no_sensors.urdf", 19, 86.774, 0.85};
constexpr Model racecar{"racecar/racecar.urdf", 13, 5.89223, 0.05};
constexpr std::array models{
    ur5,
    panda,
    solo,
    hyq,
    racecar,
    Model{"cartpole/cartpole.urdf", 3, 11, 0.5},
    Model{"bullet_humanoid/humanoid.urdf", 34, 40.844, 1.5},
    Model{"example-robot-data/robots/simple_humanoid_description/urdf/simple_humanoid.urdf", 31, 130.8, 1},
    Model{"urdf_tutorial/urdf/07-physics.urdf", 16, 57.25, 0.55}};

/// A second reading of a file, by other means: the potential energy of a robot whose base is at the origin.
class Statics {
 public:
  explicit Statics(const Model& model) : text_(detail::contents_of(robot_folder() / model.file)) {}

  /// What holds a joint against gravity is the slope of that energy.
  [[nodiscard]] double torque(Angles angles, const std::string& joint) const {
    constexpr double nudge = 1e-5;
    angles[joint] += nudge;
    const double ahead = energy(angles);
    angles[joint] -= 2 * nudge;
    return (ahead - energy(angles)) / (2 * nudge);
  }

 private:
  static std::string_view between(std::string_view text, const std::string& before, std::string_view after) {
    if (text.find(before) == std::string_view::npos) return {};
    text.remove_prefix(text.find(before) + before.size());
    return text.substr(0, text.find(after));
  }

  static Vec3 numbers(std::string_view text, const std::string& tag, const std::string& attribute) {
    Vec3 v;
    std::istringstream(std::string(between(between(text, '<' + tag + ' ', ">"), attribute + "=\"", "\""))) >> v.x >>
        v.y >> v.z;
    return v;
  }

  static Vec3 turned(const Vec3& v, const Vec3& axis, double angle) {
    return v * std::cos(angle) + cross(axis, v) * std::sin(angle) + axis * (dot(axis, v) * (1 - std::cos(angle)));
  }

  [[nodiscard]] double height_of(Vec3 point, const std::string& link, const Angles& angles) const {
    const std::size_t child = text_.find("<child link=\"" + link + '"');
    if (child == std::string::npos) return point.z;
    const std::string_view joint =
        between(std::string_view(text_).substr(text_.rfind("<joint ", child)), "<joint ", "</joint>");
    if (const auto angle = angles.find(std::string(between(joint, "name=\"", "\""))); angle != angles.end())
      point = turned(point, numbers(joint, "axis", "xyz"), angle->second);
    const Vec3 rpy = numbers(joint, "origin", "rpy");
    point = turned(turned(turned(point, {1, 0, 0}, rpy.x), {0, 1, 0}, rpy.y), {0, 0, 1}, rpy.z);
    return height_of(point + numbers(joint, "origin", "xyz"), std::string(between(joint, "<parent link=\"", "\"")),
                     angles);
  }

  [[nodiscard]] double energy(const Angles& angles) const {
    double total = 0;
    for (std::size_t at = text_.find("<inertial>"); at != std::string::npos; at = text_.find("<inertial>", at + 1)) {
      const std::string_view link = std::string_view(text_).substr(text_.rfind("<link ", at));
      const std::string_view inertial = between(link, "<inertial>", "</inertial>");
      total += 9.80665 * numbers(inertial, "mass", "value").x *
               height_of(numbers(inertial, "origin", "xyz"), std::string(between(link, "name=\"", "\"")), angles);
    }
    return total;
  }

  std::string text_;
};

class RealRobots : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(robot_folder())) GTEST_SKIP() << "the public robots are not at " << robot_folder();
  }

  /// It never sleeps, so that it is simulated for all the time.
  static World imported(const Model& model, double height, const std::string& keys = "") {
    return make_world(
        parse_scene(fmt::format(
            "[world]\nsleep = false\n[[body]]\nname = 'floor'\ntype = 'static'\nshape = {{ type = 'plane' }}\n"
            "[[import]]\nfile = '{}'\nposition = [0, {}, 0]\n{}",
            (robot_folder() / model.file).string(), height, keys)),
        {.threads = 1});
  }

  static void expect_holds(const Model& model, const Angles& pose) {
    World world = imported(model, 2, "fixed = true");
    for (const auto& [name, angle] : pose)
      world.joint(name).set_servo(Servo{.target = angle * rad, .frequency = 60 * Hz});
    run(world, 4);
    const Statics statics(model);
    for (const auto& [name, angle] : pose) {
      EXPECT_NEAR(world.joint(name).position().in(deg), (angle * rad).in(deg), 0.1) << name;
      const double torque = statics.torque(pose, name);
      // Some joints bear nothing, of which no share can be taken.
      EXPECT_NEAR(to_si(world.joint(name).effort()), torque, std::max(0.01 * std::abs(torque), 1e-3)) << name;
    }
  }

  static void expect_stands(const Model& model, double height, const char* trunk_name, const Angles& pose) {
    std::string keys = "servo = { frequency = '60 Hz' }\n";
    for (const auto& [name, angle] : pose) keys += fmt::format("pose.{} = '{} rad'\n", name, angle);
    World world = imported(model, height + 0.01, keys);
    const Body trunk = world.body(trunk_name);
    run(world, 3);
    const Vec3 settled = to_si(trunk.position());
    EXPECT_NEAR(settled.y, height, 0.005);
    run(world, 57);
    EXPECT_LT(distance(trunk.position(), settled), 1e-3);
    EXPECT_GT((trunk.rotation() * Vec3{0, 0, 1}).y, 0.9999);
    double support = 0;
    for (const Contact& contact : world.body("floor").contacts()) support += std::abs(to_si(contact.force.y));
    EXPECT_NEAR(support / (model.mass * 9.80665), 1, 0.01);
  }
};

TEST_F(RealRobots, LoadWithTheirLinksAndMass) {
  for (const Model& model : models) {
    const World world = make_world(read_scene(robot_folder() / model.file));
    EXPECT_EQ(world.bodies().size(), model.links) << model.file;
    EXPECT_NEAR(total_mass(world), model.mass, 2e-6 * model.mass) << model.file;
  }
}

TEST_F(RealRobots, TheUr5HoldsAPose) {
  expect_holds(ur5, {{"shoulder_pan_joint", 0.4},
                     {"shoulder_lift_joint", -0.9},
                     {"elbow_joint", 1.2},
                     {"wrist_1_joint", -0.8},
                     {"wrist_2_joint", 1},
                     {"wrist_3_joint", 0.3}});
}

TEST_F(RealRobots, ThePandaHoldsAPose) {
  expect_holds(panda, {{"panda_joint1", 0.3},
                       {"panda_joint2", -0.5},
                       {"panda_joint3", 0.4},
                       {"panda_joint4", -2},
                       {"panda_joint5", 0.5},
                       {"panda_joint6", 1.8},
                       {"panda_joint7", 0.7}});
}

// Both have thighs and shins of about equal length, which are bent so that the feet are under the hips.
TEST_F(RealRobots, SoloStands) {
  Angles pose;
  for (const auto& [leg, sign] : {std::pair("FL", 1), {"FR", 1}, {"HL", -1}, {"HR", -1}})
    pose.insert({{fmt::format("{}_HFE", leg), 0.8 * sign}, {fmt::format("{}_KFE", leg), -1.6 * sign}});
  expect_stands(solo, 0.32 * std::cos(0.8) + 0.016, "base_link", pose);
}

TEST_F(RealRobots, HyqStands) {
  Angles pose;
  for (const auto& [leg, sign] : {std::pair("lf", 1), {"rf", 1}, {"lh", -1}, {"rh", -1}})
    pose.insert({{fmt::format("{}_hfe_joint", leg), 0.75 * sign}, {fmt::format("{}_kfe_joint", leg), -1.5 * sign}});
  expect_stands(hyq, 0.08 + 0.696 * std::cos(0.75) + 0.02175, "trunk", pose);
}

TEST_F(RealRobots, TheRaceCarDrivesAndSteers) {
  constexpr double wheel_radius = 0.05;
  constexpr double wheelbase = 0.325;
  World world = imported(racecar, 0);
  const auto steer = [&](Angle left, Angle right) {
    world.joint("left_steering_hinge_joint").set_servo(Servo{.target = left, .stiffness = 5000 * N * m / rad});
    world.joint("right_steering_hinge_joint").set_servo(Servo{.target = right, .stiffness = 5000 * N * m / rad});
  };
  const auto drive = [&](double left, double right) {
    world.joint("left_rear_wheel_joint").set_motor(Motor{.velocity = left / wheel_radius * rad / s});
    world.joint("right_rear_wheel_joint").set_motor(Motor{.velocity = right / wheel_radius * rad / s});
  };
  steer({}, {});
  drive(1, 1);
  run(world, 3);
  const Body chassis = world.body("chassis");
  EXPECT_LT(magnitude(to_si(chassis.velocity()) - Vec3{1, 0, 0}), 0.01);
  // Around a circle of 2 m, with the steering hinges 0.1 m to either side and the middles of the tires 0.1225 m.
  steer(std::atan(wheelbase / 1.9) * rad, std::atan(wheelbase / 2.1) * rad);
  drive(1 - 0.1225 / 2, 1 + 0.1225 / 2);
  run(world, 3);
  EXPECT_NEAR(to_si(chassis.angular_velocity().y), 0.5, 0.025);
}

TEST_F(RealRobots, FallLimpWithoutGainingEnergy) {
  for (const Model& model : models) {
    World world = imported(model, model.height, "rotation = { axis = [1, 0, 2], angle = '5 deg' }");
    const auto energy = [&] { return to_si(world.kinetic_energy() + world.potential_energy()); };
    double least = energy();
    double gain = 0;
    for (int step = 0; step < 180; ++step) {
      run(world, 1.0 / 60);
      least = std::min(least, energy());
      gain = std::max(gain, energy() - least);
    }
    // Contacts hold a little, as springs do. The fall is chaotic, and from most tilts a humanoid's give back enough
    // to lift it by 1 to 4 mm.
    EXPECT_LT(gain / (model.mass * 9.80665), 5e-3) << model.file;
    for (const Joint& joint : world.joints()) {
      if (joint.type() == JointType::Slider || joint.type() == JointType::Gear) continue;
      EXPECT_LT(distance(joint.anchors()[0], to_si(joint.anchors()[1])), 1e-5) << joint.name();
    }
  }
}

TEST_F(RealRobots, MoveTheSameAfterConversion) {
  const detail::ScratchFolder folder;
  for (const Model& model : models) {
    Scene scene = read_scene(robot_folder() / model.file, {"import.model.fixed=true", "world.gravity=[2, -9, 1]"});
    write_scene(scene, folder / "a.toml");
    write_scene(scene, folder / "a.urdf");
    World original = make_world(scene);
    World from_toml = make_world(read_scene(folder / "a.toml"));
    World from_urdf = make_world(read_scene(folder / "a.urdf", {"world.gravity=[2, -9, 1]"}));
    for (World* world : {&original, &from_toml, &from_urdf}) run(*world, 0.2);
    EXPECT_EQ(from_toml.state_hash(), original.state_hash()) << model.file;
    for (const Body& body : original.bodies()) {
      EXPECT_LT(distance(from_urdf.body(body.name()).position(), to_si(body.position())), 1e-5) << body.name();
    }
  }
}

}  // namespace
}  // namespace visviva::test
