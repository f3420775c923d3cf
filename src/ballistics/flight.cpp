#include "ballistics/flight.hpp"

#include "ballistics/projectile_fields.hpp"
#include "environment/environment.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

/// In rad/s, against the stars.
constexpr double earth_rate = 7.292115e-5;

/// The lift coefficient of a ball over S, the speed of its surface over that of the air. This is the usual fit for
/// baseballs, C = S / (0.4 + 2.32 S): it grows in step with slow spin and levels off near 0.4.
double lift_per_spin_ratio(double ratio) { return 1 / (0.4 + 2.32 * ratio); }

}  // namespace

Airframe::Airframe(const ProjectileDef& def) {
  validate(def);
  if (!def.latitude && def.bearing != Angle{})
    throw Error("bearing would have no effect, since no latitude is given", "bearing");
  const DragLaw law = def.drag.value_or(def.ballistic_coefficient ? DragModel::G1 : DragModel::Sphere);
  drag = DragCurve::of(law);
  radius = to_si(def.diameter) / 2;

  const double half_area_per_mass = half_turn * radius * radius / (2 * to_si(def.mass));
  const bool is_bullet = law.model == DragModel::G1 || law.model == DragModel::G7;
  drag_factor = def.ballistic_coefficient ? half_turn / (8 * to_si(*def.ballistic_coefficient)) : half_area_per_mass;
  lift_factor = half_area_per_mass * def.lift_scale.value_or(is_bullet ? 0 : 1);
  if (!def.latitude) return;
  const double north = cos(*def.latitude);
  earth_spin = Vec3d{north * cos(def.bearing), sin(*def.latitude), -north * sin(def.bearing)} * earth_rate;
}

void Airframe::hash(Hasher& hasher) const {
  hasher.add(drag->fingerprint(), radius, drag_factor, lift_factor, earth_spin);
}

Vec3d level_forward(const Vec3d& up) {
  const Vec3d level = reject(unit_axis(0), up);
  return normalized(length(level) > 1e-6 ? level : reject(unit_axis(1), up));
}

Flight::Flight(const Airframe& airframe, const Sky& sky, const Vec3d& spin)
    : airframe_(airframe),
      air_(sky.air),
      locked_(sky.locks.position),
      gravity_(locked_.drop(sky.gravity)),
      up_(upward(sky.gravity)),
      surface_spin_(sky.locks.rotation.drop(spin) * airframe.radius) {
  if (air_) wind_ = air_->wind();
  const Vec3d& earth = airframe.earth_spin;
  if (is_zero(earth)) return;
  const Vec3d forward = level_forward(up_);
  coriolis_ = (forward * earth.x + up_ * earth.y + cross(forward, up_) * earth.z) * -2.0;
}

Vec3d Flight::acceleration(const Vec3d& position, const Vec3d& velocity) const {
  Vec3d sum = cross(coriolis_, velocity);
  const Vec3d airspeed = velocity - wind_;
  if (const double speed = length(airspeed); air_ && speed > 0) {
    const AirSample air = air_->at(dot(position, up_));
    const double drag = airframe_.drag_factor * airframe_.drag->at(speed / air.speed_of_sound()) * speed;
    // Spin about the line of flight lifts nothing, so S = |r ω × u| / u².
    const Vec3d sideways = cross(surface_spin_, airspeed);
    const double lift = airframe_.lift_factor * lift_per_spin_ratio(length(sideways) / speed / speed);
    sum += (sideways * lift - airspeed * drag) * air.density;
  }
  return gravity_ + locked_.drop(sum);
}

}  // namespace visviva::detail
