#include "soft/filling.hpp"

#include <map>

#include "collision/proximity.hpp"
#include "soft/tessellation.hpp"
#include "visviva/error.hpp"

namespace visviva::detail::soft {
namespace {

std::array<Corners, 4> faces_of(const Tetrahedron& corners) {
  const auto [a, b, c, d] = corners;
  return {{{a, c, b}, {a, b, d}, {a, d, c}, {b, c, d}}};
}

/// Asks about places in a shape's core frame.
class Gauge {
 public:
  Gauge(const ShapeData& shape, double size)
      : shape_(shape), point_{.convex = {.polytope = &unit_cube()}, .size = size} {}

  bool is_inside(const Vec3d& place) { return overlap({shape_, origin_}, {point_, Transform{place}}, 0, search_); }

  /// Or the place itself, if no surface is near.
  Vec3d nearest_surface(const Vec3d& place) {
    const auto nearest = find_nearest({shape_, origin_}, {point_, Transform{place}}, 2 * point_.size, search_);
    return nearest ? nearest->on_a : place;
  }

 private:
  const ShapeData& shape_;
  ShapeData point_;
  Transform origin_;
  PieceSearch search_;
};

struct Grid {
  Vec3d low{}, cell{};
  std::array<std::uint32_t, 3> cells{};

  [[nodiscard]] std::uint32_t point_at(const std::array<std::uint32_t, 3>& at) const {
    return (at[0] * (cells[1] + 1) + at[1]) * (cells[2] + 1) + at[2];
  }
};

/// It fits the shape's bounds exactly, so that a box is filled exactly.
Grid grid_around(const ShapeData& shape, double size) {
  Vec3d low = -shape.half_extent(no_rotation);
  Vec3d high = -low;
  if (shape.convex.kind == ShapeKind::Cone) low.y = shape.convex.base_height();
  if (shape.convex.kind > ShapeKind::Box) {
    low = high = {};
    for (const Vec3d& point : tessellate(shape, size).points) {
      low = lower(low, point);
      high = upper(high, point);
    }
  }
  const auto count = [&](int axis) { return std::max(std::round(component(high - low, axis) / size), 1.0); };
  if (count(0) * count(1) * count(2) > 2e6) throw Error("element_size is too small for the shape", "element_size");
  return {low,
          scale(high - low, {1 / count(0), 1 / count(1), 1 / count(2)}),
          {static_cast<std::uint32_t>(count(0)), static_cast<std::uint32_t>(count(1)),
           static_cast<std::uint32_t>(count(2))}};
}

/// Kuhn's six tetrahedra, around the diagonal that points away from the grid's middle, so that no side is favored.
void cut_cell(const Grid& grid, const std::array<std::uint32_t, 3>& cell, Gauge& gauge, Filling& filling) {
  std::array<std::uint32_t, 3> inner = cell;
  std::array<std::uint32_t, 3> outer = cell;
  for (int axis = 0; axis < 3; ++axis) ++(2 * cell[axis] + 1 < grid.cells[axis] ? inner : outer)[axis];
  std::array<int, 3> order{0, 1, 2};
  do {
    std::array<std::uint32_t, 3> at = inner;
    Tetrahedron corners{grid.point_at(at)};
    for (int i = 0; i < 3; ++i) {
      at[order[i]] = outer[order[i]];
      corners[i + 1] = grid.point_at(at);
    }
    if (volume_of(filling.points, corners) < 0) std::swap(corners[2], corners[3]);
    if (gauge.is_inside(Embedding{corners, {0.25, 0.25, 0.25, 0.25}}.in(filling.points)))
      filling.tetrahedra.push_back(corners);
  } while (std::ranges::next_permutation(order).found);
}

/// Moves the outer points toward the true surface, as far as leaves every tetrahedron `height` high.
void fit_to_surface(Filling& filling, Gauge& gauge, double height) {
  std::map<std::uint32_t, Vec3d> goals;
  for (const Corners& face : boundary_of(filling.tetrahedra))
    for (const std::uint32_t point : face)
      if (!goals.contains(point)) goals[point] = gauge.nearest_surface(filling.points[point]);
  std::vector<std::vector<Tetrahedron>> around(filling.points.size());
  for (const Tetrahedron& corners : filling.tetrahedra)
    for (const std::uint32_t point : corners)
      if (goals.contains(point)) around[point].push_back(corners);

  const auto is_sound = [&](const Tetrahedron& corners) { return least_height(filling.points, corners) >= height; };
  for (const double share : {0.2, 0.25, 0.33, 0.5, 1.0, 0.5, 0.25, 1.0})
    for (const auto& [point, goal] : goals) {
      const Vec3d before = filling.points[point];
      filling.points[point] += (goal - before) * share;
      if (!std::ranges::all_of(around[point], is_sound)) filling.points[point] = before;
    }
}

Embedding embedding_in(std::span<const Vec3d> points, const Tetrahedron& corners, const Vec3d& place) {
  const Vec3d a = points[corners[1]] - points[corners[0]];
  const Vec3d b = points[corners[2]] - points[corners[0]];
  const Vec3d c = points[corners[3]] - points[corners[0]];
  const Vec3d offset = (place - points[corners[0]]) * (1 / dot(a, cross(b, c)));
  const Vec3d weights{dot(offset, cross(b, c)), dot(offset, cross(c, a)), dot(offset, cross(a, b))};
  return {corners, {1 - weights.x - weights.y - weights.z, weights.x, weights.y, weights.z}};
}

}  // namespace

double volume_of(std::span<const Vec3d> points, const Tetrahedron& corners) {
  const Vec3d& origin = points[corners[0]];
  return dot(points[corners[1]] - origin, cross(points[corners[2]] - origin, points[corners[3]] - origin)) / 6;
}

double least_height(std::span<const Vec3d> points, const Tetrahedron& corners) {
  double largest = 0;
  for (const Corners& face : faces_of(corners))
    largest = std::max(largest, length(triangle_at(points, face).doubled_area()));
  return largest > 0 ? 6 * volume_of(points, corners) / largest : 0;
}

std::vector<Corners> boundary_of(std::span<const Tetrahedron> tetrahedra) {
  std::vector<std::pair<Corners, Corners>> faces;
  faces.reserve(4 * tetrahedra.size());
  for (const Tetrahedron& corners : tetrahedra)
    for (const Corners& face : faces_of(corners)) std::ranges::sort(faces.emplace_back(face, face).first);
  std::ranges::sort(faces);
  std::vector<Corners> boundary;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const bool shared = (i > 0 && faces[i - 1].first == faces[i].first) ||
                        (i + 1 < faces.size() && faces[i + 1].first == faces[i].first);
    if (!shared) boundary.push_back(faces[i].second);
  }
  return boundary;
}

Filling fill(const ShapeData& shape, double size) {
  const Grid grid = grid_around(shape, size);
  const auto for_each = [&](std::uint32_t extra, const auto& visit) {
    for (std::uint32_t i = 0; i < grid.cells[0] + extra; ++i)
      for (std::uint32_t j = 0; j < grid.cells[1] + extra; ++j)
        for (std::uint32_t k = 0; k < grid.cells[2] + extra; ++k) visit(i, j, k);
  };
  Filling filling;
  Gauge gauge(shape, size);
  for_each(1, [&](double i, double j, double k) { filling.points.push_back(grid.low + scale(grid.cell, {i, j, k})); });
  for_each(0, [&](std::uint32_t i, std::uint32_t j, std::uint32_t k) { cut_cell(grid, {i, j, k}, gauge, filling); });
  if (filling.tetrahedra.empty()) throw Error("element_size is too large for so thin a shape", "element_size");
  drop_unused(filling.points, filling.tetrahedra);
  fit_to_surface(filling, gauge, 0.2 * std::min({grid.cell.x, grid.cell.y, grid.cell.z}));
  return filling;
}

std::vector<Embedding> embed(std::span<const Vec3d> places, const Filling& filling, double size) {
  std::vector<BoxTree::Item> items(filling.tetrahedra.size());
  for (std::uint32_t i = 0; i < size_of(items); ++i) {
    items[i].id = i;
    for (const std::uint32_t point : filling.tetrahedra[i])
      items[i].box = items[i].box.merged(Aabb::around(filling.points[point], filling.points[point]));
  }
  const BoxTree tree(items);
  std::vector<Embedding> embeddings;
  embeddings.reserve(places.size());
  std::vector<std::uint32_t> near;
  for (const Vec3d& place : places) {
    near.clear();
    for (double reach = size / 2; near.empty(); reach *= 2)
      tree.find_overlaps(Aabb::around(place - uniform(reach), place + uniform(reach)), near);
    std::ranges::sort(near);
    const auto in = [&](std::uint32_t i) { return embedding_in(filling.points, filling.tetrahedra[i], place); };
    embeddings.push_back(
        in(std::ranges::max(near, {}, [&](std::uint32_t i) { return std::ranges::min(in(i).weights); })));
  }
  return embeddings;
}

}  // namespace visviva::detail::soft
