// Impulses that depend on the velocities that they bring about.
#pragma once

#include <span>

#include "dynamics/screw.hpp"
#include "springs/spring_data.hpp"

namespace visviva::detail {

/// A body, a point or a fixed end, within a step.
struct Mover {
  ObjectId object;
  Motion motion;
  /// Zero if it is fixed. The next two heed its locks, and the first of them is the inverse mass along each axis.
  double inverse_mass = 0;
  Vec3d mobility{};
  Sym3<double> inverse_inertia{};
  /// Of a point, from all but springs.
  Vec3d acceleration{};
  std::uint32_t spring_count = 0;
  /// What the present kick has given it, and what the substep's opening one did.
  Screw impulse;
  Screw opening_impulse;
  /// Room for `solve_rows`.
  Screw trial;

  void add_velocity(const Screw& given, double factor) {
    motion.velocity += scale(given.linear, mobility) * factor;
    motion.angular_velocity += inverse_inertia * (given.angular * factor);
  }
};

inline bool is_free_point(const Mover& mover) {
  return mover.object.kind == ObjectKind::Point && mover.inverse_mass > 0;
}

/// Draws two movers together along a gradient.
void pull(Mover& a, Mover& b, const Gradient& gradient, double impulse);

/// Asks for the impulse = gain × (offset + the rate along the gradient after all impulses).
struct ImplicitRow {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Gradient gradient;
  double gain = 0;
  double offset = 0;
  /// What has been applied so far.
  double impulse = 0;

  // Room for `solve_rows`.
  double compliance = 0;
  double diagonal = 0;
  double residual = 0;
  double search = 0;
  double response = 0;
  double correction = 0;
};

/// Solves all rows together, and applies what is missing of their impulses.
void solve_rows(std::span<ImplicitRow> rows, std::span<Mover> movers);

}  // namespace visviva::detail
