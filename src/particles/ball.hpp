#pragma once

#include "dynamics/bodies.hpp"

namespace visviva::detail {

/// A point or a particle, as bodies meet it.
struct Ball {
  double mass = 0;
  double radius = 0;
  std::uint32_t material = 0;
  Layering layering;
};

struct PointMotion {
  Vec3d position{};
  Vec3d velocity{};
};

/// A part of a step, as shares of it.
struct Interval {
  double from = 0;
  double to = 1;
};

/// How a point or a particle went through a part of a step. Between the ends its path is taken as a parabola.
struct Leg {
  std::uint32_t index = 0;
  PointMotion from;
  PointMotion to;
  Interval interval;

  /// Takes a steady acceleration back out of it.
  void undo(const Vec3d& acceleration, double duration) {
    to.position -= acceleration * (duration * duration / 2);
    to.velocity -= acceleration * duration;
  }
  bool operator<(const Leg& other) const { return index < other.index; }
};

}  // namespace visviva::detail
