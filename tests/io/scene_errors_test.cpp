#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "io/scene_error.hpp"

namespace visviva::detail {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

struct Case {
  std::string text;
  std::string start;
};

void expect_errors(const std::vector<Case>& cases) {
  for (const auto& [text, start] : cases) EXPECT_THAT(scene_error(text), StartsWith(start)) << text;
}

/// Each text is line 3 of a body.
void expect_body_errors(const std::vector<Case>& cases) {
  for (const auto& [text, start] : cases) {
    EXPECT_THAT(scene_error("[[body]]\nname = 'a'\n" + text), StartsWith("scene:3: body \"a\": " + start)) << text;
  }
}

TEST(SceneErrors, NameFileLineObjectAndKey) {
  EXPECT_EQ(scene_error("[[body]]\nname = 'cart'\n\nmass = '3 m'"),
            R"(scene:4: body "cart": mass = "3 m" is a length; a mass is needed, such as "3 kg")");
  expect_errors({{"[world]\nstep = 0", "scene:2: world: step = 0 s must be more than zero"},
                 {"[world]\nsubsteps = 2.5", "scene:2: world: substeps = 2.5 is not a whole number"},
                 {"[world]\nsubsteps = 4294967297", "scene:2: world: substeps = 4294967297 must be at most"},
                 {"[world]\nduration = -1", "scene:2: world: duration = -1 s must not be negative"},
                 {"[world]\nduration = 1e300", "scene:2: world: duration = 1e+300 makes more than"},
                 {"[material.ice]\nrestitution = 2", R"(scene:2: material "ice": restitution = 2 must be from 0 to 1)"},
                 {"[material.ice]\nname = 'snow'", R"(scene:2: material "ice": name = "snow" differs)"},
                 {"[shape.s]\nradius = 1", R"(scene:1: shape "s": type is missing)"},
                 {"[[point]]\n[[point]]\nname = 5", "scene:3: point 2: name = 5 is not text"},
                 {"[[material_pair]]\nbetween = ['a']",
                  R"(scene:2: material_pair "material_pair1": between = ["a"] must have 2)"},
                 {"[[point]]\nposition = [\n1,\n'2 s']", R"(scene:4: point "point1": position[1] = "2 s" is a time)"}});
}

TEST(SceneErrors, BadValues) {
  expect_body_errors({{"mass = nan", "mass = nan must be finite"},
                      {"mass = true", "mass = true is not a number; a mass is needed"},
                      {"mass = 2020-01-01", "mass = 2020-01-01 is not a number"},
                      {"collides = 'yes'", R"(collides = "yes" must be true or false)"},
                      {"user_data = -1", "user_data = -1 must be at least 0"},
                      {"position = 3", "position = 3 is not a vector"},
                      {"position = [1, 2, 3, 4]", "position = [1, 2, 3, 4] is not a vector"},
                      {"angular_velocity = [0, 3, 0]", "angular_velocity[1] = 3 has no unit"},
                      {"velocity = { elevation = 0 }", "velocity.magnitude is missing"},
                      {"velocity = { magnitude = -1 }", "velocity.magnitude = -1 must not be negative"},
                      {"rotation = [0, 90, 0]", "rotation = [0, 90, 0] is not a rotation"},
                      {"rotation = [0, 0, 0, 0]", "rotation = [0, 0, 0, 0] is no rotation"},
                      {"rotation = { axis = [0, 0, 1], angle = 30 }", "rotation.angle = 30 has no unit"},
                      {"rotation = { axis = [0, 0, 0], angle = 0 }", "rotation.axis = [0, 0, 0] has no direction"}});
}

TEST(SceneErrors, BadShapes) {
  expect_body_errors(
      {{"shape = { type = 'sphere', radius = -1 }", "shape.radius = -1 m must be more than zero"},
       {"shape = { type = 'box', radius = 1 }", "shape.radius is an unknown key; the keys are: size,"},
       {"shape = { type = 'sphere', scale = [1, 0, 1] }", "shape.scale must not be zero"},
       {"shape = { type = 'box', scale = 1e9 }", "shape.scale goes too far"},
       {"shape = { type = 'hull' }", "shape.points is missing"},
       {"shape = { type = 'hull', points = [[0, 0], [1, 0], [0, 1], [1, 1]] }", "shape"},
       {"shape = 'box'", R"(shape = "box" names no [shape.box]; for a shape of that type write)"},
       {"shape = { type = 'plane' }", R"(shape is a plane, which only a static body can have; add type = "static")"}});
}

TEST(SceneErrors, BadRepeats) {
  expect_body_errors(
      {{"repeat = { count = [2, 0, 1], spacing = [1, 1] }", "repeat.count[1] = 0 must be more than zero"},
       {"repeat = { count = [2], spacing = [1, 1] }", "repeat.count = [2] must have a number for each axis"},
       {"repeat = { count = [2, 1, 1] }", "repeat.spacing is missing"},
       {"repeat = 3", "repeat = 3 is not a table"},
       {"repeat = { count = [2000000, 2000000, 2000000], spacing = [1, 1, 1] }",
        "repeat.count = [2000000, 2000000, 2000000] would give the scene more than"}});
}

TEST(SceneErrors, OfferTheNearestSpelling) {
  expect_body_errors({{"positon = [0, 0]", R"(positon is an unknown key; did you mean "position"?)"},
                      {"type = 'Static'", R"(type = "Static" is not a valid choice; did you mean "static"?)"},
                      {"shape = { typ = 'box' }", R"(shape.typ is an unknown key; did you mean "type"?)"},
                      {"shape = 'crat'\n[shape.crate]\ntype = 'box'",
                       R"(shape = "crat" is not the name of a shape; did you mean "crate"?)"}});
  expect_errors({{"\n[[bodys]]", R"(scene:2: bodys is an unknown table; did you mean "body"?)"}});
}

TEST(SceneErrors, TablesOfTheWrongForm) {
  expect_errors({{"[body]", "scene:1: body must be written as [[body]]"},
                 {"[[world]]", "scene:1: world must be written as [world]"},
                 {"[material]\nfriction = 1", "scene:1: material must be written as [material.NAME]"},
                 {"gravity = [0, 0]", "scene:1: gravity is not a table; it is a key of [world]"}});
}

TEST(SceneErrors, NamesAreUnique) {
  expect_errors(
      {{"[[body]]\nname = 'a'\n[[point]]\nname = 'a'", R"(scene:4: point "a": name = "a" is also used on line 2)"},
       {"[[body]]\nname = 'a[1]'\n[[body]]\nname = 'a'\nrepeat = { count = [2, 1], spacing = [1, 1] }",
        R"(scene:4: body "a": name = "a[1]" is also used on line 2)"},
       {"[[point]]\nname = 'world'", R"(scene:2: point "world": name = "world" is reserved)"}});
  EXPECT_THAT(scene_error("[[material_pair]]\nbetween = ['a', 'b']\n[[material_pair]]\nbetween = ['b', 'a']"),
              AllOf(StartsWith("scene:4:"), HasSubstr("already has a rule, on line 1")));
}

TEST(SceneErrors, TheWorldsOwnErrorsGetTheirLine) {
  expect_body_errors({{"material = 'cheese'\nshape = { type = 'box' }", "material"}});
  expect_errors(
      {{"[material.a]\nstatic_friction = 0.1\nkinetic_friction = 0.9", R"(scene:3: material "a": kinetic_friction)"},
       {"[[material_pair]]\nname = 'p'\nbetween = ['default', 'b']", R"(scene:3: material_pair "p": between)"},
       {"[[body]]\nname = 'a'\nshape = { type = 'box' }\nposition = [1e12, 0]\nrepeat = { count = [2, 1], spacing = "
        "[9, 0] }",
        R"(scene:4: body "a[1]": position)"}});
}

TEST(SceneErrors, ADefinitionFromCodeIsNamedWithoutALine) {
  const Scene scene{.points = {PointDef{.name = "bob", .mass = {}}}};
  EXPECT_THAT([&] { return make_world(scene); },
              testing::ThrowsMessage<Error>(StartsWith(R"(point "bob": mass = 0 kg)")));
}

TEST(SceneErrors, SyntaxErrorsShowTheLineAndALikelyCause) {
  expect_errors(
      {{"[[body]]\n  mass = 3 kg", "scene:2: mass = 3 kg is not valid TOML; names and quantities go in quotes"},
       {"[[body]]\nmass = 2,5", "scene:2: mass = 2,5 is not valid TOML; write a number as 2.5"},
       {"[world]\nsleep = False", "scene:2: sleep = False is not valid TOML; true and false are in lower case"},
       {"[world]\nstep = 1\nstep = 2", "scene:3: step = 2 is not valid TOML ("}});
}

TEST(SceneErrors, AForeignKeyNeedsQuotes) {
  EXPECT_THAT(scene_error("[material.b\u00E9ton]"), HasSubstr("goes in quotes"));
  EXPECT_EQ(scene_error("[material.'b\u00E9ton']"), "no error");
}

TEST(SceneErrors, EndlessNestingIsRefused) {
  std::string key = "a";
  for (int i = 0; i < 100'000; ++i) key += ".a";
  EXPECT_EQ(scene_error(key + " = 1"), "scene:1: keys are nested too deeply");
  EXPECT_THAT(scene_error("a = " + std::string(100'000, '[')), StartsWith("scene:1: "));
}

TEST(SceneErrors, ShowControlCharactersInsteadOfSendingThem) {
  EXPECT_THAT(scene_error(R"([[point]]
name = "\u001b[2J"
mass = "\u001b[1m")"),
              AllOf(HasSubstr(R"(point "\u001b[2J")"), testing::Not(HasSubstr("\x1b"))));
}

RC_GTEST_PROP(SceneErrors, ADamagedFileLoadsOrNamesALine, ()) {
  std::string text = R"([world]
step = "1/60 s"
[material.a]
friction = 0.5
[shape.b]
type = "box"
[[body]]
shape = "b"
rotation = { axis = [0, 1, 0], angle = "3 deg" }
repeat = { count = [2, 1, 1], spacing = [2, 0, 0] }
)";
  const auto anywhere = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
  text[*anywhere] = *rc::gen::elementOf(std::string("\"[]{}=,.#-0x \n\xE9"));
  text.erase(*anywhere, *rc::gen::inRange<std::size_t>(0, 4));
  const std::string error = scene_error(text);
  RC_ASSERT(error == "no error" || (error.starts_with("scene:") && error[6] >= '1' && error[6] <= '9'));
}

}  // namespace
}  // namespace visviva::detail
