// The air around cloth and soft bodies, and the gas within them.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "soft/swarm.hpp"

namespace visviva::detail::soft {

/// A gas that keeps its temperature, so that its absolute pressure times its volume stays the same.
class Gas {
 public:
  /// The model has a pressure.
  Gas(const Model& model, const Environment& environment);

  [[nodiscard]] double energy(double volume) const;
  /// A bound on the square of the angular frequency that it adds to the object as that is now.
  [[nodiscard]] double squared_frequency(const Object& object, std::vector<Vec3f>& gradient) const;
  /// Gives the points a substep's impulse.
  void press(const Member& member, std::vector<Vec3f>& gradient) const;

 private:
  /// Below this share of its first volume, its pressure rises no further.
  static constexpr double least_share = 0.1;

  [[nodiscard]] double absolute_at(double volume) const {
    return amount_ / std::max(volume, least_share * rest_volume_);
  }

  double ambient_;
  double rest_volume_;
  double amount_;
};

/// Sets each point's `push` to gravity and the force of the air, for the next `time`.
void blow(const Member& member, const RigidState& state, double time);

}  // namespace visviva::detail::soft
