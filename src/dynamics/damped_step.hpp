#pragma once

#include <array>

#include "dynamics/inertia.hpp"
#include "dynamics/screw.hpp"

namespace visviva::detail {

/// A body's inertia in the world's axes.
struct Masses {
  Masses(const Inertia& inertia, const Quatd& rotation)
      : mass(inertia.mass),
        tensor(inertia.tensor(rotation)),
        mobility(inertia.mobility()),
        inverse_tensor(inertia.inverse_tensor(rotation)),
        locks(inertia.locks) {}

  /// The change of velocity that an impulse makes, and the converse.
  [[nodiscard]] Screw response(const Screw& impulse) const {
    return {scale(mobility, impulse.linear), inverse_tensor * impulse.angular};
  }
  [[nodiscard]] Screw momentum(const Screw& velocity) const {
    return {velocity.linear * mass, tensor * velocity.angular};
  }

  double mass;
  Sym3<double> tensor;
  Vec3d mobility;
  Sym3<double> inverse_tensor;
  Locks locks;
};

/// One body's change of velocity over a short time, under forces that fall as it gives way to them.
///
/// They are taken at the mean velocity, which is right to second order. One so strong that this would overshoot is
/// taken later, just so that it does not. Forces that balance leave the velocity exactly as it is.
class DampedStep {
 public:
  /// `force` is what acts at the velocity with which the time begins.
  DampedStep(const Masses& masses, double time, const Screw& force);

  /// Makes the force along `row` fall by `slope` for each unit of velocity gained along it.
  void add_slope(const Screw& row, double slope);
  [[nodiscard]] Screw solve();

 private:
  using Six = std::array<double, 6>;
  static Six spread(const Screw& screw);

  const Masses& masses_;
  double time_;
  /// Only the lower half is used.
  std::array<Six, 6> matrix_{};
  Six impulse_;
};

}  // namespace visviva::detail
