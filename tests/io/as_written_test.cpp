// Input as people type it and as their programs save it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "io/drive_cycle.hpp"
#include "io/scene_error.hpp"
#include "io/shapes/files.hpp"
#include "visviva/molecule_files.hpp"
#include "visviva/scene.hpp"
#include "visviva/soft_files.hpp"

namespace visviva::detail {
namespace {

using testing::HasSubstr;

constexpr std::string_view wide_space = "\xC2\xA0";

/// From text whose bytes are all characters of Latin-1.
std::string utf16(std::string_view text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : text) {
    bytes += big_endian ? '\0' : c;
    bytes += big_endian ? c : '\0';
  }
  return bytes;
}

std::vector<std::string> forms_of(const std::string& text) {
  return {text,
          "\xEF\xBB\xBF" + text,
          replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          utf16(replaced(text, "\n", "\r\n"), false),
          utf16(text, true),
          replaced(text, " ", wide_space)};
}

class AsWritten : public Files {
 protected:
  template <class Measure>
  void expect_in_every_form(std::string_view extension, const std::string& text, double expected,
                            const Measure& measure) const {
    const std::string name = "un caf\xC3\xA9" + std::string(extension);
    for (const std::string& bytes : forms_of(text)) {
      SCOPED_TRACE(testing::PrintToString(bytes));
      EXPECT_NEAR(measure(file(name, bytes)), expected, 1e-9);
    }
  }

  [[nodiscard]] CyclePoint end_of_cycle(std::string_view text) const {
    return read_drive_cycle(file("a.csv", text)).back();
  }
  [[nodiscard]] std::string cycle_error(std::string_view text) const {
    return error_of([&] { return end_of_cycle(text); });
  }
  [[nodiscard]] double last_height(std::string_view text) const {
    return to_si(read_height_field(file("a.csv", text)).heights.back().back());
  }
  [[nodiscard]] std::string height_error(std::string_view text) const {
    return error_of([&] { return last_height(text); });
  }
};

double first_mass(const std::filesystem::path& path) { return to_si(read_scene(path).bodies.at(0).mass.value()); }
double mesh_volume(const std::filesystem::path& path) { return to_si(Shape(read_hull(path)).volume()); }
double last_depth(const std::filesystem::path& path) { return to_si(read_tetrahedra(path).points.back().z); }
double last_atom_x(const std::filesystem::path& path) {
  return read_molecule_file(path).molecules.atoms.back().position.x.in(units::angstrom);
}

TEST_F(AsWritten, ScenesAndModels) {
  expect_in_every_form(".TOML", "[[body]]\n  mass = \"2.5 kg\"\n  shape = { type = 'box' }\n", 2.5, first_mass);
  expect_in_every_form(".URDF", R"(<?xml version="1.0"?>
<robot name="r">
  <link name="a"><inertial><origin xyz="0 0 1"/><mass value="2.5"/><inertia ixx="1" iyy="1" izz="1"/></inertial></link>
</robot>
)",
                       2.5, first_mass);
  expect_in_every_form(".GLTF", R"({"asset": {"version": "2.0"},
  "nodes": [{"extensions": {"KHR_physics_rigid_bodies": {"motion": {"mass": 2.5}}}}]}
)",
                       2.5, first_mass);
}

TEST_F(AsWritten, Meshes) {
  expect_in_every_form(".OBJ", "# caf\xE9\n" + obj_cube(), 1, mesh_volume);
  expect_in_every_form(".PLY",
                       "ply\nformat ascii 1.0\ncomment caf\xE9\nelement vertex 4\nproperty float x\nproperty float y\n"
                       "property float z\nend_header\n0 0 0\n1 0 0\n0 2 0\n0 0 3\n",
                       1, mesh_volume);
  expect_in_every_form(".STL",
                       "solid caf\xE9\nfacet\nouter loop\nvertex 0 0 0\nvertex 0 2 0\nvertex 1 0 0\nendloop\nendfacet\n"
                       "facet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 0 3\nendloop\nendfacet\nendsolid\n",
                       1, mesh_volume);
}

TEST_F(AsWritten, Tetrahedra) {
  expect_in_every_form(".VTK",
                       "# vtk DataFile Version 2.0\ncaf\xE9\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 double\n"
                       "0 0 0\n1 0 0\n0 2 0\n0 0 3.5\nCELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n10\n",
                       3.5, last_depth);
  expect_in_every_form(".MSH",
                       "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n1 0 0 0\n2 1 0 0\n3 0 2 0\n4 0 0 3.5\n"
                       "$EndNodes\n$Elements\n1\n1 4 2 0 1 1 2 3 4\n$EndElements\n",
                       3.5, last_depth);
}

TEST_F(AsWritten, Atoms) {
  expect_in_every_form(".XYZ", "2\nargon at 3.5 \xC5\nAr 0 0 0\nAr 3.5 0 0\n", 3.5, last_atom_x);
  expect_in_every_form(".LMP",
                       "argon at 3.5 \xC5\n\n2 atoms\n1 atom types\n0 20 xlo xhi\n0 20 ylo yhi\n0 20 zlo zhi\n\n"
                       "Atoms # atomic\n\n1 1 0 0 0\n2 1 3.5 0 0\n",
                       3.5, last_atom_x);
  EXPECT_THAT(error_of([&] { return last_atom_x(file("a.xyz", "1\n\nAr 3,500 0 0\n")); }),
              HasSubstr(R"(a.xyz:3: "3,500" has a comma)"));
  EXPECT_THAT(error_of([&] { return last_atom_x(file("a.xyz", "1\n\nAr +-1 0 0\n")); }), HasSubstr("not a finite"));
}

TEST_F(AsWritten, TablesThatCouldBeMisreadAreRefused) {
  EXPECT_THAT(height_error("1 200,1 300\n1 250,1 350\n"), HasSubstr("leave thousands unmarked"));
  EXPECT_THAT(height_error("1,5, 2,5\n3,5, 4,5\n"), HasSubstr("a decimal comma needs semicolons"));
  EXPECT_THAT(height_error("NA,NA,NA,2\n1,2,3,4\n1,2,3,4\n"), HasSubstr(R"(a.csv:1: "NA" in column 1)"));
  EXPECT_EQ(read_height_field(file("a.csv",
                                   "\xE2\x80\x93"
                                   "1,\xE2\x80\x93"
                                   "2\n3,4\n"))
                .heights[0][1],
            -2 * units::m);
}

TEST_F(AsWritten, UnitsAtTheEndsOfHeadings) {
  for (const auto& [headings, time, speed] : {std::tuple("time_ms,speed_mps", 0.01, 10.0),
                                              {"time,speed\nmin,m/s", 600, 10},
                                              {"time / h,speed mi/h", 36'000, 4.4704},
                                              {"time_min,speed_ft_s", 600, 3.048},
                                              {"time in s,speed in knots", 10, 10 * 1852 / 3600.0},
                                              {"time of day,speed (target)\n-,ft/s", 10, 3.048},
                                              {"time t,speed v (target)", 10, 10}}) {
    const CyclePoint end = end_of_cycle(std::string(headings) + "\n0,0\n10,10\n");
    EXPECT_NEAR(end.time, time, 1e-9) << headings;
    EXPECT_NEAR(end.speed, speed, 1e-9) << headings;
  }
}

TEST_F(AsWritten, BackslashesWithinDoubleQuotesAreExplained) {
  for (const char* name : {R"("models\chair.obj")", R"("models\table.obj")"}) {
    const std::string scene = std::string("[shape.a]\ntype = 'mesh'\nfile = ") + name;
    EXPECT_THAT(error_of([&] { return parse_scene(scene); }), HasSubstr("write a path with /"));
  }
}

TEST_F(AsWritten, Tables) {
  expect_in_every_form(
      ".CSV", "2024 survey, H\xF6he\n\n1; 2\n;\n3; 4,5 \n", 4.5,
      [](const std::filesystem::path& path) { return to_si(read_height_field(path).heights.at(1).at(1)); });
  expect_in_every_form(".CSV",
                       "Pr\xFC"
                       "fstand\ntime; speed (km/h)\n0; 0\n\n10; 4,5\n",
                       1.25, [](const std::filesystem::path& path) { return read_drive_cycle(path).back().speed; });
}

TEST_F(AsWritten, ACommaInATableIsDecimalOnlyIfThatIsClear) {
  EXPECT_EQ(last_height("1;2\n3;2,125\n"), 2.125);
  EXPECT_EQ(last_height("1\t0,500\n3\t2,125\n"), 2.125);
  EXPECT_THAT(height_error("1\t2,000\n3\t4\n"), HasSubstr(R"(a.csv:1: "2,000" has a comma, which could mark)"));
  EXPECT_THAT(height_error("1,2\n3,\"2,000\"\n"), HasSubstr(R"(a.csv:2: "2,000" has a comma, which could mark)"));
  for (const char* text : {"1;2\n3;1.200,5\n", "1;2\n3;1 200\n", "1,2\n3,\"1,200.5\"\n"})
    EXPECT_THAT(height_error(text), HasSubstr("marks its thousands"));
}

TEST_F(AsWritten, DriveCycles) {
  for (const char* text :
       {"time,speed (km/h)\n0,0\n90,4.5\n", "Test,2024\n\ntime,speed (km/h)\n0,0\n90,4.5\n",
        "Speed test,,\ntime,speed (km/h),grade\n0,0,0\n90,4.5,0\n", "time,speed (km/h),\n0,0\n90,4.5,shift up\n",
        "time,speed (km/h)\n\"0,0\",\"0,0\"\n\"90,0\",\"4,5\"\n", "Time [min];Speed [cm/s]\n0;0\n1,5;125\n",
        "time,speed,note\ns,km/h,\n0,0,start\n90,4.5,end\n", "# time, speed in km/h\n0,0\n90,4.5\n",
        "time,speed (km/h)\n# Phase 1, low speed\n0,0\n90,4.5\n", "time,speed (target) [cm/s]\n0,0\n90,125\n",
        "phase,road,time,speed (target)\nlow,town,0,0\nlow,town,90,1.25\n"}) {
    EXPECT_NEAR(end_of_cycle(text).time, 90, 1e-12) << text;
    EXPECT_NEAR(end_of_cycle(text).speed, 1.25, 1e-12) << text;
  }
  EXPECT_THAT(cycle_error("time,speed\n0,0\n5,5,10,5\n"), HasSubstr("a.csv:3: this row has more numbers than"));
  EXPECT_THAT(cycle_error("time speed (mph)\n0 0\n5 10\n"), HasSubstr("with commas, semicolons or tabs"));
}

TEST_F(AsWritten, PathsWithBackslashes) {
  std::filesystem::create_directory(folder_ / "my parts");
  folder_.write("my parts/cube.OBJ", obj_cube());
  const Scene scene = read_scene(file("a.toml", R"([[import]]
file = 'my parts\cube.OBJ'
[[cloth]]
file = 'my parts\cube.OBJ'
)"));
  EXPECT_EQ(scene.bodies.size(), 1U);
  EXPECT_EQ(scene.cloths.at(0).points.size(), 8U);
}

constexpr std::string_view ball = "[[body]]\nname = 'ball'\nshape = { type = 'sphere' }\n";

BodyDef ball_with(const std::string& setting) { return parse_scene(ball, {"body.ball." + setting}).bodies.at(0); }

TEST(Settings, TakeQuantitiesAsPeopleTypeThem) {
  for (const char* mass : {"mass=2kg", "mass = 2 kilograms", "mass=2\u00A0kg", "mass\u00A0=\u00A02 kg", "mass=2\r"})
    EXPECT_EQ(to_si(ball_with(mass).mass.value()), 2) << mass;
  EXPECT_EQ(to_si(ball_with("position=(0, 3, 0) metres").position.y), 3);
  EXPECT_EQ(to_si(ball_with("velocity=(4, 0, 0) m\u00B7s\u207B\u00B9").velocity.x), 4);
  EXPECT_DOUBLE_EQ(to_si(ball_with("angular_velocity=(0, 30, 0) RPM").angular_velocity.y), std::numbers::pi);
  EXPECT_NEAR(ball_with("rotation={ axis = [0, 0, 1], angle = '120\u00B0' }").rotation.w(), 0.5, 1e-15);
  EXPECT_EQ(to_si(parse_scene(ball, {"world.gravity=(0, -2, 0) m/s\u00B2"}).world.gravity.y), -2);
  EXPECT_THAT(scene_error(ball, {"body.ball.mass=2,000 kg"}), HasSubstr("thousands or decimals"));
  EXPECT_THAT(scene_error(ball, {"body.ball.position=(1,5; 0; 0) m"}), HasSubstr("has a semicolon"));
}

TEST(SceneText, KeepsANoBreakSpaceInAName) {
  EXPECT_EQ(parse_scene("[[point]]\nname = 'a\u00A0z'").points.at(0).name, "a\u00A0z");
}

}  // namespace
}  // namespace visviva::detail
