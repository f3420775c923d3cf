#include <array>
#include <optional>

#include "geometry/shape_data.hpp"
#include "io/mesh/triangulate.hpp"
#include "io/shapes/files.hpp"
#include "support/data.hpp"
#include "support/german_locale.hpp"
#include "support/random.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A tetrahedron of volume 1. The first byte of its floats is that of a line end.
const std::array<float, 12> corners{std::bit_cast<float>(0x0A00000AU), 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3};
constexpr std::array<std::uint32_t, 12> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

std::string corner_bytes(std::size_t corner, bool big_endian = false) {
  std::string bytes;
  for (std::size_t i = 0; i < 3; ++i)
    bytes += bytes_of(std::bit_cast<std::uint32_t>(corners[3 * corner + i]), big_endian);
  return bytes;
}

std::string text_stl() {
  constexpr std::array lines{"0 0 0", "1.0e+00 0 0", "0 2.0 0", "0 0 3"};
  std::string text = "solid vertex of a tetrahedron\n";
  for (std::size_t i = 0; i < 12; i += 3) {
    text += fmt::format(
        " facet normal 0 0 0\n  outer loop\n   vertex {}\n   vertex {}\n   vertex {}\n  endloop\n endfacet\n",
        lines.at(indices[i]), lines.at(indices[i + 1]), lines.at(indices[i + 2]));
  }
  return text + "endsolid\n";
}

std::string binary_stl() {
  std::string bytes = fmt::format("{:80}", "solid, though it is binary") + bytes_of(4);
  for (std::size_t i = 0; i < 12; i += 3) {
    bytes +=
        std::string(12, '\0') + corner_bytes(indices[i]) + corner_bytes(indices[i + 1]) + corner_bytes(indices[i + 2]);
    bytes.append(2, '\0');
  }
  return bytes;
}

std::string ply_header(std::string_view format) {
  return fmt::format(
      "ply\nformat {} 1.0\ncomment a tetrahedron\nelement vertex 4\nproperty float x\nproperty float y\n"
      "property float z\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n",
      format);
}

std::string text_ply() {
  return ply_header("ascii") + "0 0 0\n1.0 0 0\n0 2 0\n0 0 3\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
}

std::string binary_ply(bool big_endian) {
  std::string bytes = ply_header(big_endian ? "binary_big_endian" : "binary_little_endian");
  for (std::size_t corner = 0; corner < 4; ++corner) bytes += corner_bytes(corner, big_endian);
  for (std::size_t i = 0; i < 12; ++i) bytes.append(i % 3 == 0 ? "\3" : "").append(bytes_of(indices[i], big_endian));
  return bytes;
}

std::string gltf_buffer(std::uint32_t last_index = 3) {
  std::string bytes;
  for (std::size_t corner = 0; corner < 4; ++corner) bytes += corner_bytes(corner);
  for (std::size_t i = 0; i < 12; ++i) bytes += bytes_of(i == 11 ? last_index : indices[i]);
  return bytes;
}

/// The tetrahedron, and within a node that doubles it and moves it by 10 along y, its mirror image along x.
constexpr const char* gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"mesh": 0}, {"translation": [0, 10, 0], "scale": [2, 2, 2], "children": [2]}, {"mesh": 0, "scale": [-1, 1, 1]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
"materials": [{"name": "Stone", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0}], "images": [{"uri": "missing.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
              {"bufferView": 1, "componentType": 5125, "count": 12, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 48}],
"buffers": [{"uri": "the%20data.bin", "byteLength": 96}]})";

std::string glb(const std::string& buffer) {
  std::string json = replaced(gltf, R"("uri": "the%20data.bin", )", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::string chunks = bytes_of(size_of(json)) + "JSON" + json + bytes_of(96) + std::string("BIN\0", 4) + buffer;
  return "glTF" + bytes_of(2) + bytes_of(size_of(chunks) + 12) + chunks;
}

/// In centimeters with z up: the tetrahedron, and its mirror image 10 m higher.
constexpr const char* dae = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="12">0 0 0 100.0 0 0 0 200 0 0 0 300</float_array>
<technique_common><accessor source="#a" count="4" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/><p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="one"><instance_geometry url="#g"/></node>
<node id="two"><translate>0 0 1000</translate><scale>-1 1 1</scale><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

/// By the windings as they were read, with no repair.
double signed_volume(const Mesh& mesh) {
  double volume = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    volume += dot(raw(mesh.points[a]), cross(raw(mesh.points[b]), raw(mesh.points[c]))) / 6;
  }
  return volume;
}

Vec3d center_of(const Mesh& mesh) { return data_of(Shape(mesh))->solid.centroid; }

class MeshFiles : public Files {
 protected:
  [[nodiscard]] double volume(std::string_view name, std::string_view bytes) const {
    return signed_volume(read_mesh(file(name, bytes)));
  }
  void expect_error(std::string_view name, std::string_view bytes, const std::string& cause) const {
    EXPECT_THAT(error_of([&] { return read_mesh(file(name, bytes)); }),
                testing::AllOf(testing::StartsWith((folder_ / name).string() + ":"), HasSubstr(cause)));
  }
};

TEST_F(MeshFiles, LoadInEveryFormat) {
  EXPECT_NEAR(volume("a.OBJ", obj_cube()), 1, 1e-12);
  EXPECT_NEAR(volume("text.stl", text_stl()), 1, 1e-12);
  EXPECT_NEAR(volume("binary.Stl", binary_stl()), 1, 1e-12);
  EXPECT_NEAR(volume("padded.stl", binary_stl() + "\r\n"), 1, 1e-12);
  EXPECT_NEAR(volume("text.PLY", text_ply()), 1, 1e-12);
  EXPECT_NEAR(volume("little.ply", binary_ply(false)), 1, 1e-12);
  EXPECT_NEAR(volume("big.ply", binary_ply(true)), 1, 1e-12);
  EXPECT_EQ(read_mesh(folder_ / "text.stl").points.size(), 4);
}

TEST_F(MeshFiles, LoadAsOtherSystemsSaveThem) {
  const auto utf16 = [](const std::string& text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text) bytes.append({c, '\0'});
    return bytes;
  };
  for (const auto& [name, text] :
       {std::pair("a.obj", replaced(obj_cube(), "v 1", "v 1.0")), {"a.stl", text_stl()}, {"a.ply", text_ply()}}) {
    for (const std::string& bytes :
         {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), replaced(text, "\n", " \n\n\t"),
          "\xEF\xBB\xBF" + text, utf16(text), text.substr(0, text.size() - 1),
          replaced(replaced(text, "1.0", "1,0"), "i 1,0", "i 1.0")}) {
      EXPECT_NEAR(volume(name, bytes), 1, 1e-12) << bytes;
    }
  }
}

TEST_F(MeshFiles, ReadTheSameUnderADecimalComma) {
  const test::GermanLocale german;
  if (!test::GermanLocale::holds()) GTEST_SKIP() << test::GermanLocale::excuse;
  EXPECT_NEAR(volume("a.obj", replaced(obj_cube(), "v 1", "v 1.5")), 1.5, 1e-12);
  EXPECT_NEAR(volume("a.dae", dae), 2, 1e-6);
  folder_.write("the data.bin", gltf_buffer());
  EXPECT_NEAR(volume("a.gltf", replaced(gltf, "2, 2, 2", "2.5, 2, 2")), 11, 1e-12);
}

TEST_F(MeshFiles, KeepEveryNodeWithItsTransform) {
  folder_.write("the data.bin", gltf_buffer());
  for (const auto& path : {file("a.gltf", gltf), file("a.GLB", glb(gltf_buffer()))}) {
    const MeshFile loaded = read_mesh_file(path);
    EXPECT_NEAR(signed_volume(loaded.mesh), 9, 1e-12);
    EXPECT_LT(length(center_of(loaded.mesh) * 9 - Vec3d{0.25 - 4, 0.5 + 88, 0.75 + 12}), 1e-12);
    EXPECT_THAT(loaded.material_names, ElementsAre("Stone"));
  }
  const Mesh mesh = read_mesh(file("a.dae", dae));
  EXPECT_NEAR(signed_volume(mesh), 2, 1e-6);
  EXPECT_LT(length(center_of(mesh) - Vec3d{0, 5.75, -0.5}), 1e-6);
}

TEST_F(MeshFiles, TakeAllThatAnObjMayHold) {
  const std::string prism =
      "# caf\xE9 \\\nmtllib missing.mtl\no L\nv 2 0 0 1\nv 2 1 0 0.5 0.5 0.5\nv 1 1 0 # dent\nv 1 2 0\nv 0 2 0\nv 0 0 "
      "\\\n0\n"
      "v 0 0 -3\nvt 0 0\nvn 0 0 1\ns off\nl 1 2\ng lid\nf 1/1/1 2/1/1 3//1 \\\r\n 4/1 5 6 # concave\n"
      "f 7 2 1\nf 7 3 2\nf 7 4 3\nf 7 5 4\nf 7 6 5\nf 7 1 6\n";
  const Mesh mesh = read_mesh(file("l.obj", prism));
  EXPECT_EQ(mesh.triangles.size(), 10);
  EXPECT_NEAR(signed_volume(mesh), 3, 1e-12);
}

TEST_F(MeshFiles, TakeNumbersInAnyFormOfC) {
  for (const char* number : {"v .15e1", "v 15000000000000000000000e-22", "v +1.50000000000000000000000"})
    EXPECT_NEAR(volume("a.obj", replaced(obj_cube(), "v 1", number)), 1.5, 1e-6) << number;
}

// PLY allows any elements, in any order.
TEST_F(MeshFiles, PassOverTheOtherElementsOfAPly) {
  const std::string camera = "element camera 2\nproperty float zoom\nelement face";
  EXPECT_NEAR(volume("a.ply", replaced(replaced(text_ply(), "element face", camera), "0 0 3\n", "0 0 3\n7\n8\n")), 1,
              1e-12);
  std::string binary = replaced(binary_ply(false), "element face", camera);
  binary.insert(binary.size() - std::size_t{4} * 13, "12345678");
  EXPECT_NEAR(volume("b.ply", binary), 1, 1e-12);
  EXPECT_NEAR(volume("c.ply",
                     "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int vertex_index\nelement vertex 3\n"
                     "property float x\nproperty float y\nproperty float z\nend_header\n3 0.0 1.0 2.0\n"
                     "1 0 0\n0 2 0\n0 0 3\n"),
              1, 1e-12);
  expect_error("a.ply", replaced(text_ply(), "element face", "element tristrips"), "strips are not supported");
  expect_error("a.ply", replaced(text_ply(), "float z", "float w"), "needs the properties x, y and z");
  expect_error("a.ply", replaced(text_ply(), "3 1 2 3", "3 1 2.5 3"), "2.5 is not an index");
}

TEST_F(MeshFiles, TurnAnIndentedUpAxis) {
  const Mesh mesh = read_mesh(file("a.dae", replaced(dae, "Z_UP", "\n  Z_UP\n")));
  EXPECT_LT(length(center_of(mesh) - Vec3d{0, 5.75, -0.5}), 1e-6);
}

TEST_F(MeshFiles, TakeAColladaUnitWithSpacesOrADecimalComma) {
  for (const char* unit : {" 0.01 ", "0,01", "1e-2"})
    EXPECT_NEAR(volume("a.dae", replaced(dae, "0.01", unit)), 2, 1e-6);
  expect_error("a.dae", replaced(dae, "0.01", "cm"), "is not a unit");
}

TEST_F(MeshFiles, TurnAColladaNodeAboutAnAxisOfAnyLength) {
  const Mesh mesh =
      read_mesh(file("a.dae", replaced(dae, "<instance_geometry", "<rotate>0 0 2 180</rotate><instance_geometry")));
  EXPECT_NEAR(signed_volume(mesh), 2, 1e-5);
  EXPECT_LT(length(center_of(mesh) - Vec3d{0, 5.75, 0.5}), 1e-5);
}

TEST_F(MeshFiles, BindColladaParametersByTheirOrder) {
  const Mesh mesh = read_mesh(file("a.dae", replaced(replaced(dae, R"("Y")", R"("depth")"), R"("Z")", R"("X")")));
  EXPECT_LT(length(center_of(mesh) - Vec3d{0, 5.75, -0.5}), 1e-6);
  expect_error("a.dae", replaced(dae, R"(name="Z")", ""), "positions need three");
  const std::string earlier = R"(<geometry id="e"><mesh><source id="s"><float_array id="b" count="3">0 0 0</float_array>
<technique_common><accessor source="#b" count="1" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
</accessor></technique_common></source></mesh></geometry><geometry id="g">)";
  EXPECT_NEAR(volume("a.dae", replaced(dae, R"(<geometry id="g">)", earlier)), 2, 1e-6);
}

TEST_F(MeshFiles, RefuseColladaThatWouldBeMisread) {
  const auto in_node = [](const std::string& content) {
    return replaced(dae, R"(<node id="one">)", R"(<node id="one">)" + content);
  };
  expect_error("a.dae", in_node("<skew>45 0 1 0 1 0 0</skew>"), ":12: <skew> is not supported");
  expect_error("a.dae", in_node("<instance_node url='b.dae#n'/>"), "another file");
  expect_error("a.dae", in_node("<asset><unit meter='1'/></asset>"), "a <node> whose <unit>");
  expect_error("a.dae", in_node("<asset><up_axis>Y_UP</up_axis></asset>"), "a <node> whose <up_axis>");
  EXPECT_NEAR(volume("a.dae", in_node("<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>")), 2, 1e-6);
  expect_error("a.dae",
               replaced(in_node("<instance_geometry url='#c'/>"), "</geometry>",
                        "</geometry><geometry id='c'><convex_mesh convex_hull_of='#g'/></geometry>"),
               "<convex_mesh>");
}

// A reader of glTF 2.0 takes any later 2.x, unless minVersion says that it cannot.
TEST_F(MeshFiles, HeedTheVersionsOfGltf) {
  folder_.write("the data.bin", gltf_buffer());
  EXPECT_NEAR(volume("a.gltf", replaced(gltf, R"("2.0")", R"("2.1", "minVersion": "2.0")")), 9, 1e-12);
  expect_error("a.gltf", replaced(gltf, R"("2.0")", R"("2.1", "minVersion": "2.1")"), "minVersion");
  expect_error("a.gltf", replaced(gltf, R"("2.0")", R"("20.0")"), "is not of version 2");
}

TEST_F(MeshFiles, GiveTheirMaterialsOnlyWhenAsked) {
  const auto path = file("a.obj", obj_cube() + "usemtl Old Stone\n" + obj_cube(2) + "usemtl Ice\n" + obj_cube(4) +
                                      "usemtl Old Stone\n" + obj_cube(6));
  EXPECT_THAT(read_mesh_file(path).material_names, ElementsAre("", "Old Stone", "Ice"));
  EXPECT_TRUE(read_mesh(path).materials.empty());
  const Mesh mesh = read_mesh(path, {{"Old Stone", "rock"}, {"Absent", "x"}});
  ASSERT_EQ(mesh.triangle_materials.size(), 48);
  for (std::size_t i = 0; i < 48; ++i)
    EXPECT_EQ(mesh.materials[mesh.triangle_materials[i]], i / 12 % 2 == 1 ? "rock" : "");
}

TEST_F(MeshFiles, MakeHullsWithOrWithoutFaces) {
  const std::string cubes = obj_cube() + obj_cube(3);
  EXPECT_NEAR(to_si(Shape(read_hull(file("a.obj", cubes))).volume()), 4, 1e-12);
  EXPECT_NEAR(to_si(Shape(read_hull(file("b.obj", replaced(cubes, "f ", "# ")))).volume()), 4, 1e-12);
  EXPECT_NEAR(to_si(Shape(read_hull(file("c.ply", replaced(text_ply(), "face 4", "face 0")))).volume()), 1, 1e-12);
}

TEST_F(MeshFiles, NameTheFileAndTheCause) {
  EXPECT_THAT(error_of([&] { return read_mesh(folder_ / "no.obj"); }), HasSubstr("no.obj: cannot be read: No such"));
  expect_error("a.3ds", "x", "is not a mesh file");
  for (const char* name : {"a.obj", "a.stl", "a.ply", "a.dae", "a.gltf", "a.glb"}) {
    expect_error(name, "", "is empty");
    expect_error(name, "Here is some text that is not a mesh at all.", " not ");
  }
  expect_error("a.obj", obj_cube() + "f 1 2 9\n", ":15: the index 9 is out of range; there are 8 points");
  expect_error("a.obj", obj_cube() + "f 0 1 2\n", ":15: the index 0 is out of range");
  expect_error("a.obj", obj_cube() + "f 1 2\n", ":15: a face needs at least 3 corners");
  expect_error("a.obj", "v 0 nan 0\n" + obj_cube(), ":1: nan is not a finite number");
  expect_error("a.obj", "v 0 1e60 0\n" + obj_cube() + "f 1 2 3", "not finite");
  expect_error("a.obj", "v 0 0\n" + obj_cube(), ":1: the line ends where a number should be");
  expect_error("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "has no triangles");
  expect_error("a.stl", text_stl().substr(0, 248), "a.stl:");
  expect_error("a.stl", binary_stl().substr(0, 200), "is cut short: it has 2 of 4 triangles");
  expect_error("a.stl", replaced(binary_stl(), bytes_of(0x40400000), bytes_of(0x7FC00000)), "NaN");
  expect_error("a.ply", replaced(text_ply(), "3 1 2 3", "3 1 2 4"), "the index 4 is out of range; there are 4 points");
  expect_error("a.ply", replaced(text_ply(), "3 1 2 3\n", ""), "is cut short: it has 3 of 4 face elements");
  expect_error("a.ply", replaced(text_ply(), "end_header", ""), "end_header is missing");
  expect_error("a.ply", binary_ply(false).substr(0, binary_ply(false).size() - 1), "it has 3 of 4 face elements");
  expect_error("a.dae", replaced(dae, "1 2 3<", "1 2 7<"), "index");
  expect_error("a.dae", replaced(dae, "1 2 3<", "1 2 x<"), R"(:10: "x" is not an index)");
  expect_error("a.dae", replaced(dae, R"(count="4" stride)", R"(count="5" stride)"), ":6: the accessor reads beyond");
  expect_error("a.dae", std::string(dae).substr(0, 500), "is cut short");
  expect_error("a.gltf", gltf, "data.bin");
  expect_error("a.gltf", replaced(gltf, "[2]}", "[1]}"), "node 1 has more than one parent");
  expect_error("a.glb", glb(gltf_buffer(4)), "index that is out of range");
  expect_error("a.glb", glb(gltf_buffer()).substr(0, 300), "is cut short");
}

TEST_F(MeshFiles, LoadOrAreRefusedWhenDamaged) {
  test::Random random(1);
  for (const auto& [name, whole] : {std::pair("a.obj", obj_cube()),
                                    {"a.stl", text_stl()},
                                    {"b.stl", binary_stl()},
                                    {"a.ply", text_ply()},
                                    {"b.ply", binary_ply(false)},
                                    {"a.dae", dae},
                                    {"a.glb", glb(gltf_buffer())}}) {
    for (int trial = 0; trial < 150; ++trial) {
      const Vec3d dice = random.vector(0, 1);
      std::string bytes = whole;
      bytes.replace(static_cast<std::size_t>(dice.x * static_cast<double>(bytes.size())),
                    static_cast<std::size_t>(dice.y * 3), 1, "09-x \n"[static_cast<int>(dice.z * 6)]);
      const auto path = file(name, bytes);
      EXPECT_THAT(error_of([&] { return read_mesh(path); }), testing::AnyOf("no error", HasSubstr(name)));
    }
  }
}

TEST(Triangulate, CoversAStarOrACombExactly) {
  test::Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Vec3d> points;
    const int count = 4 + trial % 20;
    for (int i = 0; i < count; ++i) {
      const double size = std::floor(random.between(1, 4));
      const Vec3d spoke = rotate(rotation_by({0, 0, 2 * half_turn * i / count}), Vec3d{size, 0, 0});
      points.push_back(trial % 2 == 0 ? spoke : Vec3d{-i / 2.0, size, 0});
    }
    if (trial % 2 == 1) points.insert(points.end(), {{points.back().x - 1, 0, 0}, {0, 0, 0}, {1, 0, 0}});
    std::vector<std::uint32_t> polygon;
    double area = 0;
    for (std::uint32_t i = 0; i < size_of(points); ++i) {
      polygon.push_back((i + trial) % size_of(points));
      area += cross(points[i], points[(i + 1) % points.size()]).z;
    }
    std::vector<Corners> triangles;
    triangulate(points, polygon, triangles);
    ASSERT_EQ(triangles.size(), points.size() - 2);
    double covered = 0;
    for (const Corners& triangle : triangles) covered += length(triangle_at(points, triangle).doubled_area());
    EXPECT_NEAR(covered, area, 1e-9) << trial;
  }
}

// These files are not part of the project. VISVIVA_DATA says where they are.
std::filesystem::path public_meshes() { return test::data_folder(VISVIVA_SOURCE_DIR) / "meshes"; }

TEST(PublicMeshes, HaveTheirListedTrianglesAndVolumes) {
  const std::filesystem::path folder = public_meshes();
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there is no " << folder;
  struct Listed {
    const char* file;
    std::optional<std::size_t> triangles;
    std::optional<bool> closed;
    std::optional<double> volume;
  };
  for (const Listed& listed : {Listed{"torus.obj", 1152, true, 1.17474},
                               {"concave_box.obj", 334, true, 0.781373},
                               {"dungeon.obj", 10133, false, {}},
                               {"wallhole.obj", {}, {}, 1066.67},
                               {"plate_holes.STL", 1252, true, 767362},
                               {"multibody.stl", 32, true, {}},
                               {"suzanne.ply", 968, false, {}},
                               {"fixed_top.ply", 4772, true, 26449.3},
                               {"brick.glb", 188, true, {}}}) {
    SCOPED_TRACE(listed.file);
    const Mesh mesh = read_mesh(folder / listed.file);
    const Shape shape = mesh;
    const bool closed = data_of(shape)->surface->enclosure() == Enclosure::Closed;
    const double volume = to_si(shape.volume());
    EXPECT_EQ(mesh.triangles.size(), listed.triangles.value_or(mesh.triangles.size()));
    EXPECT_EQ(closed, listed.closed.value_or(closed));
    EXPECT_NEAR(volume, listed.volume.value_or(volume), 5e-6 * volume);
  }
}

// Some triangles of this file face inward. Its listed volume is the signed sum over them as they are, which changes
// with the origin. Its two solids are convex but for slightly bent faces, so their hulls tell what they enclose.
TEST(PublicMeshes, WithMixedWindingsHaveTheVolumeOfTheirSolids) {
  if (!std::filesystem::exists(public_meshes())) GTEST_SKIP() << "there is no " << public_meshes();
  const Mesh mesh = read_mesh(public_meshes() / "multibody.stl");
  EXPECT_NEAR(signed_volume(mesh), 0.00369775, 1e-8);
  std::array<Hull, 2> solids;
  for (const Vector3<Length>& point : mesh.points) solids.at(point.x < Length{} ? 0 : 1).points.push_back(point);
  EXPECT_NEAR(to_si(Shape(mesh).volume()), to_si(Shape(solids[0]).volume() + Shape(solids[1]).volume()), 1e-6);
}

}  // namespace
}  // namespace visviva::detail
