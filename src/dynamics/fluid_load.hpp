#pragma once

#include <array>
#include <span>

#include "dynamics/damped_step.hpp"

namespace visviva::detail {

/// What fluids do to one body in one place, as a function of its velocity.
class FluidLoad {
 public:
  /// Resists a relative speed u with the larger of quadratic × u² and linear × u.
  struct Resistance {
    double quadratic = 0;
    double linear = 0;

    [[nodiscard]] double per_speed(double speed) const { return std::max(quadratic * speed, linear); }
    [[nodiscard]] double slope(double speed) const {
      return quadratic * speed > linear ? 2 * quadratic * speed : linear;
    }
  };

  /// Alike in all directions, at the end of `arm`.
  struct Drag {
    Vec3d arm{};
    Vec3d flow{};
    Resistance resistance;
  };

  /// Along one row, on which the fluid has the rate `flow`.
  struct Damper {
    Screw row;
    double flow = 0;
    Resistance resistance;
  };

  /// The change of velocity at the end of a time, and its mean over that time.
  struct Gain {
    Screw final, mean;
  };

  explicit FluidLoad(const Masses& masses) : masses_(masses) {}

  [[nodiscard]] const Masses& masses() const { return masses_; }
  void add(const Screw& force) { steady_ = steady_ + force; }
  void add(const Drag& drag) { drags_[drag_count_++] = drag; }
  void add(const Damper& damper) { dampers_[damper_count_++] = damper; }

  [[nodiscard]] Gain follow(const Screw& velocity, double time) const;

 private:
  [[nodiscard]] std::span<const Drag> drags() const { return {drags_.data(), drag_count_}; }
  [[nodiscard]] std::span<const Damper> dampers() const { return {dampers_.data(), damper_count_}; }
  [[nodiscard]] Screw force_at(const Screw& velocity) const;
  [[nodiscard]] double longest_step(const Screw& force, double wanted) const;
  [[nodiscard]] double steepening(const Resistance& resistance, const Screw& row, double speed, const Screw& force,
                                  double time) const;
  [[nodiscard]] Screw take_step(const Screw& velocity, const Screw& force, double time) const;

  const Masses& masses_;
  Screw steady_;
  /// Of air and water.
  std::array<Drag, 2> drags_;
  /// Three against turning, and five at the surface.
  std::array<Damper, 8> dampers_;
  std::size_t drag_count_ = 0;
  std::size_t damper_count_ = 0;
};

inline Vec3d direction_or(const Vec3d& vector, const Vec3d& otherwise) {
  const double size = length(vector);
  return size > 0 ? vector * (1 / size) : otherwise;
}

/// A unit force along `direction` at the end of `arm`.
inline Screw push_at(const Vec3d& arm, const Vec3d& direction) { return {direction, cross(arm, direction)}; }

}  // namespace visviva::detail
