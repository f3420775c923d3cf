#pragma once

#include <algorithm>

#include "dynamics/rigid_state.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

/// The acceleration −(linear + quadratic × |u|) u, with u the velocity through the air.
struct Drag {
  double linear = 0;
  double quadratic = 0;

  /// Of a point or an emitter's particle, in air of unit density.
  template <class Def>
  static Drag of(const Def& def) {
    const double area = def.drag_area ? to_si(*def.drag_area) : half_turn * to_si(def.radius) * to_si(def.radius);
    return {to_si(def.linear_drag) / to_si(def.mass), def.drag_coefficient * area / (2 * to_si(def.mass))};
  }

  [[nodiscard]] bool any() const { return linear > 0 || quadratic > 0; }
  [[nodiscard]] double rate(double speed) const { return linear + quadratic * speed; }
  /// How fast a small change of speed dies out.
  [[nodiscard]] double decay(double speed) const { return linear + 2 * quadratic * speed; }
  /// A velocity after a time in which nothing but drag of any strength acts.
  [[nodiscard]] Vec3d slowed(const Vec3d& velocity, const Vec3d& wind, double time) const {
    if (!any()) return velocity;
    const double z = linear * time;
    const double loss = z * (1 + z / 2) + quadratic * length(velocity - wind) * time * (1 + z / 2);
    return wind + (velocity - wind) * (1 / (1 + loss));
  }
};

/// The air as points meet it, for no longer than the world's air stays as it is.
class Breeze {
 public:
  Breeze() = default;
  explicit Breeze(const RigidState& state)
      : air_(state.environment->air ? &*state.environment->air : nullptr),
        up_(upward(state.settings.gravity)),
        wind_(air_ ? state.settings.locks.position.drop(air_->wind()) : Vec3d{}) {}

  [[nodiscard]] const Vec3d& wind() const { return wind_; }
  /// For one in air of unit density.
  [[nodiscard]] Drag at(const Vec3d& position, const Drag& drag) const {
    if (air_ == nullptr || drag.quadratic == 0) return {drag.linear};
    return {drag.linear, drag.quadratic * air_->at(dot(position, up_)).density};
  }

 private:
  const Atmosphere* air_ = nullptr;
  Vec3d up_{};
  Vec3d wind_{};
};

}  // namespace visviva::detail
