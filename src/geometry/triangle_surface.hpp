#pragma once

#include <array>
#include <memory>
#include <span>

#include "geometry/box_tree.hpp"
#include "geometry/folds.hpp"
#include "geometry/triangle.hpp"

namespace visviva::detail {

enum class Enclosure : std::uint8_t {
  /// A sheet with no inside.
  Open,
  /// It encloses a volume but for small holes. Triangles are counter-clockwise from outside.
  NearlyClosed,
  Closed,
  /// Solid below. Triangles are counter-clockwise from above.
  Ground,
};

/// The triangles of a mesh or a height field, in its core frame. Each has some area, and neighbors share vertices.
class TriangleSurface {
 public:
  /// Room for a list of triangles that a surface works out instead of storing.
  using Room = std::array<std::uint32_t, 8>;

  /// Where a triangle came from.
  struct Source {
    /// Its index as users count them.
    std::uint32_t triangle;
    /// A slot of `ShapeData::materials`, or `no_index` for the body's material.
    std::uint32_t material;
    /// 1 if its last two corners were exchanged, to make it face outward. As a bool it would be slower to return.
    std::uint32_t flipped;
  };

  TriangleSurface(const TriangleSurface&) = delete;
  TriangleSurface& operator=(const TriangleSurface&) = delete;
  virtual ~TriangleSurface() = default;

  [[nodiscard]] Enclosure enclosure() const { return enclosure_; }
  [[nodiscard]] bool encloses_volume() const {
    return enclosure_ == Enclosure::NearlyClosed || enclosure_ == Enclosure::Closed;
  }
  /// Each of its items holds a few triangles.
  [[nodiscard]] const BoxTree& tree() const { return *tree_; }
  [[nodiscard]] const Folds& folds(std::uint32_t triangle) const { return folds_[triangle]; }

  [[nodiscard]] virtual std::uint32_t triangle_count() const = 0;
  [[nodiscard]] virtual Corners corners_of(std::uint32_t triangle) const = 0;
  [[nodiscard]] virtual Vec3d vertex(std::uint32_t index) const = 0;
  [[nodiscard]] virtual Triangle triangle(std::uint32_t index) const = 0;
  [[nodiscard]] virtual Source source_of(std::uint32_t triangle) const = 0;
  [[nodiscard]] virtual std::span<const std::uint32_t> triangles_in(std::uint32_t item, Room& room) const = 0;
  [[nodiscard]] virtual std::span<const std::uint32_t> triangles_at(std::uint32_t vertex, Room& room) const = 0;
  /// Starts to fetch what `read_items` needs first.
  virtual void prefetch_items(std::span<const std::uint32_t> items) const = 0;
  /// Replaces items by their triangles, of which it may leave out those that miss the box, and gives each one's
  /// corners.
  virtual void read_items(const Aabb& box, std::vector<std::uint32_t>& items,
                          std::vector<Triangle>& triangles) const = 0;

  /// Calls `visit(triangle, corners)` for each triangle at a vertex.
  template <class Visit>
  void for_each_at(std::uint32_t vertex, const Visit& visit) const {
    Room room;  // NOLINT(*-member-init): filled as far as it is read
    for (const std::uint32_t triangle : triangles_at(vertex, room)) visit(triangle, corners_of(triangle));
  }

 protected:
  explicit TriangleSurface(Enclosure enclosure) : enclosure_(enclosure) {}
  /// Call last in the constructor, with the items for the tree.
  void finish(std::vector<BoxTree::Item> items) {
    tree_ = std::make_unique<const BoxTree>(std::move(items));
    folds_ = find_folds(*this);
  }

 private:
  Enclosure enclosure_;
  std::unique_ptr<const BoxTree> tree_;
  std::vector<Folds> folds_;
};

}  // namespace visviva::detail
