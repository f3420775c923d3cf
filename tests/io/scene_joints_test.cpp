#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>

#include "io/scene_error.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {
namespace {

using namespace units;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

/// Five lines.
std::string two_wheels() {
  return "[[body]]\nname = 'wheel'\nshape = { type = 'sphere' }\n"
         "repeat = { count = [2, 1], spacing = [2, 0] }\n\n";
}

/// `keys` begin on line 10.
std::string hinge_with(const std::string& keys) {
  return two_wheels() + "[[joint]]\nname = 'axle'\ntype = 'hinge'\nbetween = ['world', 'wheel[0]']\n" + keys;
}

TEST(SceneJoints, ValuesAreLinearOrAngularByTheirUnits) {
  const Scene scene = parse_scene(two_wheels() + R"([[joint]]
type = "general"
between = ["wheel[0]", "wheel[1]"]
axes = [{ axis = "y", limits = [-1, "20 cm"], friction = 3 },
        { axis = "turn_x", limits = [0, "90 deg"], servo = { target = "1 rad", stiffness = "5 N m/rad" } }]
)");
  const JointDef& def = scene.joints.at(0);
  EXPECT_EQ(def.name, "joint1");
  EXPECT_EQ(def.between[1].name, "wheel[1]");
  EXPECT_EQ(def.axes.at(0).friction.in(N), 3);
  EXPECT_EQ(def.axes.at(1).axis, JointAxis::TurnX);
  const JointDef added = make_world(scene).joint("joint1").definition();
  const auto along = added.axes.at(0).limits.value_or(std::array<JointPosition, 2>{});
  const Servo servo = added.axes.at(1).servo.value_or(Servo{});
  EXPECT_EQ(along[0].in(m), -1);
  EXPECT_DOUBLE_EQ(along[1].in(cm), 20);
  EXPECT_EQ(servo.target.in(rad), 1);
  EXPECT_EQ(servo.stiffness.value_or(JointStiffness{}).in(N * m / rad), 5);
}

TEST(SceneJoints, AGearMayComeFirstAndASettingDrivesIt) {
  const std::string text = "[[joint]]\ntype = 'gear'\nbetween = ['axle', 'idler']\nratio = -3\n" +
                           hinge_with("[[joint]]\nname = 'idler'\ntype = 'hinge'\nbetween = ['world', 'wheel[1]']");
  World world = make_world(parse_scene(text, {"joint.axle.motor.velocity=60 rpm"}));
  for (int i = 0; i < 30; ++i) world.step();
  EXPECT_NEAR(world.joint("idler").velocity().in(rpm), -180, 0.1);
}

TEST(SceneJoints, ErrorsNameLineAndKey) {
  const auto expect_error = [](const std::string& keys, const std::string& key, const std::string& words = "") {
    EXPECT_THAT(scene_error(hinge_with(keys)), AllOf(StartsWith("scene:10: joint \"axle\": " + key), HasSubstr(words)));
  };
  expect_error("axis = [0, 0, 0]", "axis");
  expect_error("limits = ['10 deg', '-10 deg']", "limits");
  expect_error("limits = [-30, 30]", "limits");
  expect_error("limits = [0, '3 kg']", "limits[1]", "30 deg");
  expect_error("motor = { velocity = '1 m/s' }", "motor", "angular");
  expect_error("motor = { velocty = 0 }", "motor.velocty", "velocity");
  expect_error("friction = '-1 N m'", "friction", "negative");
  expect_error("cone = '10 deg'", "cone");
  EXPECT_THAT(scene_error(two_wheels() + "[[joint]]\nbetween = ['world', 'whel']"),
              AllOf(StartsWith("scene:7: joint \"joint1\": between"), HasSubstr("whel")));
  EXPECT_THAT(scene_error("[[joint]]"), HasSubstr("between is missing"));
}

}  // namespace
}  // namespace visviva::detail
