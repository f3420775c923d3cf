#pragma once

#include <span>
#include <vector>

#include "collision/narrow_phase.hpp"
#include "particles/scenery.hpp"

namespace visviva::detail {

/// A plane that stands for a body's surface where a ball touches it, or may come to.
struct Wall {
  std::uint32_t body = 0;
  /// Toward the ball, along the axes that it can move on.
  Vec3d normal{};
  double gap = 0;
  Vec3d place{};
  SurfaceMotion motion;
  Surface surface{};
};

/// A ball's plan for the rest of an interval.
struct BallCourse {
  PointMotion start;
  Interval interval;
  Vec3d way{};
  /// How far it may stray from the straight way.
  double margin = 0;
};

/// Appends a wall for each point at which a dynamic body rests on one that is not. What it rests on takes the place of
/// the ball, and of the motion only the arm and the velocity along the normal are set.
void add_props(const RigidState& state, std::uint32_t body, std::vector<Wall>& props);

/// Finds the walls along a ball's course. It holds only memory.
class WallFinder {
 public:
  WallFinder();

  /// Those of dynamic bodies come first. Valid until the next call.
  std::span<const Wall> find(const Scenery& scenery, const Ball& ball, const BallCourse& course,
                             std::span<const std::uint32_t> bodies);

 private:
  struct Search {
    const Scenery& scenery;
    const Ball& ball;
    const BallCourse& course;
    std::span<const std::uint32_t> bodies;
  };

  void add_walls(const Search& search, std::uint32_t body);
  void add_wall(const Search& search, std::uint32_t body, const Vec3d& origin, const Touch& touch);
  [[nodiscard]] bool is_covered(const Search& search, std::uint32_t owner, const Brink& brink);

  ShapeData sphere_;
  CompositeCollider composite_;
  PieceSearch pieces_;
  std::vector<Wall> walls_;
};

}  // namespace visviva::detail
