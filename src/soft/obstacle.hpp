#pragma once

#include "soft/simplex.hpp"
#include "soft/swarm.hpp"

namespace visviva::detail::soft {

/// A convex piece lies wholly behind the plane normal · x = offset.
struct Barrier {
  Vec3f normal;
  float offset;

  [[nodiscard]] float height_of(const Vec3f& point) const { return dot(normal, point) - offset; }
};

/// A copy of one convex piece of a partner, in that partner's local frame.
class Obstacle {
 public:
  Obstacle(const Piece& piece, std::uint32_t partner_index, Friction pair_friction)
      : partner(partner_index),
        id(piece.id),
        friction(pair_friction),
        convex_(piece.convex),
        triangle_(piece.convex.triangle ? *piece.convex.triangle : Triangle{}),
        pose_(piece.pose),
        axes_(piece.pose.rotation),
        size_(piece.size),
        core_radius_(piece.core_radius) {}

  [[nodiscard]] bool is_ball() const { return convex_.kind == ShapeKind::Sphere; }
  [[nodiscard]] const Vec3d& center() const { return pose_.position; }
  /// The plane that touches it nearest to a point.
  [[nodiscard]] Barrier barrier_for(const Vec3f& point, double size) const;
  /// The same for a segment or a triangle. `nearest` gets the place on that.
  [[nodiscard]] Barrier barrier_for(const Simplex& simplex, double size, Vec3d& nearest) const;
  /// Whether it could pass between points that are `edge` apart by more than `tolerance`, anywhere in a box.
  [[nodiscard]] bool may_poke(const Vec3f& low, const Vec3f& high, double edge, double tolerance) const;

  std::uint32_t partner;
  PieceId id;
  Friction friction;
  /// What it has given the site that it was found for.
  Load load;
  /// Whether any part of that site has been found deep within it.
  bool buries = false;

 private:
  Convex convex_;
  Triangle triangle_;
  Transform pose_;
  Basis axes_;
  double size_, core_radius_;
};

}  // namespace visviva::detail::soft
