#pragma once

#include <optional>
#include <vector>

#include "collision/piece_search.hpp"

namespace visviva::detail {

/// Lowers a wheel, which is a cylinder, along its own y until it touches. Its axle is z.
/// It does not see faces within 12° of upright, nor what it could touch only from above `highest`.
class WheelCast {
 public:
  struct Wheel {
    /// Heights are those of the hub above this.
    Transform frame;
    double radius, half_width;
    double lowest, highest;
  };

  struct Perch {
    double height;
    /// In the wheel's frame.
    Vec3d normal;
    PieceId piece;
  };

  struct Memory {
    PieceSearch search;
    std::vector<std::uint32_t> items;
    std::vector<Triangle> triangles;
  };

  explicit WheelCast(const Wheel& wheel);

  [[nodiscard]] Aabb bounds() const { return way_in(axes_, wheel_.frame.position); }
  /// The highest place on a shape. A tie goes to the lower piece.
  [[nodiscard]] std::optional<Perch> onto(const Collider& ground, Memory& memory);

 private:
  /// Around its way, in a frame in which its own has these axes and this origin.
  [[nodiscard]] Aabb way_in(const Basis& axes, const Vec3d& origin) const;
  void try_surface(const Collider& ground, Memory& memory);
  /// In the wheel's frame.
  void try_triangle(const Triangle& triangle);
  void try_piece(const Piece& piece);
  void try_round(const Piece& piece);
  /// `corner(i)` gives the corners of a convex face. A plane has none.
  template <class Corner>
  void try_face(const Vec3d& normal, double offset, std::uint32_t count, const Corner& corner);
  void try_edge(const Vec3d& from, const Vec3d& to);
  void offer(double height, const Vec3d& normal);

  Wheel wheel_;
  Basis axes_;
  /// A box around the way of its lower half.
  Vec3d half_size_;
  PieceId piece_;
  std::optional<Perch> best_;
};

}  // namespace visviva::detail
