// The forces on a projectile.
#pragma once

#include <memory>
#include <optional>

#include "ballistics/drag_curve.hpp"
#include "dynamics/locks.hpp"
#include "environment/atmosphere.hpp"

namespace visviva::detail {

/// What of a projectile's definition decides its flight.
struct Airframe {
  /// Throws `Error` for a bad definition.
  explicit Airframe(const ProjectileDef& def);

  void hash(Hasher& hasher) const;

  std::shared_ptr<const DragCurve> drag;
  double radius = 0;
  /// Half the area over the mass, as drag and as lift have it.
  double drag_factor = 0;
  double lift_factor = 0;
  /// The Earth's angular velocity: along +x made level, upward, and to the right of these.
  Vec3d earth_spin{};
};

/// What a projectile flies through.
struct Sky {
  Vec3d gravity{};
  /// Null in a vacuum.
  const Atmosphere* air = nullptr;
  Locks locks;
};

/// +x made level, or if that is upright, another level direction.
Vec3d level_forward(const Vec3d& up);

/// A projectile in a sky. It refers to the airframe and the air.
class Flight {
 public:
  Flight(const Airframe& airframe, const Sky& sky, const Vec3d& spin);

  [[nodiscard]] Vec3d acceleration(const Vec3d& position, const Vec3d& velocity) const;
  /// Whether gravity is all that acts.
  [[nodiscard]] bool is_free_fall() const { return air_ == nullptr && is_zero(coriolis_); }

  [[nodiscard]] const Vec3d& gravity() const { return gravity_; }
  [[nodiscard]] const Vec3d& up() const { return up_; }
  [[nodiscard]] const Vec3d& wind() const { return wind_; }
  [[nodiscard]] Axes locked() const { return locked_; }

 private:
  const Airframe& airframe_;
  const Atmosphere* air_;
  Axes locked_;
  Vec3d gravity_;
  Vec3d up_;
  Vec3d wind_{};
  /// The spin times the radius.
  Vec3d surface_spin_;
  /// −2 Ω
  Vec3d coriolis_{};
};

}  // namespace visviva::detail
