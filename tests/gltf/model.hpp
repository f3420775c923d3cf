#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "io/scratch_folder.hpp"
#include "units/raw.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {

inline std::string replaced_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

inline World after(const Scene& scene, double seconds) {
  World world = make_world(scene, {.threads = 1});
  while (to_si(world.time()) < seconds - 1e-9) world.step();
  return world;
}

template <class Q>
testing::AssertionResult is_near(const Vector3<Q>& found, const Vec3d& expected, double tolerance) {
  const Vec3d v = raw(found);
  if (length(v - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << v.x << ", " << v.y << ", " << v.z;
}

class Gltf : public testing::Test {
 protected:
  /// `physics{...}` in a node stands for the extension. Shape 0 is a cube of 1 m and shape 1 a ball of that width,
  /// and `shapes` come after them. Mesh 0 is a tetrahedron with edges of 1, 2 and 3 m along the axes.
  [[nodiscard]] Scene read(const std::string& nodes, const std::string& lists = "", const std::string& shapes = "",
                           const std::string& more = "", const std::vector<std::string>& settings = {}) const {
    std::string text = nodes;
    for (std::size_t at = text.find("physics{"); at != std::string::npos; at = text.find("physics{")) {
      std::size_t end = at + 8;
      for (int depth = 1; depth > 0; ++end)
        depth += static_cast<int>(text[end] == '{') - static_cast<int>(text[end] == '}');
      text.insert(end, "}").replace(at, 7, R"("extensions": {"KHR_physics_rigid_bodies": )");
    }
    folder_.write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)" + text +
                                R"(], "extensions": {"KHR_physics_rigid_bodies": {)" + lists +
                                R"(}, "KHR_implicit_shapes": {"shapes": [{"type": "box"}, {"type": "sphere"})" +
                                shapes + R"(]}},
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158605, 0, 1]}}],
"accessors": [{"bufferView": 0, "componentType": 5120, "count": 4, "type": "VEC3"},
              {"bufferView": 1, "componentType": 5121, "count": 12, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 16, "byteStride": 4}, {"buffer": 0, "byteOffset": 16, "byteLength": 12}],
"buffers": [{"byteLength": 28, "uri": "data:application/octet-stream;base64,AAAAAAEAAAAAAgAAAAADAAACAQABAwADAgECAw=="}])" +
                                more + "}");
    return read_scene(folder_ / "a.gltf", settings);
  }

  ScratchFolder folder_;
};

}  // namespace visviva::detail
