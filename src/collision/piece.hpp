// Shapes are collided one convex piece at a time: a whole simple shape, a part of a compound, or a triangle.
#pragma once

#include <compare>

#include "geometry/shape_data.hpp"

namespace visviva::detail {

/// A shape's core frame in the world.
struct Collider {
  const ShapeData& shape;
  const Transform& pose;
  bool dynamic = false;
};

/// Names a piece within its shape.
struct PieceId {
  /// Of `ShapeData::parts`, or zero if there are none.
  std::uint32_t part = 0;
  /// Of the `TriangleSurface`, or zero.
  std::uint32_t triangle = 0;

  auto operator<=>(const PieceId&) const = default;
};

struct Piece {
  const Convex& convex;
  const Transform& pose;
  /// As in `ShapeData`. A triangle has the size of its surface.
  double size;
  double core_radius;
  bool dynamic = false;
  PieceId id{};
  /// That which it is a triangle of. It has the same axes, but maybe another origin.
  const TriangleSurface* surface = nullptr;
  bool of_compound = false;

  /// The shape itself, or the box around a composite one.
  static Piece whole(const Collider& collider) {
    const ShapeData& shape = collider.shape;
    return {shape.convex, collider.pose, shape.size, shape.core_radius, collider.dynamic};
  }
};

/// The slot of `ShapeData::materials` that a piece has, or `no_index` for its body's material.
inline std::uint32_t material_slot(const ShapeData& shape, const PieceId& id) {
  if (shape.materials.empty()) return no_index;
  if (shape.surface) return shape.surface->source_of(id.triangle).material;
  const ShapePart& part = shape.parts[id.part];
  return part.slot_for(material_slot(*part.shape, {0, id.triangle}));
}

}  // namespace visviva::detail
