#include "particles/emission.hpp"

#include <utility>

#include "base/random.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// Evenly over a cap of the unit sphere around x. Marsaglia's mapping from the disc needs no sine.
Vec3d direction_in_cap(double height, RandomStream& random) {
  for (;;) {
    const double y = random.uniform(-1, 1);
    const double z = random.uniform(-1, 1);
    const double square = y * y + z * z;
    if (square >= 1) continue;
    const double stretch = std::sqrt(height * (2 - square * height));
    return {1 - square * height, y * stretch, z * stretch};
  }
}

Vec3d direction_in_arc(double spread, RandomStream& random) {
  const double angle = random.uniform(-spread, spread);
  return {portable::cos(angle), portable::sin(angle), 0};
}

}  // namespace

Volley::Volley(ParticleCloud& cloud, double start_time, double step, Axes locked, std::uint32_t room)
    : def_(cloud.def), start_time_(start_time), step_(step), locked_(locked), key_(cloud.volleys) {
  const double due = cloud.owed + to_si(def_.rate) * step;
  const double whole = std::floor(due + 1e-9);
  remainder_ = cloud.owed = due - whole;
  // Any before these would be dead when the step ends.
  const double lasting = to_si(def_.rate) * to_si(def_.lifetime) * (1 + def_.lifetime_spread) + 1;
  burst_ = std::min(static_cast<std::uint32_t>(std::exchange(cloud.def.burst, 0)), room);
  stream_ = static_cast<std::uint32_t>(std::min({whole, lasting, static_cast<double>(room - burst_)}));
  if (size() == 0) return;
  ++cloud.volleys;

  const Vec3d velocity = locked.drop(raw(def_.velocity));
  speed_ = length(velocity);
  axes_[0] = speed_ > 0 ? velocity * (1 / speed_) : unit_axis(0);
  axes_[1] = locked.any() ? cross(unit_axis(2), axes_[0]) : perpendicular(axes_[0]);
  axes_[2] = cross(axes_[0], axes_[1]);
  cap_height_ = 1 - portable::cos(to_si(def_.spread));
}

double Volley::departure(std::uint32_t number) const {
  if (number < burst_) return 0;
  const double later_ones = size() - 1 - number;
  return std::clamp(1 - (remainder_ + later_ones) / (to_si(def_.rate) * step_), 0.0, 1.0);
}

ParticleCloud::Particle Volley::operator[](std::uint32_t number) const {
  RandomStream random(def_.seed, key_, number);
  const auto varied = [&](double value, double spread) { return value * (1 + random.uniform(-spread, spread)); };
  const Vec3d within{random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5)};
  const double speed = varied(speed_, def_.speed_spread);
  const double lifetime = varied(to_si(def_.lifetime), def_.lifetime_spread);
  const Vec3d aim =
      locked_.any() ? direction_in_arc(to_si(def_.spread), random) : direction_in_cap(cap_height_, random);
  const double birth = start_time_ + departure(number) * step_;
  return {{raw(def_.position) + scale(within, raw(def_.size)),
           (axes_[0] * aim.x + axes_[1] * aim.y + axes_[2] * aim.z) * speed},
          birth,
          birth + lifetime};
}

}  // namespace visviva::detail
