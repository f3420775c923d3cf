#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "io/scene_error.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {
namespace {

using testing::HasSubstr;

constexpr const char* hanging = R"([[point]]
name = "bob"
position = [0, -2, 0]
[[spring]]
name = "coil"
between = ["world", "bob"]
stiffness = "2 N/cm"
rest_length = "150 cm"
)";

TEST(SceneSprings, AreReadWithTheirUnitsAndCanBeSet) {
  EXPECT_NEAR(to_si(make_world(parse_scene(hanging)).spring("coil").force().y), 100, 1e-9);
  const World world = make_world(parse_scene(hanging, {"spring.coil.stiffness=1 kN/m"}));
  EXPECT_NEAR(to_si(world.spring("coil").force().y), 500, 1e-9);
}

TEST(SceneSprings, AnAxisMakesATorsionSpring) {
  const World world = make_world(parse_scene(R"([[spring]]
between = ["world", "wheel[1]"]
axis = [0, 0, 2]
torsion_stiffness = "3 N m/rad"
rest_angle = "10 rad"
[[body]]
name = "wheel"
shape = { type = "sphere", radius = 1 }
repeat = { count = [2, 1], spacing = [3, 0] })"));
  EXPECT_NEAR(to_si(world.spring("spring1").torque().z), 30, 1e-9);
}

TEST(SceneSprings, ErrorsNameTheLineAndKey) {
  std::string text = hanging;
  text += "[[spring]]\nname = 's'\n";
  const std::string joined = text + "between = ['world', 'bob']\n";
  EXPECT_THAT(scene_error(text + "between = ['world', 'bobb']\nstiffness = 1"),
              testing::AllOf(HasSubstr(R"(scene:11: spring "s": )"), HasSubstr(R"("bob")")));
  EXPECT_THAT(scene_error(text + "between = ['', 'bob']"), HasSubstr("names nothing"));
  EXPECT_THAT(scene_error(joined), HasSubstr(R"(scene:9: spring "s": stiffness or frequency is needed)"));
  EXPECT_THAT(scene_error(joined + "stiffness = '3 N'"), HasSubstr(R"(scene:12: spring "s": stiffness = "3 N" is a)"));
  EXPECT_THAT(scene_error(joined + "stiffness = 1\nfrequency = 1"),
              HasSubstr(R"(scene:13: spring "s": frequency and stiffness cannot both be given)"));
}

}  // namespace
}  // namespace visviva::detail
