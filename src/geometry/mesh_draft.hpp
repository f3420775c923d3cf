#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/pool.hpp"
#include "geometry/triangle.hpp"

namespace visviva::detail {

/// A triangle at one of its edges. Side 2t is the front of triangle t, and side 2t + 1 its back.
struct EdgeUse {
  /// The vertex of the edge with the higher index.
  std::uint32_t high;
  /// The side from which the edge runs counter-clockwise, from its low vertex to its high one.
  std::uint32_t side;

  friend bool operator<(const EdgeUse& a, const EdgeUse& b) {
    return a.high != b.high ? a.high < b.high : a.side < b.side;
  }
};

/// A mesh under repair. The corners of a triangle differ, but it may have no area.
struct MeshDraft {
  std::vector<Vec3d> vertices;
  /// Those that were given, and then those that mend holes.
  std::vector<Corners> triangles;
  /// For each given triangle, whether it was given in both windings.
  std::vector<bool> double_sided;
  /// Points that are nearer than this differ only by rounding.
  double tolerance = 0;

  [[nodiscard]] std::uint32_t given_count() const { return size_of(double_sided); }
  [[nodiscard]] Triangle triangle(std::uint32_t index) const { return triangle_at(vertices, triangles[index]); }

  /// Calls `visit(low vertex, uses)` for each edge, in order of its vertices.
  void for_each_edge(FunctionRef<void(std::uint32_t, std::span<const EdgeUse>)> visit) const;
};

/// Sorts items by a vertex in linear time, and those of one vertex among themselves, and calls `visit(vertex, items)`.
/// `list(put)` must call `put(vertex, item)` for each item, and is itself called twice.
template <class Item, class List, class Visit>
void group_by_vertex(std::size_t vertex_count, const List& list, const Visit& visit) {
  std::vector<std::uint32_t> first(vertex_count + 1);
  list([&](std::uint32_t vertex, const Item&) { ++first[vertex]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Item> items(first.back());
  list([&](std::uint32_t vertex, const Item& item) { items[--first[vertex]] = item; });
  for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
    const std::span<Item> group(items.data() + first[vertex], items.data() + first[vertex + 1]);
    std::sort(group.begin(), group.end());
    visit(vertex, group);
  }
}

/// Calls `visit(run)` for each run of items in which `alike(one, next)` holds throughout.
template <class Item, class Alike, class Visit>
void for_each_run(std::span<Item> items, const Alike& alike, const Visit& visit) {
  while (!items.empty()) {
    std::size_t count = 1;
    while (count < items.size() && alike(items[count - 1], items[count])) ++count;
    visit(items.first(count));
    items = items.subspan(count);
  }
}

}  // namespace visviva::detail
