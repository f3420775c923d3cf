#ifndef _WIN32

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "cli/program.hpp"

namespace visviva::detail {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string collada(const std::string& library, const std::string& nodes) {
  return "<COLLADA version='1.4.1'><library_nodes>" + library +
         "</library_nodes><library_visual_scenes><visual_scene id='s'>" + nodes +
         "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

/// Its accessor has no buffer, and so is all zeros.
std::string gltf(int nodes, int primitives, int points) {
  const std::string_view primitive = R"({"attributes": {"POSITION": 0}})";
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{}{{}}], "meshes": [{{"primitives": [{}{}]}}],
"accessors": [{{"componentType": 5126, "count": {}, "type": "VEC3"}}]}})",
                     repeated(R"({"mesh": 0}, )", nodes), repeated(fmt::format("{}, ", primitive), primitives - 1),
                     primitive, points);
}

class Limits : public Program {
 protected:
  /// Within 4 GB, and a few seconds of processor time even in a slow build.
  void expect_refused(const std::string& name, const std::string& cause) const {
    // A sanitizer reserves far more than that, and cannot start under the cap.
    const bool starts = shell(R"(ulimit -v 4000000 && "$visviva" --version)").status == 0;
    const Outcome outcome =
        shell(fmt::format(R"({}ulimit -t 10; "$visviva" check {})", starts ? "ulimit -v 4000000; " : "", name));
    EXPECT_EQ(outcome.status, 2) << name << ": " << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }

  void expect_refused(const std::string& name, std::string_view bytes, const std::string& cause) const {
    folder_.write(name, bytes);
    expect_refused(name, cause);
  }
};

TEST_F(Limits, OnTheSizeOfAFile) {
  for (const char* name : {"a.toml", "a.urdf", "a.glb", "a.obj", "a.xyz", "a.vtk", "a.vvs"}) {
    folder_.write(name, "");
    std::filesystem::resize_file(folder_ / name, std::uintmax_t{5} << 30U);
    expect_refused(name, "MiB at most");
  }
  for (const char* name : {"a.stl", "a.csv"}) {
    folder_.write(name, "");
    std::filesystem::resize_file(folder_ / name, std::uintmax_t{513} << 20U);
  }
  expect_refused("a.stl", "512 MiB at most");
  expect_refused("a.toml", "[shape.hill]\ntype = 'heightfield'\nfile = 'a.csv'", "128 MiB at most");
}

TEST_F(Limits, OnWhatIsNoFile) {
  std::filesystem::create_symlink("/dev/zero", folder_ / "endless.obj");
  expect_refused("endless.obj", "a pipe or a device may have 64 MiB at most");
  std::filesystem::create_directory(folder_ / "folder.toml");
  expect_refused("folder.toml", "it is a folder");
  EXPECT_EQ(shell(R"(cat crates.toml | "$visviva" check /dev/stdin --json)").json().at("bodies"), 13);
}

TEST_F(Limits, OnNesting) {
  expect_refused("a.toml", repeated("a = {", 100'000), "nested value depth");
  const std::string key = repeated("a.", 900) + "a = [\n";
  expect_refused("a.toml", key + repeated(fmt::format("{{{}", key), 120) + repeated("]}", 120) + "]",
                 "nested too deeply");
  expect_refused("a.toml", repeated("','.", 100'000) + "a = 1", "nested too deeply");
  expect_refused("a.gltf", repeated("[", 1'000'000), "nested too deeply");
  expect_refused("a.urdf", repeated("<robot>", 100'000), "too deeply");
  expect_refused("a.dae", collada("", repeated("<node>", 100'000) + repeated("</node>", 100'000)), "too deeply");
}

TEST_F(Limits, OnWhatHoldsItself) {
  expect_refused("a.toml", "[[import]]\nfile = 'a.toml'", "is not a model");
  expect_refused("a.dae", collada("", "<node id='n'><instance_node url='#n'/></node>"), "an instance of itself");
}

TEST_F(Limits, OnWhatDoublesWithEachLine) {
  std::string shapes = "[shape.s0]\ntype = 'box'\n";
  std::string chain = shapes;
  std::string nodes = "<node id='n0'/>";
  for (int i = 0; i < 300; ++i) {
    shapes += fmt::format("[shape.s{1}]\ntype = 'compound'\nparts = ['s{0}', 's{0}']\n", i, i + 1);
    chain += fmt::format("[shape.s{1}]\ntype = 'compound'\nparts = ['s{0}', 's0']\n", i, i + 1);
    nodes += fmt::format("<node id='n{1}'><instance_node url='#n{0}'/><instance_node url='#n{0}'/></node>", i, i + 1);
  }
  expect_refused("a.toml", shapes, "more than 100000 parts");
  expect_refused("a.toml", chain, "nests its compounds too deeply");
  expect_refused("a.dae", collada(nodes, "<node><instance_node url='#n300'/></node>"), "more than 1000000 nodes");
}

TEST_F(Limits, OnWhatAKeyMakes) {
  const std::string_view crates =
      "[[body]]\nshape = { type = 'box' }\nrepeat = { count = [1000, 1, 1999], spacing = [2, 2, 2] }\n";
  expect_refused("a.toml", repeated(crates, 2), "more than 2000000 bodies");
  expect_refused("a.toml", "[[cloth]]\nresolution = [3000, 3000]", "at most 2048");
  expect_refused("a.toml", "[[soft_body]]\nshape = { type = 'box' }\nelement_size = 1e-4", "too small");
  expect_refused("a.toml", "[[sensor]]\ntype = 'camera'\npixels = [16000, 16000]", "the most is 16777216");
  expect_refused("a.toml", "[molecules]\nreduced_units = true\nlattice = { cells = 1000, number_density = 1 }",
                 "more than 20000000 atoms");
}

TEST_F(Limits, OnWhatObjectsMakeTogether) {
  expect_refused("a.toml", repeated("[[cloth]]\nresolution = [1000, 1000]\n", 5), "more than 4194304 points");
  expect_refused("a.toml", repeated("[[sensor]]\ntype = 'camera'\npixels = [4096, 4096]\n", 9),
                 "more than 134217728 pixels");
  expect_refused("a.toml", repeated("[[sensor]]\ntype = 'lidar'\nbeams = 128\nsamples = 16384\n", 65),
                 "more than 134217728 pixels");
}

TEST_F(Limits, OnTrianglesWithTheirInstances) {
  expect_refused("a.obj", "v 0 0 0\n" + repeated("f" + repeated(" 1", 10'003) + "\n", 2000), "20000000 triangles");
  expect_refused("a.gltf", gltf(1, 100, 3'000'000), "more than 20000000 triangles");
  expect_refused("a.gltf", gltf(3000, 1, 30'000), "more than 20000000 triangles");
}

TEST_F(Limits, OnWhatAHeaderPromises) {
  expect_refused("a.ply",
                 "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nproperty float y\n"
                 "property float z\nend_header\n0 0 0\n",
                 "more than 60000000 points");
  expect_refused("a.stl", std::string(80, '\0') + "\xFF\xFF\xFF\xFF", "is cut short");
  expect_refused("a.dae", collada("", "<triangles count='1000000000'/>"), "more than the file holds");
  expect_refused("a.xyz", "9223372036854775807\n\nAr 0 0 0\n", "the file ends before");
  expect_refused("a.lmp", "\n1 atoms\n4000000000 atom types\n0 1 xlo xhi\n0 1 ylo yhi\n", "too many atom types");
  expect_refused("a.msh", "$MeshFormat\n2.2 0 8\n$Nodes\n4000000000\n", "ends too early");
  // A frame of 20 bytes, which declares a content of 2^40.
  expect_refused("a.vvs",
                 "\x56\x2a\x4d\x18\x14\0\0\0Visviva\n\1\0\0\0\x14\0\0\0\0\0\0\0"
                 "\x28\xb5\x2f\xfd\xe4\0\0\0\0\0\1\0\0\1\0\0\0\0\0\0"sv,
                 "the size of its content");
}

TEST_F(Limits, OnThePixelsOfAPicture) {
  folder_.write("a.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0"sv);
  folder_.write("a.pgm", "P5 16384 16384 255\n");
  for (const char* name : {"a.png", "a.pgm"}) {
    expect_refused("a.toml", fmt::format("[shape.hill]\ntype = 'heightfield'\nfile = '{}'", name),
                   "has 16384 by 16384 pixels");
  }
}

}  // namespace
}  // namespace visviva::detail

#endif
