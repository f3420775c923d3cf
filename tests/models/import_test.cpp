#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "io/model_edits.hpp"
#include "io/scratch_folder.hpp"
#include "support/refusal.hpp"
#include "units/raw.hpp"
#include "visviva/scene.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {
namespace {

using namespace units;
using testing::ElementsAre;
using testing::HasSubstr;

class Import : public testing::Test {
 protected:
  Import() { folder_.write("floor.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n"); }

  [[nodiscard]] Scene read(const std::string& text, const std::vector<std::string>& settings = {}) const {
    folder_.write("scene.toml", text);
    return read_scene(folder_ / "scene.toml", settings);
  }

  ScratchFolder folder_;
};

std::vector<std::string> names_of(const Scene& scene) {
  std::vector<std::string> names;
  names.reserve(scene.bodies.size());
  for (const BodyDef& body : scene.bodies) names.push_back(body.name);
  return names;
}

TEST_F(Import, KeepsNamesUnlessTheyAreTaken) {
  const std::string table = "[[import]]\nfile = 'floor.obj'\n";
  const Scene once = read(table + "name = 'floor'");
  EXPECT_THAT(names_of(once), ElementsAre("floor"));
  EXPECT_TRUE(once.warnings.empty());
  const Scene thrice = read(table + table + table + "prefix = 'upper_'");
  EXPECT_THAT(names_of(thrice), ElementsAre("floor", "import2.floor", "upper_floor"));
  EXPECT_THAT(thrice.warnings, ElementsAre(HasSubstr(R"(as in "import2.floor")")));
  EXPECT_THAT(names_of(read(table + "[[point]]\nname = 'floor'")), ElementsAre("import1.floor"));
}

TEST_F(Import, ScalesThenTurnsThenMoves) {
  const World world = make_world(read(R"([[import]]
file = "floor.obj"
scale = [3, 1, 1]
rotation = { axis = [0, 1, 0], angle = "90 deg" }
position = [0, 2, 0])"));
  const auto hits = [&](double x, double z) {
    return world.cast_ray({.origin = Vec3{x, 5, z} * m, .direction = {0, -1, 0}}).has_value();
  };
  EXPECT_TRUE(hits(0.9, 2.9));
  EXPECT_FALSE(hits(1.1, 0));
  EXPECT_FALSE(hits(0, 3.1));
  EXPECT_EQ(world.body("floor").position().y, 2 * m);
}

TEST_F(Import, TakesSettingsAndChanges) {
  const std::string text = "[[import]]\nfile = 'floor.obj'\n[[change]]\ntime = 0\ntarget = 'floor'\ntrigger = true";
  const Scene scene = read(text, {"body.floor.collides=false", "import.import1.position=[1, 0, 0]"});
  EXPECT_FALSE(scene.bodies[0].collides);
  EXPECT_EQ(scene.bodies[0].position.x, 1 * m);
  World world = make_world(scene);
  world.step();
  EXPECT_TRUE(world.body("floor").definition().trigger);
  EXPECT_REFUSED(read(text, {"body.flor.mass=1"}), "", R"(there is no body "flor"; did you mean "floor"?)");
  EXPECT_REFUSED(read(text, {"body.floor.mass=1 m"}), "mass", "body.floor.mass=1 m");
}

TEST_F(Import, NamesTheLineAndTheFile) {
  EXPECT_REFUSED(read("[[import]]\nfile = 'none.obj'"), "file", "scene.toml:2: import \"import1\": ");
  EXPECT_REFUSED(read("[[import]]\nfile = 'scene.toml'"), "file", "scene.toml: is not a model");
  EXPECT_REFUSED(read("[[import]]\nfile = 'floor.obj'\nscale = 0"), "scale", "scene.toml:3:");
  EXPECT_REFUSED(read("[[import]]"), "file", "file is missing");
}

Scene rack_and_pinion() {
  return {.bodies = {{.name = "wheel", .shape = Sphere{}},
                     {.name = "base", .shape = Box{}, .mass = 2 * kg, .inertia = Vec3{1, 1, 1} * (kg * m * m)},
                     {.name = "rack", .shape = Box{}, .position = Vec3{0, 1, 0} * m}},
          .joints = {
              {.name = "axle", .type = JointType::Hinge, .between = {"base", "wheel"}, .limits = {{0 * rad, 1 * rad}}},
              {.name = "rail", .type = JointType::Slider, .between = {"base", "rack"}, .limits = {{0 * m, 1 * m}}},
              {.name = "teeth", .type = JointType::Gear, .between = {"axle", "rail"}, .ratio = 0.5}}};
}

TEST(ModelEdits, ScaleLengthsAndLeaveAnglesAndGivenMasses) {
  Scene model = rack_and_pinion();
  scale_model(model, {2, 2, 2});
  EXPECT_EQ(model.bodies[1].mass, 2 * kg);
  EXPECT_EQ(raw(*model.bodies[1].inertia), uniform(4));
  EXPECT_EQ(model.bodies[2].position.y, 2 * m);
  EXPECT_EQ(to_si(model.bodies[2].shape.volume()), 8);
  EXPECT_EQ(to_si((*model.joints[0].limits)[1]), 1);
  EXPECT_EQ(to_si((*model.joints[1].limits)[1]), 2);
  EXPECT_EQ(model.joints[2].ratio, 1);
  EXPECT_REFUSED(scale_model(model, {1, 2, 1}), "scale", "must be one number");
}

TEST(ModelEdits, AnchorWhatHangsFromNothing) {
  Scene model = rack_and_pinion();
  anchor_bases(model);
  EXPECT_EQ(model.bodies[0].type, BodyType::Dynamic);
  EXPECT_EQ(model.bodies[1].type, BodyType::Static);
  EXPECT_EQ(model.bodies[2].type, BodyType::Dynamic);
}

}  // namespace
}  // namespace visviva::detail
