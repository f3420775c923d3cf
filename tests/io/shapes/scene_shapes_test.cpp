// Some of these tests run the program, VISVIVA_PROGRAM.

#include <numbers>
#include <variant>

#include "cli/program.hpp"
#include "geometry/shape_data.hpp"
#include "io/scene_error.hpp"
#include "io/shapes/files.hpp"

namespace visviva::detail {
namespace {

using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;
using units::m;

class SceneShapes : public Files {
 protected:
  SceneShapes() {
    std::filesystem::create_directory(folder_ / "parts");
    folder_.write("parts/two.obj", "o left\nusemtl ice\n" + obj_cube() + "o right\nusemtl Lawn\n" + obj_cube(4));
    folder_.write("parts/flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 4 3\n");
    folder_.write("parts/hill.csv", "0,1\n2,4\n");
  }

  [[nodiscard]] Scene scene(const std::string& text) const {
    return read_scene(file("s.toml", text + "\n[material.ice]\ndensity = 900\n[material.grass]\n"));
  }
  [[nodiscard]] Shape shape(const std::string& value) const {
    return scene("[[body]]\ntype = 'static'\nshape = " + value).bodies[0].shape;
  }
  [[nodiscard]] double volume(const std::string& value) const { return to_si(shape(value).volume()); }
  void expect_error(const std::string& value, const std::string& message) const {
    EXPECT_THAT(error_of([&] { return make_world(scene("[[body]]\nname = 'a'\nshape = " + value)); }),
                testing::AllOf(HasSubstr("s.toml:3: body \"a\": shape"), HasSubstr(message)));
  }
};

TEST_F(SceneShapes, HaveEveryType) {
  EXPECT_NEAR(volume("{ type = 'cylinder', radius = 2, length = '300 cm' }"), 12 * pi, 1e-12);
  EXPECT_NEAR(volume("{ type = 'cone', radius = 2, length = 3 }"), 4 * pi, 1e-12);
  EXPECT_NEAR(volume("{ type = 'mesh', points = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]], "
                     "triangles = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]] }"),
              1, 1e-12);
  EXPECT_NEAR(volume("{ type = 'mesh', file = 'parts/two.obj', scale = [-2, 1, 3] }"), 12, 1e-12);
  EXPECT_NEAR(volume(R"({ type = 'hull', file = 'parts\two.obj' })"), 5, 1e-12);
  EXPECT_NEAR(volume("{ type = 'sphere', radius = 1, scale = [1, 2, 3] }"), 8 * pi, 1e-9);
  EXPECT_NEAR(volume("{ type = 'box', scale = [2, 3] }"), 6, 1e-12);
  for (const std::string keys : {"heights = [[0, 2], [4, '8 m']]", "file = 'parts/hill.csv', height_range = [0, 8]"}) {
    const Shape ground =
        shape("{ type = 'heightfield', cell = 3, materials = ['ice'], cell_materials = [[0]], " + keys + " }");
    const auto& field = std::get<HeightField>(ground.geometry());
    EXPECT_EQ(field.heights, (std::vector<std::vector<Length>>{{0 * m, 2 * m}, {4 * m, 8 * m}}));
    EXPECT_EQ(field.cell, 3 * m);
    EXPECT_THAT(field.materials, ElementsAre("ice"));
  }
}

TEST_F(SceneShapes, MakeACompoundOfAListWithAMaterialForEachPart) {
  const World world = make_world(scene(R"([shape.block]
type = "box"
material = "ice"
[shape.pair]
type = "compound"
parts = ["block", { type = "box", position = [1.9, 0, 0] }]
scale = [-1, 2, 1]
[[body]]
name = "list"
shape = ["block", { type = "box", position = [1.9, 0, 0] }]
[[body]]
name = "named"
shape = "pair"
[[body]]
name = "lone"
shape = "block")"));
  EXPECT_THAT(std::get<Compound>(world.body("list").shape().geometry()).materials, ElementsAre("ice", ""));
  EXPECT_NEAR(to_si(world.body("list").mass()), 1900, 1e-9);
  EXPECT_NEAR(to_si(world.body("list").center_of_mass().x), 1, 1e-12);
  EXPECT_NEAR(to_si(world.body("named").mass()), 3800, 1e-9);
  EXPECT_NEAR(to_si(world.body("named").center_of_mass().x), -1, 1e-12);
  EXPECT_NEAR(to_si(world.body("lone").mass()), 900, 1e-9);
}

TEST_F(SceneShapes, MatchAFilesMaterialsByNameOrAsTold) {
  const auto materials = [&](const std::string& keys) {
    return std::get<Mesh>(shape("{ type = 'mesh', file = 'parts/two.obj'" + keys + " }").geometry()).materials;
  };
  EXPECT_THAT(materials(""), ElementsAre("ice", ""));
  EXPECT_THAT(materials(", file_materials = { Lawn = 'grass' }"), ElementsAre("ice", "grass"));
  EXPECT_THAT(materials(", file_materials = [['Lawn', 'ice'], ['ice', '']]"), ElementsAre("", "ice"));
}

TEST_F(SceneShapes, ShareWhatComesFromOneFile) {
  const std::string body = "[[body]]\nshape = { type = 'mesh', file = 'parts/two.obj', ";
  const Scene read = scene(body + "scale = 2 }\n" + body + "scale = 2, position = [1, 0] }\n" + body + "scale = 3 }");
  EXPECT_EQ(data_of(read.bodies[0].shape), data_of(read.bodies[1].shape));
  EXPECT_EQ(read.bodies[1].shape.placement().position.x, 1 * m);
  EXPECT_NEAR(to_si(read.bodies[2].shape.volume()), 54, 1e-12);
}

TEST_F(SceneShapes, KeepBothCubesOfAFileAndTheGapBetweenThem) {
  World world = make_world(scene(R"([[body]]
type = "static"
shape = { type = "mesh", file = "parts/two.obj" }
[[body]]
name = "ball"
shape = { type = "sphere", radius = 0.4 }
position = [0.5, 2, 0.5]
repeat = { count = [3, 1, 1], spacing = [2, 0, 0] })"));
  for (int i = 0; i < 120; ++i) world.step();
  EXPECT_NEAR(to_si(world.body("ball[0]").position().y), 1.4, 0.005);
  EXPECT_NEAR(to_si(world.body("ball[1]").position().y), 2 - 9.80665 * 2, 0.005);
  EXPECT_NEAR(to_si(world.body("ball[2]").position().y), 1.4, 0.005);
}

TEST_F(SceneShapes, NameTheLineAndTheCause) {
  expect_error("{ type = 'mesh' }", "shape.points is missing");
  expect_error("{ type = 'mesh', fille = 'a' }", R"(did you mean "file"?)");
  expect_error("{ type = 'mesh', file = 'no.obj' }", "no.obj: cannot be read");
  expect_error("{ type = 'mesh', file = 'parts/two.obj', points = [] }", "points cannot be given beside a file");
  expect_error("{ type = 'mesh', file = 'parts/two.obj', scale = 0 }", "shape.scale must not be zero");
  expect_error("{ type = 'mesh', file = 'parts/flat.obj' }", "open or flat");
  expect_error("{ type = 'hull', file = 'parts/flat.obj' }", R"(flat.obj" makes no shape: points are coplanar)");
  expect_error("{ type = 'mesh', points = [[0, 0]], triangles = [[0, 1, 0]] }", "triangles[0] has the index 1");
  expect_error("{ type = 'mesh', points = [[0, nan]], triangles = [] }", "points[0][1] = nan must be finite");
  expect_error("{ type = 'mesh', file = 'parts/two.obj', file_materials = { Lwan = 'ice' } }", R"(mean "Lawn"?)");
  expect_error("{ type = 'mesh', file = 'parts/two.obj', file_materials = { Lawn = 'gras' } }", R"(mean "grass"?)");
  expect_error("{ type = 'heightfield', file = 'parts/hill.csv' }", R"(cannot be dynamic; add type = "static")");
  expect_error("{ type = 'heightfield', file = 'parts/hill.csv', cell = 0 }", "shape.cell = 0 m");
  expect_error("{ type = 'heightfield', height_range = [0, 1] }", "height_range needs a file");
  expect_error("[{ type = 'box' }, { type = 'box', material = 'ise' }]", R"([1].material = "ise" is not the name)");
  expect_error("[{ type = 'box' }, { type = 'plane' }]", "has a plane");
  expect_error("{ type = 'compound', parts = [] }", "parts is empty");
  expect_error("'level.obj'", R"(for a file write { type = "mesh", file = "level.obj" })");
}

TEST_F(Program, ChecksAMeshFile) {
  const std::string open = "usemtl Stone\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\n";
  folder_.write("closed.OBJ", open + "f 2 3 4\nf 2 3 4\n");
  folder_.write("open.obj", open);
  folder_.write("bad.obj", open + "f 1 2 5\n");
  const nlohmann::json closed = visviva("check closed.OBJ --json").json();
  EXPECT_EQ(closed["triangles"], 5);
  EXPECT_EQ(closed["closed"], true);
  EXPECT_NEAR(closed["volume_m3"].get<double>(), 1, 1e-12);
  EXPECT_EQ(closed["materials"][0], "Stone");
  EXPECT_EQ(closed["warnings"].size(), 1);
  EXPECT_TRUE(visviva("check open.obj --json").json()["volume_m3"].is_null());
  EXPECT_THAT(visviva("check open.obj").out, HasSubstr("Closed:    no"));
  expect_failure("check bad.obj", 2, "bad.obj:9: the index 5 is out of range");
  expect_failure("run open.obj", 2, "is a mesh; a .toml scene is needed");
}

TEST_F(Program, ChecksAFileOfTetrahedra) {
  const std::string head = "# vtk DataFile Version 2.0\nwedge\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 float\n";
  const std::string cells = "CELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n10\n";
  folder_.write("wedge.vtk", head + "0 0 0 1 0 0 0 2 0 0 0 3\n" + cells);
  folder_.write("flat.vtk", head + "0 0 0 1 0 0 0 2 0 1 2 0\n" + cells);
  const nlohmann::json wedge = visviva("check wedge.vtk --json").json();
  EXPECT_EQ(wedge["tetrahedra"], 1);
  EXPECT_EQ(wedge["triangles"], 4);
  EXPECT_NEAR(wedge["volume_m3"].get<double>(), 1, 1e-12);
  expect_failure("check flat.vtk", 2, "tetrahedra[0] is degenerate");
}

}  // namespace
}  // namespace visviva::detail
