#include <numeric>

#include "base/prefetch.hpp"
#include "geometry/composite_shapes.hpp"
#include "geometry/mesh_repair.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

class TriangleMesh final : public TriangleSurface {
 public:
  TriangleMesh(CleanMesh clean, const Mesh& given) : TriangleSurface(clean.enclosure), mesh_(std::move(clean)) {
    for (const std::uint32_t slot : given.triangle_materials)
      materials_.push_back(given.materials[slot].empty() ? no_index : slot);
    // A clean mesh needs no table of origins, which saves each ray a trip to memory.
    std::uint32_t next = 0;
    const auto as_given = [&](CleanMesh::Origin origin) { return origin.triangle == next++ && origin.flipped == 0; };
    if (std::ranges::all_of(mesh_.origins, as_given)) release(mesh_.origins);
    list_fans();
    std::vector<BoxTree::Item> items;
    items.reserve(mesh_.triangles.size());
    for (std::uint32_t index = 0; index < triangle_count(); ++index) items.push_back({triangle(index).bounds(), index});
    finish(std::move(items));
  }

  [[nodiscard]] std::uint32_t triangle_count() const override { return size_of(mesh_.triangles); }
  [[nodiscard]] Corners corners_of(std::uint32_t triangle) const override { return mesh_.triangles[triangle]; }
  [[nodiscard]] Vec3d vertex(std::uint32_t index) const override { return mesh_.vertices[index]; }
  [[nodiscard]] Triangle triangle(std::uint32_t index) const override {
    const Corners& corners = mesh_.triangles[index];
    return {{vertex(corners[0]), vertex(corners[1]), vertex(corners[2])}};
  }
  [[nodiscard]] Source source_of(std::uint32_t triangle) const override {
    const bool as_given = mesh_.origins.empty();
    const std::uint32_t given = as_given ? triangle : mesh_.origins[triangle].triangle;
    return {given, materials_.empty() ? no_index : materials_[given], as_given ? 0U : mesh_.origins[triangle].flipped};
  }
  [[nodiscard]] std::span<const std::uint32_t> triangles_in(std::uint32_t item, Room& room) const override {
    room[0] = item;
    return {room.data(), 1};
  }
  [[nodiscard]] std::span<const std::uint32_t> triangles_at(std::uint32_t vertex, Room& /*room*/) const override {
    return {fans_.data() + first_in_fan_[vertex], fans_.data() + first_in_fan_[vertex + 1]};
  }
  void prefetch_items(std::span<const std::uint32_t> items) const override {
    for (const std::uint32_t item : items) {
      prefetch(mesh_.triangles[item]);
      prefetch(folds(item));
    }
  }
  void read_items(const Aabb& /*box*/, std::vector<std::uint32_t>& items,
                  std::vector<Triangle>& triangles) const override {
    grow_to(triangles, size_of(items));
    for (std::size_t i = 0; i < items.size(); ++i) triangles[i] = triangle(items[i]);
  }

 private:
  void list_fans() {
    first_in_fan_.assign(mesh_.vertices.size() + 1, 0);
    for (const Corners& corners : mesh_.triangles)
      for (const std::uint32_t corner : corners) ++first_in_fan_[corner];
    std::partial_sum(first_in_fan_.begin(), first_in_fan_.end(), first_in_fan_.begin());
    fans_.resize(3 * mesh_.triangles.size());
    for (std::uint32_t index = triangle_count(); index-- > 0;)
      for (const std::uint32_t corner : mesh_.triangles[index]) fans_[--first_in_fan_[corner]] = index;
  }

  CleanMesh mesh_;
  /// By the triangles as they were given.
  std::vector<std::uint32_t> materials_;
  /// The triangles at each vertex, and where each vertex's begin.
  std::vector<std::uint32_t> fans_;
  std::vector<std::uint32_t> first_in_fan_;
};

void check(const Mesh& mesh) {
  if (mesh.triangles.empty()) throw Error("triangles is empty; a mesh needs at least one", "triangles");
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
    for (const std::uint32_t corner : mesh.triangles[i])
      check_index(corner, mesh.points.size(), "points", "triangles", {i});
  if (mesh.triangle_materials.empty() && mesh.materials.empty()) return;
  if (mesh.triangle_materials.size() != mesh.triangles.size())
    throw Error("triangle_materials has " + std::to_string(mesh.triangle_materials.size()) +
                    " entries, but there are " + std::to_string(mesh.triangles.size()) + " triangles",
                "triangle_materials");
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
    check_index(mesh.triangle_materials[i], mesh.materials.size(), "materials", "triangle_materials", {i});
}

}  // namespace

void check_index(std::uint32_t index, std::size_t count, const char* items, const char* field,
                 std::initializer_list<std::size_t> place) {
  if (index < count) return;
  std::string where = field;
  for (const std::size_t step : place) where.append("[").append(std::to_string(step)).append("]");
  throw Error(where + " has the index " + std::to_string(index) + ", but there are only " + std::to_string(count) +
                  " " + items + ", counted from 0",
              field);
}

ShapeData build(const Mesh& mesh) {
  check(mesh);
  CleanMesh clean = repair(mesh);
  ShapeData data{.convex = {.kind = ShapeKind::Surface}, .solid = clean.solid, .materials = mesh.materials};
  for (Vec3d& vertex : clean.vertices) {
    vertex -= data.solid.centroid;
    data.convex.half_size = upper(data.convex.half_size, absolute(vertex));
    data.core_radius = std::max(data.core_radius, length(vertex));
  }
  // 6 V / A is the width of a cube or a ball, and three times the thickness of a plate.
  data.size = data.solid.volume > 0 ? 6 * data.solid.volume / clean.area : data.core_radius;
  data.surface = std::make_unique<const TriangleMesh>(std::move(clean), mesh);
  return data;
}

}  // namespace visviva::detail
