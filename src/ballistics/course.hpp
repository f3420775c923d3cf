// The one integrator of flights: in worlds, on their own and for aiming.
#pragma once

#include "ballistics/flight.hpp"

namespace visviva::detail {

struct Moment {
  double time = 0;
  Vec3d position{};
  Vec3d velocity{};
  Vec3d acceleration{};
};

/// One step of the integrator.
struct Arc {
  Moment from, to;

  /// On the quintic that agrees with both ends. It has no acceleration.
  [[nodiscard]] Moment at(double time) const;
};

/// Follows a flight by the Runge–Kutta pair of Dormand and Prince, in steps as long as their error allows.
/// A free fall is taken in closed form.
class Course {
 public:
  /// The start needs no acceleration.
  Course(const Flight& flight, const Moment& start);

  /// Takes one step that ends no later than `until`, which may be infinite. Returns false if the flight has left the
  /// range of numbers, or has needed too many steps.
  [[nodiscard]] bool advance(double until);
  /// Takes all the steps up to a time.
  [[nodiscard]] bool run_to(double time);

  /// The last step.
  [[nodiscard]] const Arc& arc() const { return arc_; }
  [[nodiscard]] const Moment& now() const { return arc_.to; }
  /// The steps so far, with those that were too long and had to be taken again.
  [[nodiscard]] int tries() const { return tries_; }

 private:
  /// Fills in `end`, whose time is set, and returns the error as a share of what is allowed.
  double try_step(Moment& end) const;

  const Flight& flight_;
  Arc arc_;
  double step_ = 1;
  int tries_ = 0;
};

}  // namespace visviva::detail
