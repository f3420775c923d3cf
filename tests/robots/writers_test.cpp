#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <clocale>
#include <filesystem>
#include <locale>
#include <string>
#include <vector>

#include "io/scratch_folder.hpp"
#include "robots/robot_support.hpp"
#include "visviva/units.hpp"

namespace visviva::test {
namespace {

using namespace units;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Writers : public testing::Test {
 protected:
  void expect_same_from_toml(const Scene& scene, int steps) {
    EXPECT_THAT(write_scene(scene, folder_ / "a.toml"), IsEmpty());
    const Scene copy = read_scene(folder_ / "a.toml");
    EXPECT_EQ(copy.visuals.size(), scene.visuals.size());
    EXPECT_EQ(copy.changes.size(), scene.changes.size());
    World first = make_world(scene);
    World second = make_world(copy);
    run(first, steps * to_si(scene.world.step));
    run(second, steps * to_si(scene.world.step));
    EXPECT_EQ(second.state_hash(), first.state_hash());
  }

  detail::ScratchFolder folder_;
};

TEST_F(Writers, EveryExampleComesBackFromTomlBitForBit) {
  for (const auto& entry : std::filesystem::directory_iterator(source_folder / "examples")) {
    if (entry.path().extension() != ".toml") continue;
    SCOPED_TRACE(entry.path());
    expect_same_from_toml(read_scene(entry.path()), 20);
  }
}

TEST_F(Writers, TomlLeavesOutDefaults) {
  const std::string text = R"([world]
step = "0.01 s"

[[body]]
name = "a \"b\"\u000A"
shape = { type = "sphere", radius = "0.1 m" }
position = [0.1, -0.0, 1e-07]
color = "#ff6347"

[[joint]]
name = "hinge"
type = "hinge"
between = ["world", "a \"b\"\u000A"]
limits = [0, "30 deg"]

[[visual]]
body = "world"
shape = { type = "box" }
opacity = 0.5
)";
  write_scene(parse_scene(text), folder_ / "a.toml");
  EXPECT_EQ(folder_.read("a.toml"), text);
}

TEST_F(Writers, TomlKeepsPartsChangesAndReducedUnits) {
  expect_same_from_toml(parse_scene(R"([material."wet ice"]
friction = 0.02
[shape.rock]
type = "hull"
points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0.1, 0.1, 0.1]]
scale = [1, -0.7, 0.3]
[[body]]
type = "static"
shape = { type = "heightfield", heights = [[0, 1], [0.5, 0]], cell = 9, position = [-3, -1.5, -3] }
[[body]]
name = "pair"
shape = ["rock", { type = "cone", position = [0, 1, 0], material = "wet ice" }]
repeat = { count = [2, 1], spacing = [2, 0] }
[[projectile]]
drag = [[0.5, 0.2], [1.5, 0.4]]
[[point]]
charge = "1 mC"
[[interaction]]
type = "coulomb"
constant = 2
[molecules]
reduced_units = true
lattice = { type = "sc", cells = 3, number_density = 0.1 }
temperature = 1.5
potential = { type = "lennard-jones", epsilon = 1, sigma = 1 }
[[change]]
time = "0.1 s"
target = "pair"
shape = "rock"
[[change]]
time = "0.5 s"
target = "pair[1]"
remove = true
)"),
                        60);
}

const char* const mechanism = R"([[body]]
name = "post"
type = "static"
shape = { type = "cone", radius = 0.1 }
position = [0, 2, 1]
[[body]]
name = "upper <&>"
shape = { type = "cylinder", radius = 0.05, rotation = { axis = [0, 0, 1], angle = "90 deg" } }
position = [0.5, 2, 0]
rotation = { axis = [1, 0, 0], angle = "20 deg" }
[[body]]
name = "lower"
shape = { type = "hull", points = [[0, 0, 0], [0.5, 0, 0], [0, 0.2, 0], [0, 0.1, 0.3]] }
position = [1.1, 2, 0]
rotation = { axis = [0, 1, 0], angle = "90 deg" }
[[body]]
name = "rack"
shape = { type = "box", size = [0.1, 0.2, 0.3] }
position = [0, 5, 0]
[[body]]
name = "ball"
shape = { type = "sphere" }
position = [5, 0, 0]
[[joint]]
name = "top"
type = "hinge"
between = ["post", "upper <&>"]
anchor = [0, 2, 0]
damping = "0.5 N m s/rad"
[[joint]]
name = "knee"
type = "hinge"
between = ["lower", "upper <&>"]
anchor = [1, 2, 0]
axis = [1, 1, 1]
offset = "10 deg"
limits = ["10 deg", "80 deg"]
[[joint]]
name = "rail"
type = "slider"
between = ["world", "rack"]
[[joint]]
type = "gear"
between = ["top", "rail"]
ratio = 0.2
)";

TEST_F(Writers, ATreeComesBackFromUrdfWithTheSameMotion) {
  const Scene scene = parse_scene(mechanism);
  EXPECT_THAT(write_scene(scene, folder_ / "a.urdf"), IsEmpty());
  const Scene copy = read_scene(folder_ / "a.urdf");
  EXPECT_THAT(copy.warnings, IsEmpty());
  World first = make_world(scene);
  World second = make_world(copy);
  for (World* world : {&first, &second}) run(*world, 1);
  for (const char* name : {"top", "knee", "rail"}) {
    EXPECT_NEAR(coordinate(second, name), coordinate(first, name), 1e-5) << name;
  }
  for (const char* name : {"upper <&>", "lower", "rack", "ball"}) {
    EXPECT_LT(distance(second.body(name).center_of_mass(), to_si(first.body(name).center_of_mass())), 1e-5) << name;
    EXPECT_NEAR(to_si(second.body(name).shape().volume()), to_si(first.body(name).shape().volume()), 1e-7) << name;
  }
}

TEST_F(Writers, UrdfListsWhatItCannotHold) {
  const Scene scene =
      parse_scene(std::string(mechanism) +
                      "[[joint]]\nname = 'loop'\ntype = 'ball'\nbetween = ['lower', 'world']\n[[point]]\nname = 'dot'",
                  {"body.ball.velocity=[1, 0, 0]", "joint.top.servo.target=0"});
  EXPECT_THAT(write_scene(scene, folder_ / "a.urdf"),
              ElementsAre(HasSubstr(R"(body velocity: "ball")"), HasSubstr(R"(joint servo: "top")"),
                          HasSubstr(R"(another type: "loop")"), HasSubstr(R"(points: "dot")")));
}

TEST_F(Writers, UrdfWarnsOfWhatIsNotInItsSchema) {
  const Scene scene = parse_scene(R"([[body]]
type = "static"
shape = { type = "plane" }
[[body]]
name = "bob"
shape = { type = "capsule" }
position = [0, 2, 0]
[[joint]]
name = "pivot"
type = "ball"
between = ["world", "bob"]
)");
  EXPECT_THAT(write_scene(scene, folder_ / "a.urdf"),
              ElementsAre(HasSubstr(R"(ROS refuses: "pivot")"), HasSubstr("capsules"), HasSubstr("<plane>")));
}

struct DecimalComma : std::numpunct<char> {
  [[nodiscard]] char do_decimal_point() const override { return ','; }
  [[nodiscard]] char do_thousands_sep() const override { return '.'; }
  [[nodiscard]] std::string do_grouping() const override { return "\1"; }
};

TEST_F(Writers, GiveTheSameBytesUnderADecimalComma) {
  const auto convert = [&] {
    write_scene(parse_scene(mechanism), folder_ / "a.urdf");
    write_scene(read_scene(folder_ / "a.urdf"), folder_ / "a.toml");
    write_scene(read_scene(folder_ / "a.toml"), folder_ / "b.toml");
    return std::vector{folder_.read("a.urdf"), folder_.read("a_meshes/1.obj"), folder_.read("b.toml")};
  };
  const std::vector<std::string> plain = convert();
  const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
  // NOLINTBEGIN(concurrency-mt-unsafe): the tests have one thread
  // The C library's has a comma too, where that locale is installed.
  std::setlocale(LC_ALL, "de_DE.UTF-8");
  const std::string chosen = std::setlocale(LC_ALL, nullptr);
  EXPECT_TRUE(convert() == plain);
  EXPECT_EQ(std::setlocale(LC_ALL, nullptr), chosen);
  // NOLINTEND(concurrency-mt-unsafe)
  EXPECT_EQ(std::use_facet<std::numpunct<char>>(std::locale()).decimal_point(), ',');
  std::locale::global(before);
}

}  // namespace
}  // namespace visviva::test
