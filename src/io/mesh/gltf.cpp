#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "io/gltf/meshes.hpp"
#include "io/gltf/tree.hpp"
#include "io/input_file.hpp"
#include "io/mesh/budget.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/parts.hpp"

namespace visviva::detail {

MeshFile read_gltf_parts(std::string bytes, const std::filesystem::path& file) {
  gltf::Document document(std::move(bytes), file);
  if (document.all("meshes").empty()) reject_file(file, "has no meshes");
  const gltf::Tree tree(document);
  gltf::Meshes meshes(document);
  MeshBudget budget(file);
  std::vector<std::pair<const gltf::Primitive*, Affine>> instances;
  const auto add = [&](const std::vector<gltf::Primitive>& parts, const Affine& frame) {
    for (const gltf::Primitive& part : parts) {
      budget.charge(part.mesh.points.size(), part.mesh.triangles.size());
      instances.emplace_back(&part, frame);
    }
  };
  for (const std::size_t index : tree.shown()) {
    const gltf::Value& node = document.all("nodes")[index];
    // Only its joints move a skinned mesh, which is taken as it was bound to them.
    if (node.has("mesh")) add(meshes.primitives_of(node), node.has("skin") ? Affine{} : tree[index].world);
  }
  // A file that only holds meshes shows them all.
  if (tree.size() == 0) {
    for (const gltf::Value& mesh : document.all("meshes")) add(meshes.primitives(mesh), {});
  }

  MeshFile whole;
  for (const auto& [part, frame] : instances) {
    append(whole.mesh, part->mesh, frame);
    name_new_triangles(whole, part->material ? document.all("materials")[*part->material].text("name") : "");
  }
  return whole;
}

}  // namespace visviva::detail
